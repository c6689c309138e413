// Where NPCs start that no route or schedule puts anywhere.
#include "scene/description.h"

#include "wend/path.h"

#include <math.h>

double wend__io_scatter(uint32_t number, double stride) {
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
    const wend_vec3 point = {(float)(wander->center.x + side * (wend__io_scatter(number + 1, 0.7548776662) - 0.5)),
                             middle.position.y,
                             (float)(wander->center.z + side * (wend__io_scatter(number + 1, 0.5698402910) - 0.5))};
    wend_place place;
    const bool joined =
        wend_navgrid_nearest(navgrid, point, wend_path_options_default().reach, &place) && place.part == middle.part;
    return joined ? place.position : middle.position;
}

bool wend__io_falls_in(const wend_scene_group* group) {
    return group->route == WEND_NO_INDEX && group->schedule == WEND_NO_INDEX && !group->wanders && !group->join;
}

// At its place in the formation, or as near to that as it could walk from the leader in a straight line.
static wend_vec3 follower_start(const wend_scene* scene, const wend_navgrid* navgrid, uint32_t npc) {
    const Action* action = scene->actions;
    while (!wend__io_range_has(action->npcs, npc)) {
        action++;
    }
    wend_entity_state leader = {0};
    (void)wend_entity_get_state(scene->compiled.world, scene->entities[action->target], &leader, NULL);
    const wend_follow_def place = wend__io_formation_place(action, npc);
    const wend_vec3 ahead = leader.facing;
    const wend_vec3 wanted = {leader.position.x - place.behind * ahead.x - place.right * ahead.z, leader.position.y,
                              leader.position.z - place.behind * ahead.z + place.right * ahead.x};
    wend_place reached = {.position = leader.position};
    wend_navgrid_walk_straight(navgrid, leader.position, wanted, &reached);
    return reached.position;
}

wend_vec3 wend__io_free_start(const wend_scene* scene, const wend_scene_group* group, uint32_t number) {
    const wend_navgrid* navgrid = wend__io_compiled_navgrid(&scene->compiled, group->body);
    if (wend__io_falls_in(group)) {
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

// Does nothing for a shape of the level.
static wend_status arrive_again(wend_scene* scene, const wend_scene_shape* shape, wend_error* error) {
    wend_world* world = scene->compiled.world;
    if (shape->door != WEND_NO_INDEX) {
        const wend_door door = wend_world_find_door(world, scene->doors[shape->door].def.name);
        const wend_status status = wend_door_set_open(world, door, true, error);
        return status == WEND_OK ? wend_door_set_open(world, door, false, error) : status;
    }
    if (shape->obstacle == WEND_NO_INDEX) {
        return WEND_OK;
    }
    const wend_obstacle_def* def = &scene->obstacles[shape->obstacle].def;
    wend_obstacle obstacle = wend_world_find_obstacle(world, def->name);
    wend_status status = wend_obstacle_destroy(world, obstacle, error);
    status = status == WEND_OK ? wend_world_catch_up(world, error) : status;
    return status == WEND_OK ? wend_obstacle_create(world, def, &obstacle, error) : status;
}

wend_status wend__io_clear_starts(wend_scene* scene, wend_error* error) {
    const wend_world* world = scene->compiled.world;
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < scene->group_count && scene->level != NULL && status == WEND_OK; i++) {
        const wend_scene_group* group = &scene->groups[i];
        if (!group->join || group->count == 0) {
            continue;
        }
        const wend_body* body = &scene->bodies[group->body].body;
        const wend_vec3 feet = wend_entity_get_position(world, scene->entities[group->first]);
        const float low = body->step + body->radius;
        const wend_capsule capsule = {{feet.x, feet.y + low, feet.z},
                                      {feet.x, feet.y + fmaxf(low, body->height - body->radius), feet.z},
                                      body->radius};
        wend_contact deepest;
        // An NPC that starts inside the level itself is the designer's mistake, and is left there.
        if (wend_level_overlap_capsule(wend_world_get_level(world), capsule, &deepest, 1) >
            wend_level_overlap_capsule(scene->level, capsule, NULL, 0)) {
            const wend_scene_shape* shape = wend_scene_get_shape(scene, deepest.id);
            status = shape != NULL ? arrive_again(scene, shape, error) : WEND_OK;
        }
    }
    return status;
}
