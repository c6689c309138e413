// Gaits: the margin, the corners, the speeds, and all that may interrupt them.
#include "support/play.h"

#define SPEED 1.4

static wend_entity enter_walker(Stage* stage, wend_route route, wend_gait_def gait, wend_flags flags, double speed) {
    wend_entity_def def = npc_def(stage->scene, route, flags, speed);
    def.gait = make_gait(stage, gait);
    return enter_with(stage, def);
}

static wend_entity enter_person(Stage* stage, wend_route route, wend_flags flags) {
    return enter_walker(stage, route, wend_gait_def_default(), flags, SPEED);
}

static wend_entity enter_idler(Stage* stage, wend_vec3 feet, wend_flags flags) {
    return with_gait(stage, enter_at(stage, feet, flags, SPEED));
}

// A loop whose taut path hugs the house of the yard.
static wend_route make_house_loop(Scene* scene) {
    const wend_stop stops[] = {stop_at(scene, -6, 0, 1), stop_at(scene, 1, 0, -6), stop_at(scene, 6, 0, -1),
                               stop_at(scene, -1, 0, 6)};
    return make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
}

// Metres between a body and the house of the yard.
static double gap_to_house(const Stage* stage, wend_entity npc) {
    const wend_vec3 feet = place_of(stage, npc);
    return hypot(fmax(fabsf(feet.x) - 2, 0), fmax(fabsf(feet.z) - 2, 0)) - stage->scene->body.radius;
}

static void it_keeps_the_margin_and_is_barely_longer(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-9, 0, draw(scene, -1, 1)), xyz(9, 0, 0.5));
    const wend_entity npc = enter_person(stage, route, FAST_PATH);
    double least = INFINITY;
    while (heard(stage, npc, WEND_EVENT_FINISHED) == 0 && seconds_now(scene) < 20) {
        stage_step(stage, FRAME);
        least = fmin(least, gap_to_house(stage, npc));
    }
    assert_between(least, 0.8 * wend_gait_def_default().margin, 0.8);
    assert_between(record_of(stage, npc)->motion.walked / route_info(scene, route).length, 1, 1.05);
    assert_at(position_of(scene, npc), at(scene, 9, 0, 0.5), 0.002);
    assert_smooth(stage, npc);
}

static void a_loop_passes_its_stops_without_a_halt(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_person(stage, make_house_loop(scene), FAST_PATH);
    play(stage, 2);
    stage_forget(stage);
    double slowest = INFINITY;
    while (heard(stage, npc, WEND_EVENT_LAP) < 2 && seconds_now(scene) < 60) {
        stage_step(stage, FRAME);
        slowest = fmin(slowest, length(state_of(scene, npc).velocity));
    }
    assert_string_equal(record_of(stage, npc)->arrivals, "12301230");
    assert_between(slowest, 0.5, SPEED + 0.01);
    assert_smooth(stage, npc);
}

static void it_eases_into_a_stop_and_turns_before_it_goes_back(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc =
        enter_person(stage, make_line(stage, WEND_ROUTE_PING_PONG, xyz(-3, 0, 0), xyz(3, 0, 0)), draw_mover(scene));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 0.1);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 6);
    assert_between(length(state_of(scene, npc).velocity), 0, 0.05);
    for (uint32_t i = 0; i < 900; i++) {
        stage_step(stage, FRAME);
        const wend_entity_state state = state_of(scene, npc);
        assert_between(dot(state.velocity, state.facing), 0.9 * length(state.velocity) - 1e-3, SPEED + 0.01);
    }
    assert_memory_equal(record_of(stage, npc)->arrivals, "0101", 4);
    assert_smooth(stage, npc);
}

static void add_house_doorway(Scene* scene) {
    add_field(scene);
    add_wall(scene, xyz(0, 0, -8), xyz(0, 0, -0.36), 0.2);
    add_wall(scene, xyz(0, 0, 0.36), xyz(0, 0, 8), 0.2);
}

static void a_margin_never_closes_a_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_house_doorway);
    wend_gait_def gait = wend_gait_def_default();
    gait.margin = (float)draw(scene, 0.2, 3);
    const wend_route route =
        make_line(stage, WEND_ROUTE_ONCE, xyz(-4, 0, draw(scene, -6, 6)), xyz(4, 0, draw(scene, -6, 6)));
    const wend_entity npc = enter_walker(stage, route, gait, FAST_PATH, SPEED);
    play_until(stage, npc, WEND_EVENT_FINISHED, 20);
    assert_smooth(stage, npc);
}

