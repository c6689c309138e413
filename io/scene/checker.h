// What the parts of a scene's check share.
#ifndef WEND_IO_CHECKER_H
#define WEND_IO_CHECKER_H

#include "scene/description.h"
#include "wend/check.h"

typedef struct Checker {
    wend_scene* scene;
    wend_check* check;
    Arena scratch;
    Buffer divides;
    // Which are followed: by route or schedule, and then by body.
    bool* walked;
    bool* followed;
    wend_status status; // The first failure sticks, and ends the check.
    wend_error* error;
} Checker;

// Keeps a status unless there has been a failure, and returns whether all is well.
bool wend_io_check_goes_on(Checker* checker, wend_status status);

// A finding at one point of the scene's file, about no route, schedule or NPC yet, and without its explanation.
wend_finding wend_io_finding_at(const Checker* checker, wend_finding_kind kind, wend_source source, uint32_t body,
                                wend_vec3 point);

void wend_io_add_finding(Checker* checker, const wend_finding* finding);

// Whether a point snaps to a body's navgrid. `place` may be null.
bool wend_io_check_snap(const Checker* checker, uint32_t body, wend_vec3 point, wend_place* place);

// Adds the finding, explained, unless its `to` is on the ground. Returns whether it is.
bool wend_io_check_ground(Checker* checker, wend_finding finding);

// Adds the finding, explained, unless a path leads from `start` to its `to`. Says nothing if an end is off the navgrid,
// since that has a finding of its own.
void wend_io_check_way(Checker* checker, wend_finding finding, wend_vec3 start);

// Fills `walked` and `followed`.
wend_status wend_io_find_uses(Checker* checker);

void wend_io_check_schedules(Checker* checker);

// The places that NPCs wander round or are sent to.
void wend_io_check_orders(Checker* checker);

#endif
