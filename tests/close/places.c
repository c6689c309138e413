// Spreads, seats and queues, and the temporary order.
#include "support/play.h"

enum {
    GUESTS = 7
};

// The least distance in plan between two of some entities.
static double least_gap(const Stage* stage, const wend_entity* npcs, uint32_t count) {
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            least = fmin(least, distance_in_plan(place_of(stage, npcs[i]), place_of(stage, npcs[k])));
        }
    }
    return least;
}

static uint32_t count_doing(const Stage* stage, const wend_entity* npcs, uint32_t count, wend_activity activity) {
    uint32_t doing = 0;
    for (uint32_t i = 0; i < count; i++) {
        doing += activity_of(stage, npcs[i]) == activity;
    }
    return doing;
}

static wend_gait draw_gait(Stage* stage) {
    return draw_chance(stage->scene, 0.5) ? make_gait(stage, wend_gait_def_default()) : (wend_gait){0};
}

static void a_spread_gives_each_npc_a_place_by_the_clock(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    wend_slot slots[] = {place_at(scene, 0, -9, 0, 0), place_at(scene, 0.1, 3, 0, 0)};
    slots[1].place.spread = 3;
    wend_entity_def def = resident_def(scene, make_schedule(scene, slots, 2), FAST_PATH, 2);
    def.gait = draw_gait(stage);
    wend_entity npcs[12];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        npcs[i] = enter_with(stage, def);
    }
    Scene twin = twin_of(scene, wend_world_def_default());
    assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
    for (uint32_t i = 0; i < 200; i++) {
        stage_step(stage, 0.1);
        assert_int_equal(world_info(stage).fast_count, COUNT_OF(npcs));
    }
    skip_ahead(&twin, 20);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_at(position_of(scene, npcs[i]), at(scene, 3, 0, 0), 3.001);
        assert_true(place_of(stage, npcs[i]).x > 0);
        assert_at(position_of(&twin, npcs[i]), position_of(scene, npcs[i]), 0);
    }
    assert_between(least_gap(stage, npcs, COUNT_OF(npcs)), 0.62, 3);
    wend_world_destroy(twin.world);
}

static void add_tavern(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(5, 0, -1), xyz(5.5, 0.45, 1));
}

// Two seats on the bench, and three places in a queue.
static wend_seats make_bar(Stage* stage, double patience) {
    Scene* scene = stage->scene;
    const wend_seat places[] = {{.position = at(scene, 5.2, 0, -0.5), .facing = toward(scene, -1, 0, 0)},
                                {.position = at(scene, 5.2, 0, 0.5), .facing = toward(scene, -1, 0, 0)}};
    const wend_vec3 queue[] = {at(scene, 3, 0, 2), at(scene, 3, 0, 3), at(scene, 3, 0, 4)};
    wend_seats_def def = wend_seats_def_default();
    def.places = places;
    def.place_count = COUNT_OF(places);
    def.queue = queue;
    def.queue_count = COUNT_OF(queue);
    def.patience = (float)patience;
    wend_seats seats;
    assert_ok(wend_seats_create(scene->world, &def, &seats, &last_error));
    return seats;
}

// They come one after the other, stay for some seconds, and go on to the far corner.
static void enter_guests(Stage* stage, wend_seats seats, double stay, wend_entity* guests, uint32_t count) {
    Scene* scene = stage->scene;
    wend_entity_def def = npc_def(scene, (wend_route){0}, FAST_PATH, 2);
    def.flags = draw_mover(scene) | (draw_chance(scene, 0.4) ? WEND_AVOID : 0);
    def.gait = draw_gait(stage);
    for (uint32_t i = 0; i < count; i++) {
        const wend_stop stops[] = {
            stop_at(scene, -2 - 1.4 * i, 0, 0), {.seats = seats, .wait = (float)stay}, stop_at(scene, 2.0 - i, 0, -7)};
        def.route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
        guests[i] = enter_with(stage, def);
    }
}

