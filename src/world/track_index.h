// The index of tracks by place, which leads from a change to the tracks near it. A world has it along with its entity
// links.
#ifndef WEND_WORLD_TRACK_INDEX_H
#define WEND_WORLD_TRACK_INDEX_H

#include "world/state.h"

enum {
    INDEX_BUCKETS = 1 << 14
};

// A span is searched again only if an opening could shorten it by this factor, since the search is no more exact.
#define LEAST_GAIN 1.02

// The metres in XZ that a course strays from the line between its ends. It must have legs.
float wend__course_sway(const Course* course);

// Grows a track's `reach` to hold its present course, and enters the track in the index.
void wend__track_index_add(wend_world* world, uint32_t index);
void wend__track_index_remove(wend_world* world, uint32_t index);

// Appends to the world's `found`, in no order and perhaps twice, the tracks that pass or have passed a box in XZ. If
// the box is an `opening`, it also appends the tracks around it that could be shorter by way of it. False if memory ran
// out.
bool wend__track_index_find(wend_world* world, wend_bounds box, bool opening);

// Makes the world's `found` the roots, in order, of the track sets that pass within some metres of a point in XZ. False
// if memory ran out.
bool wend__track_index_find_sets(wend_world* world, Vec point, double distance);

// The least length in XZ of a way between two points through a box.
static inline double length_by_way_of(const wend_bounds* box, Vec2 from, Vec2 to) {
    const Vec2 entry = {clamp_d(from.x, box->min.x, box->max.x), clamp_d(from.z, box->min.z, box->max.z)};
    const Vec2 exit = {clamp_d(to.x, box->min.x, box->max.x), clamp_d(to.z, box->min.z, box->max.z)};
    const Vec2 way = vec2_sub(to, from);
    const Vec2 half = {(box->max.x - (double)box->min.x) / 2, (box->max.z - (double)box->min.z) / 2};
    const Vec2 middle = {box->min.x + half.x - from.x, box->min.z + half.z - from.z};
    const double squared = vec2_dot(way, way);
    // Twice the area of the least triangle that the ends make with a point of the box.
    const double area =
        max_d(fabs(way.x * middle.z - way.z * middle.x) - fabs(way.x) * half.z - fabs(way.z) * half.x, 0);
    const double straight = squared > 0 ? sqrt(squared + 4 * area * area / squared) : 0;
    return max_d(vec2_distance(from, entry) + vec2_distance(to, exit), straight);
}

#endif
