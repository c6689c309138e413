// Shaping a course's plain legs by a gait.
//
// The legs are cut into sections, at each stop and at anything that is not a plain move. Every section becomes strokes.
// The strokes of all sections get their speeds together, so an NPC may pass through a stop without halting. Last, they
// are laid as eased legs, with a halt wherever the NPC must turn on the spot.
#include "base/error.h"
#include "nav/sector.h"
#include "route/refine.h"
#include "wend/audit.h"

// Metres that a stroke from rest to rest must go in XZ for the NPC to turn to it.
#define LEAST_FACED 0.035

// An end that is too fast yields to this share of the speed that it could have, since its curves then change a little.
#define YIELDED_SHARE 0.95

// An NPC sets out once its facing is within this angle of its way.
enum {
    SETTING_OUT_ANGLE = HALF_TURN / 18
};

// Marks an arrival, among the legs that are set aside, at which the NPC has been found to need a halt.
#define LEG_MUST_HALT LEG_INVALIDATING

enum {
    SHAPING_ROUNDS = 4
};

typedef struct Shaping {
    Course* course;
    const Layout* layout;
    const Refining* refining; // null for a whole route
    Shaper shaper;
    Leg* legs; // the plain ones, from 1 on
    uint32_t count;
    uint32_t loop_stroke; // the stroke that the last leads on to without a halt, or NO_INDEX
    bool brakes;          // the legs come to rest before they go their way
    bool must_redo;       // a section has had to halt at a stop that its neighbour passes through
    Bearing bearing;      // at the end of the legs that have been laid
} Shaping;

static bool leg_is_shaped_now(const Leg* leg) {
    return !leg_is_invalid(leg) &&
           ((leg->kind == LEG_HALT && !leg_awaits_ride(leg)) || (leg->kind == LEG_MOVE && leg_length(leg) > 0));
}

static uint32_t shaping_section_end(const Shaping* shaping, uint32_t first) {
    while (!shaping->legs[first].arrives && first + 1 < shaping->count &&
           leg_is_shaped_now(&shaping->legs[first + 1])) {
        first++;
    }
    return first;
}

// The arrival that stands for both of those at the first stop of a loop.
static uint32_t shaping_main_arrival(const Shaping* shaping, uint32_t arrival) {
    return arrival + 1 == shaping->course->loop_leg ? shaping->count - 1 : arrival;
}

// How a route passes the stop at the end of a leg: halfway between the directions in which it comes and goes.
static Boundary shaping_stop_boundary(const Shaping* shaping, uint32_t arrival) {
    const Leg* in = &shaping->legs[shaping_main_arrival(shaping, arrival)];
    const uint32_t next =
        in + 1 < shaping->legs + shaping->count ? (uint32_t)(in - shaping->legs) + 1 : shaping->course->loop_leg;
    const Leg* out = &shaping->legs[next];
    while (next != 0 && out->kind == LEG_STAND && !out->arrives && out + 1 < shaping->legs + shaping->count) {
        out++;
    }
    if (next == 0 || in->kind != LEG_MOVE || out->kind != LEG_MOVE || !in->turns || !out->turns) {
        return (Boundary){.kind = BOUNDARY_REST};
    }
    const Vec2 ways[2] = {vec2_unit(vec2_xz(leg_tangent(in))), vec2_unit(vec2_xz(leg_tangent(out)))};
    const Vec2 sum = vec2_add_scaled(ways[0], ways[1], 1);
    const bool passes = out == &shaping->legs[next] && (in->flags & LEG_MUST_HALT) == 0 &&
                        (gait_is_cart(shaping->layout->gait) || vec2_dot(ways[0], ways[1]) > PASSING_TURN);
    return (Boundary){passes ? BOUNDARY_PASSING : BOUNDARY_REST,
                      vec2_length(sum) > 0.05 ? vec2_unit(sum) : vec2_left(ways[0]), 0, false};
}

// The arrival that a section sets out from, or NO_INDEX if it follows something else.
static uint32_t shaping_arrival_before(const Shaping* shaping, uint32_t first) {
    uint32_t leg = first - 1;
    while (leg > 0 && leg_stands(&shaping->legs[leg]) && !shaping->legs[leg].arrives) {
        leg--;
    }
    return shaping->refining == NULL && shaping->legs[leg].arrives ? leg : NO_INDEX;
}

