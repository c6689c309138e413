// Saving, restoring and hashing a world.
//
// Before the world itself comes what it stands on: the u64 fingerprint of its level (0 for none), and a u32 count of
// navgrids, each with its body and its cell as 6 f32. Version 2 ends with 2 f32 more for each navgrid.
#include "wend/snapshot.h"

#include "base/error.h"
#include "change/change.h"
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

wend_status wend_world_set_user_bytes(wend_world* world, const void* data, size_t size, wend_error* error) {
    if (world == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    if (size > WEND_MAX_USER_BYTES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d bytes of the user's", WEND_MAX_USER_BYTES);
    }
    if (!ARRAY_RESERVE(&world->allocator, world->user_bytes, size)) {
        return FAIL_MEMORY(error);
    }
    if (size > 0) {
        memcpy(world->user_bytes.items, data, size);
    }
    world->user_bytes.count = (uint32_t)size;
    return WEND_OK;
}

size_t wend_world_get_user_bytes(const wend_world* world, void* buffer, size_t capacity) {
    const size_t size = world != NULL ? world->user_bytes.count : 0;
    if (buffer != NULL && size > 0 && size <= capacity) {
        memcpy(buffer, world->user_bytes.items, size);
    }
    return size;
}

#define ADAPT_HINT "; wend_world_adapt, or `wend run --load FILE --adapt`, opens it all the same"

typedef struct Measures {
    float items[NAVGRID_MEASURES];
} Measures;

// The measures of the navgrids, which lie at both ends of what a reader has left. It takes them off.
typedef struct MeasureReader {
    Reader* first;
    Reader last;
    uint32_t count;
} MeasureReader;

static MeasureReader measures_begin(Reader* reader) {
    const uint32_t count = wend__read_count(reader, FIRST_MEASURES * sizeof(float), UINT32_MAX);
    const size_t last_bytes = reader->version > 1 ? (size_t)count * LAST_MEASURES * sizeof(float) : 0;
    MeasureReader measures = {
        reader, {.bytes = reader->bytes, .size = reader->size, .offset = reader->size - last_bytes}, count};
    reader->size = measures.last.offset;
    return measures;
}

static Measures measures_read(MeasureReader* reader) {
    Measures measures;
    for (uint32_t i = 0; i < NAVGRID_MEASURES; i++) {
        measures.items[i] = wend__read_float(i < FIRST_MEASURES ? reader->first : &reader->last, WEND_MAX_COORDINATE);
    }
    return measures;
}

static wend_status snapshot_check_ground(const wend_world* world, Reader* reader, wend_error* error) {
    if (wend__read_unsigned(reader, 8) != world_level_fingerprint(world)) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the snapshot is from another level" ADAPT_HINT);
    }
    MeasureReader measures = measures_begin(reader);
    if (reader->fault == NULL && measures.count != world->navgrids.count) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the snapshot is from a world with %u navgrids, and this one has %u%s",
                    measures.count, world->navgrids.count, measures.count < world->navgrids.count ? ADAPT_HINT : "");
    }
    static const char* const names[NAVGRID_MEASURES] = {"radius",           "height", "step",        "slope",
                                                        "ground tolerance", "cell",   "stair slope", "drop"};
    for (uint32_t i = 0; i < measures.count; i++) {
        const Measures saved = measures_read(&measures);
        for (uint32_t k = 0; k < NAVGRID_MEASURES; k++) {
            const float own = navgrid_measure(world_navgrid(world, i), k);
            if (saved.items[k] != own) {
                return FAIL(error, WEND_ERROR_MISMATCH,
                            "the snapshot is for another body: navgrid %u had a %s of %g, and has %g" ADAPT_HINT, i,
                            names[k], (double)saved.items[k], (double)own);
            }
        }
    }
    return WEND_OK;
}

// How far a navgrid's body is from one that was saved. 0 if it is the same, and infinite if it is smaller.
static double navgrid_misfit(const wend_navgrid* grid, const Measures* saved) {
    double misfit = grid->body.radius < saved->items[0] || grid->body.height < saved->items[1] ? INFINITY : 0;
    for (uint32_t k = 0; k < NAVGRID_MEASURES; k++) {
        const double weight = k == FIRST_MEASURES - 1 ? 0 : k < 2 ? 1 : 1e-3; // the cell is not of the body
        misfit += weight * fabs((double)navgrid_measure(grid, k) - saved->items[k]);
    }
    return misfit;
}

