#include "view/viewer.h"

#include "view/camera/framing.h"

#include <stdarg.h>
#include <stdio.h>

static const double NOTICE_SECONDS = 3;

void viewer_init(Viewer* viewer, const Settings* settings) {
    *viewer = (Viewer){
        .settings = settings,
        .scene_def = settings->scene,
        .sim.body = wend_body_default(),
        .clock.scale = 1,
        .collide = settings->collide,
        .camera = {.yaw = 28, .pitch = 38, .distance = 10},
        .width = settings->width,
        .height = settings->height,
        .cut = INFINITY,
        .show_hud = !settings->hide_hud,
    };
}

void viewer_release(Viewer* viewer) {
    free(viewer->faults.items);
    timeline_release(&viewer->timeline);
    path_query_release(&viewer->path_query);
    crowd_release(&viewer->crowd);
    sim_close(&viewer->sim);
}

// The script may destroy the selected NPC, and any change may alter the clicked path.
static void review_marks(Viewer* viewer) {
    if (viewer->selected.id != 0 && !wend_entity_is_valid(viewer->sim.world, viewer->selected)) {
        viewer_select(viewer, (wend_entity){0});
    }
    if (viewer->path_query.changes != wend_world_get_info(viewer->sim.world).changes_version) {
        path_query_refresh(&viewer->path_query, &viewer->sim);
        viewer->mark_count++;
    }
}

void viewer_catch_up(Viewer* viewer) {
    crowd_read_order(&viewer->crowd, viewer->sim.world);
    crowd_read_positions(&viewer->crowd, viewer->sim.world);
    review_marks(viewer);
}

void viewer_halt(Viewer* viewer) {
    report("%s", viewer->error.message);
    viewer->clock.paused = true;
}

bool viewer_step_to(Viewer* viewer, wend_ticks time) {
    double* cost = viewer->collide ? &viewer->clock.collision_cost : &viewer->clock.noclip_cost;
    if (clock_step(&viewer->sim, time, &viewer->crowd, cost, &viewer->error) != WEND_OK) {
        viewer_halt(viewer);
        return false;
    }
    event_log_listen(&viewer->event_log, &viewer->sim);
    review_marks(viewer);
    return true;
}

static void follow(Viewer* viewer, double elapsed) {
    const wend_entity entity = viewer->following == FOLLOWING_SELECTED ? viewer->selected : viewer->player.entity;
    if (viewer->following != FOLLOWING_NOBODY && entity.id != 0) {
        const vec3s feet = from_wend(wend_entity_get_position(viewer->sim.world, entity));
        const vec3s chest = along(feet, WORLD_UP, viewer->sim.body.height / 2);
        viewer->camera.target = glms_vec3_lerp(viewer->camera.target, chest, 1 - (float)exp(-5 * elapsed));
    }
}

void viewer_advance(Viewer* viewer, double elapsed, Stride stride) {
    if (player_has_fallen(&viewer->player, &viewer->sim)) {
        viewer_place_player(viewer, viewer->player.home);
    }
    player_steer(&viewer->player, &viewer->sim, stride, viewer->clock.scale);
    wend_entity_state player;
    if (wend_entity_get_state(viewer->sim.world, viewer->player.entity, &player, NULL) == WEND_OK) {
        crowd_resize_player(&viewer->crowd, player.body.height);
        crowd_read_order(&viewer->crowd, viewer->sim.world);
    }
    const double seconds = clock_next_step(&viewer->clock, elapsed);
    if (seconds > 0) {
        viewer_step_to(viewer, wend_world_get_time(viewer->sim.world) + wend_ticks_from_seconds(seconds));
    }
    follow(viewer, elapsed);
}

uint32_t viewer_count_npcs(const Viewer* viewer) {
    return wend_world_get_info(viewer->sim.world).entity_count - (viewer->player.entity.id != 0);
}