// A section that cannot meet the direction at a stop halts there, and so must the section on the other side.
static void shaping_note_halt(Shaping* shaping, uint32_t arrival, Boundary boundary, double limit) {
    if (arrival != NO_INDEX && boundary.kind == BOUNDARY_PASSING && limit == 0) {
        shaping->legs[shaping_main_arrival(shaping, arrival)].flags |= LEG_MUST_HALT;
        shaping->must_redo = true;
    }
}

// Whether plain legs lead through a door that bars them. They are then shaped as if it were open, and made invalid.
static bool legs_are_barred(const Layout* layout, const Leg* first, const Leg* last) {
    const Props* props = &layout->grid->live->overlay->props;
    for (uint32_t i = 0; i < props->door_slots.count && layout->rules.doors != DOORS_BAR; i++) {
        const Prop* door = props_door(props, i);
        for (const Leg* leg = first;
             leg <= last && prop_is_shut_door(door) && !prop_opens_for(door, layout->rules.filter); leg++) {
            if (leg_meets_door(leg, door, layout->grid)) {
                return true;
            }
        }
    }
    return false;
}

static bool shaping_take_points(Shaping* shaping, uint32_t first, uint32_t last) {
    const Layout* layout = shaping->layout;
    ShaperMemory* memory = shaping->shaper.memory;
    memory->points.count = 0;
    if (!ARRAY_RESERVE(layout->allocator, memory->points, last - first + 2)) {
        return false;
    }
    memory->points.items[memory->points.count++] = (TautPoint){.at = shaping->legs[first - 1].end};
    for (const Leg* leg = &shaping->legs[first]; leg <= &shaping->legs[last]; leg++) {
        TautPoint* point = &memory->points.items[memory->points.count - 1];
        if (leg->kind == LEG_HALT) {
            point->wait += leg_duration(leg);
            point->front = wend__door_front(layout->grid, layout->rules.filter, vec_from(leg->end));
        } else {
            memory->points.items[memory->points.count++] = (TautPoint){.at = leg->end};
        }
    }
    const bool is_barred = layout->grid != NULL && legs_are_barred(layout, &shaping->legs[first], &shaping->legs[last]);
    shaping->shaper.rules =
        (Rules){.filter = layout->rules.filter, .doors = is_barred ? DOORS_IGNORED : DOORS_BAR, .halts = true};
    return true;
}

static bool shaping_add_section(Shaping* shaping, uint32_t first, uint32_t last) {
    const Refining* refining = shaping->refining;
    const uint32_t from = shaping_arrival_before(shaping, first);
    const uint32_t to = refining == NULL && shaping->legs[last].arrives ? last : NO_INDEX;
    const Boundary rest = {.kind = BOUNDARY_REST};
    Boundary entry = refining != NULL && first == 1 ? refining->entry : rest;
    Boundary exit = refining != NULL && last + 1 == shaping->count ? refining->exit : rest;
    entry.brakes = shaping->brakes && entry.kind == BOUNDARY_FIXED;
    entry = from != NO_INDEX ? shaping_stop_boundary(shaping, from) : entry;
    entry.kind = shaping->legs[first].kind == LEG_HALT ? BOUNDARY_REST : entry.kind;
    exit = to != NO_INDEX ? shaping_stop_boundary(shaping, to) : exit;
    ShaperMemory* memory = shaping->shaper.memory;
    const uint32_t first_stroke = memory->strokes.count;
    if (!shaping_take_points(shaping, first, last)) {
        return false;
    }
    if (memory->points.count < 2) {
        return true;
    }
    if (!wend__shaper_shape(&shaping->shaper, entry, exit)) {
        return false;
    }
    for (uint32_t i = first_stroke; i < memory->strokes.count; i++) {
        memory->strokes.items[i].tag = first;
    }
    shaping_note_halt(shaping, from, entry, memory->strokes.items[first_stroke].limits[0]);
    shaping_note_halt(shaping, to, exit, memory->strokes.items[memory->strokes.count - 1].limits[1]);
    if (refining == NULL && first == shaping->course->loop_leg &&
        leg_is_shaped_now(&shaping->legs[shaping->count - 1])) {
        shaping->loop_stroke = first_stroke;
    }
    return true;
}

static bool shaping_add_sections(Shaping* shaping) {
    shaping->shaper.memory->strokes.count = 0;
    shaping->loop_stroke = NO_INDEX;
    shaping->must_redo = false;
    for (uint32_t i = 1; i < shaping->count; i++) {
        if (leg_is_shaped_now(&shaping->legs[i])) {
            const uint32_t first = i;
            i = shaping_section_end(shaping, first);
            if (!shaping_add_section(shaping, first, i)) {
                return false;
            }
        }
    }
    return true;
}

