// Checking a snapshot's settings and entities, and working out what it leaves out.
#include "move/fast.h"
#include "snapshot/archive.h"
#include "world/sleep.h"
#include "world/tracks.h"

bool wend__pool_validate(Pool* pool) {
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        pool->used += pool_in_use(pool, i);
    }
    uint32_t left = pool->slots.count - pool->used;
    for (uint32_t next = pool->first_free; next != 0; next = pool->slots.items[next - 1].value, left--) {
        if (left == 0 || next > pool->slots.count || pool_in_use(pool, next - 1)) {
            return false;
        }
    }
    return left == 0;
}

static bool settings_validate(wend_world* world) {
    const Queue* queue = &world->queue;
    if (world->time < 0 || world->time > LAST_TICK || world->day < WEND_TICKS_PER_SECOND ||
        world->day > wend_ticks_from_seconds(MAX_DAY_SECONDS) || world->day_start < 0 ||
        world->day_start >= world->day || world->gravity < 0 ||
        (world->turning.half_turn != 0 && world->turning.half_turn < 1) || world->work_budget == 0 ||
        world->friction < LEAST_FRICTION || queue->credit > 0 || queue->credit < INT32_MIN) {
        return false;
    }
    world->turning.inverse = world->turning.half_turn != 0 ? 1 / world->turning.half_turn : 0;
    world->epoch = world->time - world->time % EPOCH_TICKS;
    world->epoch_seconds = epoch_clock(world->time - world->epoch);
    world->tracks.has_dead_roots = true;
    for (uint32_t i = 0; i < queue->slots.count; i++) {
        if (queue->slots.items[i] >= world->entities.count) {
            return false;
        }
    }
    return world->entities.count == world->entity_pool.slots.count && world->entities.count <= WEND_MAX_ENTITIES &&
           world->routines.count == (world->has_routines ? world->entities.count : 0) &&
           wend__pool_validate(&world->entity_pool) &&
           (world->tracks.count == 0 || track_exists(world, world->tracks.count - 1)) &&
           wend__pool_validate(&world->tracks.route_pool) && wend__pool_validate(&world->tracks.schedule_pool);
}

static bool bodies_and_sprites_validate(wend_world* world) {
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        BodyEntry* entry = &world->bodies.items[i];
        if (wend_body_check(&entry->body, NULL) != WEND_OK) {
            return false;
        }
        entry->metrics = wend__body_metrics(&entry->body);
    }
    for (uint32_t i = 0; i < world->animations.count; i++) {
        const Animation* animation = &world->animations.items[i];
        const uint64_t end = (uint64_t)animation->first_frame + animation->frame_count;
        if (animation->frame_count == 0 || end > world->frames.count || world->frames.items[end - 1].end <= 0) {
            return false;
        }
    }
    return world->bodies.count <= WEND_MAX_BODIES && world->animations.count <= UINT16_MAX;
}

static bool ticks_are_in_range(wend_ticks ticks) {
    return ticks >= -LAST_TICK && ticks <= LAST_TICK + LAST_TICK / 2;
}

// Counts an entity as a user of its track.
static bool progress_validate_track(wend_world* world, const Progress* progress) {
    if (!track_exists(world, progress->track)) {
        return false;
    }
    Track* track = world_track(world, progress->track);
    Track* root = world_track(world, track->root);
    root->users++;
    root->owner = progress->slot;
    track->users += track->kind == TRACK_JOIN;
    track->owner = progress->slot;
    const Routine* routine = entity_routine(world, progress->slot);
    const bool on_time = !track_is_timed(world_track(world, progress_route_track(world, progress))) ||
                         routine->shift_end <= world->time + 3 * world->day;
    return progress->leg < track->course.legs.count && on_time && (!track_is_errand(root) || root->users == 1);
}

// Checks an entity, and notes its group and row in its pool slot, which holds NO_INDEX until then.
static bool progress_validate(wend_world* world, const Progress* progress, Group group, uint32_t row) {
    const uint32_t slot = progress->slot;
    if (slot >= world->entities.count || !pool_in_use(&world->entity_pool, slot) ||
        world->entity_pool.slots.items[slot].value != NO_INDEX) {
        return false;
    }
    entity_set_row(world, slot, group, row);
    const Entity* entity = &world->entities.items[slot];
    const Routine* routine = entity_routine(world, slot);

    return entity->body < world->bodies.count && entity->animation <= world->animations.count &&
           entity->idle_animation <= world->animations.count &&
           (entity->animation_start <= world->time || world->animations.count > 0) &&
           (progress->track == NO_INDEX || entity_gait_id(world, slot) != 0 || !track_exists(world, progress->track) ||
            world_track(world, progress->track)->gait == 0) &&
           progress->speed >= 0 &&
           (routine == NULL || (routine->delay >= 0 && routine->delay <= 2 * world->day &&
                                routine->arrived <= world->time && routine->shift_end >= -3 * world->day &&
                                routine->radius >= 0 && routine->min_wait >= 0 && routine->max_wait >= 0)) &&
           (progress->track == NO_INDEX ? group != GROUP_FAST : progress_validate_track(world, progress));
}

