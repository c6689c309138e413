#include "view/orders.h"

static const float WANDER_REACH = 6; // In the NPC's heights.

static bool read_selected(Viewer* viewer, wend_entity_state* state) {
    if (wend_entity_get_state(viewer->stage.world, viewer->selected, state, NULL) != WEND_OK) {
        viewer_say(viewer, "Click an NPC first");
        return false;
    }
    return true;
}

static void conclude(Viewer* viewer, wend_status status, const wend_error* error, const char* success) {
    viewer_say(viewer, "%s", status == WEND_OK ? success : error->message);
    viewer_read_crowd(viewer);
    viewer->mark_count++;
}

void order_aim(Viewer* viewer) {
    wend_entity_state state;
    viewer->aiming = !viewer->aiming && read_selected(viewer, &state);
}

void order_go_to(Viewer* viewer, wend_vec3 place) {
    wend_error error;
    const wend_stop stop = {.position = place};
    const wend_status status = wend_entity_go_to(viewer->stage.world, viewer->selected, &stop, &error);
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
        conclude(viewer, wend_entity_wander(viewer->stage.world, viewer->selected, &def, &error), &error, "Wandering");
    }
}

void order_pause_or_resume(Viewer* viewer) {
    wend_entity_state state;
    if (!read_selected(viewer, &state)) {
        return;
    }
    wend_error error;
    if (state.activity == WEND_ACTIVITY_PAUSED) {
        conclude(viewer, wend_entity_resume(viewer->stage.world, viewer->selected, &error), &error, "Resumed");
    } else {
        conclude(viewer, wend_entity_pause(viewer->stage.world, viewer->selected, &error), &error, "Paused");
    }
}

void order_reverse(Viewer* viewer) {
    wend_entity_state state;
    if (read_selected(viewer, &state)) {
        wend_error error;
        conclude(viewer, wend_entity_reverse(viewer->stage.world, viewer->selected, &error), &error, "Turned back");
    }
}
