// Giving a scene's world a snapshot of it.
//
// The snapshot is tried on a spare world first, so that a refusal leaves the scene's own as it was.

#include "scene/description.h"
#include "scene/populate.h"
#include "wend/snapshot.h"

// The first thing of a kind that a roster lacks, or WEND_NO_INDEX.
static uint32_t find_lacking(const wend_scene* scene, const Roster* roster, Listed kind) {
    for (uint32_t i = 0; i < wend__io_listed_count(scene, kind); i++) {
        if (roster->handles[kind][i] == 0) {
            return i;
        }
    }
    return WEND_NO_INDEX;
}

static bool roster_has_all(const wend_scene* scene, const Roster* roster) {
    return roster->exists && find_lacking(scene, roster, LISTED_NPC) == WEND_NO_INDEX &&
           find_lacking(scene, roster, LISTED_WALK) == WEND_NO_INDEX &&
           find_lacking(scene, roster, LISTED_TIMETABLE) == WEND_NO_INDEX;
}

// The next three ask whether a world has the scene's things, by a roster's handles or, for null, by the scene's own.

static bool npcs_hold(const wend_scene* scene, const wend_world* world, const Roster* roster) {
    for (uint32_t npc = 0; npc < scene->npc_count; npc++) {
        const wend_entity entity = {roster != NULL ? roster->handles[LISTED_NPC][npc] : scene->entities[npc].id};
        wend_entity_state state;
        const bool lives = wend_entity_get_state(world, entity, &state, NULL) == WEND_OK;
        const Action* end = lives ? NULL : wend__io_find_destruction(scene, npc);
        if (lives ? state.user != npc : end == NULL || end->time > wend_world_get_time(world)) {
            return false;
        }
    }
    return true;
}

static bool doors_hold(const wend_scene* scene, const wend_world* world, const Roster* roster) {
    bool hold = true;
    for (uint32_t i = 0; i < scene->door_count && hold; i++) {
        const wend_door door = wend_world_find_door(world, scene->doors[i].def.name);
        hold = roster != NULL ? door.id != 0 : door.id == scene->doors[i].handle.id;
    }
    return hold;
}

static bool orders_hold(const wend_scene* scene, const wend_world* world, const Roster* roster) {
    bool hold = true;
    const wend_scene_walk* walk = NULL;
    for (uint32_t i = 0; hold && (walk = wend_scene_get_walk(scene, i)) != NULL; i++) {
        const wend_route route = {roster != NULL ? roster->handles[LISTED_WALK][i] : walk->handle.id};
        hold = wend_route_get_info(world, route, &(wend_route_info){0}, NULL) == WEND_OK;
    }
    const wend_scene_timetable* table = NULL;
    for (uint32_t i = 0; hold && (table = wend_scene_get_timetable(scene, i)) != NULL; i++) {
        const wend_schedule schedule = {roster != NULL ? roster->handles[LISTED_TIMETABLE][i] : table->handle.id};
        const uint32_t last = scene->schedules[table->schedule].slot_count - 1;
        hold = wend_schedule_get_slot(world, schedule, last, &(wend_slot_info){0}, NULL) == WEND_OK;
    }
    return hold;
}

static wend_status require_all(const wend_scene* scene, const wend_world* world, const Roster* roster, bool could_adapt,
                               wend_error* error) {
    return npcs_hold(scene, world, roster) && doors_hold(scene, world, roster) && orders_hold(scene, world, roster)
               ? WEND_OK
               : FAIL_IN(error, WEND_ERROR_MISMATCH, NULL,
                         "the snapshot lacks some NPCs, routes, schedules or doors of %s%s", scene->def.path,
                         could_adapt ? "; wend_scene_adapt, or `wend run --load FILE --adapt`, adds them" : "");
}

// A kind of area is its place in the list, and the saved areas and filters keep theirs.
static wend_status require_same_areas(const wend_scene* scene, const Roster* roster, wend_error* error) {
    for (uint32_t i = 0; i < scene->area_count; i++) {
        const uint64_t saved = roster->handles[LISTED_AREA][i];
        if (saved != 0 ? saved != i + 1 : i < roster->area_count) {
            return FAIL_AT(
                error, WEND_ERROR_MISMATCH, scene->def.path, scene->areas[i].source,
                "area '%s' is not where the snapshot has it; keep the areas in their order, and put new ones last",
                scene->areas[i].name);
        }
    }
    return WEND_OK;
}

static void take_handle(uint64_t* id, const Roster* roster, Listed kind, uint32_t index) {
    *id = roster->handles[kind][index] != 0 ? roster->handles[kind][index] : *id;
}

