// Placing the routes and the monsters of a TrenchBroom map, once the level is built and once it is baked.
#include "scene/description.h"

#include "wend/path.h"

// Metres. Editors place path corners and monsters above the floor, and Quake drops a monster by up to 256 units.
static const float CORNER_DROP = 2;
static const float MONSTER_DROP = 8;

// A point with no floor in reach stays where it is, so that a message about it gives the designer's place.
static wend_vec3 drop(const wend_level* level, wend_vec3 point, float reach) {
    const float lift = 0.01F; // For a point that is exactly on the floor.
    const wend_vec3 from = {point.x, point.y + lift, point.z};
    const wend_vec3 to = {point.x, point.y - reach - lift, point.z};
    wend_hit hit;
    return wend_level_cast_ray(level, from, to, &hit) ? hit.point : point;
}

void wend__io_drop_patrols(wend_scene* scene) {
    for (uint32_t i = scene->own_route_count; i < scene->route_count; i++) {
        // The stops lie in the level file, which the scene owns, so they may be changed.
        wend_stop* stops = (wend_stop*)scene->routes[i].def.stops;
        for (uint32_t k = 0; k < scene->routes[i].def.stop_count; k++) {
            stops[k].position = drop(scene->level, stops[k].position, CORNER_DROP);
        }
    }
    for (uint32_t i = scene->group_count - scene->monster_count; i < scene->group_count; i++) {
        scene->groups[i].position = drop(scene->level, scene->groups[i].position, MONSTER_DROP);
    }
}

// A monster may wait on a ledge or behind a secret wall, for a jump or a teleporter to bring it out.
bool wend__io_settle_monsters(wend_scene* scene, const wend_navgrid* navgrid) {
    const float reach = wend_path_options_default().reach;
    for (uint32_t i = scene->group_count - scene->monster_count; i < scene->group_count; i++) {
        wend_scene_group* group = &scene->groups[i];
        const wend_route_def* route = &scene->routes[group->route].def;
        wend_place start;
        wend_place stop;
        if (!wend_navgrid_nearest(navgrid, route->stops[group->start_stop].position, reach, &stop) ||
            (wend_navgrid_nearest(navgrid, group->position, reach, &start) && start.part == stop.part)) {
            continue;
        }
        if (!wend__io_scene_note(scene, group->path, group->source,
                                 "%s cannot walk from where it stands to route '%s', so it starts on the route",
                                 group->name, route->name)) {
            return false;
        }
        group->join = false;
    }
    return true;
}
