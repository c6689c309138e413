// The `platforms` section, and the lifts that a TrenchBroom map brings.
#include <math.h>

#include "level_file/import.h"
#include "scene/read/reader.h"

static wend_scene_platform* add_platform(SceneReader* reader, const char* name, const char* path, wend_source source) {
    wend_scene_platform* platform = &reader->scene->platforms[reader->scene->platform_count++];
    *platform = (wend_scene_platform){.def = wend_platform_def_default(), .source = source, .path = path};
    platform->def.name = wend__io_scene_keep(reader, name);
    wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, &reader->platform_names, name, NULL));
    return platform;
}

static void read_platform_stops(SceneReader* reader, const YamlNode* list, wend_platform_def* def) {
    static const char* const keys[] = {"at", "wait", "landing", NULL};
    YamlReader* yaml = &reader->yaml;
    if (list == NULL) {
        return;
    }
    if (!wend__io_yaml_expect(yaml, list, YAML_LIST) || list->count < 2 || list->count > WEND_MAX_PLATFORM_STOPS) {
        wend__io_yaml_fail(yaml, list->key_source, "a platform needs from 2 to %d stops", WEND_MAX_PLATFORM_STOPS);
    }
    wend_platform_stop* stops = wend__io_scene_take(reader, list->count, sizeof *stops);
    def->stops = stops;
    for (const YamlNode* item = list->first; item != NULL && yaml->status == WEND_OK; item = item->next) {
        if (wend__io_yaml_keys(yaml, item, "a platform's stop", keys)) {
            wend_platform_stop* stop = &stops[def->stop_count++];
            const YamlNode* landing = wend__io_yaml_get(item, "landing");
            stop->position = wend__io_read_point(yaml, wend__io_yaml_require(yaml, item, "a platform's stop", "at"));
            stop->wait =
                (float)wend__io_yaml_number(yaml, wend__io_yaml_get(item, "wait"), 0, WEND_MAX_PLATFORM_SECONDS, 0);
            stop->has_landing = landing != NULL;
            stop->landing = wend__io_read_point(yaml, landing);
        }
    }
}

static void read_platform(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"size", "boxes", "shapes", "color", "speed", "stops", "area", "value", NULL};
    YamlReader* yaml = &reader->yaml;
    const uint32_t index = reader->scene->platform_count;
    wend_platform_def* def = &add_platform(reader, node->key, reader->scene->def.path, node->key_source)->def;
    if (!wend__io_yaml_keys(yaml, node, "a platform", keys)) {
        return;
    }
    const YamlNode* size = wend__io_yaml_get(node, "size");
    const YamlNode* shapes = wend__io_yaml_get(node, "shapes");
    wend_scene_shape shape = wend__io_painted_shape(yaml, node, def->name);
    shape.platform = index;
    def->shapes = wend__io_read_boxes(reader, wend__io_yaml_get(node, "boxes"), shape);
    if ((size != NULL) + (def->shapes.box_count != 0) + (wend__io_yaml_first(shapes) != NULL) != 1) {
        wend__io_yaml_fail(yaml, node->source, "a platform needs one of 'size', 'boxes' and 'shapes'");
    }
    wend_box* box = size != NULL ? wend__io_scene_take(reader, 1, sizeof *box) : NULL;
    if (box != NULL) {
        box->size = wend__io_yaml_vec3(yaml, size, 0, 2.0 * WEND_MAX_COORDINATE);
        wend__io_list_box(reader, node, shape, box);
        def->shapes = (wend_shapes){.boxes = box, .box_count = 1};
    }
    wend__io_claim_shapes(reader, shapes, (Owner){OWNER_PLATFORM, index});
    def->speed = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "speed"), 1e-3, WEND_MAX_SPEED, def->speed);
    def->area_kind = wend__io_read_area_kind(reader, wend__io_yaml_get(node, "area"));
    def->value = wend__io_read_user_value(yaml, wend__io_yaml_get(node, "value"));
    read_platform_stops(reader, wend__io_yaml_require(yaml, node, "a platform", "stops"), def);
}

