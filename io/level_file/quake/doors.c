// Doors from brushes. Entities that share a target name move together in the game, so they are one door.
#include "level_file/quake/map.h"

typedef struct DoorIndex {
    Names names;  // In the order of the file's doors.
    Buffer lists; // A ShapeList for each door.
} DoorIndex;

// The index of the door with a name, which is added if it is new. WEND_NO_INDEX if memory has run out.
static uint32_t find_door(LevelImport* import, DoorIndex* doors, const LevelObject* object) {
    const Name* known = wend__io_names_find(&doors->names, object->name);
    if (known != NULL) {
        return (uint32_t)(known - doors->names.items);
    }
    const wend_named_door door = {.name = object->name, .source = object->source};
    const bool added = wend__io_append(&import->file->arena, &import->file->doors, &door, sizeof door) &&
                       wend__io_append(&import->scratch, &doors->lists, &(ShapeList){0}, sizeof(ShapeList)) &&
                       wend__io_names_set(&import->scratch, &doors->names, object->name, NULL);
    return added ? doors->names.count - 1 : WEND_NO_INDEX;
}

wend_status wend__io_hang_doors(const QuakeMap* map) {
    wend_level_file* file = map->import->file;
    DoorIndex doors = {0};
    for (uint32_t i = 0; i < wend__io_named_shape_count(file); i++) {
        const LevelObject* object = wend__io_shape_object(file, i);
        if (!object->is_map_door) {
            continue;
        }
        const uint32_t index = find_door(map->import, &doors, object);
        if (index == WEND_NO_INDEX ||
            !wend__io_list_shape(&file->arena, (ShapeList*)doors.lists.data + index, file, i, i + 1,
                                 &((wend_named_door*)file->doors.data)[index].shapes)) {
            return FAIL_MEMORY(map->import->error);
        }
        if (i < COUNT_IN(file->solids, wend_named_solid)) {
            ((wend_named_solid*)file->solids.data)[i].door = index;
        }
    }
    return WEND_OK;
}