bool wend__course_add_turn(Course* course, const Layout* layout, Bearing bearing, uint16_t heading, wend_ticks wait,
                           uint32_t stop) {
    const uint32_t angle = min_u(headings_apart(bearing.heading, heading) + bearing.doubt, HALF_TURN);
    const double share = sqrt((double)angle / HALF_TURN) - sqrt((double)SETTING_OUT_ANGLE / HALF_TURN);
    const wend_ticks turn = wend_ticks_from_seconds(share * gait_half_turn_seconds(layout->gait));
    Leg halt = wend__course_next_still_leg(course, LEG_HALT, stop);
    halt.waited += turn > wait ? turn : wait;
    halt.heading = heading;
    halt.turns = true;
    halt.doorway = wait > 0;
    return (turn <= 0 && wait == 0) || ARRAY_PUSH(layout->allocator, course->legs, halt);
}

// Appends an eased leg that takes some seconds at the speed that the course is shaped for. `along` is the share of its
// chord at which its control point lies.
static bool shaping_add_leg(const Shaping* shaping, Leg leg, double seconds, double along) {
    const Leg* last = course_last_leg(shaping->course);
    leg.distance = last->distance + max_d(seconds * shaping->shaper.speed, LEAST_LEG);
    leg.waited = last->waited;
    leg.tally = last->tally + 1;
    leg_set_ease(&leg, 1 + (uint32_t)floor_i(clamp_d(along, 0, 1) * LEG_EASE_STEPS + 0.5));
    return ARRAY_PUSH(shaping->layout->allocator, shaping->course->legs, leg);
}

static bool shaping_lay_curve(Shaping* shaping, const Stroke* stroke, Leg leg) {
    const Vec2 from = vec2_xz(vec_from(course_last_leg(shaping->course)->end));
    const Vec2 chord = vec2_sub(vec2_xz(vec_from(stroke->end)), from);
    const Vec2 control = vec2_scale(vec2_sub(stroke->control, from), 1 / max_d(vec2_dot(chord, chord), 1e-18));
    leg.end = stroke->end;
    leg.kind = LEG_CURVE;
    leg.heading = (uint16_t)floor_i((clamp_d(vec2_cross(chord, control), -1.99, 1.99) + 2) * LEG_BEND_STEPS + 0.5);
    shaping->bearing = (Bearing){heading_of(vec2_sub(vec2_xz(vec_from(stroke->end)), stroke->control)), 0};
    return shaping_add_leg(shaping, leg, stroke->length / stroke->speeds[0], vec2_dot(chord, control));
}

static bool shaping_lay_straight(Shaping* shaping, const Stroke* stroke, Leg leg) {
    const Vec from = vec_from(course_last_leg(shaping->course)->end);
    const Vec2 way = vec2_xz(vec_sub(vec_from(stroke->end), from));
    const bool rests = stroke->speeds[0] == 0;
    leg.turns =
        vec2_length(way) > max_d(rests && stroke->speeds[1] == 0 ? LEAST_FACED : LEAST_LEG, stroke->length / 50);
    leg.heading = leg.turns ? heading_of(way) : shaping->bearing.heading;
    bool ok =
        !rests || (!leg.turns && stroke->wait == 0) ||
        wend__course_add_turn(shaping->course, shaping->layout, shaping->bearing, leg.heading, stroke->wait, leg.stop);
    shaping->bearing = leg.turns ? (Bearing){leg.heading, 0} : shaping->bearing;
    Ramp ramps[3];
    const uint32_t count = wend__stroke_ramps(&shaping->shaper, stroke, ramps);
    for (uint32_t i = 0; i < count && ok; i++) {
        leg.end = i + 1 < count ? vec_round(vec_lerp(from, vec_from(stroke->end), ramps[i].until)) : stroke->end;
        const double length = vec_distance(vec_from(course_last_leg(shaping->course)->end), vec_from(leg.end));
        const double sum = ramps[i].speeds[0] + ramps[i].speeds[1];
        ok = shaping_add_leg(shaping, leg, 2 * length / sum, ramps[i].speeds[0] / sum);
    }
    return ok;
}

