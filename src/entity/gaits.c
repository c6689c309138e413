// The public calls on gaits.
#include "base/error.h"
#include "entity/look.h"
#include "entity/send.h"
#include "world/check.h"
#include "world/tracks.h"

// A turn counts as tight below this share of a cart's least radius, and a turn on the spot above this angle.
#define TIGHT_SHARE 0.97
#define PIVOT_ANGLE (HALF_TURN / 36)

wend_gait_def wend_gait_def_default(void) {
    return (wend_gait_def){.margin = 0.4F, .turn_radius = 0.8F, .acceleration = 2, .turn_rate = 360};
}

wend_status wend_gait_create(wend_world* world, const wend_gait_def* def, wend_gait* gait, wend_error* error) {
    if (gait != NULL) {
        *gait = (wend_gait){0};
    }
    if (world == NULL || def == NULL || gait == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_gait_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Gait made = {def->margin,    def->turn_radius,       def->acceleration,
                       def->turn_rate, def->least_turn_radius, def->keep_right};
    if (!gait_is_sound(&made)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a gait's margin and keep_right must be from 0 to %g m, its turn radii from 0 to %g m, its "
                    "acceleration from %g to %g, and its turn_rate from %g to %g",
                    (double)MAX_GAIT_MARGIN, (double)MAX_TURN_RADIUS, (double)LEAST_ACCELERATION,
                    (double)MAX_ACCELERATION, (double)LEAST_TURN_RATE, (double)MAX_TURN_RATE);
    }
    if (world->gaits.count == WEND_MAX_GAITS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d gaits", WEND_MAX_GAITS);
    }
    if (!ARRAY_PUSH(&world->allocator, world->gaits, (GaitEntry){made, turning_of(gait_half_turn_seconds(&made))})) {
        return FAIL_MEMORY(error);
    }
    gait->id = world->gaits.count;
    return WEND_OK;
}

wend_status wend_entity_set_gait(wend_world* world, wend_entity entity, wend_gait gait, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_gait(world, gait, error)) != WEND_OK ||
        gait.id == entity_gait_id(world, slot)) {
        return status;
    }
    if (!wend__entity_need_manner(world, slot)) {
        return FAIL_MEMORY(error);
    }
    Manner* manner = entity_manner(world, slot);
    const Turning before = entity_turning(world, slot);
    if (!wend__entity_restyle(world, slot, (uint32_t)gait.id, entity_progress(world, slot)->speed)) {
        return FAIL_MEMORY(error);
    }
    manner->gaze = facing_convert(manner->gaze, before, entity_turning(world, slot), world->time);
    return WEND_OK;
}

typedef struct TurnList {
    wend_tight_turn* out;
    uint32_t count, capacity;
    double least; // the cart's radius
} TurnList;

// A row of chords gives one turn.
static void turn_list_add(TurnList* list, wend_tight_turn turn, bool continues) {
    if (list->count - continues < list->capacity && (!continues || turn.radius < list->out[list->count - 1].radius)) {
        list->out[list->count - continues] = turn;
    }
    list->count += !continues;
}

// The heading with which an NPC comes to a course's first leg. False if it may be any.
static bool track_first_heading(const Track* track, uint16_t* heading) {
    const Course* course = &track->course;
    const Leg* last = course_last_leg(course);
    *heading = leg_faces(last) ? leg_heading(last, 0) : 0;
    return course->loop_leg == 1 && leg_faces(last);
}

static wend_tight_turn leg_turn(const Leg* leg, double radius_unless_curved) {
    if (leg->kind != LEG_CURVE) {
        return (wend_tight_turn){.position = leg_start(leg), .radius = (float)radius_unless_curved, .stop = leg->stop};
    }
    const Bezier curve = leg_curve(leg);
    return (wend_tight_turn){.position = vec_round(bezier_point(&curve, 0.5)),
                             .radius = (float)bezier_least_radius(&curve),
                             .stop = leg->stop};
}

// On uneven ground a curve is a row of chords, whose radius is the run of one over the angle to the next.
static void track_list_tight_turns(const Track* track, TurnList* list) {
    uint16_t heading = 0;
    bool is_known = track_first_heading(track, &heading);
    double run = INFINITY;
    bool was_tight = false;
    for (const Leg* leg = track->course.legs.items + 1; leg < track->course.legs.items + track->course.legs.count;
         leg++) {
        if (!leg_faces(leg) || leg_stands(leg) || leg_is_invalid(leg)) {
            continue;
        }
        const uint32_t angle = is_known ? headings_apart(heading, leg_heading(leg, leg_length(leg))) : 0;
        const bool pivots = leg->kind == LEG_HALT && (is_known ? angle > PIVOT_ANGLE : track_leads_on(track));
        const bool kinks = leg_is_eased(leg) && angle > HALF_TURN / 360;
        const double chord_radius = kinks ? run / (angle * (3.14159265 / HALF_TURN)) : INFINITY;
        const wend_tight_turn turn = leg_turn(leg, pivots ? 0 : chord_radius);
        const bool is_tight = turn.radius < TIGHT_SHARE * list->least;
        if (is_tight) {
            turn_list_add(list, turn, was_tight);
        }
        was_tight = is_tight || (was_tight && !kinks && leg_length(leg) < list->least / 4);
        run = (kinks ? 0 : run) + leg_ground_left(leg, leg_length(leg));
        heading = leg_heading(leg, 0);
        is_known = true;
    }
}

uint32_t wend_entity_find_tight_turns(const wend_world* world, wend_entity entity, wend_tight_turn* out,
                                      uint32_t capacity) {
    uint32_t slot = 0;
    if (wend__entity_find(world, entity, &slot, NULL) != WEND_OK || entity_gait(world, slot) == NULL ||
        entity_progress(world, slot)->track == NO_INDEX) {
        return 0;
    }
    TurnList list = {out, 0, out != NULL ? capacity : 0, entity_gait(world, slot)->least_turn_radius};
    const Track* own = world_track(world, progress_route_track(world, entity_progress(world, slot)));
    if (!track_is_timed(own)) {
        track_list_tight_turns(own, &list);
    }
    for (uint32_t i = world_track(world, own->root)->next_in_set; track_is_timed(own) && i != NO_INDEX;
         i = world_track(world, i)->next_in_set) {
        const Track* track = world_track(world, i);
        if ((track_leads_on(track) ? world_track(world, track->onto) : track)->lane == own->lane) {
            track_list_tight_turns(track, &list);
        }
    }
    return list.count;
}
