// Mending builds a new course from the old, span by span. First the stops that an obstacle covers are moved, and
// displaced stops go home. A span that has moved, or has a flagged leg, is planned again; any other is copied. Each old
// leg's fate is noted, so that the NPCs on it can be moved over.
//
// A gait's span may have to pass a stop at another speed than before. The span beyond that stop is then laid again to
// meet it, in the same pass or a further one. Such a span can only lower a speed in turn, so the passes come to an end.
#include "route/mend.h"

#include "route/ends.h"
#include "route/span.h"

// A stop may move from under an obstacle by these metres plus the body's width.
#define STOP_REACH 3.0

typedef struct Mender {
    SpanBuilder builder;
    Layout layout; // the builder's
    uint32_t due;  // the flags of the spans to plan
    const Course* old;
    Mended* mended;
    const wend_allocator* allocator;
    uint32_t last_stop; // the stop that the new legs have come to
    uint32_t on_count;  // how many stops are on
    bool ran_out;       // of memory, while the stops were placed

    // Of a gait's course. A span that was laid with another speed at a stop needs the span beyond to be laid again.
    bool next_is_due;    // to meet the span before it
    bool closing_is_due; // the last span of a loop, to meet its first
} Mender;

// Snaps a place to the navgrid. A place that is still on the navgrid stays as it is, to the bit. False if there is no
// ground near it.
static bool place_find(const wend_navgrid* grid, wend_vec3* place, Location* location) {
    const Vec point = vec_from(*place);
    if (!wend__navgrid_locate_beside(grid, point, STOP_REACH + 2 * grid->metrics.radius, location)) {
        return false;
    }
    if (vec_distance(location->position, point) > grid->metrics.skin + vec_rounding(point)) {
        *location = wend__location_inward(grid, location);
        *place = vec_round(location->position);
    }
    return true;
}

// Whether a walk without links leads from one location to another.
static bool mender_finds_walk(Mender* mender, const Rules* rules, const Location* from, const Location* to) {
    const PathResult* path = wend__layout_search(&mender->layout, rules->doors, from, to);
    mender->ran_out |= path == NULL;
    return path != NULL && path->waypoints.count > 0 && path->landings.count == 0;
}

// A lane's stop that a ban, an obstacle or a shut door has cut off from the middle of the route merges towards the
// middle. Where an obstacle has moved the middle aside, the lane may stay on the obstacle's other side.
static void mender_merge_lane(Mender* mender, const CourseStop* stop, wend_vec3* place, Location* own) {
    const Layout* layout = mender->builder.layout;
    const wend_navgrid* grid = layout->grid;
    Rules rules = {.filter = layout->rules.filter, .doors = DOORS_BAR};
    wend_vec3 middle = stop->middle;
    Location start;
    if (!place_find(grid, &middle, &start) || !wend__navgrid_locate_stop(grid, vec_from(middle), SNAP_REACH, &start)) {
        return;
    }
    rules.doors = region_cost(grid, &rules, start.region).door != NO_INDEX ? DOORS_IGNORED : DOORS_BAR;
    const Location end = wend__nav_raycast(grid, &rules, &start, vec2_xz(own->position));
    const bool is_apart = vec_distance(end.position, own->position) > grid->metrics.skin + vec_rounding(end.position) &&
                          (vec3_equal(middle, stop->middle) || !mender_finds_walk(mender, &rules, &start, own));
    if (is_apart || region_cost(grid, &rules, own->region).banned) {
        *own = wend__nav_raycast(grid, &rules, &start, vec2_lerp(vec2_xz(start.position), vec2_xz(end.position), 0.8));
        *place = vec_round(own->position);
    }
}

