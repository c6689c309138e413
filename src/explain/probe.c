// Measurements at one place: overlap, slope, headroom and width.
#include "explain/probe.h"

#include "base/angle.h"

enum {
    CHORD_COUNT = 18, // directions in which a width is measured
    BRINK_BISECTIONS = 6,
};

Probe wend__probe_of(const wend_level* level, const wend_body* body, double cell) {
    WEND_ASSERT(cell > 0);
    return (Probe){level, *body, wend__body_metrics(body), cell, body->radius / 8.0};
}

static wend_capsule upright(Vec feet, Range axis, double radius) {
    return (wend_capsule){vec_round(vec_raise(feet, axis.low)), vec_round(vec_raise(feet, axis.high)), (float)radius};
}

Measurement wend__probe_overlap(const Probe* probe, Vec feet, Range axis, double radius) {
    wend_contact contact;
    if (wend_level_overlap_capsule(probe->level, upright(feet, axis, radius), &contact, 1) == 0) {
        return (Measurement){0};
    }
    return (Measurement){WEND_CAUSE_BLOCKED, contact.id, feet, contact.depth, false};
}

Measurement wend__probe_slope(const wend_hit* hit) {
    const Vec normal = vec_from(hit->normal);
    const double degrees = wend__angle_of((Vec2){fabs(normal.y), vec2_length(vec2_xz(normal))});
    return (Measurement){WEND_CAUSE_TOO_STEEP, hit->id, vec_from(hit->point), degrees, false};
}

// Raises a ball from just over a step. A wall that it grazes is no ceiling.
static Measurement ball_headroom(const Probe* probe, Vec feet, double radius) {
    const double start = probe->metrics.step + radius;
    const double rise = probe_sure_headroom(probe) - radius - start;
    wend_hit hit;
    if (!wend_level_cast_capsule(probe->level, upright(feet, (Range){start, start}, radius),
                                 (wend_vec3){0, (float)rise, 0}, &hit) ||
        hit.fraction == 0 || hit.normal.y > -0.5F) {
        return (Measurement){0};
    }
    return (Measurement){WEND_CAUSE_TOO_LOW, hit.id, feet, start + hit.fraction * rise + radius, false};
}

// The thin ball finds a ceiling too low for the body to be under at all, and the thick one a beam just ahead.
Measurement wend__probe_headroom(const Probe* probe, Vec feet) {
    const Measurement thin = ball_headroom(probe, feet, probe->spacing);
    const Measurement thick = ball_headroom(probe, feet, probe->metrics.radius);
    return thick.cause != WEND_CAUSE_NONE && (thin.cause == WEND_CAUSE_NONE || thick.measured < thin.measured) ? thick
                                                                                                               : thin;
}

// Where the way ends on one side of the feet.
typedef struct Side {
    bool found;
    Vec2 at;
    uint32_t id;
} Side;

// Moves the feet to the ground at a point in XZ, if that is within a step.
static bool feet_step_to(const Probe* probe, wend_hit* feet, Vec2 at) {
    const double step = probe->metrics.step + probe->metrics.skin;
    wend_hit next;
    if (!probe_ground(probe, (Vec){at.x, feet->point.y, at.z}, step, step, &next)) {
        return false;
    }
    *feet = next;
    return true;
}

static Side side_at_brink(const Probe* probe, wend_hit feet, Vec2 beyond) {
    for (int i = 0; i < BRINK_BISECTIONS; i++) {
        const Vec2 middle = vec2_lerp(vec2_xz(vec_from(feet.point)), beyond, 0.5);
        beyond = feet_step_to(probe, &feet, middle) ? beyond : middle;
    }
    return (Side){true, beyond, feet.id};
}

// Follows the ground over cracks, to a drop.
static Side find_drop(const Probe* probe, Vec start, Vec2 direction, double reach) {
    wend_hit feet = {.point = vec_round(start)};
    const int32_t crack = ceil_i(probe->cell / probe->spacing);
    int32_t last = 0;
    for (int32_t i = 0; last * probe->spacing < reach; i++) {
        if (feet_step_to(probe, &feet, vec2_add_scaled(vec2_xz(start), direction, i * probe->spacing))) {
            last = i;
        } else if (i - last > crack) {
            return side_at_brink(probe, feet, vec2_add_scaled(vec2_xz(start), direction, (last + 1) * probe->spacing));
        }
    }
    return (Side){0};
}

static Side find_side(const Probe* probe, Vec feet, wend_capsule thin_capsule, Vec2 direction) {
    const double reach = probe_sure_width(probe);
    const Vec translation = {direction.x * reach, 0, direction.z * reach};
    wend_hit wall;
    const bool walled = wend_level_cast_capsule(probe->level, thin_capsule, vec_round(translation), &wall);
    const Side drop = find_drop(probe, feet, direction, walled ? wall.fraction * reach : reach);
    return drop.found || !walled ? drop : (Side){true, vec2_xz(vec_from(wall.point)), wall.id};
}

// The shortest chord through the feet, so that it makes no difference how near one wall they are.
Measurement wend__probe_width(const Probe* probe, Vec feet) {
    const Measurement ceiling = wend__probe_headroom(probe, feet);
    const double top =
        min_d(probe->metrics.axis_high,
              ceiling.cause != WEND_CAUSE_NONE ? ceiling.measured - 2 * probe->spacing : probe->metrics.headroom);
    const Range axis = {min_d(probe->metrics.step + 2 * probe->spacing, top), top};
    Measurement narrowest = {.measured = probe_sure_width(probe)};
    if (wend__probe_overlap(probe, feet, axis, probe->spacing).cause != WEND_CAUSE_NONE) {
        return narrowest;
    }
    const wend_capsule thin_capsule = upright(feet, axis, probe->spacing);
    for (int i = 0; i < CHORD_COUNT; i++) {
        const Vec2 direction = wend__angle_direction(180.0 * i / CHORD_COUNT);
        const Side left = find_side(probe, feet, thin_capsule, direction);
        const Side right = left.found ? find_side(probe, feet, thin_capsule, (Vec2){-direction.x, -direction.z}) : left;
        if (right.found && vec2_distance(left.at, right.at) < narrowest.measured) {
            const Vec2 middle = vec2_lerp(left.at, right.at, 0.5);
            narrowest = (Measurement){
                WEND_CAUSE_TOO_NARROW, left.id, {middle.x, feet.y, middle.z}, vec2_distance(left.at, right.at), false};
        }
    }
    return narrowest;
}
