// A move is cut into substeps of at most half the radius. Each gathers the shapes nearby, sweeps the capsule
// horizontally and slides it along what it hits, and puts the feet on the support there. Feet without support fall.
#include "level/mover.h"

#include "level/distance.h"
#include "level/ground.h"

enum {
    MOVER_NEARBY = 96, // shapes that a substep caches; among more, each of its queries walks the whole level
    MOVER_MAX_SLIDES = 8,
};

#define MOVER_TERMINAL_SPEED 55.0 // metres a second
#define MOVER_ESCAPE_SPEED 3.0    // metres a second, out of a shape that it was placed in
#define MOVER_MAX_AIR_SECONDS (1.0 / 30)

// One short piece of a move.
typedef struct Substep {
    Shapes shapes;
    const BodyMetrics* metrics;
    Bvh nearby;
    BvhNode nearby_nodes[MOVER_NEARBY];
} Substep;

// Picks the shapes that the body could meet within `reach` of its feet, so that the level is walked once a substep.
static void substep_begin(Substep* substep, const wend_level* level, const BodyMetrics* metrics, Vec feet,
                          double reach) {
    const double wide = metrics->radius + reach;
    const double deep = metrics->step + metrics->skin + reach * (1 + metrics->gradient);
    const wend_bounds bounds = bounds_around(vec_sub(feet, (Vec){wide, deep, wide}),
                                             vec_add(feet, (Vec){wide, metrics->headroom + deep, wide}));
    substep->metrics = metrics;
    substep->nearby = (Bvh){.items = substep->nearby_nodes};
    substep->shapes = (Shapes){level, &substep->nearby};
    for (BvhWalk walk = bvh_walk(&level->bvh, bounds); bvh_next(&walk);) {
        if (substep->nearby.count == MOVER_NEARBY) {
            substep->shapes = level_shapes(level);
            return;
        }
        BvhNode* node = &substep->nearby_nodes[substep->nearby.count++];
        *node = bvh_leaf(&walk);
        node->end = substep->nearby.count;
    }
}

// A little thinner than the capsule that routes are proven for, so that every proven route can be walked.
static Capsule mover_capsule(const BodyMetrics* metrics, Vec feet) {
    return (Capsule){vec_raise(feet, metrics->axis_low), vec_raise(feet, metrics->axis_high),
                     metrics->radius - 3 * metrics->skin};
}

// Moves the feet as far along as the capsule can go. False if that is not all the way.
static bool substep_sweep(const Substep* substep, Vec* feet, Vec translation, Hit* hit) {
    const bool stopped = wend__cast_capsule(substep->shapes, mover_capsule(substep->metrics, *feet), translation,
                                            substep->metrics->skin / 2, hit);
    *feet = vec_add_scaled(*feet, translation, hit->fraction);
    return !stopped;
}

// The height to stand at: that of the support beneath the feet, or else of the nearest within the radius.
static bool substep_find_support(const Substep* substep, Vec feet, Range heights, double* height) {
    const BodyMetrics* metrics = substep->metrics;
    Hit support;
    const bool found = wend__ground_beneath(substep->shapes, vec2_xz(feet), heights, metrics->min_normal_y, &support) ||
                       wend__ground_beside(substep->shapes, vec2_xz(feet), metrics->radius, heights,
                                           metrics->min_normal_y, &support.point);
    *height = support.point.y;
    return found;
}

// Feet that a ceiling holds below their support are grounded only beside the riser that they came up.
static bool substep_is_beside_riser(const Substep* substep, Vec feet) {
    static const Vec2 directions[8] = {{1, 0},  {0.7, 0.7},   {0, 1},  {-0.7, 0.7},
                                       {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}};
    const BodyMetrics* metrics = substep->metrics;
    const Range heights = {feet.y - metrics->step, feet.y + metrics->step + metrics->skin};
    for (uint32_t i = 0; i < 8; i++) {
        Hit support;
        if (wend__ground_beneath(substep->shapes, vec2_add_scaled(vec2_xz(feet), directions[i], metrics->radius),
                                 heights, metrics->min_normal_y, &support) &&
            support.point.y <= feet.y + metrics->tolerance) {
            return true;
        }
    }
    return false;
}

// Puts feet that have just moved horizontally by `moved` on the ground, or in the air where there is none. False, with
// the direction that is barred in `barrier`, where they may not stand at all.
static bool substep_settle(const Substep* substep, Mover* mover, Vec2 moved, Vec2* barrier) {
    const BodyMetrics* metrics = substep->metrics;
    const double reach = max_d(metrics->step, vec2_length(moved) * metrics->gradient) + 2 * metrics->skin;
    const Range heights = {mover->feet.y - reach, mover->feet.y + reach};
    double height = 0;
    Hit hit;
    if (!substep_find_support(substep, mover->feet, heights, &height)) {
        if (wend__ground_beneath(substep->shapes, vec2_xz(mover->feet), (Range){mover->feet.y, heights.high}, 0,
                                 &hit)) {
            *barrier = vec2_xz(hit.normal); // a face that is too steep
            return false;
        }
        *mover = (Mover){.feet = mover->feet, .footing = FOOTING_AIR};
        return true;
    }
    if (height != mover->feet.y && !substep_sweep(substep, &mover->feet, (Vec){0, height - mover->feet.y, 0}, &hit)) {
        *barrier = (Vec2){-moved.x, -moved.z};
        return mover->feet.y >= height - metrics->tolerance || substep_is_beside_riser(substep, mover->feet);
    }
    mover->feet.y = height;
    return true;
}

