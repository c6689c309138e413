// Checking the tracks of a snapshot. A checksum can be forged, so everything that a step relies on is checked.
#include "snapshot/archive.h"
#include "world/tracks.h"

static const Track* track_at(const wend_world* world, uint32_t index) {
    return track_exists(world, index) ? world_track(world, index) : NULL;
}

static bool leg_follows(const Leg* leg, const Leg* before, bool leads_on) {
    const double length = leg->distance - before->distance;
    const wend_ticks wait = leg->waited - before->waited;
    const bool takes_its_due =
        leg_is_link(leg)
            ? length == 0 && wait > 0 && !leg->arrives &&
                  wait <= wend_ticks_from_seconds(leg->kind == LEG_RIDE ? MAX_RIDE_SECONDS : WEND_MAX_LINK_SECONDS)
            : (leg_moves(leg) ? length >= 0 && wait == 0 : length == 0 && wait >= 0) &&
                  vec_distance(leg_point(leg, length), vec_from(before->end)) <= 1;
    const bool is_known = leg->kind <= LEG_RIDE && (leg->kind != LEG_RIDE || before->kind == LEG_HALT) &&
                          (leg->kind != LEG_CURVE || (leg_is_eased(leg) && !leg->turns)) &&
                          (!leg_is_eased(leg) || (length >= LEAST_LEG / 2 && leg->kind != LEG_APPROACH)) &&
                          (leg->kind != LEG_HALT || vec3_equal(leg->end, before->end));
    // A wait comes only at a stop, or at the goal of an outing.
    const bool in_order =
        before->kind != LEG_END && (!leg_is_link(before) || (leg_moves(leg) && !leg->turns)) &&
        (!leg_stands(leg) || (leads_on ? leg->kind == LEG_END : leg_stands(before) || before->arrives));
    return is_known && takes_its_due && in_order && (leads_on || leg_waypoint(leg) - leg_waypoint(before) <= 1);
}

static bool course_legs_are_sound(const Course* course, bool leads_on) {
    const Leg* legs = course->legs.items;
    const uint32_t count = course->legs.count;
    if (count == 0 || legs[0].kind != LEG_STAND || legs[0].distance != 0 || legs[0].waited != 0 ||
        course->loop_leg >= count || leg_is_link(&legs[count - 1]) || (!leads_on && leg_waypoint(legs) != 0)) {
        return false;
    }
    for (uint32_t i = 1; i < count; i++) {
        if (!leg_follows(&legs[i], &legs[i - 1], leads_on)) {
            return false;
        }
    }
    const Leg* last = &legs[count - 1];
    if (last->waited > wend_ticks_from_seconds(MAX_COURSE_WAIT_SECONDS) ||
        (!leads_on && (last->kind == LEG_END) != (course->loop_leg == 0))) {
        return false;
    }
    return course->loop_leg == 0 ||
           (!leads_on && last->arrives && legs[course->loop_leg - 1].arrives &&
            (course_lap_length(course) >= LEAST_LEG / 2 || last->waited > legs[course->loop_leg - 1].waited));
}

static bool course_stops_are_sound(const wend_world* world, const Course* course) {
    const uint32_t count = course->stops.count;
    bool sound = count > 0 && count <= WEND_MAX_STOPS && course->stop_positions.count == count &&
                 course->loop_from < count && course->text.count > 0 &&
                 course->text.items[course->text.count - 1] == '\0' && course->lane_count > 0;
    wend_ticks waits = 0;
    for (uint32_t i = 0; i < count && sound; i++) {
        const CourseStop* stop = &course->stops.items[i];
        waits += stop->wait;
        sound = stop->wait >= 0 && stop->spread >= 0 && stop->seats <= world->seating.groups.count &&
                waits <= wend_ticks_from_seconds(MAX_COURSE_WAIT_SECONDS) &&
                (stop->event == NO_INDEX || stop->event < course->text.count) &&
                (stop->leg == NO_INDEX || (stop->leg < course->legs.count && course->legs.items[stop->leg].arrives &&
                                           course->legs.items[stop->leg].stop == i)) &&
                stop->animation <= world->animations.count && (stop->animation == 0 || world->has_routines);
    }
    for (uint32_t i = 0; i < course->legs.count && sound; i++) {
        const Leg* leg = &course->legs.items[i];
        sound = leg->stop < count && course->stops.items[leg->stop].leg != NO_INDEX &&
                (!leg->animates || world->has_routines);
    }
    return sound;
}

