// Seats and their queues. Who holds what is not stored apart: each update works it out from the outings, whose order is
// that of the queues.
//
// An update first gives an outing to each NPC that has come near its seats. Then the NPCs whose time is up leave. Last,
// those that wait are gone through in order, and each takes a free seat or else the next place in the queue.
#include "entity/eject.h"
#include "outing/outing.h"
#include "track/places.h"
#include "world/members.h"
#include "world/watch.h"

#include <float.h>

// Metres from its stop at which an NPC chooses its seat.
#define CHOOSING_METRES 6.0

static SeatGroup* outing_group(const wend_world* world, const Outing* outing) {
    return &world->seating.groups.items[outing->seats - 1];
}

static const Track* entity_route_track(const wend_world* world, uint32_t slot) {
    return world_track(world, progress_route_track(world, entity_progress(world, slot)));
}

// When an entity's shift ends. INT64_MAX without a timetable.
static wend_ticks entity_shift_end(const wend_world* world, uint32_t slot) {
    return track_is_timed(entity_route_track(world, slot)) ? entity_routine(world, slot)->shift_end : INT64_MAX;
}

// The leg on which a loaded agent waits at the stop that it heads for, or else the one on which it arrives.
static uint32_t progress_leg_at_stop(const wend_world* world, const Progress* progress) {
    const Course* course = &world_track(world, progress->track)->course;
    const uint32_t arrival = course_span_end(course, progress->leg);
    const Leg* next = &course->legs.items[course_next_leg(course, arrival)];
    return course->legs.items[arrival].arrives && leg_stands(next) && !next->arrives ? course_next_leg(course, arrival)
                                                                                     : arrival;
}

// The leg on which a loaded agent arrives at the stop after that, or NO_INDEX if there is none.
static uint32_t progress_next_arrival(const wend_world* world, const Progress* progress) {
    const Course* course = &world_track(world, progress->track)->course;
    const uint32_t leg = progress_leg_at_stop(world, progress);
    const uint32_t next = course_next_leg(course, leg);
    const bool ends = course->legs.items[leg].kind == LEG_END || course->legs.items[next].kind == LEG_END;
    return ends ? NO_INDEX : course_span_end(course, next);
}

static bool entity_comes_to_seats(const wend_world* world, uint32_t slot) {
    // While the sector of its seats is not there, an NPC keeps to its legs.
    if (navgrid_awaited_near(world_navgrid(world, 0), vec_from(entity_position(world, slot)), 0) != NO_INDEX) {
        return false;
    }
    const Progress* progress = entity_progress(world, slot);
    const bool is_on_its_way =
        entity_group(world, slot) == GROUP_FAST || agent_is_on_its_way(world, entity_agent(world, slot));
    if (!is_on_its_way || entity_outing(world, slot) != NULL || progress_stop(world, progress)->seats == 0 ||
        entity_shift_end(world, slot) <= world->time || leg_is_link(progress_leg(world, progress))) {
        return false;
    }
    const wend_vec3 stop =
        entity_route_track(world, slot)->course.stop_positions.items[progress_leg(world, progress)->stop];
    return vec_distance(vec_from(entity_position(world, slot)), vec_from(stop)) <= CHOOSING_METRES;
}

// An NPC that the clock has brought to the stop itself has `arrived`. A skip puts it straight where it belongs.
static bool entity_begin_visit(wend_world* world, uint32_t slot) {
    const Agent agent = wend__entity_copy(world, slot);
    const Leg* leg = progress_leg(world, &agent.progress);
    Outing* outing = wend__outing_begin(world, slot, OUTING_NEW);
    if (outing != NULL) {
        outing->seats = progress_stop(world, &agent.progress)->seats;
        outing->arrived = !track_leads_on(world_track(world, agent.progress.track)) && leg_stands(leg);
        outing->announced = outing->arrived;
        outing->reached = outing->arrived && leg->kind == LEG_END;
        outing->until = outing->arrived && leg->kind == LEG_STAND && !leg->arrives ? agent.progress.wait_end : 0;
    }
    return outing != NULL;
}

static void outing_take_seat(wend_world* world, Outing* outing, Agent* agent) {
    const Seat* seat = &world->seating.places.items[outing->place];
    const CourseStop* stop = progress_stop(world, &agent->progress);
    outing->arrived = true;
    outing->since = world->time;
    outing->until = outing->until != 0 ? outing->until : world->time + stop->wait;
    outing->floor = vec_round(agent->mover.feet);
    outing->sat = FLT_MIN; // shapes ignore the NPC from now on, so even an order given at once must have it get up
    agent->velocity = (wend_vec3){0};
    if (seat->faces || stop->faces) {
        progress_turn(world, &agent->progress, world->time, seat->faces ? seat->heading : stop->heading);
    }
}

