// Rising, falling, sliding down steep faces, and landing.
//
// A mover gains no energy in the air. Its speed downward is never more than the height that it has lost would give it,
// so that speed tells how far it is below the top of its flight, and it lands on nothing higher.
#include "mover/substep.h"

#define MOVER_TERMINAL_SPEED 55.0     // metres a second
#define MOVER_LEAST_SLIDE_SPEED 1.0   // metres a second, so that nothing balances on an edge
#define MOVER_CEILING_NORMAL_Y (-0.5) // a face that looks down more than this ends a jump
#define MOVER_LEVEL_CREASE 0.02       // the sine of the steepest crease that counts as level
#define MOVER_SHALLOW_CREASE 0.9      // the cosine between two normals, above which only a level crease holds
#define MOVER_LEAN_OUT 1e-7           // by which a slide leaves a face, so that rounding does not stop it

// The faces and edges that a body touches at one place, newest last.
typedef struct Contacts {
    Vec normals[MOVER_MAX_SLIDES];
    uint32_t count;
} Contacts;

bool wend__substep_land(const Substep* substep, Mover* mover, Range heights) {
    const BodyMetrics* metrics = substep->metrics;
    Vec feet = mover->feet;
    Hit top;
    const Range column = {heights.low - metrics->step, feet.y + mover_step(metrics)};
    if (wend__ground_beneath(substep->shapes, vec2_xz(feet), column, 0, &top)) {
        if (top.normal.y >= metrics->min_normal_y) {
            // A rim beside the feet does not catch them just above the ground that they are falling to.
            if (top.point.y < heights.low && mover->rise < 0) {
                return false;
            }
            heights.high = max_d(heights.high, top.point.y);
        } else if (top.point.y <= feet.y + metrics->skin) {
            heights.low = max_d(heights.low, top.point.y); // what a steep face covers is out of reach
        }
    }
    Vec2 barrier;
    if (wend__substep_stand(substep, &feet, heights, &barrier) != STANDING_FIRM || feet.y > heights.high) {
        return false;
    }
    *mover = (Mover){.feet = feet, .footing = FOOTING_GROUND};
    return true;
}

static bool contacts_allow(const Contacts* contacts, Vec direction) {
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (vec_dot(contacts->normals[i], direction) < -1e-9) {
            return false;
        }
    }
    return true;
}

// A way down, as a unit vector: along one contact, or else along a crease of two, if the sine of that crease's slope is
// more than `holding`. False if there is none.
static bool contacts_find_way_down(const Contacts* contacts, double holding, Vec* way) {
    const Vec* normals = contacts->normals;
    for (uint32_t i = contacts->count; i-- > 0;) {
        const Vec downhill = vec_add_scaled((Vec){0, -1, 0}, normals[i], normals[i].y);
        *way = vec_unit(vec_length(downhill) > 1e-6 ? downhill : vec_cross(normals[i], (Vec){0.6, 0, 0.8}));
        *way = vec_add_scaled(*way, normals[i], MOVER_LEAN_OUT);
        if (contacts_allow(contacts, *way)) {
            return true;
        }
    }
    for (uint32_t i = 1; i < contacts->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            const Vec crease = vec_cross(normals[i], normals[k]);
            if (vec_length(crease) > 1e-9) {
                *way = vec_scale(vec_unit(crease), crease.y > 0 ? -1 : 1);
                *way = vec_add_scaled(*way, vec_add(normals[i], normals[k]), MOVER_LEAN_OUT);
                const bool is_shallow = vec_dot(normals[i], normals[k]) > MOVER_SHALLOW_CREASE;
                if (-way->y > (is_shallow ? MOVER_LEVEL_CREASE : holding) && contacts_allow(contacts, *way)) {
                    return true;
                }
            }
        }
    }
    return false;
}

