// The last stage: a world with all that the scene has.
#include "scene/description.h"

#include "scene/populate.h"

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

// Gives a definition the group's route or schedule.
static wend_status find_occupation(wend_scene* scene, uint32_t index, wend_entity_def* def, wend_error* error) {
    const wend_scene_group* group = &scene->groups[index];
    const Walker walker = wend__io_walker_of(scene, index);
    if (group->count != 0 && group->schedule != WEND_NO_INDEX) {
        return wend__io_compile_schedule(&scene->compiled, group->schedule, walker, &def->schedule, error);
    }
    if (group->count != 0 && group->route != WEND_NO_INDEX) {
        return wend__io_compile_route(&scene->compiled, group->route, walker, &def->route, error);
    }
    return WEND_OK;
}

// Metres between the NPCs of a crowd.
static double crowd_spacing(const wend_world* world, const wend_scene_group* group, wend_route handle) {
    wend_route_info route;
    const bool has_route = wend_route_get_info(world, handle, &route, NULL) == WEND_OK;
    return has_route ? spread_length(&route, group->start_stop) / group->count : 0;
}

static wend_animation animation_handle(const wend_scene* scene, uint32_t index) {
    return index != WEND_NO_INDEX ? scene->animations[index].handle : (wend_animation){0};
}

// The seconds or the metres in which a looping animation comes round, or else 0.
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
    def.filter = wend__io_compiled_filter(&scene->compiled, group->filter);
    def.priority = group->priority;
    def.gait = group->gait != WEND_NO_INDEX ? scene->gaits[group->gait].handle : (wend_gait){0};
    def.facing = group->facing;
    def.animation = animation_handle(scene, group->animation);
    def.idle_animation = animation_handle(scene, group->idle_animation);
    return def;
}