// Chooses the world's navgrid for each of the snapshot's: the one in the same place, unless another fits better.
static wend_status snapshot_match_ground(const wend_world* world, Reader* reader, Adapting* adapting,
                                         wend_error* error) {
    const uint64_t fingerprint = wend__read_unsigned(reader, 8);
    if (fingerprint != 0 && world->level == NULL) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the snapshot is from a world with a level, and this one has none");
    }
    adapting->same_level = fingerprint == world_level_fingerprint(world);
    MeasureReader measures = measures_begin(reader);
    if (!ARRAY_RESIZE(&world->allocator, adapting->navgrids, measures.count) ||
        !ARRAY_RESIZE(&world->allocator, adapting->same_bodies, world->navgrids.count)) {
        return FAIL_MEMORY(error);
    }
    while (adapting->same_bodies.count < world->navgrids.count) {
        adapting->same_bodies.items[adapting->same_bodies.count++] = true;
    }
    for (uint32_t i = 0; i < measures.count; i++) {
        const Measures saved = measures_read(&measures);
        uint32_t best = NO_INDEX;
        double least = INFINITY;
        for (uint32_t k = 0; k < world->navgrids.count; k++) {
            const uint32_t index = (i + k) % world->navgrids.count;
            const double misfit = navgrid_misfit(world_navgrid(world, index), &saved);
            best = misfit < least ? index : best;
            least = min_d(misfit, least);
        }
        if (best == NO_INDEX) {
            return FAIL(error, WEND_ERROR_MISMATCH,
                        "the snapshot has a navgrid for a body %g m in radius and %g m high, and no navgrid of this "
                        "world is for one as large",
                        (double)saved.items[0], (double)saved.items[1]);
        }
        adapting->navgrids.items[adapting->navgrids.count++] = best;
        adapting->same_bodies.items[best] &= least == 0;
    }
    return WEND_OK;
}

// Sectors that the saved world lacked arrive as they would have in a call.
static bool world_take_other_sectors(wend_world* restored, const wend_world* previous) {
    bool ok = true;
    for (uint32_t i = 0; i < previous->overlay->props.sector_slots.count && ok; i++) {
        if (wend_world_has_sector(previous, i) && !wend_world_has_sector(restored, i)) {
            ok = wend__world_take_sector(
                restored, previous->overlay->sectors.items[props_sector_slot(&previous->overlay->props, i)]);
        }
    }
    return ok;
}

// Reads what follows the measures into a new world. False if memory ran out; nonsense fails the reader.
static bool world_read(wend_world* restored, const wend_world* previous, Reader* reader, Adapting* adapting) {
    world_succeed(restored, previous);
    bool ok = wend__world_begin(restored, previous->base_level);
    for (uint32_t i = 0; i < previous->navgrids.count && ok; i++) {
        ok = wend__world_add_navgrid(restored, previous->navgrids.items[i].live->base);
    }
    if (!ok || reader->fault != NULL) {
        return ok;
    }
    Archive archive = {.reader = reader,
                       .version = reader->version,
                       .allocator = &previous->allocator,
                       .previous = previous,
                       .adapting = adapting};
    wend__archive_world(&archive, restored);
    ARRAY_RELEASE(&previous->allocator, archive.scratch);
    ok = !archive.out_of_memory && (reader->fault != NULL || wend__world_validate(restored, reader));
    if (!ok || reader->fault != NULL || reader->offset != reader->size) {
        return ok;
    }
    // The release that wrote version 1 could leave an entity inside a wall.
    return (reader->version > 1 || adapting != NULL || wend__world_free_agents(restored)) &&
           world_take_other_sectors(restored, previous) &&
           (adapting == NULL || wend__world_adapt(restored, adapting)) && wend__queue_replay(restored);
}

static wend_status world_restore(wend_world* world, const void* data, size_t size, Adapting* adapting,
                                 wend_error* error) {
    Reader reader;
    wend_status status = wend__read_begin(&reader, &snapshot_format, data, size, error);
    if (status == WEND_OK) {
        status = adapting != NULL ? snapshot_match_ground(world, &reader, adapting, error)
                                  : snapshot_check_ground(world, &reader, error);
    }
    if (status != WEND_OK) {
        return status;
    }
    wend_world restored = {0};
    const bool ok = world_read(&restored, world, &reader, adapting) &&
                    (reader.fault != NULL || wend__observers_reserve(world, restored.entity_pool.slots.count));
    status = ok ? wend__read_end(&reader, &snapshot_format, error) : FAIL_MEMORY(error);
    if (ok && reader.fault != NULL && strcmp(reader.fault, OTHER_SECTORS) == 0) {
        status = FAIL(error, WEND_ERROR_MISMATCH, "in the snapshot " OTHER_SECTORS ADAPT_HINT);
    }
    wend__world_release_state(status == WEND_OK ? world : &restored);
    if (status == WEND_OK) {
        restored.observers = world->observers;
        *world = restored;
        wend__observers_renew(world);
    }
    return status;
}

wend_status wend_world_restore(wend_world* world, const void* data, size_t size, wend_error* error) {
    return world != NULL && (data != NULL || size == 0) ? world_restore(world, data, size, NULL, error)
                                                        : FAIL_NULL(error);
}

wend_status wend_world_adapt(wend_world* world, const void* data, size_t size, wend_adaptations* report,
                             wend_error* error) {
    if (report != NULL) {
        *report = (wend_adaptations){0};
    }
    if (world == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    wend_status status = world_restore(world, data, size, NULL, NULL);
    if (status != WEND_OK) {
        Adapting adapting = {0};
        status = status == WEND_ERROR_MEMORY ? FAIL_MEMORY(error) : world_restore(world, data, size, &adapting, error);
        ARRAY_RELEASE(&world->allocator, adapting.navgrids);
        ARRAY_RELEASE(&world->allocator, adapting.same_bodies);
        ARRAY_RELEASE(&world->allocator, adapting.same_sectors);
    }
    if (status == WEND_OK && report != NULL) {
        *report = (wend_adaptations){world->adaptations.items, world->adaptations.count};
    }
    return status;
}
