#include "scene/compiled.h"

#include "scene/description.h"
#include "wend/path.h"

size_t wend__io_walker_count(const wend_scene* scene) {
    return (size_t)scene->body_count * (scene->filter_count + 1);
}

Walker wend__io_walker_at(const wend_scene* scene, size_t number) {
    const uint32_t filters_before = (uint32_t)(number / scene->body_count);
    return (Walker){(uint32_t)(number % scene->body_count), filters_before != 0 ? filters_before - 1 : WEND_NO_INDEX};
}

Walker wend__io_walker_of(const wend_scene* scene, uint32_t group) {
    return (Walker){scene->groups[group].body, scene->groups[group].filter};
}

size_t wend__io_walker_cell(const wend_scene* scene, uint32_t row, Walker walker) {
    const size_t filters_before = walker.filter != WEND_NO_INDEX ? walker.filter + 1 : 0;
    return row * wend__io_walker_count(scene) + filters_before * scene->body_count + walker.body;
}

void wend__io_resolve(const Compiled* compiled) {
    const wend_scene* scene = compiled->scene;
    for (uint32_t i = 0; i < scene->gait_count; i++) {
        scene->gaits[i].handle = compiled->gaits[i];
    }
    for (uint32_t i = 0; i < scene->animation_count; i++) {
        scene->animations[i].handle = compiled->animations[i];
    }
    for (uint32_t i = 0; i < scene->seats_count; i++) {
        scene->seats[i].handle = compiled->seats[i];
    }
    const Reference* references = scene->references.data;
    for (uint32_t i = 0; i < COUNT_IN(scene->references, Reference); i++) {
        const uint32_t index = references[i].index;
        *references[i].id = references[i].kind == REFERENCE_ANIMATION ? compiled->animations[index].id
                            : references[i].kind == REFERENCE_FILTER  ? compiled->filters[index].id
                                                                      : compiled->seats[index].id;
    }
}

wend_status wend__io_add_looks(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    wend_error cause;
    for (uint32_t i = 0; i < scene->gait_count; i++) {
        const wend_scene_gait* gait = &scene->gaits[i];
        if (compiled_lacks(compiled, LISTED_GAIT, i) &&
            wend_gait_create(compiled->world, &gait->def, &compiled->gaits[i], &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, gait->source, "gait '%s': %s", gait->name,
                           cause.message);
        }
    }
    for (uint32_t i = 0; i < scene->animation_count; i++) {
        const wend_scene_animation* animation = &scene->animations[i];
        if (compiled_lacks(compiled, LISTED_ANIMATION, i) &&
            wend_animation_create(compiled->world, &animation->def, &compiled->animations[i], &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, animation->source, "animation '%s': %s",
                           animation->name, cause.message);
        }
    }
    wend__io_resolve(compiled);
    return WEND_OK;
}

wend_status wend__io_open_compiled(wend_scene* scene, uint32_t capacity, Compiled* compiled, wend_error* error) {
    *compiled = (Compiled){.scene = scene, .arena = {.allocator = scene->def.allocator}};
    compiled->routes =
        wend__io_take(&compiled->arena, scene->route_count, wend__io_walker_count(scene) * sizeof(wend_route));
    compiled->schedules =
        wend__io_take(&compiled->arena, scene->schedule_count, wend__io_walker_count(scene) * sizeof(wend_schedule));
    compiled->gaits = wend__io_take(&compiled->arena, scene->gait_count, sizeof *compiled->gaits);
    compiled->animations = wend__io_take(&compiled->arena, scene->animation_count, sizeof *compiled->animations);
    compiled->seats = wend__io_take(&compiled->arena, scene->seats_count, sizeof *compiled->seats);
    compiled->filters = wend__io_take(&compiled->arena, scene->filter_count, sizeof *compiled->filters);
    compiled->links = wend__io_take(&compiled->arena, scene->link_count, sizeof *compiled->links);
    if (compiled->routes == NULL || compiled->schedules == NULL || compiled->gaits == NULL ||
        compiled->animations == NULL || compiled->seats == NULL || compiled->filters == NULL ||
        compiled->links == NULL) {
        return FAIL_MEMORY(error);
    }
    wend_world_def def = wend_world_def_default();
    def.level = scene->level;
    def.capacity = capacity;
    def.day_length = scene->day_length;
    def.start_hour = scene->start_hour;
    def.index_entities = scene->index_entities;
    def.allocator = scene->def.allocator;
    def.jobs = scene->def.jobs;
    wend_status status = wend_world_create(&def, &compiled->world, error);
    for (uint32_t i = 0; i < scene->body_count && status == WEND_OK; i++) {
        if (scene->bodies[i].navgrid != NULL) {
            status = wend_world_add_navgrid(compiled->world, scene->bodies[i].navgrid, error);
        }
    }
    return status == WEND_OK ? wend__io_add_looks(compiled, error) : status;
}

