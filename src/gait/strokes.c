// From a taut path to its control polygon, and from the shaped polygon to proven strokes.
#include "gait/polygon.h"

// Metres: the least margin, and the least radius of a corner.
#define LEAST_MARGIN 0.02
#define LEAST_RADIUS 0.05

// Metres: the shortest straight that is worth a stroke.
#define LEAST_STROKE (LEAST_MARGIN / 100)

// Where the taut path itself is walked, the NPC halts for a turn whose cosine is less than this.
#define GENTLE_TURN 0.985

// Metres that a chord may be from its curve, where the ground is too uneven for the curve itself.
#define CHORD_ERROR 0.01

// A bend that is within this many body radii of a halt for a door comes from the door's cost, and leads round nothing.
#define DOOR_RADII 6.0

enum {
    WORK_KNOT = 20
};

static Vec2 point_xz(const TautPoint* point) {
    return vec2_xz(vec_from(point->at));
}

// Appends a straight stroke from `from`, at any speed.
static bool shaper_add_straight(Shaper* shaper, wend_vec3 from, wend_vec3 to, wend_ticks wait) {
    const Stroke stroke = {.end = to,
                           .length = vec_distance(vec_from(from), vec_from(to)),
                           .limits = {wait > 0 ? 0 : shaper->speed, shaper->speed},
                           .wait = wait};
    return ARRAY_PUSH(shaper->allocator, shaper->memory->strokes, stroke);
}

static Stroke* shaper_last_stroke(const Shaper* shaper) {
    return &shaper->memory->strokes.items[shaper->memory->strokes.count - 1];
}

// Appends the taut path as it is. It halts at each corner, and at each end that has a direction to meet.
static bool shaper_add_taut(Shaper* shaper, const TautPoint* points, uint32_t count, Vec2 way) {
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (!shaper_add_straight(shaper, points[i].at, points[i + 1].at, points[i].wait)) {
            return false;
        }
        const Vec2 next = vec2_unit(vec2_sub(point_xz(&points[i + 1]), point_xz(&points[i])));
        if (!vec2_equal(next, (Vec2){0})) {
            shaper_last_stroke(shaper)->limits[0] *= vec2_dot(way, next) > GENTLE_TURN;
            way = next;
        }
    }
    return true;
}

// Makes a knot of each corner of the taut path, and of each halt for a door.
static bool polygon_take_corners(Polygon* polygon) {
    ShaperMemory* memory = polygon->memory;
    memory->knots.count = memory->walls.count = 0;
    if (!ARRAY_RESERVE(polygon->shaper->allocator, memory->knots, polygon->point_count)) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        const TautPoint* point = &polygon->points[i];
        const bool is_end = i == 0 || i + 1 == polygon->point_count;
        const Vec2 at = point_xz(point);
        if (is_end || point->wait > 0 ||
            vec2_distance_to_segment(at, memory->knots.items[memory->knots.count - 1].at, point_xz(point + 1)) >
                polygon->touch) {
            memory->knots.items[memory->knots.count++] =
                (Knot){.at = at, .y = point->at.y, .wait = point->wait, .pinned = is_end, .halts = point->wait > 0};
        }
    }
    return true;
}

// Notes the bends that no wall explains, and moves each halt to the front of its door.
static void polygon_read_corners(Polygon* polygon) {
    const double door_reach = DOOR_RADII * polygon->shaper->grid->metrics.radius;
    const TautPoint* door = NULL;
    const TautPoint* point = polygon->points;
    for (uint32_t i = 0; i + 1 < polygon->memory->knots.count; i++) {
        Knot* knot = &polygon->memory->knots.items[i];
        for (; knot->wait > 0 && (point == door || point->wait == 0); point++) {
        }
        door = knot->wait > 0 ? point : door;
        const double gap = wend__walls_gap_at(polygon, knots_walls(knot, knot), knot->at, LEAST_MARGIN).metres;
        knot->needed = gap == LEAST_MARGIN && (door == NULL || vec2_distance(knot->at, point_xz(door)) > door_reach);
        if (knot->wait > 0 && i > 0 && knot_may_move(polygon, knot, door->front)) {
            knot->at = door->front;
            knot->pinned = true;
        }
    }
}

