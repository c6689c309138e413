// Routes from the chains of path_corner entities that monsters target.
#include "level_file/quake/map.h"
#include "text/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Where a corner first came in a route. Routes count from 1, so that zero is none.
typedef struct Visit {
    uint32_t route, stop;
} Visit;

typedef struct Corner {
    const MapEntity* entity;
    Visit first, latest;
} Corner;

typedef struct PatrolReader {
    LevelImport* import;
    Names names;     // Of the corners.
    Corner* corners; // In the order of the names.
} PatrolReader;

// The corner that an entity targets, or null.
static Corner* find_target(const PatrolReader* reader, const MapEntity* entity) {
    const Name* name = wend__io_names_find(&reader->names, wend__io_map_value(entity, "target"));
    return name != NULL ? &reader->corners[name - reader->names.items] : NULL;
}

static wend_status read_origin(const LevelImport* import, const MapEntity* entity, wend_vec3* position) {
    const char* class_name = wend__io_map_value(entity, "classname");
    const MapProperty* origin = wend__io_map_property(entity, "origin");
    if (origin == NULL) {
        return FAIL_AT(import->error, WEND_ERROR_INVALID, import->path, entity->source, "this %s has no origin",
                       class_name);
    }
    double point[3] = {0};
    if (!wend__io_parse_triple(origin->value, point)) {
        return FAIL_AT(import->error, WEND_ERROR_INVALID, import->path, origin->source,
                       "an origin is three numbers parted by spaces, not '%s'", origin->value);
    }
    return wend__io_place_point(import, point, class_name, position);
}

static const char* keep(LevelImport* import, const char* text) {
    const char* copy = wend__io_copy(&import->file->arena, text, strlen(text));
    import->out_of_memory |= copy == NULL;
    return copy;
}

// Numbers the corners from `corner` on, until the chain ends or meets itself, and sets the route's count and mode.
static void follow_chain(const PatrolReader* reader, Corner* corner, uint32_t number, wend_route_def* def) {
    const MapEntity* last = corner->entity;
    for (; corner != NULL && corner->latest.route != number; corner = find_target(reader, last)) {
        corner->latest = (Visit){number, def->stop_count++};
        corner->first = corner->first.route != 0 ? corner->first : corner->latest;
        last = corner->entity;
    }
    def->mode = corner != NULL ? WEND_ROUTE_LOOP : WEND_ROUTE_ONCE;
    def->loop_from = corner != NULL ? corner->latest.stop : 0;
    const char* target = wend__io_map_value(last, "target");
    if (corner == NULL && target[0] != '\0') {
        wend__io_note(reader->import, last->source, "there is no path_corner called '%s', so the route ends here",
                      target);
    }
}

static wend_status add_route(const PatrolReader* reader, Corner* corner) {
    LevelImport* import = reader->import;
    wend_level_file* file = import->file;
    wend_scene_route route = {
        .def = wend_route_def_default(), .source = corner->entity->source, .path = keep(import, import->path)};
    route.def.name = keep(import, wend__io_map_value(corner->entity, "targetname"));
    follow_chain(reader, corner, COUNT_IN(file->routes, wend_scene_route) + 1, &route.def);
    wend_stop* stops = wend__io_take(&file->arena, route.def.stop_count, sizeof *stops);
    wend_source* sources = wend__io_take(&file->arena, route.def.stop_count, sizeof *sources);
    route.def.stops = stops;
    route.stop_sources = sources;
    if (stops == NULL || sources == NULL || !wend__io_append(&file->arena, &file->routes, &route, sizeof route)) {
        return FAIL_MEMORY(import->error);
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < route.def.stop_count && corner != NULL && status == WEND_OK; i++) {
        sources[i] = corner->entity->source;
        stops[i].wait = (float)fmin(fmax(wend__io_map_number(corner->entity, "wait"), 0), 1e9);
        status = read_origin(import, corner->entity, &stops[i].position);
        corner = find_target(reader, corner->entity);
    }
    return status;
}

