// Mending a track set, and moving its members over to the new legs.
//
// A set is mended in slices, each of which leaves its variants and transfers meeting. First the new courses are planned
// beside the old (route/mend.c), and room is reserved. The commit then cannot fail: it moves each member to its leg's
// new index, or has it ask for a join, and swaps the courses. The spans that a slice had no work left for keep their
// flags, so the invalid legs stay invalid, and get LEG_POSTPONED. The next slices plan only those.
#include "route/mend.h"
#include "base/sort.h"
#include "change/change.h"
#include "change/review.h"
#include "entity/mode.h"
#include "live/live.h"
#include "track/compile.h"
#include "world/events.h"
#include "world/members.h"
#include "world/rebake.h"
#include "world/track_index.h"

// For how long a track set waits for the stale tiles near it. An obstacle that keeps moving keeps its tiles stale, so
// after that the set is mended as far as it can be.
#define MENDING_PATIENCE (2 * (wend_ticks)WEND_TICKS_PER_SECOND)

// How many track sets one call looks at while tiles are stale, since most may only be waiting.
enum {
    LOOKS_WHILE_STALE = 32
};

// A track set that is more than this many tiles across waits for the distance tables too. It can wait longer for
// those, since its NPCs find ways of their own meanwhile.
#define TABLES_PATIENCE (3 * MENDING_PATIENCE)
enum {
    FAR_TILES = 12
};

// What a slice costs besides its courses and its searches, in the budget's units.
enum {
    MEMBERS_PER_WORK = 2,
    SCANNED_LEGS_PER_WORK = 8,
};

// The new courses of one set. While they exist, each track's `mark` is its index in `courses`, or NO_INDEX.
typedef struct Mending {
    wend_world* world;
    uint32_t root;
    uint32_t due; // the flags of the spans to plan
    Planning planning;
    ARRAY(Mended) courses;
} Mending;

static Mended* mending_of(const Mending* mending, uint32_t track) {
    const Track* tracks = mending->world->tracks.items;
    return track != NO_INDEX && tracks[track].kind != TRACK_JOIN && tracks[track].mark != NO_INDEX
               ? &mending->courses.items[tracks[track].mark]
               : NULL;
}

static bool course_is_due(const Mending* mending, const Course* course) {
    return (course_flags(course) & mending->due) != 0;
}

static bool mending_add(Mending* mending, uint32_t index, const wend_vec3* ends) {
    wend_world* world = mending->world;
    Track* track = world_track(world, index);
    if (!ARRAY_PUSH(&world->allocator, mending->courses, (Mended){0})) {
        return false;
    }
    Layout layout = track_layout(world, track, "", &mending->planning);
    layout.rules.doors = DOORS_LAST_RESORT;
    layout.lane = track->kind == TRACK_VARIANT ? track->lane % track->course.lane_count : NO_INDEX;
    layout.reversed = track->reversed;
    track->mark = mending->courses.count - 1;
    return wend__course_mend(&track->course, &layout, ends, mending->due, mending_of(mending, index));
}

// Where a leg, or the one that takes its place, is to end.
static wend_vec3 mending_leg_end(const Mending* mending, uint32_t track, uint32_t leg) {
    const Mended* mended = mending_of(mending, track);
    return mended != NULL ? mended->course.legs.items[mended->fates.items[leg].leg].end
                          : world_track(mending->world, track)->course.legs.items[leg].end;
}

static bool mending_add_exits(Mending* mending, uint32_t from) {
    const Track* tracks = mending->world->tracks.items;
    for (uint32_t i = 0; i < tracks[from].course.stops.count; i++) {
        const CourseStop* stop = &tracks[from].course.stops.items[i];
        if (stop->exit == NO_INDEX) {
            continue;
        }
        const Track* transfer = &tracks[stop->exit];
        const Course* course = &transfer->course;
        const wend_vec3 ends[2] = {mending_leg_end(mending, from, stop->leg),
                                   mending_leg_end(mending, transfer->onto, transfer->onto_leg)};
        const bool moved =
            vec_distance(vec_from(ends[0]), vec_from(course->legs.items[0].end)) >= 2 * LEAST_LEG ||
            vec_distance(vec_from(ends[1]), vec_from(course->legs.items[course->legs.count - 1].end)) >= 2 * LEAST_LEG;
        const bool takes = planning_allows(&mending->planning, ends[0], ends[1]) && course_is_due(mending, course);
        if ((moved || takes) && !mending_add(mending, stop->exit, ends)) {
            return false;
        }
    }
    return true;
}

