// The places are drawn at random, and the best is kept (Mitchell, "Spectrally optimal sampling", 1991). So they look
// like a crowd and not like a grid, and one that has been given is never moved for a later one.
#include "track/places.h"

#include "base/random.h"
#include "world/members.h"
#include "world/track_index.h"

// In radii: how far apart two places are where there is room, and at least.
#define ROOMY_RADII 3.4
#define TIGHT_RADII 2.1

enum {
    ROOMY_TRIES = 40,
    PLACE_TRIES = 400,
};

bool wend__places_list_claims(wend_world* world, const PlaceRequest* request, uint32_t except) {
    const Vec center = vec_from(request->center);
    const wend_bounds box =
        bounds_of_segment(center, center, request->radius + ROOMY_RADII * request->grid->metrics.radius);
    world->seating.claims.count = world->found.count = 0;
    bool ok = wend__world_need_entity_links(world) && wend__track_index_find(world, box, false);
    for (uint32_t i = 0; i < world->found.count && ok; i++) {
        const Track* track = world_track(world, world->found.items[i]);
        const bool counts = track->root != except && world_track(world, track->root)->users > 0;
        for (uint32_t k = 0; k < track->course.stops.count && ok && counts; k++) {
            const CourseStop* stop = &track->course.stops.items[k];
            ok = !stop->is_own || !bounds_hold(&box, stop->home) ||
                 ARRAY_PUSH(&world->allocator, world->seating.claims, stop->home);
        }
    }
    return ok;
}

// The metres from a point to the nearest claim, up to `limit`. It gives up once that is below `least`.
static double place_room(const Seating* seating, Vec2 point, double least, double limit) {
    double squared = limit * limit;
    for (uint32_t i = 0; i < seating->claims.count && squared > least * least; i++) {
        const Vec2 away = vec2_sub(vec2_xz(vec_from(seating->claims.items[i])), point);
        squared = min_d(squared, vec2_dot(away, away));
    }
    return sqrt(squared);
}

// Whether a place is in sight of the centre, a little off any wall, out of every doorway, and not up on furniture.
static bool place_is_fit(const PlaceRequest* request, const Location* center, Vec2 point, Location* place) {
    const wend_navgrid* grid = request->grid;
    const Rules rules = {.filter = request->filter, .halts = true, .keeps_cost = true};
    const Vec2 way = vec2_sub(point, vec2_xz(center->position));
    const Vec2 beyond = vec2_add_scaled(point, vec2_unit(way), grid->metrics.radius / 4);
    *place = wend__nav_raycast(grid, &rules, center, point);
    const Zone* zone = navgrid_zone(grid, place->region);
    return vec2_distance(vec2_xz(wend__nav_raycast(grid, &rules, place, beyond).position), beyond) <
               grid->metrics.skin &&
           (zone == NULL || zone->door_count == 0) &&
           fabs(place->position.y - center->position.y) <= grid->metrics.step / 2 + vec2_length(way) / 4;
}

wend_vec3 wend__place_choose(const wend_world* world, const PlaceRequest* request) {
    const wend_navgrid* grid = request->grid;
    Location center;
    if (!wend__navgrid_locate_stop(grid, vec_from(request->center), SNAP_REACH, &center)) {
        return request->center;
    }
    const double roomy = ROOMY_RADII * grid->metrics.radius;
    uint64_t seed = request->seed;
    wend_vec3 best = request->center;
    double most = 0;
    for (uint32_t i = 0;
         i < PLACE_TRIES && most < (i < ROOMY_TRIES ? 0.999 * roomy : TIGHT_RADII * grid->metrics.radius); i++) {
        const Vec2 way = wend__angle_direction(360 * random_unit(&seed));
        const Vec2 point = vec2_add_scaled(vec2_xz(center.position), way, request->radius * sqrt(random_unit(&seed)));
        const double room = place_room(&world->seating, point, most, roomy);
        Location place;
        if (room > most && place_is_fit(request, &center, point, &place)) {
            best = vec_round(place.position);
            most = room;
        }
    }
    return best;
}