// Proving the polygon, from its start on.
typedef struct Tracer {
    Shaper* shaper;
    Location at;
    wend_vec3 last; // where the strokes so far end
    wend_ticks wait;
    double limit; // for the start of the next stroke
} Tracer;

static Proof tracer_add(Tracer* tracer, wend_vec3 end) {
    if (vec_distance(vec_from(tracer->last), vec_from(end)) < LEAST_STROKE) {
        return PROOF_HOLDS;
    }
    if (!shaper_add_straight(tracer->shaper, tracer->last, end, tracer->wait)) {
        return PROOF_OUT_OF_MEMORY;
    }
    Stroke* stroke = shaper_last_stroke(tracer->shaper);
    stroke->limits[0] = min_d(stroke->limits[0], tracer->limit);
    tracer->last = end;
    tracer->wait = 0;
    tracer->limit = INFINITY;
    return PROOF_HOLDS;
}

// On a plain polyline, `y` is the height at the target.
static Proof tracer_add_line(Tracer* tracer, Vec2 target, double y) {
    Shaper* shaper = tracer->shaper;
    if (shaper->grid == NULL) {
        return tracer_add(tracer, vec_round((Vec){target.x, y, target.z}));
    }
    if (vec2_distance(vec2_xz(tracer->at.position), target) < shaper->grid->metrics.skin / 2) {
        return PROOF_HOLDS;
    }
    const PathResult* path = wend__search_prove_line(shaper->search, shaper->grid, &shaper->rules, &tracer->at, target);
    if (path == NULL) {
        return PROOF_OUT_OF_MEMORY;
    }
    shaper->work += path->work;
    Proof proof = path->waypoints.count > 0 ? PROOF_HOLDS : PROOF_FAILS;
    for (uint32_t i = 1; i < path->waypoints.count && proof == PROOF_HOLDS; i++) {
        proof = tracer_add(tracer, path->waypoints.items[i]);
    }
    return proof;
}

// The highest speed at the ends of a knot's curve, for the gait's acceleration and for its rate of turn.
static double knot_speed_limit(const Shaper* shaper, const Knot* knot) {
    const Vec2 half_turn = half_turn_between(knot_way(knot - 1), knot_way(knot));
    const double reach = knot->cut / max_d(half_turn.x, 1e-9);
    return min_d(shaper->speed, min_d(sqrt(USED_ACCELERATION * shaper->gait->acceleration * reach),
                                      USED_ACCELERATION * gait_turn_radians(shaper->gait) * reach * half_turn.z));
}

static Proof tracer_add_chords(Tracer* tracer, const Bezier* curve, double limit) {
    const uint32_t count = max_u(bezier_chord_count(curve, CHORD_ERROR), 4);
    const double fastest = vec_length(bezier_rate(curve, 0));
    Proof proof = PROOF_HOLDS;
    for (uint32_t i = 1; i <= count && proof == PROOF_HOLDS; i++) {
        tracer->limit = min_d(tracer->limit, limit * vec_length(bezier_rate(curve, (i - 1.0) / count)) / fastest);
        proof = tracer_add_line(tracer, vec2_xz(bezier_point(curve, (double)i / count)), 0);
    }
    tracer->limit = limit;
    return proof;
}

