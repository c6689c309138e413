// Worlds, their routes and schedules, and bulk reads.
#include "robust/sweep/defs.h"

static const wend_world_def* world_def(void) {
    static wend_world_def def;
    def = CALL(wend_world_def_default, ());
    def.level = MAY(fixture.level);
    def.navgrid = own_navgrid();
    def.gravity = number(def.gravity);
    def.friction = number(def.friction);
    def.turn_time = number(def.turn_time);
    def.capacity = whole(1);
    def.kernel = (wend_kernel)whole(WEND_KERNEL_SCALAR);
    def.day_length = seconds(def.day_length);
    def.start_hour = seconds(6);
    def.work_budget = any_whole(def.work_budget);
    def.allocator = some_allocator();
    RESERVE(def.jobs);
    def.jobs.thread_count = any_whole(1);
    RESERVE(def);
    return MAY(&def);
}

// A world with the fixture's level and no navgrid, which the caller destroys.
static wend_world* bare_world(void) {
    wend_world_def def = wend_world_def_default();
    def.level = fixture.level;
    wend_world* world = NULL;
    assert_ok(wend_world_create(&def, &world, &last_error));
    return world;
}

void sweep_worlds(void** state) {
    (void)state;
    SWEEP(wend_world_create, world_def(), MADE(world))
    wend_world* bare = bare_world();
    SWEEP(wend_world_add_navgrid, NEED(bare), own_navgrid())
    wend_world_destroy(bare);
    SWEEP_QUERY(wend_world_get_level, (WORLD), != NULL)
    SWEEP_QUERY(wend_world_get_navgrid, (WORLD, own_navgrid()), != NULL)
    SWEEP(wend_world_catch_up, WORLD)
    SWEEP(wend_world_step, WORLD, seconds(0.1))
    SWEEP(wend_world_step_to, WORLD, ticks(1000))
    SWEEP(wend_world_skip, WORLD, seconds(10))
    SWEEP(wend_world_set_interest, WORLD, NEED((wend_vec3[]){point(3, 0, 3)}), whole(1), number(5))
    SWEEP_QUERY(wend_world_get_day_time, (WORLD), .day_length > 0)
    SWEEP_QUERY(wend_world_get_info, (WORLD), .entity_count != 0)
    SWEEP_QUERY(wend_world_get_hash, (WORLD), == fixture.hash)
    SWEEP_QUERY(wend_world_save, (WORLD, NULL, any_whole(0)), == fixture.snapshot_size)
    SWEEP(wend_world_restore, WORLD, NEED(fixture.snapshot), fixture.snapshot_size)
    SWEEP(wend_world_copy, WORLD, WORLD)
    assert_int_equal(CALL(wend_world_get_time, (NULL)), 0);
    assert_int_equal(CALL(wend_world_get_events, (NULL)).count, 0);
    assert_swept_clean();
}

static const wend_route_def* route_def(void) {
    static wend_stop stops[2] = {{.position = {2, 0, 3}}};
    static wend_route_def def;
    def = CALL(wend_route_def_default, ());
    stops[1] = some_stop();
    stops[1].hours.from = number(0);
    stops[1].hours.to = number(20);
    def.name = MAY("route");
    def.stops = NEED(stops);
    def.stop_count = whole(COUNT_OF(stops));
    def.mode = (wend_route_mode)whole(WEND_ROUTE_PING_PONG);
    def.loop_from = whole(0);
    def.navgrid = own_navgrid();
    def.hours.from = number(0);
    def.hours.to = number(22);
    def.lane_count = whole(2);
    def.lane_spacing = number(0.5F);
    def.deferred = false;
    def.filter = MAY_HANDLE(filter);
    RESERVE(def);
    return NEED(&def);
}

static const wend_schedule_def* schedule_def(void) {
    static wend_slot slots[2];
    static wend_schedule_def def;
    def = CALL(wend_schedule_def_default, ());
    slots[0].route = MAY_HANDLE(route);
    slots[0].hour = number(6);
    slots[1].hour = 18;
    RESERVE(slots[1]);
    RESERVE(slots[1].place);
    slots[1].place.position = point(3, 0, 2);
    slots[1].place.facing = point(1, 0, 1);
    slots[1].place.animation = MAY_HANDLE(animation);
    slots[1].place.wait = any_number(0);
    slots[1].place.hours.from = any_number(0);
    def.name = MAY("schedule");
    def.slots = NEED(slots);
    def.slot_count = whole(COUNT_OF(slots));
    def.deferred = true;
    def.navgrid = own_navgrid();
    def.filter = MAY_HANDLE(filter);
    RESERVE(def);
    return NEED(&def);
}