static bool mending_plan(Mending* mending) {
    Track* tracks = mending->world->tracks.items;
    bool ok = true;
    for (uint32_t i = mending->root; i != NO_INDEX; i = tracks[i].next_in_set) {
        tracks[i].mark = NO_INDEX;
        ok = ok && (tracks[i].kind == TRACK_TRANSFER || planning_is_spent(&mending->planning) ||
                    !course_is_due(mending, &tracks[i].course) || mending_add(mending, i, NULL));
    }
    for (uint32_t i = mending->root; i != NO_INDEX && ok; i = tracks[i].next_in_set) {
        ok = mending_add_exits(mending, i);
    }
    return ok;
}

// Whether the NPCs on an old leg cannot simply be moved to the new leg.
static bool leg_is_disrupted(const Mended* mended, const Course* old, uint32_t leg) {
    const LegFate fate = mended->fates.items[leg];
    return fate.gone || leg_is_invalid(&old->legs.items[leg]) || leg_is_invalid(&mended->course.legs.items[fate.leg]);
}

static bool member_is_disrupted(const Mending* mending, uint32_t slot) {
    const wend_world* world = mending->world;
    if (entity_group(world, slot) != GROUP_FAST && !agent_is_on_its_way(world, entity_agent(world, slot))) {
        return false;
    }
    const Progress* progress = entity_progress(world, slot);
    const Track* track = world_track(world, progress->track);
    if (track->kind == TRACK_JOIN) {
        return !vec3_equal(mending_leg_end(mending, track->onto, track->onto_leg),
                           world_track(world, track->onto)->course.legs.items[track->onto_leg].end);
    }
    const Mended* mended = mending_of(mending, progress->track);
    return mended != NULL && leg_is_disrupted(mended, &track->course, progress->leg);
}

// Lists the members, and makes room for what they need.
static bool mending_reserve(const Mending* mending) {
    wend_world* world = mending->world;
    world->members.count = 0;
    if (!wend__members_list(world, mending->root)) {
        return false;
    }
    world->members.count = wend__sort_unique(world->members.items, world->members.count);
    uint32_t disrupted = 0;
    uint32_t listeners = 0;
    for (uint32_t i = 0; i < world->members.count; i++) {
        disrupted += member_is_disrupted(mending, world->members.items[i]);
        listeners += entity_events(world, world->members.items[i]) != 0;
    }
    return wend__world_reserve_stores(world, disrupted) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, listeners) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->repairs.unmendable, 1);
}

// Points a join or a transfer at the new leg.
static void track_lead_on(const Mending* mending, Track* track, Course* course) {
    const Mended* onto = mending_of(mending, track->onto);
    track->onto_leg = onto != NULL ? onto->fates.items[track->onto_leg].leg : track->onto_leg;
    const Course* target = onto != NULL ? &onto->course : &world_track(mending->world, track->onto)->course;
    wend__course_lead_onto(course, &target->legs.items[track->onto_leg]);
}

// The leg for an entity to go on with. If it has waited at the start of an unplanned leg, that is the first of the new
// legs, so that it needs no path of its own.
static uint32_t member_new_leg(const wend_world* world, const Mended* mended, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    const Leg* old = progress_leg(world, progress);
    const LegFate* fate = &mended->fates.items[progress->leg];
    if ((old->flags & LEG_UNPLANNED) == 0 || !fate->gone || progress->leg == 0 ||
        entity_group(world, slot) == GROUP_FAST) {
        return fate->leg;
    }
    const uint32_t first = min_u(fate[-1].leg + 1, fate->leg);
    const Leg* leg = &mended->course.legs.items[first];
    const double apart = vec_distance(entity_agent(world, slot)->mover.feet, vec_from(leg_start(leg)));
    return leg_moves(leg) && apart < progress_metrics(world, progress)->radius ? first : fate->leg;
}

