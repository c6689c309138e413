#include "world/tracks.h"

#include "base/error.h"
#include "world/track_index.h"

#include <stdio.h>

uint32_t wend__track_add(wend_world* world, TrackKind kind, uint32_t root, uint32_t navgrid) {
    const uint32_t count = world->tracks.count;
    const uint8_t* in_use = world->tracks.in_use.items;
    const uint8_t* gap = world->tracks.first_free < count
                             ? memchr(in_use + world->tracks.first_free, 0, count - world->tracks.first_free)
                             : NULL;
    const uint32_t index = gap != NULL ? (uint32_t)(gap - in_use) : count;
    if (!ARRAY_RESERVE(&world->allocator, world->tracks.in_use, (uint64_t)index + 1) ||
        !ARRAY_RESERVE(&world->allocator, world->tracks, (uint64_t)index + 1) ||
        (world->has_entity_links && !ARRAY_RESERVE(&world->allocator, world->tracks.places, world->tracks.capacity))) {
        return NO_INDEX;
    }
    world->tracks.count = world->tracks.in_use.count = count + (index == count);
    if (world->has_entity_links) {
        world->tracks.places.count = world->tracks.count;
        world->tracks.places.items[index] = (TrackPlace){.length = NOT_ENTERED};
    }
    world->tracks.in_use.items[index] = 1;
    world->tracks.first_free = index + 1;
    const Track set = root != NO_INDEX ? *world_track(world, root) : (Track){0};
    *world_track(world, index) = (Track){.kind = kind,
                                         .navgrid = navgrid,
                                         .root = root != NO_INDEX ? root : index,
                                         .next_in_set = NO_INDEX,
                                         .gait_speed = set.gait_speed,
                                         .gait = set.gait,
                                         .filter = set.filter,
                                         .onto = NO_INDEX,
                                         .reach = bounds_none()};
    return index;
}

void wend__track_link(wend_world* world, uint32_t track, uint32_t after) {
    world_track(world, track)->next_in_set = world_track(world, after)->next_in_set;
    world_track(world, after)->next_in_set = track;
}

static void track_set_free(wend_world* world, uint32_t track) {
    for (; track != NO_INDEX; track = world_track(world, track)->next_in_set) {
        wend__track_index_remove(world, track);
        if (world_track(world, track)->kind == TRACK_JOIN && world->has_routines) {
            spare_legs_keep(&world->spare_legs, &world_track(world, track)->course, world_most_spare_blocks(world));
        }
        wend__course_release(&world_track(world, track)->course, &world->allocator);
        world->tracks.in_use.items[track] = 0;
        world->tracks.first_free = min_u(world->tracks.first_free, track);
    }
    while (world->tracks.count > 0 && world->tracks.in_use.items[world->tracks.count - 1] == 0) {
        world->tracks.in_use.count = --world->tracks.count;
    }
}

// Gives up one use of a root. True if it is to be freed now.
static bool root_drop_use(wend_world* world, Track* root) {
    WEND_ASSERT(root->users > 0);
    if (--root->users > 0) {
        return false;
    }
    const bool has_names = root->kind == TRACK_SCHEDULE || (root->course.events & WEND_EVENT_NAMED) != 0;
    world->tracks.has_dead_roots |= world->tracks.names_in_use && has_names;
    return !(world->tracks.names_in_use && has_names);
}

void wend__track_free(wend_world* world, uint32_t track) {
    const Track* own = world_track(world, track);
    const uint32_t origin = own->origin;
    if (origin != 0 && !own->is_personal) {
        uint32_t* link = &world_track(world, origin - 1)->next_derived;
        while (*link != track + 1) {
            link = &world_track(world, *link - 1)->next_derived;
        }
        *link = own->next_derived;
        world->tracks.version++;
    }
    track_set_free(world, track);
    if (origin != 0 && root_drop_use(world, world_track(world, origin - 1))) {
        track_set_free(world, origin - 1);
    }
}

void wend__track_release(wend_world* world, uint32_t track) {
    const uint32_t root = track != NO_INDEX ? world_track(world, track)->root : NO_INDEX;
    if (root != NO_INDEX && root_drop_use(world, world_track(world, root))) {
        wend__track_free(world, root);
    }
}

void wend__tracks_free_unused(wend_world* world) {
    const bool names_in_use = world->tracks.names_in_use;
    world->tracks.names_in_use = false;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        if (track_exists(world, i) && world_track(world, i)->root == i && world_track(world, i)->users == 0) {
            wend__track_free(world, i);
        }
    }
    world->tracks.names_in_use = names_in_use;
    world->tracks.has_dead_roots = false;
}

uint32_t wend__track_choose(const wend_world* world, uint32_t root, uint32_t lane, bool reversed, wend_ticks time,
                            wend_ticks* shift_end) {
    const Track* tracks = world->tracks.items;
    lane %= tracks[root].course.lane_count;
    uint32_t chosen = reversed ? NO_INDEX : root;
    wend_ticks least = INT64_MAX; // the time since the latest shift began
    for (uint32_t i = tracks[root].next_in_set; i != NO_INDEX && tracks[i].kind == TRACK_VARIANT;
         i = tracks[i].next_in_set) {
        const wend_ticks since = world_time_of_day(world, time - tracks[i].shift.begins);
        if (tracks[i].lane == lane && tracks[i].reversed == reversed && since < least) {
            chosen = i;
            least = since;
            *shift_end = time - since + tracks[i].shift.duration;
        }
    }
    return chosen;
}

wend_status wend__handle_find(const Pool* pool, uint64_t handle, const char* kind, uint32_t* value, wend_error* error) {
    if (pool == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    const uint32_t slot = pool_find(pool, handle);
    if (slot == NO_INDEX) {
        return FAIL(error, WEND_ERROR_HANDLE, "the %s is %s", kind, handle == 0 ? "null" : "not in this world");
    }
    *value = pool->slots.items[slot].value;
    return WEND_OK;
}

wend_status wend__route_find(const wend_world* world, wend_route route, uint32_t* track, wend_error* error) {
    return wend__handle_find(world != NULL ? &world->tracks.route_pool : NULL, route.id, "route", track, error);
}

wend_status wend__schedule_find(const wend_world* world, wend_schedule schedule, uint32_t* track, wend_error* error) {
    return wend__handle_find(world != NULL ? &world->tracks.schedule_pool : NULL, schedule.id, "schedule", track,
                             error);
}

wend_status wend__navgrid_find(const wend_world* world, const wend_navgrid* grid, uint32_t* navgrid,
                               wend_error* error) {
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        if (grid == NULL || grid == world->navgrids.items[i].live->base || grid == world_navgrid(world, i)) {
            *navgrid = i;
            return WEND_OK;
        }
    }
    return FAIL(error, WEND_ERROR_INVALID, "%s",
                grid != NULL ? "the navgrid is not the world's; see wend_world_add_navgrid"
                             : "the world has no navgrid to plan the route on; for a plain polyline set plan to false");
}

wend_status wend__filter_find(const wend_world* world, wend_filter filter, wend_error* error) {
    return filter.id <= world->overlay->filters.count
               ? WEND_OK
               : FAIL(error, WEND_ERROR_HANDLE, "the filter is not in this world");
}

Label wend__label_of(const char* kind, const char* name) {
    Label label;
    if (name != NULL && name[0] != '\0') {
        (void)snprintf(label.text, sizeof label.text, "%s \"%.100s\"", kind, name);
    } else {
        (void)snprintf(label.text, sizeof label.text, "the %s", kind);
    }
    return label;
}
