// Gaits, seats, looks, bodies and senses.
#include "robust/sweep/defs.h"

#define NPC WORLD, HANDLE(entity)

enum {
    CARTER = 8, // among the NPCs of EVERYTHING
    ELDER = 7,
    ROOM = 16,
};

static wend_entity needed(wend_entity entity) {
    return (wend_entity){handle_id(entity.id, fixture.stale.entity.id, true)};
}

// For a getter whose answer about a stale handle is also an answer about a live one.
static wend_entity any_entity(void) {
    return is_spoilt_now(false) ? fixture.stale.entity : fixture.live.entity;
}

static const wend_gait_def* gait_def(void) {
    static wend_gait_def def;
    def = CALL(wend_gait_def_default, ());
    def.margin = number(def.margin);
    def.turn_radius = number(def.turn_radius);
    def.acceleration = number(def.acceleration);
    def.turn_rate = number(def.turn_rate);
    def.least_turn_radius = number(1);
    def.keep_right = number(0.2F);
    RESERVE(def);
    return NEED(&def);
}

// An NPC walks by the gait, so that an odd one must also work.
static wend_status create_and_wear(wend_world* world, const wend_gait_def* def, wend_gait* gait, wend_error* error) {
    sweep_note("wend_gait_create");
    const wend_status status = wend_gait_create(world, def, gait, error);
    return status == WEND_OK ? wend_entity_set_gait(world, fixture.live.entity, *gait, error) : status;
}

static const wend_seats_def* seats_def(void) {
    static wend_seat seat;
    static wend_vec3 queue;
    static wend_seats_def def;
    seat = (wend_seat){.position = point(4, 0, 2), .facing = point(0, 0, 1), .animation = MAY_HANDLE(animation)};
    RESERVE(seat);
    queue = point(4, 0, 3);
    def = CALL(wend_seats_def_default, ());
    def.name = MAY("stool");
    def.places = NEED(&seat);
    def.place_count = whole(1);
    def.queue = NEED(&queue);
    def.queue_count = whole(1);
    def.patience = number(5);
    RESERVE(def);
    return NEED(&def);
}

void sweep_gaits_and_seats(void** state) {
    (void)state;
    wend_tight_turn turns[ROOM];
    wend_fault fault;
    uint32_t count = 0;
    SWEEP(create_and_wear, WORLD, gait_def(), MADE_HANDLE(gait))
    SWEEP(wend_entity_set_gait, NPC, MAY_HANDLE(gait))
    SWEEP_QUERY(wend_entity_find_tight_turns,
                (WORLD, needed(wend_scene_get_entity(fixture.scene, CARTER)), MAY(turns), ROOM), > 0)
    SWEEP(wend_audit_curve, LEVEL, NEED((wend_body[]){some_body()}), point(2, 0, 2), point(3, 0, 2), point(3, 0, 3),
          NEED(&fault), 1, NEED(&count))
    SWEEP(wend_seats_create, WORLD, seats_def(), MADE_HANDLE(seats))
    SWEEP_QUERY(wend_seats_get_holder, (WORLD, HANDLE(seats), whole(0)), .id != 0)
    SWEEP(wend_entity_go_to, fixture.world, fixture.live.entity,
          &(wend_stop){.position = {4, 0, 3}, .seats = MAY_HANDLE(seats)})
    SWEEP_QUERY(wend_world_find_route, (WORLD, NEED("beat")), .id != 0)
    assert_swept_clean();
}

static const wend_investigate_def* investigate_def(void) {
    static wend_investigate_def def;
    def = CALL(wend_investigate_def_default, ());
    def.point = point(4, 0, 2);
    def.radius = number(1);
    def.wait = number(def.wait);
    def.duration = number(3);
    RESERVE(def);
    return NEED(&def);
}

void sweep_looks_and_bodies(void** state) {
    (void)state;
    wend_vec3 positions[ROOM];
    double distances[ROOM];
    uint32_t directions[ROOM];
    SWEEP(wend_entity_investigate, NPC, investigate_def())
    SWEEP(wend_entity_set_facing, NPC, point(1, 0, 1), true)
    SWEEP(wend_entity_look_at_point, NPC, point(1, 0, 1))
    SWEEP(wend_entity_look_at, NPC, needed(fixture.player))
    SWEEP(wend_entity_look_away, NPC)
    SWEEP(wend_entity_set_user, NPC, 5)
    SWEEP_QUERY(wend_entity_get_user, (WORLD, needed(wend_scene_get_entity(fixture.scene, ELDER))), == ELDER)
    SWEEP_QUERY(wend_entity_get_distance, (MAY(fixture.world), any_entity()), >= 0)
    SWEEP_QUERY(wend_entity_get_contact, (MAY(fixture.world), any_entity()), .id == 0)
    SWEEP(wend_entity_set_body, WORLD, needed(fixture.player), NEED((wend_body[]){some_body()}))
    SWEEP(wend_entity_set_vertical_speed, WORLD, needed(fixture.player), number(2))
    SWEEP_QUERY(wend_world_read_positions_at, (MAY(fixture.world), 5, any_whole(0), ROOM, MAY(positions)), == 0)
    SWEEP_QUERY(wend_world_read_distances, (WORLD, whole(0), ROOM, NEED(distances)), > 0)
    SWEEP_QUERY(wend_world_read_directions, (WORLD, any_point(0, 0, 9), any_whole(8), whole(0), ROOM, NEED(directions)),
                > 0)
    SWEEP_QUERY(wend_sprite_direction, (any_point(1, 0, 0), any_point(0, 0, 1), 8), < 8)
    assert_swept_clean();
}

static const wend_selection* entity_filter(void) {
    static wend_selection filter;
    filter = (wend_selection){.except = fixture.stale.entity, .flags = any_whole(0)};
    RESERVE(filter);
    return MAY(&filter);
}

static const wend_sight_def* sight_def(void) {
    static wend_sight_def def;
    def = CALL(wend_sight_def_default, ());
    def.range = any_number(def.range);
    def.cone = number(360);
    RESERVE(def);
    return MAY(&def);
}

void sweep_senses(void** state) {
    (void)state;
    wend_hit hit;
    wend_entity found[ROOM];
    SWEEP_QUERY(wend_world_cast_ray, (WORLD, point(3, 5, 2), point(3, -1, 2), entity_filter(), MAY(&hit), MAY(found)), )
    SWEEP_QUERY(wend_world_overlap_capsule,
                (WORLD, (wend_capsule){point(3, 1, 2), point(4, 1, 2), number(1)}, entity_filter(), MAY(found),
                 any_whole(ROOM) % (ROOM + 1)),
                > 0)
    SWEEP_QUERY(wend_entity_sees, (NPC, needed(fixture.player), sight_def()), )
    SWEEP_QUERY(wend_entity_find_seen, (NPC, sight_def(), entity_filter(), MAY(found), ROOM), > 0)
    assert_swept_clean();
}