// Lays the strokes, from `*next` on, of the section that starts at a leg.
static bool shaping_lay_section(Shaping* shaping, uint32_t first, uint32_t last, uint32_t* next) {
    const ShaperMemory* memory = shaping->shaper.memory;
    Course* course = shaping->course;
    const Leg* plain = &shaping->legs[last];
    const uint32_t first_laid = course->legs.count;
    const Leg blank = {.stop = plain->stop};
    bool ok = true;
    for (; ok && *next < memory->strokes.count && memory->strokes.items[*next].tag == first; ++*next) {
        const Stroke* stroke = &memory->strokes.items[*next];
        ok = (stroke->curves ? shaping_lay_curve : shaping_lay_straight)(shaping, stroke, blank);
    }
    uint8_t flags = 0;
    for (uint32_t i = first; i <= last; i++) {
        flags |= shaping->legs[i].flags & (uint8_t)~LEG_MUST_HALT;
    }
    for (uint32_t i = first_laid; i < course->legs.count; i++) {
        course->legs.items[i].flags = flags;
        course->legs.items[i].arrives = plain->arrives && i + 1 == course->legs.count;
        course->legs.items[i].animates = plain->animates && i + 1 == course->legs.count;
    }
    return ok;
}

// The heading with which the strokes end, or with which they start.
static uint16_t shaping_outer_heading(const Shaping* shaping, bool at_end) {
    const ShaperMemory* memory = shaping->shaper.memory;
    const uint32_t index = at_end ? memory->strokes.count - 1 : 0;
    const Stroke* stroke = &memory->strokes.items[index];
    const bool is_first = index == 0 || stroke[-1].tag != stroke->tag;
    const Vec2 from = vec2_xz(vec_from(is_first ? shaping->legs[stroke->tag - 1].end : stroke[-1].end));
    const Vec2 end = vec2_xz(vec_from(stroke->end));
    return heading_of(stroke->curves && !at_end ? vec2_sub(stroke->control, from)
                                                : vec2_sub(end, stroke->curves ? stroke->control : from));
}

// Notes how an NPC faces after a leg that is not shaped. A wait may be too short for it to finish its turn.
static void shaping_pass_leg(Shaping* shaping, const Leg* leg) {
    const Bearing before = shaping->bearing;
    const bool has_time = wend_ticks_to_seconds(leg_duration(leg)) >= gait_half_turn_seconds(shaping->layout->gait);
    const uint32_t doubt = has_time ? 0 : headings_apart(before.heading, leg->heading) + before.doubt;
    shaping->bearing = leg->turns ? (Bearing){leg->heading, (uint16_t)min_u(doubt, HALF_TURN)} : before;
}

// An NPC comes to the first stop of a shift from anywhere, and to that of a loop from the loop's end.
static void shaping_reach_leg(Shaping* shaping, uint32_t leg) {
    if (shaping->refining != NULL || shaping->shaper.memory->strokes.count == 0) {
        return;
    }
    if (leg == 1) {
        const uint16_t heading = shaping_outer_heading(shaping, shaping->course->loop_leg == 1);
        shaping->bearing = shaping->layout->timed ? NO_BEARING : (Bearing){heading, 0};
    } else if (leg == shaping->course->loop_leg) {
        const uint32_t doubt = headings_apart(shaping->bearing.heading, shaping_outer_heading(shaping, true));
        shaping->bearing.doubt = (uint16_t)max_u(shaping->bearing.doubt, doubt);
    }
}

#if defined(WEND_ASSERTIONS)
// Whether the audit finds no fault in the eased legs from `first` on, as for a path; see search/finish.c.
static bool course_passes_audit(const Course* course, const wend_navgrid* grid, uint32_t first) {
    const bool proven = grid != NULL && grid->live->stale.count == 0 && !wend__navgrid_has_loaded_tiles(grid);
    for (const Leg* leg = course->legs.items + first; proven && leg <= course_last_leg(course); leg++) {
        const Bezier curve = leg_is_eased(leg) ? leg_curve(leg) : (Bezier){0};
        wend_fault fault;
        uint32_t count = 0;
        if (leg_is_eased(leg) &&
            level_absent_sector(grid->level, bounds_of_segment(curve.from, curve.to, leg_bulge(leg))) == NO_INDEX &&
            wend_audit_curve(grid->level, &grid->body, leg[-1].end, vec_round(curve.control), leg->end, &fault, 1,
                             &count, NULL) == WEND_OK &&
            count > 0) {
            (void)fprintf(stderr,
                          "the eased leg from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g): %s by %g at (%g, %g, %g)\n",
                          XYZ(leg[-1].end), XYZ(leg->end), wend_fault_kind_name(fault.kind), (double)fault.amount,
                          XYZ(fault.position));
            return false;
        }
    }
    return true;
}
#endif

