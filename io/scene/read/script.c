// The `script` section: its actions in order of time.
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

// Seconds, or with a colon a time of day: the first time that the clock shows it.
static wend_ticks read_moment(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || strchr(node->text, ':') == NULL) {
        return wend_ticks_from_seconds(wend__io_yaml_number(&reader->yaml, node, 0, MAX_SECONDS, 0));
    }
    const double hours = wend__io_parse_hour(&reader->yaml, node->text, node->source) - reader->scene->start_hour;
    return wend_ticks_from_seconds((hours < 0 ? hours + 24 : hours) * reader->scene->day_length / 24);
}

// An action in the order of the file, before it is read into its place in the order of time.
typedef struct Cue {
    wend_ticks time;
    const YamlNode* node;
    uint32_t number;
} Cue;

static int compare_cues(const void* a, const void* b) {
    const Cue* first = a;
    const Cue* second = b;
    if (first->time != second->time) {
        return first->time < second->time ? -1 : 1;
    }
    return (first->number > second->number) - (first->number < second->number);
}

static void read_actions(SceneReader* reader, const YamlNode* list) {
    YamlReader* yaml = &reader->yaml;
    Cue* cues = wend__io_take(yaml->arena, list->count, sizeof *cues);
    if (cues == NULL) {
        wend__io_yaml_memory(yaml, false);
        return;
    }
    uint32_t count = 0;
    for (const YamlNode* item = list->first; item != NULL; item = item->next, count++) {
        cues[count] = (Cue){read_moment(reader, wend__io_yaml_get(item, "at")), item, count};
    }
    qsort(cues, count, sizeof *cues, compare_cues);
    for (uint32_t i = 0; i < count && yaml->status == WEND_OK; i++) {
        wend__io_read_action(reader, cues[i].node, cues[i].time);
    }
}

// What an entry of `npcs` chases, flees or follows is an action of time 0.
static void read_first_behaviour(SceneReader* reader, const YamlNode* npc, uint32_t index) {
    const wend_scene_group* group = &reader->scene->groups[index];
    Verb verb = VERB_COUNT;
    const YamlNode* value = wend__io_find_behaviour(&reader->yaml, npc, &verb);
    if (value == NULL) {
        return;
    }
    Action* action = wend__io_add_action(reader->scene, 0, value->key_source);
    reader->scene->behaviour_count++;
    action->verb = verb;
    action->npcs = (NpcRange){index, group->first, group->count};
    wend__io_read_behaviour(reader, value, action);
    if (wend__io_falls_in(group) && action->target >= group->first) {
        wend__io_yaml_fail(
            &reader->yaml, value->source,
            "NPC '%s' starts behind its leader, so list the leader before it, or give it a 'route' or a 'position'",
            group->name);
    }
}

static uint32_t count_behaviours(YamlReader* yaml, const YamlNode* npcs) {
    uint32_t count = 0;
    for (const YamlNode* item = wend__io_yaml_first(npcs); item != NULL; item = item->next) {
        Verb verb = VERB_COUNT;
        count += wend__io_find_behaviour(yaml, item, &verb) != NULL;
    }
    return count;
}

// An obstacle is added only while it is away, and moved or removed only while it is there.
static void check_presence(SceneReader* reader) {
    const wend_scene* scene = reader->scene;
    YamlReader* yaml = &reader->yaml;
    bool* changed = wend__io_take(yaml->arena, scene->obstacle_count, sizeof *changed);
    wend__io_yaml_memory(yaml, changed != NULL);
    for (uint32_t i = 0; i < scene->action_count && changed != NULL && yaml->status == WEND_OK; i++) {
        const Action* action = &scene->actions[i];
        if (action->obstacle == WEND_NO_INDEX) {
            continue;
        }
        const wend_scene_obstacle* obstacle = &scene->obstacles[action->obstacle];
        const bool present = obstacle->present != changed[action->obstacle];
        if (present == (action->verb == VERB_ADD)) {
            wend__io_yaml_fail(yaml, action->source, "obstacle '%s' is %s at %g s; %s", obstacle->def.name,
                               present ? "already there" : "not there", wend_ticks_to_seconds(action->time),
                               present ? "'move' it, 'remove' it first, or give it 'present: false'"
                                       : "'add' it first");
        }
        changed[action->obstacle] ^= action->verb != VERB_MOVE;
    }
}

void wend__io_read_script(SceneReader* reader, const YamlNode* node, const YamlNode* npcs) {
    YamlReader* yaml = &reader->yaml;
    const bool listed = node != NULL && wend__io_yaml_expect(yaml, node, YAML_LIST);
    if (yaml->status != WEND_OK) {
        return;
    }
    const size_t count = (size_t)count_behaviours(yaml, npcs) + (listed ? node->count : 0);
    reader->scene->actions = wend__io_scene_take(reader, count, sizeof(Action));
    uint32_t group = 0;
    for (const YamlNode* item = wend__io_yaml_first(npcs); item != NULL && yaml->status == WEND_OK; item = item->next) {
        read_first_behaviour(reader, item, group++);
    }
    if (listed) {
        read_actions(reader, node);
        check_presence(reader);
    }
}
