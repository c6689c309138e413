// Where NPCs start that have no route or schedule to say so.
#include "scene/description.h"

#include "wend/path.h"

#include <math.h>

double wend_io_scatter(uint32_t number, double stride) {
    return fmod(number * stride, 1);
}

// Wanderers start all over their area, on ground that is joined to its middle.
static wend_vec3 wanderer_start(const wend_scene_group* group, const wend_navgrid* navgrid, uint32_t number) {
    const wend_wander_def* wander = &group->wander;
    wend_place middle;
    if (navgrid == NULL || !wend_navgrid_nearest(navgrid, wander->center, wander->radius, &middle)) {
        return wander->center;
    }
    // The strides are those of Roberts's R2 sequence, and the square lies within the circle.
    const double side = 1.4 * wander->radius;
    const wend_vec3 point = {(float)(wander->center.x + side * (wend_io_scatter(number + 1, 0.7548776662) - 0.5)),
                             middle.position.y,
                             (float)(wander->center.z + side * (wend_io_scatter(number + 1, 0.5698402910) - 0.5))};
    wend_place place;
    const bool joined =
        wend_navgrid_nearest(navgrid, point, wend_path_options_default().reach, &place) && place.part == middle.part;
    return joined ? place.position : middle.position;
}

bool wend_io_falls_in(const wend_scene_group* group) {
    return group->route == WEND_NO_INDEX && group->schedule == WEND_NO_INDEX && !group->wanders && !group->join;
}

// At its place in the formation, or as near to that as it could walk from the leader in a straight line.
static wend_vec3 follower_start(const wend_scene* scene, const wend_navgrid* navgrid, uint32_t npc) {
    const Action* action = scene->actions;
    while (!wend_io_range_has(action->npcs, npc)) {
        action++;
    }
    wend_entity_state leader = {0};
    (void)wend_entity_get_state(scene->compiled.world, scene->entities[action->target], &leader, NULL);
    const wend_follow_def place = wend_io_formation_place(action, npc);
    const wend_vec3 ahead = leader.facing;
    const wend_vec3 wanted = {leader.position.x - place.behind * ahead.x - place.right * ahead.z, leader.position.y,
                              leader.position.z - place.behind * ahead.z + place.right * ahead.x};
    wend_place reached = {.position = leader.position};
    wend_navgrid_walk_straight(navgrid, leader.position, wanted, &reached);
    return reached.position;
}

wend_vec3 wend_io_free_start(const wend_scene* scene, const wend_scene_group* group, uint32_t number) {
    const wend_navgrid* navgrid = wend_io_compiled_navgrid(&scene->compiled, group->body);
    if (wend_io_falls_in(group)) {
        return follower_start(scene, navgrid, group->first + number);
    }
    if (!group->join) {
        return wanderer_start(group, navgrid, number);
    }
    wend_place place;
    const bool snaps =
        navgrid != NULL && wend_navgrid_nearest(navgrid, group->position, wend_path_options_default().reach, &place);
    return snaps ? place.position : group->position;
}
