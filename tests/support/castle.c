// The castle's level and its people.
#include "support/castle.h"

wend_world_def castle_def(uint32_t work_budget) {
    wend_world_def def = wend_world_def_default();
    def.day_length = CASTLE_DAY;
    def.start_hour = 7.5;
    def.work_budget = work_budget;
    return def;
}

void add_castle(Scene* scene) {
    add_floor(scene, 12.5, 10.5);
    const wend_vec3 corners[] = {{-12, 0, -10}, {12, 0, -10}, {12, 0, 10}, {-12, 0, 10}};
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        add_wall(scene, corners[i], corners[(i + 1) % COUNT_OF(corners)], 0.3);
    }
    // Two rooms off the yard, with a doorway between them, and a corridor that has no other way out.
    add_wall_with_doorways(scene, xyz(-5, 0, -10), xyz(-5, 0, 10), (double[]){-5, 4}, 2);
    add_wall_with_doorways(scene, xyz(-12, 0, 0), xyz(-5, 0, 0), (double[]){-8.5}, 1);
    add_wall(scene, xyz(0, 0, -8.1), xyz(12, 0, -8.1), 0.3);
    add_turned_box(scene, xyz(3, 1.5, -2.5), xyz(2.5, 3, 1.5), 25);
    // A deck between a ramp and stairs.
    add_ramp(scene, xyz(-2, 0, 5), 4, 1.5, 3);
    add_block(scene, xyz(2, 0, 3.5), xyz(6, 1.5, 6.5));
    for (int i = 1; i < 6; i++) {
        add_block(scene, xyz(6 + 0.4 * (i - 1), 0, 3.5), xyz(6 + 0.4 * i, 1.5 - 0.25 * i, 6.5));
    }
}

Prop castle_door(uint32_t index) {
    static const Prop doors[CASTLE_DOORS] = {
        {.foot = {-5, 0, -5}},
        {.foot = {-5, 0, 4}, .form = PROP_CONVEX, .wait = true},
        {.foot = {-8.5F, 0, 0}, .form = PROP_PANEL, .yaw = 90},
        {.foot = {1, 0, -9.05F}},
    };
    Prop door = doors[index];
    door.size = xyz(0.1, 2.5, DOORWAY);
    return door;
}

static void add_routes(Scene* scene, Castle* castle) {
    wend_stop stops[] = {stop_at(scene, 0, 0, -5), stop_at(scene, 10, 0, -1), stop_at(scene, 4, 1.5, 5),
                         stop_at(scene, -8.5, 0, 6), stop_at(scene, -9, 0, -6)};
    stops[1].wait = 0.7F;
    stops[2].event = "deck";
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.lane_count = 3;
    castle->routes[0] = make_route_from(scene, &def);
    def.mode = WEND_ROUTE_PING_PONG;
    def.loop_from = 1;
    def.lane_count = 1;
    def.filter = castle->filters[1];
    castle->routes[1] = make_route_from(scene, &def);
    const wend_stop cellar[] = {stop_at(scene, -8, 0, -3), stop_at(scene, 10, 0, -9), stop_at(scene, 9, 0, 8.5)};
    castle->routes[2] = make_route(scene, WEND_ROUTE_LOOP, cellar, COUNT_OF(cellar));
    def = route_def(scene, WEND_ROUTE_ONCE, cellar, COUNT_OF(cellar));
    def.filter = castle->filters[2];
    castle->routes[3] = make_route_from(scene, &def);
    stops[3].hours = (wend_hours){18, 9};
    def = route_def(scene, WEND_ROUTE_LOOP, stops + 1, 4);
    def.filter = castle->filters[3];
    castle->routes[4] = make_route_from(scene, &def);

    const wend_slot places[] = {place_at(scene, 6, 8, 0, -9), place_at(scene, 11, 3, 1.5, 5),
                                place_at(scene, 20, -10, 0, 3)};
    const wend_slot mixed[] = {{.hour = 8, .route = castle->routes[2]}, place_at(scene, 21, -10, 0, -8)};
    castle->schedules[0] = make_schedule(scene, places, COUNT_OF(places));
    castle->schedules[1] = make_schedule(scene, mixed, COUNT_OF(mixed));
}

