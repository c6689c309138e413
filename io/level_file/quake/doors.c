// Doors from brushes. Entities that share a target name move together in the game, so they are one door.
#include "level_file/quake/map.h"

// The index of the door with a name, which is added if it is new. WEND_NO_INDEX if memory has run out.
static uint32_t find_door(QuakeMap* map, const char* name, wend_source source) {
    LevelImport* import = map->import;
    const Name* known = wend__io_names_find(&map->door_names, name);
    if (known != NULL) {
        return (uint32_t)(known - map->door_names.items);
    }
    const wend_named_door door = {.name = name, .source = source};
    const bool added = wend__io_append(&import->file->arena, &import->file->doors, &door, sizeof door) &&
                       wend__io_append(&import->scratch, &map->door_solids, &(Buffer){0}, sizeof(Buffer)) &&
                       wend__io_names_set(&import->scratch, &map->door_names, name, NULL);
    return added ? map->door_names.count - 1 : WEND_NO_INDEX;
}

wend_status wend__io_hang_door(QuakeMap* map, uint32_t first, wend_source source) {
    wend_level_file* file = map->import->file;
    wend_named_solid* solids = file->solids.data;
    for (uint32_t i = first; i < COUNT_IN(file->solids, wend_named_solid); i++) {
        const uint32_t index = find_door(map, solids[i].name, source);
        if (index == WEND_NO_INDEX) {
            return FAIL_MEMORY(map->import->error);
        }
        Buffer* convexes = (Buffer*)map->door_solids.data + index;
        wend_convex convex = solids[i].convex;
        convex.id = i + 1;
        if (!wend__io_append(&file->arena, convexes, &convex, sizeof convex)) {
            return FAIL_MEMORY(map->import->error);
        }
        wend_named_door* door = (wend_named_door*)file->doors.data + index;
        door->shapes = (wend_shapes){.convexes = convexes->data, .convex_count = COUNT_IN(*convexes, wend_convex)};
        solids[i].door = index;
    }
    return WEND_OK;
}