static void member_move_over(const Mending* mending, uint32_t slot) {
    wend_world* world = mending->world;
    const Mended* own = mending_of(mending, entity_progress(world, slot)->track);
    const Mended* route = mending_of(mending, progress_route_track(world, entity_progress(world, slot)));
    if (member_is_disrupted(mending, slot)) {
        RESERVED(wend__agent_update_mode(world, slot));
    }
    if (((own != NULL && own->rerouted) || (route != NULL && route->rerouted)) && entity_pursuit(world, slot) == NULL) {
        wend__raise_event(world, slot,
                          (wend_event){.kind = WEND_EVENT_REROUTED, .door = world_track(world, mending->root)->cause});
        if (entity_group(world, slot) != GROUP_FAST) {
            entity_agent(world, slot)->blockage.reroute_pending = false;
        }
    }
    Progress* progress = entity_progress(world, slot);
    Track* track = world_track(world, progress->track);
    const Mended* mended = mending_of(mending, progress->track);
    if (track->kind == TRACK_JOIN) {
        track_lead_on(mending, track, &track->course);
    } else if (mended != NULL) {
        const Leg* old = progress_leg(world, progress);
        const double pace = speed_pace(progress->speed);
        progress->leg = member_new_leg(world, mended, slot);
        const Leg* leg = &mended->course.legs.items[progress->leg];
        if (entity_group(world, slot) == GROUP_FAST && !leg_is_held(old, pace)) {
            progress->start += leg_time(old, pace) - leg_time(leg, pace);
        } else if (entity_group(world, slot) == GROUP_FAST) {
            progress->held = min_d(progress->held, leg_length(leg)); // which is rounded differently in the new course
        }
    }
}

// Sets LEG_INVALIDATING on the disrupted old legs, so that no NPC is put back on one.
static void mending_mark_invalidating(const Mending* mending) {
    Track* tracks = mending->world->tracks.items;
    for (uint32_t i = mending->root; i != NO_INDEX; i = tracks[i].next_in_set) {
        const Mended* mended = mending_of(mending, i);
        for (uint32_t leg = 0; mended != NULL && leg < tracks[i].course.legs.count; leg++) {
            tracks[i].course.legs.items[leg].flags |=
                leg_is_disrupted(mended, &tracks[i].course, leg) ? LEG_INVALIDATING : 0;
        }
    }
}

// Gives a track its mended course. Its sway goes on holding the old course, which it may come back to.
static void track_take_course(wend_world* world, uint32_t index, Mended* mended) {
    Track* track = world_track(world, index);
    const Course old = track->course;
    track->course = mended->course;
    mended->course = old;
    mended->course.text = track->course.text; // events may point into the old text
    track->course.text = old.text;
    const Course* course = &track->course;
    const double moved = max_d(vec_distance(vec_from(old.legs.items[0].end), vec_from(course->legs.items[0].end)),
                               vec_distance(vec_from(old.legs.items[old.legs.count - 1].end),
                                            vec_from(course->legs.items[course->legs.count - 1].end)));
    track->sway =
        (float)min_d(max_d(world->tracks.places.items[index].sway + moved, wend__course_sway(course)), MAX_SWAY);
    wend__track_index_add(world, index);
    if (mended->planned && track->kind == TRACK_TRANSFER && world_track(world, track->onto)->shift.grace > 0) {
        Shift* shift = &world_track(world, track->onto)->shift;
        shift->grace = max_d(shift->grace, course_length(course));
    }
    world->tracks.version += !track_is_errand(world_track(world, track->root)) &&
                             (mended->rerouted || mended->planned || old.invalid_end != course->invalid_end);
}

