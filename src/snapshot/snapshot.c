// Saving, restoring and hashing a world.
//
// Before the world itself comes what it stands on: the u64 fingerprint of its level (0 for none), and a u32 count of
// navgrids, each with its body and its cell as 6 f32. Version 2 ends with 2 f32 more for each navgrid.
#include "wend/snapshot.h"

#include "base/error.h"
#include "entity/eject.h"
#include "level/shape.h"
#include "observe/observe.h"
#include "request/queue.h"
#include "snapshot/archive.h"

enum {
    FIRST_MEASURES = 6, // of a navgrid, which come before the world
    LAST_MEASURES = 2,  // which follow it, and are 0 in version 1
    NAVGRID_MEASURES = FIRST_MEASURES + LAST_MEASURES,
};

static const Format snapshot_format = {"WSNP", SNAPSHOT_VERSION, "snapshot"};

static float navgrid_measure(const wend_navgrid* grid, uint32_t index) {
    const wend_body body = grid->body;
    const float measures[NAVGRID_MEASURES] = {body.radius,           body.height,       body.step,        body.slope,
                                              body.ground_tolerance, (float)grid->cell, body.stair_slope, body.drop};
    return measures[index];
}

static void measures_write(const wend_world* world, uint32_t first, uint32_t count, Writer* writer) {
    for (uint32_t i = 0; i < world->navgrids.count * count; i++) {
        wend__write_float(writer, navgrid_measure(world_navgrid(world, i / count), first + i % count));
    }
}

static Writer world_write(const wend_world* world, Writer writer) {
    wend__write_begin(&writer, &snapshot_format);
    write_unsigned(&writer, world_level_fingerprint(world), 8);
    write_unsigned(&writer, world->navgrids.count, 4);
    measures_write(world, 0, FIRST_MEASURES, &writer);
    wend_world shallow = *world;
    wend__archive_world(&(Archive){.writer = &writer, .version = snapshot_format.version}, &shallow);
    measures_write(world, FIRST_MEASURES, LAST_MEASURES, &writer);
    wend__write_end(&writer);
    return writer;
}

size_t wend_world_save(const wend_world* world, void* buffer, size_t capacity) {
    const size_t size = world != NULL ? world_write(world, (Writer){0}).size : 0;
    return buffer != NULL && size > 0 && size <= capacity ? world_write(world, (Writer){.bytes = buffer}).size : size;
}

uint64_t wend_world_get_hash(const wend_world* world) {
    const Writer writer = world != NULL ? world_write(world, (Writer){0}) : (Writer){0};
    return world != NULL ? hash_mix(writer.hash, writer.other_hash) : 0;
}

// Takes the measures off both ends of what the reader has left.
static wend_status snapshot_check_ground(const wend_world* world, Reader* reader, wend_error* error) {
    if (wend__read_unsigned(reader, 8) != world_level_fingerprint(world)) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the snapshot is from another level");
    }
    const uint32_t count = (uint32_t)wend__read_unsigned(reader, 4);
    if (count != world->navgrids.count) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the snapshot is from a world with %u navgrids, and this one has %u",
                    count, world->navgrids.count);
    }
    static const char* const names[NAVGRID_MEASURES] = {"radius",           "height", "step",        "slope",
                                                        "ground tolerance", "cell",   "stair slope", "drop"};
    const size_t last_bytes = reader->version > 1 ? (size_t)count * LAST_MEASURES * sizeof(float) : 0;
    if (!wend__read_require(reader, reader->size - reader->offset >= last_bytes, "the data ends early")) {
        return wend__read_end(reader, &snapshot_format, error);
    }
    Reader last = {.bytes = reader->bytes, .size = reader->size, .offset = reader->size - last_bytes};
    reader->size = last.offset;
    for (uint32_t i = 0; i < count * NAVGRID_MEASURES; i++) {
        const float saved =
            wend__read_float(i % NAVGRID_MEASURES < FIRST_MEASURES ? reader : &last, WEND_MAX_COORDINATE);
        const float own = navgrid_measure(world_navgrid(world, i / NAVGRID_MEASURES), i % NAVGRID_MEASURES);
        if (saved != own) {
            return FAIL(error, WEND_ERROR_MISMATCH,
                        "the snapshot is for another body: navgrid %u had a %s of %g, and has %g", i / NAVGRID_MEASURES,
                        names[i % NAVGRID_MEASURES], (double)saved, (double)own);
        }
    }
    return WEND_OK;
}

wend_status wend_world_restore(wend_world* world, const void* data, size_t size, wend_error* error) {
    if (world == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    Reader reader;
    wend_status status = wend__read_begin(&reader, &snapshot_format, data, size, error);
    if (status != WEND_OK || (status = snapshot_check_ground(world, &reader, error)) != WEND_OK) {
        return status;
    }
    wend_world restored = {0};
    world_succeed(&restored, world);
    bool ok = wend__world_begin(&restored, world->base_level);
    for (uint32_t i = 0; i < world->navgrids.count && ok; i++) {
        ok = wend_world_add_navgrid(&restored, world->navgrids.items[i].live->base, NULL) == WEND_OK;
    }
    if (ok) {
        Archive archive = {
            .reader = &reader, .version = reader.version, .allocator = &world->allocator, .previous = world};
        wend__archive_world(&archive, &restored);
        ARRAY_RELEASE(&world->allocator, archive.scratch);
        ok = !archive.out_of_memory && (reader.fault != NULL || wend__world_validate(&restored, &reader));
    }
    // The release that wrote version 1 could leave an entity inside a wall.
    ok = ok && (reader.version > 1 || reader.fault != NULL || wend__world_free_agents(&restored));
    ok = ok && (reader.fault != NULL || wend__queue_replay(&restored));
    ok = ok && (reader.fault != NULL || wend__observers_reserve(world, restored.entity_pool.slots.count));
    status = ok ? wend__read_end(&reader, &snapshot_format, error) : FAIL_MEMORY(error);
    wend__world_release_state(status == WEND_OK ? world : &restored);
    if (status == WEND_OK) {
        restored.observers = world->observers;
        *world = restored;
        wend__observers_renew(world);
    }
    return status;
}