// The legs are read as a client would, and each is audited as the curve that it is.
static void its_legs_pass_the_audit_on_ramps_and_stairs(Scene* scene) {
    Stage* stage = stage_start(scene, add_village);
    const wend_entity npc = enter_person(stage, make_village_route(scene), FAST_PATH);
    uint32_t curves = 0;
    while (heard(stage, npc, WEND_EVENT_LAP) == 0) {
        wend_leg leg;
        assert_ok(wend_entity_get_leg(scene->world, npc, &leg, &last_error));
        const wend_vec3 from = position_of(scene, npc);
        const double seconds = wend_ticks_to_seconds(leg.end_time) - seconds_now(scene);
        assert_at(wend_leg_get_position(&leg, wend_ticks_from_seconds(seconds_now(scene))), from, 0.001);
        uint32_t faults = 0;
        assert_ok(wend_audit_curve(scene->level, &scene->body, from, add_scaled(leg.end, leg.velocity, -seconds / 2),
                                   leg.end, NULL, 0, &faults, &last_error));
        assert_int_equal(faults, 0);
        curves += length(cross(leg.velocity, leg.acceleration)) > 0.1;
        stage_step(stage, seconds / 2);
        assert_at(wend_leg_get_position(&leg, wend_ticks_from_seconds(seconds_now(scene))), position_of(scene, npc),
                  0.001);
        stage_step(stage, seconds / 2 + 1e-6);
    }
    assert_true(curves >= 4);
}

static void the_audit_follows_a_curve_and_not_its_chord(Scene* scene) {
    stage_start(scene, add_yard);
    const wend_vec3 from = at(scene, -3, 0, -3);
    const wend_vec3 to = at(scene, 3, 0, -3);
    wend_fault fault;
    uint32_t count = 0;
    assert_ok(wend_audit_curve(scene->level, &scene->body, from, at(scene, 0, 0, -1.7), to, &fault, 1, &count, NULL));
    assert_int_equal(count, 0);
    assert_ok(wend_audit_curve(scene->level, &scene->body, from, at(scene, 0, 0, -1.4), to, &fault, 1, &count, NULL));
    assert_true(count > 0);
    assert_int_equal(fault.kind, WEND_FAULT_OVERLAP);
}

static void a_skip_equals_stepping(Scene* scene) {
    Stage* stage = stage_start(scene, add_village);
    const wend_slot slots[] = {
        place_at(scene, 0, -8, 0, 0), {.hour = 0.5F, .route = make_village_route(scene)}, place_at(scene, 2, 8, 0, 3)};
    wend_entity_def def = resident_def(scene, make_schedule(scene, slots, 3), FAST_PATH | WEND_ODOMETER, SPEED);
    def.gait = make_gait(stage, wend_gait_def_default());
    const wend_entity npcs[] = {spawn(scene, &def), enter_person(stage, make_house_loop(scene), FAST_PATH)};
    Scene twin = twin_of(scene, wend_world_def_default());
    assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
    const uint32_t steps = 100 + random_below(&scene->seed, 1200);
    for (uint32_t i = 0; i < steps; i++) {
        step(scene, 0.125, NULL);
    }
    skip_ahead(&twin, 0.125 * steps);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_at(position_of(&twin, npcs[i]), position_of(scene, npcs[i]), 0);
        assert_at(state_of(&twin, npcs[i]).velocity, state_of(scene, npcs[i]).velocity, 0);
    }
    wend_world_destroy(twin.world);
}

static void a_schedule_is_walked_smoothly(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_slot slots[] = {place_at(scene, 0, -8, 0, 0),
                               {.hour = 0.05F, .route = make_house_loop(scene)},
                               place_at(scene, draw(scene, 0.3, 0.6), 8, 0, 3)};
    wend_entity_def def = resident_def(scene, make_schedule(scene, slots, 3), FAST_PATH, SPEED);
    def.gait = make_gait(stage, wend_gait_def_default());
    const wend_entity npc = enter_with(stage, def);
    play(stage, 65);
    assert_at(position_of(scene, npc), at(scene, 8, 0, 3), 0.002);
    assert_smooth(stage, npc);
}

static void orders_on_the_way_are_taken_smoothly(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_route route = make_house_loop(scene);
    const wend_entity npc = enter_person(stage, route, draw_mover(scene));
    for (uint32_t i = 0; i < 3; i++) {
        play(stage, draw(scene, 0.2, 4));
        send_to(scene, npc, at(scene, draw_chance(scene, 0.5) ? 7 : -7, 0, draw(scene, -8, 8)));
    }
    play_until(stage, npc, WEND_EVENT_FINISHED, 25);
    assert_ok(wend_entity_set_route(scene->world, npc, route, random_below(&scene->seed, 4), &last_error));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 20);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 10);
    assert_smooth(stage, npc);
}

