// The `areas` and `filters` sections.
#include "scene/read/reader.h"

#include "text/words.h"

static const char GROUND[] = "ground";

// Metres over and under a box that count as within it, so that one which is laid flat on the ground takes it in.
static const float BOX_MARGIN = 0.25F;

static void read_box_part(SceneReader* reader, const YamlNode* node, wend_area_def* part) {
    static const char* const keys[] = {"center", "size", "rotation", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_vec3* points = wend__io_scene_take(reader, 4, sizeof *points);
    if (!wend__io_yaml_keys(yaml, node, "an area without an 'outline'", keys)) {
        return;
    }
    const wend_box box = wend__io_read_extent(reader, node, "an area without an 'outline'");
    if (box.rotation.x != 0 || box.rotation.z != 0) {
        wend__io_yaml_fail(yaml, node->source, "an area turns only about Y, as by 'rotation: [0, 30, 0]'");
    } else if (box.size.x == 0 || box.size.z == 0) {
        wend__io_yaml_fail(yaml, node->source, "an area needs a 'size' whose x and z are more than 0");
    }
    const wend_vec3 ahead = wend__io_direction(box.rotation.y);
    for (int i = 0; i < 4; i++) {
        const float x = (i == 0 || i == 3 ? -0.5F : 0.5F) * box.size.x;
        const float z = (i < 2 ? -0.5F : 0.5F) * box.size.z;
        points[i] = (wend_vec3){box.center.x + x * ahead.z + z * ahead.x, 0, box.center.z - x * ahead.x + z * ahead.z};
    }
    part->points = points;
    part->point_count = 4;
    part->min_y = box.center.y - box.size.y / 2 - BOX_MARGIN;
    part->max_y = box.center.y + box.size.y / 2 + BOX_MARGIN;
}

static float read_coordinate(YamlReader* yaml, const YamlNode* node, float fallback) {
    return (float)wend__io_yaml_number(yaml, node, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE, fallback);
}

// [x, z], or [x, y, z] as anywhere else.
static wend_vec3 read_corner(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    if (wend__io_names_marker(reader, node)) {
        return wend__io_read_point(reader, node);
    }
    if (node->kind != YAML_LIST || node->count < 2 || node->count > 3) {
        wend__io_yaml_fail(yaml, node->source, "a corner of an 'outline' is [x, z], or [x, y, z]");
        return (wend_vec3){0};
    }
    if (node->count == 3) {
        return wend__io_read_point(reader, node);
    }
    const float x = read_coordinate(yaml, node->first, 0);
    return (wend_vec3){x, 0, read_coordinate(yaml, node->first->next, 0)};
}

static void read_outline_part(SceneReader* reader, const YamlNode* node, const YamlNode* outline, wend_area_def* part) {
    static const char* const keys[] = {"outline", "min_y", "max_y", NULL};
    YamlReader* yaml = &reader->yaml;
    wend__io_yaml_keys(yaml, node, "an area with an 'outline'", keys);
    if (!wend__io_yaml_expect(yaml, outline, YAML_LIST) || outline->count < 3 ||
        outline->count > WEND_MAX_AREA_POINTS) {
        wend__io_yaml_fail(yaml, outline->key_source, "an 'outline' needs from 3 to %d corners", WEND_MAX_AREA_POINTS);
        return;
    }
    wend_vec3* points = wend__io_scene_take(reader, outline->count, sizeof *points);
    for (const YamlNode* item = outline->first; item != NULL && points != NULL; item = item->next) {
        points[part->point_count++] = read_corner(reader, item);
    }
    part->points = points;
    part->min_y = read_coordinate(yaml, wend__io_yaml_get(node, "min_y"), part->min_y);
    part->max_y = read_coordinate(yaml, wend__io_yaml_get(node, "max_y"), part->max_y);
    if (part->min_y > part->max_y) {
        wend__io_yaml_fail(yaml, node->source, "'min_y' is above 'max_y'");
    }
}

// One part, a list of them, or none for a kind that only links have.
static void read_area(SceneReader* reader, const YamlNode* node, uint32_t kind) {
    const uint32_t most = node->kind == YAML_LIST ? node->count : 1;
    wend_area_def* parts = wend__io_scene_take(reader, most, sizeof *parts);
    wend_scene_area* area = &reader->scene->areas[kind - 1];
    *area =
        (wend_scene_area){.name = wend__io_scene_keep(reader, node->key), .parts = parts, .source = node->key_source};
    area->handles = wend__io_scene_take(reader, most, sizeof *area->handles);
    for (const YamlNode* item = wend__io_yaml_first(node); item != NULL && reader->yaml.status == WEND_OK;
         item = wend__io_yaml_next(node, item)) {
        wend_area_def* part = &parts[area->part_count++];
        *part = wend_area_def_default();
        part->kind = kind;
        const YamlNode* outline = wend__io_yaml_get(item, "outline");
        if (outline != NULL) {
            read_outline_part(reader, item, outline, part);
        } else {
            read_box_part(reader, item, part);
        }
    }
}

void wend__io_read_areas(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->area_names, GROUND, NULL));
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    scene->areas = wend__io_scene_take(reader, node->count, sizeof *scene->areas);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        if (wend__io_same_word(entry->key, GROUND)) {
            wend__io_yaml_fail(yaml, entry->key_source, "'%s' is what lies outside every area; choose another name",
                               GROUND);
        } else if (scene->area_count + 1 == WEND_AREA_KINDS) {
            wend__io_yaml_fail(yaml, entry->key_source,
                               "a scene has at most %d kinds of area, but each may have many parts",
                               WEND_AREA_KINDS - 1);
        } else {
            read_area(reader, entry, ++scene->area_count);
            wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->area_names, entry->key, NULL));
        }
    }
}

