// Giving a scene's world a snapshot of it.
//
// Each call tries the snapshot on a spare world first, so that a refusal leaves the scene's own as it was.
#include <string.h>

#include "scene/description.h"
#include "wend/snapshot.h"

// How many of the scene's NPCs, from the first, have handles that mean the same in a world.
static uint32_t count_held_npcs(const wend_scene* scene, const wend_world* world) {
    for (uint32_t npc = 0; npc < scene->npc_count; npc++) {
        wend_entity_state state;
        const bool lives = wend_entity_get_state(world, scene->entities[npc], &state, NULL) == WEND_OK;
        const Action* end = lives ? NULL : wend__io_find_destruction(scene, npc);
        if (lives ? state.user != npc : end == NULL || end->time > wend_world_get_time(world)) {
            return npc;
        }
    }
    return scene->npc_count;
}

static bool doors_hold(const wend_scene* scene, const wend_world* world) {
    bool hold = true;
    for (uint32_t i = 0; i < scene->door_count && hold; i++) {
        hold = wend_world_find_door(world, scene->doors[i].def.name).id == scene->doors[i].handle.id;
    }
    return hold;
}

static bool timetable_holds(const wend_scene* scene, const wend_world* world, const wend_scene_timetable* timetable) {
    wend_slot_info slot;
    const uint32_t last = scene->schedules[timetable->schedule].slot_count - 1;
    return wend_schedule_get_slot(world, timetable->handle, last, &slot, NULL) == WEND_OK;
}

static bool orders_hold(const wend_scene* scene, const wend_world* world) {
    bool hold = true;
    const wend_scene_walk* walk = NULL;
    for (uint32_t i = 0; hold && (walk = wend_scene_get_walk(scene, i)) != NULL; i++) {
        wend_route_info route;
        hold = wend_route_get_info(world, walk->handle, &route, NULL) == WEND_OK;
    }
    const wend_scene_timetable* timetable = NULL;
    for (uint32_t i = 0; hold && (timetable = wend_scene_get_timetable(scene, i)) != NULL; i++) {
        hold = timetable_holds(scene, world, timetable);
    }
    return hold;
}

static wend_status refuse_snapshot(const wend_scene* scene, wend_error* error) {
    return FAIL_IN(error, WEND_ERROR_MISMATCH, NULL, "the snapshot lacks some NPCs, routes, schedules or doors of %s",
                   scene->def.path);
}

