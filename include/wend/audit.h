// The audit checks wend's promise, that a body on a path is clear of every shape and on the ground, against the level's
// raw shapes.
//
// The audit has its own double-precision geometry and never reads a navgrid, so it cannot share a mistake with the
// bake. It is slow and thorough: use it in tests and tools.
#ifndef WEND_AUDIT_H
#define WEND_AUDIT_H

#include "body.h"
#include "level.h"

typedef enum wend_fault_kind {
    WEND_FAULT_OVERLAP = 0,   ///< The capsule overlaps a shape by more than 1 cm.
    WEND_FAULT_FLOATING = 1,  ///< The feet are above their support.
    WEND_FAULT_SUNK = 2,      ///< The feet are below their support.
    WEND_FAULT_TOO_STEEP = 3, ///< The only surface at the feet is steeper than the body's slope.
    WEND_FAULT_NO_GROUND = 4, ///< Nothing is within a step of the feet.
} wend_fault_kind;

/// The place on one segment where the body overlaps a shape most, or where it is furthest from being grounded.
typedef struct wend_fault {
    wend_fault_kind kind;
    uint32_t segment;   ///< The index of the polyline's point at which the segment starts.
    wend_vec3 position; ///< The feet.
    float amount;       ///< Metres of overlap, or from the feet to the support; degrees if too steep; else 0.
    uint32_t id;        ///< The shape at fault, or 0 where there is none.
    uint32_t reserved[3];
} wend_fault;

/// Checks that a body whose feet follow a polyline is clear and grounded all the way. A polyline of one point checks
/// that place. Sets `fault_count` to the number of faults, at most two a segment, and writes the first `capacity` of
/// them.
WEND_API wend_status wend_audit_polyline(const wend_level* level, const wend_body* body, const wend_vec3* points,
                                         uint32_t point_count, wend_fault* faults, uint32_t capacity,
                                         uint32_t* fault_count, wend_error* error);

/// As wend_audit_polyline, for the quadratic Bézier curve that a leg with an acceleration follows. For a wend_leg that
/// lasts `t` seconds, `control` is `end - velocity * t / 2`. The curve is checked as chords that are within 0.5 mm of
/// it, and a fault's `segment` is that of its chord.
WEND_API wend_status wend_audit_curve(const wend_level* level, const wend_body* body, wend_vec3 from, wend_vec3 control,
                                      wend_vec3 to, wend_fault* faults, uint32_t capacity, uint32_t* fault_count,
                                      wend_error* error);

/// A fault's kind in words: "overlap", "floating", "sunk", "too-steep" or "no-ground".
WEND_API const char* wend_fault_kind_name(wend_fault_kind kind);

#endif
