#include "view/sim/sim.h"

#include "common/report.h"
#include "wend/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

#include "wend/edit.h"

static bool build_navgrid_and_world(Sim* sim, wend_error* error) {
    if (sim->level != NULL && wend_scene_bake(sim->scene, 0, error) != WEND_OK) {
        return false;
    }
    sim->navgrid = wend_scene_get_body(sim->scene, 0)->navgrid;
    return wend_scene_build_world(sim->scene, error) == WEND_OK;
}

// A door or an obstacle that the world refuses is left out: it may be the very error that is on show.
static void add_props(const Sim* sim) {
    const wend_scene_door* door = NULL;
    for (uint32_t i = 0; (door = wend_scene_get_door(sim->scene, i)) != NULL; i++) {
        wend_door_create(sim->world, &door->def, &(wend_door){0}, NULL);
    }
    const wend_scene_obstacle* obstacle = NULL;
    for (uint32_t i = 0; (obstacle = wend_scene_get_obstacle(sim->scene, i)) != NULL; i++) {
        if (obstacle->present) {
            wend_obstacle_create(sim->world, &obstacle->def, &(wend_obstacle){0}, NULL);
        }
    }
    const wend_scene_platform* platform = NULL;
    for (uint32_t i = 0; (platform = wend_scene_get_platform(sim->scene, i)) != NULL; i++) {
        wend_platform_create(sim->world, &platform->def, &(wend_platform){0}, NULL);
    }
    wend_world_catch_up(sim->world, NULL);
}

// A world without NPCs, in which the player can go and look at what is wrong.
static bool build_empty_world(Sim* sim) {
    wend_world_def def = wend_world_def_default();
    def.level = sim->level;
    def.navgrid = sim->navgrid;
    return wend_world_create(&def, &sim->world, NULL) == WEND_OK;
}

static void report_notes(const wend_scene* scene) {
    const char* note = NULL;
    for (uint32_t i = 0; (note = wend_scene_get_note(scene, i)) != NULL; i++) {
        report("note: %s", note);
    }
}

SimResult sim_open(Sim* sim, const wend_scene_def* def, wend_error* error) {
    *sim = (Sim){0};
    if (wend_scene_read(def, &sim->scene, error) != WEND_OK || wend_scene_build_level(sim->scene, error) != WEND_OK) {
        sim_close(sim);
        return SIM_FAILED;
    }
    sim->level = wend_scene_get_level(sim->scene);
    sim->body = wend_scene_get_body(sim->scene, 0)->body;
    sim->complete = build_navgrid_and_world(sim, error);
    report_notes(sim->scene);
    if (sim->complete) {
        sim->world = wend_scene_get_world(sim->scene);
        sim->npc_count = wend_scene_get_info(sim->scene).npc_count;
        sim->has_clock = wend_scene_get_info(sim->scene).has_clock;
        return SIM_COMPLETE;
    }
    if (sim->level != NULL && error->status != WEND_ERROR_CANCELLED && build_empty_world(sim)) {
        add_props(sim);
        return SIM_PARTIAL;
    }
    sim_close(sim);
    return SIM_FAILED;
}

void sim_close(Sim* sim) {
    if (!sim->complete) {
        wend_world_destroy(sim->world);
    }
    wend_scene_destroy(sim->scene);
    *sim = (Sim){0};
}

const wend_level* sim_level_now(const Sim* sim) {
    return wend_world_get_level(sim->world);
}

const wend_navgrid* sim_navgrid_now(const Sim* sim) {
    return sim->navgrid != NULL ? wend_world_get_navgrid(sim->world, sim->navgrid) : NULL;
}

ShapeIds sim_list_demolished(const Sim* sim) {
    ShapeIds ids = {0};
    LIST_RESIZE(ids, wend_world_list_removed_shapes(sim->world, NULL, 0));
    wend_world_list_removed_shapes(sim->world, ids.items, ids.count);
    return ids;
}

static int compare_ids(const void* a, const void* b) {
    return (*(const uint32_t*)a > *(const uint32_t*)b) - (*(const uint32_t*)a < *(const uint32_t*)b);
}

bool shape_ids_have(const ShapeIds* ids, uint32_t id) {
    return ids->count > 0 && bsearch(&id, ids->items, ids->count, sizeof id, compare_ids) != NULL;
}

bool sim_has_demolished(const Sim* sim, uint32_t id) {
    const ShapeIds ids = sim_list_demolished(sim);
    const bool has = shape_ids_have(&ids, id);
    free(ids.items);
    return has;
}

EntityName sim_name_entity(const Sim* sim, wend_entity entity) {
    EntityName name = {""};
    wend_entity_state state;
    if (wend_entity_get_state(sim->world, entity, &state, NULL) == WEND_OK) {
        char npc[sizeof name.text - 2] = "";
        wend_scene_get_npc_name(sim->scene, state.user, npc, sizeof npc);
        (void)snprintf(name.text, sizeof name.text, state.user == PLAYER_USER ? "you" : "'%s'", npc);
    }
    return name;
}

const wend_scene_link* sim_find_link(const Sim* sim, wend_link handle) {
    const wend_scene_link* link = NULL;
    for (uint32_t i = 0; handle.id != 0 && (link = wend_scene_get_link(sim->scene, i)) != NULL; i++) {
        if (link->handle.id == handle.id) {
            return link;
        }
    }
    return NULL;
}

wend_status sim_step_to(const Sim* sim, wend_ticks time, wend_error* error) {
    return sim->complete ? wend_scene_step_to(sim->scene, time, error) : wend_world_step_to(sim->world, time, error);
}

wend_status sim_skip(const Sim* sim, wend_ticks span, wend_error* error) {
    const double seconds = wend_ticks_to_seconds(span);
    return sim->complete ? wend_scene_skip(sim->scene, seconds, error) : wend_world_skip(sim->world, seconds, error);
}

wend_status sim_restore(const Sim* sim, const void* data, size_t size, wend_error* error) {
    return sim->complete ? wend_scene_restore(sim->scene, data, size, error)
                         : wend_world_restore(sim->world, data, size, error);
}
