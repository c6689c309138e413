// Where the feet can stand. This is "grounded" of docs/promise.md, found by probes.
#include "collide/low_face.h"
#include "mover/substep.h"

// A crease counts as a riser if the gradient changes there by this much.
#define MOVER_SHARP_CREASE 0.5

// Of the widest cell, in radii.
#define MOVER_CELL_DIAGONAL 0.71

// The most that the Y of a unit normal changes in 0.01 degree, to which the limit on a slope is exact.
#define MOVER_SLOPE_DOUBT 1.8e-4

static RimQuery substep_rim_query(const Substep* substep, Vec feet, Range heights) {
    return (RimQuery){.at = vec2_xz(feet),
                      .reach = substep->metrics->radius,
                      .heights = heights,
                      .min_normal_y = substep->metrics->min_normal_y};
}

bool wend__substep_find_rim(const Substep* substep, Vec feet, Range heights, Vec* rim) {
    RimQuery query = substep_rim_query(substep, feet, heights);
    query.foothold = 5 * substep->metrics->skin;
    query.eye = feet.y + substep->metrics->axis_low;
    return wend__ground_find_rim(substep->shapes, &query, rim);
}

static Vec2 hit_gradient(const Hit* hit) {
    return vec2_scale(vec2_xz(hit->normal), -1 / hit->normal.y);
}

// Whether two supports lie on planes that meet gently, within the radius of the first.
static bool supports_join_smoothly(const BodyMetrics* metrics, const Hit* first, const Hit* second) {
    const double bend = vec2_distance(hit_gradient(first), hit_gradient(second));
    const double apart = vec_dot(vec_sub(first->point, second->point), second->normal) / second->normal.y;
    return bend < MOVER_SHARP_CREASE && fabs(apart) <= bend * metrics->radius + 2 * metrics->skin;
}

bool wend__substep_is_beside_riser(const Substep* substep, Vec feet) {
    const BodyMetrics* metrics = substep->metrics;
    const Range heights = {feet.y - mover_step(metrics), feet.y + mover_step(metrics)};
    const double tolerance = metrics->tolerance - metrics->skin;
    Hit beneath;
    if (!wend__ground_beneath(substep->shapes, vec2_xz(feet), heights, metrics->min_normal_y, &beneath)) {
        Vec rim;
        return wend__substep_find_rim(substep, feet, (Range){heights.low, feet.y + tolerance}, &rim) &&
               wend__substep_find_rim(substep, feet, (Range){feet.y - tolerance, heights.high}, &rim);
    }
    // The other support must be on the other side of the feet's height.
    const Range other =
        beneath.point.y < feet.y ? (Range){feet.y - tolerance, heights.high} : (Range){heights.low, feet.y + tolerance};
    // A crease that the body's radius only grazes parts nothing, so the probes keep a little within the radius.
    const double reach = metrics->radius - 3 * metrics->skin;
    Vec2 directions[9] = {{1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}};
    Vec rim;
    if (wend__substep_find_rim(substep, feet, other, &rim)) {
        // A little way onto it, since a floor that a ramp hides may touch the ramp with its rim.
        const Vec2 way = vec2_sub(vec2_xz(rim), vec2_xz(feet));
        directions[8] = vec2_scale(vec2_unit(way), min_d((vec2_length(way) + 4 * metrics->skin) / reach, 1));
    }
    bool parted = false;
    bool between = false;
    for (uint32_t i = 0; i < 9 && !(parted && between); i++) {
        // The probe reaches as high as the ground beneath goes on to, so that it never finds a floor under a ramp.
        const Vec2 away = vec2_scale(directions[i], reach);
        const double onward = beneath.point.y + vec2_dot(hit_gradient(&beneath), away) + metrics->tolerance;
        Hit support;
        if (wend__ground_beneath(substep->shapes, vec2_add_scaled(vec2_xz(feet), away, 1),
                                 (Range){heights.low, max_d(heights.high, onward)}, metrics->min_normal_y, &support)) {
            parted |= !supports_join_smoothly(metrics, &beneath, &support);
            between |= support.point.y >= other.low && support.point.y <= other.high;
        }
    }
    return parted && between;
}

// Whether the feet may be at a point of a steep face that rises from a rim of height `*height`, which becomes theirs.
// They stand on the face if that rim, or another on the uphill side, is about as high. A ridge so narrow that a
// navgrid's cell may span it is passed through.
static bool substep_mount_bevel(const Substep* substep, Range heights, const Hit* face, double* height) {
    const double lowest = face->point.y - substep->metrics->tolerance / 2;
    RimQuery uphill = substep_rim_query(substep, face->point, (Range){lowest, heights.high});
    uphill.ahead = hit_gradient(face);
    Vec rim;
    if (*height >= lowest || wend__ground_find_rim(substep->shapes, &uphill, &rim)) {
        *height = face->point.y;
        return true;
    }
    uphill.heights = heights;
    uphill.reach *= MOVER_CELL_DIAGONAL;
    return wend__ground_find_rim(substep->shapes, &uphill, &rim);
}

