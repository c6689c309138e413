// A move is cut into substeps of at most half the radius. Each gathers the shapes nearby, sweeps the capsule
// horizontally and slides it along what it hits, and puts the feet on the support there. Feet without support fall.
#include "collide/distance.h"
#include "level/props.h"
#include "mover/substep.h"

#define MOVER_ESCAPE_SPEED 3.0 // metres a second, out of a shape that it was placed in
#define MOVER_MAX_AIR_SECONDS (1.0 / 30)

// What is left of a move along a barrier. Nothing, if that leads back or into the earlier barrier, as in a corner.
static Vec2 slide_along(Vec2 remaining, Vec2 barrier, Vec2 earlier_barrier, Vec2 wanted) {
    const double squared = vec2_dot(barrier, barrier);
    if (squared < 1e-12) {
        return (Vec2){0};
    }
    const Vec2 slid = vec2_add_scaled(remaining, barrier, -min_d(vec2_dot(remaining, barrier), 0) / squared);
    return vec2_dot(slid, earlier_barrier) < -1e-12 || vec2_dot(slid, wanted) <= 0 ? (Vec2){0} : slid;
}

// Puts feet that have just moved horizontally by `moved` on the ground, or in the air where there is none. False, with
// the direction that is barred in `barrier`, where they may not stand at all, or only above the height `limit`.
static bool substep_settle(const Substep* substep, Mover* mover, Vec2 moved, double limit, Vec2* barrier) {
    const BodyMetrics* metrics = substep->metrics;
    const double reach = max_d(mover_step(metrics), vec2_length(moved) * metrics->climb_gradient + 2 * metrics->skin);
    *barrier = (Vec2){-moved.x, -moved.z};
    const Standing standing =
        wend__substep_stand(substep, &mover->feet, (Range){mover->feet.y - reach, mover->feet.y + reach}, barrier);
    if (standing == STANDING_NOTHING) {
        *mover = (Mover){.feet = mover->feet, .footing = FOOTING_AIR};
    }
    return standing != STANDING_BARRED && mover->feet.y <= limit;
}

// Finds open ground, within `heights`, at the foot of what the capsule has hit. It is in front of an edge, but may be
// on any side of a corner, as it is for a body that comes at a flight from the side.
static bool substep_find_foot(const Substep* substep, const Hit* hit, Range heights, Vec* foot) {
    const BodyMetrics* metrics = substep->metrics;
    Vec2 way = vec2_scale(vec2_unit(vec2_xz(hit->normal)), metrics->skin);
    for (uint32_t i = 0; i < 8; i++) {
        // A probe that may be inside the shape reaches its top, so that it never finds a seam under that.
        const Range probed = {heights.low, i == 0 ? heights.high : hit->point.y + metrics->step};
        Hit ground;
        if (wend__ground_beneath(substep->shapes, vec2_add_scaled(vec2_xz(hit->point), way, 1), probed,
                                 i == 0 ? metrics->min_normal_y : 0, &ground) &&
            ground.point.y <= heights.high && ground.normal.y >= metrics->min_normal_y) {
            *foot = ground.point;
            return true;
        }
        way = vec2_scale((Vec2){way.x - way.z, way.x + way.z}, 0.7071); // an eighth of a turn
    }
    return false;
}

// Finds a tread above the feet from which the body climbs what it has hit: the nearest from which the hit goes on at a
// pitch that the body's stairs may have, or else the ground at the foot of the hit, if that is within a step of it.
static bool substep_find_tread(const Substep* substep, Vec feet, const Hit* hit, Vec* tread) {
    const BodyMetrics* metrics = substep->metrics;
    const Range above = {feet.y + 2 * metrics->skin, feet.y + metrics->step + metrics->skin};
    Range higher = above;
    while (higher.low < higher.high && wend__substep_find_rim(substep, feet, higher, tread)) {
        const double run = vec2_distance(vec2_xz(hit->point), vec2_xz(*tread));
        if (hit->point.y - tread->y <= run * WINDER_STEEPNESS * metrics->climb_gradient + metrics->tolerance) {
            return true;
        }
        higher.low = tread->y + metrics->step / 8; // that may have been a seam in the ground
    }
    return substep_find_foot(substep, hit, (Range){max_d(above.low, hit->point.y - mover_step(metrics)), above.high},
                             tread);
}

