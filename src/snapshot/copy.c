// Copying a world. base/copier.h says how; each struct's table of members says what it owns.
#include "wend/snapshot.h"

#include "base/error.h"
#include "live/live.h"
#include "observe/observe.h"
#include "snapshot/archive.h"
#include "world/fast_table.h"

// Changes mark a course's legs in place, where they could not allocate, so each world has its own. But a course that
// the target already holds is not read again.
static void track_copy(Copier* copier, void* target, const void* source) {
    Track* to = target;
    const Track* from = source;
    Digest held;
    const uint64_t hash = from->course.legs.count > 0 ? wend__course_digest(&from->course).hash : 0;
    if (!memo_recall(&to->course.memo, &held) || held.hash != hash) {
        Track merged = *from;
        const uint32_t size = spare_size_for(from->course.legs.capacity);
        if (from->kind == TRACK_JOIN && from->course.legs.capacity > 0 && size < SPARE_SIZES) {
            merged.course.legs.capacity = (uint32_t)SMALLEST_SPARE << size;
        }
        wend__copy_members(copier, &merged.course, &to->course, wend__course_members());
        COPY_COMMIT(copier, to, merged);
    } else if (copier->commits) {
        const Course own = to->course;
        WEND_ASSERT(wend__course_digest(&own).hash == hash);
        *to = *from;
        wend__keep_members(&to->course, &own, wend__course_members());
    }
}

static void horde_copy(Copier* copier, void* target, const void* source) {
    Horde* to = target;
    Horde merged = *(const Horde*)source;
    wend__copy_members(copier, &merged, to, horde_members());
    COPY_COMMIT(copier, to, merged);
}

static void world_copy(Copier* copier, void* target, const void* source) {
    wend_world* to = target;
    const wend_world* from = source;
    Track blank = {0};
    wend__copy_items(copier, &to->tracks, &from->tracks, &(ItemType){sizeof blank, &blank, track_copy});
    Horde no_horde = {0};
    wend__copy_items(copier, &to->hordes.all, &from->hordes.all, &(ItemType){sizeof no_horde, &no_horde, horde_copy});
    wend__fast_copy(copier, &to->fast, &from->fast);
    wend__overlay_copy(copier, to->overlay, from->overlay);
    for (uint32_t i = 0; i < to->navgrids.count; i++) {
        wend__live_copy(copier, to->navgrids.items[i].live, from->navgrids.items[i].live);
    }
    wend_world merged = *from;
    wend__copy_members(copier, &merged, to, wend__world_members());
    merged.fast = to->fast;
    merged.overlay = to->overlay;
    merged.base_level = to->base_level;
    merged.level = to->level;
    merged.search = to->search;
    merged.spare_legs = to->spare_legs;
    merged.queue.foresight = to->queue.foresight;
    merged.observers = to->observers;

    // The search in progress is run that far again, as after a restore.
    merged.queue.search = to->queue.search;
    merged.queue.begun = false;

    // The last step's events may point into tracks that have gone.
    merged.events.count = 0;
    world_succeed(&merged, to);
    COPY_COMMIT(copier, to, merged);
}

// Joins come and go between one copy and the next, so a copy uses and leaves spare blocks of legs, as a step does.
static void* spares_allocate(size_t size, void* context) {
    wend_world* world = context;
    void* block = spare_legs_pop(&world->spare_legs, spare_size_of(size));
    return block != NULL ? block : wend__allocate(&world->allocator, size);
}

static void spares_release(void* block, size_t size, void* context) {
    wend_world* world = context;
    if (!spare_legs_push(&world->spare_legs, block, size, world_most_spare_blocks(world))) {
        wend__release(&world->allocator, block, size);
    }
}

static wend_status copy_check_ground(const wend_world* to, const wend_world* from, wend_error* error) {
    if (world_level_fingerprint(to) != world_level_fingerprint(from)) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the world to copy is on another level");
    }
    if (to->base_level != NULL && to->base_level->directory != from->base_level->directory) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the world to copy is not of the same directory");
    }
    if (to->navgrids.count != from->navgrids.count) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the world to copy has %u navgrids, and this one has %u",
                    from->navgrids.count, to->navgrids.count);
    }
    for (uint32_t i = 0; i < to->navgrids.count; i++) {
        if (to->navgrids.items[i].live->base != from->navgrids.items[i].live->base) {
            return FAIL(error, WEND_ERROR_MISMATCH,
                        "navgrid %u is not the same object in both worlds; give both the same, or save and restore", i);
        }
    }
    return WEND_OK;
}

wend_status wend_world_copy(wend_world* to, const wend_world* from, wend_error* error) {
    if (to == NULL || from == NULL) {
        return FAIL_NULL(error);
    }
    const wend_status status = copy_check_ground(to, from, error);
    if (status != WEND_OK || to == from) {
        return status;
    }
    Copier copier = {.owner = &to->allocator,
                     .allocator =
                         &(wend_allocator){.allocate = spares_allocate, .release = spares_release, .context = to},
                     .shares = allocators_equal(&to->allocator, &from->allocator),
                     .spares = to->copy_blocks};
    const bool ok =
        wend__observers_reserve(to, from->entity_pool.slots.count) && wend__copy(&copier, world_copy, to, from);
    to->copy_blocks = copier.spares;
    if (!ok) {
        return FAIL_MEMORY(error);
    }
    wend__observers_renew(to);
    return WEND_OK;
}