static bool fast_row_validate(wend_world* world, uint32_t row) {
    const Progress* progress = &world->fast.progress[row];
    if (!progress_validate(world, progress, GROUP_FAST, row) ||
        !entity_has_flag(world, progress->slot, WEND_WAYPOINTS)) {
        return false;
    }
    if (entity_is_eased(world, progress->slot) != (row < world->eased.count)) {
        return false;
    }
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)
            ? !(progress->held >= 0 && progress->held <= leg_length(leg))
            : !ticks_are_in_range(progress->start) || progress->start + leg_time(leg, pace) < world->time) {
        return false;
    }
    wend__fast_refresh(world, row);
    return true;
}

static bool mode_is_sound(const wend_world* world, const Agent* agent) {
    const uint32_t track = agent->progress.track;
    switch (agent->mode) {
    case MODE_AWAITING_PATH:
    case MODE_NO_PATH:
    case MODE_AWAITING_REPAIR:
        return track != NO_INDEX && !track_leads_on(world_track(world, track));
    case MODE_LANDING:
    case MODE_AVOIDING:
        return track != NO_INDEX;
    case MODE_SEATED:
        return entity_outing(world, agent->progress.slot) != NULL &&
               entity_outing(world, agent->progress.slot)->seats != 0;
    case MODE_ON_LINK:
        return agent->interrupts.transit.link.id != 0;
    default:
        return true;
    }
}

static bool agent_validate(wend_world* world, Group group, uint32_t row) {
    const Agent* agent = &world->agents[group].items[row];
    const Progress* progress = &agent->progress;
    world->queue.waiting += agent->mode == MODE_AWAITING_PATH;
    world->avoidance.avoiding_count += agent->mode == MODE_AVOIDING;
    return progress_validate(world, progress, group, row) && ticks_are_in_range(progress->wait_end) &&
           agent->stuck_ticks >= 0 && agent->stuck_ticks <= world->time && agent->interrupts.paused_at >= 0 &&
           agent->interrupts.paused_at <= world->time && agent->avoid.jam_seconds >= 0 &&
           agent->avoid.clear_seconds >= 0 &&
           (agent->interrupts.transit.link.id == 0 || agent->interrupts.transit.duration > 0) &&
           (agent->mode == MODE_ON_LEGS || (group == GROUP_WALKERS && mode_is_sound(world, agent)));
}

static bool entities_validate(wend_world* world) {
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        if (pool_in_use(&world->entity_pool, slot)) {
            world->entity_pool.slots.items[slot].value = NO_INDEX;
        } else {
            wend__events_set_mask(world, slot, 0);
        }
    }
    uint32_t placed = 0;
    bool sound = true;
    for (uint32_t row = 0; row < world->fast.count && sound; row++, placed++) {
        sound = fast_row_validate(world, row);
    }
    for (uint32_t group = 0; group < AGENT_GROUPS; group++) {
        for (uint32_t row = 0; row < world->agents[group].count && sound; row++, placed++) {
            sound = agent_validate(world, (Group)group, row);
        }
    }
    for (uint32_t i = 0; i < world->tracks.count && sound; i++) {
        const Track* track = world_track(world, i);
        sound =
            !track_exists(world, i) || (track->kind != TRACK_JOIN && track->kind != TRACK_WANDER) || track->users == 1;
    }
    return sound && placed == world->entity_pool.used;
}

bool wend__world_validate(wend_world* world, Reader* reader) {
    if (!wend__read_require(reader, settings_validate(world) && bodies_and_sprites_validate(world),
                            "the settings make no sense")) {
        return true;
    }
    for (Group group = GROUP_WALKERS; group < GROUP_FAST; group++) {
        if (!sleep_reserve(world, group)) {
            return false;
        }
    }
    if (!wend__manners_validate(world, reader) || (reader->fault == NULL && !wend__tracks_validate(world, reader))) {
        return false;
    }
    return reader->fault != NULL || !wend__read_require(reader, entities_validate(world), "an entity is malformed") ||
           wend__changes_validate(world, reader);
}
