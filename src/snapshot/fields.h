// Passing one field through an archive, in whichever direction that runs.
#ifndef WEND_SNAPSHOT_FIELDS_H
#define WEND_SNAPSHOT_FIELDS_H

#include "snapshot/archive.h"
#include "snapshot/version1.h"
#include "world/events.h"

#define REACH_LIMIT (2.0F * WEND_MAX_COORDINATE)

// Everything here is inline and keeps no address of the archive, which SPECIALISE relies on.

// Fails a reader unless `holds`. Returns whether all is still well.
static inline bool archive_require(Archive* archive, bool holds, const char* fault) {
    return archive->reader == NULL || read_require(archive->reader, holds, fault);
}

// Each of these returns what was read, or what it was given to write.

static inline uint64_t pass_bytes(Archive* archive, uint64_t value, uint32_t byte_count) {
    if (archive->writer == NULL) {
        return read_unsigned(archive->reader, byte_count);
    }
    write_in_turn(archive->writer, value, byte_count);
    return value;
}

static inline uint32_t pass_unsigned(Archive* archive, uint32_t value, uint32_t byte_count, uint32_t limit) {
    const uint32_t passed = (uint32_t)pass_bytes(archive, value, byte_count);
    return archive_require(archive, passed <= limit, "a number is too large") ? passed : 0;
}

static inline uint64_t pass_bits(Archive* archive, uint64_t value) {
    return pass_bytes(archive, value, sizeof value);
}

static inline wend_ticks pass_ticks(Archive* archive, wend_ticks value) {
    const uint64_t limit = (uint64_t)LAST_TICK + (uint64_t)LAST_TICK / 2;
    const uint64_t raised = pass_bits(archive, (uint64_t)value + limit);
    return archive_require(archive, raised <= 2 * limit, "a time is out of range")
               ? (wend_ticks)raised - (wend_ticks)limit
               : 0;
}

static inline float pass_float(Archive* archive, float value, float limit) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = (uint32_t)pass_bytes(archive, bits, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    return archive_require(archive, fabsf(value) <= limit, "a number is out of range") ? value : 0;
}

static inline double pass_double(Archive* archive, double value, double limit) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = pass_bits(archive, bits);
    memcpy(&value, &bits, sizeof bits);
    return archive_require(archive, fabs(value) <= limit, "a number is out of range") ? value : 0;
}

// A count of items that take at least `least_bytes` each. Reading fails if that many cannot follow.
static inline uint32_t pass_count(Archive* archive, uint32_t count, uint32_t least_bytes, uint32_t limit) {
    count = pass_unsigned(archive, count, 4, limit);
    const Reader* reader = archive->reader;
    return archive_require(archive, reader == NULL || (uint64_t)count * least_bytes <= reader->size - reader->offset,
                           "a count is more than the data holds")
               ? count
               : 0;
}

static inline wend_vec3 pass_vec3(Archive* archive, wend_vec3 value, float limit) {
    const float x = pass_float(archive, value.x, limit);
    const float y = pass_float(archive, value.y, limit);
    return (wend_vec3){x, y, pass_float(archive, value.z, limit)};
}

static inline Vec pass_vec(Archive* archive, Vec value) {
    const double x = pass_double(archive, value.x, REACH_LIMIT);
    const double y = pass_double(archive, value.y, REACH_LIMIT);
    return (Vec){x, y, pass_double(archive, value.z, REACH_LIMIT)};
}

static inline wend_hours pass_hours(Archive* archive, wend_hours hours) {
    const float from = pass_float(archive, hours.from, 24);
    return (wend_hours){from, pass_float(archive, hours.to, 24)};
}

// Stores into the field only when reading, since other threads may be reading a world that is being written.
#define PASS(field, Type, passed) (archive->writer != NULL ? (void)(passed) : (void)((field) = (Type)(passed)))
// The highest value of a field that has gained values since version 1.
#define ARCHIVE_LIMIT(in_version1, since) (archive->version == 1 ? (uint32_t)(in_version1) : (uint32_t)(since))

