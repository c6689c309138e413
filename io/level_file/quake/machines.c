// Lifts, teleporters, double doors and doors in floors. Each changes a map's paths, so it is read only on request. It
// then gets the properties that a designer could have given it.
#include "level_file/quake/map.h"
#include "text/words.h"

#include <math.h>
#include <stdio.h>

// As in the game, in its units and seconds. Without a `height`, a lift sinks until only its lip shows.
enum {
    LIFT_SPEED = 150,
    LIFT_LIP = 8,
    LIFT_WAIT = 3,
    DOOR_DONT_LINK = 4, // A spawn flag.
    MAX_LINKED_DOORS = 4096,
};

// Metres.
static const float LEAST_FLOOR_WIDTH = 0.75F;

typedef struct Machines {
    const QuakeMap* map;
    Names targets;       // The first entity with each target name that has a place.
    uint32_t counts[32]; // Of what could be read, by the bit of its feature.
} Machines;

static LevelObject* entity_object(const Machines* machines, const MapEntity* entity) {
    return wend__io_object(machines->map->import->file, map_object(machines->map, entity));
}

// Whether a feature is asked for. If not, it counts the entity for a note.
static bool is_asked(Machines* machines, wend_level_feature feature) {
    const bool asked = (machines->map->import->options.with & feature) != 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        machines->counts[bit] += !asked && (uint32_t)feature == 1U << bit;
    }
    return asked;
}

// The designer's own properties go first.
static void suggest(const Machines* machines, const MapEntity* entity, const char* key, const char* value) {
    LevelObject* object = entity_object(machines, entity);
    if (wend__io_property(object, key) == NULL) {
        wend__io_set_property(machines->map->import, object, key, value);
    }
}

static void suggest_number(const Machines* machines, const MapEntity* entity, const char* key, double value) {
    suggest(machines, entity, key, wend__io_format_number(value, 9).text);
}

typedef struct PointText {
    char text[128];
} PointText;

static PointText format_point(wend_vec3 point) {
    PointText text;
    (void)snprintf(text.text, sizeof text.text, "[%s, %s, %s]", wend__io_format_number(point.x, 9).text,
                   wend__io_format_number(point.y, 9).text, wend__io_format_number(point.z, 9).text);
    return text;
}

static void give_role(const Machines* machines, const MapEntity* entity, Role role, const char* name) {
    LevelObject* object = entity_object(machines, entity);
    wend__io_set_property(machines->map->import, object, wend__io_role_keys[role], name);
    object->role = role;
    object->owner = role != ROLE_LINK ? map_object(machines->map, entity) : WEND_NO_INDEX;
}

// A lift is drawn at the top of its way.
static void mark_lift(Machines* machines, const MapEntity* entity) {
    LevelImport* import = machines->map->import;
    const double unit = import->options.scale;
    const double height = wend__io_map_number(entity, "height");
    const double speed = wend__io_map_number(entity, "speed");
    const double way = height != 0 ? height * unit : entity->bounds.max.y - entity->bounds.min.y - LIFT_LIP * unit;
    if (!is_asked(machines, WEND_WITH_LIFTS)) {
        return;
    }
    if (!(fabs(way) >= unit && fabs(way) <= WEND_MAX_COORDINATE && speed * unit <= WEND_MAX_SPEED)) {
        wend__io_note(import, entity->source, "this lift stands where it is drawn; check its 'height' and 'speed'");
        return;
    }
    const wend_vec3 top = bounds_center(entity->bounds);
    char stops[320];
    (void)snprintf(stops, sizeof stops, "[{at: %s, wait: %d}, {at: %s, wait: %d}]",
                   format_point((wend_vec3){top.x, (float)(top.y - way), top.z}).text, LIFT_WAIT,
                   format_point(top).text, LIFT_WAIT);
    give_role(machines, entity, ROLE_PLATFORM, "true");
    suggest(machines, entity, "stops", stops);
    suggest_number(machines, entity, "speed", (speed > 0 ? speed : LIFT_SPEED) * unit);
}

static void mark_teleporter(Machines* machines, const MapEntity* entity) {
    const Name* target = wend__io_names_find(&machines->targets, wend__io_map_value(entity, "target"));
    if (target == NULL || !is_asked(machines, WEND_WITH_TELEPORTERS)) {
        return;
    }
    const wend_vec3 middle = bounds_center(entity->bounds);
    give_role(machines, entity, ROLE_LINK, "true");
    suggest(machines, entity, "kind", "teleport");
    suggest(machines, entity, "from", format_point((wend_vec3){middle.x, entity->bounds.min.y, middle.z}).text);
    suggest(machines, entity, "to", format_point(entity_object(machines, target->value)->position).text);
}