static bool shaping_lay(Shaping* shaping) {
    uint32_t stroke = 0;
    bool ok = true;
    for (uint32_t i = 1; i < shaping->count && ok; i++) {
        shaping_reach_leg(shaping, i);
        if (leg_is_shaped_now(&shaping->legs[i])) {
            const uint32_t first = i;
            i = shaping_section_end(shaping, first);
            ok = shaping_lay_section(shaping, first, i, &stroke);
        } else {
            shaping->legs[i].flags &= (uint8_t)~LEG_MUST_HALT;
            shaping_pass_leg(shaping, &shaping->legs[i]);
            ok = wend__course_copy_leg(shaping->course, shaping->layout->allocator, &shaping->legs[i]);
        }
    }
    return ok;
}

// Whether a fixed end takes more than the gait's acceleration, which allows the speed `allowed` there.
static bool boundary_outruns(const Boundary* boundary, double allowed, double top_speed) {
    return boundary->kind == BOUNDARY_FIXED && allowed < 0.995 * min_d(boundary->speed, top_speed);
}

// Fixes an end that yields at a speed that the legs can meet, or puts it at rest. True if that has changed it.
static bool boundary_yield(Boundary* boundary, double allowed, double top_speed, bool must_rest) {
    const bool outruns = boundary_outruns(boundary, allowed, top_speed);
    if (!outruns && boundary->kind != BOUNDARY_PASSING) {
        return false;
    }
    const bool rests = must_rest || allowed < LEAST_PASSING_SHARE * top_speed;
    boundary->kind = rests ? BOUNDARY_REST : BOUNDARY_FIXED;
    boundary->speed = rests ? 0 : outruns ? YIELDED_SHARE * allowed : allowed;
    return true;
}

// Gives the strokes their speeds. If an end must brake or yield, they are to be made again for that.
static void shaping_time(Shaping* shaping, Refining* ends, uint32_t round) {
    const Boundary rest = {.kind = BOUNDARY_REST};
    Boundary entry = leg_is_shaped_now(&shaping->legs[1]) ? ends->entry : rest;
    const Boundary exit = leg_is_shaped_now(&shaping->legs[shaping->count - 1]) ? ends->exit : rest;
    // A passing start that yields needs to spare no speed for the legs before it, which can yield in turn.
    entry.kind = entry.kind == BOUNDARY_PASSING && ends->entry_yields ? BOUNDARY_FIXED : entry.kind;
    const EndSpeeds allowed = wend__shaper_time(&shaping->shaper, entry, exit, shaping->loop_stroke, ends->is_join);
    const double top_speed = shaping->shaper.speed;
    if (ends->may_brake && !shaping->brakes && boundary_outruns(&entry, allowed.entry, top_speed)) {
        shaping->must_redo = shaping->brakes = true;
        return;
    }
    const bool must_rest = round >= SHAPING_ROUNDS;
    shaping->must_redo |= ends->entry_yields && boundary_yield(&ends->entry, allowed.entry, top_speed, must_rest);
    shaping->must_redo |= ends->exit_yields && boundary_yield(&ends->exit, allowed.exit, top_speed, must_rest);
}

bool wend__course_add_shaped(Course* course, const Layout* layout, Refining* refining) {
    Refining none = {0};
    Refining* ends = refining != NULL ? refining : &none;
    Shaping shaping = {.course = course,
                       .layout = layout,
                       .refining = refining,
                       .shaper = {&layout->memory->shaper,
                                  layout->allocator,
                                  layout->search,
                                  layout->grid,
                                  {0},
                                  layout->gait,
                                  layout->gait_speed,
                                  0},
                       .legs = layout->memory->legs.items,
                       .count = layout->memory->legs.count,
                       .must_redo = true,
                       .bearing = ends->bearing};
    for (uint32_t round = 0; shaping.must_redo; round++) {
        for (uint32_t i = 1; round == SHAPING_ROUNDS && i < shaping.count; i++) {
            shaping.legs[i].flags |= LEG_MUST_HALT;
        }
        if (!shaping_add_sections(&shaping)) {
            return false;
        }
        if (!shaping.must_redo) {
            shaping_time(&shaping, ends, round);
        }
    }
    layout->planning->work += shaping.shaper.work;
#if defined(WEND_ASSERTIONS)
    const uint32_t first = course->legs.count;
    if (!shaping_lay(&shaping)) {
        return false;
    }
    WEND_ASSERT(course_passes_audit(course, layout->grid, first));
    return true;
#else
    return shaping_lay(&shaping);
#endif
}