static Proof tracer_add_curve(Tracer* tracer, const Knot* knot, Vec2 target, double y) {
    Shaper* shaper = tracer->shaper;
    const double limit = knot_speed_limit(shaper, knot);
    const Vec from = vec_from(tracer->last);
    const Proof proof = shaper->grid != NULL ? wend__search_prove_curve(shaper->search, shaper->grid, &shaper->rules,
                                                                        &tracer->at, knot->at, target)
                                             : PROOF_HOLDS;
    const Bezier curve =
        bezier_over(from, knot->at, (Vec){target.x, shaper->grid != NULL ? tracer->at.position.y : y, target.z});
    if (proof != PROOF_HOLDS) {
        return proof == PROOF_FAILS ? tracer_add_chords(tracer, &curve, limit) : proof;
    }
    const Stroke stroke = {.end = vec_round(curve.to),
                           .control = knot->at,
                           .length = vec_distance(curve.from, curve.control) + vec_distance(curve.control, curve.to),
                           .limits = {limit, limit},
                           .curves = true};
    WEND_ASSERT(tracer->wait == 0 && tracer->limit > 0);
    tracer->last = stroke.end;
    tracer->limit = INFINITY;
    return ARRAY_PUSH(shaper->allocator, shaper->memory->strokes, stroke) ? PROOF_HOLDS : PROOF_OUT_OF_MEMORY;
}

// The last stroke is made to end exactly where the taut path does, which may be above or below the surface.
static Proof tracer_finish(Tracer* tracer, uint32_t first_stroke, wend_vec3 end) {
    const wend_navgrid* grid = tracer->shaper->grid;
    const HeightRange range = tracer->at.range;
    const double skin = grid != NULL ? grid->metrics.height_skin : INFINITY;
    if (tracer->shaper->memory->strokes.count == first_stroke || end.y < range.low - skin ||
        end.y > range.high + skin) {
        return PROOF_FAILS;
    }
    if (fabs((double)end.y - tracer->last.y) > max_d(2 * skin, LEAST_STROKE)) {
        return tracer_add(tracer, end);
    }
    shaper_last_stroke(tracer->shaper)->end = end;
    return PROOF_HOLDS;
}

static Proof polygon_trace(const Polygon* polygon, Location start) {
    Shaper* shaper = polygon->shaper;
    const Knot* knots = polygon->memory->knots.items;
    const uint32_t first_stroke = polygon->memory->strokes.count;
    Tracer tracer = {shaper, start, polygon->points[0].at, knots[0].wait, INFINITY};
    Proof proof = PROOF_HOLDS;
    if (shaper->grid != NULL && fabs(start.position.y - tracer.last.y) > 2 * shaper->grid->metrics.height_skin) {
        proof = tracer_add(&tracer, (wend_vec3){tracer.last.x, (float)start.position.y, tracer.last.z});
    }
    for (const Knot* knot = knots + 1; knot < knots + polygon->memory->knots.count && proof == PROOF_HOLDS; knot++) {
        const double before = knot->cut / max_d(vec2_distance(knot[-1].at, knot->at), 1e-9);
        proof = tracer_add_line(&tracer, vec2_lerp(knot->at, knot[-1].at, before),
                                knot->y + (knot[-1].y - knot->y) * before);
        if (proof == PROOF_HOLDS && knot->cut > 0) {
            const double after = knot->cut / vec2_distance(knot->at, knot[1].at);
            const bool rests = tracer.limit == 0 || tracer.wait > 0; // with no straight to gather speed on
            proof = rests ? PROOF_FAILS
                          : tracer_add_curve(&tracer, knot, vec2_lerp(knot->at, knot[1].at, after),
                                             knot->y + (knot[1].y - knot->y) * after);
        }
        tracer.wait += knot->wait;
        tracer.limit = knot->halts ? 0 : tracer.limit;
    }
    return proof == PROOF_HOLDS ? tracer_finish(&tracer, first_stroke, polygon->points[polygon->point_count - 1].at)
                                : proof;
}

