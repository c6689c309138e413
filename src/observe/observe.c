#include "observe/observe.h"

#include "base/error.h"
#include "observe/feed.h"
#include "observe/index.h"
#include "wend/feed.h"

static bool last_step_reserve(wend_world* world, uint32_t slot_count) {
    LastStep* last = &world->observers.last_step;
    if (!ARRAY_RESERVE(&world->allocator, last->before, slot_count)) {
        return false;
    }
    while (last->before.count < slot_count) {
        last->before.items[last->before.count++] = (Whereabouts){.step_end = -1};
    }
    return true;
}

bool wend__observers_reserve(wend_world* world, uint32_t slot_count) {
    Observers* observers = &world->observers;
    return !observers->any || ((!observers->interpolates || last_step_reserve(world, slot_count)) &&
                               ARRAY_RESERVE(&world->allocator, observers->next_moved, slot_count) &&
                               (!observers->indexes || wend__index_reserve(world, slot_count)) &&
                               (!observers->feeds || wend__feed_reserve(world, slot_count)));
}

void wend__observers_renew(wend_world* world) {
    LastStep* last = &world->observers.last_step;
    last->from = world->time;
    for (uint32_t slot = 0; slot < last->before.count; slot++) {
        last->before.items[slot].step_end = -1;
    }
    if (world->observers.indexes) {
        wend__index_rebuild(world);
    }
    if (world->observers.feeds) {
        wend__feed_note_all(world);
    }
}

void wend__observers_tell(wend_world* world, uint32_t slot) {
    if (world->observers.indexes) {
        wend__index_file(world, slot);
    }
    if (world->observers.feeds) {
        feed_note(&world->observers.feed, slot);
    }
}

void wend__observers_catch_up(wend_world* world, const TaskOutput* outputs, uint32_t count) {
    for (uint32_t task = 0; task < count; task++) {
        for (uint32_t i = outputs[task].moved; i != 0; i = world->observers.next_moved.items[i - 1]) {
            wend__observers_tell(world, i - 1);
        }
    }
    if (world->observers.indexes) {
        wend__index_follow_clock(world);
    }
}

wend_status wend_world_set_leg_feed(wend_world* world, bool on, wend_error* error) {
    if (world == NULL) {
        return FAIL_NULL(error);
    }
    Observers* observers = &world->observers;
    if (on == observers->feeds) {
        return WEND_OK;
    }
    const uint32_t slot_count = world->entity_pool.slots.count;
    observers->feeds = on && ARRAY_RESERVE(&world->allocator, observers->next_moved, slot_count) &&
                       wend__feed_reserve(world, slot_count);
    observers->any = observers->feeds || observers->indexes || observers->interpolates;
    if (observers->feeds) {
        wend__feed_note_all(world);
    } else {
        leg_feed_release(&observers->feed, &world->allocator);
    }
    return observers->feeds == on ? WEND_OK : FAIL_MEMORY(error);
}
