// One action of the script.
#include "scene/read/reader.h"

// The keys of each verb's action, which end with null. The first is the verb's own.
static const char* const FORMS[VERB_COUNT][6] = {
    [VERB_GO_TO] = {"go_to", "at", "npc"},
    [VERB_GO_NEAR] = {"go_near", "at", "npc"},
    [VERB_WANDER] = {"wander", "at", "npc"},
    [VERB_ROUTE] = {"route", "at", "npc", "start"},
    [VERB_SCHEDULE] = {"schedule", "at", "npc"},
    [VERB_TELEPORT] = {"teleport", "at", "npc"},
    [VERB_SPEED] = {"speed", "at", "npc"},
    [VERB_AVOID] = {"avoid", "at", "npc"},
    [VERB_GAIT] = {"gait", "at", "npc"},
    [VERB_FACE] = {"face", "at", "npc"},
    [VERB_LOOK_AT] = {"look_at", "at", "npc"},
    [VERB_INVESTIGATE] = {"investigate", "at", "npc"},
    [VERB_PUSH] = {"push", "at", "npc"},
    [VERB_CHASE] = {"chase", "at", "npc"},
    [VERB_FLEE] = {"flee", "at", "npc"},
    [VERB_FOLLOW] = {"follow", "at", "npc"},
    [VERB_RETURN] = {"return", "at"},
    [VERB_LOOK_AWAY] = {"look_away", "at"},
    [VERB_DESTROY] = {"destroy", "at"},
    [VERB_PAUSE] = {"pause", "at"},
    [VERB_RESUME] = {"resume", "at"},
    [VERB_REVERSE] = {"reverse", "at"},
    [VERB_UPDATE] = {"update", "at", "to"},
    [VERB_SKIP] = {"skip", "at"},
    [VERB_OPEN] = {"open", "at"},
    [VERB_SHUT] = {"shut", "at"},
    [VERB_ADD] = {"add", "at", "to", "rotation"},
    [VERB_MOVE] = {"move", "at", "to", "rotation", "carry"},
    [VERB_REMOVE] = {"remove", "at"},
    [VERB_DEMOLISH] = {"demolish", "at"},
    [VERB_REBUILD] = {"rebuild", "at"},
};

static void refuse_without_verb(YamlReader* yaml, const YamlNode* node) {
    const char* keys[VERB_COUNT + 7] = {[VERB_COUNT] = "at", "npc", "start", "to", "rotation", "carry"};
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        keys[verb] = FORMS[verb][0];
    }
    wend__io_yaml_keys(yaml, node, "an action", keys);
    keys[VERB_COUNT] = NULL;
    wend__io_yaml_fail(yaml, node->source, "an action needs something to do; %s", wend__io_hint_words("", keys).text);
}

