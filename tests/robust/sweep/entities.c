// Entities, their orders and their behaviours.
#include "robust/sweep/defs.h"

static wend_entity_def entity_def(void) {
    wend_entity_def def = CALL(wend_entity_def_default, ());
    def.flags = whole(def.flags | WEND_SPRITE);
    def.events = whole(WEND_KNOWN_EVENTS);
    def.priority = whole(1);
    def.speed = number(1);
    def.speed_spread = number(0.1F);
    def.animation = MAY_HANDLE(animation);
    def.idle_animation = MAY_HANDLE(animation);
    def.animation_offset = number(0.1F);
    def.filter = MAY_HANDLE(filter);
    def.gait = MAY_HANDLE(gait);
    def.facing = point(1, 0, 0);
    return def;
}

static const wend_entity_def* patroller_def(void) {
    static wend_entity_def def;
    def = entity_def();
    def.route = MAY_HANDLE(route);
    def.start_stop = whole(1);
    def.start_distance = seconds(1);
    def.lane = any_whole(1);
    RESERVE(def);
    return NEED(&def);
}

static const wend_entity_def* resident_def(void) {
    static wend_entity_def def;
    def = wend_entity_def_default();
    def.schedule = MAY_HANDLE(schedule);
    def.delay = number(10);
    def.join = true;
    def.position = point(3, 0, 3);
    return &def;
}

static const wend_entity_def* player_def(void) {
    static wend_entity_def def;
    def = wend_entity_def_default();
    def.flags = 0;
    def.position = point(3, 0, 3);
    def.velocity = extent(1, 1, 1);
    def.body = some_body();
    return &def;
}

static wend_entity the_player(void) {
    return (wend_entity){handle_id(fixture.player.id, fixture.stale.entity.id, true)};
}

#define NPC WORLD, HANDLE(entity)

void sweep_entities(void** state) {
    (void)state;
    wend_entity* made = &fixture.made.handles.entity;
    wend_entity_state read;
    SWEEP(wend_entity_create, WORLD, patroller_def(), MADE_HANDLE(entity))
    SWEEP(wend_entity_create, fixture.world, resident_def(), made)
    SWEEP(wend_entity_create, fixture.world, player_def(), made)
    SWEEP(wend_entity_destroy, NPC)
    SWEEP_QUERY(wend_entity_is_valid, (NPC), )
    SWEEP(wend_entity_get_state, NPC, NEED(&read))
    SWEEP_QUERY(wend_entity_get_position, (NPC), .x != 0)
    SWEEP(wend_entity_set_flags, NPC, whole(WEND_WAYPOINTS))
    SWEEP(wend_entity_set_speed, NPC, number(2))
    SWEEP(wend_entity_set_velocity, WORLD, the_player(), extent(1, 1, 1))
    SWEEP(wend_entity_set_route, NPC, MAY_HANDLE(route), whole(1))
    SWEEP(wend_entity_set_schedule, NPC, MAY_HANDLE(schedule))
    SWEEP(wend_entity_set_priority, NPC, whole(WEND_MAX_PRIORITY))
    SWEEP(wend_entity_set_filter, NPC, MAY_HANDLE(filter))
    SWEEP(wend_entity_set_events, NPC, whole(WEND_EVENT_LAP))
    SWEEP(wend_entity_set_animation, NPC, MAY_HANDLE(animation), number(0.1F))
    SWEEP(wend_entity_set_idle_animation, NPC, MAY_HANDLE(animation))
    assert_swept_clean();
}

static const wend_wander_def* wander_def(void) {
    static wend_wander_def def;
    def = CALL(wend_wander_def_default, ());
    def.center = point(4, 0, 3);
    def.radius = number(2);
    def.min_wait = number(0);
    def.max_wait = number(1);
    RESERVE(def);
    return NEED(&def);
}

// Null is a point.
static wend_entity some_target(void) {
    return (wend_entity){handle_id(fixture.player.id, fixture.stale.entity.id, false)};
}

static const wend_chase_def* chase_def(bool of_point) {
    static wend_chase_def def;
    def = CALL(wend_chase_def_default, ());
    if (of_point) {
        def.point = point(6, 0, 3);
        return &def;
    }
    def.target = some_target();
    def.speed = number(2);
    def.distance = number(0.5F);
    def.give_up = number(20);
    def.leash = number(30);
    def.home = point(1, 0, 1);
    RESERVE(def);
    return NEED(&def);
}

static const wend_flee_def* flee_def(bool of_point) {
    static wend_flee_def def;
    def = CALL(wend_flee_def_default, ());
    if (of_point) {
        def.point = point(3, 0, 3);
        return &def;
    }
    def.target = some_target();
    def.speed = number(2);
    def.distance = number(3);
    RESERVE(def);
    return NEED(&def);
}

static const wend_follow_def* follow_def(void) {
    static wend_follow_def def;
    def = CALL(wend_follow_def_default, ());
    def.leader = the_player();
    def.behind = number(1);
    def.right = number(1);
    def.speed = number(2);
    RESERVE(def);
    return NEED(&def);
}

void sweep_orders(void** state) {
    (void)state;
    wend_vec3 position;
    SWEEP(wend_entity_go_to, NPC, NEED((wend_stop[]){some_stop()}))
    SWEEP(wend_entity_go_near, NPC, NEED((wend_stop[]){some_stop()}))
    SWEEP(wend_entity_wander, NPC, wander_def())
    SWEEP(wend_entity_pause, NPC)
    SWEEP(wend_entity_resume, NPC)
    SWEEP(wend_entity_reverse, NPC)
    SWEEP(wend_entity_teleport, NPC, point(4, 0, 2))
    SWEEP(wend_entity_predict, NPC, ticks(1000), NEED(&position))
    SWEEP(wend_entity_push, NPC, extent(1, 1, 1))
    SWEEP(wend_entity_chase, NPC, chase_def(false))
    SWEEP(wend_entity_chase, fixture.world, fixture.live.entity, chase_def(true))
    SWEEP(wend_entity_flee, NPC, flee_def(false))
    SWEEP(wend_entity_flee, fixture.world, fixture.live.entity, flee_def(true))
    SWEEP(wend_entity_follow, NPC, follow_def())
    SWEEP(wend_entity_return, NPC)
    assert_swept_clean();
}