// Monsters that target any corner of one chain share its route. Each is named by its class and its line.
static wend_status add_monster(const PatrolReader* reader, const MapEntity* entity, Corner* corner) {
    LevelImport* import = reader->import;
    Monster monster = {.source = entity->source};
    wend_status status = read_origin(import, entity, &monster.position);
    if (status == WEND_OK && corner->first.route == 0) {
        status = add_route(reader, corner);
    }
    if (status != WEND_OK) {
        return status;
    }
    char name[96];
    (void)snprintf(name, sizeof name, "%.64s:%u", wend__io_map_value(entity, "classname"), entity->source.line);
    monster.name = keep(import, name);
    monster.route = corner->first.route - 1;
    monster.start_stop = corner->first.stop;
    const bool kept = wend__io_append(&import->file->arena, &import->file->monsters, &monster, sizeof monster);
    return kept ? WEND_OK : FAIL_MEMORY(import->error);
}

static bool walks(const char* class_name) {
    // Those of Quake, Quake 2 and Half-Life that fly or swim.
    static const char* const others[] = {
        "wizard",      "fish",   "flyer",    "floater",          "hover",  "flipper", "boss2",
        "daedalus",    "fixbot", "carrier",  "alien_controller", "apache", "osprey",  "flyer_flock",
        "ichthyosaur", "leech",  "nihilanth"};
    bool is_walker = wend__io_starts_with(class_name, "monster_");
    for (size_t i = 0; i < sizeof others / sizeof others[0] && is_walker; i++) {
        is_walker = !wend__io_same_word(class_name + strlen("monster_"), others[i]);
    }
    return is_walker;
}

static bool is_corner(const MapEntity* entity) {
    return wend__io_same_word(wend__io_map_value(entity, "classname"), "path_corner");
}

static wend_status add_follower(const PatrolReader* reader, const MapEntity* entity) {
    Corner* corner = entity->left_out || is_corner(entity) ? NULL : find_target(reader, entity);
    if (corner == NULL) {
        return WEND_OK;
    }
    const char* class_name = wend__io_map_value(entity, "classname");
    if (walks(class_name)) {
        return add_monster(reader, entity, corner);
    }
    // The note is placed at the corner, so that several trains on one chain make one note.
    wend__io_note(reader->import, corner->entity->source, "the chain from '%s' is skipped for %s, which does not walk",
                  wend__io_map_value(entity, "target"), class_name);
    return WEND_OK;
}

// Of corners with one name, the game finds the first.
static bool index_corner(PatrolReader* reader, const MapEntity* entity) {
    const char* name = wend__io_map_value(entity, "targetname");
    if (entity->left_out || !is_corner(entity) || name[0] == '\0') {
        return true;
    }
    if (wend__io_names_find(&reader->names, name) != NULL) {
        wend__io_note(reader->import, entity->source, "an earlier path_corner is called '%s', so this one is not used",
                      name);
        return true;
    }
    reader->corners[reader->names.count].entity = entity;
    return wend__io_names_set(&reader->import->scratch, &reader->names, name, NULL);
}

wend_status wend__io_add_patrols(const QuakeMap* map) {
    LevelImport* import = map->import;
    PatrolReader reader = {.import = import,
                           .corners = wend__io_take(&import->scratch, map->entity_count, sizeof(Corner))};
    bool has_room = reader.corners != NULL;
    for (uint32_t i = 0; i < map->entity_count && has_room; i++) {
        has_room = index_corner(&reader, &map->entities[i]);
    }
    wend_status status = has_room ? WEND_OK : FAIL_MEMORY(import->error);
    for (uint32_t i = 0; i < map->entity_count && status == WEND_OK; i++) {
        status = add_follower(&reader, &map->entities[i]);
    }
    return status;
}
