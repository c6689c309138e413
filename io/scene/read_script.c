// The `script` section.
#include "scene/description.h"

#include <stdlib.h>
#include <string.h>

// The keys of each verb's action, which end with null. The first is the verb's own.
static const char* const FORMS[VERB_COUNT][5] = {
    [VERB_GO_TO] = {"go_to", "at", "npc"},
    [VERB_WANDER] = {"wander", "at", "npc"},
    [VERB_ROUTE] = {"route", "at", "npc", "start"},
    [VERB_SCHEDULE] = {"schedule", "at", "npc"},
    [VERB_TELEPORT] = {"teleport", "at", "npc"},
    [VERB_SPEED] = {"speed", "at", "npc"},
    [VERB_PAUSE] = {"pause", "at"},
    [VERB_RESUME] = {"resume", "at"},
    [VERB_REVERSE] = {"reverse", "at"},
    [VERB_UPDATE] = {"update", "at", "to"},
    [VERB_SKIP] = {"skip", "at"},
};

static void refuse_without_verb(YamlReader* yaml, const YamlNode* node) {
    const char* keys[VERB_COUNT + 5] = {[VERB_COUNT] = "at", "npc", "start", "to"};
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        keys[verb] = FORMS[verb][0];
    }
    wend_io_refuse_unsupported(yaml, node, "open");
    wend_io_refuse_unsupported(yaml, node, "shut");
    wend_io_yaml_keys(yaml, node, "an action", keys);
    keys[VERB_COUNT] = NULL;
    wend_io_yaml_fail(yaml, node->source, "an action needs something to do; %s", wend_io_hint_words("", keys).text);
}

// The value of the action's one verb, or null.
static const YamlNode* find_verb(YamlReader* yaml, const YamlNode* node, Verb* verb) {
    const YamlNode* found = NULL;
    for (Verb candidate = 0; candidate < VERB_COUNT; candidate++) {
        const YamlNode* entry = wend_io_yaml_get(node, FORMS[candidate][0]);
        if (entry != NULL && found != NULL) {
            wend_io_yaml_fail(yaml, node->source, "an action does one thing; give '%s' and '%s' one each", found->key,
                              entry->key);
        } else if (entry != NULL) {
            found = entry;
            *verb = candidate;
        }
    }
    if (found == NULL) {
        refuse_without_verb(yaml, node);
    }
    return found;
}

// Seconds, or with a colon a time of day: the first time that the clock shows it.
static wend_ticks read_moment(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || strchr(node->text, ':') == NULL) {
        return wend_ticks_from_seconds(wend_io_yaml_number(&reader->yaml, node, 0, MAX_SECONDS, 0));
    }
    const double hours = wend_io_parse_hour(&reader->yaml, node->text, node->source) - reader->scene->start_hour;
    return wend_ticks_from_seconds((hours < 0 ? hours + 24 : hours) * reader->scene->day_length / 24);
}

// An NPC, a whole crowd, or one of a crowd.
static void read_target(SceneReader* reader, const YamlNode* node, Action* action) {
    const char* name = wend_io_yaml_text(&reader->yaml, node);
    if (name == NULL) {
        return;
    }
    const bool is_group = wend_io_names_find(&reader->group_names, name) != NULL;
    const wend_scene_group* crowd = is_group ? NULL : wend_io_find_crowd(reader, name, &action->first);
    if (crowd != NULL) {
        action->group = (uint32_t)(crowd - reader->scene->groups);
        action->count = 1;
        return;
    }
    action->group = wend_io_read_reference(&reader->yaml, node, &reader->group_names, "NPC");
    if (action->group != WEND_NO_INDEX) {
        action->first = reader->scene->groups[action->group].first;
        action->count = reader->scene->groups[action->group].count;
    }
}

static void read_new_route(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    action->route = wend_io_read_reference(&reader->yaml, value, &reader->route_names, "route");
    if (action->route != WEND_NO_INDEX) {
        const uint32_t last = reader->scene->routes[action->route].def.stop_count - 1;
        action->start_stop = wend_io_yaml_whole(&reader->yaml, wend_io_yaml_get(node, "start"), last, 0);
    }
}

// `value` is that of the verb's key.
static void read_object(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    YamlReader* yaml = &reader->yaml;
    switch (action->verb) {
    case VERB_GO_TO:
        wend_io_read_place(reader, value, &action->place);
        break;
    case VERB_WANDER:
        action->wander = wend_io_read_wander(yaml, value);
        action->place.position = action->wander.center;
        break;
    case VERB_ROUTE:
        read_new_route(reader, node, value, action);
        break;
    case VERB_SCHEDULE:
        action->schedule = wend_io_read_reference(yaml, value, &reader->schedule_names, "schedule");
        break;
    case VERB_TELEPORT:
        action->place.position = wend_io_read_point(yaml, value);
        break;
    case VERB_SPEED:
        action->speed = (float)wend_io_yaml_number(yaml, value, 0, WEND_MAX_SPEED, 0);
        break;
    case VERB_UPDATE:
        action->route = wend_io_read_reference(yaml, value, &reader->route_names, "route");
        action->model = wend_io_read_reference(yaml, wend_io_yaml_require(yaml, node, "an update", "to"),
                                               &reader->route_names, "route");
        return;
    case VERB_SKIP:
        action->skip = wend_ticks_from_seconds(wend_io_yaml_number(yaml, value, 0, MAX_SECONDS, 0));
        return;
    default: // The value names the NPCs.
        read_target(reader, value, action);
        return;
    }
    read_target(reader, wend_io_yaml_require(yaml, node, "this action", "npc"), action);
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

static void read_action(SceneReader* reader, Cue cue, Action* action) {
    YamlReader* yaml = &reader->yaml;
    *action = (Action){.time = cue.time,
                       .source = cue.node->source,
                       .group = WEND_NO_INDEX,
                       .route = WEND_NO_INDEX,
                       .schedule = WEND_NO_INDEX};
    const YamlNode* value = find_verb(yaml, cue.node, &action->verb);
    if (value != NULL && wend_io_yaml_keys(yaml, cue.node, "this action", FORMS[action->verb])) {
        wend_io_yaml_require(yaml, cue.node, "an action", "at");
        read_object(reader, cue.node, value, action);
    }
}

void wend_io_read_script(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend_io_yaml_expect(yaml, node, YAML_LIST)) {
        return;
    }
    Cue* cues = wend_io_take(yaml->arena, node->count, sizeof *cues);
    if (cues == NULL) {
        wend_io_yaml_memory(yaml, false);
        return;
    }
    uint32_t count = 0;
    for (const YamlNode* item = node->first; item != NULL; item = item->next, count++) {
        cues[count] = (Cue){read_moment(reader, wend_io_yaml_get(item, "at")), item, count};
    }
    qsort(cues, count, sizeof *cues, compare_cues);
    scene->actions = wend_io_scene_take(reader, count, sizeof *scene->actions);
    for (uint32_t i = 0; i < count && yaml->status == WEND_OK; i++) {
        read_action(reader, cues[i], &scene->actions[scene->action_count++]);
    }
}
