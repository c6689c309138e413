#include "connect/probe.h"

#include <math.h>

// Metres.
static const double stride = 0.01;
static const double rounding = 0.001;
static const double settling_reach = 3;
// Rays start this much more than a step above the feet, to see the risers that Recast's voxels let it climb.
static const double overlook = 0.3;

enum {
    STRIDES_PER_WIDTH = 4 // between measurements across the way
};

typedef struct Probe {
    const Survey* survey;
    wend_vec3 feet;         // at the height of the last support
    double unsupported;     // metres in plan since then
    double fallen;          // of those, the last that had no surface within a step
    double lowest, highest; // the heights that one step and the slope allow, from everywhere passed
    double bevel;           // metres of steep face in plan since the last support
    Finding widest_bevel;
    wend_vec3 bevel_normal; // of the widest
} Probe;

static wend_vec3 raised(wend_vec3 point, double metres) {
    return xyz(point.x, point.y + metres, point.z);
}

static wend_vec3 eye_of(const Probe* probe) {
    return raised(probe->feet, probe->survey->body.step + overlook);
}

static double degrees_of(const wend_hit* hit) {
    return acos(fmin(fabsf(hit->normal.y), 1)) / DEGREE;
}

static Finding found(const Probe* probe, Cause cause, double amount) {
    return (Finding){cause, amount, probe->feet};
}

static Finding stand_on(Probe* probe, const wend_hit* ground) {
    const wend_body* body = &probe->survey->body;
    const double rise = fabsf(ground->point.y - probe->feet.y);
    if (rise > body->step + rounding) {
        return found(probe, CAUSE_RISER, rise);
    }
    probe->feet.y = ground->point.y;
    probe->unsupported = probe->bevel = 0;
    if (probe->feet.y > probe->highest || probe->feet.y < probe->lowest) {
        return found(probe, CAUSE_STAIRS, 0);
    }
    probe->highest = fmin(probe->highest, probe->feet.y + body->step + rounding);
    probe->lowest = fmax(probe->lowest, probe->feet.y - body->step - rounding);

    const double headroom = fmaxf(body->height, body->step + 2 * body->radius) + 2 * probe->survey->cell;
    wend_hit ceiling;
    if (wend_level_cast_ray(probe->survey->level, eye_of(probe), raised(probe->feet, headroom), &ceiling)) {
        return found(probe, CAUSE_HEADROOM, ceiling.point.y - probe->feet.y);
    }
    return found(probe, CAUSE_NONE, 0);
}

// A steep face is a bevel while it is within a step of the last support. Its width is taken straight down it, so that
// crossing at a slant adds nothing.
static Finding cross_face(Probe* probe, const wend_hit* face, wend_vec3 from) {
    const wend_vec3 normal = face->normal;
    const float downhill = (probe->feet.x - from.x) * normal.x + (probe->feet.z - from.z) * normal.z;
    probe->bevel += fabsf(downhill) / fmax(hypotf(normal.x, normal.z), rounding);
    if (probe->bevel > probe->widest_bevel.amount) {
        probe->widest_bevel = found(probe, probe->bevel > probe->survey->cell ? CAUSE_BEVEL : CAUSE_NONE, probe->bevel);
        probe->bevel_normal = normal;
    }
    const bool low = fabsf(face->point.y - probe->feet.y) <= probe->survey->body.step;
    return found(probe, low ? CAUSE_NONE : CAUSE_STEEP, degrees_of(face));
}

// Moves to a point about one stride away in plan.
static Finding advance(Probe* probe, wend_vec3 to) {
    const wend_level* level = probe->survey->level;
    const wend_body* body = &probe->survey->body;
    const double run = distance_in_plan(probe->feet, to);
    const wend_vec3 last_eye = eye_of(probe);
    probe->feet = (wend_vec3){to.x, probe->feet.y, to.z};
    probe->unsupported += run;
    probe->highest += run * tan(body->slope * DEGREE);
    probe->lowest -= run * tan(body->slope * DEGREE);
    const wend_vec3 eye = eye_of(probe);
    if (wend_level_cast_ray(level, last_eye, eye, NULL) ||
        wend_level_overlap_capsule(level, (wend_capsule){eye, eye, (float)rounding}, NULL, 0) > 0) {
        return found(probe, CAUSE_SOLID, 0);
    }
    wend_hit hit;
    const bool has_ground = wend_level_cast_ray(level, eye, raised(probe->feet, -body->step - overlook), &hit);
    const bool falls = !has_ground || hit.point.y < probe->feet.y - body->step - rounding;
    probe->fallen = falls ? probe->fallen + run : 0;
    if (falls && probe->fallen < probe->survey->cell) { // so far only a crack
        return found(probe, CAUSE_NONE, 0);
    }
    if (!has_ground) {
        return found(probe, CAUSE_GAP, 0);
    }
    return degrees_of(&hit) > body->slope ? cross_face(probe, &hit, last_eye) : stand_on(probe, &hit);
}

static double promised_width(const Survey* survey) {
    return 2 * survey->body.radius + 3 * survey->cell;
}

