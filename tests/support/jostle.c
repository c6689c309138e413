#include "support/jostle.h"

// A layout is described more than once, so it cannot draw this itself.
static double narrow_width;

Jostle play_jostling(Stage* stage, double seconds) {
    Jostle jostle = {.nearest = INFINITY};
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        stage_step(stage, FRAME);
        uint32_t off_legs = 0;
        uint32_t on_links = 0;
        for (uint32_t i = 0; i < stage->record_count; i++) {
            const wend_entity_state* state = &stage->records[i].state;
            off_legs += state->avoiding;
            on_links += state->link.id != 0;
            for (uint32_t k = 0; k < i; k++) {
                const wend_entity_state* other = &stage->records[k].state;
                const double gap = distance(state->position, other->position);
                if (state->link.id == 0 && other->link.id == 0) {
                    jostle.nearest = fmin(jostle.nearest, gap);
                    jostle.overlaps += gap < 1.8 * stage->scene->body.radius;
                }
            }
        }
        jostle.most_off_legs = off_legs > jostle.most_off_legs ? off_legs : jostle.most_off_legs;
        jostle.most_on_links = on_links > jostle.most_on_links ? on_links : jostle.most_on_links;
    }
    return jostle;
}

static bool all_have_finished(const Stage* stage) {
    bool all = true;
    for (uint32_t i = 0; i < stage->record_count; i++) {
        const wend_activity activity = state_of(stage->scene, stage->records[i].entity).activity;
        all &= activity == WEND_ACTIVITY_FINISHED || activity == WEND_ACTIVITY_FREE || activity == WEND_ACTIVITY_PAUSED;
    }
    return all;
}

static void print_entities(const Stage* stage) {
    for (uint32_t i = 0; i < stage->record_count; i++) {
        const wend_entity_state* state = &stage->records[i].state;
        const wend_vec3 feet = in_scene(stage->scene, state->position);
        print_error("%u: (%.3f, %.3f, %.3f), activity %d, velocity %.3f\n", i, feet.x, feet.y, feet.z, state->activity,
                    length(state->velocity));
    }
}

void play_until_all_finish(Stage* stage, double most_seconds) {
    const double end = seconds_now(stage->scene) + most_seconds;
    do {
        const Jostle jostle = play_jostling(stage, 0.25);
        if (jostle.overlaps != 0 || seconds_now(stage->scene) > end) {
            print_entities(stage);
            fail_msg("at %.2f s: not all have finished, and the nearest are %.3f m apart", seconds_now(stage->scene),
                     jostle.nearest);
        }
    } while (!all_have_finished(stage));
}

void assert_all_at_rest(Stage* stage, double seconds) {
    wend_entity_state before[STAGE_ENTITIES];
    for (uint32_t i = 0; i < stage->record_count; i++) {
        before[i] = state_of(stage->scene, stage->records[i].entity);
    }
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        stage_step(stage, FRAME);
        assert_int_equal(wend_world_get_events(stage->scene->world).count, 0);
        for (uint32_t i = 0; i < stage->record_count; i++) {
            const wend_entity_state* now = &stage->records[i].state;
            if (distance(now->position, before[i].position) > 0.002 ||
                distance(now->facing, before[i].facing) > 0.002) {
                print_entities(stage);
                fail_msg("at %.2f s entity %u has moved or turned", seconds_now(stage->scene), i);
            }
        }
    }
}

uint32_t heard_from_all(Stage* stage, wend_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->record_count; i++) {
        count += heard(stage, stage->records[i].entity, kind);
    }
    return count;
}

wend_entity enter_crosser(Stage* stage, wend_vec3 from, wend_vec3 to, wend_flags flags, double speed) {
    return enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, from, to), flags, speed);
}

void draw_narrow_width(Scene* scene) {
    scene->body.radius = (float)(draw_chance(scene, 0.5) ? 0.3 : draw(scene, 0.2, 0.45));
    narrow_width = scene->body.radius * draw(scene, 3.5, 3.9);
}

static void add_partition(Scene* scene, double half_thickness, double from_z, double to_z) {
    add_block(scene, xyz(-half_thickness, 0, from_z), xyz(half_thickness, 3, to_z));
}

void add_narrow_doorway(Scene* scene) {
    add_field(scene);
    add_partition(scene, 0.15, -8, -narrow_width / 2);
    add_partition(scene, 0.15, narrow_width / 2, 8);
}

void add_two_narrow_doorways(Scene* scene) {
    add_field(scene);
    add_partition(scene, 0.15, -8, -narrow_width / 2);
    add_partition(scene, 0.15, narrow_width / 2, FAR_DOORWAY_Z - narrow_width / 2);
    add_partition(scene, 0.15, FAR_DOORWAY_Z + narrow_width / 2, 8);
}

void add_narrow_corridor(Scene* scene) {
    add_field(scene);
    add_partition(scene, 3, -8, -narrow_width / 2);
    add_partition(scene, 3, narrow_width / 2, 8);
}