// Knows the scene's things by a roster's handles from now on. The NPCs, walks and timetables that it lacks get null.
static void take_handles(wend_scene* scene, const Roster* roster) {
    Compiled* compiled = &scene->compiled;
    for (uint32_t i = 0; i < scene->npc_count; i++) {
        scene->entities[i].id = roster->handles[LISTED_NPC][i];
    }
    for (uint32_t i = 0; i < COUNT_IN(compiled->walks, wend_scene_walk); i++) {
        wend_scene_walk* walk = (wend_scene_walk*)compiled->walks.data + i;
        walk->handle.id = roster->handles[LISTED_WALK][i];
        compiled->routes[wend__io_walker_cell(scene, walk->route, (Walker){walk->body, walk->filter})] = walk->handle;
    }
    for (uint32_t i = 0; i < COUNT_IN(compiled->timetables, wend_scene_timetable); i++) {
        wend_scene_timetable* table = (wend_scene_timetable*)compiled->timetables.data + i;
        table->handle.id = roster->handles[LISTED_TIMETABLE][i];
        compiled->schedules[wend__io_walker_cell(scene, table->schedule, (Walker){table->body, table->filter})] =
            table->handle;
    }
    for (uint32_t i = 0; i < scene->filter_count; i++) {
        take_handle(&compiled->filters[i].id, roster, LISTED_FILTER, i);
    }
    for (uint32_t i = 0; i < scene->gait_count; i++) {
        take_handle(&compiled->gaits[i].id, roster, LISTED_GAIT, i);
    }
    for (uint32_t i = 0; i < scene->animation_count; i++) {
        take_handle(&compiled->animations[i].id, roster, LISTED_ANIMATION, i);
    }
    for (uint32_t i = 0; i < scene->seats_count; i++) {
        take_handle(&compiled->seats[i].id, roster, LISTED_SEATS, i);
    }
    for (uint32_t i = 0; i < scene->link_count; i++) {
        compiled->links[i].id = roster->handles[LISTED_LINK][i];
    }
    wend__io_resolve(compiled);
}

// Opens a snapshot on a spare world, and reads its roster. Close the one and release the other even if this fails.
static wend_status try_snapshot(wend_scene* scene, const void* data, size_t size, bool adapts, Compiled* spare,
                                Roster* roster, wend_error* error) {
    wend_status status = wend__io_require_world(scene, error);
    status = status == WEND_OK ? wend__io_open_compiled(scene, 0, spare, error) : status;
    if (status == WEND_OK) {
        status = adapts ? wend_world_adapt(spare->world, data, size, NULL, error)
                        : wend_world_restore(spare->world, data, size, error);
    }
    return status != WEND_OK || wend__io_read_roster(scene, spare->world, roster) ? status : FAIL_MEMORY(error);
}

wend_status wend_scene_restore(wend_scene* scene, const void* data, size_t size, wend_error* error) {
    Compiled spare = {0};
    Roster roster = {0};
    wend_status status = try_snapshot(scene, data, size, false, &spare, &roster, error);
    // Where names have changed, the things are matched by their order.
    const Roster* names = status == WEND_OK && roster_has_all(scene, &roster) ? &roster : NULL;
    status = status == WEND_OK ? require_all(scene, spare.world, names, roster.exists, error) : status;
    wend__io_close_compiled(&spare);
    if (status == WEND_OK) {
        wend__io_forget_events(scene);
        status = wend_world_restore(scene->compiled.world, data, size, error);
    }
    if (status == WEND_OK && names != NULL) {
        take_handles(scene, names);
        wend__io_publish_handles(scene);
    }
    wend__io_release(&roster.arena);
    return status;
}

// Compiles the walks and timetables that have no handle. What cannot be planned now is left until it is asked for.
static wend_status compile_lacking(Compiled* compiled, wend_error* error) {
    const size_t walks_size = compiled->walks.size;
    const size_t timetables_size = compiled->timetables.size;
    bool has_room = true;
    // Compiling lists them a second time, which the sizes take back.
    for (uint32_t i = 0; i < COUNT_IN(compiled->walks, wend_scene_walk); i++) {
        wend_scene_walk walk = ((const wend_scene_walk*)compiled->walks.data)[i];
        has_room &= wend__io_compile_route(compiled, walk.route, (Walker){walk.body, walk.filter}, &walk.handle,
                                           NULL) != WEND_ERROR_MEMORY;
        ((wend_scene_walk*)compiled->walks.data)[i] = walk;
        compiled->walks.size = walks_size;
    }
    for (uint32_t i = 0; i < COUNT_IN(compiled->timetables, wend_scene_timetable); i++) {
        wend_scene_timetable table = ((const wend_scene_timetable*)compiled->timetables.data)[i];
        has_room &= wend__io_compile_schedule(compiled, table.schedule, (Walker){table.body, table.filter},
                                              &table.handle, NULL) != WEND_ERROR_MEMORY;
        ((wend_scene_timetable*)compiled->timetables.data)[i] = table;
        compiled->walks.size = walks_size;
        compiled->timetables.size = timetables_size;
    }
    return has_room ? WEND_OK : FAIL_MEMORY(error);
}