static const wend_animation_def* animation_def(void) {
    static wend_frame frame;
    static wend_animation_def def;
    def = CALL(wend_animation_def_default, ());
    frame.duration = number(0.1F);
    RESERVE(frame);
    def.frames = NEED(&frame);
    def.frame_count = whole(1);
    RESERVE(def);
    return NEED(&def);
}

void sweep_routes(void** state) {
    (void)state;
    wend_route_info route;
    wend_slot_info slot;
    SWEEP(wend_route_create, WORLD, route_def(), MADE_HANDLE(route))
    SWEEP(wend_route_update, WORLD, HANDLE(route), route_def())
    SWEEP(wend_route_destroy, WORLD, HANDLE(route))
    SWEEP(wend_route_get_info, WORLD, HANDLE(route), NEED(&route))
    SWEEP(wend_route_get_lane, WORLD, HANDLE(route), whole(1), NEED(&route))
    SWEEP(wend_schedule_create, WORLD, schedule_def(), MADE_HANDLE(schedule))
    SWEEP(wend_schedule_destroy, WORLD, HANDLE(schedule))
    SWEEP(wend_schedule_get_slot, WORLD, HANDLE(schedule), whole(1), NEED(&slot))
    SWEEP(wend_animation_create, WORLD, animation_def(), MADE_HANDLE(animation))
    assert_swept_clean();
}

enum {
    ROOM = 16 // for more entities than the fixture has
};

#define SWEEP_READ(function, out) SWEEP_QUERY(function, (WORLD, whole(1), any_whole(ROOM), NEED(out)), != 0)

// The fixture's world, with every leg waiting on its feed.
static wend_world* fed_world(void) {
    assert_ok(wend_world_set_leg_feed(fixture.world, false, &last_error));
    assert_ok(wend_world_set_leg_feed(fixture.world, true, &last_error));
    return fixture.world;
}

static wend_find* one_find(wend_entity* out) {
    static wend_find find;
    find = (wend_find){.kind = (wend_find_kind)whole(WEND_FIND_NEAREST), .capacity = ROOM};
    find.center = any_point(3, 0, 3);
    find.radius = any_number(5);
    find.out = MAY(out);
    RESERVE(find);
    return NEED(&find);
}

void sweep_reads(void** state) {
    (void)state;
    wend_entity entities[ROOM];
    wend_vec3 vectors[ROOM];
    float floats[ROOM];
    uint32_t wholes[ROOM];
    uint64_t users[ROOM];
    SWEEP_READ(wend_world_read_entities, entities)
    SWEEP_READ(wend_world_read_positions, vectors)
    SWEEP_READ(wend_world_read_velocities, vectors)
    SWEEP_READ(wend_world_read_facings, vectors)
    SWEEP_READ(wend_world_read_speeds, floats)
    SWEEP_READ(wend_world_read_waypoints, wholes)
    SWEEP_READ(wend_world_read_frames, wholes)
    SWEEP_READ(wend_world_read_flags, wholes)
    SWEEP_READ(wend_world_read_users, users)
    wend_leg legs[ROOM] = {{.end = {1, 0, 0}}};
    SWEEP_QUERY(wend_leg_get_position, (NEED(legs), 0), .x != 0)
    SWEEP_READ(wend_world_read_legs, legs)
    SWEEP(wend_entity_get_leg, WORLD, HANDLE(entity), NEED(legs))
    SWEEP(wend_world_set_leg_feed, WORLD, true)
    SWEEP_QUERY(wend_world_take_legs, (NEED(fed_world()), NEED(legs), any_whole(ROOM)), != 0)
    assert_ok(wend_world_set_leg_feed(fixture.world, false, &last_error));
    SWEEP_QUERY(wend_world_find_nearest, (WORLD, any_point(3, 0, 3), any_number(5), NEED(entities), any_whole(ROOM)),
                != 0)
    SWEEP(wend_world_find_many, WORLD, one_find(entities), 1)
    SWEEP_QUERY(wend_world_find_in_box,
                (WORLD, (wend_bounds){any_point(0, -1, 0), any_point(9, 1, 9)}, MAY(entities), any_whole(ROOM)), != 0)
    SWEEP_QUERY(wend_world_find_in_sphere, (WORLD, any_point(3, 0, 3), any_number(5), MAY(entities), any_whole(ROOM)),
                != 0)
    assert_swept_clean();
}