// What is left of a move along a barrier. Nothing, if that leads back or into the earlier barrier, as in a corner.
static Vec2 slide_along(Vec2 remaining, Vec2 barrier, Vec2 earlier_barrier, Vec2 wanted) {
    const double squared = vec2_dot(barrier, barrier);
    if (squared < 1e-12) {
        return (Vec2){0};
    }
    const Vec2 slid = vec2_add_scaled(remaining, barrier, -min_d(vec2_dot(remaining, barrier), 0) / squared);
    return vec2_dot(slid, earlier_barrier) < -1e-12 || vec2_dot(slid, wanted) <= 0 ? (Vec2){0} : slid;
}

// On steep stairs a wide capsule meets a nosing (the front edge of a tread) further up while the feet are still on a
// lower tread. This raises them towards the tread ahead, if what was hit goes on from that tread at a pitch that the
// body climbs.
static bool substep_mount_stairs(const Substep* substep, Mover* mover, const Hit* hit) {
    const BodyMetrics* metrics = substep->metrics;
    const Vec feet = mover->feet;
    const Range above = {feet.y + 2 * metrics->skin, feet.y + metrics->step + metrics->skin};
    Vec nosing;
    Hit overhead;
    if (mover->footing != FOOTING_GROUND ||
        !wend__ground_beside(substep->shapes, vec2_xz(feet), metrics->radius, above, metrics->min_normal_y, &nosing) ||
        hit->point.y - nosing.y >
            vec2_distance(vec2_xz(hit->point), vec2_xz(nosing)) * metrics->gradient + metrics->tolerance) {
        return false;
    }
    substep_sweep(substep, &mover->feet, (Vec){0, nosing.y - feet.y, 0}, &overhead);
    return mover->feet.y > feet.y + metrics->skin;
}

static void substep_walk(const Substep* substep, Mover* mover, Vec2 wanted) {
    Vec2 remaining = wanted;
    Vec2 earlier_barrier = {0};
    for (uint32_t i = 0; i < MOVER_MAX_SLIDES && vec2_dot(remaining, remaining) > 1e-18; i++) {
        Mover moved = *mover;
        Hit hit;
        const bool unhindered = substep_sweep(substep, &moved.feet, (Vec){remaining.x, 0, remaining.z}, &hit);
        const Vec2 way = {remaining.x * hit.fraction, remaining.z * hit.fraction};
        Vec2 barrier = {0};
        if (moved.footing == FOOTING_AIR || substep_settle(substep, &moved, way, &barrier)) {
            const bool rose = moved.feet.y > mover->feet.y + substep->metrics->skin;
            *mover = moved;
            remaining = vec2_sub(remaining, way);
            if (unhindered || rose ||
                (hit.normal.y > 1e-3 &&
                 substep_mount_stairs(substep, mover, &hit))) { // what stopped the capsule may be below it now
                continue;
            }
            barrier = vec2_xz(hit.normal);
        }
        remaining = slide_along(remaining, barrier, earlier_barrier, wanted);
        earlier_barrier = barrier;
    }
}

// Lands if a support lies between a step above the feet and `drop` below them.
static bool substep_land(const Substep* substep, Mover* mover, double drop) {
    double height = 0;
    const Range heights = {mover->feet.y - drop, mover->feet.y + substep->metrics->step};
    Vec feet = mover->feet;
    Hit hit;
    // A rim beside the feet does not catch them just above the ground that they are falling to.
    const Range within_step = {heights.low - substep->metrics->step, heights.high};
    if ((wend__ground_beneath(substep->shapes, vec2_xz(feet), within_step, substep->metrics->min_normal_y, &hit) &&
         hit.point.y < heights.low && mover->rise < 0) ||
        !substep_find_support(substep, feet, heights, &height) ||
        (!substep_sweep(substep, &feet, (Vec){0, height - feet.y, 0}, &hit) &&
         feet.y - height > substep->metrics->step)) {
        return false;
    }
    *mover = (Mover){.feet = feet, .footing = FOOTING_GROUND};
    return true;
}

static void substep_fall(const Substep* substep, Mover* mover, double seconds, double gravity) {
    const double rise = max_d(mover->rise - gravity * seconds, min_d(mover->rise, -MOVER_TERMINAL_SPEED));
    Vec remaining = {0, (mover->rise + rise) / 2 * seconds, 0};
    mover->rise = rise;
    if (remaining.y <= 0 && substep_land(substep, mover, -remaining.y)) {
        return;
    }
    Hit hit;
    for (uint32_t i = 0; i < MOVER_MAX_SLIDES; i++) {
        if (substep_sweep(substep, &mover->feet, remaining, &hit)) {
            return;
        }
        remaining = vec_scale(remaining, 1 - hit.fraction);
        remaining = vec_add_scaled(remaining, hit.normal, -vec_dot(remaining, hit.normal));
        if (rise > 0 || remaining.y > -1e-9) {
            break;
        }
    }
    mover->rise = 0; // a ceiling, or wedged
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
        substep_land(substep, mover, substep->metrics->step);
    }
}

void wend__mover_move(Mover* mover, const wend_level* level, const BodyMetrics* metrics, Vec2 wanted, double seconds,
                      double gravity) {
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
        const bool falls = mover->footing == FOOTING_AIR;
        if (mover->footing != FOOTING_UNKNOWN) {
            substep_walk(&substep, mover, (Vec2){wanted.x * share, wanted.z * share});
        }
        if (falls) {
            substep_fall(&substep, mover, seconds * share, gravity);
        }
        if (!vec_within(mover->feet, WEND_MAX_COORDINATE)) {
            *mover = (Mover){.feet = before.feet, .footing = before.footing};
        }
        if (mover->footing == before.footing && mover->rise == before.rise &&
            vec_distance(mover->feet, before.feet) <= 1e-5 * reach) {
            return; // every further substep would be the same
        }
    }
}