static void guests_sit_queue_in_order_and_go_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_tavern);
    const wend_seats bar = make_bar(stage, 0);
    wend_entity guests[GUESTS];
    enter_guests(stage, bar, 14, guests, GUESTS);
    play(stage, 15);
    assert_int_equal(count_doing(stage, guests, 2, WEND_ACTIVITY_SEATED), 2);
    assert_int_equal(count_doing(stage, guests, GUESTS, WEND_ACTIVITY_QUEUEING), GUESTS - 2);
    assert_between(least_gap(stage, guests, GUESTS), 0.59, 1.01);
    for (uint32_t i = 0; i < 2; i++) {
        const wend_entity holder = wend_seats_get_holder(scene->world, bar, i);
        assert_at(position_of(scene, holder), at(scene, 5.2, 0, i - 0.5), 0.002);
        assert_at(state_of(scene, holder).facing, toward(scene, -1, 0, 0), 0.002);
    }
    for (uint32_t i = 0; i < 3; i++) {
        assert_at(position_of(scene, guests[2 + i]), at(scene, 3, 0, 2 + i), 0.7);
        assert_int_equal(heard(stage, guests[2 + i], WEND_EVENT_QUEUED), 1);
    }
    while (heard(stage, guests[GUESTS - 1], WEND_EVENT_FINISHED) == 0) {
        stage_step(stage, FRAME);
        assert_true(count_doing(stage, guests, GUESTS, WEND_ACTIVITY_SEATED) <= 2 && seconds_now(scene) < 90);
    }
    for (uint32_t i = 0; i < GUESTS; i++) {
        assert_string_equal(record_of(stage, guests[i])->arrivals, "012");
        assert_true(i < 2 || last_heard(stage, guests[i], WEND_EVENT_DEPARTED).time >
                                 last_heard(stage, guests[i - 2], WEND_EVENT_DEPARTED).time);
    }
}

static void those_without_patience_pass_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_tavern);
    wend_entity guests[4];
    enter_guests(stage, make_bar(stage, 5), 100, guests, 4);
    play(stage, 22);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(heard(stage, guests[i], WEND_EVENT_PASSED_ON), i >= 2);
        assert_string_equal(record_of(stage, guests[i])->arrivals, i >= 2 ? "02" : "01");
    }
    assert_between(state_of(scene, guests[0]).wait, 79, 85);
}

static void a_seat_is_freed_by_an_order_or_a_death(Scene* scene) {
    Stage* stage = stage_start(scene, add_tavern);
    wend_entity guests[4];
    enter_guests(stage, make_bar(stage, 0), 100, guests, 4);
    play(stage, 10);
    assert_ok(wend_entity_destroy(scene->world, guests[0], &last_error));
    send_to(scene, guests[1], at(scene, -3, 0, -3));
    play(stage, 10);
    assert_at(position_of(scene, guests[1]), at(scene, -3, 0, -3), 0.01);
    assert_int_equal(count_doing(stage, guests + 2, 2, WEND_ACTIVITY_SEATED), 2);
}

static void a_skip_never_stacks_them(Scene* scene) {
    Stage* stage = stage_start(scene, add_tavern);
    wend_slot slots[] = {place_at(scene, 0, -9, 0, 0),
                         {.hour = 18, .place = {.seats = make_bar(stage, 0)}},
                         place_at(scene, 22, -9, 0, 5)};
    wend_entity_def def = resident_def(scene, make_schedule(scene, slots, 3), draw_mover(scene), 2);
    def.gait = draw_gait(stage);
    wend_entity guests[GUESTS];
    for (uint32_t i = 0; i < GUESTS; i++) {
        guests[i] = enter_with(stage, def);
    }
    skip_watching(stage, 19 * HOUR);
    for (uint32_t day = 0; day < 2; day++) {
        assert_int_equal(count_doing(stage, guests, GUESTS, WEND_ACTIVITY_SEATED), 2);
        assert_int_equal(count_doing(stage, guests, GUESTS, WEND_ACTIVITY_QUEUEING), GUESTS - 2);
        assert_between(least_gap(stage, guests, GUESTS), 0.59, 1.01);
        play(stage, 2);
        assert_between(least_gap(stage, guests, GUESTS), 0.59, 1.01);
        skip_watching(stage, DAY);
    }
    skip_watching(stage, 4 * HOUR);
    for (uint32_t i = 0; i < GUESTS; i++) {
        assert_at(position_of(scene, guests[i]), at(scene, -9, 0, 5), 0.002);
    }
}