// The value of the action's one verb, or null.
static const YamlNode* find_verb(YamlReader* yaml, const YamlNode* node, Verb* verb) {
    const YamlNode* found = NULL;
    for (Verb candidate = 0; candidate < VERB_COUNT; candidate++) {
        const YamlNode* entry = wend__io_yaml_get(node, FORMS[candidate][0]);
        if (entry != NULL && found != NULL) {
            wend__io_yaml_fail(yaml, node->source, "an action does one thing; give '%s' and '%s' one each", found->key,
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

static void read_new_route(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    action->route = wend__io_read_reference(&reader->yaml, value, &reader->route_names, "route");
    if (action->route != WEND_NO_INDEX) {
        const uint32_t last = reader->scene->routes[action->route].def.stop_count - 1;
        action->start_stop = wend__io_yaml_whole(&reader->yaml, wend__io_yaml_get(node, "start"), last, 0);
    }
}

// `value` is that of the verb's key, and says what the NPCs of `npc` are to do.
static void read_order(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    YamlReader* yaml = &reader->yaml;
    action->npcs = wend__io_read_npc_range(reader, wend__io_yaml_require(yaml, node, "this action", "npc"));
    switch (action->verb) {
    case VERB_GO_TO:
    case VERB_GO_NEAR:
        wend__io_read_place(reader, value, &action->place);
        break;
    case VERB_WANDER:
        action->wander = wend__io_read_wander(reader, value);
        action->place.position = action->wander.center;
        break;
    case VERB_ROUTE:
        read_new_route(reader, node, value, action);
        break;
    case VERB_SCHEDULE:
        action->schedule = wend__io_read_reference(yaml, value, &reader->schedule_names, "schedule");
        break;
    case VERB_TELEPORT:
        action->place.position = wend__io_read_point(reader, value);
        break;
    case VERB_SPEED:
        action->speed = (float)wend__io_yaml_number(yaml, value, 0, WEND_MAX_SPEED, 0);
        break;
    case VERB_AVOID:
        action->avoid = wend__io_yaml_bool(yaml, value, false);
        break;
    case VERB_GAIT:
        action->gait = wend__io_read_reference(yaml, value, &reader->gait_names, "gait");
        break;
    case VERB_FACE:
        action->place.facing = wend__io_read_facing(yaml, value);
        break;
    case VERB_LOOK_AT:
        wend__io_read_target(reader, value, action);
        break;
    case VERB_PUSH:
        action->push = wend__io_yaml_vec3(yaml, value, -WEND_MAX_SPEED, WEND_MAX_SPEED);
        break;
    default:
        wend__io_read_behaviour(reader, value, action);
        break;
    }
}

// An obstacle is added as the scene has it, unless the action says otherwise.
static void read_obstacle_action(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    YamlReader* yaml = &reader->yaml;
    action->obstacle = wend__io_read_reference(yaml, value, &reader->obstacle_names, "obstacle");
    if (action->obstacle == WEND_NO_INDEX) {
        return;
    }
    const wend_obstacle_def* def = &reader->scene->obstacles[action->obstacle].def;
    const YamlNode* to =
        action->verb == VERB_MOVE ? wend__io_yaml_require(yaml, node, "a move", "to") : wend__io_yaml_get(node, "to");
    const YamlNode* rotation = wend__io_yaml_get(node, "rotation");
    action->place.position = to != NULL ? wend__io_read_point(reader, to) : def->position;
    action->rotation = rotation != NULL ? wend__io_read_rotation(yaml, rotation) : def->rotation;
    action->turns = rotation != NULL || action->verb == VERB_ADD;
    action->carries = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "carry"), false);
}

// A map's door that has been read as an obstacle still opens and shuts.
static void read_door_action(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    if ((reader->scene->def.level.with & WEND_WITH_FLOOR_DOORS) != 0 &&
        wend__io_names_find(&reader->door_names, value->text) == NULL &&
        wend__io_names_find(&reader->obstacle_names, value->text) != NULL) {
        action->verb = action->verb == VERB_OPEN ? VERB_REMOVE : VERB_ADD;
        read_obstacle_action(reader, node, value, action);
    } else {
        action->door = wend__io_read_reference(&reader->yaml, value, &reader->door_names, "door");
    }
}

// `value` is that of the verb's key.
static void read_object(SceneReader* reader, const YamlNode* node, const YamlNode* value, Action* action) {
    YamlReader* yaml = &reader->yaml;
    switch (action->verb) {
    case VERB_RETURN:
    case VERB_LOOK_AWAY:
    case VERB_DESTROY:
    case VERB_PAUSE:
    case VERB_RESUME:
    case VERB_REVERSE:
        action->npcs = wend__io_read_npc_range(reader, value);
        break;
    case VERB_UPDATE:
        action->route = wend__io_read_reference(yaml, value, &reader->route_names, "route");
        action->model = wend__io_read_reference(yaml, wend__io_yaml_require(yaml, node, "an update", "to"),
                                                &reader->route_names, "route");
        break;
    case VERB_SKIP:
        action->skip = wend_ticks_from_seconds(wend__io_yaml_number(yaml, value, 0, MAX_SECONDS, 0));
        break;
    case VERB_OPEN:
    case VERB_SHUT:
        read_door_action(reader, node, value, action);
        break;
    case VERB_ADD:
    case VERB_MOVE:
    case VERB_REMOVE:
        read_obstacle_action(reader, node, value, action);
        break;
    case VERB_DEMOLISH:
    case VERB_REBUILD:
        wend__io_read_level_shapes(reader, value, &action->shapes);
        break;
    default:
        read_order(reader, node, value, action);
        break;
    }
}

Action* wend__io_add_action(wend_scene* scene, wend_ticks time, wend_source source) {
    Action* action = &scene->actions[scene->action_count++];
    *action = (Action){.time = time,
                       .source = source,
                       .npcs.group = WEND_NO_INDEX,
                       .route = WEND_NO_INDEX,
                       .schedule = WEND_NO_INDEX,
                       .target = WEND_NO_INDEX,
                       .door = WEND_NO_INDEX,
                       .obstacle = WEND_NO_INDEX};
    return action;
}

void wend__io_read_action(SceneReader* reader, const YamlNode* node, wend_ticks time) {
    YamlReader* yaml = &reader->yaml;
    Action* action = wend__io_add_action(reader->scene, time, node->source);
    const YamlNode* value = find_verb(yaml, node, &action->verb);
    if (value != NULL && wend__io_yaml_keys(yaml, node, "this action", FORMS[action->verb])) {
        wend__io_yaml_require(yaml, node, "an action", "at");
        read_object(reader, node, value, action);
    }
}
