// Checking a snapshot's pursuits and the work that waits, and rebuilding its entity links.
#include "request/tiers.h"
#include "snapshot/archive.h"
#include "wend/avoid.h"
#include "world/members.h"

static bool world_needs_entity_links(const wend_world* world) {
    const Overlay* overlay = world->overlay;
    bool needs = overlay_is_used(overlay) || overlay->filters.count + world->pursuits.count + world->hordes.all.count +
                                                     world->pending_events.count + world->avoidance.avoiding_count +
                                                     world->avoidance.plugs.count >
                                                 0;
    needs |= world->seating.groups.count + world->seating.outings.count > 0;
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        needs |= entity_has_flag(world, slot, WEND_AVOID | WEND_SOLID) ||
                 (slot < world->traits.count && world->traits.items[slot].priority != 0);
    }
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        needs |= world_track(world, i)->course.invalid_end != 0 || world_track(world, i)->to_mend;
    }
    return needs;
}

static bool world_link_entities(wend_world* world) {
    if (!wend__world_need_entity_links(world)) {
        return false;
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        const bool avoids = pool_in_use(&world->entity_pool, slot) && entity_has_flag(world, slot, WEND_AVOID);
        if (!ARRAY_RESERVE_MORE(&world->allocator, world->avoidance.avoiders, avoids)) {
            return false;
        }
        wend__members_set_avoider(world, slot, avoids);
        world->solids.count += pool_in_use(&world->entity_pool, slot) && entity_has_flag(world, slot, WEND_SOLID);
    }
    return true;
}

static bool pursuit_validate(wend_world* world, uint32_t index) {
    const Pursuit* pursuit = &world->pursuits.items[index];
    const uint32_t slot = pursuit->slot;
    if (slot >= world->entities.count || !pool_in_use(&world->entity_pool, slot) ||
        entity_group(world, slot) == GROUP_FAST || entity_pursuit(world, slot) != NULL) {
        return false;
    }
    world->entity_links.items[slot].pursuit = index + 1;
    world->queue.waiting += pursuit->asking;
    const Agent* agent = entity_agent(world, slot);
    const bool follows_legs = entity_group(world, slot) == GROUP_WALKERS && agent->mode != MODE_NEEDS_UPDATE &&
                              !mode_overrides_route(agent->mode) &&
                              !(agent->interrupts.paused && agent->mode == MODE_ON_LEGS);
    return !follows_legs && pursuit->navgrid < world->navgrids.count && pursuit->speed >= 0 && pursuit->distance >= 0 &&
           pursuit->behind >= 0 && pursuit->planned_at >= 0 && pursuit->looked_at >= 0 &&
           pursuit->target.id != pool_handle(&world->entity_pool, slot);
}

static bool pursuits_validate(wend_world* world) {
    bool sound = true;
    for (uint32_t i = 0; i < world->pursuits.count && sound; i++) {
        sound = pursuit_validate(world, i);
    }
    for (uint32_t row = 0; row < world->agents[GROUP_WALKERS].count && sound; row++) {
        const Agent* agent = &world->agents[GROUP_WALKERS].items[row];
        sound = agent->mode != MODE_PURSUING || entity_pursuit(world, agent->progress.slot) != NULL;
    }
    return sound;
}

static bool location_validate(const wend_navgrid* grid, Location* location) {
    const RegionRef ref = location->region;
    if (ref.tile == NO_INDEX || ref.region >= grid->tiles.items[ref.tile].regions.count) {
        return false;
    }
    const Tile* tile = &grid->tiles.items[ref.tile];
    location->range = navgrid_locate_in(grid, ref, location->at).range;
    return wend__region_holds(tile, navgrid_region(grid, ref), tile_local(tile, location->at));
}

// Notes which tiers each entity has a ticket in.
static bool tiers_validate(wend_world* world) {
    Queue* queue = &world->queue;
    bool sound = queue->stamp >= 0 && queue->stamp <= LAST_TICK + UINT32_MAX &&
                 (!queue->has_running || queue->running.slot < world->entities.count);
    for (Tier tier = TIER_PURSUIT; tier <= TIER_REST && sound; tier++) {
        const TierQueue* own = &queue->tiers[tier];
        sound = own->passed_over >= 0 && own->passed_over <= MOST_PASSED_OVER;
        for (uint32_t i = 0; i < own->tickets.count && sound; i++) {
            const uint32_t slot = own->tickets.items[i].slot;
            sound = slot < queue->filed.count;
            if (sound) {
                queue->filed.items[slot] |= tier_bit(tier);
            }
        }
    }
    return sound;
}

static bool work_validate(wend_world* world) {
    Queue* queue = &world->queue;
    queue->has_flips = true;
    bool sound = world->repairs.credit <= 0 && world->repairs.credit >= INT32_MIN && world->avoidance.distance >= 0 &&
                 world->avoidance.interests.count <= WEND_MAX_INTERESTS &&
                 (world->repairs.review == REVIEW_NONE || overlay_is_used(world->overlay));
    if (queue->expansions > 0) {
        const wend_navgrid* grid = world_navgrid(world, queue->request.navgrid);
        sound &= queue->has_running && queue->request.horizon >= 0;
        // Another release may have baked other regions, and the search then starts again.
        if (!location_validate(grid, &queue->request.from) || !location_validate(grid, &queue->request.to)) {
            queue->expansions = 0;
        }
    }
    for (uint32_t i = 0; i < world->tracks.count && world->overlay->platforms.count == 0; i++) {
        const Course* course = &world_track(world, i)->course;
        for (uint32_t k = 0; k < course->legs.count; k++) {
            sound &= course->legs.items[k].kind != LEG_RIDE;
        }
    }
    for (uint32_t i = 0; i < world->pending_events.count; i++) {
        wend_event* event = &world->pending_events.items[i];
        const uint32_t kind = event->kind;
        event->name = wend_event_kind_name(event->kind);
        sound &= kind != 0 && (kind & (kind - 1)) == 0 && kind <= WEND_KNOWN_EVENTS;
    }
    return sound;
}

bool wend__changes_validate(wend_world* world, Reader* reader) {
    if (world_needs_entity_links(world) && !world_link_entities(world)) {
        return false;
    }
    wend__read_require(reader, pursuits_validate(world), "a chase, a flight or a follower is malformed");
    if (!queue_is_empty(&world->queue) && !wend__tier_reserve(world, TIER_LONG)) {
        return false;
    }
    wend__read_require(reader, tiers_validate(world) && work_validate(world), "the work that waits makes no sense");
    return reader->fault != NULL || wend__outings_validate(world, reader);
}