// Brings an NPC from another world of the scene into its own.
static wend_status bring_npc(wend_scene* scene, const wend_world* from, wend_entity entity,
                             const wend_entity_state* state, uint32_t npc, wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_entity target =
        state->target.id != 0 ? wend_scene_get_entity(scene, wend_entity_get_user(from, state->target)) : state->target;
    const wend_import_def def = {.target = wend_entity_is_valid(world, target) ? target : (wend_entity){0}};
    Arena scratch = {.allocator = scene->def.allocator};
    const size_t size = wend_entity_export(from, entity, NULL, 0);
    void* bytes = wend__io_take(&scratch, size, 1);
    wend_imported imported = {0};
    wend_status status = bytes != NULL ? wend_entity_import(world, bytes, wend_entity_export(from, entity, bytes, size),
                                                            &def, &imported, error)
                                       : FAIL_MEMORY(error);
    wend__io_release(&scratch);
    scene->entities[npc] = imported.entity;
    const wend_scene_group* group = wend_scene_find_group(scene, npc);
    const wend_filter filter = wend__io_compiled_filter(&scene->compiled, group->filter);
    if (status == WEND_OK && filter.id != 0) { // An import cannot tell identical filters apart by name.
        status = wend_entity_set_filter(world, imported.entity, filter, error);
    }
    const bool is_noted = (!imported.lost_orders && (state->target.id == 0 || def.target.id != 0)) ||
                          wend__io_scene_note(scene, group->path, group->source,
                                              "NPC '%s' cannot follow its orders in the loaded world", group->name);
    return is_noted ? status : FAIL_MEMORY(error);
}

// Brings the NPCs that the scene's world lacks. Those that chase, flee or follow come last, after their targets.
static wend_status bring_npcs(wend_scene* scene, const wend_world* from, const Roster* own, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t npc = 0; npc < scene->npc_count && status == WEND_OK; npc++) {
            const wend_entity entity = {own->handles[LISTED_NPC][npc]};
            wend_entity_state state;
            if (scene->entities[npc].id == 0 && wend_entity_get_state(from, entity, &state, NULL) == WEND_OK &&
                (round > 0 || state.target.id == 0)) {
                status = bring_npc(scene, from, entity, &state, npc, error);
            }
        }
    }
    return status;
}

// Makes a world that has just been adapted agree with the scene. `before` is a copy of the world that it replaced, and
// `own` is the roster of that.
static wend_status follow_scene(wend_scene* scene, const Roster* roster, const wend_world* before, const Roster* own,
                                wend_error* error) {
    wend_world* world = scene->compiled.world;
    take_handles(scene, roster);
    for (uint32_t i = 0; i < COUNT_IN(roster->dropped, wend_entity); i++) {
        (void)wend_entity_destroy(world, ((const wend_entity*)roster->dropped.data)[i], NULL);
    }
    for (uint32_t npc = 0; npc < scene->npc_count; npc++) {
        (void)wend_entity_set_user(world, scene->entities[npc], npc, NULL);
    }
    wend_status status = wend__io_add_lacking(scene, roster, error);
    status = status == WEND_OK ? compile_lacking(&scene->compiled, error) : status;
    status = status == WEND_OK ? bring_npcs(scene, before, own, error) : status;
    return status == WEND_OK ? wend__io_write_roster(scene, error) : status;
}

// Adapts the scene's world by a roster. It keeps a copy in `spare`, and goes back to that if it fails half-way.
static wend_status adapt_by_names(wend_scene* scene, const void* data, size_t size, const Roster* roster,
                                  wend_world* spare, wend_adaptations* report, wend_error* error) {
    Compiled* compiled = &scene->compiled;
    Roster own = {0};
    wend_status status = wend__io_write_roster(scene, error);
    status = status != WEND_OK || wend__io_read_roster(scene, compiled->world, &own) ? status : FAIL_MEMORY(error);
    status = status == WEND_OK ? wend_world_copy(spare, compiled->world, error) : status;
    status = status == WEND_OK ? wend_world_adapt(compiled->world, data, size, report, error) : status;
    if (status == WEND_OK && (status = follow_scene(scene, roster, spare, &own, error)) != WEND_OK &&
        wend_world_copy(compiled->world, spare, NULL) == WEND_OK) {
        take_handles(scene, &own);
    }
    wend__io_publish_handles(scene);
    wend__io_release(&own.arena);
    return status;
}

wend_status wend_scene_adapt(wend_scene* scene, const void* data, size_t size, wend_adaptations* report,
                             wend_error* error) {
    Compiled spare = {0};
    Roster roster = {0};
    wend_status status = try_snapshot(scene, data, size, true, &spare, &roster, error);
    if (status == WEND_OK) {
        status = roster.exists ? require_same_areas(scene, &roster, error)
                               : require_all(scene, spare.world, NULL, false, error);
    }
    if (status == WEND_OK) {
        wend__io_forget_events(scene);
        status = roster.exists ? adapt_by_names(scene, data, size, &roster, spare.world, report, error)
                               : wend_world_adapt(scene->compiled.world, data, size, report, error);
    }
    if (status != WEND_OK && report != NULL) {
        *report = (wend_adaptations){0};
    }
    wend__io_close_compiled(&spare);
    wend__io_release(&roster.arena);
    return status;
}