void wend__io_close_compiled(Compiled* compiled) {
    const Compiled* own = compiled->scene != NULL ? &compiled->scene->compiled : compiled;
    if (own != compiled && own->world != NULL) {
        wend__io_resolve(own);
    }
    wend_world_destroy(compiled->world);
    wend__io_release(&compiled->arena);
    *compiled = (Compiled){0};
}

const wend_navgrid* wend__io_compiled_navgrid(const Compiled* compiled, uint32_t body) {
    const wend_navgrid* baked = compiled->scene->bodies[body].navgrid;
    return baked != NULL ? wend_world_get_navgrid(compiled->world, baked) : NULL;
}

wend_filter wend__io_compiled_filter(const Compiled* compiled, uint32_t filter) {
    return filter != WEND_NO_INDEX ? compiled->filters[filter] : (wend_filter){0};
}

wend_route_def wend__io_route_for_walker(const Compiled* compiled, uint32_t route, Walker walker) {
    wend_route_def def = compiled->scene->routes[route].def;
    if (def.plan) {
        def.navgrid = compiled->scene->bodies[walker.body].navgrid;
        def.filter = wend__io_compiled_filter(compiled, walker.filter);
    }
    return def;
}

wend_vec3 wend__io_slot_start(const wend_scene* scene, const wend_scene_slot* slot) {
    return slot->route != WEND_NO_INDEX ? scene->routes[slot->route].def.stops[0].position : slot->place.position;
}

// The core's message names the stop or the slot that stands in the way, and this finds its line: that of the first
// point off the navgrid, or else of the first that is cut off from the one before.
typedef struct Blame {
    const wend_navgrid* navgrid;
    wend_source off_grid, cut_off;
    uint32_t part;
    bool started;
} Blame;

static void blame_offer(Blame* blame, wend_vec3 point, wend_source source) {
    wend_place place;
    if (!wend_navgrid_nearest(blame->navgrid, point, wend_path_options_default().reach, &place)) {
        blame->off_grid = blame->off_grid.line != 0 ? blame->off_grid : source;
        return;
    }
    if (blame->started && place.part != blame->part && blame->cut_off.line == 0) {
        blame->cut_off = source;
    }
    blame->part = place.part;
    blame->started = true;
}

static wend_source blame_source(const Blame* blame, wend_source fallback) {
    if (blame->off_grid.line != 0) {
        return blame->off_grid;
    }
    return blame->cut_off.line != 0 ? blame->cut_off : fallback;
}

static wend_status fail_for_walker(const wend_scene* scene, Walker walker, const char* path, wend_source source,
                                   const wend_error* cause, wend_error* error) {
    const char* body = scene->bodies[walker.body].name;
    if (walker.filter != WEND_NO_INDEX) {
        return FAIL_AT(error, cause->status, path, source, "for body '%s' and filter '%s', %s", body,
                       scene->filters[walker.filter].name, cause->message);
    }
    if (scene->body_count == 1) {
        return FAIL_AT(error, cause->status, path, source, "%s", cause->message);
    }
    return FAIL_AT(error, cause->status, path, source, "for body '%s', %s", body, cause->message);
}