// Flags the spans of a track that a slice has not come to. A leg that stands has its turn with the rest of its course.
static void course_postpone(Course* course, uint32_t due) {
    course_touch(course);
    for (uint32_t i = 0; i < course->legs.count; i++) {
        course->legs.items[i].flags |= (course->legs.items[i].flags & due) != 0 ? LEG_POSTPONED : 0;
    }
}

// Returns whether any span is postponed.
static bool mending_commit(const Mending* mending) {
    wend_world* world = mending->world;
    Track* tracks = world->tracks.items;
    mending_mark_invalidating(mending);
    for (uint32_t i = 0; i < world->members.count; i++) {
        member_move_over(mending, world->members.items[i]);
    }
    for (uint32_t i = mending->root; i != NO_INDEX; i = tracks[i].next_in_set) {
        Mended* mended = mending_of(mending, i);
        if (tracks[i].kind == TRACK_TRANSFER) {
            track_lead_on(mending, &tracks[i], mended != NULL ? &mended->course : &tracks[i].course);
        }
    }
    Track* root = &tracks[mending->root];
    const bool resumes = mending->due == LEG_POSTPONED;
    bool unmendable = resumes && root->unmendable;
    uint32_t flags = 0;
    root->asked_again &= resumes;
    for (uint32_t i = mending->root; i != NO_INDEX; i = tracks[i].next_in_set) {
        Mended* mended = mending_of(mending, i);
        if (mended != NULL) {
            track_take_course(world, i, mended);
            unmendable |= mended->unmendable;
            root->asked_again |= mended->meets_door;
        } else if (planning_is_spent(&mending->planning)) {
            course_postpone(&tracks[i].course, mending->due);
        }
        flags |= course_flags(&tracks[i].course);
    }
    if (unmendable && !root->unmendable) {
        world->repairs.unmendable.items[world->repairs.unmendable.count++] = mending->root;
    }
    root->unmendable = unmendable;
    root->sector = !unmendable                                 ? 0
                   : mending->planning.sector != 0 || !resumes ? mending->planning.sector
                                                               : root->sector;
    world->repairs.opened = true;
    return (flags & LEG_POSTPONED) != 0 && planning_is_spent(&mending->planning);
}

// Decides whether a set that has had a slice is to have another.
static void track_set_end_slice(wend_world* world, uint32_t index, bool postponed, bool is_premature) {
    for (uint32_t i = index; i != NO_INDEX && is_premature; i = world_track(world, i)->next_in_set) {
        wend__track_review_whole(world_track(world, i));
    }
    Track* root = world_track(world, index);
    root->asked_again |= is_premature;
    if (!postponed) {
        world->tracks.version += root->pending;
        root->to_mend = root->asked_again;
        root->asked_again = root->pending = false;
        root->asked_at = world->time;
        root->cause.id = 0;
    }
}

// A slice that goes through many legs and members does as much planning, so that all the slices together cost at most
// twice what one would. `overhead` gets the cost of going through them.
static Mending mending_begin(wend_world* world, uint32_t root, int64_t credit, int64_t* overhead) {
    uint32_t flags = 0;
    *overhead = WORK_REQUEST + world_track(world, root)->users / MEMBERS_PER_WORK;
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        const Course* course = &world_track(world, i)->course;
        flags |= course_flags(course);
        *overhead += 1 + course->legs.count / SCANNED_LEGS_PER_WORK;
    }
    const int64_t least = *overhead > world->work_budget ? *overhead : world->work_budget;
    return (Mending){.world = world,
                     .root = root,
                     .due = (flags & LEG_POSTPONED) != 0 ? LEG_POSTPONED : LEG_INVALID | LEG_RECHECK,
                     .planning = {.limit = credit > least ? credit : least}};
}

static wend_bounds track_set_reach(const wend_world* world, uint32_t root) {
    wend_bounds reach = bounds_none();
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        reach = bounds_join(reach, world_track(world, i)->reach);
    }
    return reach;
}

