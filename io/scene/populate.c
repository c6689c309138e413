#include "scene/populate.h"

#include "scene/description.h"
#include "wend/avoid.h"

static wend_status add_areas(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    for (uint32_t i = 0; i < scene->area_count; i++) {
        const wend_scene_area* area = &scene->areas[i];
        for (uint32_t part = 0; part < area->part_count; part++) {
            wend_area handle;
            wend_error cause;
            if (wend_area_create(compiled->world, &area->parts[part], &handle, &cause) != WEND_OK) {
                return FAIL_AT(error, cause.status, scene->def.path, area->source, "area '%s': %s", area->name,
                               cause.message);
            }
            if (!wend__io_append(&compiled->arena, &compiled->areas, &handle, sizeof handle)) {
                return FAIL_MEMORY(error);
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
        if (wend_filter_create(compiled->world, &filter->def, &compiled->filters[i], &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, filter->source, "filter '%s': %s", filter->name,
                           cause.message);
        }
    }
    wend__io_resolve(compiled, REFERENCE_FILTER);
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
        wend_scene_seats* seats = &scene->seats[i];
        wend_error cause;
        if (wend_seats_create(compiled->world, &seats->def, &seats->handle, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, seats->source, "%s", cause.message);
        }
    }
    wend__io_resolve(compiled, REFERENCE_SEATS);
    return WEND_OK;
}

static wend_status add_doors(Compiled* compiled, wend_error* error) {
    for (uint32_t i = 0; i < compiled->scene->door_count; i++) {
        const wend_scene_door* door = &compiled->scene->doors[i];
        wend_door_def def = door->def;
        def.open = true;
        wend_door handle;
        wend_error cause;
        if (wend_door_create(compiled->world, &def, &handle, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, door->path, door->source, "door '%s': %s", def.name, cause.message);
        }
    }
    return WEND_OK;
}

wend_status wend__io_add_obstacles(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    for (uint32_t i = 0; i < scene->obstacle_count; i++) {
        const wend_scene_obstacle* obstacle = &scene->obstacles[i];
        wend_obstacle handle;
        wend_error cause;
        if (obstacle->present && wend_world_find_obstacle(compiled->world, obstacle->def.name).id == 0 &&
            wend_obstacle_create(compiled->world, &obstacle->def, &handle, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, obstacle->source, "obstacle '%s': %s",
                           obstacle->def.name, cause.message);
        }
    }
    return wend_world_catch_up(compiled->world, error);
}

wend_status wend__io_populate(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    compiled->filters = wend__io_take(&compiled->arena, scene->filter_count, sizeof *compiled->filters);
    compiled->links = wend__io_take(&compiled->arena, scene->link_count, sizeof *compiled->links);
    if (compiled->filters == NULL || compiled->links == NULL) {
        return FAIL_MEMORY(error);
    }
    const Interest* interest = &scene->interest;
    wend_status status =
        wend_world_set_interest(compiled->world, interest->points, interest->count, interest->distance, error);
    status = status == WEND_OK ? add_areas(compiled, error) : status;
    status = status == WEND_OK ? add_filters(compiled, error) : status;
    status = status == WEND_OK ? add_doors(compiled, error) : status;
    status = status == WEND_OK ? wend__io_add_obstacles(compiled, error) : status;
    status = status == WEND_OK ? add_seats(compiled, error) : status;
    return status == WEND_OK ? wend__io_lift_obstacles(compiled, error) : status;
}

wend_status wend__io_add_link(Compiled* compiled, uint32_t link, wend_error* cause) {
    return wend_link_create(compiled->world, &compiled->scene->links[link].def, &compiled->links[link], cause);
}

wend_status wend__io_shut_doors(Compiled* compiled, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < compiled->scene->door_count && status == WEND_OK; i++) {
        const wend_door_def* def = &compiled->scene->doors[i].def;
        if (!def->open) {
            status =
                wend_door_set_open(compiled->world, wend_world_find_door(compiled->world, def->name), false, error);
        }
    }
    return status == WEND_OK ? wend_world_catch_up(compiled->world, error) : status;
}