// The eyes are a little ahead of the feet, so that the player's own figure is behind them.
Camera viewer_camera(const Viewer* viewer) {
    wend_entity_state player;
    if (viewer->following != FOLLOWING_EYES ||
        wend_entity_get_state(viewer->sim.world, viewer->player.entity, &player, NULL) != WEND_OK) {
        return viewer->camera;
    }
    const vec3s head = xyz(player.position.x, player.smooth_y + 0.88F * player.body.height, player.position.z);
    const vec3s ahead = glms_vec3_cross(WORLD_UP, camera_view(&viewer->camera, 1, 1).right);
    return camera_from_eye(&viewer->camera, along(head, ahead, player.body.radius / 4), 2 * player.body.height);
}

View viewer_view(const Viewer* viewer) {
    const Camera camera = viewer_camera(viewer);
    return camera_view(&camera, viewer->width, viewer->height);
}

Pick viewer_pick(const Viewer* viewer, vec2s pixel) {
    const View view = viewer_view(viewer);
    return pick_at(&viewer->sim, &viewer->crowd, &view, viewer->cut, pixel);
}

void viewer_reframe(Viewer* viewer) {
    viewer->following = FOLLOWING_NOBODY;
    const View view = viewer_view(viewer);
    framing_fit(&viewer->camera, &viewer->sim, &view, viewer->cut, false);
}

static void set_every_flag(Viewer* viewer, wend_flag flag, bool on) {
    crowd_read_order(&viewer->crowd, viewer->sim.world);
    if (crowd_set_flag(&viewer->crowd, viewer->sim.world, flag, on, &viewer->error) != WEND_OK) {
        report("%s", viewer->error.message);
    }
    viewer_catch_up(viewer);
    viewer->mark_count++;
}

void viewer_set_collide(Viewer* viewer, bool collide) {
    viewer->collide = collide;
    set_every_flag(viewer, WEND_NOCLIP, !collide);
}

void viewer_toggle_avoidance(Viewer* viewer) {
    const bool avoid = crowd_count_flag(&viewer->crowd, viewer->sim.world, WEND_AVOID) < viewer_count_npcs(viewer);
    set_every_flag(viewer, WEND_AVOID, avoid);
    viewer_say(viewer, avoid ? "Every NPC avoids the others" : "No NPC avoids the others");
}

void viewer_select(Viewer* viewer, wend_entity npc) {
    viewer->selected = npc;
    event_log_follow(&viewer->event_log, &viewer->sim, npc);
    viewer->aiming = false;
    viewer->following = FOLLOWING_NOBODY;
    viewer->path_query.end_count = 0;
    viewer->mark_count++;
}

void viewer_add_path_end(Viewer* viewer, wend_vec3 point) {
    if (viewer->selected.id != 0) {
        viewer_select(viewer, (wend_entity){0});
    }
    path_query_add_end(&viewer->path_query, &viewer->sim, point);
    viewer->mark_count++;
}

void viewer_place_player(Viewer* viewer, wend_vec3 feet) {
    player_place(&viewer->player, &viewer->sim, viewer->crowd.cycles, feet);
    viewer_catch_up(viewer);
}

void viewer_say(Viewer* viewer, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
    viewer->notice_end = stopwatch() + NOTICE_SECONDS;
}