static void pauses_speeds_and_reversals_are_eased(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_person(stage, make_house_loop(scene), FAST_PATH);
    play(stage, draw(scene, 1, 9));
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    play(stage, 1.2);
    assert_near(length(state_of(scene, npc).velocity), 0, 1e-6);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    play(stage, draw(scene, 0.2, 4));
    assert_smooth(stage, npc);
    stage->haste = 2.5;
    const double speed = draw(scene, 0.5, 2.5);
    assert_ok(wend_entity_set_speed(scene->world, npc, (float)speed, &last_error));
    play(stage, draw(scene, 2, 4));
    assert_smooth(stage, npc);
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    stage_forget(stage);
    play(stage, 10);
    assert_between(record_of(stage, npc)->motion.walked, 5 * speed, 10.5 * speed);
    assert_int_equal(wend_world_get_info(scene->world).fast_count, 1);
    assert_smooth(stage, npc);
}

static void it_brakes_for_a_door_and_goes_round_a_crate(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc =
        enter_person(stage, make_line(stage, WEND_ROUTE_LOOP, xyz(-6, 0, 1), xyz(9, 0, 0)), draw_mover(scene));
    play(stage, draw(scene, 0, 2.5));
    set_open(stage, door, false);
    play(stage, 6);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_BLOCKED);
    assert_smooth(stage, npc);
    set_open(stage, door, true);
    play(stage, draw(scene, 0, 2));
    drop_crate(stage, xyz(6, 0, 0), xyz(1, 1, 1));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 12);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 16);
    assert_smooth(stage, npc);
}

static void a_chaser_keeps_the_limits_and_returns(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_person(stage, make_house_loop(scene), draw_mover(scene));
    play(stage, draw(scene, 0, 6));
    chase(stage, npc, enter_at(stage, xyz(8, 0, draw(scene, -8, 8)), 0, 0));
    play_until(stage, npc, WEND_EVENT_REACHED, 20);
    play(stage, 1);
    assert_ok(wend_entity_return(scene->world, npc, &last_error));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 25);
    const Motion* motion = &record_of(stage, npc)->motion;
    assert_between(motion->acceleration, 0, 2.06);
    assert_between(motion->turn_rate, 0, 370);
}

static void two_avoiders_pass_within_the_limits(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_entity npcs[2];
    for (uint32_t i = 0; i < 2; i++) {
        const double x = i == 0 ? -6 : 6;
        const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(x, 0, draw(scene, -0.2, 0.2)), xyz(-x, 0, 0));
        npcs[i] = enter_person(stage, route, FAST_PATH | WEND_AVOID);
    }
    for (uint32_t i = 0; i < 13 * 60; i++) {
        stage_step(stage, FRAME);
        assert_between(gap_between(stage, npcs[0], npcs[1]), 0.59, 13);
    }
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
        assert_between(record_of(stage, npcs[i])->motion.acceleration, 0, 2.06);
    }
}

static void a_wanderer_is_smooth(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_idler(stage, xyz(5, 0, 5), FAST_PATH);
    wend_wander_def wander = wend_wander_def_default();
    wander.center = at(scene, 3, 0, 3);
    wander.radius = 7;
    wander.seed = scene->seed;
    wander.min_wait = 0;
    wander.max_wait = 1;
    assert_ok(wend_entity_wander(scene->world, npc, &wander, &last_error));
    play(stage, 30);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 2);
    assert_smooth(stage, npc);
}

static wend_gait_def cart_gait(void) {
    wend_gait_def gait = wend_gait_def_default();
    gait.least_turn_radius = 2;
    return gait;
}

static void a_cart_swings_wide(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_route route = draw_chance(scene, 0.5)
                                 ? make_house_loop(scene)
                                 : make_line(stage, WEND_ROUTE_LOOP, xyz(-6, 0, -6.5), xyz(6, 0, -6.5));
    const wend_entity cart = enter_walker(stage, route, cart_gait(), FAST_PATH, SPEED);
    assert_int_equal(wend_entity_find_tight_turns(scene->world, cart, NULL, 0), 0);
    play_until(stage, cart, WEND_EVENT_LAP, 60);
    play(stage, 5);
    assert_between(1 / record_of(stage, cart)->motion.curvature, 1.95, 4);
    assert_smooth(stage, cart);
}

static void add_alley(Scene* scene) {
    add_block(scene, xyz(-8, -1, -0.6), xyz(0.6, 0, 0.6));
    add_block(scene, xyz(-0.6, -1, 0), xyz(0.6, 0, 8));
}

