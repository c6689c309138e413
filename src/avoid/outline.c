// Each body is a disc, grown by the NPC's radius. A probe follows the way until it meets a disc. It then follows the
// outline of the discs to either side, until it sees the way beyond them or comes to a wall, as a robot does in the Bug
// algorithms (Lumelsky and Stepanov, "Path-planning strategies for a point mobile automaton", 1987).
#include "avoid/outline.h"

#include "behaviour/steering.h"

// The discs are this much too large, so that an NPC fits wherever the probe does.
#define DISC_SCALE 1.03

// In radii of the NPC: the probe's stride, how far it follows the way, and how far away a body may be.
#define PROBE_STRIDE 0.4
#define PROBE_LOOK 10.0
#define DISC_RANGE 40.0

enum {
    MAX_DISCS = 32,
    MAX_STRIDES = 256,
    WEDGE_STRIDES = 8,
    SIDE_DISCS = FENCE_POINTS / 2 - 1,
};

typedef struct Disc {
    Vec centre;
    double radius;
    double distance; // from the start of the way
    uint32_t slot;
} Disc;

typedef struct Discs {
    const wend_navgrid* grid;
    Rules rules;
    Disc items[MAX_DISCS]; // nearest first
    uint32_t count;
} Discs;

static void discs_gather(Discs* discs, const wend_world* world, const Neighbourhood* neighbourhood, uint32_t tag,
                         Vec from, uint32_t exempt) {
    discs->grid = world_navgrid(world, plug_navgrid(tag));
    discs->rules = (Rules){0};
    discs->count = 0;
    const BodyMetrics* metrics = &discs->grid->metrics;
    for (const Neighbour* other = neighbourhood->all;
         other != NULL && other < neighbourhood->all + neighbourhood->count; other++) {
        if (!neighbour_is_fixed(other, (uint8_t)tag) || other->slot + 1 == exempt) {
            continue;
        }
        const Vec centre = {other->x, other->y, other->z};
        const Disc disc = {centre, DISC_SCALE * (metrics->radius + other->radius), vec_distance(centre, from),
                           other->slot};
        if (disc.distance > DISC_RANGE * metrics->radius + disc.radius || centre.y - from.y >= metrics->headroom ||
            from.y - centre.y >= other->height) {
            continue;
        }
        uint32_t place = discs->count;
        discs->count = min_u(discs->count + 1, MAX_DISCS);
        for (; place > 0 &&
               (disc.distance != discs->items[place - 1].distance ? disc.distance < discs->items[place - 1].distance
                                                                  : disc.slot < discs->items[place - 1].slot);
             place--) {
            if (place < MAX_DISCS) {
                discs->items[place] = discs->items[place - 1];
            }
        }
        if (place < MAX_DISCS) {
            discs->items[place] = disc;
        }
    }
}

// The nearest disc that a segment enters, other than `own`; or null.
static const Disc* discs_hit(const Discs* discs, Vec2 from, Vec2 to, const Disc* own) {
    for (const Disc* disc = discs->items; disc != NULL && disc < discs->items + discs->count; disc++) {
        const Vec2 centre = vec2_xz(disc->centre);
        const Vec2 nearest = vec2_equal(from, to) ? from : vec2_lerp(from, to, vec2_project(from, to, centre));
        if (disc != own && vec2_distance(nearest, centre) < 0.999 * disc->radius) {
            return disc;
        }
    }
    return NULL;
}

// The probe's walk along one side of the outline.
typedef struct OutlineWalk {
    Location at;
    const Disc* passed[SIDE_DISCS];
    uint32_t passed_count;
    uint32_t strides;
    bool is_round; // it sees the target
} OutlineWalk;

