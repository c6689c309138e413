// The temporary order: going to look at a place, and searching about it.
#include "base/error.h"
#include "base/random.h"
#include "entity/eject.h"
#include "outing/outing.h"
#include "track/places.h"
#include "wend/orders.h"
#include "world/check.h"
#include "world/members.h"

wend_investigate_def wend_investigate_def_default(void) {
    return (wend_investigate_def){.wait = 2};
}

// An NPC that stops short of the place faces it. Its search is about where it has stopped.
static void investigation_reach(wend_world* world, Outing* outing) {
    const Vec2 way = vec2_xz(vec_sub(vec_from(outing->center), vec_from(outing->goal)));
    Progress* progress = entity_progress(world, outing->slot);
    if (vec2_length(way) > progress_metrics(world, progress)->radius / 4) {
        progress_turn(world, progress, world->time, heading_of(way));
    }
    wend__raise_event(world, outing->slot, (wend_event){.kind = WEND_EVENT_REACHED});
    outing->reached = true;
    outing->since = world->time;
    outing->center = outing->goal;
}

bool wend__investigation_update(wend_world* world, Outing* outing) {
    const uint32_t slot = outing->slot;
    if (entity_is_paused(world, slot) || !entity_has_flag(world, slot, WEND_WAYPOINTS)) {
        return true;
    }
    if (!wend__world_reserve_stores(world, OUTING_EVENTS)) {
        return false;
    }
    if (wend__outing_arrives(world, outing)) {
        if (!outing->reached) {
            investigation_reach(world, outing);
        }
        outing->until = world->time + wend_ticks_from_seconds(outing->wait);
    }
    if (outing->reached && outing->duration > 0 &&
        world->time >= outing->since + wend_ticks_from_seconds(outing->duration)) {
        wend__entity_end_outing(world, slot);
    } else if (outing->arrived && outing->radius > 0 && world->time >= outing->until) {
        const Track* track = world_track(world, entity_progress(world, slot)->track);
        world->seating.claims.count = 0;
        if (!ARRAY_PUSH(&world->allocator, world->seating.claims, outing->goal)) {
            return false;
        }
        outing->goal =
            wend__place_choose(world, &(PlaceRequest){track_navgrid(world, track), track->filter, outing->center,
                                                      outing->radius, random_bits(&outing->seed)});
        outing->arrived = false;
    } else {
        return true;
    }
    RESERVED(wend__agent_update_mode(world, slot));
    return true;
}

static wend_status investigate_check(const wend_world* world, uint32_t slot, const wend_investigate_def* def,
                                     wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_investigate_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!(def->radius >= 0 && def->radius <= MAX_SEARCH_RADIUS) ||
        !(def->wait >= 0 && def->wait <= MAX_OUTING_SECONDS) ||
        !(def->duration >= 0 && def->duration <= MAX_OUTING_SECONDS)) {
        return FAIL(error, WEND_ERROR_INVALID, "investigating needs a radius from 0 to %g m, and times from 0 to %g s",
                    (double)MAX_SEARCH_RADIUS, (double)MAX_OUTING_SECONDS);
    }
    const Progress* progress = entity_progress(world, slot);
    if (!entity_has_flag(world, slot, WEND_WAYPOINTS) ||
        (progress->track != NO_INDEX ? progress_navgrid(world, progress) == NULL : world->navgrids.count == 0)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "investigating needs WAYPOINTS and a navgrid, and any route must be planned");
    }
    return wend__check_position(def->point, error);
}

// Gives an NPC without a route an errand to where it stands, facing as it does.
static wend_status entity_keep_post(wend_world* world, uint32_t slot, wend_error* error) {
    const Agent agent = wend__agent_load(world, slot);
    const Vec2 facing = heading_direction((uint16_t)agent.progress.facing.bits);
    const wend_stop post = {.position = wend__entity_find_near_place(world, slot, vec_round(agent.mover.feet)),
                            .facing = {(float)facing.x, 0, (float)facing.z}};
    return wend__entity_run_errand(world, slot, TRACK_ERRAND, post, error);
}

wend_status wend_entity_investigate(wend_world* world, wend_entity entity, const wend_investigate_def* def,
                                    wend_error* error) {
    uint32_t slot = 0;
    wend_status status = def != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK || (status = investigate_check(world, slot, def, error)) != WEND_OK) {
        return status;
    }
    if (!wend__entity_need_manner(world, slot) || !wend__world_need_entity_links(world) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->seating.outings, 1) ||
        !wend__world_reserve_stores(world, 2 * OUTING_EVENTS)) {
        return FAIL_MEMORY(error);
    }
    if (entity_progress(world, slot)->track == NO_INDEX && (status = entity_keep_post(world, slot, error)) != WEND_OK) {
        return status;
    }
    const wend_vec3 goal = wend__entity_find_near_place(world, slot, def->point);
    Agent agent = wend__agent_load(world, slot);
    Outing* outing = wend__outing_begin(world, slot, OUTING_INVESTIGATE);
    if (outing == NULL) {
        return FAIL_MEMORY(error);
    }
    outing->goal = goal;
    outing->center = def->point;
    outing->radius = def->radius;
    outing->wait = def->wait;
    outing->duration = def->duration;
    outing->seed = def->seed;
    wend__members_end_pursuit(world, slot);
    blockage_clear(&agent.blockage);
    agent_halt(world, &agent);
    RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
    return WEND_OK;
}
