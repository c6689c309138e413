#include "support/hamlet.h"

wend_world_def hamlet_def(void) {
    wend_world_def def = wend_world_def_default();
    def.day_length = HAMLET_DAY;
    def.start_hour = 7.5;
    return def;
}

static void add_routes(Scene* scene, wend_route* routes) {
    wend_stop stops[] = {stop_at(scene, -5, 0, -4), stop_at(scene, 5, 0, -4), stop_at(scene, 9, 0, 4),
                         stop_at(scene, 0, 1.5, 7.5), stop_at(scene, -9, 0, 3)};
    stops[1].wait = 0.7F;
    stops[1].facing = toward(scene, 0, 0, -1);
    stops[1].animation = make_flicker(scene, 30);
    stops[3].event = "deck";
    stops[3].value = 77;
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.name = "round";
    def.lane_count = 3;
    routes[0] = make_route_from(scene, &def);
    def.mode = WEND_ROUTE_PING_PONG;
    def.loop_from = 1;
    routes[1] = make_route_from(scene, &def);
    routes[2] = make_route(scene, WEND_ROUTE_ONCE, stops, 3);
    routes[3] = make_village_route(scene);
    stops[2].hours = (wend_hours){18, 9};
    def = route_def(scene, WEND_ROUTE_LOOP, stops, 3);
    def.hours = (wend_hours){5, 23};
    def.lane_count = 2;
    routes[4] = make_route_from(scene, &def);
}

static void add_schedules(Scene* scene, Hamlet* hamlet) {
    // The slot at 12 is too short for anybody to reach.
    wend_slot places[] = {place_at(scene, 6, 8, 0, 0), place_at(scene, 12, 0, 1.5, 7), place_at(scene, 12.1, 0, 0, -4),
                          place_at(scene, 22, -8, 0, 0)};
    places[0].place.event = "shop";
    places[3].place.facing = toward(scene, 1, 0, 1);
    const wend_slot mixed[] = {{.hour = 8, .route = hamlet->routes[0]},
                               {.hour = 16, .route = hamlet->routes[4]},
                               place_at(scene, 1, -10, 0, -3)};
    const wend_slot shifts[] = {{.hour = 3, .route = hamlet->routes[3]}, {.hour = 15, .route = hamlet->routes[1]}};
    hamlet->schedules[0] = make_schedule(scene, places, COUNT_OF(places));
    hamlet->schedules[1] = make_schedule(scene, mixed, COUNT_OF(mixed));
    hamlet->schedules[2] = make_schedule(scene, shifts, COUNT_OF(shifts));
}

Hamlet hamlet_populate(Scene* scene) {
    Hamlet hamlet;
    add_routes(scene, hamlet.routes);
    add_schedules(scene, &hamlet);
    wend_entity_def def = resident_def(scene, (wend_schedule){0}, FAST_PATH | WEND_SPRITE, 2.5);
    def.animation = make_flicker(scene, 10);
    def.idle_animation = make_flicker(scene, 20);
    def.speed_spread = 0.4F;
    for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
        const uint32_t pick = i % (HAMLET_ROUTES + HAMLET_SCHEDULES);
        const bool on_route = pick < HAMLET_ROUTES;
        def.route = on_route ? hamlet.routes[pick] : (wend_route){0};
        def.schedule = on_route ? (wend_schedule){0} : hamlet.schedules[pick - HAMLET_ROUTES];
        def.delay = i == pick ? 0 : (float)(wend_world_get_day_time(scene->world).day_length * i / 90);
        def.seed = def.user = def.lane = i;
        hamlet.npcs[i] = spawn(scene, &def);
    }
    return hamlet;
}

Hamlet hamlet_start(Scene* scene, wend_world_def def) {
    add_village(scene);
    scene_bake(scene);
    scene_restart(scene, def);
    return hamlet_populate(scene);
}