#define INDEX(field) PASS(field, uint32_t, pass_unsigned(archive, field, 4, UINT32_MAX))
#define SHORT(field) PASS(field, uint16_t, pass_unsigned(archive, field, 2, UINT16_MAX))
#define BYTE(field, Type, limit) PASS(field, Type, pass_unsigned(archive, (uint32_t)(field), 1, limit))
#define FLAG(field) BYTE(field, bool, 1)
#define BITS(field) PASS(field, uint64_t, pass_bits(archive, field))
#define TICKS(field) PASS(field, wend_ticks, pass_ticks(archive, field))
#define FLOAT(field, limit) PASS(field, float, pass_float(archive, field, limit))
#define DOUBLE(field, limit) PASS(field, double, pass_double(archive, field, limit))
#define STRUCT(field, passed) (archive->writer != NULL ? (void)(passed) : (void)((field) = (passed)))
#define VEC3(field, limit) STRUCT(field, pass_vec3(archive, field, limit))

// How many navgrids the world that was saved had.
static inline uint32_t archive_navgrid_count(const Archive* archive, const wend_world* world) {
    return archive->adapting != NULL ? archive->adapting->navgrids.count : world->navgrids.count;
}

// The index of a navgrid, or NO_INDEX. It may be out of range.
static inline uint32_t pass_navgrid(Archive* archive, uint32_t navgrid) {
    navgrid = pass_unsigned(archive, navgrid, 4, UINT32_MAX);
    if (archive->adapting == NULL || navgrid == NO_INDEX) {
        return navgrid;
    }
    return navgrid < archive->adapting->navgrids.count ? archive->adapting->navgrids.items[navgrid] : NO_INDEX - 1;
}

#define NAVGRID(field) PASS(field, uint32_t, pass_navgrid(archive, field))

// Notes that memory ran out, unless `ok`. Returns whether reading may go on, which is false after any earlier fault
// too.
static inline bool archive_allocated(Archive* archive, bool ok) {
    archive->out_of_memory |= !ok;
    return read_require(archive->reader, ok, "out of memory");
}

// Passes an array's length. Reading gives an empty array that many items, all zero, if that many of `least_bytes` each
// can follow. `items` is the address of the array's pointer.
static inline void archive_length(Archive* archive, void* items, uint32_t* count, uint32_t* capacity, size_t item_size,
                                  uint32_t least_bytes) {
    const uint32_t wanted = pass_count(archive, *count, least_bytes, 1U << 30U);
    if (archive->reader != NULL && wanted > 0 &&
        archive_allocated(archive, wend__array_resize(archive->allocator, items, capacity, 0, wanted, item_size))) {
        void* block = NULL;
        memcpy(&block, items, sizeof block);
        memset(block, 0, wanted * item_size);
        *count = wanted;
    }
}

// Passes an array's length, and then runs the next statement for each of its items as `i`.
#define EACH(array, least_bytes)                                                                                       \
    archive_length(archive, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items, least_bytes);    \
    for (uint32_t i = 0; i < (array).count; i++)

// Whether the archive only hashes and measures, so that a digest can stand for what it was made of.
static inline bool archive_only_hashes(const Archive* archive) {
    return archive->writer != NULL && archive->writer->bytes == NULL;
}

static inline void pass_digest(Archive* archive, Digest digest) {
    WEND_ASSERT(archive_only_hashes(archive));
    write_in_turn(archive->writer, digest.hash, 0);
    archive->writer->size += digest.size;
}

// Passes the legs, the stops and the text of a course.
void wend__archive_course_arrays(Archive* archive, Course* subject);

// Passes a pool of handles. Reading leaves `used` for wend__pool_validate to count.
static inline void archive_pool(Archive* archive, Pool* pool, bool keeps_values) {
    INDEX(pool->first_free);
    EACH(pool->slots, V1_INDEX_BYTES) {
        Slot* slot = &pool->slots.items[i];
        INDEX(slot->generation);
        if (keeps_values || !pool_in_use(pool, i)) {
            INDEX(slot->value);
        }
    }
}

