// The last stage: a world with the scene's routes and NPCs.
#include "scene/description.h"

#include "wend/path.h"

#include <math.h>

static double distance(wend_vec3 a, wend_vec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

// Metres over which a crowd is spread: one lap, so that it is even once all have left any lead-in, or else what is
// left of the route after its first stop.
static double spread_length(const wend_route_info* route, uint32_t start_stop) {
    if (route->lap_length > 0) {
        return route->lap_length;
    }
    double left = route->length;
    uint32_t waypoint = 0;
    for (uint32_t stop = 1; stop <= start_stop; stop++) {
        while (waypoint + 1 < route->waypoint_count && distance(route->waypoints[waypoint], route->stops[stop]) > 0) {
            left -= distance(route->waypoints[waypoint], route->waypoints[waypoint + 1]);
            waypoint++;
        }
    }
    return fmax(left, 0);
}

// Gives a definition the group's route or schedule, and the metres between the NPCs of a crowd.
static wend_status find_occupation(wend_scene* scene, const wend_scene_group* group, wend_entity_def* def,
                                   double* spacing, wend_error* error) {
    if (group->schedule != WEND_NO_INDEX) {
        return wend_io_compile_schedule(&scene->compiled, group->schedule, group->body, &def->schedule, error);
    }
    if (group->route == WEND_NO_INDEX) {
        return WEND_OK;
    }
    wend_route_info route;
    wend_status status = wend_io_compile_route(&scene->compiled, group->route, group->body, &def->route, error);
    if (status == WEND_OK) {
        status = wend_route_get_info(scene->compiled.world, def->route, &route, error);
    }
    if (status == WEND_OK) {
        *spacing = spread_length(&route, group->start_stop) / group->count;
    }
    return status;
}

// From 0 up to 1. Multiples of an irrational `stride` fill that range evenly, however many are taken.
static double scatter(uint32_t number, double stride) {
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
    const wend_vec3 point = {(float)(wander->center.x + side * (scatter(number + 1, 0.7548776662) - 0.5)),
                             middle.position.y,
                             (float)(wander->center.z + side * (scatter(number + 1, 0.5698402910) - 0.5))};
    wend_place place;
    const bool joined =
        wend_navgrid_nearest(navgrid, point, wend_path_options_default().reach, &place) && place.part == middle.part;
    return joined ? place.position : middle.position;
}

// Where an NPC with no route or schedule starts.
static wend_vec3 free_start(const wend_scene* scene, const wend_scene_group* group, uint32_t number) {
    const wend_navgrid* navgrid = scene->bodies[group->body].navgrid;
    if (!group->join) {
        return wanderer_start(group, navgrid, number);
    }
    wend_place place;
    const bool snaps =
        navgrid != NULL && wend_navgrid_nearest(navgrid, group->position, wend_path_options_default().reach, &place);
    return snaps ? place.position : group->position;
}

static wend_animation animation_handle(const wend_scene* scene, uint32_t index) {
    return index != WEND_NO_INDEX ? scene->animations[index].handle : (wend_animation){0};
}

// Seconds in which a looping animation comes round, or else 0.
static double animation_cycle(const wend_scene* scene, uint32_t index) {
    const wend_animation_def* def = index != WEND_NO_INDEX ? &scene->animations[index].def : NULL;
    double seconds = 0;
    for (uint32_t i = 0; def != NULL && def->loop && i < def->frame_count; i++) {
        seconds += def->frames[i].duration;
    }
    return seconds;
}

// What the NPCs of a group have in common.
static wend_entity_def group_definition(const wend_scene* scene, const wend_scene_group* group) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = group->flags;
    def.events = group->events;
    def.start_stop = group->start_stop;
    def.speed = group->speed;
    def.speed_spread = group->speed_spread;
    def.join = group->join;
    def.position = group->position;
    def.body = scene->bodies[group->body].body;
    def.animation = animation_handle(scene, group->animation);
    def.idle_animation = animation_handle(scene, group->idle_animation);
    return def;
}

// `number` counts within the group.
static wend_status add_npc(wend_scene* scene, const wend_scene_group* group, uint32_t number, wend_entity_def def,
                           wend_error* error) {
    wend_entity* entity = &scene->entities[group->first + number];
    def.user = group->first + number;
    def.seed = wend_io_npc_seed(group, group->first + number);
    def.lane = group->lane + number;
    def.delay = group->count > 1 ? (float)((double)group->delay * number / (group->count - 1)) : group->delay;
    if (group->route == WEND_NO_INDEX && group->schedule == WEND_NO_INDEX) {
        def.position = free_start(scene, group, number);
        def.join = false;
    }
    const wend_status status = wend_entity_create(scene->compiled.world, &def, entity, error);
    if (status != WEND_OK || !group->wanders) {
        return status;
    }
    wend_wander_def wander = group->wander;
    wander.seed = def.seed;
    return wend_entity_wander(scene->compiled.world, *entity, &wander, error);
}

static wend_status add_group(wend_scene* scene, const wend_scene_group* group, wend_error* error) {
    wend_entity_def def = group_definition(scene, group);
    const double cycle = animation_cycle(scene, group->animation);
    double spacing = 0;
    const wend_status status = find_occupation(scene, group, &def, &spacing, error);
    for (uint32_t i = 0; i < group->count && status == WEND_OK; i++) {
        def.start_distance = spacing * i;
        def.animation_offset = cycle > 0 ? (float)(cycle * scatter(i, 0.6180339887)) : 0;
        wend_error cause;
        if (add_npc(scene, group, i, def, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, group->path, group->source, "NPC '%s': %s", group->name, cause.message);
        }
    }
    return status;
}

static wend_status populate(wend_scene* scene, wend_error* error) {
    uint32_t noclip_count = 0;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        noclip_count += (scene->groups[i].flags & WEND_NOCLIP) != 0 ? scene->groups[i].count : 0;
    }
    wend_status status = wend_io_open_compiled(scene, noclip_count, &scene->compiled, error);
    for (uint32_t i = 0; i < scene->group_count && status == WEND_OK; i++) {
        if (scene->groups[i].count != 0) {
            status = add_group(scene, &scene->groups[i], error);
        }
    }
    if (status == WEND_OK) {
        status = wend_io_prepare_script(scene, error);
    }
    return status == WEND_OK ? wend_io_start_script(scene, error) : status;
}

wend_status wend_scene_build_world(wend_scene* scene, wend_error* error) {
    wend_status status = wend_scene_bake_used(scene, error);
    if (status != WEND_OK || scene->compiled.world != NULL) {
        return status;
    }
    if (scene->entities == NULL) {
        scene->entities = wend_io_take(&scene->arena, scene->npc_count, sizeof *scene->entities);
    }
    status = scene->entities != NULL ? populate(scene, error) : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        wend_io_close_compiled(&scene->compiled);
    }
    return status;
}
