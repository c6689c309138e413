#include "view/controls/timeline.h"

#include "view/viewer.h"
#include "wend/snapshot.h"

enum {
    PLAYED_SECONDS = 60,
};

static void save_world(Bookmark* bookmark, const wend_world* world) {
    const size_t size = wend_world_save(world, NULL, 0);
    LIST_RESERVE(bookmark->bytes, size);
    bookmark->bytes.count = (uint32_t)wend_world_save(world, bookmark->bytes.items, size);
}

void timeline_begin(Timeline* timeline, const wend_world* world) {
    timeline_release(timeline);
    save_world(&timeline->start, world);
}

void timeline_release(Timeline* timeline) {
    free(timeline->start.bytes.items);
    free(timeline->saved.bytes.items);
    *timeline = (Timeline){0};
}

static bool restore(Viewer* viewer, const Bookmark* bookmark) {
    if (sim_restore(&viewer->sim, bookmark->bytes.items, bookmark->bytes.count, &viewer->error) != WEND_OK) {
        viewer_halt(viewer);
        return false;
    }
    viewer->restore_count++;
    viewer->player = bookmark->player;
    path_query_refresh(&viewer->path_query, &viewer->sim);
    viewer->crowd.entities.count = 0; // After a restore, an unchanged `order` proves nothing.
    viewer_catch_up(viewer);
    event_log_follow(&viewer->event_log, &viewer->sim, viewer->selected);
    viewer->mark_count++;
    return true;
}

static bool rewind_to_start(Viewer* viewer) {
    const bool has_player = viewer->player.entity.id != 0;
    const wend_vec3 feet = wend_entity_get_position(viewer->sim.world, viewer->player.entity);
    const wend_vec3 home = viewer->player.home;
    if (!restore(viewer, &viewer->timeline.start)) {
        return false;
    }
    if (viewer->collide) {
        viewer_set_collide(viewer, true);
    }
    if (has_player) {
        viewer_place_player(viewer, feet);
        viewer->player.home = home;
    }
    return true;
}

static bool skip_to(Viewer* viewer, wend_ticks time) {
    const wend_ticks ahead = time - wend_world_get_time(viewer->sim.world);
    const bool skipped = ahead <= 0 || sim_skip(&viewer->sim, ahead, &viewer->error) == WEND_OK;
    if (!skipped) {
        viewer_halt(viewer);
    }
    viewer_catch_up(viewer);
    return skipped;
}

void timeline_jump(Viewer* viewer, wend_ticks time) {
    if (time >= wend_world_get_time(viewer->sim.world) || rewind_to_start(viewer)) {
        skip_to(viewer, time);
    }
}

void timeline_jump_hours(Viewer* viewer, double hours) {
    const wend_world* world = viewer->sim.world;
    const double seconds = hours * wend_world_get_day_time(world).day_length / 24;
    timeline_jump(viewer, wend_world_get_time(world) + wend_ticks_from_seconds(seconds));
}

void timeline_play_to(Viewer* viewer, wend_ticks time) {
    const wend_world* world = viewer->sim.world;
    const wend_scene_def* def = &viewer->scene_def;
    bool going = skip_to(viewer, time - (wend_ticks)PLAYED_SECONDS * WEND_TICKS_PER_SECOND);
    while (going && wend_world_get_time(world) < time) {
        const uint32_t left = (uint32_t)((time - wend_world_get_time(world)) / WEND_TICKS_PER_SECOND);
        going = viewer_step_to(viewer, clock_next_seek(&viewer->sim, time)) &&
                (def->progress == NULL || def->progress(PLAYED_SECONDS - left, PLAYED_SECONDS, def->progress_context));
    }
}

void timeline_save(Viewer* viewer) {
    Bookmark* saved = &viewer->timeline.saved;
    save_world(saved, viewer->sim.world);
    saved->player = viewer->player;
    saved->collide = viewer->collide;
    viewer_say(viewer, "Saved the world in %.1f KB", saved->bytes.count / 1000.0);
}

void timeline_load(Viewer* viewer) {
    const Bookmark* saved = &viewer->timeline.saved;
    if (saved->bytes.count == 0) {
        viewer_say(viewer, "Nothing is saved yet: F5 saves");
    } else if (restore(viewer, saved)) {
        viewer->collide = saved->collide;
        viewer_say(viewer, "Restored the saved world");
    }
}