// Metres, up to `most`, that the probe gets along a level, unit direction.
static double room_towards(Probe* probe, double x, double z, double most) {
    const wend_vec3 start = probe->feet;
    for (uint32_t i = 1; i * stride < most; i++) {
        if (advance(probe, xyz(start.x + x * i * stride, 0, start.z + z * i * stride)).cause != CAUSE_NONE) {
            return fmax(i * stride - probe->unsupported, 0);
        }
    }
    return most;
}

// Square to the way from the probe to `ahead`.
static Finding measure_width(const Probe* probe, wend_vec3 ahead) {
    const double promised = promised_width(probe->survey);
    const double length = distance_in_plan(probe->feet, ahead);
    const double x = (ahead.z - probe->feet.z) / length;
    const double z = (probe->feet.x - ahead.x) / length;
    Probe left = *probe;
    Probe right = *probe;
    const double width = room_towards(&left, x, z, promised) + room_towards(&right, -x, -z, promised);
    return found(probe, width < promised ? CAUSE_NARROW : CAUSE_NONE, width);
}

// Replaces `nearest` with the surface straight above or below a point, if that is nearer to it.
static void find_nearer_surface(const wend_level* level, wend_vec3 point, wend_hit* nearest) {
    for (int way = -1; way <= 1; way += 2) {
        wend_hit hit;
        if (wend_level_cast_ray(level, point, raised(point, way * settling_reach), &hit) &&
            hit.fraction < nearest->fraction) {
            *nearest = hit;
        }
    }
}

wend_vec3 survey_settle(const Survey* survey, wend_vec3 point) {
    wend_hit nearest = {.point = point, .fraction = 1};
    find_nearer_surface(survey->level, point, &nearest);
    const bool maybe_over_crack = nearest.fraction * settling_reach > survey->body.step;
    for (int i = 0; i < 4 && maybe_over_crack; i++) {
        const double aside = (i & 1 ? 1 : -1) * survey->cell * 0.7;
        find_nearer_surface(survey->level, xyz(point.x + (i & 2 ? aside : 0), point.y, point.z + (i & 2 ? 0 : aside)),
                            &nearest);
    }
    return nearest.point;
}

static Probe start_probe(const Survey* survey, wend_vec3 point) {
    return (Probe){survey, survey_settle(survey, point), .lowest = -INFINITY, .highest = INFINITY};
}

// The widest bevel on a short, straight line through a point, along a level, unit direction.
static Finding bevel_through(const Survey* survey, wend_vec3 point, double x, double z) {
    const double reach = promised_width(survey) / 2;
    Probe probe = start_probe(survey, xyz(point.x - x * reach, point.y, point.z - z * reach));
    room_towards(&probe, x, z, 2 * reach);
    return probe.widest_bevel;
}

// A line may only clip a bevel, or cross where it is narrow between two wide parts. This measures straight down the
// face, and then the width between those parts.
static Finding measure_crossing(const Survey* survey, wend_vec3 place, wend_vec3 normal) {
    const double x = normal.x / hypotf(normal.x, normal.z);
    const double z = normal.z / hypotf(normal.x, normal.z);
    const Finding here = bevel_through(survey, place, x, z);
    if (here.cause == CAUSE_BEVEL) {
        return here;
    }
    uint32_t strides = 0;
    for (int side = -1; side <= 1; side += 2) {
        for (int i = side; strides * stride < promised_width(survey); i += side, strides++) {
            const wend_vec3 beside = xyz(place.x + z * i * stride, place.y, place.z - x * i * stride);
            if (bevel_through(survey, beside, x, z).cause == CAUSE_BEVEL) {
                break;
            }
        }
    }
    return (Finding){strides * stride < promised_width(survey) ? CAUSE_NARROW : CAUSE_NONE, strides * stride, place};
}

Finding survey_line(const Survey* survey, Polyline line) {
    Probe probe = start_probe(survey, line.points[0]);
    Finding obstacle = advance(&probe, line.points[0]);
    Finding narrowest = found(&probe, CAUSE_NONE, INFINITY);
    for (uint32_t i = 1; i < line.count && obstacle.cause == CAUSE_NONE; i++) {
        const wend_vec3 from = line.points[i - 1];
        const uint32_t strides = (uint32_t)lround(distance_in_plan(from, line.points[i]) / stride);
        for (uint32_t j = 0; j < strides && obstacle.cause == CAUSE_NONE; j++) {
            if (j % STRIDES_PER_WIDTH == 0 && probe.unsupported == 0) {
                const Finding width = measure_width(&probe, line.points[i]);
                narrowest = width.amount < narrowest.amount ? width : narrowest;
            }
            obstacle = advance(&probe, lerp(from, line.points[i], (j + 1.0) / strides));
        }
    }
    if (obstacle.cause != CAUSE_NONE) {
        return obstacle;
    }
    if (narrowest.cause != CAUSE_NONE) {
        return narrowest;
    }
    const Finding bevel = probe.widest_bevel;
    return bevel.cause == CAUSE_NONE && bevel.amount > 0 ? measure_crossing(survey, bevel.place, probe.bevel_normal)
                                                         : bevel;
}
