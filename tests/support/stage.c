#include "support/stage.h"

// Metres a second, which no link of the tests exceeds, unless it is a teleport.
#define LINK_SPEED 15.0

// Static, because a failed assertion jumps out of the test, and the next must still free its level.
static Stage running;

static void reference_rebuild(Stage* stage) {
    scene_end(&stage->reference);
    scene_begin(&stage->reference, stage->scene->pose);
    stage_describe(stage, &stage->reference);
    scene_build(&stage->reference);
}

Stage* stage_start_with(Scene* scene, Layout* layout, wend_world_def def) {
    scene_end(&running.reference);
    memset(&running, 0, sizeof running);
    running.scene = scene;
    running.layout = layout;
    layout(scene);
    scene_bake(scene);
    scene_restart(scene, def);
    reference_rebuild(&running);
    return &running;
}

Stage* stage_start(Scene* scene, Layout* layout) {
    return stage_start_with(scene, layout, wend_world_def_default());
}

void stage_describe(const Stage* stage, Scene* scene) {
    stage->layout(scene);
    for (uint32_t i = 0; i < STAGE_PROPS; i++) {
        add_prop(scene, &stage->props[i]);
    }
}

static void require(const Stage* stage, const Record* record, bool holds, const char* fault, double amount) {
    if (holds) {
        return;
    }
    const wend_entity_state states[] = {record->state, state_of(stage->scene, record->entity)};
    for (uint32_t i = 0; i < COUNT_OF(states); i++) {
        const wend_entity_state* state = &states[i];
        const wend_vec3 feet = in_scene(stage->scene, state->position);
        print_error("%s: (%.3f, %.3f, %.3f), activity %d, flags %u, speed %g, velocity %g%s%s\n", i ? "now" : "was",
                    feet.x, feet.y, feet.z, state->activity, state->flags, state->speed, length(state->velocity),
                    state->grounded ? ", grounded" : "", state->avoiding ? ", avoiding" : "");
    }
    fail_msg("at %.4f s entity %#llx (user %u): %s, %g", seconds_now(stage->scene),
             (unsigned long long)record->entity.id, (unsigned)record->state.user, fault, amount);
}

static void record_forget(const Stage* stage, Record* record) {
    const wend_vec3 feet = in_scene(stage->scene, record->state.position);
    *record = (Record){.entity = record->entity,
                       .state = record->state,
                       .inside = record->inside,
                       .owed = record->owed,
                       .shove = record->shove,
                       .trail = {feet, feet}};
}

Record* record_of(Stage* stage, wend_entity entity) {
    for (uint32_t i = 0; i < stage->record_count; i++) {
        if (stage->records[i].entity.id == entity.id) {
            return &stage->records[i];
        }
    }
    assert_true(stage->record_count < STAGE_ENTITIES);
    Record* record = &stage->records[stage->record_count++];
    *record = (Record){.entity = entity, .state = state_of(stage->scene, entity)};
    record_forget(stage, record);
    return record;
}

// Leaves one record for each entity of the world.
static void records_update(Stage* stage) {
    const wend_world* world = stage->scene->world;
    for (uint32_t i = stage->record_count; i-- > 0;) {
        if (!wend_entity_is_valid(world, stage->records[i].entity)) {
            stage->records[i] = stage->records[--stage->record_count];
        }
    }
    wend_entity entity;
    for (uint32_t i = 0; wend_world_read_entities(world, i, 1, &entity) == 1; i++) {
        record_of(stage, entity);
    }
}

// Finds an overlap, or else a fault of the ground.
static bool find_fault(const Stage* stage, const wend_entity_state* state, bool overlap, wend_fault* fault) {
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(
        wend_audit_polyline(stage->reference.level, &state->body, &state->position, 1, faults, 2, &count, &last_error));
    for (uint32_t i = 0; i < count; i++) {
        if ((faults[i].kind == WEND_FAULT_OVERLAP) == overlap) {
            *fault = faults[i];
            return true;
        }
    }
    return false;
}

static bool is_ghost(const wend_entity_state* state) {
    return (state->flags & FAST_PATH) == WEND_NOCLIP || state->activity == WEND_ACTIVITY_SEATED;
}

static bool passes_through(const Stage* stage, const wend_entity_state* from, const wend_entity_state* to) {
    const wend_vec3 chest = xyz(0, from->body.step + 2 * from->body.radius, 0);
    return wend_level_cast_ray(stage->reference.level, plus(from->position, chest), plus(to->position, chest), NULL);
}

void stage_notice_entity(Stage* stage, wend_entity entity) {
    Record* record = record_of(stage, entity);
    wend_fault fault;
    const bool inside = find_fault(stage, &record->state, true, &fault);
    record->owed |= inside && !record->inside && !is_ghost(&record->state) ? WEND_EVENT_TRAPPED : 0;
    record->inside = inside;
}