// An NPC that touches a body gets further between it and a wall than the probe does, as the disc is too large. This
// follows the wall on beyond any such NPC, for as long as there is a wall.
static Location outline_wedge(const Discs* discs, Location at, const Disc* disc, double sign) {
    const double stride = PROBE_STRIDE * discs->grid->metrics.radius;
    const Vec2 centre = vec2_xz(disc->centre);
    for (uint32_t i = 0;
         i < WEDGE_STRIDES && vec2_distance(vec2_xz(at.position), centre) > disc->radius / (DISC_SCALE * DISC_SCALE);
         i++) {
        const Vec2 move = vec2_scale(vec2_left(vec2_unit(vec2_sub(centre, vec2_xz(at.position)))), sign * stride / 2);
        const Location next = wend__nav_move_along_surface(discs->grid, &discs->rules, &at, move);
        const Vec2 probe = vec2_add_scaled(vec2_xz(next.position), move, 0.1);
        if (vec2_distance(vec2_xz(wend__nav_raycast(discs->grid, &discs->rules, &next, probe).position), probe) <
            0.001 * stride) {
            break;
        }
        at = next;
    }
    return at;
}

static OutlineWalk outline_follow(const Discs* discs, const Location* start, const Disc* disc, Vec target,
                                  double sign) {
    const double stride = PROBE_STRIDE * discs->grid->metrics.radius;
    OutlineWalk walk = {.at = *start, .passed = {disc}, .passed_count = 1};
    for (; walk.strides < MAX_STRIDES && !walk.is_round; walk.strides++) {
        const Vec2 from = vec2_xz(walk.at.position);
        const Vec2 centre = vec2_xz(disc->centre);
        const Vec2 inward = vec2_unit(vec2_sub(centre, from));
        const Vec2 ahead = vec2_add_scaled(from, vec2_left(inward), sign * stride);
        const Vec2 to = vec2_add_scaled(centre, vec2_unit(vec2_sub(ahead, centre)), disc->radius);
        const Disc* next = discs_hit(discs, to, to, disc);
        if (next != NULL) {
            disc = next;
            walk.passed_count = min_u(walk.passed_count + 1, SIDE_DISCS);
            walk.passed[walk.passed_count - 1] = next;
            if (next == walk.passed[0] && walk.passed_count > 3) { // it has come full circle
                break;
            }
            continue;
        }
        walk.at = wend__nav_raycast(discs->grid, &discs->rules, &walk.at, to);
        const Vec2 reached = vec2_xz(walk.at.position);
        walk.is_round = discs_hit(discs, reached, vec2_xz(target), NULL) == NULL &&
                        location_sees(discs->grid, &discs->rules, &walk.at, target);
        if (vec2_distance(reached, to) > 0.01 * stride) {
            walk.at = outline_wedge(discs, walk.at, disc, sign);
            break;
        }
    }
    return walk;
}

// A point a little way into the wall that a walk has met. That is straight on from the last body, unless the body is
// itself beyond the navgrid's rim, as a thin one may be. Then it is the way that the walk was going.
static Vec outline_wall_end(const Discs* discs, const OutlineWalk* walk, double sign) {
    const double stride = PROBE_STRIDE * discs->grid->metrics.radius;
    const Vec at = walk->at.position;
    const Vec outward = vec_unit(vec_sub(at, walk->passed[walk->passed_count - 1]->centre));
    const Vec beyond = vec_add_scaled(at, outward, stride);
    const Location reached = wend__nav_raycast(discs->grid, &discs->rules, &walk->at, vec2_xz(beyond));
    if (vec2_distance(vec2_xz(reached.position), vec2_xz(beyond)) > 0.01 * stride) {
        return beyond;
    }
    const Vec2 onward = vec2_scale(vec2_left(vec2_xz(outward)), -sign);
    return vec_add_scaled(at, (Vec){onward.x, 0, onward.z}, stride);
}

// The line from where one walk met a wall, through the bodies, to where the other did. It reaches a little into each.
static Fence outline_plug(const Discs* discs, const OutlineWalk* walks, uint32_t tag) {
    Fence plug = {.tag = tag};
    for (uint32_t side = 0; side < 2; side++) {
        const OutlineWalk* walk = &walks[side];
        const Vec end = outline_wall_end(discs, walk, side == 0 ? 1 : -1);
        for (uint32_t i = side; i <= walk->passed_count; i++) {
            const uint32_t index = side == 0 ? walk->passed_count - i : i;
            plug.points[plug.count++] = vec_round(index < walk->passed_count ? walk->passed[index]->centre : end);
        }
    }
    return plug;
}

