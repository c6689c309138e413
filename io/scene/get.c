// What a caller can read from a scene.
#include "scene/description.h"

#include <stdio.h>

const wend_level* wend_scene_get_level(const wend_scene* scene) {
    return scene != NULL ? scene->level : NULL;
}

wend_world* wend_scene_get_world(wend_scene* scene) {
    return scene != NULL ? scene->compiled.world : NULL;
}

wend_scene_info wend_scene_get_info(const wend_scene* scene) {
    if (scene == NULL) {
        return (wend_scene_info){0};
    }
    return (wend_scene_info){.path = scene->def.path,
                             .shape_count = wend__io_last_shape_id(scene),
                             .body_count = scene->body_count,
                             .route_count = scene->route_count,
                             .group_count = scene->group_count,
                             .npc_count = scene->npc_count,
                             .walk_count = COUNT_IN(scene->compiled.walks, wend_scene_walk),
                             .schedule_count = scene->schedule_count,
                             .animation_count = scene->animation_count,
                             .action_count = scene->action_count - scene->behaviour_count,
                             .has_clock = scene->has_clock,
                             .door_count = scene->door_count,
                             .obstacle_count = scene->obstacle_count,
                             .link_count = scene->link_count,
                             .area_count = scene->area_count,
                             .filter_count = scene->filter_count,
                             .platform_count = scene->platform_count};
}

const char* wend_scene_get_input(const wend_scene* scene, uint32_t index) {
    if (scene == NULL) {
        return NULL;
    }
    if (index == 0) {
        return scene->def.path;
    }
    // Where the scene is a plain level file, its own path was the level's first.
    const uint32_t of_level = scene->level_path == scene->def.path ? index : index - 1;
    return of_level == 0 ? scene->level_path : wend_level_file_get_input(scene->level_file, of_level);
}

uint32_t wend__io_last_shape_id(const wend_scene* scene) {
    return scene->baked_ids + COUNT_IN(scene->shapes, wend_scene_shape);
}

const wend_scene_shape* wend_scene_get_shape(const wend_scene* scene, uint32_t id) {
    const bool exists = scene != NULL && id > scene->baked_ids && id <= wend__io_last_shape_id(scene);
    return exists ? (const wend_scene_shape*)scene->shapes.data + (id - scene->baked_ids - 1) : NULL;
}

const wend_scene_door* wend_scene_get_door(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->door_count ? &scene->doors[index] : NULL;
}

const wend_scene_obstacle* wend_scene_get_obstacle(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->obstacle_count ? &scene->obstacles[index] : NULL;
}

const wend_scene_platform* wend_scene_get_platform(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->platform_count ? &scene->platforms[index] : NULL;
}

const wend_scene_link* wend_scene_get_link(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->link_count ? &scene->links[index] : NULL;
}

const wend_scene_area* wend_scene_get_area(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->area_count ? &scene->areas[index] : NULL;
}

const wend_scene_filter* wend_scene_get_filter(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->filter_count ? &scene->filters[index] : NULL;
}

const wend_scene_body* wend_scene_get_body(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->body_count ? &scene->bodies[index] : NULL;
}

const wend_scene_route* wend_scene_get_route(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->route_count ? &scene->routes[index] : NULL;
}

const wend_scene_group* wend_scene_get_group(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->group_count ? &scene->groups[index] : NULL;
}

const wend_scene_walk* wend_scene_get_walk(const wend_scene* scene, uint32_t index) {
    const bool exists = scene != NULL && index < COUNT_IN(scene->compiled.walks, wend_scene_walk);
    return exists ? (const wend_scene_walk*)scene->compiled.walks.data + index : NULL;
}

const wend_scene_timetable* wend_scene_get_timetable(const wend_scene* scene, uint32_t index) {
    const bool exists = scene != NULL && index < COUNT_IN(scene->compiled.timetables, wend_scene_timetable);
    return exists ? (const wend_scene_timetable*)scene->compiled.timetables.data + index : NULL;
}

const wend_scene_animation* wend_scene_get_animation(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->animation_count ? &scene->animations[index] : NULL;
}

const wend_scene_gait* wend_scene_get_gait(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->gait_count ? &scene->gaits[index] : NULL;
}

const wend_scene_seats* wend_scene_get_seats(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->seats_count ? &scene->seats[index] : NULL;
}

const wend_scene_schedule* wend_scene_get_schedule(const wend_scene* scene, uint32_t index) {
    return scene != NULL && index < scene->schedule_count ? &scene->schedules[index] : NULL;
}

wend_entity wend_scene_get_entity(const wend_scene* scene, uint64_t npc) {
    const bool exists = scene != NULL && scene->compiled.world != NULL && npc < scene->npc_count;
    return exists ? scene->entities[npc] : (wend_entity){0};
}

uint32_t wend_scene_find_npc(const wend_scene* scene, wend_entity entity) {
    if (scene == NULL || scene->compiled.world == NULL) {
        return WEND_NO_INDEX;
    }
    wend_entity_state state;
    if (wend_entity_get_state(scene->compiled.world, entity, &state, NULL) == WEND_OK) {
        return wend_scene_get_entity(scene, state.user).id == entity.id ? (uint32_t)state.user : WEND_NO_INDEX;
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const NpcRange npcs = scene->actions[i].npcs;
        for (uint32_t npc = npcs.first; scene->actions[i].verb == VERB_DESTROY && npc < npcs.first + npcs.count;
             npc++) {
            if (scene->entities[npc].id == entity.id) {
                return npc;
            }
        }
    }
    return WEND_NO_INDEX;
}

const wend_scene_group* wend_scene_find_group(const wend_scene* scene, uint64_t npc) {
    if (scene == NULL || npc >= scene->npc_count) {
        return NULL;
    }
    // The last group that starts at or before the NPC: earlier groups with the same start are empty.
    uint32_t low = 0;
    uint32_t high = scene->group_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (scene->groups[middle].first <= npc) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &scene->groups[low];
}

size_t wend_scene_get_npc_name(const wend_scene* scene, uint64_t npc, char* name, size_t capacity) {
    const wend_scene_group* group = wend_scene_find_group(scene, npc);
    const size_t room = name != NULL ? capacity : 0;
    if (group != NULL && group->numbered) {
        return (size_t)snprintf(name, room, "%s.%u", group->name, (uint32_t)npc - group->first);
    }
    return (size_t)snprintf(name, room, "%s", group != NULL ? group->name : "");
}