// On stairs steeper than 45 degrees, the capsule may meet a riser with its side. This moves such a
// hit up to the riser's nosing, or to the foot of its bevel. False if it has none that stairs could have.
static bool substep_find_nosing(const Substep* substep, Vec feet, Hit* hit) {
    const BodyMetrics* metrics = substep->metrics;
    const double ahead = metrics->radius * metrics->climb_gradient;
    const Vec2 behind = vec2_add_scaled(vec2_xz(hit->point), vec2_xz(hit->normal), -metrics->skin);
    const Range heights = {min_d(hit->point.y, feet.y + metrics->axis_low) - metrics->skin,
                           feet.y + mover_step(metrics) + ahead};
    Hit tread;
    if (ahead <= metrics->radius + metrics->skin ||
        !wend__ground_beneath(substep->shapes, behind, heights, 0, &tread)) {
        return false;
    }
    hit->point.y = tread.point.y;
    return true;
}

// On steep stairs, or at a step on a slope, a wide capsule meets a nosing (the front edge of a tread) while the feet
// are still more than a step lower. This raises them towards the tread ahead.
static bool substep_mount_stairs(const Substep* substep, Mover* mover, const Hit* hit, double limit) {
    Vec feet = mover->feet;
    Vec tread;
    Hit overhead;
    if (!substep_find_tread(substep, feet, hit, &tread)) {
        return false;
    }
    substep_sweep(substep, &feet, (Vec){0, min_d(tread.y, limit) - feet.y, 0}, &overhead);
    if (feet.y <= mover->feet.y + substep->metrics->skin || !wend__substep_is_beside_riser(substep, feet)) {
        return false;
    }
    mover->feet = feet;
    return true;
}

// Feet over a crack are level with its nearer rim. Where that puts the head against a ceiling, this lowers them towards
// the other rim.
static bool substep_duck(const Substep* substep, Mover* mover) {
    const BodyMetrics* metrics = substep->metrics;
    Vec feet = mover->feet;
    Vec rim;
    Hit hit;
    if (!wend__substep_find_rim(substep, feet, (Range){feet.y - metrics->step, feet.y - 2 * metrics->skin}, &rim)) {
        return false;
    }
    substep_sweep(substep, &feet, (Vec){0, rim.y - feet.y, 0}, &hit);
    if (feet.y >= mover->feet.y - metrics->skin || !wend__substep_is_beside_riser(substep, feet)) {
        return false;
    }
    mover->feet = feet;
    return true;
}

// substep_stride and substep_glide move as far along `*remaining` as they can, and take that from it. Each is false,
// with the direction that is barred in `barrier`, if the rest must slide.

static bool substep_stride(const Substep* substep, Mover* mover, Vec2* remaining, double limit, Vec2* barrier) {
    Mover moved = *mover;
    Hit hit;
    const bool unhindered = substep_sweep(substep, &moved.feet, (Vec){remaining->x, 0, remaining->z}, &hit);
    const Vec2 way = vec2_scale(*remaining, hit.fraction);
    if (!substep_settle(substep, &moved, way, limit, barrier)) {
        return false;
    }
    const bool is_overhead = !unhindered && hit.normal.y < -1e-3;
    const bool evaded = (moved.feet.y - mover->feet.y) * (is_overhead ? -1 : 1) > substep->metrics->skin;
    *mover = moved;
    *remaining = vec2_sub(*remaining, way);
    if (unhindered || evaded) { // what stopped the capsule may be below or above it now
        return true;
    }
    *barrier = vec2_xz(hit.normal);
    if (is_overhead) {
        return mover->footing == FOOTING_GROUND && substep_duck(substep, mover);
    }
    if (mover->footing != FOOTING_GROUND || !(hit.normal.y > 1e-3 || substep_find_nosing(substep, mover->feet, &hit))) {
        return false;
    }
    // The capsule's side does not ride on a nosing, so the feet go from tread to tread until its round end is there.
    const double riding = hit.point.y - substep->metrics->axis_low + substep->metrics->radius / 8;
    bool has_risen = false;
    while ((!has_risen || mover->feet.y < riding) && substep_mount_stairs(substep, mover, &hit, limit)) {
        has_risen = true;
    }
    return has_risen;
}

