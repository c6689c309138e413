// Clear: along a segment the capsule's axis sweeps a parallelogram, which must keep the radius from every facet.
#include "audit/piece.h"

// The least distance from the sweep to a facet, and the point of the sweep that has it.
typedef struct Approach {
    double distance;
    Vec point;
} Approach;

// The parallelogram. It has no area for a sphere, or for feet that do not move horizontally.
typedef struct AxisSweep {
    Vec corners[4];
    Facet halves[2];
} AxisSweep;

static void approach_note(Approach* nearest, Vec on_sweep, Vec on_facet) {
    const double distance = vec_distance(on_sweep, on_facet);
    if (distance < nearest->distance) {
        *nearest = (Approach){distance, on_sweep};
    }
}

static Vec approach_on_segment(Vec from, Vec to, Vec point) {
    const Vec along = vec_sub(to, from);
    const double squared = vec_dot(along, along);
    return squared > 0 ? vec_lerp(from, to, clamp_d(vec_dot(vec_sub(point, from), along) / squared, 0, 1)) : from;
}

// Two segments are nearest at an end of one of them, or else where their lines are.
static void approach_edges(Approach* nearest, Vec a, Vec b, Vec c, Vec d) {
    approach_note(nearest, a, approach_on_segment(c, d, a));
    approach_note(nearest, b, approach_on_segment(c, d, b));
    approach_note(nearest, approach_on_segment(a, b, c), c);
    approach_note(nearest, approach_on_segment(a, b, d), d);

    const Vec across = vec_cross(vec_sub(b, a), vec_sub(d, c));
    const double squared = vec_dot(across, across);
    if (squared > 0) {
        const double t = vec_dot(vec_cross(vec_sub(c, a), vec_sub(d, c)), across) / squared;
        const Vec point = vec_lerp(a, b, clamp_d(t, 0, 1));
        approach_note(nearest, point, approach_on_segment(c, d, point));
    }
}

static double facet_signed_distance(const Facet* facet, Vec point) {
    return vec_dot(facet->normal, vec_sub(point, facet->corners[0]));
}

// Whether a point projects on to the facet along its normal.
static bool facet_faces_point(const Facet* facet, Vec point) {
    for (int edge = 0; edge < 3; edge++) {
        const Vec along = vec_sub(facet_edge_end(facet, edge), facet->corners[edge]);
        if (vec_dot(vec_cross(along, vec_sub(point, facet->corners[edge])), facet->normal) < 0) {
            return false;
        }
    }
    return vec_dot(facet->normal, facet->normal) > 0;
}

// Where a segment crosses a facet's plane, or else its start. Round a closed outline, every end is some edge's start.
static Vec facet_plane_meeting(const Facet* facet, Vec from, Vec to) {
    const double before = facet_signed_distance(facet, from);
    const double after = facet_signed_distance(facet, to);
    return before * after < 0 ? vec_lerp(from, to, before / (before - after)) : from;
}

// The edge of one figure against the inside of the other.
static void approach_inside(Approach* nearest, const Facet* facet, Vec from, Vec to, bool facet_is_sweep) {
    const Vec candidates[] = {from, facet_plane_meeting(facet, from, to)};
    for (int i = 0; i < 2; i++) {
        const Vec point = candidates[i];
        if (facet_faces_point(facet, point)) {
            const Vec foot = vec_add_scaled(point, facet->normal, -facet_signed_distance(facet, point));
            approach_note(nearest, facet_is_sweep ? foot : point, facet_is_sweep ? point : foot);
        }
    }
}

static Approach approach_facet(const AxisSweep* sweep, const Facet* facet) {
    Approach nearest = {.distance = INFINITY};
    for (int side = 0; side < 4; side++) {
        const Vec from = sweep->corners[side];
        const Vec to = sweep->corners[(side + 1) % 4];
        approach_inside(&nearest, facet, from, to, false);
        for (int edge = 0; edge < 3; edge++) {
            approach_edges(&nearest, from, to, facet->corners[edge], facet_edge_end(facet, edge));
        }
    }
    for (int edge = 0; edge < 3; edge++) {
        approach_inside(&nearest, &sweep->halves[0], facet->corners[edge], facet_edge_end(facet, edge), true);
        approach_inside(&nearest, &sweep->halves[1], facet->corners[edge], facet_edge_end(facet, edge), true);
    }
    return nearest;
}

