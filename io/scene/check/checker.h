// What the parts of a scene's check share.
#ifndef WEND_IO_CHECKER_H
#define WEND_IO_CHECKER_H

#include "scene/description.h"
#include "wend/check.h"

struct wend_check {
    Arena arena;
    Buffer findings; // Of wend_finding.
};

// Waypoints, and for each the link that leads to it. `links` is null if there are none.
typedef struct Polyline {
    const wend_vec3* points;
    const wend_link* links;
    uint32_t count;
} Polyline;

// One that is sound while no door is shut, and no obstacle is there but those that are ground.
typedef struct Way {
    wend_finding finding; // Whose it is.
    Polyline line;
    bool planned; // Otherwise it is the only one that its NPCs will take.
} Way;

typedef struct Checker {
    wend_scene* scene;
    wend_check* check;
    Arena scratch;
    Compiled compiled; // A world of its own, without NPCs.
    wend_search* search;
    Buffer divides;
    Buffer ways; // Of Way. Kept only where a door or an obstacle could bar one.
    // Which are followed: by route or schedule, and then by walker.
    bool* walked;
    bool* followed;
    wend_status status; // The first failure sticks, and ends the check.
    wend_error* error;
} Checker;

// Keeps a status unless there has been a failure, and returns whether all is well.
bool wend__io_check_goes_on(Checker* checker, wend_status status);

// A finding at one point of the scene's file, about no route, schedule or NPC yet, and without its explanation.
wend_finding wend__io_finding_at(const Checker* checker, wend_finding_kind kind, wend_source source, Walker walker,
                                 wend_vec3 point);

void wend__io_add_finding(Checker* checker, const wend_finding* finding);

// Appends to a buffer in the scratch arena, unless there has been a failure.
void wend__io_check_keep(Checker* checker, Buffer* buffer, const void* item, size_t size);

// Takes the status of compiling a route or a schedule, and returns whether that worked. A missing path is no failure if
// it has a finding already.
bool wend__io_check_compiled(Checker* checker, wend_status status, const wend_error* cause);

// Searches for a finding's body and filter, and returns whether there is a path.
bool wend__io_check_search(Checker* checker, const wend_finding* finding, wend_vec3 from, wend_vec3 to,
                           wend_path* path);

// Whether a point snaps to a body's navgrid. `place` may be null.
bool wend__io_check_snap(const Checker* checker, uint32_t body, wend_vec3 point, wend_place* place);

// Adds the finding, explained, unless its `to` is on ground that its filter allows. Returns whether it is.
bool wend__io_check_ground(Checker* checker, wend_finding finding);

// Adds the finding, explained, unless a path leads from `start` to its `to`, and returns whether one does. Says nothing
// if an end is off the navgrid, since that has a finding of its own.
bool wend__io_check_way(Checker* checker, wend_finding finding, wend_vec3 start);

// Copies a way for wend__io_check_start.
void wend__io_keep_way(Checker* checker, Way way);

// Where a body that is put at a point comes onto the navgrid: it first falls to the ground, and then walks to what is
// near. Where it does not, this adds the finding, explained, and returns false.
bool wend__io_check_landing(Checker* checker, wend_finding finding, wend_place* entry);

// Fills `walked` and `followed`, and bakes what they need.
wend_status wend__io_find_uses(Checker* checker);

void wend__io_check_schedules(Checker* checker);

// The places that NPCs wander round or are sent to, with the doors open and the obstacles as the script has them by
// then. It comes last.
void wend__io_check_orders(Checker* checker);

// Brings the world to how the scene starts. Audits the routes in it, and finds the ways that are barred.
void wend__io_check_start(Checker* checker);

#endif
