// The `schedules` section.
#include "scene/read/reader.h"

#include <stdlib.h>

typedef struct TimedEntry {
    float hour;
    uint32_t number;
    const YamlNode* node;
} TimedEntry;

// Equal hours go by their place in the file, so that the second is the one refused.
static int compare_entries(const void* a, const void* b) {
    const TimedEntry* first = a;
    const TimedEntry* second = b;
    if (first->hour != second->hour) {
        return first->hour < second->hour ? -1 : 1;
    }
    return (first->number > second->number) - (first->number < second->number);
}

// On a level the ways between slots are planned, and can join only routes that are planned too.
static void read_slot_route(SceneReader* reader, const YamlNode* node, wend_scene_slot* slot) {
    const wend_scene* scene = reader->scene;
    const bool has_level = wend__io_has_level(scene);
    slot->route = wend__io_read_reference(&reader->yaml, node, &reader->route_names, "route");
    if (has_level && slot->route != WEND_NO_INDEX && !scene->routes[slot->route].def.plan) {
        wend__io_yaml_fail(&reader->yaml, node->source,
                           "a schedule on a level needs planned routes; take 'plan: false' off route '%s'", node->text);
    }
}

// A route's name, or a place.
static void read_slot(SceneReader* reader, TimedEntry entry, wend_scene_slot* slot) {
    *slot = (wend_scene_slot){.hour = entry.hour, .route = WEND_NO_INDEX, .source = entry.node->key_source};
    if (entry.node->kind == YAML_NOTHING) {
        wend__io_yaml_fail(&reader->yaml, slot->source, "'%s' needs a route's name or a place", entry.node->key);
    } else if (entry.node->kind == YAML_SCALAR &&
               (wend__io_names_find(&reader->route_names, entry.node->text) != NULL ||
                !wend__io_names_marker(reader, entry.node))) {
        read_slot_route(reader, entry.node, slot);
    } else {
        wend__io_read_place(reader, entry.node, &slot->place);
    }
}

static void read_schedule(SceneReader* reader, const YamlNode* node, wend_scene_schedule* schedule) {
    YamlReader* yaml = &reader->yaml;
    if (node->kind != YAML_MAP || node->count == 0 || node->count > WEND_MAX_SLOTS) {
        wend__io_yaml_fail(yaml, node->key_source, "schedule '%s' needs from 1 to %d entries of 'time: route or place'",
                           node->key, WEND_MAX_SLOTS);
        return;
    }
    TimedEntry entries[WEND_MAX_SLOTS];
    uint32_t count = 0;
    for (const YamlNode* entry = node->first; entry != NULL; entry = entry->next) {
        const float hour = (float)wend__io_parse_hour(yaml, entry->key, entry->key_source);
        entries[count] = (TimedEntry){hour < 24 ? hour : 0, count, entry};
        count++;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    wend_scene_slot* slots = wend__io_scene_take(reader, count, sizeof *slots);
    for (uint32_t i = 0; i < count && yaml->status == WEND_OK; i++) {
        if (i > 0 && entries[i].hour == entries[i - 1].hour) {
            wend__io_yaml_fail(yaml, entries[i].node->key_source, "'%s' is the same time as '%s' on line %u",
                               entries[i].node->key, entries[i - 1].node->key, entries[i - 1].node->key_source.line);
        }
        read_slot(reader, entries[i], &slots[i]);
    }
    *schedule = (wend_scene_schedule){.name = wend__io_scene_keep(reader, node->key),
                                      .slots = slots,
                                      .slot_count = count,
                                      .source = node->key_source};
}

void wend__io_read_schedules(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend__io_yaml_expect(yaml, node, YAML_MAP)) {
        return;
    }
    scene->has_clock |= node->count != 0;
    scene->schedules = wend__io_scene_take(reader, node->count, sizeof *scene->schedules);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        read_schedule(reader, entry, &scene->schedules[scene->schedule_count++]);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->schedule_names, entry->key, NULL));
    }
}
