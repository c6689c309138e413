// Adding a placed mesh to a level file, for all the formats that have meshes.
#include "level_file/import.h"

#include "text/words.h"

#include <math.h>
#include <string.h>

enum {
    MANY_CARD_TRIANGLES = 40
};

// Metres. A card of grass or leaves is upright, higher than a step, and smaller than a wall.
static const float LEAST_CARD = 0.4F;
static const float LARGEST_CARD = 3;

wend_bounds wend__io_bounds_join(wend_bounds a, wend_bounds b) {
    return (wend_bounds){{fminf(a.min.x, b.min.x), fminf(a.min.y, b.min.y), fminf(a.min.z, b.min.z)},
                         {fmaxf(a.max.x, b.max.x), fmaxf(a.max.y, b.max.y), fmaxf(a.max.z, b.max.z)}};
}

wend_bounds wend__io_bounds_of(const wend_vec3* points, uint32_t count) {
    wend_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        box = wend__io_bounds_join(box, (wend_bounds){points[i], points[i]});
    }
    return box;
}

wend_bounds wend__io_shape_bounds(const wend_level_file* file, uint32_t shape) {
    const wend_named_solid* solid = wend_level_file_get_solid(file, shape);
    const wend_named_mesh* mesh = wend__io_shape_mesh(file, shape);
    return solid != NULL ? wend__io_bounds_of(solid->convex.points, solid->convex.point_count)
                         : wend__io_bounds_of((const wend_vec3*)mesh->mesh.vertices, mesh->mesh.vertex_count);
}

static bool is_card(const wend_vec3 corners[3]) {
    const wend_bounds box = wend__io_bounds_of(corners, 3);
    const float height = box.max.y - box.min.y;
    const float width = fmaxf(box.max.x - box.min.x, box.max.z - box.min.z);
    const float shadow = (corners[1].x - corners[0].x) * (corners[2].z - corners[0].z) -
                         (corners[1].z - corners[0].z) * (corners[2].x - corners[0].x);
    return height > LEAST_CARD && fmaxf(height, width) < LARGEST_CARD && fabsf(shadow) < 0.5F * height * width;
}

static void survey_triangles(LevelImport* import, const PlacedMesh* mesh, LevelObject* area) {
    const wend_bounds whole = wend__io_bounds_of(mesh->vertices, mesh->vertex_count);
    for (const uint32_t* index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        const wend_vec3 corners[] = {mesh->vertices[index[0]], mesh->vertices[index[1]], mesh->vertices[index[2]]};
        if (area != NULL) {
            wend__io_add_footprint(import, area, (Footprint){corners, 3, whole.min.y, whole.max.y});
        } else if (is_card(corners)) {
            import->card_name = import->card_count++ == 0 ? mesh->name : import->card_name;
        }
    }
}

wend_status wend__io_add_mesh(LevelImport* import, PlacedMesh mesh) {
    wend_level_file* file = import->file;
    const LevelObject* object = wend__io_object(file, mesh.object);
    if (mesh.index_count == 0) {
        return WEND_OK;
    }
    mesh.name = wend__io_copy(&file->arena, mesh.name, strlen(mesh.name));
    if (mesh.name == NULL) {
        return FAIL_MEMORY(import->error);
    }
    LevelObject* area = wend__io_area_of(file, object);
    if (area != NULL || (mesh.is_see_through && object->owner == WEND_NO_INDEX)) {
        survey_triangles(import, &mesh, area);
    }
    const wend_named_mesh named = {.name = mesh.name,
                                   .mesh = {.vertices = &mesh.vertices->x,
                                            .vertex_count = mesh.vertex_count,
                                            .indices32 = mesh.indices,
                                            .index_count = mesh.index_count,
                                            .no_ground = object->no_ground}};
    const bool kept =
        object->is_ignored || (wend__io_append(&file->arena, &file->meshes, &named, sizeof named) &&
                               wend__io_append(&file->arena, &file->mesh_objects, &mesh.object, sizeof mesh.object));
    return kept ? WEND_OK : FAIL_MEMORY(import->error);
}

void wend__io_add_edge(LevelImport* import, LevelObject* object, const double from[3], const double to[3]) {
    wend_vec3 ends[2];
    if (wend__io_try_point(import, from, &ends[0]) && wend__io_try_point(import, to, &ends[1])) {
        import->out_of_memory |= !wend__io_append(&import->file->arena, &object->edges, ends, sizeof ends);
    }
}

wend_status wend__io_count_triangles(LevelImport* import, uint64_t more) {
    import->triangle_count += more;
    return import->triangle_count <= WEND_MAX_SHAPES
               ? WEND_OK
               : FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path,
                         "has more than %d triangles, counting every instance of a mesh", WEND_MAX_SHAPES);
}

void wend__io_note_cards(LevelImport* import) {
    if (import->card_count >= MANY_CARD_TRIANGLES) {
        const char* name = import->card_name;
        wend__io_note(import, NOWHERE,
                      "about %u small see-through cards, such as '%s', are solid and may block the way; leave them out "
                      "with --exclude '%.*s*', or give them the property wend_ignore",
                      import->card_count / 2, name, (int)wend__io_split_number(name).stem_length, name);
    }
}
