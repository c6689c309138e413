// Refining the plain legs at the end of a course: with halts for the doors that its NPCs open, and then by their gait.
// The functions that return bool are false if memory ran out, and then leave the course fit only to be released.
#ifndef WEND_ROUTE_REFINE_H
#define WEND_ROUTE_REFINE_H

#include "route/course.h"

// The cosine of the sharpest turn for which a person does not halt at a stop.
#define PASSING_TURN (-0.35)

// The way that an NPC faces, as far as that is known.
typedef struct Bearing {
    uint16_t heading;
    uint16_t doubt; // the angle by which it may be off, up to HALF_TURN
} Bearing;

#define NO_BEARING ((Bearing){0, HALF_TURN})

// What the refined legs must fit between. A whole route needs none of it, since its stops say.
typedef struct Refining {
    Boundary entry, exit;
    Bearing bearing; // at the start
    bool is_join;    // the legs may end more slowly than `exit`
    bool may_brake;  // the legs first come to rest if `entry` is too fast for them

    // An end that yields is not forced to its speed. It is changed here, to be fixed at a speed that suits the legs or
    // to be at rest, and the caller must then have the legs beyond it meet that.
    bool entry_yields, exit_yields;
} Refining;

// Refines the legs from `first` on. For a whole route `first` is 1 and `refining` is null, and the legs that its stops
// and its loop name are then found again.
bool wend__course_refine(Course* course, const Layout* layout, uint32_t first, Refining* refining);

// Whether a layout refines anything.
static inline bool layout_refines(const Layout* layout) {
    return layout->gait != NULL || (layout->grid != NULL && layout->grid->live->overlay->props.opening_count > 0);
}

// What legs that end, or begin, beside a leg of a gait's course must meet. `speed` is what the course is shaped for.
Boundary wend__leg_end_boundary(const Leg* leg, double speed);
Boundary wend__leg_start_boundary(const Leg* leg, double speed);

// The first leg after `leg` that is not a wait at a stop. Null at the end of the course.
const Leg* wend__course_leg_onward(const Course* course, uint32_t leg);

// Appends a halt in which an NPC turns on the spot, and waits for at least `wait`. Nothing is added if neither is
// needed.
bool wend__course_add_turn(Course* course, const Layout* layout, Bearing bearing, uint16_t heading, wend_ticks wait,
                           uint32_t stop);

// The two stages. Each reads the plain legs from the layout's memory, and appends to the course.
bool wend__course_add_door_halts(Course* course, const Layout* layout);
bool wend__course_add_shaped(Course* course, const Layout* layout, Refining* refining);

// Sets `doorway` on the legs from `first` on that need a door to be held open.
void wend__course_flag_doorways(Course* course, const wend_navgrid* grid, uint32_t filter, uint32_t first);

// Where to stand to open the door that is nearest to some feet.
Vec2 wend__door_front(const wend_navgrid* grid, uint32_t filter, Vec feet);

// Invalidates the legs that a shut door blocks for a filter. True if there are any.
bool wend__course_invalidate_at_doors(Course* course, const wend_navgrid* grid, uint32_t filter);

// Whether a body on a leg would touch a door.
static inline bool leg_meets_door(const Leg* leg, const Prop* door, const wend_navgrid* grid) {
    const BodyMetrics* metrics = &grid->metrics;
    return leg_may_touch(leg, &door->placed->bounds, (float)metrics->radius) &&
           wend__leg_is_near(leg, grid->live->overlay, level_shapes(door->placed), metrics_door_axis(metrics),
                             metrics_way_radius(metrics));
}

// Whether a slot of the props holds a shut door, which may be held open.
static inline bool prop_is_shut_door(const Prop* prop) {
    return prop->kind == PROP_DOOR && prop->shut;
}

#endif