void stage_notice_props(Stage* stage) {
    records_update(stage);
    // What is in the way both before and after is not the prop that changed.
    bool was_barred[STAGE_ENTITIES] = {0};
    for (uint32_t i = 0; i < stage->record_count; i++) {
        const wend_entity_state state = state_of(stage->scene, stage->records[i].entity);
        was_barred[i] = !stage->records[i].inside && passes_through(stage, &stage->records[i].state, &state);
    }
    reference_rebuild(stage);
    for (uint32_t i = 0; i < stage->record_count; i++) {
        Record* record = &stage->records[i];
        const wend_entity_state state = state_of(stage->scene, record->entity);
        const double moved = distance_in_plan(state.position, record->state.position);
        require(stage, record, !was_barred[i] || !passes_through(stage, &record->state, &state),
                "put aside through a wall", moved);
        record->owed |= moved > 0.002 ? WEND_EVENT_DISPLACED : 0;
        record->state = state;
        stage_notice_entity(stage, record->entity);
    }
}

void stage_allow_jumps(Stage* stage) {
    records_update(stage);
    for (uint32_t i = 0; i < stage->record_count; i++) {
        stage->records[i].state = state_of(stage->scene, stage->records[i].entity);
        stage->records[i].owed = 0;
    }
}

static uint32_t kind_index(wend_event_kind kind) {
    uint32_t index = 0;
    while (index + 1 < EVENT_KIND_COUNT && (1U << index) != (uint32_t)kind) {
        index++;
    }
    return index;
}

// Returns the kinds that the last step has of this entity.
static wend_event_kinds record_events(const Stage* stage, Record* record) {
    const wend_events events = wend_world_get_events(stage->scene->world);
    wend_event_kinds kinds = 0;
    for (uint32_t i = 0; i < events.count; i++) {
        const wend_event* event = &events.items[i];
        if (event->entity.id != record->entity.id) {
            continue;
        }
        kinds |= (uint32_t)event->kind;
        record->counts[kind_index(event->kind)]++;
        record->latest[kind_index(event->kind)] = *event;
        const size_t arrivals = strlen(record->arrivals);
        if (event->kind == WEND_EVENT_ARRIVED && arrivals + 1 < sizeof record->arrivals) {
            record->arrivals[arrivals] = (char)('0' + event->stop);
        }
    }
    return kinds;
}

static double top_speed(const wend_entity_state* state) {
    return state->speed * (state->activity == WEND_ACTIVITY_FOLLOWING ? 1.5 : 1);
}

// A link that has been destroyed may have been one.
static bool may_be_teleport(const Stage* stage, wend_link link) {
    wend_link_def def;
    return wend_link_get_def(stage->scene->world, link, &def, NULL) != WEND_OK || def.kind == WEND_LINK_TELEPORT;
}

static void check_move(const Stage* stage, const Record* record, const wend_entity_state* now, wend_event_kinds kinds,
                       double seconds) {
    const wend_entity_state* before = &record->state;
    const bool left_link = kinds & WEND_EVENT_LINK_LEFT;
    if (kinds & WEND_EVENT_DISPLACED & ~record->owed || record->inside || before->activity == WEND_ACTIVITY_SEATED ||
        (left_link && may_be_teleport(stage, record->latest[kind_index(WEND_EVENT_LINK_LEFT)].link))) {
        return;
    }
    const bool crossing = left_link || before->link.id != 0 || now->link.id != 0;
    const double speed = crossing ? LINK_SPEED : fmax(stage->haste, fmax(top_speed(before), top_speed(now)));
    const double moved = distance_in_plan(before->position, now->position);
    // A player has no limit, and one who has avoided someone is put back on its leg from a few millimetres away.
    const double reach =
        !(now->flags & WEND_WAYPOINTS) ? moved : (speed + record->shove) * seconds + (before->avoiding ? 0.007 : 0.002);
    require(stage, record, moved <= reach, "moved too far", moved);
    // In a longer step it may have gone round the end of a wall, or fallen and landed.
    if (reach < 3 * now->body.radius && !is_ghost(now)) {
        require(stage, record, !passes_through(stage, before, now), "went through something", moved);
        const double rise = fabs((double)now->position.y - before->position.y);
        const double most = now->body.step + 2 * now->body.ground_tolerance + reach;
        require(stage, record, !before->grounded || !now->grounded || rise <= most, "changed height", rise);
    }
}

