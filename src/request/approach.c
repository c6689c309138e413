#include "request/approach.h"

#include "collide/cast.h"

// An NPC steps down from a part of at most this many square radii, by at most this many steps: it is on furniture.
#define FURNITURE_AREA 40
#define FURNITURE_STEPS 2.5

// A trial walk goes at this many metres a second, and then has this many seconds to land.
#define TRIAL_SPEED 1.5
#define TRIAL_FALL_SECONDS 1.0

// Other places are looked for on rings round the feet, this many radii apart.
#define RING_RADII 3.0

enum {
    RINGS = 2,
    RING_PLACES = 8,
};

bool wend__furniture_find_way_down(const wend_navgrid* grid, Vec feet, bool on_grid, const Request* request,
                                   Location* ground) {
    const BodyMetrics* metrics = &grid->metrics;
    const uint32_t part = region_merged_part(grid, request->to.region);
    if (part_may_lead_to(grid, region_merged_part(grid, request->from.region), request->to.region) ||
        (on_grid && wend__navgrid_part_area(grid, navgrid_region(grid, request->from.region)->part) >
                        FURNITURE_AREA * metrics->radius * metrics->radius) ||
        !wend__navgrid_locate_anywhere(grid, feet, part, ground)) {
        return false;
    }
    const Vec over = {ground->position.x, feet.y, ground->position.z};
    const double drop = feet.y - ground->position.y;
    return drop > 0 && drop <= FURNITURE_STEPS * metrics->step && vec_distance(feet, over) <= 6 * metrics->radius &&
           !wend__shapes_near_way(level_shapes(navgrid_solid_level(grid)), feet, over,
                                  (Range){metrics->axis_low, metrics->axis_high}, metrics_way_radius(metrics));
}

// Whether a straight walk with collision gets to a place, and ends on the navgrid there.
static bool mover_walks_to(Mover mover, const wend_world* world, const wend_navgrid* grid, const Location* place) {
    const BodyMetrics* metrics = &grid->metrics;
    const Vec2 way = vec2_xz(vec_sub(place->position, mover.feet));
    wend__mover_move(&mover, world->level, metrics, way, vec2_length(way) / TRIAL_SPEED, world->gravity);
    wend__mover_move(&mover, world->level, metrics, (Vec2){0}, TRIAL_FALL_SECONDS, world->gravity);
    return mover.footing == FOOTING_GROUND &&
           (feet_are_on_grid(grid, &mover, place) || wend__location_abuts(grid, place, mover.feet));
}

// An NPC that steps down must go on until it is off the edge.
static Location place_clear_of_edge(const wend_navgrid* grid, uint32_t filter, Vec feet, const Location* place) {
    if (place->position.y >= feet.y - grid->metrics.step) {
        return *place;
    }
    const Vec2 beyond =
        vec2_add_scaled(vec2_xz(place->position), wend__feet_way_to(grid, feet, place), grid->metrics.radius);
    return wend__nav_raycast(grid, &(Rules){.filter = filter, .halts = true}, place, beyond);
}

void wend__approach_choose(const wend_world* world, const Mover* mover, Request* request) {
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    request->from = place_clear_of_edge(grid, request->filter, mover->feet, &request->from);
    if (mover_walks_to(*mover, world, grid, &request->from)) {
        return;
    }
    for (uint32_t i = 0; i < RINGS * RING_PLACES; i++) {
        const uint32_t ring = 1 + i / RING_PLACES;
        const Vec2 aside =
            vec2_scale(wend__angle_direction(i * 360.0 / RING_PLACES), ring * RING_RADII * grid->metrics.radius);
        Location place;
        if (navgrid_locate_feet(grid, request->filter, vec_add(mover->feet, (Vec){aside.x, 0, aside.z}), &place) &&
            !navgrid_tile_is_stale(grid, place.region.tile) &&
            part_may_lead_to(grid, region_merged_part(grid, place.region), request->to.region) &&
            mover_walks_to(*mover, world, grid, &place)) {
            request->from = place;
            return;
        }
    }
}