static inline void archive_filter(Archive* archive, Filter* filter) {
    for (uint32_t i = 0; i < V1_AREA_KINDS; i++) {
        FLOAT(filter->costs[i], WEND_MAX_COST);
        archive_require(archive, filter->costs[i] >= 1, "a filter is malformed");
    }
    INDEX(filter->banned);
    FLAG(filter->waits);
}

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define INLINES_ALL __attribute__((flatten, noinline))
#else
#define INLINES_ALL
#endif

// Defines `name` to do what `describe` does, but several times as fast. The description is compiled once each for
// reading, writing and hashing, with an archive that lives in registers. It is only slower if it passes the archive to
// another file.
#define SPECIALISE(linkage, name, describe, Subject)                                                                   \
    INLINES_ALL linkage void name(Archive* archive, Subject subject) {                                                 \
        if (archive->writer == NULL) {                                                                                 \
            Reader reader = *archive->reader;                                                                          \
            Archive own = *archive;                                                                                    \
            own.reader = &reader;                                                                                      \
            own.writer = NULL;                                                                                         \
            describe(&own, subject);                                                                                   \
            *archive->reader = reader;                                                                                 \
            archive->out_of_memory = own.out_of_memory;                                                                \
        } else if (archive->writer->bytes == NULL) {                                                                   \
            Writer writer = *archive->writer;                                                                          \
            writer.bytes = NULL;                                                                                       \
            describe(&(Archive){.writer = &writer, .version = archive->version}, subject);                             \
            *archive->writer = writer;                                                                                 \
        } else {                                                                                                       \
            Writer writer = *archive->writer;                                                                          \
            describe(&(Archive){.writer = &writer, .version = archive->version}, subject);                             \
            *archive->writer = writer;                                                                                 \
        }                                                                                                              \
    }                                                                                                                  \
    _Static_assert(true, "a semicolon follows")

// The section of version 2 that holds the priorities, the plugs and what each agent remembers of avoidance.
void wend__archive_avoidance(Archive* archive, wend_world* world);

// The section of version 2 that holds the leashes, the far chasers' legs and the hordes.
void wend__archive_hordes(Archive* archive, wend_world* world);

// The sections of version 2 for the doors that NPCs open, which the overlay needs at once, and for the rest of what
// shows at close range.
void wend__archive_doors(Archive* archive, wend_world* world);
void wend__archive_close_range(Archive* archive, wend_world* world);

// The sections of version 2 that the overlay has. Reading gives `saved` the sectors that the saved world held.
void wend__archive_platform(Archive* archive, Platform* platform, Props* props);
void wend__archive_edits(Archive* archive, wend_world* world);
void wend__archive_sectors(Archive* archive, wend_world* world, Indices* saved);

// The section of version 2 for the riders of platforms, and for what waits for a sector.
void wend__archive_riders_and_wants(Archive* archive, wend_world* world);

// A writer of `size` bytes to compare with those that are to be read next. It has no bytes if they cannot be the same.
static inline Writer archive_begin_match(Archive* archive, size_t size) {
    const Reader* reader = archive->reader;
    const bool may_match = archive->version == SNAPSHOT_VERSION && size <= reader->size - reader->offset &&
                           archive_allocated(archive, ARRAY_RESERVE(archive->allocator, archive->scratch, size));
    return (Writer){.bytes = may_match ? archive->scratch.items : NULL};
}

// Passes over the bytes that are to be read next, if they are those that were written.
static inline bool archive_end_match(Archive* archive, const Writer* writer) {
    Reader* reader = archive->reader;
    const bool same = writer->bytes != NULL && memcmp(writer->bytes, reader->bytes + reader->offset, writer->size) == 0;
    reader->offset += same ? writer->size : 0;
    return same;
}

static inline bool archive_goes_on(const Archive* archive) {
    return archive->reader == NULL || archive->reader->fault == NULL;
}

// Gives an entity the events that were read for it.
static inline void archive_keep_events(Archive* archive, wend_world* world, uint32_t slot, wend_event_kinds events) {
    if (archive_allocated(archive, wend__events_reserve_mask(world, slot, events))) {
        wend__events_set_mask(world, slot, events);
    }
}

#endif
