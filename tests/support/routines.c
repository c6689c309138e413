#include "support/routines.h"

#include <stdlib.h>

void start_day(Scene* scene, double hour) {
    wend_world_def def = wend_world_def_default();
    def.start_hour = hour;
    scene_restart(scene, def);
}

double seconds_now(const Scene* scene) {
    return wend_ticks_to_seconds(wend_world_get_time(scene->world));
}

wend_slot place_at(const Scene* scene, double hour, double x, double y, double z) {
    return (wend_slot){.hour = (float)hour, .place = stop_at(scene, x, y, z)};
}

wend_schedule make_schedule(Scene* scene, const wend_slot* slots, uint32_t count) {
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = count;
    wend_schedule schedule;
    assert_ok(wend_schedule_create(scene->world, &def, &schedule, &last_error));
    return schedule;
}

wend_entity_def resident_def(const Scene* scene, wend_schedule schedule, wend_flags flags, double speed) {
    wend_entity_def def = npc_def(scene, (wend_route){0}, flags, speed);
    def.schedule = schedule;
    def.events = EVERY_KIND;
    return def;
}

wend_entity spawn_resident(Scene* scene, wend_schedule schedule, wend_flags flags, double speed) {
    const wend_entity_def def = resident_def(scene, schedule, flags, speed);
    return spawn(scene, &def);
}

wend_entity spawn_reporter(Scene* scene, wend_route route, wend_flags flags, double speed) {
    wend_entity_def def = npc_def(scene, route, flags, speed);
    def.events = EVERY_KIND;
    return spawn(scene, &def);
}

wend_animation make_flicker(Scene* scene, uint32_t first) {
    const wend_frame frames[] = {{.image = first, .duration = 0.5F}, {.image = first + 1, .duration = 0.5F}};
    wend_animation_def def = wend_animation_def_default();
    def.frames = frames;
    def.frame_count = COUNT_OF(frames);
    wend_animation animation;
    assert_ok(wend_animation_create(scene->world, &def, &animation, &last_error));
    return animation;
}

void skip_ahead(Scene* scene, double seconds) {
    assert_ok(wend_world_skip(scene->world, seconds, &last_error));
}

void send_to(Scene* scene, wend_entity npc, wend_vec3 goal) {
    assert_ok(wend_entity_go_to(scene->world, npc, &(wend_stop){.position = goal}, &last_error));
}

double run_until(Scene* scene, wend_entity npc, wend_activity activity, double most_seconds, EventLog* log) {
    const double start = seconds_now(scene);
    while (state_of(scene, npc).activity != activity && seconds_now(scene) - start < most_seconds) {
        run_watching(scene, npc, FRAME, log);
    }
    assert_int_equal(state_of(scene, npc).activity, activity);
    return seconds_now(scene) - start;
}

const wend_event* nth_event(const EventLog* log, wend_event_kind kind, uint32_t index) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        if (log->items[i].kind == kind && seen++ == index) {
            return &log->items[i];
        }
    }
    fail_msg("no \"%s\" event number %u: there are %u", wend_event_kind_name(kind), index, seen);
    return log->items;
}

Scene twin_of(Scene* scene, wend_world_def def) {
    Scene twin = {.pose = scene->pose, .body = scene->body, .level = scene->level, .navgrid = scene->navgrid};
    def.navgrid = scene->navgrid;
    def.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_world_create(&def, &twin.world, &last_error));
    return twin;
}

Snapshot take_snapshot(const Scene* scene) {
    Snapshot snapshot = {.size = wend_world_save(scene->world, NULL, 0)};
    snapshot.bytes = malloc(snapshot.size);
    assert_int_equal(wend_world_save(scene->world, snapshot.bytes, snapshot.size), snapshot.size);
    return snapshot;
}

void restore(Scene* scene, Snapshot snapshot) {
    assert_ok(wend_world_restore(scene->world, snapshot.bytes, snapshot.size, &last_error));
}

static void assert_same_state(const wend_entity_state* a, const wend_entity_state* b) {
    assert_at(a->position, b->position, 0);
    assert_at(a->velocity, b->velocity, 0);
    assert_at(a->facing, b->facing, 0);
    assert_int_equal(a->activity, b->activity);
    assert_int_equal(a->stop, b->stop);
    assert_int_equal(a->waypoint, b->waypoint);
    assert_int_equal(a->slot, b->slot);
    assert_int_equal(a->animation.id, b->animation.id);
    assert_int_equal(a->frame, b->frame);
    assert_true(a->route.id == b->route.id && a->schedule.id == b->schedule.id && a->lane == b->lane);
    assert_true(a->speed == b->speed && a->flags == b->flags && a->events == b->events && a->user == b->user);
}

void assert_same_entities(const Scene* a, const Scene* b) {
    assert_int_equal(wend_world_get_time(a->world), wend_world_get_time(b->world));
    assert_int_equal(wend_world_get_info(a->world).entity_count, wend_world_get_info(b->world).entity_count);
    wend_entity entity;
    for (uint32_t i = 0; wend_world_read_entities(a->world, i, 1, &entity) == 1; i++) {
        const wend_entity_state in_a = state_of(a, entity);
        const wend_entity_state in_b = state_of(b, entity);
        assert_same_state(&in_a, &in_b);
    }
}

void assert_same_last_events(const Scene* a, const Scene* b) {
    const wend_events in_a = wend_world_get_events(a->world);
    const wend_events in_b = wend_world_get_events(b->world);
    assert_int_equal(in_a.count, in_b.count);
    for (uint32_t i = 0; i < in_a.count; i++) {
        const wend_event* x = &in_a.items[i];
        const wend_event* y = &in_b.items[i];
        assert_int_equal(x->time, y->time);
        assert_string_equal(x->name, y->name);
        assert_true(x->entity.id == y->entity.id && x->route.id == y->route.id);
        assert_true(x->kind == y->kind && x->stop == y->stop && x->value == y->value);
    }
}