// Has an NPC set out for its outing's new goal, or puts it there. Room must have been made.
static void outing_send(wend_world* world, Outing* outing, bool at_once) {
    Agent agent = wend__agent_load(world, outing->slot);
    const wend_flags flags = world->entities.items[outing->slot].flags;
    agent.progress.leg = course_span_end(&world_track(world, agent.progress.track)->course, agent.progress.leg);
    outing->arrived = false;
    agent_halt(world, &agent);
    bool ejected = false;
    if (at_once && !agent.interrupts.trapped) {
        agent.velocity = (wend_vec3){0};
        agent.interrupts = (Interrupts){0};
        const bool may_lack_ground = outing->kind != OUTING_SEAT && navgrid_has_changed(world_navgrid(world, 0));
        const Mover mover = {.feet = vec_from(outing->goal),
                             .footing = may_lack_ground ? FOOTING_UNKNOWN : FOOTING_GROUND};
        ejected = wend__agent_put(world, &agent, flags, mover);
        if (outing->kind == OUTING_SEAT && !ejected) {
            outing_take_seat(world, outing, &agent);
            outing->sat = 1;
            agent.mover.feet = vec_from(world->seating.places.items[outing->place].position);
        }
        agent.progress.facing = facing_still(outing->faces ? outing->heading : (uint16_t)agent.progress.facing.bits);
    }
    RESERVED(wend__agent_store(world, &agent, flags));
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
}

// Ends an NPC's stay, and has it head for a leg of its route once it has got up. Room must have been made.
static void outing_leave(wend_world* world, const Outing* outing, uint32_t leg) {
    const uint32_t slot = outing->slot;
    Agent agent = wend__agent_load(world, slot);
    const Course* course = &world_track(world, agent.progress.track)->course;
    if (course->loop_leg != 0 && course_span_end(course, agent.progress.leg) + 1 == course->legs.count) {
        wend__raise_event(world, slot, (wend_event){.kind = WEND_EVENT_LAP});
    }
    if (outing_sits(outing) || (outing->kind == OUTING_SEAT && outing->announced)) {
        wend__raise_event(world, slot, (wend_event){.kind = WEND_EVENT_DEPARTED});
    }
    agent.progress.leg = leg;
    agent.progress.wait_end = world->time;
    blockage_clear(&agent.blockage);
    agent_halt(world, &agent);
    wend__entity_end_outing(world, slot);
    RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
}

static bool outing_waits(const Outing* outing) {
    return outing->slot != NO_INDEX &&
           (outing->kind == OUTING_NEW || outing->kind == OUTING_QUEUE || outing->kind == OUTING_OVERFLOW);
}

static bool outing_has_lost_patience(const wend_world* world, const Outing* outing) {
    const float patience = outing_group(world, outing)->patience;
    return outing_waits(outing) && patience > 0 && world->time >= outing->since + wend_ticks_from_seconds(patience);
}

// Whether anything is due to become of an outing for seats.
static bool visit_is_due(const wend_world* world, const Outing* outing) {
    const Progress* progress = entity_progress(world, outing->slot);
    if (progress_stop(world, progress)->seats != outing->seats ||
        !entity_has_flag(world, outing->slot, WEND_WAYPOINTS)) {
        return true;
    }
    return !entity_is_paused(world, outing->slot) &&
           (entity_shift_end(world, outing->slot) <= world->time || outing_has_lost_patience(world, outing) ||
            (outing_sits(outing) ? outing->until <= world->time && !outing->reached
                                 : !outing->arrived && progress_leg(world, progress)->kind == LEG_END));
}

// Ends the stay at a last stop, where the NPC remains. Room must have been made.
static void visit_finish(wend_world* world, Outing* outing, const Track* track) {
    if (!outing->reached && !track_is_timed(track) && world_track(world, track->root)->kind != TRACK_SCHEDULE) {
        wend__raise_event(world, outing->slot, (wend_event){.kind = WEND_EVENT_FINISHED});
    }
    outing->reached = true;
}