static bool track_is_root(const Track* track) {
    return track->kind == TRACK_ROUTE || track->kind == TRACK_SCHEDULE || track_is_errand(track);
}

// Whether a track is walked for its stops, unlike a schedule's root, a transfer or a join.
static bool track_has_stops(const Track* track) {
    return track != NULL && (track->kind == TRACK_ROUTE || track->kind == TRACK_VARIANT || track_is_errand(track));
}

static bool track_flags_are_sound(const Track* track) {
    bool flagged = track->to_mend || track->unmendable;
    for (uint32_t i = 0; i < track->course.legs.count; i++) {
        const Leg* leg = &track->course.legs.items[i];
        flagged |= leg->flags != 0;
        if ((leg->flags & LEG_INVALIDATING) != 0 || ((leg->flags & LEG_UNPLANNED) != 0 && !leg_is_invalid(leg))) {
            return false;
        }
    }
    return track->sway >= 0 && (!flagged || track->navgrid != NO_INDEX);
}

// What can be told from one track alone.
static bool track_is_sound(const wend_world* world, const Track* track) {
    const Course* course = &track->course;
    const Shift* shift = &track->shift;
    const bool leads_on = track->kind == TRACK_TRANSFER || track->kind == TRACK_JOIN;
    if (track_leads_on(track) != leads_on || (track->navgrid != NO_INDEX && track->navgrid >= world->navgrids.count) ||
        shift->begins < 0 || shift->begins >= world->day || shift->duration < 0 || shift->duration > world->day ||
        shift->grace < 0 || (track_is_timed(track) && track->kind != TRACK_VARIANT) ||
        ((track_is_timed(track) || track->kind == TRACK_WANDER) && !world->has_routines) ||
        (course->lane_count > 1 && track->navgrid == NO_INDEX) || track->filter > world->overlay->filters.count ||
        (track->to_mend && !track_is_root(track)) || (track->unmendable && !track_is_root(track)) ||
        (track->goes_on && (track->navgrid == NO_INDEX || course->legs.count < 2)) || !track_flags_are_sound(track)) {
        return false;
    }
    for (uint32_t i = 0; i < course->stops.count && track->navgrid == NO_INDEX; i++) {
        if (course->stops.items[i].seats != 0 || course->stops.items[i].spread != 0) {
            return false;
        }
    }
    if ((track->gait != 0 && track->gait_speed < 0.1F) ||
        (track->kind == TRACK_TRANSFER && course->legs.count > 0 && course_last_leg(course)->kind == LEG_END)) {
        return false;
    }
    if (track->kind == TRACK_SCHEDULE) {
        return course->legs.count == 0 && course->stops.count == 0 && course->lane_count > 0;
    }
    return course_legs_are_sound(course, leads_on) &&
           (leads_on ? course->stops.count == 0 : course_stops_are_sound(world, course));
}

static bool track_leads_somewhere(const wend_world* world, const Track* track) {
    const Track* onto = track_at(world, track->onto);
    bool sound = track_has_stops(onto) && onto->root == track->root && track->onto_leg < onto->course.legs.count &&
                 (track->kind == TRACK_JOIN || track_is_timed(onto));
    for (uint32_t i = 0; i < track->course.legs.count && sound; i++) {
        const Leg* leg = &track->course.legs.items[i];
        sound = leg->stop == onto->course.legs.items[track->onto_leg].stop && !leg->animates && !leg->arrives;
    }
    return sound;
}

// A transfer leads to the shift of the same lane that begins when this shift ends, so every cycle of transfers takes
// whole days.
static bool shift_has_exits(const wend_world* world, const Track* track) {
    for (uint32_t i = 0; i < track->course.stops.count; i++) {
        const CourseStop* stop = &track->course.stops.items[i];
        const Track* exit = track_at(world, stop->exit);
        const Track* next = exit != NULL ? track_at(world, exit->onto) : NULL;
        const bool sound = stop->leg == NO_INDEX || !track_is_timed(track)
                               ? stop->exit == NO_INDEX
                               : next != NULL && exit->kind == TRACK_TRANSFER && exit->root == track->root &&
                                     next->lane == track->lane && next->reversed == track->reversed &&
                                     next->shift.begins == (track->shift.begins + track->shift.duration) % world->day;
        if (!sound) {
            return false;
        }
    }
    return true;
}

