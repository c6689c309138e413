// Grounded: the feet are on the support beneath them or, where the ground is broken, between the supports round them.
//
// "Round them" is a cylinder of the body's radius, a step and the tolerance up and down. The "smooth ground" is the
// support beneath the feet, with every support in the cylinder that continues it smoothly.
//
// The feet are judged at samples along the line. A stretch that stays on one facet is proven whole, without samples.
#include "audit/low_face.h"

static const double audit_degree = 0.017453292519943295;
static const double audit_slope_allowance = 0.01; // degrees
static const double audit_sample_spacing = 0.02;
static const double sharp_crease = 0.5; // a difference of gradients
static const double least_riser = 0.001;
static const double least_crack = 0.0001;
static const double least_lean = 0.01; // the Y of the unit normal of a face that is not upright
static const double same_plane = 1e-6;

enum {
    CRACK_PROBES = 4,
    MAX_SAMPLED_GAPS = 4 // sampling a line this short costs less than trying to prove it whole
};

// One place of the feet.
typedef struct Stance {
    const AuditPiece* piece;
    Vec feet;
    double tolerance;
    double least_normal_y; // of a support
    bool has_beneath;
    Facet beneath; // the topmost support on the vertical, within a step of the feet
} Stance;

// The lowest and the highest support in the cylinder. A low face counts as support here.
typedef struct SupportSpan {
    Range heights;
    uint32_t lowest_id, highest_id;
} SupportSpan;

static Footprint stance_footprint(const Stance* stance) {
    return (Footprint){vec2_xz(stance->feet), stance->piece->body->radius + stance->piece->slack};
}

static double stance_reach(const Stance* stance) {
    return stance->piece->body->step + stance->tolerance;
}

// The facets near a disc, at the cylinder's heights.
static FacetWalk stance_walk(const Stance* stance, Footprint disc) {
    const Vec center = {disc.center.x, stance->feet.y, disc.center.z};
    const Vec extent = {disc.radius, stance_reach(stance), disc.radius};
    return wend__facet_walk(stance->piece->nearby, bounds_around(vec_sub(center, extent), vec_add(center, extent)));
}

static FacetWalk stance_walk_cylinder(const Stance* stance) {
    return stance_walk(stance, stance_footprint(stance));
}

static bool stance_is_support(const Stance* stance, const Facet* facet) {
    return facet->normal.y >= stance->least_normal_y;
}

// The flat underside of a solid is neither support nor steep.
static bool stance_is_steep(const Stance* stance, const Facet* facet) {
    return fabs(facet->normal.y) < stance->least_normal_y;
}

// How far a facet's plane is above the feet.
static double stance_offset(const Stance* stance, const Facet* facet) {
    return facet_plane_height(facet, vec2_xz(stance->feet)) - stance->feet.y;
}

// The heights, above the feet, of the part of a facet in the cylinder. `low` exceeds `high` where there is none.
static Range stance_heights(const Stance* stance, const Facet* facet) {
    const Range rise = wend__footprint_rise(stance_footprint(stance), facet, &(Incline){.point = stance->feet});
    return (Range){max_d(rise.low, -stance_reach(stance)), min_d(rise.high, stance_reach(stance))};
}

static bool stance_meets(const Stance* stance, const Facet* facet) {
    const Range heights = stance_heights(stance, facet);
    return heights.low <= heights.high;
}

// The topmost support on the vertical through a point, within a step of the feet's height. One that is a little higher
// counts too, if it is too low for its overlap with the capsule to be a fault.
static bool stance_find_top(const Stance* stance, Vec2 at, Facet* top) {
    const double step = stance->piece->body->step;
    double highest = -step;
    bool found = false;
    for (FacetWalk walk = stance_walk(stance, (Footprint){at, 0}); wend__facet_next(&walk);) {
        if (stance_is_support(stance, &walk.facet) && wend__facet_covers(&walk.facet, at)) {
            const double offset = facet_plane_height(&walk.facet, at) - stance->feet.y;
            if (offset >= highest && offset <= step + ALLOWED_OVERLAP + stance->piece->slack) {
                highest = offset;
                *top = walk.facet;
                found = true;
            }
        }
    }
    return found;
}

// Two planes that meet within the radius can be no further apart at the feet than their gradients allow.
static bool smooth_ground_continues(const Stance* stance, const Facet* facet) {
    if (!stance_is_support(stance, facet)) {
        return false;
    }
    WEND_ASSERT(stance->has_beneath);
    const double bend = vec2_distance(incline_of(facet).gradient, incline_of(&stance->beneath).gradient);
    const double apart = fabs(stance_offset(stance, facet) - stance_offset(stance, &stance->beneath));
    const wend_body* body = stance->piece->body;
    return bend < sharp_crease && apart <= bend * body->radius + least_riser + stance->piece->slack;
}