// Room must have been made.
static void visit_move_on(wend_world* world, Outing* outing) {
    const uint32_t slot = outing->slot;
    Agent agent = wend__agent_load(world, slot);
    const uint32_t next = progress_next_arrival(world, &agent.progress);
    const Track* track = world_track(world, agent.progress.track);
    if (progress_stop(world, &agent.progress)->seats != outing->seats ||
        !entity_has_flag(world, slot, WEND_WAYPOINTS)) {
        wend__entity_end_outing(world, slot);
        RESERVED(wend__agent_update_mode(world, slot));
    } else if (entity_shift_end(world, slot) <= world->time) {
        outing_leave(world, outing, progress_leg_at_stop(world, &agent.progress));
    } else if (outing_has_lost_patience(world, outing)) {
        wend__raise_event(world, slot, (wend_event){.kind = WEND_EVENT_PASSED_ON});
        if (next != NO_INDEX) {
            outing_leave(world, outing, next);
        } else {
            outing->reached = outing->kind == OUTING_OVERFLOW; // it has a place apart already
            outing->kind = OUTING_APART;
        }
    } else if (outing_sits(outing) && next != NO_INDEX) {
        outing_leave(world, outing, next);
    } else if (outing_sits(outing)) {
        visit_finish(world, outing, track);
    } else if (wend__outing_arrives(world, outing) && outing->kind == OUTING_SEAT) {
        outing_take_seat(world, outing, &agent);
        RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
    } else if (outing->kind == OUTING_SEAT && outing_join_has_ended(world, outing)) {
        // Others keep the NPC from its seat. Its stay runs meanwhile, and it may yet take another join there.
        outing->announced = true;
        outing->until = outing->until != 0 ? outing->until : world->time + progress_stop(world, &agent.progress)->wait;
        if (outing->until <= world->time && next != NO_INDEX) {
            outing_leave(world, outing, next);
        } else if (outing->until <= world->time) {
            visit_finish(world, outing, track);
        }
    }
}

// Clears a group's working memory, the first time that an update comes to it.
static SeatGroup* seats_count(wend_world* world, const Outing* outing) {
    SeatGroup* group = outing_group(world, outing);
    if (group->counted != world->seating.updates) {
        group->counted = world->seating.updates;
        group->free_count = group->place_count;
        group->next_in_queue = 0;
        for (uint32_t i = 0; i < group->place_count + group->queue_count; i++) {
            world->seating.places.items[group->first + i].taken = false;
        }
    }
    return group;
}

// An NPC that cannot move keeps its place in the queue, and the others pass it.
static bool outing_is_rooted(const wend_world* world, const Outing* outing) {
    return entity_is_paused(world, outing->slot) || speed_pace(entity_progress(world, outing->slot)->speed) == 0;
}

static void seats_mark_taken(wend_world* world) {
    Seating* seating = &world->seating;
    seating->updates++;
    for (const Outing* outing = seating->outings.items;
         outing != NULL && outing < seating->outings.items + seating->outings.count; outing++) {
        if (outing_holds_seat(outing) ||
            (outing_waits(outing) && outing->kind == OUTING_QUEUE && outing_is_rooted(world, outing))) {
            seats_count(world, outing)->free_count -= outing_holds_seat(outing);
            seating->places.items[outing->place].taken = true;
        }
    }
}

// Makes a place the goal of an outing. False if the NPC cannot get to it.
static bool outing_aim(const wend_world* world, Outing* outing, uint32_t place) {
    const Seat* seat = &world->seating.places.items[place];
    const Track* track = entity_route_track(world, outing->slot);
    const wend_navgrid* grid = track_navgrid(world, track);
    const wend_vec3 stop =
        track->course.stop_positions.items[progress_leg(world, entity_progress(world, outing->slot))->stop];
    Location entrance;
    if (!wend__navgrid_locate_past_doors(grid, vec_from(stop), SNAP_REACH, &entrance) ||
        !wend__seat_find_floor(grid, seat, region_merged_part(grid, entrance.region), &outing->goal)) {
        return false;
    }
    outing->place = place;
    outing->heading = seat->heading;
    outing->faces = seat->faces;
    return true;
}

// False if no seat is free that the NPC can get to. One that it cannot counts as taken until the next update.
static bool outing_choose_seat(wend_world* world, Outing* outing, SeatGroup* group) {
    const Vec feet = vec_from(entity_position(world, outing->slot));
    Seat* places = world->seating.places.items;
    while (group->free_count > 0) {
        uint32_t best = NO_INDEX;
        for (uint32_t i = group->first; i < group->first + group->place_count; i++) {
            const bool is_nearer = best == NO_INDEX || vec_distance(feet, vec_from(places[i].position)) <
                                                           vec_distance(feet, vec_from(places[best].position));
            best = !places[i].taken && is_nearer ? i : best;
        }
        places[best].taken = true;
        group->free_count--;
        if (outing_aim(world, outing, best)) {
            return true;
        }
    }
    return false;
}