static Proof polygon_shape(Polygon* polygon) {
    Shaper* shaper = polygon->shaper;
    const wend_navgrid* grid = shaper->grid;
    const Vec first = vec_from(polygon->points[0].at);
    Location start = {0};
    if (!polygon_take_corners(polygon)) {
        return PROOF_OUT_OF_MEMORY;
    }
    if (grid != NULL) {
        if (!wend__navgrid_locate_stop(grid, first, grid->metrics.step + grid->metrics.tolerance, &start) ||
            vec2_distance(vec2_xz(start.position), vec2_xz(first)) > grid->metrics.skin + vec_rounding(first)) {
            return PROOF_FAILS;
        }
        if (!wend__polygon_gather_walls(polygon, start)) {
            return PROOF_OUT_OF_MEMORY;
        }
        polygon_read_corners(polygon);
    }
    if (!wend__polygon_keep_margin(polygon) || !wend__polygon_add_leads(polygon)) {
        return PROOF_OUT_OF_MEMORY;
    }
    wend__polygon_round(polygon);
    shaper->work += (int64_t)polygon->memory->knots.count * WORK_KNOT;
    return polygon_trace(polygon, start);
}

// Shapes the points from `first` to `last`, or walks them as they are.
static bool shaper_shape_between(Shaper* shaper, uint32_t first, uint32_t last, Boundary entry, Boundary exit) {
    ShaperMemory* memory = shaper->memory;
    const Gait* gait = shaper->gait;
    const TautPoint* points = memory->points.items + first;
    Polygon polygon = {.shaper = shaper,
                       .memory = memory,
                       .points = points,
                       .point_count = last - first + 1,
                       .ends = {entry, exit},
                       .margin = max_d(gait->margin, LEAST_MARGIN) + gait->keep_right,
                       .radius = max_d(max_d(gait->turn_radius, 1.1 * gait->least_turn_radius), LEAST_RADIUS),
                       .touch = 1e-4 + vec_rounding(vec_from(points->at))};
    const uint32_t first_stroke = memory->strokes.count;
    const bool goes_anywhere = polygon.point_count > 2 || !vec2_equal(point_xz(points), point_xz(points + 1));
    const Proof proof = goes_anywhere ? polygon_shape(&polygon) : PROOF_FAILS;
    if (proof == PROOF_FAILS) {
        memory->strokes.count = first_stroke;
        polygon.ends[1].kind = BOUNDARY_REST;
    }
    if (proof == PROOF_OUT_OF_MEMORY ||
        (proof == PROOF_FAILS && !shaper_add_taut(shaper, points, polygon.point_count, entry.way))) {
        return false;
    }
    memory->strokes.items[first_stroke].limits[0] *= polygon.ends[0].kind != BOUNDARY_REST;
    shaper_last_stroke(shaper)->limits[1] *= polygon.ends[1].kind != BOUNDARY_REST;
    return true;
}

// Whether a leg is a move between the navgrid and a point just beside it, which only that leg has proven.
static bool shaper_leg_abuts(const Shaper* shaper, const TautPoint* on_grid, const TautPoint* beside) {
    const wend_navgrid* grid = shaper->grid;
    const double metres = vec2_distance(point_xz(on_grid), point_xz(beside));
    return grid != NULL && metres > grid->metrics.skin && metres < 1.1 * ABUTTING_RADII * grid->metrics.radius;
}

bool wend__shaper_shape(Shaper* shaper, Boundary entry, Boundary exit) {
    const TautPoint* points = shaper->memory->points.items;
    const uint32_t count = shaper->memory->points.count;
    WEND_ASSERT(count >= 2);
    const uint32_t first = count > 2 && shaper_leg_abuts(shaper, &points[1], &points[0]);
    const uint32_t last =
        count - 1 - (count - first > 2 && shaper_leg_abuts(shaper, &points[count - 2], &points[count - 1]));
    const Boundary rest = {.kind = BOUNDARY_REST};
    if (!shaper_add_taut(shaper, points, first + 1, entry.way) ||
        !shaper_shape_between(shaper, first, last, entry, last + 1 < count ? rest : exit) ||
        !shaper_add_taut(shaper, points + last, count - last, (Vec2){0})) {
        return false;
    }
    shaper_last_stroke(shaper)->limits[1] *= last + 1 == count;
    return true;
}
