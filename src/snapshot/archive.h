// One description of a snapshot's layout, which serves both to write and to read it.
//
// docs/snapshot-format.md describes the layout, and snapshot/version1.h holds its limits. A feature that adds state
// appends its fields under a test of `version`, and leaves the older fields as they are.
#ifndef WEND_SNAPSHOT_ARCHIVE_H
#define WEND_SNAPSHOT_ARCHIVE_H

#include "base/bytes.h"
#include "world/state.h"

enum {
    SNAPSHOT_VERSION = 2 // the one that is written
};

// The fault of a reader whose snapshot is sound, but of a level that was streamed otherwise.
#define OTHER_SECTORS "the level is cut into other sectors"

// How the ground that a snapshot was saved on differs from the world's.
typedef struct Adapting {
    Indices navgrids;        // for each of the snapshot's: the world's that takes its place
    ARRAY(bool) same_bodies; // for each of the world's: it proves what all those that it stands in for did
    bool same_level;
    ARRAY(bool) same_sectors; // for each sector: it has the same shapes as before. Empty if that is not known
} Adapting;

typedef struct Archive {
    Writer* writer;   // null when reading
    Reader* reader;   // null when writing
    uint32_t version; // of the format that is being written or read
    const wend_allocator* allocator;
    bool out_of_memory;
    const wend_world* previous; // when reading, the world that is being replaced, which lends what has not changed
    ARRAY(uint8_t) scratch;     // when reading, for a part of `previous` as it would be stored
    Adapting* adapting;         // null unless the snapshot is read for a level or navgrids that may differ
} Archive;

static inline uint64_t world_level_fingerprint(const wend_world* world) {
    return world->level != NULL ? world->level->fingerprint | 1U : 0;
}

// Gives a world that is to take another's place, by a restore or a copy, what belongs to the place: the caller's
// hooks, and version numbers that tell the caller that everything has changed.
static inline void world_succeed(wend_world* world, const wend_world* previous) {
    world->kernel = previous->kernel;
    world->jobs = previous->jobs;
    world->allocator = previous->allocator;
    world->order = previous->order + 1;
    world->tracks.version = previous->tracks.version + 1;
    world->repairs.change_count = previous->repairs.change_count + 1;
}

// The digest of a course's arrays. It reads them only if they have changed since it last did.
Digest wend__course_digest(const Course* course);

// Writing changes nothing, though it shares the code that reading fills the world with.
void wend__archive_world(Archive* archive, wend_world* world);

// The part of wend__archive_world for the overlay and the rebaked tiles. Reading checks them as it goes.
void wend__archive_overlay(Archive* archive, wend_world* world);

// The part of that for the navgrids.
void wend__archive_navgrids(Archive* archive, wend_world* world, const Indices* saved_sectors);

// Proves the legs of a world that was read for another level again, and puts right what fails. False if memory ran out.
bool wend__world_adapt(wend_world* world, const Adapting* adapting);

// Counts the slots in use. False unless the free list holds exactly the others.
bool wend__pool_validate(Pool* pool);

// Checks that a world which was read is one that the library could have made, and works out what is not stored.
// Nonsense fails the reader. False if memory ran out.
bool wend__world_validate(wend_world* world, Reader* reader);

// The part of wend__world_validate for the manners, the seats and the outings, as far as it needs no track or group.
bool wend__manners_validate(wend_world* world, Reader* reader);

// The rest of that, once the entities are linked. It also lists the watched entities. False if memory ran out.
bool wend__outings_validate(wend_world* world, Reader* reader);

// The part of wend__world_validate for the tracks.
bool wend__tracks_validate(wend_world* world, Reader* reader);

// The last part of wend__world_validate, for the entity links, the pursuits and the work that waits.
bool wend__changes_validate(wend_world* world, Reader* reader);

// The sections that version 2 appends.
void wend__archive_version2(Archive* archive, wend_world* world);

#endif
