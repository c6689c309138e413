// Preparing and committing a change. Between the two, the world's `found` lists the tracks near the change, its
// `members` lists the entities that the change concerns, and the legs at risk have LEG_INVALIDATING.
#include "change/change.h"

#include "base/error.h"
#include "base/sort.h"
#include "change/decks.h"
#include "change/review.h"
#include "entity/mode.h"
#include "live/live.h"
#include "nav/ledges.h"
#include "track/compile.h"
#include "world/members.h"
#include "world/rebake.h"
#include "world/track_index.h"
#include "world/tracks.h"

typedef struct Boxes {
    wend_bounds items[2];
    const wend_level* shapes[2]; // that say which tiles in each box are concerned; null for all
    uint32_t count;
} Boxes;

static Boxes change_boxes(const Change* change) {
    Boxes boxes = {0};
    if (change->arriving != NULL) {
        boxes.shapes[boxes.count] = change->subject != SUBJECT_DOOR ? change->arriving : NULL;
        boxes.items[boxes.count++] = change->arriving->bounds;
    }
    if (change->leaving != NULL) {
        boxes.shapes[boxes.count] = change->subject != SUBJECT_DOOR ? change->leaving : NULL;
        boxes.items[boxes.count++] = change->leaving->bounds;
    }
    return boxes.count > 0 ? boxes : (Boxes){.items = {change->place}, .count = 1};
}

wend_status wend__world_need_level(const wend_world* world, const char* what, wend_error* error) {
    WEND_ASSERT(world != NULL);
    return world->level != NULL ? WEND_OK : FAIL(error, WEND_ERROR_INVALID, "%s needs a world with a level", what);
}

// A ride may go far from the line between its landings, which is all that the index knows of it.
static bool box_find_riding_tracks(wend_world* world, wend_bounds box, double radius) {
    const Overlay* overlay = world->overlay;
    box = bounds_column(bounds_grow(box, radius));
    bool ok = true;
    for (uint32_t i = 0; i < overlay->platforms.count && ok; i++) {
        const Prop* shaft = &overlay->props.items.items[overlay->platforms.items[i].shaft];
        ok = !pool_in_use(&overlay->platform_pool, i) || !bounds_overlap(&shaft->bounds, &box) ||
             wend__track_index_find(world, bounds_grow(shaft->bounds, radius), false);
    }
    return ok;
}

static bool change_find_tracks(wend_world* world, const Change* change) {
    double radius = 0;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        radius = max_d(radius, world_navgrid(world, i)->metrics.radius);
    }
    const Boxes boxes = change_boxes(change);
    world->found.count = 0;
    for (uint32_t i = 0; i < boxes.count; i++) {
        const bool opens = change->review == REVIEW_NEAR && i + 1 == boxes.count;
        if (!wend__track_index_find(world, bounds_grow(boxes.items[i], 3 * radius), opens) ||
            !box_find_riding_tracks(world, boxes.items[i], 4 * radius)) {
            return false;
        }
    }
    world->found.count = wend__sort_unique(world->found.items, world->found.count);
    return true;
}

// Marks the legs that become invalid, and lists the entities on them. A root's `mark` says that its members are listed.
static bool change_find_members(wend_world* world, const Change* change) {
    Track* tracks = world->tracks.items;
    for (uint32_t i = 0; i < world->found.count; i++) {
        tracks[tracks[world->found.items[i]].root].mark = false;
    }
    Indices* members = &world->members;
    members->count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < world->found.count; i++) {
        Track* track = &tracks[world->found.items[i]];
        if (!wend__track_mark_invalidating(world, track, change)) {
            continue;
        }
        if (track->kind == TRACK_JOIN) {
            ok = ok && ARRAY_PUSH(&world->allocator, *members, track->owner);
        } else if (!tracks[track->root].mark) {
            tracks[track->root].mark = true;
            ok = ok && wend__members_list(world, track->root);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        members->items[kept] = members->items[i];
        kept += wend__entity_has_invalidating_leg(world, members->items[i]);
    }
    members->count = kept;
    return ok;
}

static bool change_add_rider(wend_world* world, const Change* change, uint32_t slot) {
    return !wend__rider_will_meet(world, slot, level_shapes(change->arriving)) ||
           ARRAY_PUSH(&world->allocator, world->members, slot);
}

// Adds the riders that a shutting door is in the way of to `members`. A door invalidates a ride's leg only if it bars
// the deck's middle, but a door that was made during the ride may bar just one rider's place.
static bool change_find_riders(wend_world* world, const Change* change) {
    if (change->subject != SUBJECT_DOOR || change->arriving == NULL || world->overlay->platform_pool.used == 0) {
        return true;
    }
    bool ok = true;
    for (uint32_t i = 0; i < world->watched.count && ok; i++) {
        const uint32_t slot = world->watched.items[i];
        ok = entity_group(world, slot) != GROUP_FAST || change_add_rider(world, change, slot);
    }
    const Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; row < walkers->count && ok; row++) {
        ok = change_add_rider(world, change, walkers->items[row].progress.slot);
    }
    return ok;
}

// Adds the agents near the change to `members`. An agent may be anywhere, so each is tested.
static bool change_find_agents(wend_world* world, const Change* change) {
    const Boxes boxes = change_boxes(change);
    const bool has_shapes = change->arriving != NULL || change->leaving != NULL;
    for (uint32_t i = world->fast.count; i < world->entity_pool.used && has_shapes; i++) {
        const Agent* agent = stored_agent(world, i);
        const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
        const wend_bounds body =
            bounds_of_segment(agent->mover.feet, agent->mover.feet, metrics->headroom + metrics->step);
        const bool concerned = agent->interrupts.transit.link.id != 0 || agent->interrupts.trapped ||
                               bounds_overlap(&body, &boxes.items[0]) ||
                               bounds_overlap(&body, &boxes.items[boxes.count - 1]);
        if (concerned && !ARRAY_PUSH(&world->allocator, world->members, agent->progress.slot)) {
            return false;
        }
    }
    world->members.count = wend__sort_unique(world->members.items, world->members.count);
    return true;
}