wend_entity_def castle_person(const Scene* scene, const Castle* castle, uint32_t index) {
    static const wend_flags flags[] = {FAST_PATH, FAST_PATH | WEND_AVOID, FAST_PATH, WEND_WAYPOINTS,
                                       FAST_PATH | WEND_AVOID};
    wend_entity_def def = npc_def(scene, (wend_route){0}, flags[index % COUNT_OF(flags)], 2.5);
    def.events = WEND_KNOWN_EVENTS;
    def.speed_spread = 0.3F;
    def.seed = def.user = def.lane = index;
    const uint32_t pick = index % (CASTLE_ROUTES + CASTLE_SCHEDULES);
    if (index == CASTLE_PEOPLE - 1) {
        def.flags = 0;
        def.position = at(scene, -2, 0, 0);
        def.velocity = toward(scene, 0.5, 0, -0.7);
    } else if (pick < CASTLE_ROUTES) {
        def.route = castle->routes[pick];
        def.start_distance = 2.5 * index;
    } else {
        def.schedule = castle->schedules[pick - CASTLE_ROUTES];
        def.delay = (float)index;
    }
    return def;
}

Castle castle_populate(Stage* stage) {
    Scene* scene = stage->scene;
    Castle castle = {.filters = {NO_FILTER, make_ban(stage, 1), make_toll(stage, 2, 6)}};
    wend_filter_def patient = wend_filter_def_default();
    patient.wait_at_doors = true;
    assert_ok(wend_filter_create(scene->world, &patient, &castle.filters[3], &last_error));
    for (uint32_t i = 0; i < CASTLE_DOORS; i++) {
        castle.props[i] = castle_door(i);
        assert_ok(prop_make_door(scene, &castle.props[i]));
    }
    add_routes(scene, &castle);
    for (uint32_t i = 0; i < CASTLE_PEOPLE; i++) {
        castle.people[i] = enter_with(stage, castle_person(scene, &castle, i));
    }
    return castle;
}

void deed_play(Stage* stage, Castle* castle, Deed deed) {
    assert_ok(deed_do(stage->scene, castle, deed));
    if (deed.kind <= DEED_MOVE_CRATE) {
        memcpy(stage->props, castle->props, sizeof stage->props);
        stage_notice_props(stage);
    } else if (deed.kind == DEED_FLAGS) {
        stage_notice_props(stage);
    } else if (deed.kind == DEED_SKIP || deed.kind == DEED_TELEPORT) {
        stage_allow_jumps(stage);
    } else if (deed.kind == DEED_PUSH && castle->people[deed.person].id != 0) {
        record_of(stage, castle->people[deed.person])->shove += sqrt(2) * CASTLE_PUSH;
    } else if (deed.kind == DEED_SPAWN_OR_DESTROY && castle->people[deed.person].id != 0) {
        stage_notice_entity(stage, castle->people[deed.person]);
    }
}

void assert_same_castles(const Scene* a, const Scene* b) {
    assert_same_entities(a, b);
    assert_same_last_events(a, b);
    wend_entity entity;
    for (uint32_t i = 0; wend_world_read_entities(a->world, i, 1, &entity) == 1; i++) {
        const wend_entity_state x = state_of(a, entity);
        const wend_entity_state y = state_of(b, entity);
        assert_true(x.grounded == y.grounded && x.avoiding == y.avoiding && x.filter.id == y.filter.id);
        assert_true(x.target.id == y.target.id && x.door.id == y.door.id && x.link.id == y.link.id);
    }
    const wend_events in_a = wend_world_get_events(a->world);
    const wend_events in_b = wend_world_get_events(b->world);
    for (uint32_t i = 0; i < in_a.count; i++) {
        const wend_event* x = &in_a.items[i];
        const wend_event* y = &in_b.items[i];
        assert_true(x->door.id == y->door.id && x->obstacle.id == y->obstacle.id);
        assert_true(x->link.id == y->link.id && x->other.id == y->other.id);
    }
}