// Counts the tracks of a set. 0 unless its list holds its own variants and then its own transfers.
static uint32_t track_set_size(const wend_world* world, uint32_t root) {
    uint32_t size = 1;
    uint32_t lanes = 0; // one bit for each lane that has a variant
    TrackKind kind = TRACK_VARIANT;
    for (uint32_t i = world_track(world, root)->next_in_set; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        const Track* track = track_at(world, i);
        if (track == NULL || track->root != root || (track->kind != kind && track->kind != TRACK_TRANSFER) ||
            ++size > world->tracks.count) {
            return 0;
        }
        kind = track->kind;
        lanes |= kind == TRACK_VARIANT && !track->reversed ? 1U << track->lane : 0;
    }
    const uint32_t all_lanes = (1U << world_track(world, root)->course.lane_count) - 1;
    const bool has_lanes = world_track(world, root)->is_personal ? lanes != 0 : (lanes & all_lanes) == all_lanes;
    return world_track(world, root)->kind != TRACK_SCHEDULE || has_lanes ? size : 0;
}

static bool tracks_are_related(const wend_world* world) {
    uint32_t listed = 0;
    uint32_t existing = 0;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        const Track* track = track_at(world, i);
        if (track == NULL) {
            continue;
        }
        const Track* root = track_at(world, track->root);
        if (root == NULL || !track_is_root(root) || track_is_root(track) != (track->root == i) ||
            root->navgrid != track->navgrid ||
            (track_leads_on(track) ? !track_leads_somewhere(world, track) : !shift_has_exits(world, track))) {
            return false;
        }
        const uint32_t size = track_is_root(track) ? track_set_size(world, i) : 0;
        if ((track_is_root(track) && size == 0) || (track->kind == TRACK_JOIN && track->next_in_set != NO_INDEX)) {
            return false;
        }
        existing++;
        listed += size + (track->kind == TRACK_JOIN);
    }
    return listed == existing;
}

// Counts each handle as a user of its root.
static bool handles_are_sound(wend_world* world, const Pool* pool, TrackKind kind) {
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        const uint32_t root = pool->slots.items[i].value;
        if (pool_in_use(pool, i) && (track_at(world, root) == NULL || world_track(world, root)->kind != kind ||
                                     ++world_track(world, root)->users > 1)) {
            return false;
        }
    }
    return true;
}

// Counts each derived set as a user of its origin, and lists the shared ones there.
static bool derivations_are_sound(wend_world* world) {
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        Track* track = world_track(world, i);
        for (uint32_t k = 0; track_exists(world, i) && k < track->course.stops.count; k++) {
            world->has_spreads |= track->course.stops.items[k].spread > 0;
        }
        if (!track_exists(world, i) || (track->origin == 0 && !track->is_personal)) {
            continue;
        }
        Track* origin = track_at(world, track->origin - 1) != NULL ? world_track(world, track->origin - 1) : NULL;
        if (origin == NULL || origin->origin != 0 || origin->is_personal || origin->kind != track->kind ||
            track_is_errand(track) || origin->course.lane_count != track->course.lane_count || track->users != 0) {
            return false;
        }
        origin->users++;
        track->next_derived = track->is_personal ? 0 : origin->next_derived;
        origin->next_derived = track->is_personal ? origin->next_derived : i + 1;
    }
    return true;
}

bool wend__tracks_validate(wend_world* world, Reader* reader) {
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        Track* track = world_track(world, i);
        if (!track_exists(world, i)) {
            continue;
        }
        if (!wend__read_require(reader, track_is_sound(world, track), "a route is malformed")) {
            return true;
        }
        if (track->kind != TRACK_SCHEDULE && !wend__course_summarise(&track->course, &world->allocator)) {
            return false;
        }
    }
    wend__read_require(reader,
                       tracks_are_related(world) && handles_are_sound(world, &world->tracks.route_pool, TRACK_ROUTE) &&
                           handles_are_sound(world, &world->tracks.schedule_pool, TRACK_SCHEDULE) &&
                           derivations_are_sound(world),
                       "the routes do not fit together");
    return true;
}