// Follows a way until it meets a disc, or null. `*at` is then just before the disc, and `*next` the point ahead.
static const Disc* way_follow(const Discs* discs, const Way* way, Location* at, uint32_t* next) {
    const double stride = PROBE_STRIDE * discs->grid->metrics.radius;
    for (uint32_t i = 0; i < (uint32_t)(PROBE_LOOK / PROBE_STRIDE) + WAY_POINTS && *next < way->count; i++) {
        const Vec2 from = vec2_xz(at->position);
        const Vec2 ahead = vec2_sub(vec2_xz(vec_from(way->points[*next])), from);
        const Vec2 move = vec2_scale(vec2_unit(ahead), min_d(vec2_length(ahead), stride));
        const Vec2 to = vec2_add_scaled(from, move, 1);
        const Disc* disc = discs_hit(discs, to, to, NULL);
        if (disc != NULL && vec2_dot(move, vec2_sub(vec2_xz(disc->centre), from)) > 0) {
            return disc;
        }
        *at = wend__nav_move_along_surface(discs->grid, &discs->rules, at, move);
        *next += vec2_length(ahead) <= stride;
    }
    return NULL;
}

WaySurvey wend__way_survey(const wend_world* world, const Neighbourhood* neighbourhood, uint32_t tag, const Way* way,
                           uint32_t exempt) {
    Discs discs;
    discs_gather(&discs, world, neighbourhood, tag, vec_from(way->points[0]), exempt);
    Location at;
    uint32_t next = 1;
    const Disc* disc =
        discs.count > 0 && navgrid_locate_feet(discs.grid, discs.rules.filter, vec_from(way->points[0]), &at)
            ? way_follow(&discs, way, &at, &next)
            : NULL;
    if (disc == NULL) {
        return (WaySurvey){.passage = PASSAGE_CLEAR};
    }
    // The target is the first point of the way, beyond the disc, that is well clear of all of them.
    const double stride = PROBE_STRIDE * discs.grid->metrics.radius;
    Vec target = at.position;
    uint32_t clear = 0;
    for (uint32_t i = 0; next < way->count && clear < 4 && i < MAX_STRIDES; i++) {
        const Vec ahead = vec_sub(vec_from(way->points[next]), target);
        target = vec_add_scaled(target, vec_unit(ahead), min_d(vec_length(ahead), stride));
        next += vec_length(ahead) <= stride;
        clear = discs_hit(&discs, vec2_xz(target), vec2_xz(target), NULL) == NULL ? clear + 1 : 0;
    }
    if (clear == 0) {
        return (WaySurvey){.passage = PASSAGE_COVERED};
    }
    const OutlineWalk walks[] = {outline_follow(&discs, &at, disc, target, 1),
                                 outline_follow(&discs, &at, disc, target, -1)};
    if (!walks[0].is_round && !walks[1].is_round) {
        const Fence plug = outline_plug(&discs, walks, tag);
        if (wend__fences_cut_polyline((Fences){&plug, 1, tag}, discs.grid, way->points, way->count)) {
            return (WaySurvey){.passage = PASSAGE_PLUGGED, .plug = plug};
        }
        // One walk has come round to the way, and then met a corner that hides the target.
        const bool left = vec_distance(walks[0].at.position, target) <= vec_distance(walks[1].at.position, target);
        return (WaySurvey){.passage = PASSAGE_ROUND, .side = left ? SIDE_LEFT : SIDE_RIGHT};
    }
    const bool left = walks[0].is_round && (!walks[1].is_round || walks[0].strides <= walks[1].strides);
    return (WaySurvey){.passage = PASSAGE_ROUND, .side = left ? SIDE_LEFT : SIDE_RIGHT};
}

bool wend__point_is_covered(const wend_world* world, const Neighbourhood* neighbourhood, uint32_t tag,
                            wend_vec3 point) {
    Discs discs;
    discs_gather(&discs, world, neighbourhood, tag, vec_from(point), 0);
    return discs_hit(&discs, vec2_xz(vec_from(point)), vec2_xz(vec_from(point)), NULL) != NULL;
}
