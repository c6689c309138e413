#include "search/fence.h"

// In radii: the tip of a fence, which is a little more than it reaches into its wall.
#define TIP_RADII 0.5

// Whether a line crosses a fence an odd number of times, at about the fence's height.
static bool fence_cuts(const Fence* fence, double headroom, Vec from, Vec to) {
    bool cuts = false;
    for (uint32_t i = 1; i < fence->count; i++) {
        const Vec2 a = vec2_xz(vec_from(fence->points[i - 1]));
        const Vec2 b = vec2_xz(vec_from(fence->points[i]));
        const double before = vec2_side(a, b, vec2_xz(from));
        const double after = vec2_side(a, b, vec2_xz(to));
        if ((before > 0) != (after > 0) &&
            (vec2_side(vec2_xz(from), vec2_xz(to), a) > 0) != (vec2_side(vec2_xz(from), vec2_xz(to), b) > 0)) {
            cuts ^= fabs(vec_lerp(from, to, before / (before - after)).y - fence->points[i].y) < headroom;
        }
    }
    return cuts;
}

bool wend__fences_cut_line(Fences fences, const wend_navgrid* grid, Vec from, Vec to) {
    for (const Fence* fence = fences.items; fences.count > 0; fence++, fences.count--) {
        if (fence->tag == fences.tag && fence_cuts(fence, grid->metrics.headroom, from, to)) {
            return true;
        }
    }
    return false;
}

bool wend__fences_cut_polyline(Fences fences, const wend_navgrid* grid, const wend_vec3* points, uint32_t count) {
    bool cuts = false;
    for (const Fence* fence = fences.items; fences.count > 0 && !cuts; fence++, fences.count--) {
        for (uint32_t i = 1; i < count && fence->tag == fences.tag; i++) {
            cuts ^= fence_cuts(fence, grid->metrics.headroom, vec_from(points[i - 1]), vec_from(points[i]));
        }
    }
    return cuts;
}

// An end of a fence without its tip. That is never more than half of the way to the next point.
static wend_vec3 fence_trim_end(const wend_navgrid* grid, wend_vec3 end, wend_vec3 next) {
    const double tip = TIP_RADII * grid->metrics.radius;
    const double length = vec_distance(vec_from(end), vec_from(next));
    return vec_round(vec_lerp(vec_from(end), vec_from(next), tip / max_d(length, 2 * tip)));
}

bool wend__fences_bar_polyline(Fences fences, const wend_navgrid* grid, const wend_vec3* points, uint32_t count) {
    for (const Fence* fence = fences.items; fences.count > 0; fence++, fences.count--) {
        if (!wend__fences_cut_polyline((Fences){fence, 1, fences.tag}, grid, points, count)) {
            continue;
        }
        Fence trimmed = *fence;
        const uint32_t last = fence->count - 1;
        trimmed.points[0] = fence_trim_end(grid, fence->points[0], fence->points[1]);
        trimmed.points[last] = fence_trim_end(grid, fence->points[last], fence->points[last - 1]);
        if (wend__fences_cut_polyline((Fences){&trimmed, 1, fences.tag}, grid, points, count)) {
            return true;
        }
    }
    return false;
}

bool wend__fences_cut_region(Fences fences, const wend_navgrid* grid, RegionRef region, Vec2 from, Vec2 to) {
    return wend__fences_cut_line(
        fences, grid, (Vec){from.x * grid->cell, navgrid_locate_in(grid, region, from).position.y, from.z * grid->cell},
        (Vec){to.x * grid->cell, navgrid_locate_in(grid, region, to).position.y, to.z * grid->cell});
}

bool wend__fences_cut_link(Fences fences, const wend_navgrid* grid, const LinkEdge* edge) {
    for (const Fence* fence = fences.items; fences.count > 0; fence++, fences.count--) {
        const Vec point = vec_from(fence->points[0]);
        if (fence->tag == fences.tag && fence->count == 1 &&
            min_d(vec_distance(point, edge->from.position), vec_distance(point, edge->to.position)) < grid->cell) {
            return true;
        }
    }
    return false;
}
