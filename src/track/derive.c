// Each track of the origin is copied, and needs no search unless a place of the NPC's own moves a stop. Mending then
// plans just the spans to and from that stop. Last, the copy is refined by the gait.
#include "track/derive.h"

#include "base/bytes.h"
#include "route/mend.h"
#include "route/refine.h"
#include "track/compile.h"
#include "track/places.h"

// A shared set serves speeds down to this share of its own. Each set after the first is made a little faster than its
// NPC, so that a crowd with many speeds needs only a few.
#define SHARED_SPEEDS 0.84F
#define SPEED_HEADROOM 1.09

typedef struct Deriving {
    wend_world* world;
    const Wearer* wearer;
    Planning planning;
    uint32_t origin, root;
    uint32_t last; // the last track of the new set so far
} Deriving;

static bool track_set_has_spreads(const wend_world* world, uint32_t root) {
    for (uint32_t i = root; world->has_spreads && i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        const Course* course = &world_track(world, i)->course;
        for (uint32_t k = 0; k < course->stops.count; k++) {
            if (course->stops.items[k].spread > 0) {
                return true;
            }
        }
    }
    return false;
}

// The place that the new set already has for a stop, or null.
static const CourseStop* deriving_find_place(const Deriving* deriving, const CourseStop* stop) {
    for (uint32_t i = deriving->root; i != NO_INDEX; i = world_track(deriving->world, i)->next_in_set) {
        const Course* course = &world_track(deriving->world, i)->course;
        for (const CourseStop* own = course->stops.items;
             own != NULL && own < course->stops.items + course->stops.count; own++) {
            if (own->is_own && own->spread == stop->spread && vec3_equal(own->middle, stop->middle)) {
                return own;
            }
        }
    }
    return NULL;
}

// Gives the stops of a track of the new set their homes.
static bool deriving_choose_places(const Deriving* deriving, uint32_t index) {
    wend_world* world = deriving->world;
    const Track* track = world_track(world, index);
    for (uint32_t i = 0; i < track->course.stops.count; i++) {
        CourseStop* stop = &track->course.stops.items[i];
        if (stop->spread == 0) {
            continue;
        }
        const CourseStop* known = deriving_find_place(deriving, stop);
        const uint64_t seed = hash_mix(hash_mix(deriving->wearer->slot, (uint32_t)floor_i(stop->middle.x)),
                                       (uint32_t)floor_i(stop->middle.z));
        const PlaceRequest request = {track_navgrid(world, track), track->filter, stop->middle, stop->spread, seed};
        if (known == NULL && !wend__places_list_claims(world, &request, deriving->wearer->leaves)) {
            return false;
        }
        stop->home = known != NULL ? known->home : wend__place_choose(world, &request);
        stop->is_own = true;
    }
    return true;
}

// Plans the spans of a copy whose ends have moved. They are no detours, unless the origin has some.
static bool course_follow_places(Course* course, Layout layout, const wend_vec3* ends) {
    const bool has_detours = (course_flags(course) & LEG_IS_DETOUR) != 0;
    layout.gait = NULL;
    layout.rules.doors = DOORS_LAST_RESORT;
    Mended mended;
    const bool ok = wend__course_mend(course, &layout, ends, 0, &mended);
    if (ok) {
        const Course old = *course;
        *course = mended.course;
        mended.course = old;
    }
    for (uint32_t i = 0; ok && !has_detours && i < course->legs.count; i++) {
        course->legs.items[i].flags &= (uint8_t)~LEG_IS_DETOUR;
    }
    wend__mended_release(&mended, layout.allocator);
    return ok;
}

// A span is shaped whole or not at all, and mending then lays it anew.
static void course_invalidate_whole_spans(Course* course) {
    for (uint32_t first = 0, last = 0; first < course->invalid_end; first = last + 1) {
        last = course_span_end(course, first);
        uint8_t flags = 0;
        for (uint32_t i = first; i <= last; i++) {
            flags |= course->legs.items[i].flags & LEG_INVALID;
        }
        for (uint32_t i = first; i <= last; i++) {
            course->legs.items[i].flags |= flags;
        }
    }
}

// What a transfer lies between.
typedef struct Transferring {
    wend_vec3 ends[2];
    Refining refining;
} Transferring;