// Moves each stop that is invalid or displaced to the walkable place nearest its home.
static void mender_place_stops(Mender* mender) {
    const Course* old = mender->old;
    const wend_navgrid* grid = mender->builder.layout->grid;
    const bool has_lane = span_has_lane(&mender->builder);
    for (uint32_t i = 0; i < old->stops.count; i++) {
        const CourseStop* stop = &old->stops.items[i];
        mender->on_count += stop->leg != NO_INDEX;
        if (stop->leg == NO_INDEX) {
            continue;
        }
        // Any invalid leg of a lane may be what cuts its stop off.
        const bool is_invalid = has_lane ? old->invalid_end != 0 : leg_is_invalid(&old->legs.items[stop->leg]);
        wend_vec3 place = stop->home;
        Location location;
        if ((!is_invalid && vec3_equal(stop->home, old->stop_positions.items[i])) ||
            !place_find(grid, &place, &location)) {
            continue;
        }
        if (has_lane) {
            mender_merge_lane(mender, stop, &place, &location);
        }
        if (navgrid_tile_is_stale(grid, location.region.tile)) {
            mender->mended->stale = true;
        } else {
            mender->mended->course.stop_positions.items[i] = place;
        }
    }
}

// False if the place is not on the navgrid.
static bool mender_visit(const Mender* mender, uint32_t stop, wend_vec3 place, Visit* visit) {
    const wend_navgrid* grid = mender->builder.layout->grid;
    const Vec point = vec_from(place);
    visit->stop = stop;
    mender->layout.planning->work += WORK_STOP;
    if (!wend__navgrid_locate_stop(grid, point, SNAP_REACH, &visit->own)) {
        planning_awaits(mender->layout.planning, grid, point);
        return false;
    }
    if (navgrid_tile_is_stale(grid, visit->own.region.tile)) {
        mender->mended->stale = true;
        return false;
    }
    visit->middle = visit->own;
    Location middle;
    if (span_has_lane(&mender->builder) &&
        wend__navgrid_locate_beside(grid, vec_from(mender->old->stops.items[stop].middle), STOP_REACH, &middle)) {
        visit->middle = middle;
    }
    return wend__location_joins(grid, &visit->own, point);
}

// Appends an old leg as it was.
static bool mender_keep_leg(const Mender* mender, uint32_t index, uint8_t flags) {
    Course* course = &mender->mended->course;
    const Leg* leg = &mender->old->legs.items[index];
    mender->mended->fates.items[index] = (LegFate){course->legs.count, false};
    if (index > 0 ? !wend__course_copy_leg(course, mender->allocator, leg)
                  : !ARRAY_PUSH(mender->allocator, course->legs, *leg)) {
        return false;
    }
    course_last_leg(course)->flags = flags;
    return true;
}

static bool mender_stand(const Mender* mender, uint32_t index, wend_vec3 place) {
    const Leg* old = &mender->old->legs.items[index];
    const bool moved = !vec3_equal(place, old->end);
    Visit visit;
    const bool invalid = (moved || leg_is_invalid(old)) && !mender_visit(mender, old->stop, place, &visit);
    if (!mender_keep_leg(
            mender, index,
            (uint8_t)((invalid ? LEG_INVALID : 0) | (moved ? LEG_IS_DETOUR : old->flags & LEG_IS_DETOUR)))) {
        return false;
    }
    course_last_leg(&mender->mended->course)->end = place;
    mender->mended->fates.items[index].gone = moved;
    mender->mended->rerouted |= moved;
    mender->mended->unmendable |= invalid;
    return true;
}

// The old legs from `first` to `last`.
typedef struct Span {
    uint32_t first, last;
    uint8_t flags; // of all the span's legs together, but for LEG_POSTPONED
    bool is_due;
    wend_vec3 from, to;
    bool moved;      // either end of the span has moved
    bool frees_ends; // as in SpanSite

    // What planning it for a gait has found.
    bool jolts;                       // its old legs do not meet the speed of a span beyond them
    bool entry_changed, exit_changed; // the span beyond that end does not meet its new legs
} Span;

// The first new leg of a loop, if a span closes the loop and is not its only one. Else null.
static Leg* mender_loop_start(const Mender* mender, const Span* span) {
    const Course* old = mender->old;
    const bool closes = span->last + 1 == old->legs.count && old->loop_leg != 0 && old->loop_leg < span->first;
    return closes ? &mender->mended->course.legs.items[mender->mended->fates.items[old->loop_leg - 1].leg + 1] : NULL;
}

static bool boundary_has_changed(const Boundary* before, const Boundary* after) {
    return before->kind != after->kind || before->speed != after->speed;
}

