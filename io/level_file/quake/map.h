// TrenchBroom's .map, the source format of Quake levels: entities of keys and values, some of them with brushes.
#ifndef WEND_IO_QUAKE_MAP_H
#define WEND_IO_QUAKE_MAP_H

#include "level_file/import.h"

// One side of a brush, in the file's units and axes.
typedef struct MapFace {
    double points[3][3]; // Clockwise, seen from outside.
    const char* texture; // Without its folder.
    wend_source source;
} MapFace;

// A convex solid: what lies behind all of its faces.
typedef struct MapBrush {
    const MapFace* faces;
    uint32_t face_count;
    wend_source source;
} MapBrush;

typedef struct MapProperty {
    const char* key;
    const char* value;
    wend_source source;
} MapProperty;

typedef struct MapEntity {
    Buffer properties; // Of MapProperty.
    Buffer brushes;    // Of MapBrush.
    wend_source source;
    bool left_out; // By `exclude`, by its layer, or because it is only for deathmatch.
} MapEntity;

// A parsed map. It lies in the import's scratch arena.
typedef struct QuakeMap {
    LevelImport* import;
    MapEntity* entities;
    uint32_t entity_count;
    Names door_names;   // In the order of the file's doors.
    Buffer door_solids; // For each door, a Buffer of wend_convex in the file's arena.
} QuakeMap;

// Parses a text into a map, of which only `import` is set beforehand.
wend_status wend__io_parse_map(QuakeMap* map, const char* text);

// The property with a key, in any case, or null. Where a key is repeated the last counts, as in the game.
const MapProperty* wend__io_map_property(const MapEntity* entity, const char* key);

// The value of the property with a key, or "".
const char* wend__io_map_value(const MapEntity* entity, const char* key);

// The value of the property with a key as a number, or 0.
double wend__io_map_number(const MapEntity* entity, const char* key);

// Adds a brush to the file's solids. `name` must last as long as the file.
wend_status wend__io_add_brush(LevelImport* import, const MapBrush* brush, const char* name);

// Makes the file's solids from `first` on, which share a name, a part of the door with that name.
wend_status wend__io_hang_door(QuakeMap* map, uint32_t first, wend_source source);

// Makes the file's solids from `first` on the platform of a `func_plat`.
wend_status wend__io_add_lift(QuakeMap* map, uint32_t first, const MapEntity* entity);

// Adds the routes and the monsters that walk them to the file.
wend_status wend__io_add_patrols(const QuakeMap* map);

#endif
