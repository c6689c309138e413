// Why a body cannot stand somewhere or get somewhere, and what would fix that.
//
// Every value is measured in the level's shapes. Explaining a missing path bakes the part of the level round it several
// times, so these functions are for tools and messages, and not for every frame.
#ifndef WEND_EXPLAIN_H
#define WEND_EXPLAIN_H

#include "audit.h"
#include "navgrid.h"

enum {
    WEND_SENTENCE_CAPACITY = 256, ///< Bytes of an explanation's sentence, its terminator included.
};

/// What is wrong. Each value's comment says what an explanation's `measured` is, in metres unless it says otherwise.
typedef enum wend_cause {
    WEND_CAUSE_NONE = 0,          ///< Nothing is wrong.
    WEND_CAUSE_TOO_NARROW = 1,    ///< The width between walls or drops.
    WEND_CAUSE_TOO_LOW = 2,       ///< The headroom.
    WEND_CAUSE_TOO_STEEP = 3,     ///< The slope of the ground, or the pitch of stairs, in degrees.
    WEND_CAUSE_STEP_TOO_HIGH = 4, ///< The height of the riser.
    WEND_CAUSE_NO_GROUND = 5,     ///< The width of a gap, or the distance to the ground: 0 where there is none at all.
    WEND_CAUSE_BLOCKED = 6, ///< A shape is in the way. How deep the body is in it; 0 for a wall between two places.
} wend_cause;

typedef struct wend_explanation {
    wend_cause cause;
    wend_vec3 position; ///< Where it is wrong.
    float measured;     ///< What the level has there.
    float needed;       ///< The limit: a minimum for width or headroom, and a maximum for the other causes.
    uint32_t id;        ///< The shape at fault, or 0 where there is none.
    char problem[WEND_SENTENCE_CAPACITY]; ///< What is wrong, with the measures but without the place or the shape.
    char remedy[WEND_SENTENCE_CAPACITY];  ///< What would fix the problem.
    uint32_t reserved[9];
} wend_explanation;

/// Settings for the bakes that an explanation runs. Zero is the default for every field.
typedef struct wend_explain_options {
    wend_allocator allocator;
    wend_jobs jobs;
    uint64_t reserved[4];
} wend_explain_options;

/// Says why a point does not snap to walkable ground within 1 m. The cause is NONE if it does.
WEND_API wend_status wend_explain_point(const wend_navgrid* navgrid, wend_vec3 point, wend_explanation* explanation,
                                        wend_error* error);

/// Says why no path joins two points. The cause is NONE if a path exists. If an end is off the navgrid, the explanation
/// is about that end. Otherwise it describes the first obstruction on the path of a body that is slightly thinner,
/// lower or better at climbing. If no such body gets through, it describes what lies where the two connected parts come
/// nearest. Other obstructions may lie beyond the one described. `options` may be null.
WEND_API wend_status wend_explain_path(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                                       const wend_explain_options* options, wend_explanation* explanation,
                                       wend_error* error);

/// Explains a fault that wend_audit_polyline found, given the same level, body and points.
WEND_API wend_status wend_explain_fault(const wend_level* level, const wend_body* body, const wend_vec3* points,
                                        uint32_t point_count, const wend_fault* fault, wend_explanation* explanation,
                                        wend_error* error);

/// A cause in words: "none", "too-narrow", "too-low", "too-steep", "step-too-high", "no-ground" or "blocked".
WEND_API const char* wend_cause_name(wend_cause cause);

#endif
