#include "support/npcs.h"

wend_stop stop_at(const Scene* scene, double x, double y, double z) {
    return (wend_stop){.position = at(scene, x, y, z)};
}

wend_route_def route_def(const Scene* scene, wend_route_mode mode, const wend_stop* stops, uint32_t count) {
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = count;
    def.mode = mode;
    def.plan = scene->navgrid != NULL;
    return def;
}

wend_route make_route_from(Scene* scene, const wend_route_def* def) {
    wend_route route;
    assert_ok(wend_route_create(scene->world, def, &route, &last_error));
    return route;
}

wend_route make_route(Scene* scene, wend_route_mode mode, const wend_stop* stops, uint32_t count) {
    const wend_route_def def = route_def(scene, mode, stops, count);
    return make_route_from(scene, &def);
}

wend_route_info route_info(const Scene* scene, wend_route route) {
    wend_route_info info;
    assert_ok(wend_route_get_info(scene->world, route, &info, &last_error));
    return info;
}

wend_route make_square_route(Scene* scene) {
    const wend_stop stops[] = {stop_at(scene, -5, 0, -5), stop_at(scene, 5, 0, -5), stop_at(scene, 5, 0, 5),
                               stop_at(scene, -5, 0, 5)};
    return make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
}

wend_route make_village_route(Scene* scene) {
    wend_stop stops[] = {stop_at(scene, -8, 0, 7.5), stop_at(scene, 0, 1.5, 7.5), stop_at(scene, 7, 0, 7.5),
                         stop_at(scene, 0, 0, -4)};
    stops[1].wait = 0.5F;
    stops[1].event = "deck";
    return make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
}

wend_entity_def npc_def(const Scene* scene, wend_route route, wend_flags flags, double speed) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = flags;
    def.events = EVERY_EVENT;
    def.route = route;
    def.speed = (float)speed;
    def.body = scene->body;
    return def;
}

wend_entity spawn(Scene* scene, const wend_entity_def* def) {
    wend_entity entity;
    assert_ok(wend_entity_create(scene->world, def, &entity, &last_error));
    return entity;
}

wend_entity spawn_npc(Scene* scene, wend_route route, wend_flags flags, double speed) {
    const wend_entity_def def = npc_def(scene, route, flags, speed);
    return spawn(scene, &def);
}

wend_entity spawn_free(Scene* scene, wend_flags flags, wend_vec3 position, wend_vec3 velocity) {
    wend_entity_def def = npc_def(scene, (wend_route){0}, flags, 1);
    def.position = position;
    def.velocity = velocity;
    return spawn(scene, &def);
}

wend_entity_state state_of(const Scene* scene, wend_entity entity) {
    wend_entity_state state;
    assert_ok(wend_entity_get_state(scene->world, entity, &state, &last_error));
    return state;
}

wend_vec3 position_of(const Scene* scene, wend_entity entity) {
    return wend_entity_get_position(scene->world, entity);
}

void step(Scene* scene, double seconds, EventLog* log) {
    const wend_ticks before = wend_world_get_time(scene->world);
    assert_ok(wend_world_step(scene->world, seconds, &last_error));
    const wend_events events = wend_world_get_events(scene->world);
    for (uint32_t i = 0; log && i < events.count; i++) {
        assert_in_range(events.items[i].time, i > 0 ? events.items[i - 1].time : before,
                        wend_world_get_time(scene->world));
        assert_true(log->count < LOG_CAPACITY);
        log->items[log->count++] = events.items[i];
    }
}

void run(Scene* scene, double seconds, EventLog* log) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        step(scene, FRAME, log);
    }
}

void run_watching(Scene* scene, wend_entity npc, double seconds, EventLog* log) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        const wend_vec3 before = position_of(scene, npc);
        step(scene, FRAME, log);
        const wend_entity_state state = state_of(scene, npc);
        assert_between(distance_in_plan(before, state.position), 0, state.speed * FRAME + 0.002);
        assert_near(state.position.y, before.y, scene->body.step + scene->body.ground_tolerance + state.speed * FRAME);
        // An NPC that walks back to the navgrid does so with collision, whatever its flags.
        if ((state.flags & FAST_PATH) == FAST_PATH && state.activity != WEND_ACTIVITY_JOINING) {
            assert_standing(scene, state.position);
        } else {
            assert_clear(scene, state.position);
        }
    }
}

uint32_t count_events(const EventLog* log, wend_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        count += log->items[i].kind == kind;
    }
    return count;
}

void check_arrivals(const EventLog* log, const char* digits, const char* file, int line) {
    char arrivals[LOG_CAPACITY + 1] = "";
    size_t count = 0;
    for (uint32_t i = 0; i < log->count && count < strlen(digits); i++) {
        if (log->items[i].kind == WEND_EVENT_ARRIVED) {
            arrivals[count++] = (char)('0' + log->items[i].stop);
        }
    }
    _assert_string_equal(arrivals, digits, file, line);
}

void assert_same_events(const EventLog* a, const EventLog* b) {
    assert_int_equal(a->count, b->count);
    for (uint32_t i = 0; i < a->count; i++) {
        assert_int_equal(a->items[i].kind, b->items[i].kind);
        assert_int_equal(a->items[i].stop, b->items[i].stop);
        assert_int_equal(a->items[i].time, b->items[i].time);
    }
}
