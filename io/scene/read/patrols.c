// The routes and the monsters that a TrenchBroom map brings to a scene. They follow the scene's own.
#include "scene/read/reader.h"

#include "level_file/import.h"

// A longer copy of one of the scene's arrays, or null.
static void* extend(SceneReader* reader, const void* items, uint32_t count, uint32_t more, size_t size) {
    Buffer longer = {0};
    Arena* arena = &reader->scene->arena;
    const bool has_room = wend__io_reserve(arena, &longer, ((size_t)count + more) * size) &&
                          (count == 0 || wend__io_append(arena, &longer, items, count * size));
    return wend__io_yaml_memory(&reader->yaml, has_room) ? longer.data : NULL;
}

void wend__io_adopt_routes(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    scene->own_route_count = scene->route_count;
    if (reader->yaml.status != WEND_OK || scene->level_file == NULL || scene->level_file->routes.size == 0) {
        return;
    }
    const wend_scene_route* offered = scene->level_file->routes.data;
    const uint32_t count = COUNT_IN(scene->level_file->routes, wend_scene_route);
    scene->routes = extend(reader, scene->routes, scene->route_count, count, sizeof *offered);
    for (uint32_t i = 0; i < count && reader->yaml.status == WEND_OK; i++) {
        if (wend__io_names_find(&reader->route_names, offered[i].def.name) == NULL) {
            scene->routes[scene->route_count++] = offered[i];
            wend__io_yaml_memory(
                &reader->yaml, wend__io_names_set(reader->yaml.arena, &reader->route_names, offered[i].def.name, NULL));
        }
    }
}

static wend_scene_group monster_group(const SceneReader* reader, const Monster* monster) {
    const wend_scene* scene = reader->scene;
    const wend_scene_route* offered = (const wend_scene_route*)scene->level_file->routes.data + monster->route;
    const Names* names = &reader->route_names;
    const uint32_t route = (uint32_t)(wend__io_names_find(names, offered->def.name) - names->items);
    const bool replaced = route < scene->own_route_count;
    return (wend_scene_group){.name = monster->name,
                              .first = scene->npc_count,
                              .count = 1,
                              .route = route,
                              .start_stop = replaced ? 0 : monster->start_stop,
                              .speed = wend_entity_def_default().speed,
                              .flags = WEND_WAYPOINTS | WEND_NOCLIP,
                              .join = true,
                              .position = monster->position,
                              .source = monster->source,
                              .path = offered->path,
                              .schedule = WEND_NO_INDEX,
                              .animation = WEND_NO_INDEX,
                              .idle_animation = WEND_NO_INDEX,
                              .filter = WEND_NO_INDEX,
                              .gait = WEND_NO_INDEX};
}

void wend__io_adopt_monsters(SceneReader* reader) {
    wend_scene* scene = reader->scene;
    if (reader->yaml.status != WEND_OK || scene->level_file == NULL || scene->level_file->monsters.size == 0) {
        return;
    }
    const Monster* monsters = scene->level_file->monsters.data;
    const uint32_t count = COUNT_IN(scene->level_file->monsters, Monster);
    scene->groups = extend(reader, scene->groups, scene->group_count, count, sizeof *scene->groups);
    for (uint32_t i = 0; i < count && reader->yaml.status == WEND_OK; i++) {
        scene->groups[scene->group_count++] = monster_group(reader, &monsters[i]);
        scene->npc_count++;
        scene->monster_count++;
    }
}