static bool mender_refine(Mender* mender, Span* span, uint32_t first) {
    Refining refining = {.bearing = NO_BEARING};
    refining.may_brake = (span->flags & LEG_UNPLANNED) != 0; // the span before was shaped without knowing this one
    if (mender->old->stops.count > 0 && mender->layout.gait != NULL) {
        const SpanSite site = {.old = mender->old,
                               .first = span->first,
                               .last = span->last,
                               .course = &mender->mended->course,
                               .first_laid = first,
                               .loop_start = mender_loop_start(mender, span),
                               .frees_ends = span->frees_ends};
        span->jolts |= !wend__span_find_ends(&site, &mender->layout, &refining);
    }
    const Refining asked = refining;
    const bool ok = wend__course_refine(&mender->mended->course, &mender->layout, first, &refining);
    span->entry_changed = boundary_has_changed(&asked.entry, &refining.entry);
    span->exit_changed = boundary_has_changed(&asked.exit, &refining.exit);
    return ok;
}

// Makes the spans due that no longer meet one that has just been laid from the leg `first` on.
static void mender_flag_neighbours(Mender* mender, const Span* span, uint32_t first) {
    const Course* old = mender->old;
    const bool starts_loop = span->first == old->loop_leg && mender->layout.gait != NULL;
    const bool entry_changed = span->entry_changed || (starts_loop && old->loop_leg > 1);
    Leg* before = &mender->mended->course.legs.items[first - 1];
    Leg* loop_start = mender_loop_start(mender, span);
    before->flags |= entry_changed && !leg_stands(before) ? LEG_POSTPONED : 0;
    mender->closing_is_due |= entry_changed && starts_loop;
    if (loop_start != NULL) {
        loop_start->flags |= span->exit_changed ? LEG_POSTPONED : 0;
    } else {
        mender->next_is_due = span->exit_changed;
    }
}

static wend_status mender_plan(Mender* mender, Span* span) {
    Course* course = &mender->mended->course;
    const uint32_t stop = mender->old->legs.items[span->last].stop;
    const bool back = (mender->builder.layout->reversed ? stop > mender->last_stop : stop < mender->last_stop) &&
                      (course->mode == WEND_ROUTE_PING_PONG || mender->on_count == 2);
    Visit from;
    Visit to;
    if (!mender_visit(mender, mender->last_stop, span->from, &from) || !mender_visit(mender, stop, span->to, &to)) {
        return WEND_ERROR_NO_PATH;
    }
    const uint32_t before = course->legs.count;
    const DoorRule doors = mender->layout.rules.doors;
    mender->layout.rules.doors = (span->flags & LEG_UNPLANNED) != 0 ? DOORS_IGNORED : doors; // as when first laid
    const wend_status status = course->stops.count == 0
                                   ? wend__span_lay_transfer(&mender->builder, &from, &to, span->to)
                                   : wend__span_lay(&mender->builder, &from, &to, span->to, back);
    mender->layout.rules.doors = doors;
    if (status == WEND_OK && (span->flags & LEG_UNPLANNED) != 0 && course_length(course) > MAX_COURSE_LENGTH) {
        return WEND_ERROR_LIMIT;
    }
    if (status != WEND_OK) {
        return status;
    }
    const bool ok = course->legs.count == before ? wend__course_add_empty_move(course, mender->allocator, stop)
                                                 : mender_refine(mender, span, before);
    return ok ? WEND_OK : WEND_ERROR_MEMORY;
}

// Whether two legs end in the same place, and get there in the same way if they start in the same place.
static bool legs_end_alike(const Leg* a, const Leg* b) {
    return vec3_equal(a->end, b->end) && leg_link(a).id == leg_link(b).id && a->arc == b->arc && a->ease == b->ease &&
           a->doorway == b->doorway && (a->kind == LEG_HALT) == (b->kind == LEG_HALT) && leg_bend(a) == leg_bend(b) &&
           (a->kind != LEG_HALT || leg_duration(a) == leg_duration(b)) &&
           (!leg_is_eased(a) || fabs(leg_length(a) - leg_length(b)) < 1e-9);
}

