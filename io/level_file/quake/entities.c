// Which of a map's entities and brushes are part of the level.
#include "level_file/quake/map.h"
#include "text/words.h"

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
    REMARK_LIFT,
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
        {"func_plat", true, REMARK_LIFT},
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
        [REMARK_LIFT] = "lifts stand where they are drawn, without --lifts or 'lifts: true'",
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

// Liquids start with * in Quake, and with ! in Half-Life.
static bool marks_open_space(const char* texture) {
    return texture[0] == '*' || texture[0] == '!' || wend__io_same_word(texture, "hint") ||
           wend__io_same_word(texture, "hintskip") || wend__io_same_word(texture, "origin") ||
           wend__io_same_word(texture, "trigger") || wend__io_same_word(texture, "areaportal");
}

// Clip, sky and skip are solid like any other texture: Quake's compilers only leave skip undrawn.
static bool is_solid(const MapBrush* brush) {
    for (uint32_t i = 0; i < brush->face_count; i++) {
        if (marks_open_space(brush->faces[i].texture)) {
            return false;
        }
    }
    return true;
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

static wend_status add_brushes(MapImport* reader, const MapEntity* entity, const char* chosen) {
    LevelImport* import = reader->map.import;
    const char* name = wend__io_copy(&import->file->arena, chosen, strlen(chosen));
    wend_status status = name != NULL ? WEND_OK : FAIL_MEMORY(import->error);
    const MapBrush* brushes = entity->brushes.data;
    for (uint32_t i = 0; i < COUNT_IN(entity->brushes, MapBrush) && status == WEND_OK; i++) {
        if (is_solid(&brushes[i])) {
            status = wend__io_add_brush(import, &brushes[i], name);
        }
    }
    return status;
}

static bool has_platform_called(const wend_level_file* file, const char* name) {
    const wend_named_platform* platform = NULL;
    for (uint32_t i = 0; (platform = wend_level_file_get_platform(file, i)) != NULL; i++) {
        if (strcmp(platform->def.name, name) == 0) {
            return true;
        }
    }
    return false;
}

// A door or a lift needs a name of its own, so one without a target name is called by its class and line, as a monster
// is. So is a lift whose name is taken.
static wend_status add_moving(MapImport* reader, const MapEntity* entity, bool is_door) {
    const wend_level_file* file = reader->map.import->file;
    char placed[96];
    (void)snprintf(placed, sizeof placed, "%.64s:%u", wend__io_map_value(entity, "classname"), entity->source.line);
    const char* target = wend__io_map_value(entity, "targetname");
    const bool has_name = target[0] != '\0' && (is_door || !has_platform_called(file, target));
    const uint32_t first = COUNT_IN(file->solids, wend_named_solid);
    const wend_status status = add_brushes(reader, entity, has_name ? target : placed);
    if (status != WEND_OK) {
        return status;
    }
    return is_door ? wend__io_hang_door(&reader->map, first, entity->source)
                   : wend__io_add_lift(&reader->map, first, entity);
}

static wend_status add_entity(MapImport* reader, MapEntity* entity) {
    const bool excluded = is_excluded(reader, entity);
    entity->left_out = excluded || is_for_deathmatch(entity);
    if (excluded || entity->brushes.size == 0) {
        return WEND_OK;
    }
    const ClassRule rule = class_rule(wend__io_map_value(entity, "classname"));
    if (entity->left_out) {
        tally(reader, rule.solid ? REMARK_DEATHMATCH : REMARK_NONE, entity->source);
        return WEND_OK;
    }
    const bool runs = rule.remark == REMARK_LIFT && reader->map.import->options.lifts != 0;
    tally(reader, runs ? REMARK_NONE : rule.remark, entity->source);
    if (rule.remark == REMARK_DOOR || runs) {
        return add_moving(reader, entity, !runs);
    }
    return rule.solid ? add_brushes(reader, entity, choose_name(entity)) : WEND_OK;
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
        status = add_entity(&reader, &reader.map.entities[i]);
    }
    note_tallies(&reader);
    return status == WEND_OK ? wend__io_add_patrols(&reader.map) : status;
}
