// Which legs a change invalidates.
#include "change/change.h"

#include "entity/mode.h"

// Null unless a leg rides.
static wend_platform leg_platform(const Leg* leg, const Overlay* overlay) {
    const uint32_t slot = leg->kind == LEG_RIDE ? pool_find(&overlay->link_pool, leg_link(leg).id) : NO_INDEX;
    return slot != NO_INDEX ? overlay->links.items[slot].platform : (wend_platform){0};
}

// An obstacle matters to a leg if it is anywhere near the body or the ground that bears it.
static bool leg_is_affected(const Leg* leg, const wend_level* shapes, const wend_navgrid* grid, bool is_door) {
    const BodyMetrics* metrics = &grid->metrics;
    const Overlay* overlay = grid->live->overlay;
    const wend_platform platform = leg_platform(leg, overlay);
    if (shapes != NULL && platform.id != 0 && !is_door) { // its riders may be anywhere on the deck
        const Prop* shaft = &overlay->props.items.items[overlay_platform(overlay, platform)->shaft];
        wend_bounds room = bounds_grow(shaft->bounds, 4 * metrics->radius);
        room.max.y += (float)metrics->headroom;
        BvhWalk walk = bvh_walk(&shapes->bvh, room);
        return bvh_next(&walk);
    }
    if (shapes == NULL || !leg_may_touch(leg, &shapes->bounds, (float)(2 * metrics->radius))) {
        return false;
    }
    return is_door ? wend__leg_is_near(leg, overlay, level_shapes(shapes), metrics_door_axis(metrics),
                                       metrics_way_radius(metrics))
                   : wend__leg_is_near(leg, overlay, level_shapes(shapes), (Range){-metrics->step, metrics->axis_high},
                                       metrics->radius + metrics->skin);
}

static bool leg_crosses(const Leg* leg, wend_bounds place, double margin) {
    const wend_bounds bounds = bounds_of_segment(vec_from(leg_start(leg)), vec_from(leg->end), margin + leg_bulge(leg));
    return bounds_overlap(&bounds, &place);
}

bool wend__track_mark_invalidating(const wend_world* world, Track* track, const Change* change) {
    const wend_navgrid* grid = track_navgrid(world, track);
    const bool banned =
        track->filter != 0 && (world->overlay->filters.items[track->filter - 1].banned & change->bans) != 0;
    bool any = false;
    for (uint32_t i = 0; grid != NULL && i < track->course.legs.count; i++) {
        const Leg* leg = &track->course.legs.items[i];
        const bool is_door = change->subject == SUBJECT_DOOR;
        if (leg_is_affected(leg, change->arriving, grid, is_door) ||
            (!is_door && leg_is_affected(leg, change->leaving, grid, false)) ||
            (banned && leg_crosses(leg, change->place, 2 * grid->cell)) ||
            (change->link.id != 0 && leg_link(leg).id == change->link.id)) {
            for (uint32_t k = wend__course_braking_leg(&track->course, i); k <= i; k++) {
                track->course.legs.items[k].flags |= LEG_INVALIDATING;
            }
            any = true;
        }
    }
    return any;
}

bool wend__entity_has_invalidating_leg(const wend_world* world, uint32_t slot) {
    if (entity_group(world, slot) != GROUP_FAST && !agent_is_on_its_way(world, entity_agent(world, slot))) {
        return false;
    }
    const Progress* progress = entity_progress(world, slot);
    const Track* track = world_track(world, progress->track);
    const uint32_t end = track->kind == TRACK_JOIN ? track->course.legs.count : progress->leg + 1;
    for (uint32_t i = progress->leg; i < end; i++) {
        if ((track->course.legs.items[i].flags & LEG_INVALIDATING) != 0) {
            return true;
        }
    }
    return false;
}
