#include "support/stance.h"

#define NEEDLE_RADIUS 0.03

StanceFaults stance_audit(Stance stance) {
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(stance.level, &stance.body, &stance.feet, 1, faults, 2, &count, &last_error));
    StanceFaults found = {.grounded = true};
    for (uint32_t i = 0; i < count; i++) {
        if (faults[i].kind == WEND_FAULT_OVERLAP) {
            found.overlap = faults[i];
        } else {
            found.grounded = false;
            found.ground = faults[i];
        }
    }
    return found;
}

// How deep a level reaches into an upright capsule whose axis goes from `low` to `high` above the feet. The audit
// reports no less than a centimetre.
static double capsule_overlap(Stance stance, double low, double high, double radius) {
    const double step = 0.001;
    const wend_body body = {.radius = (float)radius,
                            .height = (float)(high - low + 2 * radius + step),
                            .step = (float)step,
                            .ground_tolerance = (float)step};
    return stance_audit((Stance){stance.level, body, plus(stance.feet, xyz(0, low - radius - step, 0))}).overlap.amount;
}

static bool feet_are_covered(Stance stance, double depth) {
    return capsule_overlap(stance, depth, stance.body.step + stance.body.radius, NEEDLE_RADIUS) > NEEDLE_RADIUS - 1e-5;
}

static double fat_overlap(Stance stance) {
    const wend_body body = stance.body;
    const double low = body.step + body.radius;
    return capsule_overlap(stance, low, fmax(low, body.height - body.radius), body.radius + 0.02);
}

bool stance_is_covered(Stance stance) {
    return feet_are_covered(stance, STANCE_MARGIN);
}

bool stance_is_held(Stance stance) {
    const double touching = 0.0236; // of the fat capsule, where the mover's own has sunk in as far as it may
    for (int degrees = 0; degrees < 180; degrees += 5) {
        int sides = 0;
        for (int side = 0; side < 2; side++) {
            Stance moved = stance;
            moved.feet = plus(stance.feet, yawed(xyz(0.03, 0, 0), degrees + 180 * side));
            sides += fat_overlap(moved) > touching || feet_are_covered(moved, 0);
        }
        if (sides == 2) {
            return !stance_is_covered(stance);
        }
    }
    return false;
}