Order order_draw(uint64_t* seed) {
    Order order = {.kind = (OrderKind)random_below(seed, ORDER_KIND_COUNT + 1)};
    // Twice as often as a pause, or half of the hamlet would stand still.
    if (order.kind == ORDER_KIND_COUNT) {
        order.kind = ORDER_RESUME;
    }
    order.npc = random_below(seed, HAMLET_NPCS);
    order.seed = ~*seed;
    return order;
}

static wend_vec3 reachable_place(const Scene* scene, uint64_t* seed) {
    wend_place place;
    assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 0, 0, -4), seed, &place));
    return place.position;
}

static wend_status update_route(const Scene* scene, wend_route route, uint64_t seed) {
    wend_stop stops[4] = {0};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i].position = reachable_place(scene, &seed);
        stops[i].wait = (float)random_below(&seed, 2);
    }
    wend_route_def def = route_def(scene, (wend_route_mode)random_below(&seed, 3), stops, 2);
    def.stop_count += random_below(&seed, 3);
    def.lane_count = 1 + random_below(&seed, 3);
    stops[1].hours.to = random_below(&seed, 4) == 0 ? 12 : 0;
    return wend_route_update(scene->world, route, &def, &last_error);
}

static wend_status wander(const Scene* scene, wend_entity npc, uint64_t seed) {
    wend_wander_def def = wend_wander_def_default();
    def.center = reachable_place(scene, &seed);
    def.radius = 4;
    def.min_wait = 0;
    def.max_wait = 1;
    def.seed = seed;
    return wend_entity_wander(scene->world, npc, &def, &last_error);
}

wend_status order_give(const Scene* scene, const Hamlet* hamlet, Order order) {
    static const wend_flags flags[] = {FAST_PATH, FAST_PATH | WEND_SPRITE, FAST_PATH, WEND_WAYPOINTS, WEND_NOCLIP, 0};
    wend_world* world = scene->world;
    const wend_entity npc = hamlet->npcs[order.npc];
    uint64_t* seed = &order.seed;
    const wend_route route = hamlet->routes[random_below(seed, HAMLET_ROUTES)];
    const wend_stop stop = {.position = reachable_place(scene, seed), .wait = 0.3F, .event = "errand"};
    switch (order.kind) {
    case ORDER_GO_TO:
        return wend_entity_go_to(world, npc, &stop, &last_error);
    case ORDER_WANDER:
        return wander(scene, npc, *seed);
    case ORDER_PAUSE:
        return wend_entity_pause(world, npc, &last_error);
    case ORDER_RESUME:
        return wend_entity_resume(world, npc, &last_error);
    case ORDER_REVERSE: {
        const wend_status status = wend_entity_reverse(world, npc, &last_error);
        return status == WEND_ERROR_INVALID ? WEND_OK : status;
    }
    case ORDER_TELEPORT:
        return wend_entity_teleport(world, npc, stop.position, &last_error);
    case ORDER_FLAGS:
        return wend_entity_set_flags(world, npc, flags[random_below(seed, COUNT_OF(flags))], &last_error);
    case ORDER_SPEED:
        return wend_entity_set_speed(world, npc, (float)random_below(seed, 8) / 2, &last_error);
    case ORDER_ROUTE:
        return wend_entity_set_route(world, npc, route, random_below(seed, 2), &last_error);
    case ORDER_SCHEDULE:
        return wend_entity_set_schedule(world, npc, hamlet->schedules[random_below(seed, HAMLET_SCHEDULES)],
                                        &last_error);
    default:
        return update_route(scene, route, *seed);
    }
}

void hamlet_stir(Scene* scene, const Hamlet* hamlet, uint64_t seed, uint32_t order_count) {
    for (uint32_t i = 0; i < order_count; i++) {
        step(scene, random_between(&seed, 0, 0.3), NULL);
        assert_ok(order_give(scene, hamlet, order_draw(&seed)));
    }
}