static wend_status create_walk(Compiled* compiled, wend_scene_walk* walk, wend_error* error) {
    const wend_scene_route* route = &compiled->scene->routes[walk->route];
    const Walker walker = {walk->body, walk->filter};
    const wend_route_def def = wend__io_route_for_walker(compiled, walk->route, walker);
    wend_error cause;
    if (wend_route_create(compiled->world, &def, &walk->handle, &cause) == WEND_OK) {
        return wend__io_append(&compiled->arena, &compiled->walks, walk, sizeof *walk) ? WEND_OK : FAIL_MEMORY(error);
    }
    Blame blame = {.navgrid = wend__io_compiled_navgrid(compiled, walker.body)};
    for (uint32_t i = 0; cause.status == WEND_ERROR_NO_PATH && def.plan && i < def.stop_count; i++) {
        blame_offer(&blame, def.stops[i].position, route->stop_sources[i]);
    }
    return fail_for_walker(compiled->scene, walker, route->path, blame_source(&blame, route->source), &cause, error);
}

wend_status wend__io_compile_route(Compiled* compiled, uint32_t route, Walker walker, wend_route* handle,
                                   wend_error* error) {
    wend_route* known = &compiled->routes[wend__io_walker_cell(compiled->scene, route, walker)];
    wend_scene_walk walk = {.route = route, .body = walker.body, .handle = *known, .filter = walker.filter};
    const wend_status status = known->id != 0 ? WEND_OK : create_walk(compiled, &walk, error);
    *handle = *known = walk.handle;
    return status;
}

static wend_status fill_slots(Compiled* compiled, const wend_scene_timetable* timetable, wend_slot* slots,
                              wend_error* error) {
    const wend_scene_schedule* schedule = &compiled->scene->schedules[timetable->schedule];
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < schedule->slot_count && status == WEND_OK; i++) {
        const wend_scene_slot* slot = &schedule->slots[i];
        slots[i] = (wend_slot){.hour = slot->hour, .place = slot->place};
        if (slot->route != WEND_NO_INDEX) {
            status = wend__io_compile_route(compiled, slot->route, (Walker){timetable->body, timetable->filter},
                                            &slots[i].route, error);
        }
    }
    return status;
}

static wend_status create_timetable(Compiled* compiled, wend_scene_timetable* timetable, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    const wend_scene_schedule* schedule = &scene->schedules[timetable->schedule];
    wend_slot* slots = wend__io_take(&compiled->arena, schedule->slot_count, sizeof *slots);
    const wend_status status = slots != NULL ? fill_slots(compiled, timetable, slots, error) : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        return status;
    }
    wend_schedule_def def = wend_schedule_def_default();
    def.name = schedule->name;
    def.slots = slots;
    def.slot_count = schedule->slot_count;
    const Walker walker = {timetable->body, timetable->filter};
    def.navgrid = scene->bodies[walker.body].navgrid;
    def.filter = wend__io_compiled_filter(compiled, walker.filter);
    wend_error cause;
    if (wend_schedule_create(compiled->world, &def, &timetable->handle, &cause) == WEND_OK) {
        const bool kept = wend__io_append(&compiled->arena, &compiled->timetables, timetable, sizeof *timetable);
        return kept ? WEND_OK : FAIL_MEMORY(error);
    }
    Blame blame = {.navgrid = wend__io_compiled_navgrid(compiled, walker.body)};
    for (uint32_t i = 0; cause.status == WEND_ERROR_NO_PATH && def.navgrid != NULL && i < def.slot_count; i++) {
        blame_offer(&blame, wend__io_slot_start(scene, &schedule->slots[i]), schedule->slots[i].source);
    }
    return fail_for_walker(scene, walker, scene->def.path, blame_source(&blame, schedule->source), &cause, error);
}

wend_status wend__io_compile_schedule(Compiled* compiled, uint32_t schedule, Walker walker, wend_schedule* handle,
                                      wend_error* error) {
    wend_schedule* known = &compiled->schedules[wend__io_walker_cell(compiled->scene, schedule, walker)];
    wend_scene_timetable timetable = {
        .schedule = schedule, .body = walker.body, .handle = *known, .filter = walker.filter};
    const wend_status status = known->id != 0 ? WEND_OK : create_timetable(compiled, &timetable, error);
    *handle = *known = timetable.handle;
    return status;
}
