// Adding and freeing a world's tracks, and choosing among the tracks of a set.
#ifndef WEND_WORLD_TRACKS_H
#define WEND_WORLD_TRACKS_H

#include "world/state.h"

// Adds a track without legs to the set of `root` or, with NO_INDEX, as a root itself. The track is not yet in its set's
// list. NO_INDEX if memory ran out.
uint32_t wend__track_add(wend_world* world, TrackKind kind, uint32_t root, uint32_t navgrid);

// Puts a track in its set's list, after another.
void wend__track_link(wend_world* world, uint32_t track, uint32_t after);

// Frees a join, or a root with its whole set.
void wend__track_free(wend_world* world, uint32_t track);

// Gives up one use of a track set, by any of its tracks. Does nothing for NO_INDEX.
void wend__track_release(wend_world* world, uint32_t track);

// Frees the unused track sets that were kept because the last step's events pointed into them.
void wend__tracks_free_unused(wend_world* world);

// Chooses the track of a set for a lane, a direction and a time, and gives the end of its shift. NO_INDEX if the set
// has no reversed track for that lane.
uint32_t wend__track_choose(const wend_world* world, uint32_t root, uint32_t lane, bool reversed, wend_ticks time,
                            wend_ticks* shift_end);

// Finds what a pool keeps for a handle, or says why there is nothing. The pool is null for a null world.
wend_status wend__handle_find(const Pool* pool, uint64_t handle, const char* kind, uint32_t* value, wend_error* error);

// These find a handle's root, or say why there is none.
wend_status wend__route_find(const wend_world* world, wend_route route, uint32_t* track, wend_error* error);
wend_status wend__schedule_find(const wend_world* world, wend_schedule schedule, uint32_t* track, wend_error* error);

// Finds the index of one of the world's navgrids. Null stands for the first.
wend_status wend__navgrid_find(const wend_world* world, const wend_navgrid* grid, uint32_t* navgrid, wend_error* error);

wend_status wend__filter_find(const wend_world* world, wend_filter filter, wend_error* error);

// How a track's legs are first laid: as if every door were open.
static inline Layout track_layout(wend_world* world, const Track* track, const char* label, Planning* planning) {
    return (Layout){.allocator = &world->allocator,
                    .search = world->search,
                    .planning = planning,
                    .grid = track_navgrid(world, track),
                    .rules = {.filter = track->filter, .doors = DOORS_IGNORED},
                    .memory = &world->refining,
                    .gait = world_gait(world, track->gait),
                    .gait_speed = track->gait_speed,
                    .label = label,
                    .lane = NO_INDEX,
                    .timed = track_is_timed(track)};
}

// What messages call a route or a schedule.
typedef struct Label {
    char text[160];
} Label;

Label wend__label_of(const char* kind, const char* name);

// The track that an entity walks or is on its way to. NO_INDEX without a route.
static inline uint32_t progress_route_track(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX && track_leads_on(world_track(world, progress->track))
               ? world_track(world, progress->track)->onto
               : progress->track;
}

// The root of an entity's track set. The entity must have a route.
static inline Track* progress_root(const wend_world* world, const Progress* progress) {
    return world_track(world, world_track(world, progress->track)->root);
}

// The root that a handle names, or once named, for a track of that set or of one derived from it.
static inline uint32_t track_origin(const wend_world* world, uint32_t track) {
    const Track* root = world_track(world, world_track(world, track)->root);
    return root->origin != 0 ? root->origin - 1 : root->root;
}

// The stop that an entity with a route heads for, or stands at.
static inline const CourseStop* progress_stop(const wend_world* world, const Progress* progress) {
    return &world_track(world, progress_route_track(world, progress))
                ->course.stops.items[progress_leg(world, progress)->stop];
}

// The waypoint of its route that an entity heads for. A derived set has other legs than the route that the caller sees,
// so there it is the waypoint of the entity's stop.
static inline uint32_t progress_waypoint(const wend_world* world, const Progress* progress) {
    const Leg* leg = progress_leg(world, progress);
    const Track* track = world_track(world, progress_route_track(world, progress));
    if (world_track(world, track->root)->origin == 0) {
        return leg_waypoint(leg);
    }
    wend_ticks shift_end = 0;
    const Course* seen =
        &world_track(world, wend__track_choose(world, track_origin(world, progress->track), track->lane, false,
                                               track->shift.begins - world->day_start, &shift_end))
             ->course;
    const uint32_t arrival = leg->stop < seen->stops.count ? seen->stops.items[leg->stop].leg : NO_INDEX;
    return arrival != NO_INDEX ? leg_waypoint(&seen->legs.items[arrival]) : 0;
}

// Whether an NPC that leaves a track for a later shift, in some slot of its schedule, reports WEND_EVENT_SCHEDULE.
static inline bool shift_change_is_reported(const wend_world* world, const Track* from, uint32_t schedule_slot) {
    return schedule_slot != from->shift.schedule_slot || world_track(world, from->root)->kind == TRACK_ROUTE;
}

static inline bool track_is_errand(const Track* track) {
    return track->kind == TRACK_ERRAND || track->kind == TRACK_WANDER;
}

// Ticks since the last midnight.
static inline wend_ticks world_time_of_day(const wend_world* world, wend_ticks time) {
    return ((time + world->day_start) % world->day + world->day) % world->day;
}

static inline wend_ticks world_hour_ticks(const wend_world* world, double hour) {
    return (wend_ticks)(hour / 24 * (double)world->day + 0.5) % world->day;
}

// Whether an entity has yet to finish its approach to the navgrid, which is the second leg of a join.
static inline bool progress_is_off_grid(const wend_world* world, const Progress* progress) {
    const Course* course = &world_track(world, progress->track)->course;
    return progress->leg <= 1 && course->legs.count > 1 && course->legs.items[1].kind == LEG_APPROACH;
}

#endif