static bool change_reserve_navgrids(wend_world* world, const Change* change) {
    const Boxes boxes = change_boxes(change);
    bool ok = true;
    for (uint32_t i = 0; i < world->navgrids.count && ok; i++) {
        Live* live = world->navgrids.items[i].live;
        ok = wend__live_diverge(live);
        for (uint32_t k = 0; k < boxes.count && ok && change->rebakes; k++) {
            ok = wend__live_reserve_stale(live, boxes.items[k], boxes.shapes[k]);
        }
    }
    return ok;
}

bool wend__track_end_invalidating(Track* track, bool commits) {
    bool any = false;
    for (uint32_t i = 0; i < track->course.legs.count; i++) {
        Leg* leg = &track->course.legs.items[i];
        if ((leg->flags & LEG_INVALIDATING) != 0) {
            leg->flags ^= LEG_INVALIDATING;
            any = true;
            if (commits) {
                course_invalidate_leg(&track->course, i);
            }
        }
    }
    return any;
}

bool wend__change_prepare(wend_world* world, const Change* change) {
    if (!wend__world_need_entity_links(world) || !change_reserve_navgrids(world, change) ||
        !change_find_tracks(world, change)) {
        return false;
    }
    Repairs* repairs = &world->repairs;
    const bool ok =
        change_find_members(world, change) && change_find_riders(world, change) && change_find_agents(world, change) &&
        wend__world_reserve_stores(world, (change->subject == SUBJECT_SHAFT ? 3 : 2) * world->members.count) &&
        ARRAY_RESERVE_MORE(&world->allocator, repairs->mending, world->found.count + repairs->unmendable.count) &&
        (change->review <= REVIEW_NEAR || wend__review_reserve(world));
    for (uint32_t i = 0; i < world->found.count && !ok; i++) {
        wend__track_end_invalidating(world_track(world, world->found.items[i]), false);
    }
    return ok;
}

static void change_update_navgrids(wend_world* world, const Change* change) {
    const Boxes boxes = change_boxes(change);
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        Live* live = world->navgrids.items[i].live;
        if (!live->changed) {
            live->changed = true;
            wend__live_notice_filters(live);
            queue_drop_search(&world->queue);
        }
        for (uint32_t k = 0; k < boxes.count && (change->arriving != NULL || change->leaving != NULL); k++) {
            wend__live_mark_tables_near(live, boxes.items[k]);
        }
        for (uint32_t k = 0; k < boxes.count && change->rebakes; k++) {
            wend__live_mark_stale(live, boxes.items[k], boxes.shapes[k]);
            if (wend__live_refresh_link_edges(live, boxes.items[k]) || navgrid_has_ledges(&live->grid)) {
                queue_drop_search(&world->queue);
            }
        }
    }
}

void wend__world_retry_mending(wend_world* world) {
    Repairs* repairs = &world->repairs;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < repairs->unmendable.count; i++) {
        const uint32_t root = repairs->unmendable.items[i];
        if (track_exists(world, root) && world_track(world, root)->unmendable) {
            repairs->unmendable.items[kept++] = root;
            if (!world_lacks_sector(world, world_track(world, root)->sector)) {
                wend__track_set_ask_mending(world, root);
            }
        }
    }
    repairs->unmendable.count = wend__sort_unique(repairs->unmendable.items, kept);
    repairs->opened = true;
}

static void change_ask_mending(wend_world* world, const Change* change) {
    for (uint32_t i = 0; i < world->found.count; i++) {
        const uint32_t index = world->found.items[i];
        Track* track = world_track(world, index);
        if (!track_exists(world, index)) { // a join that was given up
            continue;
        }
        const bool invalidated = wend__track_end_invalidating(track, true);
        // A set that was last planned before the shapes came has taken no account of them.
        const Track* root = world_track(world, track->root);
        const bool may_gain = change->review == REVIEW_NEAR &&
                              (root->to_mend || root->asked_at >= change->leaving_since) &&
                              wend__track_review_opening(world, track, change->leaving);
        if ((may_gain || invalidated) && track->kind != TRACK_JOIN) {
            wend__track_set_ask_mending(world, track->root);
            world_track(world, track->root)->cause = change->door;
            world->tracks.version += invalidated;
        }
    }
    if (change->review > REVIEW_NEAR) {
        wend__review_begin(world, change->review);
    }
    if (change->review != REVIEW_NONE || change->rebakes) {
        wend__world_retry_mending(world);
    }
}

void wend__change_commit(wend_world* world, const Change* change) {
    for (uint32_t i = 0; i < world->members.count; i++) {
        wend__change_apply_to_entity(world, world->members.items[i], change);
    }
    Props* props = &world->overlay->props;
    if (change->arriving != NULL && change->subject == SUBJECT_LEVEL) {
        indices_remove(&props->removed, change->prop);
        wend__props_link_views(props);
    } else if (change->arriving != NULL) {
        wend__props_show(props, change->prop, true);
    }
    change_ask_mending(world, change);
    for (uint32_t i = 0; i < world->members.count && change->leaving != NULL; i++) {
        wend__entity_try_escape(world, world->members.items[i]);
    }
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        wend__change_apply_to_pursuit(world, &world->pursuits.items[i], change);
    }
    change_update_navgrids(world, change);
    world->repairs.change_count++;
    hordes_note_change(&world->hordes);
}