// The sine of the steepest crease that holds a body. That is the body's slope, unless it can slide down to the ground.
static double substep_holding_sine(const Substep* substep, Vec feet) {
    const BodyMetrics* metrics = substep->metrics;
    Hit top;
    const bool over_ground =
        wend__ground_beneath(substep->shapes, vec2_xz(feet), (Range){feet.y - metrics->step, feet.y}, 0, &top) &&
        top.normal.y >= metrics->min_normal_y;
    return over_ground ? MOVER_LEVEL_CREASE : metrics->gradient * metrics->min_normal_y;
}

// Grounds a mover that can go no lower. Feet that are under a surface first come out on top of it, if there is room.
static void substep_hold(const Substep* substep, Mover* mover) {
    Vec feet = mover->feet;
    Hit cover;
    if (substep_find_cover(substep, feet, &cover) && substep_come_out(substep, &feet, &cover)) {
        mover->feet = feet;
    } else {
        *mover = (Mover){.feet = mover->feet, .footing = FOOTING_GROUND};
    }
}

bool wend__substep_descend(const Substep* substep, Mover* mover, double drop, double least_slide) {
    const double skin = substep->metrics->skin;
    Contacts contacts = {.count = 0};
    Vec way = {0, -1, 0};
    double length = drop;
    for (uint32_t i = 0; i < MOVER_MAX_SLIDES; i++) {
        Hit hit;
        if (substep_sweep_in_air(substep, &mover->feet, vec_scale(way, length), &hit)) {
            return i > 0;
        }
        if (wend__substep_land(substep, mover, (Range){mover->feet.y - 16 * skin, mover->feet.y + skin})) {
            break;
        }
        contacts.count = length * hit.fraction > skin ? 0 : contacts.count;
        contacts.normals[contacts.count++] = hit.normal;
        if (!contacts_find_way_down(&contacts, contacts.count > 1 ? substep_holding_sine(substep, mover->feet) : 0,
                                    &way)) {
            substep_hold(substep, mover);
            break;
        }
        drop *= 1 - hit.fraction;
        length = max_d(-way.y * drop, least_slide);
        least_slide = max_d(least_slide / 2, 2 * skin);
    }
    return true;
}

static void substep_rise(const Substep* substep, Mover* mover, double height) {
    Vec remaining = {0, height, 0};
    Hit hit;
    for (uint32_t i = 0; i < MOVER_MAX_SLIDES; i++) {
        if (substep_sweep(substep, &mover->feet, remaining, &hit)) {
            return;
        }
        if (hit.normal.y < MOVER_CEILING_NORMAL_Y) {
            break;
        }
        remaining = vec_scale(remaining, 1 - hit.fraction);
        remaining = vec_add_scaled(remaining, hit.normal, -vec_dot(remaining, hit.normal) * (1 + MOVER_LEAN_OUT));
    }
    mover->rise = min_d(mover->rise, 0);
}

void wend__substep_fall(const Substep* substep, Mover* mover, double seconds, double gravity) {
    const Mover before = *mover;
    const double squared = before.rise * before.rise;
    mover->rise = max_d(before.rise - gravity * seconds, min_d(before.rise, -MOVER_TERMINAL_SPEED));
    const double drop = -(before.rise + mover->rise) / 2 * seconds;
    if (drop < 0 || mover->rise > 0) { // a step that takes no time does not end a jump
        substep_rise(substep, mover, -drop);
        return;
    }
    const double step = substep->metrics->step;
    const double below_top = squared < 2 * gravity * step ? squared / (2 * gravity) : step;
    const Range heights = {before.feet.y - drop, before.feet.y + below_top + substep->metrics->skin};
    if (!wend__substep_land(substep, mover, heights) && drop > 0 &&
        wend__substep_descend(substep, mover, drop, MOVER_LEAST_SLIDE_SPEED * seconds) &&
        mover->footing == FOOTING_AIR) {
        const double lost = max_d(before.feet.y - mover->feet.y, 0);
        mover->rise = max_d(mover->rise, -sqrt(squared + 2 * gravity * lost));
    }
}