// A gait's span is shaped to meet its neighbours' legs, which are rounded. So it comes out the same only to within the
// skin, which its proof allows for.
static bool legs_nearly_agree(const Leg* a, const Leg* b, double skin) {
    return a->kind == b->kind && a->doorway == b->doorway && leg_is_eased(a) == leg_is_eased(b) &&
           (leg_is_eased(a) || a->kind == LEG_HALT) && vec_distance(vec_from(a->end), vec_from(b->end)) <= skin &&
           (a->kind != LEG_CURVE || vec_distance(leg_curve(a).control, leg_curve(b).control) <= skin);
}

// Whether the legs that were just laid, from `first`, differ so little from the old span that it can stay.
static bool span_is_as_good(const Mender* mender, const Span* span, uint32_t first) {
    if (span->moved || span->jolts || (span->flags & LEG_UNPLANNED) != 0) {
        return false;
    }
    const Course* course = &mender->mended->course;
    const Leg* old = &mender->old->legs.items[span->first];
    const Leg* legs = &course->legs.items[first];
    const uint32_t count = span->last - span->first + 1;
    bool same = course->legs.count - first == count;
    for (uint32_t i = 0; i < count && same; i++) {
        same = legs_end_alike(&legs[i], &old[i]) ||
               (mender->layout.gait != NULL &&
                legs_nearly_agree(&legs[i], &old[i], mender->layout.grid->metrics.height_skin));
    }
    const Leg* last = course_last_leg(course);
    const double gain = legs_length(old, &old[count - 1]) - legs_length(legs, last);
    return same || (span->flags == LEG_RECHECK && fabs(gain) < mender->builder.layout->grid->cell &&
                    legs_duration(old, &old[count - 1]) == legs_duration(legs, last));
}

// Makes the legs from `first` on take the place of a span.
static void mender_replace(const Mender* mender, const Span* span, uint32_t first, uint8_t flags) {
    Mended* mended = mender->mended;
    for (uint32_t i = first; i < mended->course.legs.count; i++) {
        mended->course.legs.items[i].flags = flags;
    }
    for (uint32_t i = span->first; i <= span->last; i++) {
        mended->fates.items[i] = (LegFate){mended->course.legs.count - 1, true};
    }
    course_last_leg(&mended->course)->arrives = mender->old->legs.items[span->last].arrives;
    course_last_leg(&mended->course)->animates = mender->old->legs.items[span->last].animates;
    *((span->flags & LEG_UNPLANNED) != 0 ? &mended->planned : &mended->rerouted) = true;
}

static bool legs_are_alike(const Leg* a, const Leg* b) {
    return a->kind == b->kind && vec3_equal(a[-1].end, b[-1].end) && legs_end_alike(a, b);
}

// A new path mostly begins and ends as the old one did. The NPCs on those legs go on without a search.
static void mender_keep_fates(const Mender* mender, const Span* span, uint32_t first) {
    Mended* mended = mender->mended;
    const Leg* old = mender->old->legs.items;
    const Leg* legs = mended->course.legs.items;
    const uint32_t last = mended->course.legs.count - 1;
    const uint32_t most = min_u(span->last - span->first, last - first);
    uint32_t ahead = 0;
    for (; ahead < most && legs_are_alike(&old[span->first + ahead], &legs[first + ahead]); ahead++) {
        mended->fates.items[span->first + ahead] = (LegFate){first + ahead, false};
    }
    for (uint32_t i = 0; ahead + i <= most && legs_are_alike(&old[span->last - i], &legs[last - i]); i++) {
        mended->fates.items[span->last - i] = (LegFate){last - i, false};
    }
}

// Whether a span is a gait's detour, and what had slowed it at its stops may be gone.
static bool span_may_speed_up(const Mender* mender, const Span* span) {
    return mender->layout.gait != NULL && mender->old->stops.count > 0 && (span->flags & LEG_IS_DETOUR) != 0 &&
           (span->moved || (span->flags & LEG_RECHECK) != 0);
}

