// TrenchBroom's .map, the source format of Quake levels: entities of keys and values, some of them with brushes.
#ifndef WEND_IO_QUAKE_MAP_H
#define WEND_IO_QUAKE_MAP_H

#include "level_file/import.h"

// One side of a brush, in the file's units and axes.
typedef struct MapFace {
    double points[3][3];        // Clockwise, seen from outside.
    const char* texture;        // With its folder.
    uint32_t contents, surface; // The flags of Quake 2 and 3, or 0.
    wend_source source;
} MapFace;

// A curved surface of Quake 3: biquadratic Bezier pieces over a grid of control points.
typedef struct MapPatch {
    const double* points; // Three coordinates each, row by row.
    uint32_t rows, columns;
    const char* texture;
    wend_source source;
} MapPatch;

// What fills a brush.
typedef enum Contents {
    CONTENTS_WATER,
    CONTENTS_SLIME,
    CONTENTS_LAVA,
    CONTENTS_SOLID,
    CONTENTS_EMPTY,
} Contents;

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
    Buffer patches;    // Of MapPatch.
    wend_source source;
    wend_bounds bounds; // Of the brushes that have been added, in metres. Empty until then.
    bool left_out;      // By `exclude`, by its layer, or because it is only for deathmatch.
} MapEntity;

// A parsed map. It lies in the import's scratch arena.
typedef struct QuakeMap {
    LevelImport* import;
    MapEntity* entities;
    uint32_t entity_count;
} QuakeMap;

// A map's objects are its entities, in the same order, and then one for each liquid.
static inline uint32_t map_object(const QuakeMap* map, const MapEntity* entity) {
    return (uint32_t)(entity - map->entities);
}

static inline bool map_has_bounds(const MapEntity* entity) {
    return entity->bounds.min.x <= entity->bounds.max.x;
}

// Parses a text into a map, of which only `import` is set beforehand.
wend_status wend__io_parse_map(QuakeMap* map, const char* text);

// The property with a key, in any case, or null. Where a key is repeated the last counts, as in the game.
const MapProperty* wend__io_map_property(const MapEntity* entity, const char* key);

// The value of the property with a key, or "".
const char* wend__io_map_value(const MapEntity* entity, const char* key);

// The value of the property with a key as a number, or 0.
double wend__io_map_number(const MapEntity* entity, const char* key);

// Reads a property of three numbers, such as an origin. False unless the text is that.
bool wend__io_parse_triple(const char* text, double point[3]);

Contents wend__io_brush_contents(const MapEntity* entity, const MapBrush* brush);
bool wend__io_is_patch_solid(const MapPatch* patch);

// Where a brush goes.
typedef struct BrushUse {
    const char* name; // Of the solid to add, which must last as long as the file. Null adds none.
    uint32_t object;
    LevelObject* area;   // Gets its footprint, unless it is null.
    wend_bounds* bounds; // Grows to hold it.
} BrushUse;

wend_status wend__io_add_brush(LevelImport* import, const MapBrush* brush, BrushUse use);
wend_status wend__io_add_patch(LevelImport* import, const MapPatch* patch, const char* name, uint32_t object);

// Makes the file's doors, once all its shapes have been added.
wend_status wend__io_hang_doors(const QuakeMap* map);

// Marks lifts, teleporters, double doors and doors in floors as what they are, or notes that they could be.
void wend__io_mark_machines(const QuakeMap* map);

// Adds the routes and the monsters that walk them to the file.
wend_status wend__io_add_patrols(const QuakeMap* map);

#endif
