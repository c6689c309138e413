#include "view/sim/sim.h"

#include "common/report.h"
#include "wend/snapshot.h"

#include <stdio.h>

static bool build_navgrid_and_world(Stage* stage, wend_error* error) {
    if (stage->level != NULL && wend_scene_bake(stage->scene, 0, error) != WEND_OK) {
        return false;
    }
    stage->navgrid = wend_scene_get_body(stage->scene, 0)->navgrid;
    return wend_scene_build_world(stage->scene, error) == WEND_OK;
}

// Any that is refused may be the very error that is on show, and is left out.
static void furnish(const Stage* stage) {
    const wend_scene_door* door = NULL;
    for (uint32_t i = 0; (door = wend_scene_get_door(stage->scene, i)) != NULL; i++) {
        wend_door_create(stage->world, &door->def, &(wend_door){0}, NULL);
    }
    const wend_scene_obstacle* obstacle = NULL;
    for (uint32_t i = 0; (obstacle = wend_scene_get_obstacle(stage->scene, i)) != NULL; i++) {
        if (obstacle->present) {
            wend_obstacle_create(stage->world, &obstacle->def, &(wend_obstacle){0}, NULL);
        }
    }
    wend_world_catch_up(stage->world, NULL);
}

// So that the player can go and look at what is wrong.
static bool build_empty_world(Stage* stage) {
    wend_world_def def = wend_world_def_default();
    def.level = stage->level;
    def.navgrid = stage->navgrid;
    return wend_world_create(&def, &stage->world, NULL) == WEND_OK;
}

static void report_notes(const wend_scene* scene) {
    const char* note = NULL;
    for (uint32_t i = 0; (note = wend_scene_get_note(scene, i)) != NULL; i++) {
        report("note: %s", note);
    }
}

StageResult stage_open(Stage* stage, const wend_scene_def* def, wend_error* error) {
    *stage = (Stage){0};
    if (wend_scene_read(def, &stage->scene, error) != WEND_OK ||
        wend_scene_build_level(stage->scene, error) != WEND_OK) {
        stage_close(stage);
        return STAGE_FAILED;
    }
    stage->level = wend_scene_get_level(stage->scene);
    stage->body = wend_scene_get_body(stage->scene, 0)->body;
    stage->complete = build_navgrid_and_world(stage, error);
    report_notes(stage->scene);
    if (stage->complete) {
        stage->world = wend_scene_get_world(stage->scene);
        stage->npc_count = wend_scene_get_info(stage->scene).npc_count;
        stage->has_clock = wend_scene_get_info(stage->scene).has_clock;
        return STAGE_COMPLETE;
    }
    if (stage->level != NULL && error->status != WEND_ERROR_CANCELLED && build_empty_world(stage)) {
        furnish(stage);
        return STAGE_PARTIAL;
    }
    stage_close(stage);
    return STAGE_FAILED;
}

void stage_close(Stage* stage) {
    if (!stage->complete) {
        wend_world_destroy(stage->world);
    }
    wend_scene_destroy(stage->scene);
    *stage = (Stage){0};
}

const wend_level* stage_level_now(const Stage* stage) {
    return wend_world_get_level(stage->world);
}

const wend_navgrid* stage_navgrid_now(const Stage* stage) {
    return stage->navgrid != NULL ? wend_world_get_navgrid(stage->world, stage->navgrid) : NULL;
}

EntityName stage_name_entity(const Stage* stage, wend_entity entity) {
    EntityName name = {""};
    wend_entity_state state;
    if (wend_entity_get_state(stage->world, entity, &state, NULL) == WEND_OK) {
        char npc[sizeof name.text - 2] = "";
        wend_scene_get_npc_name(stage->scene, state.user, npc, sizeof npc);
        (void)snprintf(name.text, sizeof name.text, state.user == PLAYER_USER ? "you" : "'%s'", npc);
    }
    return name;
}

const wend_scene_link* stage_find_link(const Stage* stage, wend_link handle) {
    const wend_scene_link* link = NULL;
    for (uint32_t i = 0; handle.id != 0 && (link = wend_scene_get_link(stage->scene, i)) != NULL; i++) {
        if (link->handle.id == handle.id) {
            return link;
        }
    }
    return NULL;
}

wend_status stage_step_to(const Stage* stage, wend_ticks time, wend_error* error) {
    return stage->complete ? wend_scene_step_to(stage->scene, time, error)
                           : wend_world_step_to(stage->world, time, error);
}

wend_status stage_skip(const Stage* stage, wend_ticks span, wend_error* error) {
    const double seconds = wend_ticks_to_seconds(span);
    return stage->complete ? wend_scene_skip(stage->scene, seconds, error)
                           : wend_world_skip(stage->world, seconds, error);
}

wend_status stage_restore(const Stage* stage, const void* data, size_t size, wend_error* error) {
    return stage->complete ? wend_scene_restore(stage->scene, data, size, error)
                           : wend_world_restore(stage->world, data, size, error);
}