static void a_guest_falls_with_the_floor(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    Prop* dais = drop_crate(stage, xyz(5, 0, 0), xyz(4, 0.3, 4));
    catch_up(stage);
    const wend_seats_def def = {.places = &(wend_seat){.position = at(scene, 5, 0.3, 0)}, .place_count = 1};
    wend_stop stops[] = {stop_at(scene, 0, 0, 0), {.wait = 100}};
    assert_ok(wend_seats_create(scene->world, &def, &stops[1].seats, &last_error));
    const wend_entity guest = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops, 2), draw_mover(scene), 2);
    play(stage, 6);
    assert_int_equal(activity_of(stage, guest), WEND_ACTIVITY_SEATED);
    take_away(stage, dais);
    double lowest = INFINITY;
    for (uint32_t i = 0; i < 40; i++) {
        run(scene, 0.05, NULL);
        lowest = fmin(lowest, place_of(stage, guest).y);
    }
    assert_near(lowest, 0, 0.01);
}

static void a_guest_that_is_kept_from_its_last_seat_finishes_beside_it(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_seats_def def = {.places = &(wend_seat){.position = at(scene, 5, 0, 0)}, .place_count = 1};
    wend_stop stops[] = {stop_at(scene, -4, 0, 0), {.wait = 20}};
    assert_ok(wend_seats_create(scene->world, &def, &stops[1].seats, &last_error));
    wend_entity_def giant = wend_entity_def_default();
    giant.position = at(scene, 5, 0, 0);
    giant.body.radius = 1.2F;
    giant.flags = 0;
    giant.body.height = 3;
    giant.body.step = 0.6F;
    wend_entity player;
    assert_ok(wend_entity_create(scene->world, &giant, &player, &last_error));
    const wend_entity guest = enter_on(stage, make_route(scene, WEND_ROUTE_ONCE, stops, 2), FAST_PATH | WEND_AVOID, 2);
    play(stage, 18);
    assert_int_equal(activity_of(stage, guest), WEND_ACTIVITY_WAITING);
    assert_int_equal(heard(stage, guest, WEND_EVENT_FINISHED), 0);
    play(stage, 25);
    assert_int_equal(heard(stage, guest, WEND_EVENT_FINISHED), 1);
    assert_ok(wend_entity_destroy(scene->world, player, &last_error));
    play(stage, 6);
    assert_int_equal(activity_of(stage, guest), WEND_ACTIVITY_SEATED);
    assert_int_equal(heard(stage, guest, WEND_EVENT_FINISHED), 1);
}

static void guests_leave_their_seats_when_the_slot_ends(Scene* scene) {
    Stage* stage = stage_start(scene, add_tavern);
    wend_slot slots[] = {place_at(scene, 0.1, -5, 0, 5), {.hour = 23, .place = {.seats = make_bar(stage, 0)}}};
    wend_entity_def def = resident_def(scene, make_schedule(scene, slots, 2), draw_mover(scene), 2);
    def.gait = draw_gait(stage);
    wend_entity guests[4];
    for (uint32_t i = 0; i < 4; i++) {
        guests[i] = enter_with(stage, def);
    }
    skip_watching(stage, 0);
    assert_int_equal(count_doing(stage, guests, 4, WEND_ACTIVITY_SEATED), 2);
    play(stage, 20);
    for (uint32_t i = 0; i < 4; i++) {
        assert_at(position_of(scene, guests[i]), at(scene, -5, 0, 5), 0.01);
    }
}

