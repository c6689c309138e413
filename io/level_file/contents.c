// What a level file holds once it is read, and copying that to a level.
#include "level_file/import.h"

uint32_t wend_level_file_get_mesh_count(const wend_level_file* file) {
    return file != NULL ? COUNT_IN(file->meshes, wend_named_mesh) : 0;
}

const wend_named_mesh* wend_level_file_get_mesh(const wend_level_file* file, uint32_t index) {
    return index < wend_level_file_get_mesh_count(file) ? (const wend_named_mesh*)file->meshes.data + index : NULL;
}

const wend_named_solid* wend_level_file_get_solid(const wend_level_file* file, uint32_t index) {
    const bool exists = file != NULL && index < COUNT_IN(file->solids, wend_named_solid);
    return exists ? (const wend_named_solid*)file->solids.data + index : NULL;
}

uint32_t wend__io_named_shape_count(const wend_level_file* file) {
    return file != NULL ? COUNT_IN(file->solids, wend_named_solid) + COUNT_IN(file->meshes, wend_named_mesh) : 0;
}

const wend_named_mesh* wend__io_shape_mesh(const wend_level_file* file, uint32_t shape) {
    const uint32_t solids = COUNT_IN(file->solids, wend_named_solid);
    return shape >= solids ? wend_level_file_get_mesh(file, shape - solids) : NULL;
}

bool wend__io_list_shape(Arena* arena, ShapeList* list, const wend_level_file* file, uint32_t shape, uint32_t id,
                         wend_shapes* shapes) {
    const wend_named_solid* solid = wend_level_file_get_solid(file, shape);
    bool has_room = false;
    if (solid != NULL) {
        wend_convex convex = solid->convex;
        convex.id = id;
        has_room = wend__io_append(arena, &list->convexes, &convex, sizeof convex);
    } else {
        wend_mesh mesh = wend__io_shape_mesh(file, shape)->mesh;
        mesh.id = id;
        has_room = wend__io_append(arena, &list->meshes, &mesh, sizeof mesh);
    }
    shapes->convexes = list->convexes.data;
    shapes->convex_count = COUNT_IN(list->convexes, wend_convex);
    shapes->meshes = list->meshes.data;
    shapes->mesh_count = COUNT_IN(list->meshes, wend_mesh);
    return has_room;
}

const wend_named_door* wend_level_file_get_door(const wend_level_file* file, uint32_t index) {
    const bool exists = file != NULL && index < COUNT_IN(file->doors, wend_named_door);
    return exists ? (const wend_named_door*)file->doors.data + index : NULL;
}

const wend_marker* wend_level_file_get_marker(const wend_level_file* file, uint32_t index) {
    const bool exists = file != NULL && index < COUNT_IN(file->markers, wend_marker);
    return exists ? (const wend_marker*)file->markers.data + index : NULL;
}

const char* wend_level_file_get_input(const wend_level_file* file, uint32_t index) {
    return file != NULL && index < file->inputs.count ? file->inputs.items[index].text : NULL;
}

const char* wend_level_file_get_note(const wend_level_file* file, uint32_t index) {
    return file != NULL && index < file->notes.count ? file->notes.items[index].text : NULL;
}

uint32_t wend_level_file_get_shape_count(const wend_level_file* file) {
    if (file == NULL) {
        return 0;
    }
    if (file->wall_map.image.pixels != NULL) {
        return 2;
    }
    return (file->heightmap.image.pixels != NULL) + wend__io_named_shape_count(file);
}

const char* wend_level_file_get_shape_name(const wend_level_file* file, uint32_t index) {
    if (index >= wend_level_file_get_shape_count(file)) {
        return NULL;
    }
    const wend_named_mesh* mesh = wend__io_shape_mesh(file, index);
    const wend_named_solid* solid = wend_level_file_get_solid(file, index);
    if (mesh != NULL || solid != NULL) {
        return mesh != NULL ? mesh->name : solid->name;
    }
    return index == 0 ? "ground" : "walls";
}

static wend_status add_shape(wend_level* level, const wend_level_file* file, uint32_t index, uint32_t id,
                             const bool* no_ground, wend_error* error) {
    const wend_named_mesh* named_mesh = wend__io_shape_mesh(file, index);
    const wend_named_solid* solid = wend_level_file_get_solid(file, index);
    if (named_mesh != NULL) {
        wend_mesh mesh = named_mesh->mesh;
        mesh.id = id;
        mesh.no_ground |= no_ground != NULL && no_ground[index];
        return wend_level_add_mesh(level, &mesh, error);
    }
    if (solid != NULL) {
        wend_convex convex = solid->convex;
        convex.id = id;
        convex.no_ground |= no_ground != NULL && no_ground[index];
        return wend_level_add_convex(level, &convex, error);
    }
    if (file->heightmap.image.pixels != NULL) {
        wend_heightmap heightmap = file->heightmap;
        heightmap.id = id;
        return wend_level_add_heightmap(level, &heightmap, error);
    }
    // The walls come with their ground.
    wend_wall_map map = file->wall_map;
    map.floor_id = id;
    map.wall_id = id + 1;
    map.no_ground_on_walls = no_ground != NULL && no_ground[1];
    return index == 0 ? wend_level_add_wall_map(level, &map, error) : WEND_OK;
}

wend_status wend__io_add_file_shape(wend_level* level, const wend_level_file* file, uint32_t index, uint32_t id,
                                    const bool* no_ground, wend_error* error) {
    wend_error cause;
    if (add_shape(level, file, index, id, no_ground, &cause) == WEND_OK) {
        return WEND_OK;
    }
    const wend_named_solid* solid = wend_level_file_get_solid(file, index);
    return FAIL_AT(error, cause.status, wend_level_file_get_input(file, 0), solid != NULL ? solid->source : NOWHERE,
                   "'%s': %s", wend_level_file_get_shape_name(file, index), cause.message);
}

static bool shape_moves(const wend_level_file* file, uint32_t shape) {
    const LevelObject* object = wend__io_shape_object(file, shape);
    const LevelObject* owner = object != NULL ? wend__io_object(file, object->owner) : NULL;
    return (object != NULL && object->is_map_door) || (owner != NULL && owner->role != ROLE_AREA);
}

wend_status wend_level_add_file(wend_level* level, const wend_level_file* file, uint32_t first_id, wend_error* error) {
    if (level == NULL || file == NULL) {
        return FAIL_NULL(error);
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < wend_level_file_get_shape_count(file) && status == WEND_OK; i++) {
        if (!shape_moves(file, i)) {
            status = wend__io_add_file_shape(level, file, i, first_id + i, NULL, error);
        }
    }
    return status;
}
