// The deferred work of a step, which one thread does when the entities have moved.
#include "entity/look.h"
#include "move/doorways.h"
#include "move/tempo.h"
#include "outing/outing.h"
#include "step/step.h"
#include "world/watch.h"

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

// Puts a walker whose tempo has settled back onto the fast path, with its join.
static void walker_try_clock(wend_world* world, uint32_t row) {
    const Agent walker = world->agents[GROUP_WALKERS].items[row];
    const Leg* leg = progress_leg(world, &walker.progress);
    const LegState state = {leg_nearest(leg, walker.mover.feet, false), walker.progress.wait_end};
    if (!leg_is_invalid(leg) && !leg_is_link(leg) && agent_keeps_clock(world, &walker, state.remaining) &&
        wend__group_reserve(world, GROUP_FAST, 1)) {
        wend__agent_store_as(world, &walker, MODE_ON_LEGS, BY_UPDATE, &state);
    }
}

// Works out the mode of each walker in MODE_NEEDS_UPDATE. If memory runs out, the next step tries again.
static void deferred_update_walkers(wend_world* world) {
    for (uint32_t row = world->agents[GROUP_WALKERS].count; row > 0; row--) {
        const Agent* walker = &world->agents[GROUP_WALKERS].items[row - 1];
        if (row_sleep(world, GROUP_WALKERS, row - 1) == SLEEP_AWAKE && walker->mode == MODE_NEEDS_UPDATE) {
            wend__agent_update_mode(world, walker->progress.slot);
        } else if (row_sleep(world, GROUP_WALKERS, row - 1) == SLEEP_AWAKE && agent_only_eases(world, walker)) {
            walker_try_clock(world, row - 1);
        }
    }
}

// Takes the NPCs that an invalid leg has stopped off the fast path. If memory runs out, the next step finds them again.
static void deferred_update_held(wend_world* world, const TaskOutput* outputs, uint32_t count) {
    for (uint32_t task = count; task > 0; task--) {
        for (uint32_t i = outputs[task - 1].held; i != 0; i = world->entity_links.items[i - 1].next_held) {
            if (leg_is_invalid(progress_leg(world, entity_progress(world, i - 1)))) {
                wend__agent_update_mode(world, i - 1);
            }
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

void wend__step_watch(wend_world* world, Interval interval, const TaskOutput* outputs, uint32_t count,
                      TaskOutput* own) {
    if (own != NULL) {
        wend__solids_report(world, own);
    }
    if (!world_watches(world)) {
        return;
    }
    for (uint32_t task = 0; task < count; task++) {
        for (uint32_t i = outputs[task].held; i != 0; i = world->entity_links.items[i - 1].next_held) {
            watch_entity(world, i - 1);
        }
    }
    const Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; (row = group_next_awake(world, GROUP_WALKERS, row, walkers->count)) < walkers->count;
         row++) {
        watch_entity(world, walkers->items[row].progress.slot);
    }
    if (world->overlay->props.opening_count > 0) {
        watch_sort(world);
        wend__doors_update(world, interval, own);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->watched.count; i++) {
        const uint32_t slot = world->watched.items[i];
        EntityLinks* links = &world->entity_links.items[slot];
        links->changed_leg = false;
        links->watched = progress_is_watched(world, entity_progress(world, slot));
        world->watched.items[kept] = slot;
        kept += links->watched;
    }
    world->watched.count = kept;
}

// If memory runs out, the next step does the rest.
void wend__step_finish(wend_world* world, bool at_once) {
    if (world->seating.groups.count + world->seating.outings.count > 0) {
        wend__outings_update(world, at_once);
    }
    wend__looks_update(world);
}
