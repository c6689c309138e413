// The `npcs` section.
#include "scene/read/reader.h"

#include "text/words.h"

#include <stdlib.h>
#include <string.h>

static uint32_t read_body_reference(SceneReader* reader, const YamlNode* node) {
    if (node == NULL || wend__io_same_word(node->text, "default")) {
        return 0;
    }
    return wend__io_read_reference(&reader->yaml, node, &reader->body_names, "body");
}

enum {
    EVENT_KIND_COUNT = 20
};

_Static_assert(WEND_KNOWN_EVENTS == (1 << EVENT_KIND_COUNT) - 1, "each kind of event is one bit");

// One kind, a list of them, or "all".
static wend_event_kinds read_events(YamlReader* yaml, const YamlNode* node) {
    const char* words[EVENT_KIND_COUNT + 2] = {[EVENT_KIND_COUNT] = "all"};
    for (uint32_t bit = 0; bit < EVENT_KIND_COUNT; bit++) {
        words[bit] = wend_event_kind_name((wend_event_kind)(1U << bit));
    }
    wend_event_kinds events = 0;
    for (const YamlNode* item = node->kind == YAML_LIST ? node->first : node; item != NULL;
         item = wend__io_yaml_next(node, item)) {
        const uint32_t bit = wend__io_yaml_choice(yaml, item, words, 0);
        events |= bit == EVENT_KIND_COUNT ? WEND_KNOWN_EVENTS : 1U << bit;
    }
    return events;
}

// FNV-1a, so that two crowds differ without being given seeds.
static uint32_t seed_from_name(const char* name) {
    uint32_t hash = 2166136261U;
    for (; *name != '\0'; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619U;
    }
    return hash;
}

// What it does from the start: one of a route, a schedule and a wander, or else it stands at its position or
// falls in behind its leader.
static void read_occupation(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* route = wend__io_yaml_get(node, "route");
    const YamlNode* schedule = wend__io_yaml_get(node, "schedule");
    const YamlNode* wander = wend__io_yaml_get(node, "wander");
    const int count = (route != NULL) + (schedule != NULL) + (wander != NULL);
    if (count > 1) {
        wend__io_yaml_fail(yaml, node->source, "an NPC has only one of 'route', 'schedule' and 'wander'");
    } else if (count == 0 && wend__io_yaml_get(node, "position") == NULL && wend__io_yaml_get(node, "follow") == NULL) {
        wend__io_yaml_fail(yaml, node->source,
                           "an NPC needs 'route', 'schedule', 'wander', 'follow', or a 'position' to stand at");
    }
    group->route = wend__io_read_reference(yaml, route, &reader->route_names, "route");
    group->schedule = wend__io_read_reference(yaml, schedule, &reader->schedule_names, "schedule");
    group->wanders = wander != NULL;
    if (wander != NULL) {
        group->wander = wend__io_read_wander(reader, wander);
    }
}

static void read_start(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* start = wend__io_yaml_get(node, "start");
    if (group->route != WEND_NO_INDEX) {
        group->start_stop = wend__io_yaml_whole(yaml, start, reader->scene->routes[group->route].def.stop_count - 1, 0);
    } else if (start != NULL) {
        wend__io_yaml_fail(yaml, start->key_source, "'start' is a stop of a 'route', and this NPC has none");
    }
    const YamlNode* position = wend__io_yaml_get(node, "position");
    group->join = position != NULL;
    group->position = wend__io_read_point(reader, position);
    if (position != NULL && group->count > 1) {
        wend__io_yaml_fail(yaml, position->key_source, "'position' is for one NPC; a 'count' of them is spread out");
    }
}

static void read_movement(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    YamlReader* yaml = &reader->yaml;
    const float usual_speed = wend_entity_def_default().speed;
    group->speed = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "speed"), 0, WEND_MAX_SPEED, usual_speed);
    group->speed_spread = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "speed_spread"), 0, 0.99, 0);
    group->delay = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "delay"), 0, reader->scene->day_length, 0);
    group->lane = wend__io_yaml_whole(yaml, wend__io_yaml_get(node, "lane"), WEND_MAX_LANES - 1, 0);
    group->seed = wend__io_yaml_whole(yaml, wend__io_yaml_get(node, "seed"), UINT32_MAX, seed_from_name(group->name));
    group->flags = WEND_WAYPOINTS;
    if (wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "noclip"), true)) {
        group->flags |= WEND_NOCLIP;
    }
    if (wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "avoid"), false)) {
        group->flags |= WEND_AVOID;
    }
    if (wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "solid"), false)) {
        group->flags |= WEND_SOLID;
    }
    group->gait = wend__io_read_reference(yaml, wend__io_yaml_get(node, "gait"), &reader->gait_names, "gait");
    group->facing = wend__io_read_facing(yaml, wend__io_yaml_get(node, "facing"));
    group->watch = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "watch"), 0, WEND_MAX_COORDINATE, 0);
    group->priority = wend__io_yaml_whole(yaml, wend__io_yaml_get(node, "priority"), WEND_MAX_PRIORITY, 0);
    group->filter = wend__io_read_reference(yaml, wend__io_yaml_get(node, "filter"), &reader->filter_names, "filter");
}

// Any stop may play an animation, so where a scene has some, every NPC has a sprite.
static void read_sprite(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    const Names* names = &reader->animation_names;
    group->animation = wend__io_read_reference(&reader->yaml, wend__io_yaml_get(node, "animation"), names, "animation");
    group->idle_animation = wend__io_read_reference(&reader->yaml, wend__io_yaml_get(node, "idle"), names, "animation");
    if (names->count != 0) {
        group->flags |= WEND_SPRITE;
    }
}