// Gives a track of the new set its legs. `transfer` is null for any other track.
static bool deriving_lay(Deriving* deriving, uint32_t index, const Course* source, Transferring* transfer) {
    wend_world* world = deriving->world;
    Track* track = world_track(world, index);
    Course* course = &track->course;
    Layout layout = track_layout(world, track, "", &deriving->planning);
    layout.lane = track->kind == TRACK_VARIANT ? track->lane % source->lane_count : NO_INDEX;
    const bool is_personal = world_track(world, deriving->root)->is_personal;
    if (!wend__course_copy_stops(course, source, layout.allocator) ||
        !ARRAY_COPY(layout.allocator, course->legs, source->legs) ||
        (is_personal && !deriving_choose_places(deriving, index))) {
        return false;
    }
    if (course->legs.count == 0) {
        return true;
    }
    course->loop_leg = source->loop_leg;
    course->invalid_end = source->invalid_end;
    if (is_personal && !course_follow_places(course, layout, transfer != NULL ? transfer->ends : NULL)) {
        return false;
    }
    if (layout.gait != NULL) {
        course_invalidate_whole_spans(course);
    }
    return (layout.gait == NULL ||
            wend__course_refine(course, &layout, 1, transfer != NULL ? &transfer->refining : NULL)) &&
           ARRAY_RESIZE(layout.allocator, course->legs, course->legs.count) &&
           wend__course_summarise(course, layout.allocator);
}

// Adds a track like one of the origin's, whose `mark` then names it. NO_INDEX if memory ran out.
static uint32_t deriving_add(Deriving* deriving, uint32_t source) {
    wend_world* world = deriving->world;
    const uint32_t index =
        wend__track_add(world, world_track(world, source)->kind, deriving->root, world_track(world, source)->navgrid);
    if (index != NO_INDEX) {
        wend__track_link(world, index, deriving->last);
        deriving->last = index;
        Track* track = world_track(world, index);
        Track* from = world_track(world, source);
        track->route = from->route;
        track->shift = from->shift;
        track->lane = from->lane;
        from->mark = index;
    }
    return index;
}

// The way that a cart points while it stands at a stop of a shift, or zero if that may be any.
static Vec2 course_cart_way(const Course* course, uint32_t stop) {
    const Leg* onward = wend__course_leg_onward(course, course->stops.items[stop].leg);
    const Leg* arrival = &course->legs.items[course->stops.items[stop].leg];
    if (onward != NULL && leg_is_eased(onward) && leg_faces(onward) && !leg_is_invalid(onward)) {
        return heading_direction(leg_heading(onward, leg_length(onward)));
    }
    if (course->stops.items[stop].faces) {
        return heading_direction(course->stops.items[stop].heading);
    }
    return leg_is_eased(arrival) && leg_faces(arrival) ? heading_direction(leg_heading(arrival, 0)) : (Vec2){0};
}

// A person turns on the spot at either end of a transfer. A cart leaves and arrives as it points at the two stops.
static Refining transfer_refining(const Gait* gait, const Course* from, uint32_t from_stop, const Course* onto,
                                  uint32_t onto_stop) {
    Refining refining = {.bearing = NO_BEARING};
    if (gait != NULL && gait_is_cart(gait)) {
        refining.entry.way = course_cart_way(from, from_stop);
        refining.exit.way = course_cart_way(onto, onto_stop);
        refining.bearing =
            vec2_length(refining.entry.way) > 0 ? (Bearing){heading_of(refining.entry.way), 0} : NO_BEARING;
    }
    return refining;
}

static bool deriving_add_transfer(Deriving* deriving, uint32_t variant, uint32_t stop) {
    wend_world* world = deriving->world;
    const uint32_t source = world_track(world, variant)->course.stops.items[stop].exit;
    const uint32_t index = deriving_add(deriving, source);
    if (index == NO_INDEX) {
        return false;
    }
    Track* transfer = world_track(world, index);
    const Track* old = world_track(world, source);
    const Track* old_onto = world_track(world, old->onto);
    Track* onto = world_track(world, old_onto->mark);
    Course* from = &world_track(world, variant)->course;
    transfer->onto = old_onto->mark;
    transfer->onto_leg = onto->course.stops.items[old_onto->course.legs.items[old->onto_leg].stop].leg;
    const Leg* target = &onto->course.legs.items[transfer->onto_leg];
    const Gait* gait = deriving->wearer->gait != 0 ? &world->gaits.items[deriving->wearer->gait - 1].gait : NULL;
    Transferring transferring = {{from->legs.items[from->stops.items[stop].leg].end, target->end},
                                 transfer_refining(gait, from, stop, &onto->course, target->stop)};
    course_touch(from);
    from->stops.items[stop].exit = index;
    if (!deriving_lay(deriving, index, &old->course, &transferring)) {
        return false;
    }
    wend__course_lead_onto(&transfer->course, target);
    onto->shift.grace = onto->shift.grace > 0 ? max_d(onto->shift.grace, course_length(&transfer->course)) : 0;
    return true;
}