// Without the distance tables, a search across a town costs many times what bringing them up to date does.
static bool reach_needs_tables(const wend_navgrid* grid, wend_bounds reach) {
    return live_tables_are_stale(grid->live) &&
           max_f(reach.max.x - reach.min.x, reach.max.z - reach.min.z) > FAR_TILES * TILE_CELLS * grid->cell;
}

static bool reach_is_near_stale_tile(const wend_navgrid* grid, wend_bounds reach) {
    reach = bounds_grow(reach, SNAP_REACH + 2 * grid->metrics.radius);
    const TileSpan span = navgrid_tiles_within(grid, vec_from(reach.min), vec_from(reach.max));
    for (uint32_t i = 0; i < grid->live->stale.count; i++) {
        const Tile* tile = &grid->tiles.items[grid->live->stale.items[i]];
        if ((uint32_t)(tile->x / TILE_CELLS - span.x) < span.width &&
            (uint32_t)(tile->z / TILE_CELLS - span.z) < span.depth) {
            return true;
        }
    }
    return false;
}

// Gives a track set a slice, unless a stale tile could alter the result and the set can wait. The set is still
// `to_mend` afterwards if it has waited, or if it needs another.
static bool track_set_mend(wend_world* world, uint32_t root, int64_t* credit) {
    const Track* track = world_track(world, root);
    const wend_navgrid* grid = track_navgrid(world, track);
    const wend_bounds reach = track_set_reach(world, root);
    const bool has_stale = grid->live->stale.count > 0;
    const wend_ticks waited = world->time - track->asked_at;
    const bool can_wait = waited < MENDING_PATIENCE;
    bool is_premature = has_stale && reach_is_near_stale_tile(grid, reach);
    const bool awaits_tables =
        reach_needs_tables(grid, reach) && (can_wait || (!track->pending && waited < TABLES_PATIENCE));
    if (awaits_tables || (can_wait && (is_premature || (has_stale && track->unmendable)))) {
        return true;
    }
    int64_t work = 0;
    Mending mending = mending_begin(world, root, *credit, &work);
    const bool ok = mending_plan(&mending) && mending_reserve(&mending);
    for (uint32_t i = 0; i < mending.courses.count && ok; i++) {
        const Mended* mended = &mending.courses.items[i];
        is_premature |= has_stale && (mended->stale || mended->unmendable);
        work += WORK_COURSE + mended->course.legs.count / LEGS_PER_WORK;
    }
    *credit -= ok ? work + mending.planning.work : 0;
    if (ok && !(can_wait && is_premature)) {
        track_set_end_slice(world, root, mending_commit(&mending), is_premature);
    }
    for (uint32_t i = 0; i < mending.courses.count; i++) {
        wend__mended_release(&mending.courses.items[i], &world->allocator);
    }
    ARRAY_RELEASE(&world->allocator, mending.courses);
    return ok;
}

bool wend__world_mend(wend_world* world, int64_t* credit) {
    Indices* waiting = &world->repairs.mending;
    uint32_t done = 0;
    bool ok = wend__review_continue(world, credit);
    const uint32_t end = wend__world_needs_rebaking(world) ? min_u(waiting->count, LOOKS_WHILE_STALE) : UINT32_MAX;
    while (ok && *credit > 0 && done < min_u(end, waiting->count)) {
        const uint32_t root = waiting->items[done];
        if (track_exists(world, root) && world_track(world, root)->to_mend) {
            ok = ARRAY_RESERVE_MORE(&world->allocator, *waiting, 1) && track_set_mend(world, root, credit);
            if (ok && world_track(world, root)->to_mend) {
                waiting->items[waiting->count++] = root;
            }
        }
        done += ok;
    }
    if (done > 0) {
        waiting->count -= done;
        memmove(waiting->items, waiting->items + done, waiting->count * sizeof *waiting->items);
    }
    return ok;
}
