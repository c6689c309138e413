#include "saves.h"

#include "common/report.h"
#include "wend/snapshot.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "WSNP";
static const uint64_t MAX_SNAPSHOT_BYTES = UINT64_C(1) << 32U;

typedef struct Bytes {
    char* data;
    size_t size;
} Bytes;

bool save_scene(wend_scene* scene, Output* out) {
    const wend_world* world = wend_scene_get_world(scene);
    const size_t size = wend_world_save(world, NULL, 0);
    char* snapshot = malloc(size);
    if (snapshot == NULL) {
        return REFUSE("out of memory");
    }
    output_bytes(out, snapshot, wend_world_save(world, snapshot, size));
    free(snapshot);
    return true;
}

// Stops early in what is no snapshot, which may have no end. A failure leaves its cause in errno.
static bool read_stream(FILE* stream, Bytes* bytes) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char* larger = realloc(bytes->data, capacity);
        if (larger == NULL) {
            return false;
        }
        bytes->data = larger;
        bytes->size += fread(larger + bytes->size, 1, capacity - bytes->size, stream);
        if (bytes->size < capacity || memcmp(larger, MAGIC, sizeof MAGIC - 1) != 0) {
            return !ferror(stream);
        }
        if (capacity >= MAX_SNAPSHOT_BYTES || capacity > SIZE_MAX / 2) {
            errno = EFBIG;
            return false;
        }
    }
}

static bool read_snapshot(const char* path, Bytes* bytes) {
    FILE* file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    const bool whole =
        (file != NULL && read_stream(file, bytes)) || REFUSE("%s: cannot be read: %s", path, strerror(errno));
    if (file != NULL && file != stdin) {
        (void)fclose(file);
    }
    return whole;
}

// What an adaptation concerns, as in "route 'patrol'".
static void name_subject(wend_scene* scene, const wend_adaptation* item, char* text, size_t capacity) {
    char npc[128] = "";
    wend_route_info route;
    const wend_scene_timetable* table = NULL;
    (void)snprintf(text, capacity, "%s",
                   item->route.id != 0      ? "a route"
                   : item->schedule.id != 0 ? "a schedule"
                   : item->entity.id != 0   ? "a former NPC"
                                            : "the level");
    if (wend_scene_get_npc_name(scene, wend_scene_find_npc(scene, item->entity), npc, sizeof npc) > 0) {
        (void)snprintf(text, capacity, "NPC '%s'", npc);
    } else if (wend_route_get_info(wend_scene_get_world(scene), item->route, &route, NULL) == WEND_OK) {
        (void)snprintf(text, capacity, "route '%s'", route.name);
    }
    for (uint32_t i = 0; item->schedule.id != 0 && (table = wend_scene_get_timetable(scene, i)) != NULL; i++) {
        if (table->handle.id == item->schedule.id) {
            (void)snprintf(text, capacity, "schedule '%s'", wend_scene_get_schedule(scene, table->schedule)->name);
        }
    }
}

static void note_adaptations(wend_scene* scene, wend_adaptations adaptations) {
    for (uint32_t i = 0; i < adaptations.count; i++) {
        const wend_adaptation* item = &adaptations.items[i];
        char subject[160];
        name_subject(scene, item, subject, sizeof subject);
        report("adapted: %s: %s, from (%.2f, %.2f, %.2f) to (%.2f, %.2f, %.2f)", subject,
               wend_adaptation_kind_name(item->kind), item->from.x, item->from.y, item->from.z, item->to.x, item->to.y,
               item->to.z);
    }
}

static bool restore(wend_scene* scene, const char* path, Bytes bytes, bool adapts) {
    wend_error error;
    wend_adaptations adaptations = {0};
    if ((adapts ? wend_scene_adapt(scene, bytes.data, bytes.size, &adaptations, &error)
                : wend_scene_restore(scene, bytes.data, bytes.size, &error)) != WEND_OK) {
        return REFUSE("%s: %s", path, error.message);
    }
    note_adaptations(scene, adaptations);
    // A trace has no name for an entity that the scene does not have.
    const wend_scene_info info = wend_scene_get_info(scene);
    const uint32_t count = wend_world_get_info(wend_scene_get_world(scene)).entity_count;
    uint32_t left = 0;
    for (uint32_t npc = 0; npc < info.npc_count; npc++) {
        left += wend_entity_is_valid(wend_scene_get_world(scene), wend_scene_get_entity(scene, npc));
    }
    return count == left || REFUSE("%s: the snapshot has %u NPCs, and %s has %u", path, count, info.path, left);
}

bool load_scene(wend_scene* scene, const char* path, bool adapts) {
    Bytes bytes = {0};
    const bool loaded = read_snapshot(path, &bytes) && restore(scene, path, bytes, adapts);
    free(bytes.data);
    return loaded;
}