static void a_cart_says_where_it_cannot(Scene* scene) {
    Stage* stage = stage_start(scene, add_alley);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-7, 0, 0), xyz(0, 0, 7));
    const wend_entity cart = enter_walker(stage, route, cart_gait(), FAST_PATH, SPEED);
    wend_tight_turn turn;
    assert_true(wend_entity_find_tight_turns(scene->world, cart, &turn, 1) > 0);
    assert_at(turn.position, at(scene, 0, 0, 0), 0.8);
    assert_between(turn.radius, 0, 1.9);
    assert_int_equal(turn.stop, 1);
    play_until(stage, cart, WEND_EVENT_FINISHED, 20);
    assert_smooth(stage, cart);
}

static void two_way_traffic_keeps_to_the_right(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_gait_def gait = wend_gait_def_default();
    gait.keep_right = 0.5F;
    const wend_entity east =
        enter_walker(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(-9, 0, 0), xyz(9, 0, 0)), gait, FAST_PATH, SPEED);
    const wend_entity west =
        enter_walker(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(9, 0, 0), xyz(-9, 0, 0)), gait, FAST_PATH, SPEED);
    play(stage, 6.8);
    assert_near(place_of(stage, east).z, 0.5, 0.05);
    assert_near(place_of(stage, west).z, -0.5, 0.05);
    assert_smooth(stage, east);
}

static void a_gait_can_be_changed_and_taken_away(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_on(stage, make_house_loop(scene), FAST_PATH, SPEED);
    play(stage, draw(scene, 1, 4));
    with_gait(stage, npc);
    stage_forget(stage);
    assert_int_not_equal(state_of(scene, npc).gait.id, 0);
    play(stage, 12);
    assert_smooth(stage, npc);
    assert_ok(wend_entity_set_gait(scene->world, npc, (wend_gait){0}, &last_error));
    play(stage, 14);
    assert_int_equal(state_of(scene, npc).gait.id, 0);
    assert_memory_equal(record_of(stage, npc)->arrivals, "1230", 4);
    assert_true(record_of(stage, npc)->motion.acceleration > 20);
}

static void the_index_finds_an_npc_on_a_curve(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.index_entities = true;
    Stage* stage = stage_start_with(scene, add_yard, def);
    wend_gait_def gait = wend_gait_def_default();
    gait.turn_radius = 4;
    const wend_entity npc = enter_walker(stage, make_house_loop(scene), gait, FAST_PATH, 3);
    for (uint32_t i = 0; i < 400; i++) {
        step(scene, 0.05, NULL);
        wend_entity found = {0};
        assert_int_equal(wend_world_find_in_sphere(scene->world, position_of(scene, npc), 0.01F, &found, 1), 1);
        wend_vec3 read;
        wend_world_read_positions(scene->world, 0, 1, &read);
        assert_at(read, position_of(scene, npc), 0);
    }
}

// A walk that turns at random at each of its stops. With a chance, a span is less than a metre long.
static void draw_stops(Scene* scene, wend_vec3* places, wend_stop* stops, uint32_t count, double short_chance) {
    wend_vec3 place = xyz(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = place;
        stops[i] = stop_at(scene, place.x, 0, place.z);
        const double metres = draw_chance(scene, short_chance) ? draw(scene, 0.3, 1) : draw(scene, 2, 5);
        place = minus(place, yawed(xyz(metres, 0, 0), draw(scene, 0, 360)));
        place = xyz(fmax(fmin(place.x, 7), -7), 0, fmax(fmin(place.z, 3), -3));
    }
}

// Lets an NPC get onto its route as that now is, and requires that it then keeps to the default gait's acceleration.
static void assert_laps_are_eased(Stage* stage, wend_entity npc) {
    catch_up(stage);
    play(stage, 5);
    stage_forget(stage);
    play(stage, 25);
    assert_between(record_of(stage, npc)->motion.acceleration, 0, 1.03 * wend_gait_def_default().acceleration);
}

// A deferred route is shaped span by span, each before its next neighbour is known.
static void a_deferred_route_with_short_spans_keeps_to_the_acceleration(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_vec3 places[5];
    wend_stop stops[COUNT_OF(places)];
    draw_stops(scene, places, stops, COUNT_OF(stops), 0.5);
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.deferred = true;
    const wend_route route = make_route_from(scene, &def);
    assert_laps_are_eased(stage, with_gait(stage, enter_on(stage, route, FAST_PATH, draw(scene, 1, 4))));
}