static bool axis_sweep_clears_plane(const AxisSweep* sweep, const Facet* facet, double radius) {
    Range sides = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const double side = facet_signed_distance(facet, sweep->corners[i]);
        sides = (Range){min_d(sides.low, side), max_d(sides.high, side)};
    }
    return sides.low >= radius || sides.high <= -radius;
}

static AxisSweep axis_sweep_of(const AuditPiece* piece) {
    const Range axis = audit_axis(piece->body);
    const Vec a = vec_raise(piece->from, axis.low);
    const Vec b = vec_raise(piece->to, axis.low);
    const Vec c = vec_raise(piece->to, axis.high);
    const Vec d = vec_raise(piece->from, axis.high);
    return (AxisSweep){{a, b, c, d}, {wend__facet_make(a, b, c), wend__facet_make(a, c, d)}};
}

// Where the feet are when the axis passes through a point of the sweep.
static Vec feet_under_axis(const AuditPiece* piece, Vec point) {
    if (!vec2_equal(vec2_xz(piece->from), vec2_xz(piece->to))) {
        return vec_lerp(piece->from, piece->to, vec2_project(vec2_xz(piece->from), vec2_xz(piece->to), vec2_xz(point)));
    }
    const Range axis = audit_axis(piece->body);
    return approach_on_segment(piece->from, piece->to, vec_raise(point, -(axis.low + axis.high) / 2));
}

static void note_overlap(const AuditPiece* piece, Approach approach, uint32_t id, Finding* worst) {
    const double overlap = piece->body->radius - approach.distance;
    if (overlap > ALLOWED_OVERLAP + piece->slack && (!worst->found || overlap > worst->fault.amount)) {
        const wend_vec3 feet = vec_round(feet_under_axis(piece, approach.point));
        *worst = (Finding){true, {.kind = WEND_FAULT_OVERLAP, .position = feet, .amount = (float)overlap, .id = id}};
    }
}

// How far a point is under the nearest face of a solid; not positive outside it.
static double depth_in_solid(const Shape* solid, Vec point) {
    double depth = INFINITY;
    for (uint32_t i = 0; i < solid->face_count; i++) {
        const Face* face = &solid->faces[i];
        depth = min_d(depth, face->offset - vec_dot(face->normal, vec_sub(point, solid->origin)));
    }
    return depth;
}

// A sweep that is wholly inside a solid may be far from all of its faces.
static void note_buried_corners(const AuditPiece* piece, const AxisSweep* sweep, wend_bounds bounds, Finding* worst) {
    for (BvhWalk walk = bvh_walk(&piece->nearby->bvh, bounds); bvh_next(&walk);) {
        const Shape shape = level_shape(piece->nearby->level, walk.item);
        for (int i = 0; i < 4 && shape.face_count > 0; i++) {
            const double depth = depth_in_solid(&shape, sweep->corners[i]);
            if (depth > 0) {
                note_overlap(piece, (Approach){-depth, sweep->corners[i]}, shape.id, worst);
            }
        }
    }
}

void wend__audit_clear(const AuditPiece* piece, Finding* worst) {
    const double radius = piece->body->radius;
    const AxisSweep sweep = axis_sweep_of(piece);
    const wend_bounds bounds = bounds_of_segment(vec_min(sweep.corners[0], sweep.corners[1]),
                                                 vec_max(sweep.corners[2], sweep.corners[3]), radius);
    for (FacetWalk walk = wend__facet_walk(piece->nearby, bounds); wend__facet_next(&walk);) {
        if (!axis_sweep_clears_plane(&sweep, &walk.facet, radius)) {
            note_overlap(piece, approach_facet(&sweep, &walk.facet), walk.facet.id, worst);
        }
    }
    note_buried_corners(piece, &sweep, bounds, worst);
}
