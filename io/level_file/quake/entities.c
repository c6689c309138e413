// Which of a map's entities and brushes are part of the level.
#include "level_file/quake/map.h"
#include "text/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    UNITS_PER_METRE = 32,
    NOT_IN_ANY_SKILL = 256 | 512 | 1024, // Spawn flags.
    MAX_NESTING = 256,                   // Of groups, which a damaged file could have in a ring.
    MAX_LINES_LISTED = 5,
};

// Why brushes that a designer may expect to be solid are not, or may not be where they are drawn.
typedef enum Remark {
    REMARK_DOOR,
    REMARK_TRAIN,
    REMARK_DEATHMATCH,
    REMARK_NONE,
} Remark;

typedef struct Tally {
    uint32_t count;
    char lines[80];
} Tally;

typedef struct MapImport {
    QuakeMap map;
    Names groups; // Layers and groups, by their id.
    const MapEntity* world;
    Tally tallies[REMARK_NONE];
} MapImport;

typedef struct ClassRule {
    const char* prefix;
    bool solid;
    Remark remark;
} ClassRule;

static ClassRule class_rule(const char* class_name) {
    static const ClassRule rules[] = {
        {"trigger_", false, REMARK_NONE},
        {"func_illusionary", false, REMARK_NONE},
        {"func_detail_illusionary", false, REMARK_NONE},
        {"func_water", false, REMARK_NONE},
        {"func_areaportal", false, REMARK_NONE},
        {"func_ladder", false, REMARK_NONE},
        {"func_door", true, REMARK_DOOR},
        {"func_train", false, REMARK_TRAIN},
        {"func_tracktrain", false, REMARK_TRAIN},
        {"func_killbox", false, REMARK_NONE},
        {"func_friction", false, REMARK_NONE},
        {"func_mortar_field", false, REMARK_NONE},
        {"func_tankcontrols", false, REMARK_NONE},
        {"func_traincontrols", false, REMARK_NONE},
        {"func_vehiclecontrols", false, REMARK_NONE},
        {"func_buyzone", false, REMARK_NONE},
        {"func_bomb_target", false, REMARK_NONE},
        {"func_hostage_rescue", false, REMARK_NONE},
        {"func_vip_safetyzone", false, REMARK_NONE},
        {"func_escapezone", false, REMARK_NONE},
        {"game_zone_player", false, REMARK_NONE},
        {"env_bubbles", false, REMARK_NONE},
        {"wend_area", false, REMARK_NONE},
    };
    for (size_t i = 0; i < sizeof rules / sizeof rules[0]; i++) {
        if (wend__io_starts_with(class_name, rules[i].prefix)) {
            return rules[i];
        }
    }
    return (ClassRule){"", true, REMARK_NONE};
}

static void tally(MapImport* reader, Remark remark, wend_source source) {
    if (remark == REMARK_NONE) {
        return;
    }
    Tally* kind = &reader->tallies[remark];
    const size_t length = strlen(kind->lines);
    if (++kind->count <= MAX_LINES_LISTED) {
        (void)snprintf(kind->lines + length, sizeof kind->lines - length, "%s%u", length != 0 ? ", " : "", source.line);
    }
}

static void note_tallies(const MapImport* reader) {
    static const char* const remarks[] = {
        [REMARK_DOOR] = "doors are open unless a scene shuts them",
        [REMARK_TRAIN] = "trains are left out",
        [REMARK_DEATHMATCH] = "brush entities for deathmatch alone are left out",
    };
    for (int i = 0; i < REMARK_NONE; i++) {
        const Tally* kind = &reader->tallies[i];
        if (kind->count != 0) {
            wend__io_note(reader->map.import, NOWHERE, "%s: %u, on %s %s%s", remarks[i], kind->count,
                          kind->count == 1 ? "line" : "lines", kind->lines,
                          kind->count > MAX_LINES_LISTED ? ", ..." : "");
        }
    }
}

static bool is_value_excluded(const MapImport* reader, const MapEntity* entity, const char* key) {
    const char* name = wend__io_map_value(entity, key);
    return wend__io_is_excluded(reader->map.import, name, strlen(name));
}

// The group or layer that holds an entity, or null for a layer. The world stands for the default layer.
static const MapEntity* find_holder(const MapImport* reader, const MapEntity* entity) {
    const Name* holder = wend__io_names_find(&reader->groups, wend__io_map_value(entity, "_tb_group"));
    if (holder == NULL) {
        holder = wend__io_names_find(&reader->groups, wend__io_map_value(entity, "_tb_layer"));
    }
    if (holder != NULL) {
        return holder->value;
    }
    const bool is_layer =
        entity == reader->world || wend__io_same_word(wend__io_map_value(entity, "_tb_type"), "_tb_layer");
    return is_layer ? NULL : reader->world;
}

