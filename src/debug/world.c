// Drawing paths, routes, entities and faults.
#include "debug/draw.h"
#include "entity/look.h"
#include "wend/read.h"
#include "world/tracks.h"

enum {
    ROUTE_LAYERS = WEND_DEBUG_WAYPOINTS | WEND_DEBUG_LEGS,
    ENTITY_LAYERS = WEND_DEBUG_BODIES | WEND_DEBUG_FACING,
    POSITION_BATCH = 256,
};

// Metres, for a body of radius 0.3.
#define WAYPOINT_RADIUS 0.08
#define STOP_RADIUS 0.16

// Metres that a line may be from the curve that it shows.
#define CHORD_ERROR 0.01

static const wend_color waypoint_color = {255, 220, 0, 255};
static const wend_color stop_color = {255, 140, 0, 255};
static const wend_color seat_color = {190, 90, 255, 255};
static const wend_color proven_color = {40, 110, 255, 255};
static const wend_color unproven_color = {230, 60, 230, 255};
static const wend_color body_color = {0, 220, 60, 255};
static const wend_color facing_color = {255, 255, 255, 255};
static const wend_color fault_color = {255, 30, 30, 255};

static void draw_leg(Pen* pen, wend_vec3 from, wend_vec3 to, wend_color color) {
    if (pen_draws(pen, WEND_DEBUG_LEGS)) {
        wend__pen_line(pen, vec_raise(vec_from(from), pen->draw->lift), vec_raise(vec_from(to), pen->draw->lift),
                       color);
    }
}

static void draw_marks(Pen* pen, const wend_vec3* points, uint32_t count, double radius, wend_color color) {
    for (uint32_t i = 0; i < count && pen_draws(pen, WEND_DEBUG_WAYPOINTS); i++) {
        wend__pen_sphere(pen, vec_raise(vec_from(points[i]), pen->draw->lift), radius, color);
    }
}

void wend_debug_draw_path(const wend_debug_draw* draw, const wend_path* path) {
    Pen pen;
    if (path == NULL || path->waypoints == NULL || !wend__pen_begin(&pen, draw, ROUTE_LAYERS)) {
        return;
    }
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        draw_leg(&pen, path->waypoints[i - 1], path->waypoints[i], proven_color);
    }
    draw_marks(&pen, path->waypoints, path->waypoint_count, WAYPOINT_RADIUS, waypoint_color);
    wend__pen_end(&pen);
}

static void draw_curve(Pen* pen, const Leg* leg, wend_color color) {
    const Bezier curve = leg_curve(leg);
    const uint32_t count = bezier_chord_count(&curve, CHORD_ERROR);
    for (uint32_t i = 0; i < count; i++) {
        draw_leg(pen, vec_round(bezier_point(&curve, (double)i / count)),
                 vec_round(bezier_point(&curve, (i + 1.0) / count)), color);
    }
}

// Draws a track's legs from `first` on.
static void draw_track(Pen* pen, const wend_world* world, const Track* track, uint32_t first) {
    const Course* course = &track->course;
    const bool planned = track->navgrid != NO_INDEX;
    const double scale = planned ? track_navgrid(world, track)->metrics.radius / 0.3 : 1;
    const double margin = STOP_RADIUS * scale + fabs((double)pen->draw->lift);
    if (!pen_sees(pen, bounds_of_segment(vec_from(course->bounds.min), vec_from(course->bounds.max), margin))) {
        return;
    }
    for (uint32_t i = first; i < course->legs.count; i++) {
        const Leg* leg = &course->legs.items[i];
        const wend_color color =
            planned && leg->kind != LEG_APPROACH && !leg_is_invalid(leg) ? proven_color : unproven_color;
        if (leg_is_link(leg) && pen_draws(pen, WEND_DEBUG_LEGS)) {
            Ride ride;
            const LinkArc arc = wend__link_arc_complete(leg_link_arc(leg), leg_link(leg), world->overlay, &ride);
            draw_link_arc(pen, &arc, color);
        } else if (leg->kind == LEG_CURVE) {
            draw_curve(pen, leg, color);
        } else if (leg_moves(leg)) {
            draw_leg(pen, leg_start(leg), leg->end, color);
            draw_marks(pen, &leg->end, !leg->arrives && !leg_is_eased(leg), WAYPOINT_RADIUS * scale, waypoint_color);
        }
    }
    draw_marks(pen, course->stop_positions.items, course->stop_positions.count, STOP_RADIUS * scale, stop_color);
}

// Draws a track set. A route shows its lanes, or its root if it has only one. A schedule shows its places; its routes
// have handles of their own.
static void draw_track_set(Pen* pen, const wend_world* world, uint32_t root) {
    const Track* tracks = world->tracks.items;
    const bool is_route = tracks[root].kind == TRACK_ROUTE;
    if (is_route && tracks[root].course.lane_count == 1) {
        draw_track(pen, world, &tracks[root], 0);
        return;
    }
    for (uint32_t i = tracks[root].next_in_set; i != NO_INDEX && tracks[i].kind == TRACK_VARIANT;
         i = tracks[i].next_in_set) {
        if (is_route ? !tracks[i].reversed : tracks[i].route.id == 0 && tracks[i].lane == 0) {
            draw_track(pen, world, &tracks[i], 0);
        }
    }
}

// Where every NPC of a route walks with a gait, its taut path is left out.
static void draw_walked_sets(Pen* pen, const wend_world* world, uint32_t root) {
    uint32_t derived_count = 0;
    for (uint32_t i = world_track(world, root)->next_derived; i != 0; i = world_track(world, i - 1)->next_derived) {
        draw_track_set(pen, world, i - 1);
        derived_count++;
    }
    if (derived_count == 0 || world_track(world, root)->users > derived_count + 1) {
        draw_track_set(pen, world, root);
    }
}

