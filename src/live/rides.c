// Finding where one body gets on and off a platform, and proving its ride.
#include "base/angle.h"
#include "collide/ground.h"
#include "live/live.h"
#include "nav/locate.h"

enum {
    LANDING_DIRECTIONS = 16
};

// Metres a second at which a rider may have to hurry aboard.
#define HURRYING_SPEED 3.0

static bool way_is_clear_of(Shapes shapes, const BodyMetrics* metrics, Vec from, Vec to) {
    return !wend__shapes_near_way(shapes, from, to, (Range){metrics->axis_low, metrics->axis_high},
                                  metrics_way_radius(metrics));
}

static bool way_is_clear(const Props* props, const BodyMetrics* metrics, Vec from, Vec to) {
    return way_is_clear_of(level_shapes(&props->bare), metrics, from, to) &&
           way_is_clear_of((Shapes){&props->ground, &props->trees[PROP_OBSTACLE]}, metrics, from, to);
}

// Whether a rider can walk between one of its landings and its place, with the deck beneath it from the rim on.
static bool ride_walk_is_sound(const Ride* ride, uint32_t end, const BodyMetrics* metrics) {
    const Shapes deck = level_shapes(ride->deck);
    const Vec offset = platform_stop_offset(ride->platform, ride->stops[end]);
    const Vec rim = vec_sub(wend__ride_rim(ride, end), offset);
    const Vec place = platform_place(ride->platform, ride->place);
    const Range heights = {place.y - metrics->tolerance, place.y + metrics->tolerance};
    const int32_t count = ceil_i(vec_distance(rim, place) / metrics->radius);
    Hit ground;
    bool sound = wend__ground_beneath(deck, vec2_xz(place), heights, metrics->min_normal_y, &ground);
    for (int32_t i = 0; i < count && sound; i++) {
        const Vec2 at = vec2_xz(vec_lerp(rim, place, (double)i / count));
        sound = wend__ground_beneath(deck, at, heights, metrics->min_normal_y, &ground) ||
                wend__ground_beside(deck, at, metrics->radius, heights, metrics->min_normal_y, &ground.point);
    }
    return sound && way_is_clear_of(deck, metrics, vec_sub(ride->landings[end], offset), rim) &&
           way_is_clear_of(deck, metrics, rim, place);
}

static bool way_is_clear_of_other_shafts(const Props* props, const BodyMetrics* metrics, const Ride* ride,
                                         ArcSegment way) {
    const wend_bounds box = bounds_of_segment(way.from, way.to, metrics->headroom + metrics->radius);
    bool is_clear = true;
    for (BvhWalk walk = bvh_walk(&props->trees[PROP_SHAFT], box); is_clear && bvh_next(&walk);) {
        const uint32_t slot = shape_prop_slot(walk.item);
        is_clear = slot == ride->platform->shaft ||
                   way_is_clear_of(level_shapes(props->items.items[slot].placed), metrics, way.from, way.to);
    }
    return is_clear;
}

bool wend__ride_is_sound(const Ride* ride, const Props* props, const BodyMetrics* metrics) {
    bool sound = ride_walk_is_sound(ride, 0, metrics) && ride_walk_is_sound(ride, 1, metrics);
    for (uint32_t i = 0; i < ride_segment_count(ride) && sound; i++) {
        const ArcSegment segment = wend__ride_segment(ride, i);
        sound = way_is_clear(props, metrics, segment.from, segment.to) &&
                way_is_clear_of_other_shafts(props, metrics, ride, segment);
    }
    return sound;
}

// Whether a location can serve as one of a ride's landings, which it then is. The gap is one that a stride spans.
static bool ride_try_landing(Ride* ride, uint32_t end, const wend_navgrid* grid, const Location* location) {
    const BodyMetrics* metrics = &grid->metrics;
    const Props* props = &grid->live->overlay->props;
    ride->landings[end] = vec_from(vec_round(location->position));
    const Vec rim = wend__ride_rim(ride, end);
    const Vec middle = vec_add(ride->platform->middle, platform_stop_offset(ride->platform, ride->stops[end]));
    const double wait = wend_ticks_to_seconds(ride->platform->stops[ride->stops[end]].wait);
    return fabs(rim.y - location->position.y) <= metrics->step + metrics->skin &&
           vec2_distance(vec2_xz(rim), vec2_xz(location->position)) <= 3 * metrics->radius &&
           vec_distance(middle, location->position) <= HURRYING_SPEED * wait &&
           way_is_clear(props, metrics, location->position, rim) && way_is_clear(props, metrics, rim, middle) &&
           ride_walk_is_sound(ride, end, metrics);
}

// The ground that is just off the deck in one direction from its middle.
static bool ride_locate_beside(Ride* ride, uint32_t end, const wend_navgrid* grid, Vec2 way, Location* location) {
    const Platform* platform = ride->platform;
    const Vec middle = vec_add(platform->middle, platform_stop_offset(platform, ride->stops[end]));
    const Vec outward = {way.x, 0, way.z};
    ride->landings[end] = vec_add_scaled(middle, outward, 2 * vec2_length(platform->half));
    const Vec point = vec_add_scaled(wend__ride_rim(ride, end), outward, grid->metrics.radius + grid->cell / 2);
    if (!wend__navgrid_locate_past_doors(grid, point, 2 * grid->metrics.radius + grid->metrics.step, location)) {
        return false;
    }
    *location = wend__location_inward(grid, location);
    return true;
}

// Parts are numbered by falling area. Of two landings in one part, the nearer to the deck's middle is better.
static bool ride_find_landing(Ride* ride, uint32_t end, const wend_navgrid* grid, Location* best) {
    const PlatformStop* stop = &ride->platform->stops[ride->stops[end]];
    if (stop->has_landing) {
        const Vec middle = vec_add(ride->platform->middle, platform_stop_offset(ride->platform, ride->stops[end]));
        return ride_locate_beside(ride, end, grid, vec2_unit(vec2_xz(vec_sub(vec_from(stop->landing), middle))),
                                  best) &&
               ride_try_landing(ride, end, grid, best);
    }
    double least = INFINITY;
    for (uint32_t i = 0; i < LANDING_DIRECTIONS; i++) {
        Location location;
        if (ride_locate_beside(ride, end, grid, wend__angle_direction(360.0 * i / LANDING_DIRECTIONS), &location) &&
            ride_try_landing(ride, end, grid, &location)) {
            const double rank = navgrid_region(grid, location.region)->part * (double)WEND_MAX_PLATFORM_SECONDS +
                                wend__ride_walk_seconds(ride, end);
            *best = rank < least - 0.01 ? location : *best;
            least = rank < least - 0.01 ? rank : least;
        }
    }
    return least < INFINITY && ride_try_landing(ride, end, grid, best);
}

bool wend__live_find_ride(const Live* live, const wend_link_def* link, Ride* ride, Location ends[2]) {
    *ride = overlay_ride(live->overlay, link);
    return ride_find_landing(ride, 0, &live->grid, &ends[0]) && ride_find_landing(ride, 1, &live->grid, &ends[1]) &&
           wend__ride_is_sound(ride, &live->overlay->props, &live->grid.metrics);
}
