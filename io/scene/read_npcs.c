// The `npcs` section.
#include "scene/description.h"

#include "text/words.h"

#include <stdlib.h>
#include <string.h>

// The index of what a node refers to by name. The fallback is 0.
static uint32_t read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what) {
    const char* name = wend_io_yaml_text(yaml, node);
    if (name == NULL) {
        return 0;
    }
    const Name* found = wend_io_names_find(names, name);
    if (found == NULL) {
        const Hint hint = wend_io_hint_names(name, names);
        wend_io_yaml_fail(yaml, node->source, "there is no %s called '%s'; %s", what, name, hint.text);
        return 0;
    }
    return (uint32_t)(found - names->items);
}

static uint32_t read_body_reference(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || wend_io_same_word(node->text, "default")) {
        return 0;
    }
    return read_reference(&reader->yaml, node, &reader->body_names, "body");
}

// One kind, or a list of them.
static wend_event_kinds read_events(YamlReader* yaml, const YamlNode* node) {
    static const char* const words[] = {"arrived", "named", "finished", "blocked", NULL};
    static const wend_event_kind kinds[] = {WEND_EVENT_ARRIVED, WEND_EVENT_NAMED, WEND_EVENT_FINISHED,
                                            WEND_EVENT_BLOCKED};
    if (node->kind != YAML_LIST) {
        return kinds[wend_io_yaml_choice(yaml, node, words, 0)];
    }
    wend_event_kinds events = 0;
    for (const YamlNode* item = node->first; item != NULL; item = item->next) {
        events |= kinds[wend_io_yaml_choice(yaml, item, words, 0)];
    }
    return events;
}

// Listening has a price on the fast path, so an NPC listens only for what can happen to it.
static wend_event_kinds default_events(const wend_scene_group* group, const wend_route_def* route) {
    wend_event_kinds events = group->join || (group->flags & WEND_NOCLIP) == 0 ? WEND_EVENT_BLOCKED : 0;
    for (uint32_t i = 0; i < route->stop_count; i++) {
        if (route->stops[i].event != NULL) {
            return events | WEND_EVENT_NAMED;
        }
    }
    return events;
}

static void read_movement(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    YamlReader* yaml = &reader->yaml;
    const wend_route_def* route = &reader->scene->routes[group->route].def;
    const float usual_speed = wend_entity_def_default().speed;
    group->speed = (float)wend_io_yaml_number(yaml, wend_io_yaml_get(node, "speed"), 0, WEND_MAX_SPEED, usual_speed);
    group->start_stop = wend_io_yaml_whole(yaml, wend_io_yaml_get(node, "start"), route->stop_count - 1, 0);
    group->flags = WEND_WAYPOINTS;
    if (wend_io_yaml_bool(yaml, wend_io_yaml_get(node, "noclip"), true)) {
        group->flags |= WEND_NOCLIP;
    }
    const YamlNode* position = wend_io_yaml_get(node, "position");
    group->join = position != NULL;
    group->position = wend_io_yaml_vec3(yaml, position, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
    if (position != NULL && group->count > 1) {
        wend_io_yaml_fail(yaml, position->key_source,
                          "'position' is for one NPC; a 'count' of them is spread along the route");
    }
    const YamlNode* events = wend_io_yaml_get(node, "events");
    group->events = events != NULL ? read_events(yaml, events) : default_events(group, route);
}

static void read_group(SceneReader* reader, const YamlNode* node, Names* names, wend_scene_group* group) {
    static const char* const keys[] = {"name", "route", "speed",    "count",  "noclip",
                                       "body", "start", "position", "events", NULL};
    YamlReader* yaml = &reader->yaml;
    if (!wend_io_yaml_keys(yaml, node, "an NPC", keys)) {
        return;
    }
    const YamlNode* name = wend_io_yaml_require(yaml, node, "an NPC", "name");
    const YamlNode* route = wend_io_yaml_require(yaml, node, "an NPC", "route");
    const YamlNode* count = wend_io_yaml_get(node, "count");
    group->source = node->source;
    group->path = reader->scene->def.path;
    group->name = wend_io_scene_keep(reader, wend_io_yaml_text(yaml, name));
    group->route = read_reference(yaml, route, &reader->route_names, "route");
    group->body = read_body_reference(reader, wend_io_yaml_get(node, "body"));
    group->numbered = count != NULL;
    group->first = reader->scene->npc_count;
    group->count = wend_io_yaml_whole(yaml, count, WEND_MAX_ENTITIES, 1);
    reader->scene->npc_count += group->count;
    if (reader->scene->npc_count > WEND_MAX_ENTITIES) {
        wend_io_yaml_fail(yaml, node->source, "a scene holds at most %d NPCs", WEND_MAX_ENTITIES);
    }
    if (yaml->status == WEND_OK) {
        wend_io_claim_name(reader, names, name, "NPC");
        read_movement(reader, node, group);
    }
}

// A single NPC called "crowd.3" would share its name with one of a crowd. `names` is in the order of the groups.
static void check_numbered_name(SceneReader* reader, const Names* names, const wend_scene_group* group) {
    const char* dot = strrchr(group->name, '.');
    const size_t digits = dot != NULL ? strspn(dot + 1, "0123456789") : 0;
    if (group->numbered || digits == 0 || dot[1 + digits] != '\0' || (digits > 1 && dot[1] == '0')) {
        return;
    }
    const char* stem = wend_io_copy(reader->yaml.arena, group->name, (size_t)(dot - group->name));
    const Name* found = wend_io_yaml_memory(&reader->yaml, stem != NULL) ? wend_io_names_find(names, stem) : NULL;
    const wend_scene_group* crowd = found != NULL ? &reader->scene->groups[found - names->items] : NULL;
    if (crowd != NULL && crowd->numbered && strtoull(dot + 1, NULL, 10) < crowd->count) {
        wend_io_yaml_fail(&reader->yaml, group->source, "one of the NPCs on line %u is already called '%s'",
                          crowd->source.line, group->name);
    }
}

void wend_io_read_npcs(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend_io_yaml_expect(yaml, node, YAML_LIST)) {
        return;
    }
    Names names = {0};
    scene->groups = wend_io_scene_take(reader, node->count, sizeof *scene->groups);
    for (const YamlNode* item = node->first; item != NULL && yaml->status == WEND_OK; item = item->next) {
        read_group(reader, item, &names, &scene->groups[scene->group_count++]);
    }
    for (uint32_t i = 0; i < scene->group_count && yaml->status == WEND_OK; i++) {
        check_numbered_name(reader, &names, &scene->groups[i]);
    }
}
