// Laying one variant of a route: its legs in one lane, one direction and one shift.
#include "base/error.h"
#include "track/compile.h"

wend_status wend__variant_add(wend_world* world, const Course* source, const Layout* layout, uint32_t* last,
                              wend_error* error) {
    const Track before = *world_track(world, *last);
    const Course stops = *source; // a copy, since `source` may lie among the tracks, which can move
    const uint32_t index = wend__track_add(world, TRACK_VARIANT, before.root, before.navgrid);
    if (index == NO_INDEX) {
        return FAIL_MEMORY(error);
    }
    Track* track = world_track(world, index);
    track->route = before.route;
    track->lane = (uint8_t)layout->lane;
    track->reversed = layout->reversed;
    Layout own = *layout;
    own.lane %= stops.lane_count;
    const wend_status status = wend__course_copy_stops(&track->course, &stops, &world->allocator)
                                   ? wend__course_lay(&track->course, &own, error)
                                   : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        wend__track_free(world, index);
        return status;
    }
    wend__track_link(world, index, *last);
    *last = index;
    return WEND_OK;
}