// Every name is offered to `exclude`, even once the answer is known, so that each counts as matched.
static bool is_excluded(const MapImport* reader, const MapEntity* entity) {
    bool excluded = is_value_excluded(reader, entity, "classname");
    excluded |= is_value_excluded(reader, entity, "targetname");
    for (int depth = 0; entity != NULL && depth < MAX_NESTING; depth++, entity = find_holder(reader, entity)) {
        excluded |= is_value_excluded(reader, entity, "_tb_name");
        excluded |= wend__io_map_number(entity, "_tb_layer_omit_from_export") != 0;
    }
    return excluded;
}

static bool is_for_deathmatch(const MapEntity* entity) {
    const double flags = wend__io_map_number(entity, "spawnflags");
    return flags > 0 && flags < UINT32_MAX && ((uint32_t)flags & NOT_IN_ANY_SKILL) == NOT_IN_ANY_SKILL;
}

static const char* choose_name(const MapEntity* entity) {
    static const char* const keys[] = {"targetname", "_tb_name", "classname"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const char* name = wend__io_map_value(entity, keys[i]);
        if (name[0] != '\0') {
            return name;
        }
    }
    return "brush";
}

// Whether an entity is one of wend's own, such as a `wend_stop`.
static bool is_of_wend(const MapEntity* entity) {
    return wend__io_starts_with(wend__io_map_value(entity, "classname"), PROPERTY_PREFIX);
}

// An entity lies at its `origin`, and faces its `angle`: degrees from +X towards +Y. Without an angle it faces -Y, as
// an object that has not been turned does.
static Transform entity_transform(const MapEntity* entity) {
    double origin[3] = {NAN, NAN, NAN};
    double angles[3] = {0, -90, 0};
    if (!wend__io_parse_triple(wend__io_map_value(entity, "origin"), origin)) {
        origin[0] = NAN;
    }
    if (wend__io_map_value(entity, "angle")[0] != '\0') {
        angles[1] = wend__io_map_number(entity, "angle");
    } else {
        wend__io_parse_triple(wend__io_map_value(entity, "angles"), angles);
    }
    const double turn = (angles[1] + 90) * (3.14159265358979323846 / 180);
    return (Transform){
        {{cos(turn), -sin(turn), 0, origin[0]}, {sin(turn), cos(turn), 0, origin[1]}, {0, 0, 1, origin[2]}}};
}

// What a class says of an entity that has properties for wend, as if that were a property too.
static const char* implied_role(const MapEntity* entity, const LevelObject* object) {
    const char* class_name = wend__io_map_value(entity, "classname");
    const bool has_keys =
        COUNT_IN(object->properties, Property) >
        (uint32_t)(wend__io_property(object, "ignore") != NULL) + (wend__io_property(object, "no_ground") != NULL);
    if (is_of_wend(entity)) {
        return wend__io_same_word(class_name, "wend_marker") ? NULL : class_name + strlen(PROPERTY_PREFIX);
    }
    const bool is_door = object->is_map_door && wend__io_property(object, "obstacle") == NULL &&
                         wend__io_property(object, "platform") == NULL;
    return !has_keys ? NULL : is_door ? "door" : wend__io_same_word(class_name, "worldspawn") ? "scene" : NULL;
}

// What moves or is marked needs a name of its own. Without a target name it is called by its class and line, as a
// monster is.
static wend_status add_object(MapImport* reader, MapEntity* entity) {
    LevelImport* import = reader->map.import;
    const char* class_name = wend__io_map_value(entity, "classname");
    const MapProperty* properties = entity->properties.data;
    const bool is_door = class_rule(class_name).remark == REMARK_DOOR;
    const char* target = wend__io_map_value(entity, "targetname");
    char placed[96];
    (void)snprintf(placed, sizeof placed, "%.64s:%u", class_name, entity->source.line);
    const Transform transform = entity_transform(entity);
    LevelObject* object = wend__io_add_object(import, target[0] != '\0' ? target : placed, WEND_NO_INDEX, &transform);
    if (object == NULL) {
        return FAIL_MEMORY(import->error);
    }
    const bool excluded = is_excluded(reader, entity);
    object->is_excluded = entity->left_out = excluded || is_for_deathmatch(entity);
    object->source = entity->source;
    object->has_mesh = entity->brushes.size + entity->patches.size != 0;
    object->is_map_door = is_door;
    for (uint32_t i = 0; i < COUNT_IN(entity->properties, MapProperty); i++) {
        wend__io_offer_property(import, object, properties[i].key, properties[i].value);
    }
    const char* role = implied_role(entity, object);
    if (role != NULL && wend__io_property(object, role) == NULL) {
        wend__io_set_property(import, object, role, "true");
    }
    wend__io_settle_object(import, map_object(&reader->map, entity));
    const ClassRule rule = class_rule(class_name);
    if (!excluded && object->has_mesh) {
        tally(reader, !entity->left_out ? rule.remark : rule.solid ? REMARK_DEATHMATCH : REMARK_NONE, entity->source);
    }
    return WEND_OK;
}