static bool substep_glide(const Substep* substep, Mover* mover, Vec2* remaining, Vec2* barrier) {
    const BodyMetrics* metrics = substep->metrics;
    Vec feet = mover->feet;
    Hit hit;
    const bool unhindered = substep_sweep_in_air(substep, &feet, (Vec){remaining->x, 0, remaining->z}, &hit);
    // Feet that set out under a surface go no deeper, and nowhere that they could not come out on top of it.
    Hit cover;
    if (substep_find_cover(substep, feet, &cover)) {
        const bool deeper = vec2_dot(vec2_xz(cover.normal), *remaining) < -1e-9;
        Vec risen = feet;
        if (deeper || !substep_come_out(substep, &risen, &cover)) {
            *barrier = deeper ? vec2_xz(cover.normal) : vec2_scale(*remaining, -1);
            return false;
        }
    }
    mover->feet = feet;
    *remaining = vec2_scale(*remaining, 1 - hit.fraction);
    if (unhindered) {
        return true;
    }
    *barrier = vec2_xz(hit.normal);
    return hit.normal.y >= metrics->min_normal_y &&
           wend__substep_land(substep, mover, (Range){feet.y - 16 * metrics->skin, feet.y + metrics->skin});
}

static bool move_makes_headway(Vec from, Vec to, Vec2 wanted) {
    return vec2_dot(vec2_xz(vec_sub(to, from)), wanted) > 0.02 * vec2_dot(wanted, wanted);
}

// The feet rise by no more than the steepest support does or, from the ground, than the steepest climb and one step.
static void substep_walk(const Substep* substep, Mover* mover, Vec2 wanted) {
    const BodyMetrics* metrics = substep->metrics;
    const double limit = mover->feet.y + (mover->footing == FOOTING_GROUND
                                              ? vec2_length(wanted) * metrics->climb_gradient + mover_step(metrics)
                                              : vec2_length(wanted) * metrics->gradient + 2 * metrics->skin);
    Vec2 remaining = wanted;
    Vec2 earlier_barrier = {0};
    for (uint32_t i = 0; i < MOVER_MAX_SLIDES && vec2_dot(remaining, remaining) > 1e-18; i++) {
        const Mover before = *mover;
        const bool slides = !vec2_equal(earlier_barrier, (Vec2){0});
        Vec2 barrier = {0};
        if (!(mover->footing == FOOTING_GROUND ? substep_stride(substep, mover, &remaining, limit, &barrier)
                                               : substep_glide(substep, mover, &remaining, &barrier))) {
            remaining = slide_along(remaining, barrier, earlier_barrier, wanted);
            earlier_barrier = barrier;
        }
        // A slide that gains nothing keeps its footing. Otherwise a body that pushes at a steep face would slip off its
        // foothold and climb back, over and over.
        if (slides && before.footing == FOOTING_GROUND && mover->footing == FOOTING_AIR &&
            !move_makes_headway(before.feet, mover->feet, wanted)) {
            *mover = before;
            return;
        }
    }
}

static bool substep_has_support(const Substep* substep, Vec feet) {
    const double step = mover_step(substep->metrics);
    Vec2 barrier;
    return wend__substep_stand(substep, &feet, (Range){feet.y - step, feet.y + step}, &barrier) == STANDING_FIRM;
}

// Where a mover that a crease holds gets to: up by what the steepest support would rise, along, and down again.
static Mover mover_ride_crease(Vec feet, const wend_level* level, const BodyMetrics* metrics, Vec2 wanted) {
    const double lift = vec2_length(wanted) * metrics->gradient + 2 * metrics->skin;
    const double drop = 2 * (lift + vec2_length(wanted));
    Substep substep;
    substep_begin(&substep, level, metrics, feet, 2 * drop);
    Mover rider = {.feet = feet, .footing = FOOTING_AIR};
    Hit hit;
    substep_sweep(&substep, &rider.feet, (Vec){0, lift, 0}, &hit);
    substep_walk(&substep, &rider, wanted);
    if (rider.footing == FOOTING_AIR) {
        wend__substep_descend(&substep, &rider, drop, drop / 2);
    }
    return rider;
}

// Only a walk that fails asks whether the mover is in a crease. There, one that pushes against a side stands still.
static void substep_move_on_ground(const Substep* substep, Mover* mover, Vec2 wanted) {
    const Mover start = *mover;
    substep_walk(substep, mover, wanted);
    const bool failed = mover->footing == FOOTING_AIR || vec2_equal(vec2_xz(mover->feet), vec2_xz(start.feet));
    if (!failed || substep_has_support(substep, start.feet)) {
        return;
    }
    const Mover rider = mover_ride_crease(start.feet, substep->shapes.level, substep->metrics, wanted);
    if (rider.footing == FOOTING_GROUND) {
        *mover = move_makes_headway(start.feet, rider.feet, wanted) ? rider : start;
    } else if (!move_makes_headway(start.feet, mover->feet, wanted)) {
        *mover = rider.feet.y < start.feet.y ? rider : start;
    }
}