static bool smooth_ground_next(const Stance* stance, FacetWalk* walk) {
    while (wend__facet_next(walk)) {
        if (smooth_ground_continues(stance, &walk->facet) && stance_meets(stance, &walk->facet)) {
            return true;
        }
    }
    return false;
}

// A line that runs just outside one edge of a facet.
typedef struct OffsetEdge {
    Vec2 from, to;
} OffsetEdge;

static OffsetEdge facet_offset_edge(const Stance* stance, const Facet* facet, int edge) {
    const Vec2 from = vec2_xz(facet->corners[edge]);
    const Vec2 to = vec2_xz(facet_edge_end(facet, edge));
    const Vec2 outward = {from.z - to.z, to.x - from.x};
    const double shift = (least_crack + stance->piece->slack) / vec2_length(outward);
    return (OffsetEdge){vec2_add_scaled(from, outward, shift), vec2_add_scaled(to, outward, shift)};
}

// Whether the smooth ground covers all of an offset edge that lies over the footprint.
static bool smooth_ground_covers_edge(const Stance* stance, OffsetEdge outside) {
    Range open = wend__footprint_clip(stance_footprint(stance), outside.from, outside.to);
    while (open.low < open.high) {
        const double before = open.low;
        for (FacetWalk walk = stance_walk_cylinder(stance); smooth_ground_next(stance, &walk);) {
            const Range part = wend__facet_clip(&walk.facet, outside.from, outside.to);
            if (part.low <= open.low && part.high > open.low) {
                open.low = part.high;
            }
        }
        if (open.low == before) {
            return false;
        }
    }
    return true;
}

// The smooth ground has no border or hole over the footprint if it goes on just outside each edge of each of its
// facets.
static bool smooth_ground_covers_footprint(const Stance* stance) {
    for (FacetWalk walk = stance_walk_cylinder(stance); smooth_ground_next(stance, &walk);) {
        for (int edge = 0; edge < 3; edge++) {
            if (!smooth_ground_covers_edge(stance, facet_offset_edge(stance, &walk.facet, edge))) {
                return false;
            }
        }
    }
    return true;
}

// Where there is no ground on an offset edge, it is a crack and not a drop if the ground goes on within the widest
// cell.
static bool offset_edge_has_far_side(const Stance* stance, OffsetEdge outside, Vec brink) {
    const Stance there = {.piece = stance->piece, .feet = brink, .least_normal_y = stance->least_normal_y};
    const Vec2 outward = {outside.from.z - outside.to.z, outside.to.x - outside.from.x};
    const double stride = stance->piece->body->radius / 2 / CRACK_PROBES / vec2_length(outward);
    for (int i = 1; i <= CRACK_PROBES; i++) {
        Facet top;
        if (stance_find_top(&there, vec2_add_scaled(vec2_xz(brink), outward, i * stride), &top)) {
            return true;
        }
    }
    return false;
}

// Whether the ground on a facet's offset edge is lower or cracked, at either end or the middle of its part in reach.
static bool smooth_ground_breaks_at(const Stance* stance, const Facet* facet, OffsetEdge outside) {
    const Range part = wend__footprint_clip(stance_footprint(stance), outside.from, outside.to);
    for (int i = 0; i <= 2 && part.low <= part.high; i++) {
        const Vec2 at = vec2_lerp(outside.from, outside.to, part.low + (part.high - part.low) * i / 2);
        const double height = facet_plane_height(facet, at);
        Facet top;
        if (height <= stance->feet.y + stance->piece->body->step &&
            (stance_find_top(stance, at, &top)
                 ? height - facet_plane_height(&top, at) > least_riser + 2 * stance->piece->slack
                 : i == 1 && offset_edge_has_far_side(stance, outside, (Vec){at.x, height, at.z}))) {
            return true;
        }
    }
    return false;
}

// Planes that meet nearby may still be parted by a crack, or by a riser that has no face: the open side of a mesh ramp,
// near its toe.
static bool smooth_ground_is_parted(const Stance* stance) {
    for (FacetWalk walk = stance_walk_cylinder(stance); smooth_ground_next(stance, &walk);) {
        for (int edge = 0; edge < 3; edge++) {
            if (smooth_ground_breaks_at(stance, &walk.facet, facet_offset_edge(stance, &walk.facet, edge))) {
                return true;
            }
        }
    }
    return false;
}