static void a_guard_investigates_searches_and_returns(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    wend_entity_def def = npc_def(scene, make_square_route(scene), draw_mover(scene), 2);
    def.gait = draw_gait(stage);
    const wend_entity guard = enter_with(stage, def);
    play(stage, 2);
    wend_investigate_def noise = wend_investigate_def_default();
    noise.point = at(scene, -8, 0, 8);
    noise.radius = 3;
    noise.wait = 0.5F;
    noise.duration = draw_chance(scene, 0.5) ? 12 : 0;
    assert_ok(wend_entity_investigate(scene->world, guard, &noise, &last_error));
    play_until(stage, guard, WEND_EVENT_REACHED, 12);
    assert_at(position_of(scene, guard), noise.point, 0.01);
    stage_forget(stage);
    for (uint32_t i = 0; i < 11; i++) {
        play(stage, 1);
        assert_int_equal(activity_of(stage, guard), WEND_ACTIVITY_INVESTIGATING);
        assert_at(position_of(scene, guard), noise.point, 3.3);
    }
    assert_between(record_of(stage, guard)->motion.walked, 4, 22);
    if (noise.duration == 0) {
        assert_ok(wend_entity_return(scene->world, guard, &last_error));
    }
    play_until(stage, guard, WEND_EVENT_ARRIVED, 20);
    play_until(stage, guard, WEND_EVENT_ARRIVED, 8);
    assert_string_equal(record_of(stage, guard)->arrivals, "12");
}

static void a_sentry_returns_to_its_post_and_facing(Scene* scene) {
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity sentry = enter_at(stage, xyz(-6, 0, 0), draw_mover(scene), 2);
    assert_ok(wend_entity_set_facing(scene->world, sentry, toward(scene, 0, 0, 1), true, &last_error));
    wend_investigate_def noise = wend_investigate_def_default();
    noise.point = at(scene, 1.5, 1, 0);
    noise.duration = 1;
    assert_ok(wend_entity_investigate(scene->world, sentry, &noise, &last_error));
    play_until(stage, sentry, WEND_EVENT_REACHED, 8);
    play(stage, 9);
    assert_at(position_of(scene, sentry), at(scene, -6, 0, 0), 0.01);
    assert_at(state_of(scene, sentry).facing, toward(scene, 0, 0, 1), 0.01);
}

static void a_route_that_is_no_longer_planned_ends_the_search(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_route route = make_square_route(scene);
    wend_entity_def def = npc_def(scene, route, draw_mover(scene), 2);
    def.gait = draw_gait(stage);
    const wend_entity guard = spawn(scene, &def);
    const wend_investigate_def noise = {.point = at(scene, -8, 0, -8), .radius = 2};
    assert_ok(wend_entity_investigate(scene->world, guard, &noise, &last_error));
    run(scene, 4, NULL);
    assert_int_equal(state_of(scene, guard).activity, WEND_ACTIVITY_INVESTIGATING);

    const wend_stop stop = stop_at(scene, 0, 0, 0);
    wend_route_def unplanned = wend_route_def_default();
    unplanned.stops = &stop;
    unplanned.stop_count = 1;
    unplanned.mode = WEND_ROUTE_ONCE;
    unplanned.plan = false;
    assert_ok(wend_route_update(scene->world, route, &unplanned, &last_error));
    assert_int_not_equal(state_of(scene, guard).activity, WEND_ACTIVITY_INVESTIGATING);
    run(scene, 12, NULL);
    assert_at(position_of(scene, guard), stop.position, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_spread_gives_each_npc_a_place_by_the_clock, 4),
        trial_test(guests_sit_queue_in_order_and_go_on, 6),
        trial_test(those_without_patience_pass_on, 4),
        trial_test(a_seat_is_freed_by_an_order_or_a_death, 4),
        trial_test(a_skip_never_stacks_them, 4),
        trial_test(a_guest_falls_with_the_floor, 4),
        trial_test(a_guest_that_is_kept_from_its_last_seat_finishes_beside_it, 3),
        trial_test(guests_leave_their_seats_when_the_slot_ends, 4),
        trial_test(a_guard_investigates_searches_and_returns, 6),
        trial_test(a_sentry_returns_to_its_post_and_facing, 3),
        trial_test(a_route_that_is_no_longer_planned_ends_the_search, 4),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