// A trapdoor or a bridge: it is wide enough to walk on, and wider than it is high.
static bool lies_flat(const MapEntity* door) {
    const wend_bounds box = door->bounds;
    const float width = fminf(box.max.x - box.min.x, box.max.z - box.min.z);
    return width >= LEAST_FLOOR_WIDTH && width > 1.5F * (box.max.y - box.min.y);
}

static bool is_leaf(const Machines* machines, const MapEntity* entity) {
    const LevelObject* object = entity_object(machines, entity);
    const double flags = wend__io_map_number(entity, "spawnflags");
    return object->is_map_door && object->role != ROLE_OBSTACLE && map_has_bounds(entity) &&
           wend__io_same_word(wend__io_map_value(entity, "classname"), "func_door") &&
           !(flags > 0 && fmod(flags, 2 * DOOR_DONT_LINK) >= DOOR_DONT_LINK);
}

static bool bounds_touch(wend_bounds a, wend_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static const char* door_name(const LevelObject* object) {
    return object->role == ROLE_DOOR && wend__io_role_name(object) != NULL ? wend__io_role_name(object) : object->name;
}

// The game moves doors that touch as one. That door has the name of its first leaf.
static void join_leaves(Machines* machines) {
    const QuakeMap* map = machines->map;
    const MapEntity* leaves[MAX_LINKED_DOORS];
    uint32_t count = 0;
    for (const MapEntity* entity = map->entities;
         entity < map->entities + map->entity_count && count < MAX_LINKED_DOORS; entity++) {
        if (!is_leaf(machines, entity)) {
            continue;
        }
        uint32_t other = 0;
        while (other < count && !bounds_touch(leaves[other]->bounds, entity->bounds)) {
            other++;
        }
        const char* name = other < count ? door_name(entity_object(machines, leaves[other])) : NULL;
        if (name != NULL && !wend__io_same_word(name, door_name(entity_object(machines, entity))) &&
            is_asked(machines, WEND_WITH_DOUBLE_DOORS)) {
            give_role(machines, entity, ROLE_DOOR, name);
            give_role(machines, leaves[other], ROLE_DOOR, name);
        }
        leaves[count++] = entity;
    }
}

static void note_unread(const Machines* machines) {
    static const char* const remarks[] = {
        "", "lifts stand where they are drawn",           "teleporters lead nowhere",
        "", "the leaves of double doors open one by one", "doors that lie flat are no ground"};
    for (uint32_t bit = 0; bit < sizeof remarks / sizeof remarks[0]; bit++) {
        if (machines->counts[bit] != 0) {
            wend__io_note(machines->map->import, NOWHERE, "%s, unless the map is read --with %s: %u", remarks[bit],
                          wend_level_feature_name((wend_level_feature)(1U << bit)), machines->counts[bit]);
        }
    }
}

void wend__io_mark_machines(const QuakeMap* map) {
    Machines machines = {.map = map};
    for (const MapEntity* entity = map->entities + map->entity_count; entity-- > map->entities;) {
        const char* name = wend__io_map_value(entity, "targetname");
        if (name[0] != '\0' && !entity->left_out && entity_object(&machines, entity)->is_placed &&
            !map_has_bounds(entity)) {
            map->import->out_of_memory |= !wend__io_names_set(&map->import->scratch, &machines.targets, name, entity);
        }
    }
    for (const MapEntity* entity = map->entities; entity < map->entities + map->entity_count; entity++) {
        const char* class_name = wend__io_map_value(entity, "classname");
        const LevelObject* object = entity_object(&machines, entity);
        if (object->role != ROLE_NONE || object->is_ignored || !map_has_bounds(entity)) {
            continue;
        }
        if (wend__io_starts_with(class_name, "func_plat")) {
            mark_lift(&machines, entity);
        } else if (wend__io_same_word(class_name, "trigger_teleport")) {
            mark_teleporter(&machines, entity);
        } else if (object->is_map_door && lies_flat(entity) && is_asked(&machines, WEND_WITH_FLOOR_DOORS)) {
            give_role(&machines, entity, ROLE_OBSTACLE, "true");
        }
    }
    join_leaves(&machines);
    note_unread(&machines);
}