// A facet that is under every plane of the smooth ground is surely under that ground, whichever way it bends.
static bool smooth_ground_lies_over(const Stance* stance, const Facet* facet) {
    for (FacetWalk walk = stance_walk_cylinder(stance); smooth_ground_next(stance, &walk);) {
        const Incline incline = incline_of(&walk.facet);
        if (wend__footprint_rise(stance_footprint(stance), facet, &incline).high > least_riser) {
            return false;
        }
    }
    return true;
}

// Whether a riser, a bevel, a crack or a sharp crease is in the cylinder. What unbroken smooth ground hides, such as
// the floor under a ramp, is none of these.
static bool stance_is_broken(const Stance* stance) {
    if (!stance->has_beneath) {
        return true;
    }
    bool any_under = false;
    for (FacetWalk walk = stance_walk_cylinder(stance); wend__facet_next(&walk);) {
        const Facet* facet = &walk.facet;
        const bool foreign = stance_is_steep(stance, facet) ||
                             (stance_is_support(stance, facet) && !smooth_ground_continues(stance, facet));
        if (foreign && stance_meets(stance, facet)) {
            if (!smooth_ground_lies_over(stance, facet)) {
                return true;
            }
            any_under = true;
        }
    }
    return (any_under && !smooth_ground_covers_footprint(stance)) || smooth_ground_is_parted(stance);
}

// The heights, above the feet, of as much of a steep facet in the cylinder as is a low face.
static Range stance_low_face_heights(const Stance* stance, const Facet* facet) {
    const Range part = facet->normal.y > least_lean ? stance_heights(stance, facet) : (Range){1, 0};
    if (part.low > part.high) {
        return part;
    }
    const Range ends = wend__audit_low_face(stance->piece, facet, stance_footprint(stance), stance->least_normal_y);
    return (Range){max_d(part.low, ends.low - stance->feet.y), min_d(part.high, ends.high - stance->feet.y)};
}

static bool span_holds_feet(const Stance* stance, const SupportSpan* span) {
    return span->heights.low <= stance->tolerance && span->heights.high >= -stance->tolerance;
}

// Widens a span by the supports or by the low faces, until it holds the feet.
static SupportSpan stance_widen_span(const Stance* stance, SupportSpan span, bool by_low_faces) {
    for (FacetWalk walk = stance_walk_cylinder(stance); !span_holds_feet(stance, &span) && wend__facet_next(&walk);) {
        if (stance_is_support(stance, &walk.facet) == by_low_faces) {
            continue;
        }
        const Range part =
            by_low_faces ? stance_low_face_heights(stance, &walk.facet) : stance_heights(stance, &walk.facet);
        if (part.low <= part.high && part.low < span.heights.low) {
            span.heights.low = part.low;
            span.lowest_id = walk.facet.id;
        }
        if (part.low <= part.high && part.high > span.heights.high) {
            span.heights.high = part.high;
            span.highest_id = walk.facet.id;
        }
    }
    return span;
}

static Finding stance_fault(const Stance* stance, wend_fault_kind kind, double amount, uint32_t id) {
    return (Finding){true, {.kind = kind, .position = vec_round(stance->feet), .amount = (float)amount, .id = id}};
}

// `offset` is how far the support is above the feet.
static Finding stance_judge_offset(const Stance* stance, double offset, uint32_t id) {
    if (fabs(offset) <= stance->tolerance) {
        return (Finding){.found = false};
    }
    return stance_fault(stance, offset > 0 ? WEND_FAULT_SUNK : WEND_FAULT_FLOATING, fabs(offset), id);
}

static Finding stance_judge_span(const Stance* stance) {
    const SupportSpan of_supports = stance_widen_span(stance, (SupportSpan){.heights = {INFINITY, -INFINITY}}, false);
    const SupportSpan span = stance_widen_span(stance, of_supports, true);
    if (span.heights.low > span.heights.high) {
        return stance_fault(stance, WEND_FAULT_NO_GROUND, 0, 0);
    }
    return stance_judge_offset(stance, clamp_d(0, span.heights.low, span.heights.high),
                               span.heights.low > 0 ? span.lowest_id : span.highest_id);
}

static bool stance_is_on_low_face(const Stance* stance, const Facet* facet) {
    const Range heights = stance_low_face_heights(stance, facet);
    return heights.low <= heights.high;
}