// `number` counts within the group.
static wend_status add_npc(wend_scene* scene, const wend_scene_group* group, uint32_t number, wend_entity_def def,
                           wend_error* error) {
    wend_entity* entity = &scene->entities[group->first + number];
    def.user = group->first + number;
    def.seed = wend__io_npc_seed(group, group->first + number);
    def.lane = group->lane + number;
    def.delay = group->count > 1 ? (float)((double)group->delay * number / (group->count - 1)) : group->delay;
    if (group->route == WEND_NO_INDEX && group->schedule == WEND_NO_INDEX) {
        def.position = wend__io_free_start(scene, group, number);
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

static wend_status add_group(wend_scene* scene, uint32_t index, wend_error* error) {
    const wend_scene_group* group = &scene->groups[index];
    wend_entity_def def = group_definition(scene, group);
    const double cycle = animation_cycle(scene, group->animation);
    const wend_status status = find_occupation(scene, index, &def, error);
    const double spacing = crowd_spacing(scene->compiled.world, group, def.route);
    for (uint32_t i = 0; i < group->count && status == WEND_OK; i++) {
        def.start_distance = spacing * i;
        def.animation_offset = cycle > 0 ? (float)(cycle * wend__io_scatter(i, 0.6180339887)) : 0;
        wend_error cause;
        if (add_npc(scene, group, i, def, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, group->path, group->source, "NPC '%s': %s", group->name, cause.message);
        }
    }
    return status;
}

static wend_status add_link(wend_scene* scene, uint32_t index, wend_error* error) {
    const wend_scene_link* link = &scene->links[index];
    wend_error cause;
    if (wend__io_add_link(&scene->compiled, index, &cause) == WEND_OK) {
        return WEND_OK;
    }
    // The link may be meant for a body that is not baked, be a map's teleporter that only the player is to take, or
    // meet an obstacle of a saved world.
    if (cause.status == WEND_ERROR_NO_PATH &&
        (scene->def.without_npcs || link->source.line == 0 || scene->compiled.saved != NULL)) {
        const bool noted = wend__io_scene_note(scene, scene->def.path, link->source, "link '%s' is left out: %s",
                                               link->name, cause.message);
        return noted ? WEND_OK : FAIL_MEMORY(error);
    }
    return FAIL_AT(error, cause.status, scene->def.path, link->source, "link '%s': %s", link->name, cause.message);
}

// Everything but the NPCs, in the order that populate.h explains.
static wend_status set_stage(wend_scene* scene, wend_error* error) {
    wend_status status = wend__io_populate(&scene->compiled, error);
    if (status == WEND_OK && !wend__io_note_unserved_stops(scene, scene->compiled.world)) {
        status = FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < scene->link_count && status == WEND_OK; i++) {
        status = add_link(scene, i, error);
    }
    for (uint32_t i = 0; i < scene->group_count && status == WEND_OK; i++) {
        wend_entity_def unused;
        status = find_occupation(scene, i, &unused, error);
    }
    status = status == WEND_OK ? wend__io_prepare_script(scene, error) : status;
    status = status == WEND_OK ? wend__io_add_obstacles(&scene->compiled, error) : status;
    return status == WEND_OK ? wend__io_shut_doors(&scene->compiled, error) : status;
}

// Whether an action has come and gone, and concerns a door or an obstacle that a snapshot's world lacked.
static bool action_was_missed(const Compiled* compiled, const Action* action) {
    return action->time <= wend_world_get_time(compiled->world) && action->npcs.count == 0 &&
           ((action->door != WEND_NO_INDEX && compiled_lacks(compiled, LISTED_DOOR, action->door)) ||
            (action->obstacle != WEND_NO_INDEX && compiled_lacks(compiled, LISTED_OBSTACLE, action->obstacle)));
}

static bool lacks_furniture(const wend_scene* scene) {
    bool lacks = false;
    for (Listed kind = LISTED_AREA; kind < LISTED_KINDS; kind++) {
        for (uint32_t i = 0; i < wend__io_listed_count(scene, kind); i++) {
            lacks |= compiled_lacks(&scene->compiled, kind, i);
        }
    }
    return lacks;
}

static wend_status add_furniture(wend_scene* scene, wend_error* error) {
    Compiled* compiled = &scene->compiled;
    wend_status status = wend__io_add_looks(compiled, error);
    status = status == WEND_OK ? wend__io_furnish(compiled, error) : status;
    for (uint32_t i = 0; i < scene->link_count && status == WEND_OK; i++) {
        status = compiled_lacks(compiled, LISTED_LINK, i) ? add_link(scene, i, error) : WEND_OK;
    }
    status = status == WEND_OK ? wend__io_shut_doors(compiled, error) : status;
    for (uint32_t i = 0; i < scene->action_count && status == WEND_OK; i++) {
        const Action* action = &scene->actions[i];
        status = action_was_missed(compiled, action) ? wend__io_apply_action(scene, action, error) : WEND_OK;
    }
    return status;
}

// Adding catches up with the world's work, which must not happen to a snapshot that lacks nothing.
wend_status wend__io_add_lacking(wend_scene* scene, const Roster* roster, wend_error* error) {
    scene->compiled.saved = roster;
    const wend_status status = lacks_furniture(scene) ? add_furniture(scene, error) : WEND_OK;
    scene->compiled.saved = NULL;
    return status;
}

static wend_status populate(wend_scene* scene, wend_error* error) {
    uint32_t noclip_count = 0;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        noclip_count += (scene->groups[i].flags & WEND_NOCLIP) != 0 ? scene->groups[i].count : 0;
    }
    wend_status status = wend__io_open_compiled(scene, noclip_count, &scene->compiled, error);
    status = status == WEND_OK ? set_stage(scene, error) : status;
    for (uint32_t i = 0; i < scene->group_count && status == WEND_OK; i++) {
        status = add_group(scene, i, error);
    }
    status = status == WEND_OK ? wend__io_clear_starts(scene, error) : status;
    status = status == WEND_OK ? wend__io_start_script(scene, error) : status;
    // A skip puts the NPCs that start at seats into them.
    status = status == WEND_OK && scene->seats_count > 0 ? wend_world_skip(scene->compiled.world, 0, error) : status;
    status = status == WEND_OK ? wend_world_catch_up(scene->compiled.world, error) : status;
    return status == WEND_OK ? wend__io_write_roster(scene, error) : status;
}

void wend__io_publish_handles(wend_scene* scene) {
    const Compiled* compiled = &scene->compiled;
    for (uint32_t i = 0; i < scene->door_count; i++) {
        scene->doors[i].handle = wend_world_find_door(compiled->world, scene->doors[i].def.name);
    }
    for (uint32_t i = 0; i < scene->link_count; i++) {
        scene->links[i].handle = compiled->links[i];
    }
    for (uint32_t i = 0; i < scene->filter_count; i++) {
        scene->filters[i].handle = compiled->filters[i];
    }
    const wend_area* handles = compiled->areas.data;
    for (uint32_t i = 0; i < scene->area_count && handles != NULL; i++) {
        scene->areas[i].handles = handles;
        handles += scene->areas[i].part_count;
    }
}

wend_status wend_scene_build_world(wend_scene* scene, wend_error* error) {
    wend_status status = wend_scene_bake_used(scene, error);
    if (status != WEND_OK || scene->compiled.world != NULL) {
        return status;
    }
    if (scene->entities == NULL) {
        scene->entities = wend__io_take(&scene->arena, scene->npc_count, sizeof *scene->entities);
    }
    status = scene->entities != NULL ? populate(scene, error) : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        wend__io_close_compiled(&scene->compiled);
        return status;
    }
    wend__io_publish_handles(scene);
    return WEND_OK;
}