static bool deriving_add_tracks(Deriving* deriving) {
    wend_world* world = deriving->world;
    const bool is_personal = world_track(world, deriving->root)->is_personal;
    const uint32_t lane = deriving->wearer->lane % world_track(world, deriving->origin)->course.lane_count;
    bool ok = deriving_lay(deriving, deriving->root, &world_track(world, deriving->origin)->course, NULL);
    for (uint32_t i = world_track(world, deriving->origin)->next_in_set;
         ok && i != NO_INDEX && world_track(world, i)->kind == TRACK_VARIANT; i = world_track(world, i)->next_in_set) {
        if (!world_track(world, i)->reversed && (!is_personal || world_track(world, i)->lane == lane)) {
            const uint32_t index = deriving_add(deriving, i);
            ok = index != NO_INDEX && deriving_lay(deriving, index, &world_track(world, i)->course, NULL);
        }
    }
    for (uint32_t i = world_track(world, deriving->root)->next_in_set;
         ok && i != NO_INDEX && world_track(world, i)->kind == TRACK_VARIANT; i = world_track(world, i)->next_in_set) {
        for (uint32_t stop = 0; ok && stop < world_track(world, i)->course.stops.count; stop++) {
            ok = world_track(world, i)->course.stops.items[stop].exit == NO_INDEX ||
                 deriving_add_transfer(deriving, i, stop);
        }
    }
    return ok;
}

// The slowest of an origin's shared sets that suits an NPC, or NO_INDEX. `*has_gait` is whether any has its gait.
static uint32_t origin_find_shared(const wend_world* world, uint32_t origin, const Wearer* wearer, bool* has_gait) {
    const float speed = gait_speed_for(wearer->speed);
    uint32_t best = NO_INDEX;
    for (uint32_t i = world_track(world, origin)->next_derived; i != 0; i = world_track(world, i - 1)->next_derived) {
        const Track* set = world_track(world, i - 1);
        *has_gait |= set->gait == wearer->gait;
        if (set->gait == wearer->gait && speed <= set->gait_speed && speed >= SHARED_SPEEDS * set->gait_speed &&
            (best == NO_INDEX || set->gait_speed < world_track(world, best)->gait_speed)) {
            best = i - 1;
        }
    }
    return best;
}

// The spans of the origin that wait for mending wait in the copy too.
static bool track_set_is_due(const wend_world* world, uint32_t root) {
    uint32_t flags = 0;
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        flags |= course_flags(&world_track(world, i)->course);
    }
    return (flags & (LEG_RECHECK | LEG_POSTPONED)) != 0;
}

bool wend__track_set_derive(wend_world* world, const Wearer* wearer, uint32_t origin, int64_t limit, Derived* derived) {
    *derived = (Derived){origin, false, world->repairs.mending.count};
    if (origin == NO_INDEX || world_track(world, origin)->origin != 0 || track_is_errand(world_track(world, origin))) {
        return true;
    }
    const bool is_personal = track_set_has_spreads(world, origin);
    bool has_gait = false;
    const uint32_t shared =
        is_personal || wearer->gait == 0 ? NO_INDEX : origin_find_shared(world, origin, wearer, &has_gait);
    if (shared != NO_INDEX || (!is_personal && wearer->gait == 0)) {
        derived->root = shared != NO_INDEX ? shared : origin;
        return true;
    }
    const uint32_t made =
        wend__track_add(world, world_track(world, origin)->kind, NO_INDEX, world_track(world, origin)->navgrid);
    if (made == NO_INDEX) {
        return false;
    }
    Track* from = world_track(world, origin);
    Track* track = world_track(world, made);
    track->route = from->route;
    track->schedule = from->schedule;
    track->filter = from->filter;
    track->gait = (uint8_t)wearer->gait;
    track->gait_speed =
        wearer->gait != 0 ? gait_speed_for(gait_speed_for(wearer->speed) * (has_gait ? SPEED_HEADROOM : 1)) : 0;
    track->is_personal = is_personal;
    Deriving deriving = {world, wearer, {.limit = limit}, origin, made, made};
    if (!deriving_add_tracks(&deriving) || !wend__track_set_register(world, made)) {
        wend__track_free(world, made);
        return false;
    }
    from = world_track(world, origin);
    track = world_track(world, made);
    if (!track->to_mend && track_set_is_due(world, made)) {
        wend__track_set_ask_mending(world, made);
    }
    track->origin = origin + 1;
    track->pending &= from->pending || planning_is_spent(&deriving.planning);
    from->users++;
    if (!is_personal) {
        track->next_derived = from->next_derived;
        from->next_derived = made + 1;
        world->tracks.version++;
    }
    derived->root = made;
    derived->is_new = true;
    return true;
}
