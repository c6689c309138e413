#include "view/controls/orders.h"

#include "wend/behaviour.h"

// In the NPC's heights.
static const float WANDER_REACH = 6;
static const float SHOVE_REACH = 1.5F;
static const float CHASE_DISTANCE = 0.6F;
static const float FLEE_DISTANCE = 6;
static const float FOLLOW_DISTANCE = 0.8F;

// In its heights a second: a run, from which the player can still get away.
static const float HURRIED_SPEED = 2;

enum {
    FOLLOWER_PLACES = 8,
};

static bool read_selected(Viewer* viewer, wend_entity_state* state) {
    if (wend_entity_get_state(viewer->sim.world, viewer->selected, state, NULL) != WEND_OK) {
        viewer_say(viewer, "Click an NPC first");
        return false;
    }
    return true;
}

static void conclude(Viewer* viewer, wend_status status, const wend_error* error, const char* success) {
    viewer_say(viewer, "%s", status == WEND_OK ? success : error->message);
    viewer_catch_up(viewer);
    viewer->mark_count++;
}

void order_aim(Viewer* viewer) {
    wend_entity_state state;
    viewer->aiming = !viewer->aiming && read_selected(viewer, &state);
}

void order_go_to(Viewer* viewer, wend_vec3 place) {
    wend_error error;
    const wend_stop stop = {.position = place};
    const wend_status status = wend_entity_go_to(viewer->sim.world, viewer->selected, &stop, &error);
    viewer->aiming = false;
    conclude(viewer, status, &error, "Sent");
}

void order_wander(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected(viewer, &state)) {
        wend_wander_def def = wend_wander_def_default();
        def.center = state.position;
        def.radius = WANDER_REACH * state.body.height;
        def.seed = state.user;
        wend_error error;
        conclude(viewer, wend_entity_wander(viewer->sim.world, viewer->selected, &def, &error), &error, "Wandering");
    }
}

void order_pause_or_resume(Viewer* viewer) {
    wend_entity_state state;
    if (!read_selected(viewer, &state)) {
        return;
    }
    wend_error error;
    if (state.activity == WEND_ACTIVITY_PAUSED) {
        conclude(viewer, wend_entity_resume(viewer->sim.world, viewer->selected, &error), &error, "Resumed");
    } else {
        conclude(viewer, wend_entity_pause(viewer->sim.world, viewer->selected, &error), &error, "Paused");
    }
}

void order_reverse(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected(viewer, &state)) {
        wend_error error;
        conclude(viewer, wend_entity_reverse(viewer->sim.world, viewer->selected, &error), &error, "Turned back");
    }
}

static bool read_selected_and_player(Viewer* viewer, wend_entity_state* state) {
    if (viewer->player.entity.id == 0) {
        viewer_say(viewer, "There is no player, since nothing is walkable");
        return false;
    }
    return read_selected(viewer, state);
}

static float hurried_speed(const wend_entity_state* state) {
    return fmaxf(state->speed, HURRIED_SPEED * state->body.height);
}

void order_chase(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected_and_player(viewer, &state)) {
        wend_chase_def def = wend_chase_def_default();
        def.target = viewer->player.entity;
        def.speed = hurried_speed(&state);
        def.distance = CHASE_DISTANCE * state.body.height;
        wend_error error;
        conclude(viewer, wend_entity_chase(viewer->sim.world, viewer->selected, &def, &error), &error, "Chasing you");
    }
}

void order_flee(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected_and_player(viewer, &state)) {
        wend_flee_def def = wend_flee_def_default();
        def.target = viewer->player.entity;
        def.speed = hurried_speed(&state);
        def.distance = FLEE_DISTANCE * state.body.height;
        wend_error error;
        conclude(viewer, wend_entity_flee(viewer->sim.world, viewer->selected, &def, &error), &error, "Fleeing you");
    }
}

// Followers take places in rows of two, so that several make a formation.
void order_follow(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected_and_player(viewer, &state)) {
        const uint32_t place = viewer->follower_count++ % FOLLOWER_PLACES;
        const uint32_t row = 1 + place / 2;
        const float spacing = FOLLOW_DISTANCE * state.body.height;
        wend_follow_def def = wend_follow_def_default();
        def.leader = viewer->player.entity;
        def.speed = 1.5F * hurried_speed(&state);
        def.behind = (float)row * spacing;
        def.right = (place % 2 == 0 ? -0.4F : 0.4F) * spacing;
        wend_error error;
        conclude(viewer, wend_entity_follow(viewer->sim.world, viewer->selected, &def, &error), &error,
                 "Following you");
    }
}

void order_return(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected(viewer, &state)) {
        wend_error error;
        conclude(viewer, wend_entity_return(viewer->sim.world, viewer->selected, &error), &error, "Returning");
    }
}

void order_shove(Viewer* viewer, const Pick* pick) {
    if (pick->npc.id != 0 && pick->npc.id != viewer->selected.id) {
        viewer_select(viewer, pick->npc);
    }
    wend_entity_state state;
    if (!read_selected(viewer, &state)) {
        return;
    }
    vec3s direction = glms_vec3_cross(WORLD_UP, viewer_view(viewer).right);
    if (pick->npc.id == 0 && pick->on_level) {
        direction = xyz(pick->point.x - state.position.x, 0, pick->point.z - state.position.z);
    }
    const float speed = sqrtf(2 * wend_world_def_default().friction * SHOVE_REACH * state.body.height);
    const wend_vec3 velocity = to_wend(glms_vec3_scale_as(direction, speed));
    wend_error error;
    conclude(viewer, wend_entity_push(viewer->sim.world, viewer->selected, velocity, &error), &error, "Shoved");
}
