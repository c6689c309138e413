#include "audit/footprint.h"

// Facets are grown by this share of their size, so that nothing slips between two that share an edge.
static const double facet_seam = 1e-9;

static bool facet_is_upright(const Facet* facet) {
    return fabs(facet->normal.y) < 1e-9;
}

// A barycentric weight in XZ: 0 on the edge, and 1 at the corner opposite.
static double facet_weight(const Facet* facet, int edge, Vec2 point) {
    const double area = vec2_side(vec2_xz(facet->corners[0]), vec2_xz(facet->corners[1]), vec2_xz(facet->corners[2]));
    return vec2_side(vec2_xz(facet->corners[edge]), vec2_xz(facet_edge_end(facet, edge)), point) / area + facet_seam;
}

bool wend__facet_covers(const Facet* facet, Vec2 point) {
    return !facet_is_upright(facet) && facet_weight(facet, 0, point) >= 0 && facet_weight(facet, 1, point) >= 0 &&
           facet_weight(facet, 2, point) >= 0;
}

Range wend__facet_clip(const Facet* facet, Vec2 from, Vec2 to) {
    Range part = {0, 1};
    for (int edge = 0; edge < 3; edge++) {
        const double before = facet_weight(facet, edge, from);
        const double after = facet_weight(facet, edge, to);
        if (before < 0 && after < 0) {
            return (Range){1, 0};
        }
        if (before < 0) {
            part.low = max_d(part.low, before / (before - after));
        } else if (after < 0) {
            part.high = min_d(part.high, before / (before - after));
        }
    }
    return part;
}

Range wend__footprint_clip(Footprint footprint, Vec2 from, Vec2 to) {
    const Vec2 along = vec2_sub(to, from);
    const double squared = vec2_dot(along, along);
    const double middle = squared > 0 ? vec2_dot(vec2_sub(footprint.center, from), along) / squared : 0;
    const double miss = vec2_distance(vec2_lerp(from, to, middle), footprint.center);
    if (miss > footprint.radius) {
        return (Range){1, 0};
    }
    const double half = squared > 0 ? sqrt((footprint.radius * footprint.radius - miss * miss) / squared) : 1;
    return (Range){max_d(middle - half, 0), min_d(middle + half, 1)};
}

static void rise_include(Range* rise, const Incline* base, Vec point) {
    const double height = point.y - incline_height(base, vec2_xz(point));
    *rise = (Range){min_d(rise->low, height), max_d(rise->high, height)};
}

// The two points of the rim where the facet's plane is furthest above and below the base.
static void rise_include_rim(Range* rise, Footprint footprint, const Facet* facet, const Incline* base) {
    const Incline incline = incline_of(facet);
    const Vec2 difference = vec2_sub(incline.gradient, base->gradient);
    const double length = vec2_length(difference);
    const double reach = length > 1e-12 ? footprint.radius / length : 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const Vec2 at = vec2_add_scaled(footprint.center, difference, sign * reach);
        if (wend__facet_covers(facet, at)) {
            rise_include(rise, base, (Vec){at.x, incline_height(&incline, at), at.z});
        }
    }
}

// The rise is linear, so its extremes lie on the facet's edges or on the footprint's rim.
Range wend__footprint_rise(Footprint footprint, const Facet* facet, const Incline* base) {
    Range rise = {INFINITY, -INFINITY};
    for (int edge = 0; edge < 3; edge++) {
        const Vec from = facet->corners[edge];
        const Vec to = facet_edge_end(facet, edge);
        const Range part = wend__footprint_clip(footprint, vec2_xz(from), vec2_xz(to));
        if (part.low <= part.high) {
            rise_include(&rise, base, vec_lerp(from, to, part.low));
            rise_include(&rise, base, vec_lerp(from, to, part.high));
        }
    }
    if (!facet_is_upright(facet)) {
        rise_include_rim(&rise, footprint, facet, base);
    }
    return rise;
}
