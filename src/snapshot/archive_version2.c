// The sections that version 2 of a snapshot appends to those of version 1. A world that is read from version 1 has zero
// in all of these fields.
#include "live/live.h"
#include "snapshot/fields.h"

// Version 1 has room for only the first kinds of event.
static void archive_event_masks(Archive* archive, wend_world* world) {
    bool has_listeners = world->listener_count > 0;
    FLAG(has_listeners);
    for (uint32_t slot = 0; has_listeners && slot < world->entities.count; slot++) {
        const wend_event_kinds events = pass_unsigned(archive, entity_events(world, slot), 4, WEND_KNOWN_EVENTS);
        if (archive->reader != NULL) {
            archive_keep_events(archive, world, slot, events);
        }
    }
}

static void archive_track_additions(Archive* archive, wend_world* world) {
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        Track* track = world_track(world, i);
        if (track_exists(world, i) && track->kind == TRACK_ERRAND) {
            FLAG(track->goes_near);
        }
        if (track_exists(world, i) && track->to_mend) {
            TICKS(track->asked_at);
        }
    }
    if (world->queue.expansions > 0) {
        FLAG(world->queue.request.goes_near);
    }
}

static void archive_body_additions(Archive* archive, wend_world* world) {
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        FLOAT(world->bodies.items[i].body.stair_slope, 90);
        FLOAT(world->bodies.items[i].body.drop, REACH_LIMIT);
    }
}

// Stored searches name regions, and rebaked tiles join the baked ones, so the same parts must have been left out.
static void archive_selections(Archive* archive, const wend_world* world) {
    for (uint32_t i = 0; i < archive_navgrid_count(archive, world); i++) {
        const uint32_t selection = archive->adapting == NULL ? world_navgrid(world, i)->selection : 0;
        archive_require(archive,
                        pass_unsigned(archive, selection, 4, UINT32_MAX) == selection || archive->adapting != NULL,
                        "a navgrid was baked with other parts left out");
    }
}

static void archive_ticket(Archive* archive, Ticket* ticket) {
    TICKS(ticket->due);
    INDEX(ticket->slot);
    BYTE(ticket->tries, uint32_t, MAX_TRIES);
}

static void archive_tiers(Archive* archive, wend_world* world) {
    Queue* queue = &world->queue;
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        EACH(queue->tiers[tier].tickets, sizeof(wend_ticks) + sizeof(uint32_t) + 1) {
            archive_ticket(archive, &queue->tiers[tier].tickets.items[i]);
        }
        TICKS(queue->tiers[tier].passed_over);
    }
    TICKS(queue->stamp);
    INDEX(queue->far_work);
    FLAG(queue->has_running);
    if (queue->has_running) {
        archive_ticket(archive, &queue->running);
    }
    if (queue->expansions > 0) {
        FLOAT(queue->request.horizon, (float)MAX_COURSE_LENGTH);
    }
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        if (track_exists(world, i) && world_track(world, i)->kind == TRACK_JOIN) {
            FLAG(world_track(world, i)->goes_on);
        }
    }
}

static void archive_mending(Archive* archive, wend_world* world) {
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        Track* track = world_track(world, i);
        if (track_exists(world, i) && track->kind != TRACK_JOIN) {
            FLOAT(track->sway, MAX_SWAY);
        }
        if (track_exists(world, i) && track->to_mend) {
            FLAG(track->asked_again);
            FLAG(track->pending);
        } else if (track_exists(world, i) && track->root == i) {
            TICKS(track->asked_at);
        }
    }
    Props* props = &world->overlay->props;
    for (uint32_t i = 0; i < props->items.count; i++) {
        if (pool_in_use(&props->pool, i) && props->items.items[i].kind != PROP_DOOR) {
            TICKS(props->items.items[i].placed_at);
        }
    }
    BYTE(world->repairs.review, Review, REVIEW_ALL);
    BYTE(world->repairs.next_review, Review, REVIEW_ALL);
    INDEX(world->repairs.reviewed);
}

void wend__archive_version2(Archive* archive, wend_world* world) {
    archive_event_masks(archive, world);
    archive_body_additions(archive, world);
    archive_track_additions(archive, world);
    wend__archive_avoidance(archive, world);
    archive_selections(archive, world);
    archive_tiers(archive, world);
    archive_mending(archive, world);
    wend__archive_hordes(archive, world);
    wend__archive_close_range(archive, world);
    wend__archive_riders_and_wants(archive, world);
    EACH(world->user_bytes, 1) {
        BYTE(world->user_bytes.items[i], uint8_t, UINT8_MAX);
    }
}