// A lift whose brushes the scene has taken for a platform of its own is left to that.
static void adopt_lift(SceneReader* reader, const wend_named_platform* lift) {
    wend_scene* scene = reader->scene;
    const wend_shapes* shapes = &lift->def.shapes;
    if (!wend__io_open_file_owners(reader) || scene->file_owners[shapes->convexes[0].id - 1].kind != OWNER_LEVEL) {
        return;
    }
    if (wend__io_names_find(&reader->platform_names, lift->def.name) != NULL) {
        wend__io_yaml_fail(&reader->yaml, NOWHERE,
                           "platform '%s' has the name of a lift of %s; give it another, or those 'shapes'",
                           lift->def.name, scene->level_path);
    }
    for (uint32_t i = 0; i < shapes->convex_count; i++) {
        scene->file_owners[shapes->convexes[i].id - 1] = (Owner){OWNER_PLATFORM, scene->platform_count};
    }
    wend_platform_def* def = &add_platform(reader, lift->def.name, scene->level_path, lift->source)->def;
    *def = lift->def;
    def->shapes = (wend_shapes){0};
}

void wend__io_read_platforms(SceneReader* reader, const YamlNode* node) {
    wend_scene* scene = reader->scene;
    const bool listed = wend__io_expect_on_level(reader, node);
    const uint32_t offered =
        scene->level_file != NULL ? COUNT_IN(scene->level_file->platforms, wend_named_platform) : 0;
    scene->platforms =
        wend__io_scene_take(reader, (listed ? node->count : 0) + (size_t)offered, sizeof *scene->platforms);
    for (const YamlNode* entry = listed ? node->first : NULL; entry != NULL && reader->yaml.status == WEND_OK;
         entry = entry->next) {
        read_platform(reader, entry);
    }
    for (uint32_t i = 0; i < offered && reader->yaml.status == WEND_OK; i++) {
        adopt_lift(reader, wend_level_file_get_platform(scene->level_file, i));
    }
}

static void bounds_take(wend_bounds* bounds, const float* points, uint32_t count) {
    for (const float* p = points; p < points + 3 * (size_t)count; p += 3) {
        bounds->min = (wend_vec3){fminf(bounds->min.x, p[0]), fminf(bounds->min.y, p[1]), fminf(bounds->min.z, p[2])};
        bounds->max = (wend_vec3){fmaxf(bounds->max.x, p[0]), fmaxf(bounds->max.y, p[1]), fmaxf(bounds->max.z, p[2])};
    }
}

// The scene gives the centre of a platform's shapes at each stop, and the world takes offsets from where they are
// drawn.
static void settle_platform(wend_platform_def* def) {
    wend_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < def->shapes.mesh_count; i++) {
        bounds_take(&box, def->shapes.meshes[i].vertices, def->shapes.meshes[i].vertex_count);
    }
    for (uint32_t i = 0; i < def->shapes.convex_count; i++) {
        bounds_take(&box, &def->shapes.convexes[i].points->x, def->shapes.convexes[i].point_count);
    }
    wend_platform_stop* stops = (wend_platform_stop*)def->stops; // the scene's own
    for (uint32_t i = 0; i < def->stop_count && box.min.x <= box.max.x; i++) {
        stops[i].position.x -= (box.min.x + box.max.x) / 2;
        stops[i].position.y -= (box.min.y + box.max.y) / 2;
        stops[i].position.z -= (box.min.z + box.max.z) / 2;
    }
}

void wend__io_settle_platforms(SceneReader* reader, const YamlNode* node) {
    for (uint32_t i = 0; node != NULL && i < node->count && reader->yaml.status == WEND_OK; i++) {
        settle_platform(&reader->scene->platforms[i].def);
    }
}