static void read_group(SceneReader* reader, const YamlNode* node, wend_scene_group* group) {
    static const char* const keys[] = {
        "name",   "route",  "schedule", "wander",   "speed",     "speed_spread", "count",  "delay",  "lane",  "seed",
        "noclip", "body",   "start",    "position", "animation", "idle",         "events", "filter", "avoid", "chase",
        "flee",   "follow", "priority", "gait",     "solid",     "facing",       "watch",  NULL};
    YamlReader* yaml = &reader->yaml;
    if (!wend__io_yaml_keys(yaml, node, "an NPC", keys)) {
        return;
    }
    const YamlNode* name = wend__io_yaml_require(yaml, node, "an NPC", "name");
    const YamlNode* count = wend__io_yaml_get(node, "count");
    group->source = node->source;
    group->path = reader->scene->def.path;
    group->name = wend__io_scene_keep(reader, wend__io_yaml_text(yaml, name));
    read_occupation(reader, node, group);
    group->body = read_body_reference(reader, wend__io_yaml_get(node, "body"));
    group->numbered = count != NULL;
    group->first = reader->scene->npc_count;
    group->count = wend__io_yaml_whole(yaml, count, UINT32_MAX, 1);
    if (group->count > MAX_NPCS - reader->scene->npc_count) {
        wend__io_yaml_limit(yaml, node->source, "a scene holds at most %d NPCs", MAX_NPCS);
    }
    reader->scene->npc_count += group->count;
    if (yaml->status == WEND_OK) {
        wend__io_claim_name(reader, &reader->group_names, name, "NPC");
        read_start(reader, node, group);
        read_movement(reader, node, group);
        read_sprite(reader, node, group);
    }
}

// The crowd that has an NPC with a name such as "crowd.3", or null. Gives that NPC's number.
static const wend_scene_group* find_crowd(SceneReader* reader, const char* name, uint32_t* npc) {
    const Names* names = &reader->group_names;
    const char* dot = strrchr(name, '.');
    const size_t digits = dot != NULL ? strspn(dot + 1, "0123456789") : 0;
    if (digits == 0 || dot[1 + digits] != '\0' || (digits > 1 && dot[1] == '0')) {
        return NULL;
    }
    const char* stem = wend__io_copy(reader->yaml.arena, name, (size_t)(dot - name));
    const Name* found = wend__io_yaml_memory(&reader->yaml, stem != NULL) ? wend__io_names_find(names, stem) : NULL;
    const wend_scene_group* crowd = found != NULL ? &reader->scene->groups[found - names->items] : NULL;
    const unsigned long long number = strtoull(dot + 1, NULL, 10);
    if (crowd == NULL || !crowd->numbered || number >= crowd->count) {
        return NULL;
    }
    *npc = crowd->first + (uint32_t)number;
    return crowd;
}

bool wend__io_names_npc(SceneReader* reader, const char* name) {
    uint32_t npc = 0;
    return wend__io_names_find(&reader->group_names, name) != NULL || find_crowd(reader, name, &npc) != NULL;
}

NpcRange wend__io_read_npc_range(SceneReader* reader, const YamlNode* node) {
    const wend_scene_group* groups = reader->scene->groups;
    const char* name = wend__io_yaml_text(&reader->yaml, node);
    const bool is_group = name == NULL || wend__io_names_find(&reader->group_names, name) != NULL;
    uint32_t npc = 0;
    const wend_scene_group* crowd = is_group ? NULL : find_crowd(reader, name, &npc);
    if (crowd != NULL) {
        return (NpcRange){(uint32_t)(crowd - groups), npc, 1};
    }
    const uint32_t group = wend__io_read_reference(&reader->yaml, node, &reader->group_names, "NPC");
    return group != WEND_NO_INDEX ? (NpcRange){group, groups[group].first, groups[group].count}
                                  : (NpcRange){.group = group};
}

// A single NPC called "crowd.3" would share its name with one of a crowd.
static void check_numbered_name(SceneReader* reader, const wend_scene_group* group) {
    uint32_t npc = 0;
    const wend_scene_group* crowd = group->numbered ? NULL : find_crowd(reader, group->name, &npc);
    if (crowd != NULL) {
        wend__io_yaml_fail(&reader->yaml, group->source, "one of the NPCs on line %u is already called '%s'",
                           crowd->source.line, group->name);
    }
}

void wend__io_read_npcs(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend__io_yaml_expect(yaml, node, YAML_LIST)) {
        return;
    }
    scene->groups = wend__io_scene_take(reader, node->count, sizeof *scene->groups);
    for (const YamlNode* item = node->first; item != NULL && yaml->status == WEND_OK; item = item->next) {
        read_group(reader, item, &scene->groups[scene->group_count++]);
    }
    for (uint32_t i = 0; i < scene->group_count && yaml->status == WEND_OK; i++) {
        check_numbered_name(reader, &scene->groups[i]);
    }
}

void wend__io_read_events(SceneReader* reader, const YamlNode* npcs) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* item = npcs != NULL ? npcs->first : NULL;
    for (uint32_t i = 0; i < reader->scene->group_count && yaml->status == WEND_OK; i++) {
        // A map's monsters come last, and have no entry.
        const YamlNode* events = item != NULL ? wend__io_yaml_get(item, "events") : NULL;
        reader->scene->groups[i].events =
            events != NULL ? read_events(yaml, events) : wend__io_usual_events(reader->scene, i);
        item = item != NULL ? item->next : NULL;
    }
}