// Sets the camera and the layers at the first load. Later loads leave the view as the user has it.
static void choose_first_view(Viewer* viewer) {
    const Settings* settings = viewer->settings;
    const wend_debug_layers routes = WEND_DEBUG_WAYPOINTS | WEND_DEBUG_LEGS;
    const wend_debug_layers navgrid = WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_NAVGRID_FACES;
    const wend_debug_layers usual =
        WEND_DEBUG_FAULTS | WEND_DEBUG_LINKS | WEND_DEBUG_AREAS | routes | (viewer->sim.npc_count == 0 ? navgrid : 0);
    viewer->layers = settings->has_layers ? settings->layers : usual;
    viewer->cut = settings->has_cut ? settings->cut : framing_cut(&viewer->sim);
    if (settings->has_orbit) {
        viewer->camera.yaw = settings->yaw;
        viewer->camera.pitch = settings->pitch;
    } else if (!isinf(viewer->cut)) {
        viewer->camera.pitch = 52; // To see over the walls.
    }
    const View view = viewer_view(viewer);
    framing_fit(&viewer->camera, &viewer->sim, &view, viewer->cut, !settings->has_orbit);
    if (settings->has_target) {
        viewer->camera.target = from_wend(settings->target);
    }
    if (settings->distance > 0) {
        viewer->camera.distance = settings->distance;
    }
    if (settings->has_path) {
        viewer_add_path_end(viewer, settings->from);
        viewer_add_path_end(viewer, settings->to);
    }
    if (settings->selected != NULL && viewer->sim.complete) {
        viewer_select(viewer, crowd_find(&viewer->crowd, &viewer->sim, settings->selected));
        viewer->found_named_npc = viewer->selected.id != 0;
    }
}

// The player stays where it was, if there is still ground there.
static void bring_player(Viewer* viewer, bool had_one, wend_vec3 feet) {
    const Sim* sim = &viewer->sim;
    const View view = viewer_view(viewer);
    if ((had_one && player_find_ground(sim, feet, &feet)) ||
        player_find_start(sim, &view, viewer->camera.target, viewer->cut, &feet)) {
        viewer_place_player(viewer, feet);
    }
}

static void adopt(Viewer* viewer, const Sim* sim, const Crowd* crowd) {
    const bool had_player = viewer->player.entity.id != 0;
    const wend_vec3 feet =
        had_player ? wend_entity_get_position(viewer->sim.world, viewer->player.entity) : (wend_vec3){0};
    crowd_release(&viewer->crowd);
    sim_close(&viewer->sim);
    viewer->sim = *sim;
    viewer->crowd = *crowd;
    viewer->player = (Player){0};
    viewer->selected = (wend_entity){0};
    viewer->hovered = (Prop){0};
    viewer->event_log = (EventLog){0};
    viewer->aiming = viewer->clock.held = false;
    timeline_begin(&viewer->timeline, sim->world);
    viewer->clock.noclip_cost = viewer->clock.collision_cost = 0;
    viewer->mark_count++;
    path_query_refresh(&viewer->path_query, sim);
    viewer_catch_up(viewer);
    if (viewer->load_count++ == 0) {
        viewer->watch.loaded = watch_fingerprint(sim->scene);
        choose_first_view(viewer);
    }
    if (viewer->collide) {
        viewer_set_collide(viewer, true);
    }
    const Settings* settings = viewer->settings;
    const bool is_placed = !had_player && settings->has_player;
    if (is_placed) { // Before the time passes, so that NPCs have noticed the player by then.
        bring_player(viewer, true, settings->player);
        viewer->following = settings->through_eyes ? FOLLOWING_EYES : viewer->following;
    }
    timeline_play_to(viewer, wend_ticks_from_seconds(settings->start_time));
    if (!is_placed) {
        bring_player(viewer, had_player, feet);
    }
}

void viewer_load(Viewer* viewer) {
    Sim sim;
    Crowd crowd = {0};
    wend_error error = {0};
    SimResult result = sim_open(&sim, &viewer->scene_def, &error);
    if (result != SIM_FAILED && crowd_enlist(&crowd, &sim, &error) != WEND_OK) {
        result = SIM_FAILED;
    }
    viewer->error = error;
    if (result != SIM_COMPLETE && error.status != WEND_ERROR_CANCELLED) {
        report("%s", error.message);
    }
    if (result == SIM_COMPLETE || (result == SIM_PARTIAL && !viewer->sim.complete)) {
        faults_find(&viewer->faults, &sim);
        adopt(viewer, &sim, &crowd);
    } else {
        crowd_release(&crowd);
        sim_close(&sim);
    }
}