// Keeps the legs that have just been planned for a span, from `first` on.
static void mender_take_plan(Mender* mender, const Span* span, uint32_t first) {
    const bool was_unplanned = (span->flags & LEG_UNPLANNED) != 0;
    const bool is_detour =
        was_unplanned ? span->moved || (span->flags & LEG_IS_DETOUR) != 0 : span->flags != LEG_RECHECK || span->jolts;
    mender_replace(mender, span, first, is_detour ? LEG_IS_DETOUR : 0);
    if (!was_unplanned && span->first > 0) {
        mender_keep_fates(mender, span, first);
    }
    mender_flag_neighbours(mender, span, first);
}

static bool mender_span(Mender* mender, Span* span) {
    Course* course = &mender->mended->course;
    const uint32_t first = course->legs.count;
    const bool is_due = span->moved || span->is_due;
    const Planning* planning = mender->layout.planning;
    const bool has_work =
        course->stops.count == 0 ? planning_allows(planning, span->from, span->to) : !planning_is_spent(planning);
    const uint8_t postponed = is_due && !has_work ? LEG_POSTPONED : 0;
    const bool plans = is_due && postponed == 0;
    wend_status status = plans ? mender_plan(mender, span) : WEND_OK;
    const bool replaces = plans && status == WEND_OK && !span_is_as_good(mender, span, first);
    if (replaces && span_may_speed_up(mender, span)) {
        course->legs.count = first;
        span->frees_ends = true;
        status = mender_plan(mender, span);
    }
    if (status == WEND_ERROR_MEMORY) {
        return false;
    }
    if (replaces && status == WEND_OK) {
        mender_take_plan(mender, span, first);
        return true;
    }
    course->legs.count = first;
    mender->mended->unmendable |= status != WEND_OK && (span->moved || (span->flags & LEG_INVALID) != 0);
    const uint8_t unplanned = span->flags & LEG_UNPLANNED;
    bool ok = true;
    if (span->moved) { // an invalid leg, which no NPC walks, holds the course together
        const uint32_t stop = mender->old->legs.items[span->last].stop;
        ok = wend__course_move_to(course, mender->allocator, LEG_MOVE, span->to, stop) &&
             wend__course_add_empty_move(course, mender->allocator, stop);
        mender_replace(mender, span, first, LEG_INVALID | LEG_IS_DETOUR | unplanned | postponed);
        return ok;
    }
    const uint8_t failed = status != WEND_OK ? LEG_INVALID | LEG_UNPLANNED : 0;
    const uint8_t kept = plans ? LEG_IS_DETOUR | failed : UINT8_MAX;
    for (uint32_t i = span->first; i <= span->last && ok; i++) {
        ok = mender_keep_leg(mender, i, (mender->old->legs.items[i].flags & kept) | postponed);
    }
    return ok;
}

static bool mender_lay(Mender* mender, const wend_vec3* ends) {
    const Course* old = mender->old;
    Course* course = &mender->mended->course;
    bool ok = true;
    for (uint32_t i = 0; i < old->legs.count && ok; i++) {
        Span span = {.first = i, .last = course_span_end(old, i)};
        const Leg* last = &old->legs.items[span.last];
        span.to = ends != NULL ? ends[i > 0] : course->stop_positions.items[last->stop];
        span.from = i > 0 ? course_last_leg(course)->end : span.to;
        for (uint32_t k = i; k <= span.last; k++) {
            span.flags |= old->legs.items[k].flags;
        }
        span.is_due = (span.flags & mender->due) != 0 || mender->next_is_due ||
                      (mender->closing_is_due && span.last + 1 == old->legs.count);
        mender->next_is_due = false;
        span.flags &= (uint8_t)~LEG_POSTPONED;
        if (leg_stands(last) && (!last->arrives || vec_distance(vec_from(span.from), vec_from(span.to)) < LEAST_LEG)) {
            ok = mender_stand(mender, i, span.from);
        } else {
            span.moved = !vec3_equal(span.from, old->legs.items[i - 1].end) ||
                         vec_distance(vec_from(span.to), vec_from(last->end)) >= LEAST_LEG;
            ok = mender_span(mender, &span);
        }
        mender->last_stop = last->stop;
        i = span.last;
    }
    return ok;
}