// The detour may have no room to pass the stop as fast as the span beyond it did.
static void a_route_that_is_mended_beside_a_stop_keeps_to_the_acceleration(Scene* scene) {
    Stage* stage =
        stage_start_with(scene, add_field, draw_chance(scene, 0.3) ? slow_world() : wend_world_def_default());
    wend_vec3 places[5];
    wend_stop stops[COUNT_OF(places)];
    draw_stops(scene, places, stops, COUNT_OF(stops), 0);
    const wend_route_mode mode = draw_chance(scene, 0.3) ? WEND_ROUTE_PING_PONG : WEND_ROUTE_LOOP;
    wend_route_def def = route_def(scene, mode, stops, COUNT_OF(stops));
    def.loop_from = draw_chance(scene, 0.3) ? 1 : 0;
    const wend_entity npc =
        with_gait(stage, enter_on(stage, make_route_from(scene, &def), FAST_PATH, draw(scene, 1, 4)));
    catch_up(stage);
    const wend_vec3 aside = yawed(xyz(draw(scene, 0, 2), 0, 0), draw(scene, 0, 360));
    Prop* crate = drop_crate(stage, plus(places[1 + random_below(&scene->seed, 4)], aside), xyz(1, 1, 1));
    if (draw_chance(scene, 0.5)) {
        play(stage, 3);
    }
    assert_laps_are_eased(stage, npc);
    take_away(stage, crate);
    assert_laps_are_eased(stage, npc);
}

static double seconds_of_a_lap(Stage* stage, wend_entity npc) {
    catch_up(stage);
    play_until(stage, npc, WEND_EVENT_LAP, 60);
    return play_until(stage, npc, WEND_EVENT_LAP, 60);
}

static void a_stop_is_passed_again_once_the_crate_beside_it_has_gone(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 places[] = {xyz(-6, 0, 0), xyz(0, 0, -4), xyz(6, 0, 0), xyz(0, 0, 4)};
    wend_stop stops[COUNT_OF(places)];
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i] = stop_at(scene, places[i].x, 0, places[i].z);
    }
    const wend_entity npc = enter_person(stage, make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops)), FAST_PATH);
    const double before = seconds_of_a_lap(stage, npc);
    const wend_vec3 aside = yawed(xyz(draw(scene, 0.9, 1.5), 0, 0), draw(scene, 0, 360));
    Prop* crate = drop_crate(stage, plus(places[1 + 2 * random_below(&scene->seed, 2)], aside), xyz(1, 1, 1));
    seconds_of_a_lap(stage, npc);

    // An opening elsewhere has the detours planned again, and they come out the same.
    stage_forget(stage);
    take_away(stage, drop_crate(stage, xyz(0, 0, 0), xyz(0.5, 1, 0.5)));
    seconds_of_a_lap(stage, npc);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REROUTED), 0);

    take_away(stage, crate);
    assert_between(seconds_of_a_lap(stage, npc) / before, 0.98, 1.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(it_keeps_the_margin_and_is_barely_longer, 4),
        trial_test(a_loop_passes_its_stops_without_a_halt, 2),
        trial_test(it_eases_into_a_stop_and_turns_before_it_goes_back, 3),
        trial_test(a_margin_never_closes_a_door, 6),
        trial_test(its_legs_pass_the_audit_on_ramps_and_stairs, 4),
        trial_test(the_audit_follows_a_curve_and_not_its_chord, 1),
        trial_test(a_skip_equals_stepping, 4),
        trial_test(a_schedule_is_walked_smoothly, 2),
        trial_test(orders_on_the_way_are_taken_smoothly, 6),
        trial_test(pauses_speeds_and_reversals_are_eased, 50),
        trial_test(it_brakes_for_a_door_and_goes_round_a_crate, 30),
        trial_test(a_chaser_keeps_the_limits_and_returns, 4),
        trial_test(two_avoiders_pass_within_the_limits, 4),
        trial_test(a_wanderer_is_smooth, 3),
        trial_test(a_cart_swings_wide, 4),
        trial_test(a_cart_says_where_it_cannot, 2),
        trial_test(two_way_traffic_keeps_to_the_right, 2),
        trial_test(a_gait_can_be_changed_and_taken_away, 3),
        trial_test(the_index_finds_an_npc_on_a_curve, 2),
        trial_test(a_deferred_route_with_short_spans_keeps_to_the_acceleration, 480),
        trial_test(a_route_that_is_mended_beside_a_stop_keeps_to_the_acceleration, 60),
        trial_test(a_stop_is_passed_again_once_the_crate_beside_it_has_gone, 40),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
