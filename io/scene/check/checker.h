// What the parts of a scene's check share.
#ifndef WEND_IO_CHECKER_H
#define WEND_IO_CHECKER_H

#include "scene/description.h"
#include "wend/check.h"

struct wend_check {
    Arena arena;
    Buffer findings; // Of wend_finding.
};

// Waypoints, each with the off-mesh link that leads to it. `links` is null for a line without links.
typedef struct Polyline {
    const wend_vec3* points;
    const wend_link* links;
    uint32_t count;
} Polyline;

// A path that NPCs need. It was found with every door open and no obstacles but those walked on as ground, and is kept
// to see whether the scene's starting doors and obstacles bar it.
typedef struct Way {
    wend_finding finding; // Names the route, schedule or NPC that needs the path.
    Polyline line;
    bool planned; // False for a plain route, whose NPCs take this line or none.
} Way;

typedef struct Checker {
    wend_scene* scene;
    wend_check* check;
    Arena scratch;
    Compiled compiled; // The check's own world, without NPCs.
    wend_search* search;
    Buffer divides; // Of Divide: why two parts of a navgrid do not join, kept for the next leg between them.
    Buffer ways;    // Of Way. Kept only where a door or an obstacle could bar one.
    // Whether a walker uses a route (`walked`) or a schedule (`followed`). Indexed by wend__io_walker_cell.
    bool* walked;
    bool* followed;
    wend_status status; // The first failure sticks, and ends the check.
    wend_error* error;
} Checker;

// Records a status, unless the check has already failed. Returns whether the check can go on.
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

// Whether a finding's `to` is on ground that its filter allows. If not, adds the finding with an explanation.
bool wend__io_check_ground(Checker* checker, wend_finding finding);

// Whether a path leads from `start` to a finding's `to`. If not, adds the finding with an explanation, unless an end is
// off the navgrid, which has a finding of its own.
bool wend__io_check_way(Checker* checker, wend_finding finding, wend_vec3 start);

// Copies a way for wend__io_check_start.
void wend__io_keep_way(Checker* checker, Way way);

// Finds where a body that is put at a point enters the navgrid: it falls to the ground, and then walks to the navgrid
// nearby. If it cannot, adds the finding with an explanation and returns false.
bool wend__io_check_landing(Checker* checker, wend_finding finding, wend_place* entry);

// Fills `walked` and `followed`, and bakes the navgrids of the bodies in use.
wend_status wend__io_find_uses(Checker* checker);

void wend__io_check_schedules(Checker* checker);

// Finds the turns that are too tight for the NPCs that are carts.
void wend__io_check_carts(Checker* checker);

// Checks the places that NPCs wander round or are sent to, with the doors open and the obstacles as the script has them
// by then. It must be the last part of a check.
void wend__io_check_orders(Checker* checker);

// Brings the world to how the scene starts. Audits the routes in it, and finds the ways that are barred.
void wend__io_check_start(Checker* checker);

#endif