void wend_debug_draw_route(const wend_debug_draw* draw, const wend_world* world, wend_route route) {
    Pen pen;
    uint32_t track = 0;
    if (wend__route_find(world, route, &track, NULL) == WEND_OK && wend__pen_begin(&pen, draw, ROUTE_LAYERS)) {
        draw_walked_sets(&pen, world, track);
        wend__pen_end(&pen);
    }
}

void wend_debug_draw_routes(const wend_debug_draw* draw, const wend_world* world) {
    Pen pen;
    if (world == NULL || !wend__pen_begin(&pen, draw, ROUTE_LAYERS)) {
        return;
    }
    const Pool* const pools[] = {&world->tracks.route_pool, &world->tracks.schedule_pool};
    for (uint32_t p = 0; p < 2; p++) {
        for (uint32_t i = 0; i < pools[p]->slots.count; i++) {
            if (pool_in_use(pools[p], i)) {
                draw_walked_sets(&pen, world, pools[p]->slots.items[i].value);
            }
        }
    }
    for (uint32_t i = 0; i < world->seating.places.count; i++) {
        draw_marks(&pen, &world->seating.places.items[i].position, 1, WAYPOINT_RADIUS, seat_color);
    }
    wend__pen_end(&pen);
}

static void draw_body_and_facing(Pen* pen, const wend_world* world, const Progress* progress, Vec feet) {
    const BodyMetrics* metrics = progress_metrics(world, progress);
    if (pen_draws(pen, WEND_DEBUG_BODIES)) {
        wend__pen_body(pen, metrics, feet, body_color);
    }
    if (pen_draws(pen, WEND_DEBUG_FACING)) {
        const Vec ahead = vec_scale(vec_from(wend__entity_facing(world, progress->slot)), metrics->radius);
        const Vec aside = {-ahead.z, 0, ahead.x};
        const Vec tail = vec_raise(feet, metrics->axis_low);
        const Vec tip = vec_add_scaled(tail, ahead, 2);
        const Vec neck = vec_add_scaled(tail, ahead, 1.5);
        wend__pen_line(pen, tail, tip, facing_color);
        wend__pen_line(pen, tip, vec_add_scaled(neck, aside, 0.35), facing_color);
        wend__pen_line(pen, tip, vec_add_scaled(neck, aside, -0.35), facing_color);
    }
}

void wend_debug_draw_entity(const wend_debug_draw* draw, const wend_world* world, wend_entity entity) {
    Pen pen;
    uint32_t slot = 0;
    if (wend__entity_find(world, entity, &slot, NULL) != WEND_OK ||
        !wend__pen_begin(&pen, draw, (uint32_t)ENTITY_LAYERS | ROUTE_LAYERS)) {
        return;
    }
    const Progress* progress = entity_progress(world, slot);
    draw_body_and_facing(&pen, world, progress, vec_from(wend_entity_get_position(world, entity)));
    const Pursuit* pursuit = entity_pursuit(world, slot);
    for (uint32_t i = 0; pursuit != NULL && i < pursuit->trail_count; i++) {
        draw_leg(&pen, i > 0 ? pursuit->trail[i - 1].at : wend_entity_get_position(world, entity), pursuit->trail[i].at,
                 proven_color);
    }
    if (progress_route_track(world, progress) != progress->track ||
        (progress->track != NO_INDEX && progress_root(world, progress)->is_personal)) {
        draw_track(&pen, world, world_track(world, progress->track), progress->leg);
    }
    wend__pen_end(&pen);
}

// Where the feet must be for any of the world's bodies, or its arrow, to reach the culling box.
static wend_bounds feet_cull(const wend_world* world, wend_bounds cull) {
    const Vec2 largest = wend__world_largest_body(world);
    const double radius = largest.x;
    const double headroom = largest.z;
    return bounds_around(vec_sub(vec_from(cull.min), (Vec){2 * radius, headroom, 2 * radius}),
                         vec_add(vec_from(cull.max), (Vec){2 * radius, 0, 2 * radius}));
}

void wend_debug_draw_entities(const wend_debug_draw* draw, const wend_world* world) {
    Pen pen;
    if (world == NULL || !wend__pen_begin(&pen, draw, ENTITY_LAYERS)) {
        return;
    }
    const wend_bounds box = feet_cull(world, draw->cull);
    wend_vec3 positions[POSITION_BATCH];
    for (uint32_t first = 0; first < world->entity_pool.used; first += POSITION_BATCH) {
        const uint32_t count = wend_world_read_positions(world, first, POSITION_BATCH, positions);
        for (uint32_t i = 0; i < count; i++) {
            if (bounds_hold(&box, positions[i])) {
                draw_body_and_facing(&pen, world, stored_progress(world, first + i), vec_from(positions[i]));
            }
        }
    }
    wend__pen_end(&pen);
}

void wend_debug_draw_faults(const wend_debug_draw* draw, const wend_body* body, const wend_fault* faults,
                            uint32_t count) {
    Pen pen;
    if (faults == NULL || wend_body_check(body, NULL) != WEND_OK || !wend__pen_begin(&pen, draw, WEND_DEBUG_FAULTS)) {
        return;
    }
    const BodyMetrics metrics = wend__body_metrics(body);
    for (uint32_t i = 0; i < count; i++) {
        wend__pen_body(&pen, &metrics, vec_from(faults[i].position), fault_color);
        wend__pen_sphere(&pen, vec_from(faults[i].position), metrics.radius * 0.6, fault_color);
    }
    wend__pen_end(&pen);
}
