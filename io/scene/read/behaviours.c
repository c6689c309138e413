// `chase`, `flee` and `follow`, of an NPC or in the script, and `investigate`.
#include "scene/read/reader.h"

enum {
    MAX_FORMATION_REACH = 100 // Metres from the leader, back or aside.
};

static const double USUAL_SPACING = 1.2;

static float read_amount(YamlReader* yaml, const YamlNode* map, const char* key, double most, float fallback) {
    return (float)wend__io_yaml_number(yaml, wend__io_yaml_get(map, key), 0, most, fallback);
}

void wend__io_read_target(SceneReader* reader, const YamlNode* node, Action* action) {
    const bool is_marker = wend__io_names_marker(reader, node) && !wend__io_names_npc(reader, node->text);
    if (node != NULL && (node->kind == YAML_LIST || is_marker) && action->verb != VERB_FOLLOW) {
        action->place.position = wend__io_read_point(reader, node);
        return;
    }
    const NpcRange target = wend__io_read_npc_range(reader, node);
    if (node == NULL || target.group == WEND_NO_INDEX) {
        return;
    }
    if (target.count != 1) {
        wend__io_yaml_fail(&reader->yaml, node->source, "'%s' is a crowd of %u; name one NPC, such as '%s.0'",
                           node->text, target.count, node->text);
    } else if (action->npcs.count == 1 && action->npcs.first == target.first) {
        wend__io_yaml_fail(&reader->yaml, node->source, "NPC '%s' cannot chase, flee, follow or look at itself",
                           node->text);
    }
    action->target = target.first;
}

// A value is its target alone, or a map with the target under the first of `keys`.
static void read_aim(SceneReader* reader, const YamlNode* node, const char* what, const char* const* keys,
                     Action* action) {
    if (node->kind != YAML_MAP) {
        wend__io_read_target(reader, node, action);
    } else if (wend__io_yaml_keys(&reader->yaml, node, what, keys)) {
        wend__io_read_target(reader, wend__io_yaml_require(&reader->yaml, node, what, keys[0]), action);
    }
}

static void read_chase(SceneReader* reader, const YamlNode* node, Action* action) {
    static const char* const keys[] = {"target", "speed", "distance", "give_up", "once", "leash", "home", NULL};
    YamlReader* yaml = &reader->yaml;
    read_aim(reader, node, "a chase", keys, action);
    wend_chase_def* def = &action->chase;
    *def = wend_chase_def_default();
    def->point = action->place.position;
    def->speed = read_amount(yaml, node, "speed", WEND_MAX_SPEED, def->speed);
    def->distance = read_amount(yaml, node, "distance", WEND_MAX_COORDINATE, def->distance);
    def->give_up = read_amount(yaml, node, "give_up", WEND_MAX_COORDINATE, def->give_up);
    def->once = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "once"), def->once);
    def->leash = read_amount(yaml, node, "leash", WEND_MAX_COORDINATE, def->leash);
    const YamlNode* home = wend__io_yaml_get(node, "home");
    action->has_home = home != NULL;
    if (home != NULL) {
        def->home = wend__io_read_point(reader, home);
    }
    if (home != NULL && def->leash == 0) {
        wend__io_yaml_fail(yaml, home->source, "'home' needs a 'leash', the metres that the NPC may go from it");
    }
    if (def->give_up != 0 && def->give_up <= def->distance) {
        wend__io_yaml_fail(yaml, node->source, "'give_up' must be further than the 'distance' of %g m", def->distance);
    }
}

static void read_flight(SceneReader* reader, const YamlNode* node, Action* action) {
    static const char* const keys[] = {"target", "speed", "distance", "once", NULL};
    YamlReader* yaml = &reader->yaml;
    read_aim(reader, node, "a flight", keys, action);
    wend_flee_def* def = &action->flee;
    *def = wend_flee_def_default();
    def->point = action->place.position;
    def->speed = read_amount(yaml, node, "speed", WEND_MAX_SPEED, def->speed);
    def->distance = read_amount(yaml, node, "distance", WEND_MAX_COORDINATE, def->distance);
    def->once = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "once"), def->once);
}