// A jump rises before it moves along, so that it leaves a ramp. A fall moves along first, to find what it lands on.
static void substep_move_in_air(const Substep* substep, Mover* mover, Vec2 wanted, double seconds, double gravity) {
    const bool rises = mover->rise > 0;
    if (!rises) {
        substep_walk(substep, mover, wanted);
    }
    if (mover->footing == FOOTING_AIR) {
        wend__substep_fall(substep, mover, seconds, gravity);
    }
    if (rises && mover->footing == FOOTING_AIR) {
        substep_walk(substep, mover, wanted);
    }
}

// Moves at most `allowance` out of the deepest overlap. False if there was none.
static bool substep_escape(const Substep* substep, Mover* mover, double allowance) {
    const Capsule capsule = mover_capsule(substep->metrics, mover->feet);
    Separation deepest = {.gap = capsule.radius - substep->metrics->skin};
    bool overlaps = false;
    const wend_bounds bounds = bounds_of_segment(capsule.a, capsule.b, capsule.radius);
    for (BvhWalk walk = bvh_walk(substep->shapes.bvh, bounds); bvh_next(&walk);) {
        const Shape shape = level_shape(substep->shapes.level, walk.item);
        const Separation separation = wend__shape_segment_separation(&shape, capsule.a, capsule.b);
        if (separation.gap < deepest.gap) {
            deepest = separation;
            overlaps = true;
        }
    }
    if (overlaps) {
        mover->feet = vec_add_scaled(mover->feet, deepest.normal, min_d(capsule.radius - deepest.gap, allowance));
    }
    return overlaps;
}

// Finds out how a mover that was just placed stands. It stays FOOTING_UNKNOWN while it works its way out of a shape.
static void substep_find_footing(const Substep* substep, Mover* mover, double seconds) {
    if (substep_escape(substep, mover, MOVER_ESCAPE_SPEED * seconds)) {
        return;
    }
    mover->footing = FOOTING_AIR;
    if (mover->rise <= 0) {
        const double step = substep->metrics->step;
        wend__substep_land(substep, mover, (Range){mover->feet.y - step, mover->feet.y + step});
    }
}

// Nothing moves in an absent sector, or into one.
static inline bool feet_may_be_at(const wend_level* level, Vec feet) {
    return !level_is_streamed(level) || level_absent_sector(level, bounds_around(feet, feet)) == NO_INDEX;
}

void wend__mover_move(Mover* mover, const wend_level* level, const BodyMetrics* metrics, Vec2 wanted, double seconds,
                      double gravity) {
    if (!feet_may_be_at(level, mover->feet)) {
        return;
    }
    const double length = vec2_length(wanted);
    const double longest_substep = metrics->radius / 2;
    // `left` is the share of the move that remains.
    for (double left = 1; left > 0 && (length > 0 || mover->footing != FOOTING_GROUND);) {
        double share = length * left > longest_substep ? longest_substep / length : left;
        double reach = length * share;
        if (mover->footing != FOOTING_GROUND) {
            share = seconds * share > MOVER_MAX_AIR_SECONDS ? MOVER_MAX_AIR_SECONDS / seconds : share;
            reach += (fabs(mover->rise) + gravity * seconds * share + MOVER_ESCAPE_SPEED) * seconds * share;
        }
        left -= share;
        const Mover before = *mover;
        Substep substep;
        substep_begin(&substep, level, metrics, mover->feet, reach);
        if (mover->footing == FOOTING_UNKNOWN) {
            substep_find_footing(&substep, mover, seconds * share);
        }
        const Vec2 way = vec2_scale(wanted, share);
        if (mover->footing == FOOTING_GROUND && length > 0) {
            substep_move_on_ground(&substep, mover, way);
        } else if (mover->footing == FOOTING_AIR) {
            substep_move_in_air(&substep, mover, way, seconds * share, gravity);
        }
        if (!vec_within(mover->feet, WEND_MAX_COORDINATE) || !feet_may_be_at(level, mover->feet)) {
            *mover = (Mover){.feet = before.feet, .footing = before.footing};
        }
        if (left > 0 && mover->footing == before.footing && mover->rise == before.rise &&
            vec_distance(mover->feet, before.feet) <= 1e-5 * reach) {
            return; // every further substep would be the same
        }
    }
}