// The next place in the queue that nobody keeps, or NO_INDEX.
static uint32_t seats_next_in_queue(const wend_world* world, SeatGroup* group) {
    while (group->next_in_queue < group->queue_count) {
        const uint32_t place = group->first + group->place_count + group->next_in_queue++;
        if (!world->seating.places.items[place].taken) {
            return place;
        }
    }
    return NO_INDEX;
}

// Gives an NPC a place of its own near the end of the queue, clear of the seats, the queue and all who stand there.
static bool outing_stand_apart(wend_world* world, Outing* outing) {
    Seating* seating = &world->seating;
    const SeatGroup* group = outing_group(world, outing);
    const Track* track = entity_route_track(world, outing->slot);
    seating->claims.count = 0;
    if (!ARRAY_RESERVE(&world->allocator, seating->claims,
                       (uint64_t)group->place_count + group->queue_count + seating->outings.count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < group->place_count + group->queue_count; i++) {
        seating->claims.items[seating->claims.count++] = seating->places.items[group->first + i].position;
    }
    const wend_vec3 entrance = seating->entrances.items[outing->seats - 1];
    const wend_vec3 center = group->queue_count > 0 ? seating->claims.items[seating->claims.count - 1] : entrance;
    seating->claims.items[seating->claims.count++] = entrance;
    uint32_t crowd = 0;
    for (const Outing* other = seating->outings.items;
         other != NULL && other < seating->outings.items + seating->outings.count; other++) {
        if (other != outing && other->slot != NO_INDEX && other->kind > OUTING_NEW) {
            seating->claims.items[seating->claims.count++] = other->goal;
            crowd += other->seats == outing->seats;
        }
    }
    const wend_navgrid* grid = track_navgrid(world, track);
    const double radius = grid->metrics.radius * (5 + 3 * sqrt(crowd));
    outing->goal = wend__place_choose(world, &(PlaceRequest){grid, track->filter, center, radius, outing->slot});
    const Vec2 way = vec2_xz(vec_sub(vec_from(entrance), vec_from(outing->goal)));
    outing->heading = heading_of(way);
    outing->faces = vec2_length(way) > 0;
    return true;
}

// Gives an NPC that waits the best place that is left. False if memory ran out.
static bool outing_move_up(wend_world* world, Outing* outing, bool at_once) {
    SeatGroup* group = seats_count(world, outing);
    const Outing before = *outing;
    if (!wend__world_reserve_stores(world, OUTING_EVENTS)) {
        return false;
    }
    if (outing_choose_seat(world, outing, group)) {
        outing->kind = OUTING_SEAT;
    } else {
        const uint32_t place = seats_next_in_queue(world, group);
        const bool queues = place != NO_INDEX && ((before.kind == OUTING_QUEUE && before.place == place) ||
                                                  outing_aim(world, outing, place));
        if (!queues && before.kind != OUTING_OVERFLOW && !outing_stand_apart(world, outing)) {
            return false;
        }
        outing->kind = queues ? OUTING_QUEUE : OUTING_OVERFLOW;
        outing->until = 0;
    }
    if (before.kind == OUTING_NEW && outing->kind != OUTING_SEAT) {
        wend__raise_event(world, outing->slot, (wend_event){.kind = WEND_EVENT_QUEUED});
    }
    const bool is_put = at_once && (before.kind != OUTING_NEW || before.arrived);
    if (outing->kind != before.kind || !vec3_equal(outing->goal, before.goal) || (is_put && !before.arrived)) {
        outing_send(world, outing, is_put);
    }
    return true;
}

// Aims again at a seat to which there is no way, since a change may have moved its floor. True if it has.
static bool outing_finds_other_floor(const wend_world* world, Outing* outing) {
    const wend_vec3 before = outing->goal;
    return outing->kind == OUTING_SEAT && !outing->arrived && entity_group(world, outing->slot) == GROUP_WALKERS &&
           entity_agent(world, outing->slot)->mode == MODE_NO_PATH && outing_aim(world, outing, outing->place) &&
           !vec3_equal(outing->goal, before);
}

// False if memory ran out.
static bool outing_take_turn(wend_world* world, Outing* outing, bool at_once) {
    if (outing->slot == NO_INDEX || !outing_is_for_seats(outing) ||
        (outing->kind != OUTING_NEW && outing_is_rooted(world, outing))) {
        return true;
    }
    if (outing_waits(outing)) {
        return outing_move_up(world, outing, at_once);
    }
    const bool needs_place = outing->kind == OUTING_APART && !outing->reached;
    if (!wend__world_reserve_stores(world, OUTING_EVENTS) || (needs_place && !outing_stand_apart(world, outing))) {
        return false;
    }
    outing->reached |= needs_place;
    if (needs_place || (at_once && !outing->arrived) || outing_finds_other_floor(world, outing)) {
        outing_send(world, outing, at_once);
    }
    return true;
}

bool wend__seats_update(wend_world* world, bool at_once) {
    Seating* seating = &world->seating;
    bool ok = true;
    for (uint32_t i = 0; i < seating->outings.count && ok; i++) {
        Outing* outing = &seating->outings.items[i];
        if (outing->slot != NO_INDEX && outing_is_for_seats(outing) && visit_is_due(world, outing) &&
            (ok = wend__world_reserve_stores(world, OUTING_EVENTS))) {
            visit_move_on(world, outing);
        }
    }
    watch_sort(world);
    for (uint32_t i = 0; i < world->watched.count && ok; i++) {
        ok = !entity_comes_to_seats(world, world->watched.items[i]) ||
             entity_begin_visit(world, world->watched.items[i]);
    }
    seats_mark_taken(world);
    for (uint32_t i = 0; i < seating->outings.count; i++) {
        Outing* outing = &seating->outings.items[i];
        ok = ok && outing_take_turn(world, outing, at_once);
        if (outing->slot != NO_INDEX && outing->kind == OUTING_NEW) { // memory ran out, so it begins again
            wend__entity_end_outing(world, outing->slot);
        }
    }
    return ok;
}

// Puts an NPC on its route at its stop, with what is left of its wait. Room must have been made.
static void outing_rejoin_at_once(wend_world* world, Outing* outing) {
    const uint32_t slot = outing->slot;
    Agent agent = wend__agent_load(world, slot);
    const bool sits = outing_sits(outing);
    const bool stays = progress_next_arrival(world, &agent.progress) == NO_INDEX;
    const wend_ticks end = sits ? outing->until : world->time + progress_stop(world, &agent.progress)->wait;
    agent.progress.leg = progress_leg_at_stop(world, &agent.progress);
    agent.progress.wait_end = stays || entity_shift_end(world, slot) < end ? entity_shift_end(world, slot) : end;
    const Leg* leg = progress_leg(world, &agent.progress);
    const Vec feet =
        leg_is_invalid(leg) ? vec_from(sits ? outing->floor : entity_position(world, slot)) : vec_from(leg->end);
    outing->sat = 0;
    wend__entity_end_outing(world, slot);
    agent.velocity = (wend_vec3){0};
    agent.interrupts = (Interrupts){0};
    const wend_flags flags = world->entities.items[slot].flags;
    const Mover mover = {.feet = feet, .footing = leg_is_invalid(leg) ? FOOTING_UNKNOWN : FOOTING_GROUND};
    const bool ejected = wend__agent_put(world, &agent, flags, mover);
    RESERVED(wend__agent_store(world, &agent, flags));
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
}

bool wend__seats_prepare_skip(wend_world* world, wend_ticks time) {
    for (uint32_t i = 0; i < world->seating.outings.count; i++) {
        Outing* outing = &world->seating.outings.items[i];
        if (outing->slot == NO_INDEX || entity_is_paused(world, outing->slot)) {
            continue;
        }
        outing->sat = outing_sits(outing) ? outing->sat : 0;
        if (!outing_is_for_seats(outing) || !entity_has_flag(world, outing->slot, WEND_WAYPOINTS)) {
            continue;
        }
        const Agent agent = wend__agent_load(world, outing->slot);
        const bool goes_on =
            progress_next_arrival(world, &agent.progress) != NO_INDEX &&
            (outing_sits(outing) ? outing->until : world->time + progress_stop(world, &agent.progress)->wait) <= time;
        if ((goes_on || entity_shift_end(world, outing->slot) <= time) && !agent_is_blocked(&agent) &&
            !agent.interrupts.trapped) {
            if (!wend__world_reserve_stores(world, 1)) {
                return false;
            }
            outing_rejoin_at_once(world, outing);
        }
    }
    return true;
}