// "ground" is a keyword, so like the others it may be in any case.
uint32_t wend__io_read_area_kind(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || wend__io_same_word(node->text, GROUND)) {
        return 0;
    }
    const uint32_t kind = wend__io_read_reference(&reader->yaml, node, &reader->area_names, "area");
    return kind != WEND_NO_INDEX ? kind : 0;
}

static void read_filter(SceneReader* reader, const YamlNode* node, wend_filter_def* def) {
    static const char* const keys[] = {"costs", "ban", "wait_at_doors", NULL};
    YamlReader* yaml = &reader->yaml;
    if (node->kind == YAML_NOTHING || !wend__io_yaml_keys(yaml, node, "a filter", keys)) {
        return;
    }
    const YamlNode* costs = wend__io_yaml_get(node, "costs");
    const bool has_costs = costs != NULL && wend__io_yaml_expect(yaml, costs, YAML_MAP);
    for (const YamlNode* entry = has_costs ? costs->first : NULL; entry != NULL; entry = entry->next) {
        const YamlNode name = {.kind = YAML_SCALAR, .text = entry->key, .key = costs->key, .source = entry->key_source};
        const uint32_t kind = wend__io_read_area_kind(reader, &name);
        def->costs[kind] = (float)wend__io_yaml_number(yaml, entry, 1, WEND_MAX_COST, 1);
    }
    const YamlNode* ban = wend__io_yaml_get(node, "ban");
    for (const YamlNode* item = wend__io_yaml_first(ban); item != NULL; item = wend__io_yaml_next(ban, item)) {
        def->banned[wend__io_read_area_kind(reader, item)] = true;
    }
    def->wait_at_doors = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "wait_at_doors"), false);
}

void wend__io_read_filters(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    if (node->count > WEND_MAX_FILTERS) {
        wend__io_yaml_limit(yaml, node->key_source, "a scene has at most %d filters", WEND_MAX_FILTERS);
    }
    scene->filters = wend__io_scene_take(reader, node->count, sizeof *scene->filters);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        wend_scene_filter* filter = &scene->filters[scene->filter_count++];
        *filter = (wend_scene_filter){.name = wend__io_scene_keep(reader, entry->key),
                                      .def = wend_filter_def_default(),
                                      .source = entry->key_source};
        read_filter(reader, entry, &filter->def);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->filter_names, entry->key, NULL));
    }
}
