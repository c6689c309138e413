// The deferred work of a step, which one thread does when the entities have moved.
#include "step/step.h"
#include "world/tracks.h"

// Each list runs backward, and so do the tasks here, so the order is the same however the rows were shared out.
static void deferred_do(wend_world* world, const TaskOutput* outputs, uint32_t count, DeferredList list) {
    for (uint32_t task = count; task > 0; task--) {
        for (uint32_t index = outputs[task - 1].deferred[list]; index != NO_INDEX;) {
            const Track* track = world_track(world, index);
            const uint32_t next = track->next_deferred;
            if (track->kind == TRACK_JOIN) {
                wend__track_free(world, index);
            } else {
                world->has_idle_wanderers |= !wend__wanderer_go_on(world, track->owner);
            }
            index = next;
        }
    }
}

// Gives a next stop to the wanderers that got none because memory ran out.
static void deferred_find_idle_wanderers(wend_world* world) {
    world->has_idle_wanderers = false;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        const Track* track = world_track(world, i);
        if (track_exists(world, i) && track->kind == TRACK_WANDER && entity_progress(world, track->owner)->track == i &&
            progress_leg(world, entity_progress(world, track->owner))->kind == LEG_END) {
            world->has_idle_wanderers |= !wend__wanderer_go_on(world, track->owner);
        }
    }
}

// Works out the mode of each walker in MODE_NEEDS_UPDATE. If memory runs out, the next step tries again.
static void deferred_update_walkers(wend_world* world) {
    for (uint32_t row = world->agents[GROUP_WALKERS].count; row > 0; row--) {
        const Agent* walker = &world->agents[GROUP_WALKERS].items[row - 1];
        if (row_sleep(world, GROUP_WALKERS, row - 1) == SLEEP_AWAKE && walker->mode == MODE_NEEDS_UPDATE) {
            wend__agent_update_mode(world, walker->progress.slot);
        }
    }
}

// Takes the NPCs that an invalid leg has stopped off the fast path. If memory runs out, the next step finds them again.
static void deferred_update_held(wend_world* world, const TaskOutput* outputs, uint32_t count) {
    for (uint32_t task = count; task > 0; task--) {
        for (uint32_t i = outputs[task - 1].held; i != 0; i = world->entity_links.items[i - 1].next_held) {
            wend__agent_update_mode(world, i - 1);
        }
    }
}

void wend__step_collect(wend_world* world, const TaskOutput* outputs, uint32_t count) {
    if (world->observers.any) {
        wend__observers_catch_up(world, outputs, count);
    }
    bool needs_update = false;
    bool has_deferred = false;
    for (uint32_t i = 0; i < count; i++) {
        const TaskOutput* output = &outputs[i];
        needs_update |= output->needs_update;
        has_deferred |=
            (output->deferred[DEFERRED_FAST] & output->deferred[DEFERRED_WALKERS]) != NO_INDEX || output->held != 0;
    }
    world->tracks.names_in_use = world->events.count > 0;
    if (has_deferred) {
        deferred_do(world, outputs, count, DEFERRED_FAST);
        deferred_do(world, outputs, count, DEFERRED_WALKERS);
        deferred_update_held(world, outputs, count);
    }
    if (world->has_idle_wanderers) {
        deferred_find_idle_wanderers(world);
    }
    if (needs_update) {
        deferred_update_walkers(world);
    }
}