// Feet without support may be on a steep face, which is the more useful thing to say.
static Finding stance_blame_steep_face(const Stance* stance, Finding finding) {
    const double reach = stance->has_beneath ? stance->tolerance : stance->piece->body->step;
    for (FacetWalk walk = stance_walk(stance, (Footprint){vec2_xz(stance->feet), 0}); wend__facet_next(&walk);) {
        const Facet* facet = &walk.facet;
        if (facet->normal.y > 0 && stance_is_steep(stance, facet) && wend__facet_covers(facet, vec2_xz(stance->feet)) &&
            fabs(stance_offset(stance, facet)) <= reach && !stance_is_on_low_face(stance, facet)) {
            return stance_fault(stance, WEND_FAULT_TOO_STEEP, acos(facet->normal.y) / audit_degree, facet->id);
        }
    }
    return finding;
}

static Finding stance_judge(Stance* stance) {
    Finding finding = {.found = true};
    stance->has_beneath = stance_find_top(stance, vec2_xz(stance->feet), &stance->beneath);
    if (stance->has_beneath) {
        finding = stance_judge_offset(stance, stance_offset(stance, &stance->beneath), stance->beneath.id);
    }
    if (finding.found && stance_is_broken(stance)) {
        finding = stance_judge_span(stance);
    }
    return finding.found ? stance_blame_steep_face(stance, finding) : finding;
}

// No ground is worse than steep ground, which is worse than any distance from good ground.
static bool ground_fault_is_worse(const wend_fault* a, const wend_fault* b) {
    const bool both_distances = a->kind <= WEND_FAULT_SUNK && b->kind <= WEND_FAULT_SUNK;
    return both_distances || a->kind == b->kind ? a->amount > b->amount : a->kind > b->kind;
}

// Whether a support rises over another anywhere between two places of the feet.
static bool support_rises_over(const Facet* facet, const Facet* other, Vec2 from, Vec2 to) {
    const Range part = wend__facet_clip(facet, from, to);
    const Vec2 a = vec2_lerp(from, to, part.low);
    const Vec2 b = vec2_lerp(from, to, part.high);
    return part.low <= part.high && (facet_plane_height(facet, a) > facet_plane_height(other, a) + same_plane ||
                                     facet_plane_height(facet, b) > facet_plane_height(other, b) + same_plane);
}

// Feet that are within the tolerance of one facet at both ends of a line are so all along it, and are grounded if
// nothing else comes on top. This spares most of the samples on open ground.
static bool stance_proves_line(const Stance* start, Vec to) {
    Stance end = *start;
    end.feet = to;
    Facet top;
    if (!stance_find_top(start, vec2_xz(start->feet), &top) || !wend__facet_covers(&top, vec2_xz(to)) ||
        max_d(fabs(stance_offset(start, &top)), fabs(stance_offset(&end, &top))) > start->tolerance - same_plane) {
        return false;
    }
    const Vec reach = {0, stance_reach(start), 0};
    const wend_bounds swept =
        bounds_around(vec_sub(vec_min(start->feet, to), reach), vec_add(vec_max(start->feet, to), reach));
    for (FacetWalk walk = wend__facet_walk(start->piece->nearby, swept); wend__facet_next(&walk);) {
        if (stance_is_support(start, &walk.facet) &&
            support_rises_over(&walk.facet, &top, vec2_xz(start->feet), vec2_xz(to))) {
            return false;
        }
    }
    return true;
}

// Judges `gaps` evenly spaced places, from the stance's feet up to but not including `to`.
static void stance_judge_line(Stance stance, Vec to, int32_t gaps, Finding* worst) {
    const Vec from = stance.feet;
    if (gaps > MAX_SAMPLED_GAPS) {
        if (!stance_proves_line(&stance, to)) {
            const int32_t half = gaps / 2;
            const Vec middle = vec_lerp(from, to, (double)half / gaps);
            stance_judge_line(stance, middle, half, worst);
            stance.feet = middle;
            stance_judge_line(stance, to, gaps - half, worst);
        }
        return;
    }
    for (int32_t i = 0; i < gaps; i++) {
        stance.feet = vec_lerp(from, to, (double)i / gaps);
        const Finding finding = stance_judge(&stance);
        if (finding.found && (!worst->found || ground_fault_is_worse(&finding.fault, &worst->fault))) {
            *worst = finding;
        }
    }
}

void wend__audit_grounded(const AuditPiece* piece, Finding* worst) {
    const wend_body* body = piece->body;
    Stance stance = {.piece = piece,
                     .feet = piece->from,
                     .tolerance = body->ground_tolerance + piece->slack,
                     .least_normal_y = cos((body->slope + audit_slope_allowance) * audit_degree)};
    const double spacing = min_d(audit_sample_spacing, body->radius / 4);
    stance_judge_line(stance, piece->to, ceil_i(vec_distance(piece->from, piece->to) / spacing), worst);
    stance.feet = piece->to;
    stance_judge_line(stance, piece->to, 1, worst);
}
