// Whether a steep facet is a low face. The ground is sampled along the fall line, and each end of the steep stretch is
// found by bisection.
#include "audit/low_face.h"

static const double audit_low_face_allowance = 0.01; // metres over the step

enum {
    STRIDES_PER_RADIUS = 16,
    MAX_FALL_STRIDES = 10 * STRIDES_PER_RADIUS + 1,
    END_BISECTIONS = 12,
    FALL_LINES = 9
};

typedef struct FallLine {
    const AuditPiece* piece;
    double most_gradient; // of a support
    Vec2 uphill;          // unit
} FallLine;

typedef enum Slant {
    SLANT_NO_GROUND,
    SLANT_STEEP, // it rises along the fall line by more than a support may
    SLANT_OTHER
} Slant;

// Looks at the topmost ground that is under the capsule's axis, for feet at `near`, and at most a step under them.
static Slant fall_line_sample(const FallLine* line, Vec near, double* height) {
    const wend_body* body = line->piece->body;
    const Range heights = {near.y - body->step - body->ground_tolerance, near.y + audit_axis(body).low};
    Nearby nearby;
    const wend_bounds column = bounds_around((Vec){near.x, heights.low, near.z}, (Vec){near.x, heights.high, near.z});
    wend__nearby_gather(&nearby, line->piece->nearby->level, column);
    Slant slant = SLANT_NO_GROUND;
    *height = heights.low;
    for (FacetWalk walk = wend__facet_walk(&nearby, column); wend__facet_next(&walk);) {
        const Facet* facet = &walk.facet;
        if (facet->normal.y > 0 && wend__facet_covers(facet, vec2_xz(near))) {
            const double there = facet_plane_height(facet, vec2_xz(near));
            if (there >= *height && there <= heights.high) {
                *height = there;
                slant = vec2_dot(incline_of(facet).gradient, line->uphill) > line->most_gradient ? SLANT_STEEP
                                                                                                 : SLANT_OTHER;
            }
        }
    }
    return slant;
}

// The height at which the steep stretch ends, uphill for a `sense` of 1 and downhill for -1. Infinite if it has no end
// with ground beyond it.
static double fall_line_end_height(const FallLine* line, Vec at, double sense) {
    const wend_body* body = line->piece->body;
    const double start = at.y;
    double stride = sense * body->radius / STRIDES_PER_RADIUS;
    double beyond = sense * INFINITY;
    for (int strides = 0, halvings = 0; strides < MAX_FALL_STRIDES && halvings < END_BISECTIONS;) {
        const Vec next = {at.x + line->uphill.x * stride, at.y, at.z + line->uphill.z * stride};
        double height = 0;
        const Slant slant = fall_line_sample(line, next, &height);
        if (slant == SLANT_STEEP && (height - at.y) * sense > 0) {
            at = (Vec){next.x, height, next.z};
            strides++;
        } else {
            beyond = slant != SLANT_NO_GROUND ? height : beyond;
            stride /= 2;
            halvings++;
        }
        if (fabs(at.y - start) > body->step + body->ground_tolerance) {
            return sense * INFINITY;
        }
    }
    return sense > 0 ? max_d(at.y, beyond) : min_d(at.y, beyond);
}

// The point of a facet that is nearest to `at` from above, moved a hair inward.
static Vec facet_point_near(const Facet* facet, Vec2 at) {
    Vec2 nearest = at;
    Vec2 middle = {0, 0};
    double least = wend__facet_covers(facet, at) ? 0 : INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const Vec2 from = vec2_xz(facet->corners[edge]);
        const Vec2 to = vec2_xz(facet_edge_end(facet, edge));
        const Vec2 point = vec2_lerp(from, to, vec2_project(from, to, at));
        middle = vec2_add_scaled(middle, from, 1.0 / 3);
        if (vec2_distance(point, at) < least) {
            least = vec2_distance(point, at);
            nearest = point;
        }
    }
    nearest = vec2_lerp(nearest, middle, 1e-4);
    return (Vec){nearest.x, facet_plane_height(facet, nearest), nearest.z};
}

Range wend__audit_low_face(const AuditPiece* piece, const Facet* facet, Footprint footprint, double least_normal_y) {
    static const Vec2 places[FALL_LINES] = {{0, 0},    {0.7, 0},     {0.5, 0.5}, {0, 0.7},   {-0.5, 0.5},
                                            {-0.7, 0}, {-0.5, -0.5}, {0, -0.7},  {0.5, -0.5}};
    const FallLine line = {piece, sqrt(1 - least_normal_y * least_normal_y) / least_normal_y,
                           vec2_unit(incline_of(facet).gradient)};
    Range heights = {INFINITY, -INFINITY};
    for (int i = 0; i < FALL_LINES; i++) {
        const Vec at = facet_point_near(facet, vec2_add_scaled(footprint.center, places[i], footprint.radius));
        if (vec2_distance(vec2_xz(at), footprint.center) <= footprint.radius) {
            const Range ends = {fall_line_end_height(&line, at, -1), fall_line_end_height(&line, at, 1)};
            if (ends.high - ends.low <= piece->body->step + audit_low_face_allowance + piece->slack) {
                heights = (Range){min_d(heights.low, ends.low), max_d(heights.high, ends.high)};
            }
        }
    }
    return heights;
}
