// Judges a body at one place, with the audit's geometry. The runner and the soak share these definitions.
#ifndef WEND_TESTS_STANCE_H
#define WEND_TESTS_STANCE_H

#include "support/check.h"

#define STANCE_MARGIN 0.006 // metres: a few times the mover's skin

typedef struct Stance {
    const wend_level* level;
    wend_body body;
    wend_vec3 feet;
} Stance;

// The faults that the audit finds at one place.
typedef struct StanceFaults {
    wend_fault overlap; // its amount is 0 if the body is clear
    bool grounded;
    wend_fault ground;
} StanceFaults;

StanceFaults stance_audit(Stance stance);

// Whether the feet are under a surface, by more than the margin.
bool stance_is_covered(Stance stance);

// Whether the body is held in a crease: its feet are under nothing, and a short move to either side, along some line,
// would go into something. Such a body is rightly grounded, though the audit finds no support.
bool stance_is_held(Stance stance);

#endif