wend_status wend_scene_restore(wend_scene* scene, const void* data, size_t size, wend_error* error) {
    wend_status status = wend__io_require_world(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    Compiled spare;
    status = wend__io_open_compiled(scene, 0, &spare, error);
    status = status == WEND_OK ? wend_world_restore(spare.world, data, size, error) : status;
    if (status == WEND_OK && !(count_held_npcs(scene, spare.world) == scene->npc_count &&
                               doors_hold(scene, spare.world) && orders_hold(scene, spare.world))) {
        status = refuse_snapshot(scene, error);
    }
    wend__io_close_compiled(&spare);
    if (status == WEND_OK) {
        wend__io_forget_events(scene);
        status = wend_world_restore(scene->compiled.world, data, size, error);
    }
    return status;
}

// Whether a world has entities beyond the scene's first NPCs.
static bool has_strangers(const wend_scene* scene, const wend_world* world, uint32_t npc_count) {
    uint32_t known = 0;
    for (uint32_t npc = 0; npc < npc_count; npc++) {
        known += wend_entity_is_valid(world, scene->entities[npc]);
    }
    return known != wend_world_get_info(world).entity_count;
}

// The snapshot's routes were compiled for fewer NPCs, so the same handles may name them in another order.
static wend_route find_saved_route(const wend_scene* scene, const wend_scene_walk* walks, uint32_t count,
                                   uint32_t index) {
    const wend_scene_walk* walk = &walks[index];
    const wend_route_def def =
        wend__io_route_for_walker(&scene->compiled, walk->route, (Walker){walk->body, walk->filter});
    for (uint32_t i = 0; i < count; i++) {
        wend_route_info info;
        if (wend_route_get_info(scene->compiled.world, walks[i].handle, &info, NULL) == WEND_OK &&
            strcmp(info.name, def.name) == 0 && info.navgrid == def.navgrid && info.filter.id == def.filter.id) {
            return walks[i].handle;
        }
    }
    return (wend_route){0};
}

// Finds each of the scene's routes in its world again, or compiles it. Schedules have no names, so all are compiled.
static wend_status compile_again(wend_scene* scene, wend_error* error) {
    Compiled* compiled = &scene->compiled;
    const Buffer walks = compiled->walks;
    const Buffer timetables = compiled->timetables;
    const wend_scene_walk* old = walks.data;
    compiled->walks = compiled->timetables = (Buffer){0};
    bool has_room = true;
    for (uint32_t i = 0; i < COUNT_IN(walks, wend_scene_walk); i++) {
        wend_scene_walk walk = old[i];
        walk.handle = find_saved_route(scene, old, COUNT_IN(walks, wend_scene_walk), i);
        compiled->routes[wend__io_walker_cell(scene, walk.route, (Walker){walk.body, walk.filter})] = walk.handle;
        has_room &= walk.handle.id == 0 || wend__io_append(&compiled->arena, &compiled->walks, &walk, sizeof walk);
    }
    memset(compiled->schedules, 0, scene->schedule_count * wend__io_walker_count(scene) * sizeof(wend_schedule));
    // What cannot be planned with the doors as they now are is left until the script asks for it.
    for (uint32_t i = 0; i < COUNT_IN(walks, wend_scene_walk); i++) {
        const Walker walker = {old[i].body, old[i].filter};
        has_room &= wend__io_compile_route(compiled, old[i].route, walker, &(wend_route){0}, NULL) != WEND_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < COUNT_IN(timetables, wend_scene_timetable); i++) {
        const wend_scene_timetable* table = (const wend_scene_timetable*)timetables.data + i;
        has_room &= wend__io_compile_schedule(compiled, table->schedule, (Walker){table->body, table->filter},
                                              &(wend_schedule){0}, NULL) != WEND_ERROR_MEMORY;
    }
    return has_room ? WEND_OK : FAIL_MEMORY(error);
}

// Brings the NPCs from `first` on from another world of the scene into its own.
static wend_status bring_npcs(wend_scene* scene, const wend_world* from, uint32_t first, wend_error* error) {
    Arena scratch = {.allocator = scene->def.allocator};
    Buffer bytes = {0};
    wend_status status = compile_again(scene, error);
    for (uint32_t npc = first; npc < scene->npc_count && status == WEND_OK; npc++) {
        wend_entity_state state;
        wend_imported imported = {0};
        if (wend_entity_get_state(from, scene->entities[npc], &state, NULL) == WEND_OK) {
            const size_t size = wend_entity_export(from, scene->entities[npc], NULL, 0);
            const wend_entity target = wend_scene_get_entity(scene, wend_entity_get_user(from, state.target));
            const wend_import_def def = {
                .target = wend_entity_is_valid(scene->compiled.world, target) ? target : (wend_entity){0}};
            status = wend__io_reserve(&scratch, &bytes, size)
                         ? wend_entity_import(scene->compiled.world, bytes.data,
                                              wend_entity_export(from, scene->entities[npc], bytes.data, size), &def,
                                              &imported, error)
                         : FAIL_MEMORY(error);
        }
        scene->entities[npc] = imported.entity;
    }
    wend__io_release(&scratch);
    return status;
}

wend_status wend_scene_adapt(wend_scene* scene, const void* data, size_t size, wend_adaptations* report,
                             wend_error* error) {
    if (report != NULL) {
        *report = (wend_adaptations){0};
    }
    wend_status status = wend__io_require_world(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    Compiled spare;
    status = wend__io_open_compiled(scene, 0, &spare, error);
    status = status == WEND_OK ? wend_world_adapt(spare.world, data, size, NULL, error) : status;
    const uint32_t held = status == WEND_OK ? count_held_npcs(scene, spare.world) : 0;
    const bool has_all = held == scene->npc_count;
    if (status == WEND_OK && (!doors_hold(scene, spare.world) ||
                              (has_all ? !orders_hold(scene, spare.world) : has_strangers(scene, spare.world, held)))) {
        status = refuse_snapshot(scene, error);
    }
    status = status == WEND_OK && !has_all ? wend_world_copy(spare.world, scene->compiled.world, error) : status;
    if (status == WEND_OK) {
        wend__io_forget_events(scene);
        status = wend_world_adapt(scene->compiled.world, data, size, report, error);
    }
    status = status == WEND_OK && !has_all ? bring_npcs(scene, spare.world, held, error) : status;
    wend__io_close_compiled(&spare);
    return status;
}