// Whether feet at a rim's height would hover over ground that runs smoothly up to that rim, as to a seam in a hillside.
// A face that is only just too steep may count as support, so the feet never hover over it.
static bool substep_hovers(const Substep* substep, Vec feet) {
    const BodyMetrics* metrics = substep->metrics;
    const Range below = {feet.y - mover_step(metrics), feet.y + metrics->skin};
    Hit top;
    return wend__ground_beneath(substep->shapes, vec2_xz(feet), below, 0, &top) &&
           top.normal.y >= metrics->min_normal_y - MOVER_SLOPE_DOUBT &&
           feet.y - top.point.y > metrics->tolerance - metrics->skin &&
           (top.normal.y < metrics->min_normal_y || !wend__substep_is_beside_riser(substep, feet));
}

// The height to stand at where no support is beneath the feet: that of the nearest rim, or of a bevel beside it.
static Standing substep_find_height_by_rim(const Substep* substep, Vec feet, Range heights, double* height,
                                           Vec2* barrier) {
    const BodyMetrics* metrics = substep->metrics;
    Vec rim;
    Hit face;
    const bool has_rim = wend__substep_find_rim(substep, feet, heights, &rim);
    *height = has_rim ? rim.y : feet.y;
    const Range above = {*height + metrics->skin, feet.y + mover_step(metrics)};
    if (!wend__ground_beneath(substep->shapes, vec2_xz(feet), above, 0, &face)) {
        return has_rim && !substep_hovers(substep, (Vec){feet.x, rim.y, feet.z}) ? STANDING_FIRM : STANDING_NOTHING;
    }
    if (has_rim && face.normal.y < metrics->min_normal_y && substep_mount_bevel(substep, heights, &face, height)) {
        return STANDING_FIRM;
    }
    if (face.point.y <= feet.y + metrics->skin) {
        return STANDING_NOTHING;
    }
    *barrier = vec2_xz(face.normal);
    return STANDING_BARRED;
}

// Whether a hit is on a shape that the capsule was put into, and is on its way out of.
static bool hit_is_in_capsule(const BodyMetrics* metrics, const Hit* hit, Vec feet) {
    const Capsule capsule = mover_capsule(metrics, feet);
    const double gap = min_d(vec_dot(vec_sub(capsule.a, hit->point), hit->normal),
                             vec_dot(vec_sub(capsule.b, hit->point), hit->normal));
    return gap < capsule.radius - 2 * metrics->skin;
}

Standing wend__substep_stand(const Substep* substep, Vec* feet, Range heights, Vec2* barrier) {
    const BodyMetrics* metrics = substep->metrics;
    double height = 0;
    Hit hit;
    const bool is_beneath = wend__ground_beneath(substep->shapes, vec2_xz(*feet), heights, metrics->min_normal_y, &hit);
    LowFace face;
    if (is_beneath) {
        height = hit.point.y;
    } else if (low_face_beneath(substep->shapes, metrics, vec2_xz(*feet), heights, &face)) {
        height = face.hit.point.y;
    } else {
        const Standing standing = substep_find_height_by_rim(substep, *feet, heights, &height, barrier);
        if (standing != STANDING_FIRM) {
            return standing;
        }
    }
    Vec moved = *feet;
    if (height == moved.y || substep_sweep(substep, &moved, (Vec){0, height - moved.y, 0}, &hit)) {
        feet->y = height;
        return STANDING_FIRM;
    }
    if ((is_beneath && fabs(moved.y - height) <= metrics->tolerance - metrics->skin / 2) ||
        wend__substep_is_beside_riser(substep, moved) ||
        (moved.y > height && hit_is_in_capsule(metrics, &hit, moved))) {
        *feet = moved;
        return STANDING_FIRM;
    }
    return moved.y < height && substep_find_cover(substep, *feet, &hit) ? STANDING_BARRED : STANDING_NOTHING;
}

bool wend__mover_stands_on(const Mover* mover, const wend_level* level, const BodyMetrics* metrics, Shapes shapes) {
    const Vec2 at = vec2_xz(mover->feet);
    const Range heights = {mover->feet.y - metrics->tolerance, mover->feet.y + metrics->tolerance};
    Hit ground;
    return mover->footing != FOOTING_AIR &&
           (wend__ground_beneath(shapes, at, heights, metrics->min_normal_y, &ground) ||
            (wend__ground_beside(shapes, at, metrics->radius, heights, metrics->min_normal_y, &ground.point) &&
             !wend__ground_beneath(level_shapes(level), at, heights, metrics->min_normal_y, &ground)));
}
