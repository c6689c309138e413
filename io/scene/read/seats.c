// The `seats` section.
#include "scene/read/reader.h"

// [x, y, z], or a map with `at`.
static void read_seat(SceneReader* reader, const YamlNode* node, wend_seat* seat) {
    static const char* const keys[] = {"at", "facing", "animation", NULL};
    YamlReader* yaml = &reader->yaml;
    const bool is_map = node->kind == YAML_MAP && wend__io_yaml_keys(yaml, node, "a seat", keys);
    seat->position = wend__io_read_point(reader, is_map ? wend__io_yaml_require(yaml, node, "a seat", "at") : node);
    seat->facing = wend__io_read_spot_facing(reader, node);
    wend__io_read_handle(reader, wend__io_yaml_get(node, "animation"), REFERENCE_ANIMATION, &seat->animation.id);
}

// How many items a list has. 0 if it is absent, or has too many.
static uint32_t count_places(YamlReader* yaml, const YamlNode* list) {
    if (list == NULL || !wend__io_yaml_expect(yaml, list, YAML_LIST)) {
        return 0;
    }
    if (list->count > WEND_MAX_SEATS) {
        wend__io_yaml_limit(yaml, list->key_source, "'%s' has at most %d places", list->key, WEND_MAX_SEATS);
    }
    return yaml->status == WEND_OK ? list->count : 0;
}

static void read_group_of_seats(SceneReader* reader, const YamlNode* node, wend_seats_def* def) {
    static const char* const keys[] = {"places", "queue", "patience", NULL};
    YamlReader* yaml = &reader->yaml;
    if (!wend__io_yaml_keys(yaml, node, "a group of seats", keys)) {
        return;
    }
    const YamlNode* places = wend__io_yaml_get(node, "places");
    const YamlNode* queue = wend__io_yaml_get(node, "queue");
    def->place_count = count_places(yaml, places);
    def->queue_count = count_places(yaml, queue);
    def->patience = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "patience"), 0, MAX_STAY_SECONDS, 0);
    if (def->place_count == 0) {
        wend__io_yaml_fail(yaml, node->key_source, "a group of seats needs 'places', and at least one");
        return;
    }
    wend_seat* seats = wend__io_scene_take(reader, def->place_count, sizeof *seats);
    wend_vec3* points = wend__io_scene_take(reader, def->queue_count, sizeof *points);
    def->places = seats;
    def->queue = points;
    for (const YamlNode* item = places->first; item != NULL && yaml->status == WEND_OK; item = item->next) {
        read_seat(reader, item, seats++);
    }
    for (const YamlNode* item = def->queue_count > 0 ? queue->first : NULL; item != NULL && yaml->status == WEND_OK;
         item = item->next) {
        *points++ = wend__io_read_point(reader, item);
    }
}

void wend__io_read_seats(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    scene->seats = wend__io_scene_take(reader, node->count, sizeof *scene->seats);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        wend_scene_seats* seats = &scene->seats[scene->seats_count++];
        *seats = (wend_scene_seats){.def = wend_seats_def_default(), .source = entry->key_source};
        seats->def.name = wend__io_scene_keep(reader, entry->key);
        read_group_of_seats(reader, entry, &seats->def);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->seats_names, entry->key, NULL));
    }
}
