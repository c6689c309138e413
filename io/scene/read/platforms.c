// The `platforms` section.
#include "level_file/import.h"
#include "scene/read/reader.h"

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
            stop->position = wend__io_read_point(reader, wend__io_yaml_require(yaml, item, "a platform's stop", "at"));
            stop->wait =
                (float)wend__io_yaml_number(yaml, wend__io_yaml_get(item, "wait"), 0, WEND_MAX_PLATFORM_SECONDS, 0);
            stop->has_landing = landing != NULL;
            stop->landing = wend__io_read_point(reader, landing);
        }
    }
}

static void read_platform(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"size", "boxes", "shapes", "color", "speed", "stops", "area", "value", NULL};
    YamlReader* yaml = &reader->yaml;
    const uint32_t index = reader->scene->platform_count;
    wend_scene_platform* platform = &reader->scene->platforms[reader->scene->platform_count++];
    *platform = (wend_scene_platform){.def = wend_platform_def_default(), .source = node->key_source};
    wend_platform_def* def = &platform->def;
    def->name = wend__io_scene_keep(reader, node->key);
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

void wend__io_read_platforms(SceneReader* reader, const YamlNode* node) {
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    reader->scene->platforms = wend__io_scene_take(reader, node->count, sizeof(wend_scene_platform));
    for (const YamlNode* entry = node->first; entry != NULL && reader->yaml.status == WEND_OK; entry = entry->next) {
        read_platform(reader, entry);
    }
}

// The scene gives the centre of a platform's shapes at each stop, and the world takes offsets from where they are
// drawn.
static void settle_platform(wend_platform_def* def) {
    const wend_bounds box = wend__io_drawn_bounds(&def->shapes);
    wend_platform_stop* stops = (wend_platform_stop*)def->stops; // the scene's own
    for (uint32_t i = 0; i < def->stop_count && box.min.x <= box.max.x; i++) {
        stops[i].position.x -= (box.min.x + box.max.x) / 2;
        stops[i].position.y -= (box.min.y + box.max.y) / 2;
        stops[i].position.z -= (box.min.z + box.max.z) / 2;
    }
}

void wend__io_settle_platforms(SceneReader* reader) {
    for (uint32_t i = 0; i < reader->scene->platform_count && reader->yaml.status == WEND_OK; i++) {
        settle_platform(&reader->scene->platforms[i].def);
    }
}