static wend_status add_liquids(LevelImport* import) {
    static const char* const names[] = {
        [CONTENTS_WATER] = "water", [CONTENTS_SLIME] = "slime", [CONTENTS_LAVA] = "lava"};
    const Transform nowhere = {{{1, 0, 0, NAN}}};
    for (Contents liquid = CONTENTS_WATER; liquid < CONTENTS_SOLID; liquid++) {
        LevelObject* object = wend__io_add_object(import, names[liquid], WEND_NO_INDEX, &nowhere);
        if (object == NULL) {
            return FAIL_MEMORY(import->error);
        }
        object->is_optional = true;
        wend__io_set_property(import, object, "area", "true");
        wend__io_settle_object(import, COUNT_IN(import->file->objects, LevelObject) - 1);
    }
    return WEND_OK;
}

static wend_status add_shapes(const MapImport* reader, MapEntity* entity) {
    LevelImport* import = reader->map.import;
    const uint32_t index = map_object(&reader->map, entity);
    const LevelObject* object = wend__io_object(import->file, index);
    const char* class_name = wend__io_map_value(entity, "classname");
    const bool is_solid = class_rule(class_name).solid && !object->is_ignored;
    const char* chosen = object->is_map_door || is_of_wend(entity) ? object->name : choose_name(entity);
    const char* name = wend__io_copy(&import->file->arena, chosen, strlen(chosen));
    wend_status status = name != NULL ? WEND_OK : FAIL_MEMORY(import->error);
    const MapBrush* brushes = entity->brushes.data;
    for (uint32_t i = 0; i < COUNT_IN(entity->brushes, MapBrush) && status == WEND_OK; i++) {
        const Contents contents = wend__io_brush_contents(entity, &brushes[i]);
        BrushUse use = {is_solid && contents == CONTENTS_SOLID ? name : NULL, index,
                        wend__io_area_of(import->file, object), &entity->bounds};
        if (use.area == NULL && contents < CONTENTS_SOLID && !object->is_ignored &&
            !wend__io_starts_with(class_name, "trigger_")) {
            use.area = wend__io_object(import->file, reader->map.entity_count + contents);
        }
        if (use.name != NULL || use.area != NULL || wend__io_same_word(class_name, "trigger_teleport")) {
            status = wend__io_add_brush(import, &brushes[i], use);
        }
    }
    const MapPatch* patches = entity->patches.data;
    for (uint32_t i = 0; i < COUNT_IN(entity->patches, MapPatch) && is_solid && status == WEND_OK; i++) {
        status = wend__io_is_patch_solid(&patches[i]) ? wend__io_add_patch(import, &patches[i], name, index) : WEND_OK;
    }
    return status;
}

static wend_status index_groups(MapImport* reader) {
    LevelImport* import = reader->map.import;
    for (uint32_t i = 0; i < reader->map.entity_count; i++) {
        const MapEntity* entity = &reader->map.entities[i];
        const char* id = wend__io_map_value(entity, "_tb_id");
        if (id[0] != '\0' && !wend__io_names_set(&import->scratch, &reader->groups, id, entity)) {
            return FAIL_MEMORY(import->error);
        }
        if (wend__io_same_word(wend__io_map_value(entity, "classname"), "worldspawn")) {
            reader->world = entity;
        }
    }
    return WEND_OK;
}

// The game's player is 56 units tall, climbs 18, and stands on up to 45.6 degrees. Its width of 32 is not taken, since
// maps have gaps that are made for exactly that, and a navgrid needs some to spare.
static wend_body quake_body(void) {
    wend_body body = wend_body_default();
    body.height = 56.0F / UNITS_PER_METRE;
    body.step = 18.0F / UNITS_PER_METRE;
    body.slope = 46;
    return body;
}

wend_status wend__io_import_quake(LevelImport* import, const char* text) {
    wend__io_use_units(import, 1.0 / UNITS_PER_METRE, WEND_UP_Z);
    import->file->body = quake_body();
    import->named_things = "class, target, layer or group";
    MapImport reader = {.map = {.import = import}};
    wend_status status = wend__io_parse_map(&reader.map, text);
    if (status == WEND_OK) {
        status = index_groups(&reader);
    }
    for (uint32_t i = 0; i < reader.map.entity_count && status == WEND_OK; i++) {
        status = add_object(&reader, &reader.map.entities[i]);
    }
    status = status == WEND_OK ? add_liquids(import) : status;
    for (uint32_t i = 0; i < reader.map.entity_count && status == WEND_OK; i++) {
        status = reader.map.entities[i].left_out ? WEND_OK : add_shapes(&reader, &reader.map.entities[i]);
    }
    if (status != WEND_OK || (status = wend__io_hang_doors(&reader.map)) != WEND_OK || reader.map.entity_count == 0) {
        return status;
    }
    note_tallies(&reader);
    wend__io_mark_machines(&reader.map);
    return wend__io_add_patrols(&reader.map);
}
