// Which obstacles are ground, such as a platform or a bridge: those on which a body can stand, in a part of its navgrid
// that also has a stop, a place or the end of a link.
#include "scene/description.h"
#include "scene/populate.h"

enum {
    PROBES_ACROSS = 9, // Of an obstacle, each way in plan. An odd number has one in the middle.
    MAX_STOREYS = 16   // The most storeys that one probe passes through.
};

// The parts of one body's navgrid that the scene has a use for.
typedef struct Footing {
    const wend_scene* scene;
    const wend_navgrid* navgrid;
    wend_navgrid_info info;
    bool* used;
} Footing;

// A point that a crate has been put on may snap to the top of that, which is not where it was meant to be.
static void use_point(const Footing* footing, wend_vec3 point) {
    wend_place place;
    if (wend_navgrid_nearest(footing->navgrid, point, wend_path_options_default().reach, &place) &&
        place.position.y - point.y <= footing->info.body.step) {
        footing->used[place.part] = true;
    }
}

static void use_points(const Footing* footing) {
    const wend_scene* scene = footing->scene;
    for (uint32_t i = 0; i < scene->route_count; i++) {
        for (uint32_t stop = 0; stop < scene->routes[i].def.stop_count; stop++) {
            use_point(footing, scene->routes[i].def.stops[stop].position);
        }
    }
    for (uint32_t i = 0; i < scene->schedule_count; i++) {
        for (uint32_t slot = 0; slot < scene->schedules[i].slot_count; slot++) {
            use_point(footing, wend__io_slot_start(scene, &scene->schedules[i].slots[slot]));
        }
    }
    for (uint32_t i = 0; i < scene->link_count; i++) {
        use_point(footing, scene->links[i].def.from);
        use_point(footing, scene->links[i].def.to);
    }
    for (uint32_t i = 0; i < scene->group_count; i++) {
        if (scene->groups[i].join || scene->groups[i].wanders) {
            use_point(footing, scene->groups[i].join ? scene->groups[i].position : scene->groups[i].wander.center);
        }
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (scene->actions[i].verb == VERB_GO_TO) {
            use_point(footing, scene->actions[i].place.position);
        }
    }
}

// Whether the obstacle has used ground on the way down from a point to a height.
static bool probe(const Footing* footing, uint32_t obstacle, wend_vec3 from, float bottom) {
    const float skin = 0.01F;
    const wend_level* level = wend_navgrid_get_level(footing->navgrid);
    const wend_vec3 to = {from.x, bottom - skin, from.z};
    from.y += skin;
    wend_hit hit;
    for (int i = 0; i < MAX_STOREYS && from.y > to.y && wend_level_cast_ray(level, from, to, &hit); i++) {
        const wend_scene_shape* shape = wend_scene_get_shape(footing->scene, hit.id);
        wend_place place;
        if (shape != NULL && shape->obstacle == obstacle &&
            wend_navgrid_ground(footing->navgrid, hit.point, footing->info.body.step, &place) &&
            footing->used[place.part]) {
            return true;
        }
        from.y = hit.point.y - skin;
    }
    return false;
}

static bool is_ground(const Footing* footing, const wend_world* world, uint32_t obstacle) {
    const wend_obstacle handle = wend_world_find_obstacle(world, footing->scene->obstacles[obstacle].def.name);
    wend_obstacle_info info;
    if (wend_obstacle_get_info(world, handle, &info, NULL) != WEND_OK) {
        return false;
    }
    const wend_vec3 low = info.bounds.min;
    const wend_vec3 high = info.bounds.max;
    for (int row = 0; row < PROBES_ACROSS; row++) {
        for (int column = 0; column < PROBES_ACROSS; column++) {
            const wend_vec3 top = {low.x + (high.x - low.x) * ((float)column + 0.5F) / PROBES_ACROSS, high.y,
                                   low.z + (high.z - low.z) * ((float)row + 0.5F) / PROBES_ACROSS};
            if (probe(footing, obstacle, top, low.y)) {
                return true;
            }
        }
    }
    return false;
}

// False if memory has run out.
static bool find_ground(Compiled* compiled, const wend_navgrid* navgrid, bool* ground) {
    Footing footing = {.scene = compiled->scene, .navgrid = navgrid, .info = wend_navgrid_get_info(navgrid)};
    footing.used = wend__io_take(&compiled->arena, footing.info.part_count, sizeof *footing.used);
    if (footing.used == NULL) {
        return false;
    }
    use_points(&footing);
    for (uint32_t i = 0; i < compiled->scene->obstacle_count; i++) {
        ground[i] = ground[i] || is_ground(&footing, compiled->world, i);
    }
    return true;
}

wend_status wend__io_lift_obstacles(Compiled* compiled, wend_error* error) {
    const wend_scene* scene = compiled->scene;
    if (scene->obstacle_count == 0) {
        return WEND_OK;
    }
    bool* ground = wend__io_take(&compiled->arena, scene->obstacle_count, sizeof *ground);
    compiled->ground = ground;
    bool has_room = ground != NULL;
    for (uint32_t body = 0; body < scene->body_count && has_room; body++) {
        const wend_navgrid* navgrid = wend__io_compiled_navgrid(compiled, body);
        has_room = navgrid == NULL || find_ground(compiled, navgrid, ground);
    }
    wend_status status = has_room ? WEND_OK : FAIL_MEMORY(error);
    for (uint32_t i = 0; i < scene->obstacle_count && status == WEND_OK; i++) {
        if (scene->obstacles[i].present && !ground[i]) {
            const wend_obstacle handle = wend_world_find_obstacle(compiled->world, scene->obstacles[i].def.name);
            status = wend_obstacle_destroy(compiled->world, handle, error);
        }
    }
    return status == WEND_OK ? wend_world_catch_up(compiled->world, error) : status;
}