// A transfer whose two ends were the same point has no span. This gives it one when the ends move apart.
static bool mender_bridge(Mender* mender, const wend_vec3* ends) {
    Span span = {.from = ends[0], .to = ends[1], .moved = true};
    if (mender->old->legs.count > 1 || vec_distance(vec_from(ends[0]), vec_from(ends[1])) < LEAST_LEG) {
        return true;
    }
    return mender_span(mender, &span);
}

// One pass over the spans.
static bool course_mend_once(const Course* old, const Layout* layout, const wend_vec3* ends, uint32_t due,
                             Mended* mended) {
    *mended = (Mended){0};
    Course* course = &mended->course;
    Mender mender = {.layout = *layout, .due = due, .old = old, .mended = mended, .allocator = layout->allocator};
    mender.builder = (SpanBuilder){.course = course, .layout = &mender.layout};
    bool ok = wend__course_copy_stops(course, old, mender.allocator) &&
              ARRAY_RESIZE(mender.allocator, mended->fates, old->legs.count) &&
              ARRAY_RESIZE(mender.allocator, course->legs, old->legs.count);
    if (ok) {
        mender_place_stops(&mender);
        ok = !mender.ran_out && mender_lay(&mender, ends) && (ends == NULL || mender_bridge(&mender, ends));
    }
    ARRAY_RELEASE(mender.allocator, mender.builder.turns);
    if (!ok) {
        return false;
    }
    for (uint32_t i = 0; i < course->stops.count; i++) {
        CourseStop* stop = &course->stops.items[i];
        stop->leg = stop->leg != NO_INDEX ? mended->fates.items[stop->leg].leg : NO_INDEX;
    }
    course->loop_leg = old->loop_leg != 0 ? mended->fates.items[old->loop_leg - 1].leg + 1 : 0;
    if (course->loop_leg != 0 && course_lap_length(course) == 0 &&
        course_last_leg(course)->waited == course->legs.items[course->loop_leg - 1].waited) {
        // The course's stops have all been put on one point, and a lap must take time.
        Leg* last = course_last_leg(course);
        last->distance += leg_moves(last) ? LEAST_LEG : 0;
        last->waited += !leg_moves(last);
        last->flags |= LEG_INVALID;
        mended->unmendable = true;
    }
    mended->unmendable |= mender.builder.forced;
    mended->stale |= mender.builder.stale;
    if (!ARRAY_RESIZE(mender.allocator, course->legs, course->legs.count) ||
        !wend__course_summarise(course, mender.allocator)) {
        return false;
    }
    mended->meets_door =
        wend__course_invalidate_at_doors(course, layout->grid, layout->rules.filter) && mended->planned;
    return true;
}

// Makes a mending into that of a further pass over its course, which is released.
static void mended_take_pass(Mended* mended, const Course* old, Mended* pass, const wend_allocator* allocator) {
    for (uint32_t i = 0; i < old->legs.count; i++) {
        LegFate* fate = &mended->fates.items[i];
        const LegFate next = pass->fates.items[fate->leg];
        *fate = (LegFate){next.leg, fate->gone || next.gone};
    }
    const Course course = mended->course;
    mended->course = pass->course;
    pass->course = course;
    mended->rerouted |= pass->rerouted;
    mended->planned |= pass->planned;
    mended->meets_door |= pass->meets_door;
    mended->unmendable |= pass->unmendable;
    mended->stale |= pass->stale;
    wend__mended_release(pass, allocator);
}

bool wend__course_mend(const Course* old, const Layout* layout, const wend_vec3* ends, uint32_t due, Mended* mended) {
    if (!course_mend_once(old, layout, ends, due, mended)) {
        return false;
    }
    while (layout->gait != NULL && old->stops.count > 0 && !planning_is_spent(layout->planning) &&
           (course_flags(&mended->course) & LEG_POSTPONED) != 0) {
        Mended pass;
        if (!course_mend_once(&mended->course, layout, ends, LEG_POSTPONED, &pass)) {
            wend__mended_release(&pass, layout->allocator);
            return false;
        }
        mended_take_pass(mended, old, &pass, layout->allocator);
    }
    return true;
}

void wend__mended_release(Mended* mended, const wend_allocator* allocator) {
    wend__course_release(&mended->course, allocator);
    ARRAY_RELEASE(allocator, mended->fates);
}
