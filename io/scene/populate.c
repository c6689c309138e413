#include "scene/populate.h"

#include <stdio.h>

#include "scene/description.h"
#include "wend/avoid.h"

static wend_status add_areas(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    uint32_t next = 0;
    for (uint32_t i = 0; i < scene->area_count; i++) {
        const wend_scene_area* area = &scene->areas[i];
        for (uint32_t part = 0; part < area->part_count; part++, next++) {
            if (next == COUNT_IN(compiled->areas, wend_area) &&
                !wend__io_append(&compiled->arena, &compiled->areas, &(wend_area){0}, sizeof(wend_area))) {
                return FAIL_MEMORY(error);
            }
            wend_area* handle = (wend_area*)compiled->areas.data + next;
            wend_error cause;
            if (compiled_lacks(compiled, LISTED_AREA, i) &&
                wend_area_create(compiled->world, &area->parts[part], handle, &cause) != WEND_OK) {
                return FAIL_AT(error, cause.status, scene->def.path, area->source, "area '%s': %s", area->name,
                               cause.message);
            }
        }
    }
    return WEND_OK;
}

static wend_status add_filters(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    for (uint32_t i = 0; i < scene->filter_count; i++) {
        const wend_scene_filter* filter = &scene->filters[i];
        wend_error cause;
        if (compiled_lacks(compiled, LISTED_FILTER, i) &&
            wend_filter_create(compiled->world, &filter->def, &compiled->filters[i], &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, filter->source, "filter '%s': %s", filter->name,
                           cause.message);
        }
    }
    wend__io_resolve(compiled);
    return WEND_OK;
}

// A world without a navgrid has no NPC that could sit.
static wend_status add_seats(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    bool has_navgrid = false;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        has_navgrid |= scene->bodies[i].navgrid != NULL;
    }
    for (uint32_t i = 0; i < scene->seats_count && has_navgrid; i++) {
        const wend_scene_seats* seats = &scene->seats[i];
        wend_error cause;
        if (compiled_lacks(compiled, LISTED_SEATS, i) &&
            wend_seats_create(compiled->world, &seats->def, &compiled->seats[i], &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, seats->source, "%s", cause.message);
        }
    }
    wend__io_resolve(compiled);
    return WEND_OK;
}

static wend_status add_doors(Compiled* compiled, wend_error* error) {
    for (uint32_t i = 0; i < compiled->scene->door_count; i++) {
        const wend_scene_door* door = &compiled->scene->doors[i];
        wend_door_def def = door->def;
        def.open = true;
        wend_door handle;
        wend_error cause;
        if (compiled_lacks(compiled, LISTED_DOOR, i) &&
            wend_door_create(compiled->world, &def, &handle, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, door->path, door->source, "door '%s': %s", def.name, cause.message);
        }
    }
    return WEND_OK;
}

static wend_status add_platforms(Compiled* compiled, wend_error* error) {
    for (uint32_t i = 0; i < compiled->scene->platform_count; i++) {
        const wend_scene_platform* platform = &compiled->scene->platforms[i];
        wend_error cause;
        if (compiled_lacks(compiled, LISTED_PLATFORM, i) &&
            wend_platform_create(compiled->world, &platform->def, &(wend_platform){0}, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, compiled->scene->def.path, platform->source, "platform '%s': %s",
                           platform->def.name, cause.message);
        }
    }
    return WEND_OK;
}

bool wend__io_note_unserved_stops(wend_scene* scene, const wend_world* world) {
    bool noted = true;
    for (uint32_t i = 0; i < scene->platform_count && wend_world_get_navgrid(world, NULL) != NULL; i++) {
        const wend_scene_platform* platform = &scene->platforms[i];
        wend_platform_info info = {0};
        (void)wend_platform_get_info(world, wend_world_find_platform(world, platform->def.name), &info, NULL);
        uint32_t stop = 0;
        while (stop < info.stop_count && (info.served_stops >> stop & 1U) != 0) {
            stop++;
        }
        char place[32] = "";
        (void)snprintf(place, info.served_stops != 0 ? sizeof place : 0, " at stop %u", stop);
        noted &= stop == info.stop_count ||
                 wend__io_scene_note(scene, scene->def.path, platform->source,
                                     "no NPC can use platform '%s'%s; at each stop it needs ground within a step of "
                                     "its rim and a 'wait' to board in, and on its way room for a body",
                                     platform->def.name, place);
    }
    return noted;
}

wend_status wend__io_add_obstacles(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    for (uint32_t i = 0; i < scene->obstacle_count; i++) {
        if (!compiled_lacks(compiled, LISTED_OBSTACLE, i)) {
            continue;
        }
        const wend_scene_obstacle* obstacle = &scene->obstacles[i];
        wend_obstacle handle;
        wend_error cause;
        if (obstacle->present && wend_world_find_obstacle(compiled->world, obstacle->def.name).id == 0 &&
            wend_obstacle_create(compiled->world, &obstacle->def, &handle, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, obstacle->source, "obstacle '%s': %s",
                           obstacle->def.name, cause.message);
        }
        const wend_status status = wend__io_cover_obstacle(scene, compiled->world, i, error);
        if (status != WEND_OK) {
            return status;
        }
    }
    return wend_world_catch_up(compiled->world, error);
}

wend_status wend__io_furnish(Compiled* compiled, wend_error* error) {
    wend_status status = add_areas(compiled, error);
    status = status == WEND_OK ? add_filters(compiled, error) : status;
    status = status == WEND_OK ? add_doors(compiled, error) : status;
    status = status == WEND_OK ? add_platforms(compiled, error) : status;
    status = status == WEND_OK ? wend__io_add_obstacles(compiled, error) : status;
    return status == WEND_OK ? add_seats(compiled, error) : status;
}

wend_status wend__io_populate(Compiled* compiled, wend_error* error) {
    const Interest* interest = &compiled->scene->interest;
    wend_status status =
        wend_world_set_interest(compiled->world, interest->points, interest->count, interest->distance, error);
    status = status == WEND_OK ? wend__io_furnish(compiled, error) : status;
    return status == WEND_OK ? wend__io_lift_obstacles(compiled, error) : status;
}

wend_status wend__io_add_link(Compiled* compiled, uint32_t link, wend_error* cause) {
    return wend_link_create(compiled->world, &compiled->scene->links[link].def, &compiled->links[link], cause);
}

wend_status wend__io_shut_doors(Compiled* compiled, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < compiled->scene->door_count && status == WEND_OK; i++) {
        const wend_door_def* def = &compiled->scene->doors[i].def;
        if (!def->open && compiled_lacks(compiled, LISTED_DOOR, i)) {
            status =
                wend_door_set_open(compiled->world, wend_world_find_door(compiled->world, def->name), false, error);
        }
    }
    return status == WEND_OK ? wend_world_catch_up(compiled->world, error) : status;
}