static void check_reach(YamlReader* yaml, const YamlNode* node, const Action* action) {
    for (uint32_t npc = action->npcs.first; wend__io_range_has(action->npcs, npc) && yaml->status == WEND_OK; npc++) {
        const wend_follow_def place =
            npc != action->target ? wend__io_formation_place(action, npc) : action->formation.front;
        if (place.behind > MAX_FORMATION_REACH || place.right > MAX_FORMATION_REACH ||
            place.right < -MAX_FORMATION_REACH) {
            wend__io_yaml_fail(yaml, node->source,
                               "a formation of %u, %u abreast and %g m apart, reaches more than %d m from its leader",
                               wend__io_follower_count(action), action->formation.abreast, action->formation.spacing,
                               MAX_FORMATION_REACH);
        }
    }
}

static void read_formation(SceneReader* reader, const YamlNode* node, Action* action) {
    static const char* const keys[] = {"leader", "behind", "right", "speed", "abreast", "spacing", NULL};
    const double far = MAX_FORMATION_REACH;
    YamlReader* yaml = &reader->yaml;
    read_aim(reader, node, "a formation", keys, action);
    Formation* formation = &action->formation;
    wend_follow_def* front = &formation->front;
    *front = wend_follow_def_default();
    front->behind = read_amount(yaml, node, "behind", far, front->behind);
    front->right = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "right"), -far, far, front->right);
    front->speed = read_amount(yaml, node, "speed", WEND_MAX_SPEED, front->speed);
    formation->spacing = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "spacing"), 0.1, far, USUAL_SPACING);
    formation->abreast = wend__io_yaml_whole(yaml, wend__io_yaml_get(node, "abreast"), WEND_MAX_ENTITIES, 2);
    if (formation->abreast == 0) {
        wend__io_yaml_fail(yaml, node->source, "'abreast' must be 1 or more");
        return;
    }
    check_reach(yaml, node, action);
}

// A point, or a map with `at`.
static void read_investigation(SceneReader* reader, const YamlNode* node, Action* action) {
    YamlReader* yaml = &reader->yaml;
    static const char* const keys[] = {"at", "radius", "wait", "duration", NULL};
    const bool is_map = node->kind == YAML_MAP && wend__io_yaml_keys(yaml, node, "an investigation", keys);
    wend_investigate_def* def = &action->investigate;
    *def = wend_investigate_def_default();
    def->point = action->place.position =
        wend__io_read_point(reader, is_map ? wend__io_yaml_require(yaml, node, "an investigation", "at") : node);
    def->radius = read_amount(yaml, node, "radius", MAX_SPREAD, def->radius);
    def->wait = read_amount(yaml, node, "wait", MAX_STAY_SECONDS, def->wait);
    def->duration = read_amount(yaml, node, "duration", MAX_STAY_SECONDS, def->duration);
}

void wend__io_read_behaviour(SceneReader* reader, const YamlNode* node, Action* action) {
    if (!wend__io_has_level(reader->scene)) {
        wend__io_yaml_fail(&reader->yaml, node->key_source, "'%s' needs a 'level', and this scene has none", node->key);
    } else if (action->verb == VERB_CHASE) {
        read_chase(reader, node, action);
    } else if (action->verb == VERB_INVESTIGATE) {
        read_investigation(reader, node, action);
    } else if (action->verb == VERB_FLEE) {
        read_flight(reader, node, action);
    } else {
        read_formation(reader, node, action);
    }
}

const YamlNode* wend__io_find_behaviour(YamlReader* yaml, const YamlNode* npc, Verb* verb) {
    static const struct {
        const char* key;
        Verb verb;
    } behaviours[] = {{"chase", VERB_CHASE}, {"flee", VERB_FLEE}, {"follow", VERB_FOLLOW}};
    const YamlNode* found = NULL;
    for (size_t i = 0; i < sizeof behaviours / sizeof *behaviours; i++) {
        const YamlNode* entry = wend__io_yaml_get(npc, behaviours[i].key);
        if (entry != NULL && found != NULL) {
            wend__io_yaml_fail(yaml, npc->source, "an NPC has only one of 'chase', 'flee' and 'follow'");
        } else if (entry != NULL) {
            found = entry;
            *verb = behaviours[i].verb;
        }
    }
    return found;
}