static void check_place(Stage* stage, Record* record, const wend_entity_state* now, wend_event_kinds kinds) {
    wend_fault fault = {0};
    const bool inside = find_fault(stage, now, true, &fault);
    const bool excused = record->inside || is_ghost(now) || kinds & WEND_EVENT_TRAPPED;
    require(stage, record, !inside || excused, "overlap", fault.amount);
    record->inside = inside;
    if (inside || now->link.id != 0 || now->activity == WEND_ACTIVITY_SEATED) {
        return;
    }
    if (now->flags & WEND_WAYPOINTS) {
        stage->walking_count++;
        stage->grounded_count += now->grounded;
    }
    if (now->grounded && find_fault(stage, now, false, &fault)) {
        require(stage, record, false, wend_fault_kind_name(fault.kind), fault.amount);
    }
}

static void trail_extend(wend_bounds* trail, wend_vec3 p) {
    trail->min = xyz(fminf(trail->min.x, p.x), fminf(trail->min.y, p.y), fminf(trail->min.z, p.z));
    trail->max = xyz(fmaxf(trail->max.x, p.x), fmaxf(trail->max.y, p.y), fmaxf(trail->max.z, p.z));
}

static void motion_extend(Motion* motion, const wend_entity_state* before, const wend_entity_state* now,
                          double seconds) {
    const wend_vec3 ways[] = {xyz(before->velocity.x, 0, before->velocity.z), xyz(now->velocity.x, 0, now->velocity.z)};
    const double metres = distance(before->position, now->position);
    motion->walked += metres;
    if (seconds == 0) {
        return;
    }
    motion->acceleration = fmax(motion->acceleration, distance(ways[0], ways[1]) / seconds);
    motion->turn_rate = fmax(motion->turn_rate, degrees_between(before->facing, now->facing) / seconds);
    if (length(ways[1]) > now->speed / 2) {
        motion->askew = fmax(motion->askew, degrees_between(now->facing, ways[1]));
    }
    if (fmin(length(ways[0]), length(ways[1])) > 0.1) {
        motion->curvature = fmax(motion->curvature, degrees_between(ways[0], ways[1]) * DEGREE / metres);
    }
}

// A door that an NPC holds open is not in the reference, and a platform is where the clock has it.
static void stage_notice_moving_props(Stage* stage) {
    bool changed = false;
    for (Prop* prop = stage->props; prop < stage->props + STAGE_PROPS; prop++) {
        wend_door_info info = {0};
        const bool held = wend_door_get_info(stage->scene->world, prop->door, &info, NULL) == WEND_OK && info.held;
        changed |= held != prop->held;
        prop->held = held;
        wend_platform_info platform;
        if (wend_platform_get_info(stage->scene->world, prop->platform, &platform, NULL) == WEND_OK) {
            prop->foot = in_scene(stage->scene, platform.position);
            changed = true;
        }
    }
    if (changed) {
        reference_rebuild(stage);
    }
}

void stage_step(Stage* stage, double seconds) {
    records_update(stage);
    for (uint32_t i = 0; i < stage->record_count; i++) {
        Record* record = &stage->records[i];
        const wend_entity_state state = state_of(stage->scene, record->entity);
        const double moved = distance(state.position, record->state.position);
        require(stage, record, moved <= 0.002, "moved between steps", moved);
        record->state = state;
    }
    step(stage->scene, seconds, NULL);
    stage_notice_moving_props(stage);
    for (uint32_t i = 0; i < stage->record_count; i++) {
        Record* record = &stage->records[i];
        const wend_entity_state now = state_of(stage->scene, record->entity);
        const wend_event_kinds kinds = record_events(stage, record);
        const wend_event_kinds missing = record->owed & now.events & ~kinds;
        require(stage, record, missing == 0, "did not report the kinds", missing);
        require(stage, record, fabs(length(now.facing) - 1) < 1e-3, "faces nowhere", length(now.facing));
        check_move(stage, record, &now, kinds, seconds);
        check_place(stage, record, &now, kinds);
        motion_extend(&record->motion, &record->state, &now, seconds);
        record->owed = 0;
        record->shove = now.activity == WEND_ACTIVITY_PUSHED ? record->shove : 0;
        record->state = now;
        trail_extend(&record->trail, in_scene(stage->scene, now.position));
    }
}

void stage_forget(Stage* stage) {
    for (uint32_t i = 0; i < stage->record_count; i++) {
        record_forget(stage, &stage->records[i]);
    }
}

uint32_t heard(Stage* stage, wend_entity entity, wend_event_kind kind) {
    return record_of(stage, entity)->counts[kind_index(kind)];
}

wend_event last_heard(Stage* stage, wend_entity entity, wend_event_kind kind) {
    require(stage, record_of(stage, entity), heard(stage, entity, kind) > 0, "has not reported the kind", kind);
    return record_of(stage, entity)->latest[kind_index(kind)];
}
