#include "nav/platform.h"

#include "collide/cast.h"
#include "collide/distance.h"

// Metres a second at which a rider walks between a landing and the deck's middle.
#define BOARDING_SPEED 1.4
// The least Y of the unit normal of a face that counts as level, and the metres within which two are at one height.
#define LEVEL_NORMAL_Y 0.999
#define FLOOR_THICKNESS 0.01

enum {
    MAX_FLOORS = 32
};

// The level faces at one height.
typedef struct Floor {
    double area;
    wend_bounds bounds;
} Floor;

typedef struct Floors {
    Floor items[MAX_FLOORS];
    uint32_t count;
} Floors;

// Once there are too many heights, the smallest floor makes way.
static void floors_add_triangle(Floors* floors, Vec a, Vec b, Vec c) {
    const Floor face = {fabs(vec2_side(vec2_xz(a), vec2_xz(b), vec2_xz(c))) / 2,
                        {vec_round(vec_min(a, vec_min(b, c))), vec_round(vec_max(a, vec_max(b, c)))}};
    Floor* smallest = floors->items;
    for (Floor* floor = floors->items; floor < floors->items + floors->count; floor++) {
        if (fabs(floor->bounds.max.y - a.y) <= FLOOR_THICKNESS) {
            *floor = (Floor){floor->area + face.area, bounds_join(floor->bounds, face.bounds)};
            return;
        }
        smallest = floor->area < smallest->area ? floor : smallest;
    }
    *(floors->count < MAX_FLOORS ? &floors->items[floors->count++] : smallest) = face;
}

static void floors_add_shape(Floors* floors, const Shape* shape) {
    if (shape->face_count == 0 && fabs(shape_triangle_normal(shape).y) >= LEVEL_NORMAL_Y) {
        floors_add_triangle(floors, shape_point(shape, 0), shape_point(shape, 1), shape_point(shape, 2));
    }
    for (const Face* face = shape->faces; face != NULL && face < shape->faces + shape->face_count; face++) {
        for (uint32_t i = 2; i < face->corner_count && face->normal.y >= LEVEL_NORMAL_Y; i++) {
            floors_add_triangle(floors, shape_corner(shape, face, 0), shape_corner(shape, face, i - 1),
                                shape_corner(shape, face, i));
        }
    }
}

// A mesh's underside is as large as its top, and a roof as large as the floor. So of those that are about the largest,
// this takes the lowest that has no other within a metre above it.
static wend_bounds deck_find_floor(const wend_level* deck) {
    Floors floors = {0};
    for (BvhWalk walk = bvh_walk(&deck->bvh, deck->bounds); bvh_next(&walk);) {
        const Shape shape = level_shape(deck, walk.item);
        floors_add_shape(&floors, &shape);
    }
    double most = 0;
    for (uint32_t i = 0; i < floors.count; i++) {
        most = max_d(most, floors.items[i].area);
    }
    const Floor* best = NULL;
    for (const Floor* floor = floors.items; floor < floors.items + floors.count; floor++) {
        bool is_open = floor->area >= 0.7 * most;
        for (const Floor* other = floors.items; other < floors.items + floors.count; other++) {
            const double above = other->bounds.max.y - floor->bounds.max.y;
            is_open &= other->area < 0.7 * most || above <= 0 || above > 1;
        }
        best = is_open && (best == NULL || floor->bounds.max.y < best->bounds.max.y) ? floor : best;
    }
    return best != NULL ? best->bounds : deck->bounds;
}

static uint32_t platform_visit_stop(const Platform* platform, uint32_t visit) {
    return visit < platform->stop_count ? visit : platform_visit_count(platform) - visit;
}

static wend_ticks platform_visit_end(const Platform* platform, uint32_t visit) {
    return platform->visits[visit] + platform->stops[platform_visit_stop(platform, visit)].wait;
}

bool wend__platform_complete(Platform* platform, const wend_level* deck) {
    WEND_ASSERT(platform->stop_count >= 2 && platform->stop_count <= WEND_MAX_PLATFORM_STOPS);
    platform->visits[0] = 0;
    for (uint32_t i = 0; i < platform_visit_count(platform); i++) {
        const PlatformStop* from = &platform->stops[platform_visit_stop(platform, i)];
        const PlatformStop* to = &platform->stops[platform_visit_stop(platform, i + 1)];
        const double seconds = vec_distance(vec_from(from->position), vec_from(to->position)) / platform->speed;
        if (!(seconds >= 1e-3 && seconds <= WEND_MAX_PLATFORM_SECONDS) || from->wait < 0 ||
            from->wait > wend_ticks_from_seconds(WEND_MAX_PLATFORM_SECONDS)) {
            return false;
        }
        platform->visits[i + 1] = platform_visit_end(platform, i) + wend_ticks_from_seconds(seconds);
    }
    const wend_bounds floor = deck_find_floor(deck);
    platform->middle = vec_lerp(vec_from(floor.min), vec_from(floor.max), 0.5);
    platform->middle.y = floor.max.y;
    platform->half = vec2_xz(vec_sub(vec_from(floor.max), platform->middle));
    return true;
}

static wend_ticks platform_phase(const Platform* platform, wend_ticks time) {
    const wend_ticks period = platform_period(platform);
    return ((time - platform->began) % period + period) % period;
}

DeckState wend__platform_state(const Platform* platform, wend_ticks time) {
    const wend_ticks phase = platform_phase(platform, time);
    uint32_t visit = 0;
    while (platform->visits[visit + 1] <= phase) {
        visit++;
    }
    const uint32_t stop = platform_visit_stop(platform, visit);
    const wend_ticks leaves = platform_visit_end(platform, visit);
    const Vec from = platform_stop_offset(platform, stop);
    if (phase < leaves) {
        return (DeckState){.offset = from, .stop = stop, .wait = leaves - phase};
    }
    const uint32_t next = platform_visit_stop(platform, visit + 1);
    const Vec way = vec_sub(platform_stop_offset(platform, next), from);
    const wend_ticks travel = platform->visits[visit + 1] - leaves;
    return (DeckState){.offset = vec_add_scaled(from, way, (double)(phase - leaves) / (double)travel),
                       .velocity = vec_scale(way, 1 / wend_ticks_to_seconds(travel)),
                       .stop = next};
}

// The visit at which a ride begins, or with `end` 1 ends.
static uint32_t ride_visit(const Ride* ride, uint32_t end) {
    return ride->stops[0] < ride->stops[1] ? ride->stops[end] : platform_visit_count(ride->platform) - ride->stops[end];
}

double wend__ride_walk_seconds(const Ride* ride, uint32_t end) {
    const Vec middle = vec_add(ride->platform->middle, platform_stop_offset(ride->platform, ride->stops[end]));
    return max_d(vec_distance(middle, ride->landings[end]), 1e-3) / BOARDING_SPEED;
}

// A rider hurries if the platform does not wait long enough.
static wend_ticks ride_walk_ticks(const Ride* ride, uint32_t end) {
    const wend_ticks usual = wend_ticks_from_seconds(wend__ride_walk_seconds(ride, end));
    const wend_ticks wait = ride->platform->stops[ride->stops[end]].wait;
    return usual < wait ? usual : wait;
}

// From when the deck leaves the first stop until the rider has landed.
static wend_ticks ride_ticks_under_way(const Ride* ride) {
    return ride->platform->visits[ride_visit(ride, 1)] - platform_visit_end(ride->platform, ride_visit(ride, 0)) +
           ride_walk_ticks(ride, 1);
}

wend_ticks wend__ride_least_duration(const Ride* ride) {
    return ride_walk_ticks(ride, 0) + ride_ticks_under_way(ride);
}

Departure wend__ride_next_departure(const Ride* ride, wend_ticks time) {
    const Platform* platform = ride->platform;
    const wend_ticks wait = platform->stops[ride->stops[0]].wait;
    const wend_ticks docked = platform_phase(platform, time - platform->visits[ride_visit(ride, 0)]);
    const wend_ticks docks =
        time - docked + (docked + ride_walk_ticks(ride, 0) <= wait ? 0 : platform_period(platform));
    return (Departure){docks > time ? docks : time, docks + wait + ride_ticks_under_way(ride)};
}

Vec wend__ride_rim(const Ride* ride, uint32_t end) {
    const Platform* platform = ride->platform;
    const Vec offset = platform_stop_offset(platform, ride->stops[end]);
    const Vec middle = platform->middle;
    Vec rim = vec_sub(ride->landings[end], offset);
    rim.y = middle.y;
    Hit hit;
    if (wend__cast_ray(level_shapes(ride->deck), vec_raise(rim, -FLOOR_THICKNESS), vec_raise(middle, -FLOOR_THICKNESS),
                       &hit)) {
        rim = vec_lerp(rim, middle, hit.fraction);
    } else {
        rim.x = clamp_d(rim.x, middle.x - platform->half.x, middle.x + platform->half.x);
        rim.z = clamp_d(rim.z, middle.z - platform->half.z, middle.z + platform->half.z);
    }
    return vec_add(rim, offset);
}

// A point of a ride, and the seconds from there until the rider has landed.
typedef struct RidePoint {
    Vec at;
    double left;
} RidePoint;

// The points are the landing, the rim, the place when the deck comes to each stop and when it leaves, the rim and the
// landing. At the first stop the rider comes to its place instead, and at the last it does not wait.
static RidePoint ride_point(const Ride* ride, uint32_t index, double seconds) {
    const Platform* platform = ride->platform;
    const uint32_t count = ride_segment_count(ride);
    const uint32_t end = index + 2 >= count;
    const Vec place = platform_place(platform, ride->place);
    if (index > 2 && index + 2 < count) {
        const uint32_t visit = ride_visit(ride, 0) + (index - 2) / 2;
        const wend_ticks time = index % 2 == 0 ? platform->visits[visit] : platform_visit_end(platform, visit);
        return (RidePoint){
            vec_add(place, platform_stop_offset(platform, platform_visit_stop(platform, visit))),
            wend_ticks_to_seconds(platform->visits[ride_visit(ride, 1)] - time + ride_walk_ticks(ride, 1))};
    }
    const uint32_t from_landing = end == 0 ? index : count - index;
    Vec at = from_landing == 0 ? ride->landings[end] : vec_add(place, platform_stop_offset(platform, ride->stops[end]));
    double walked = from_landing == 0 ? 0 : wend_ticks_to_seconds(ride_walk_ticks(ride, end));
    if (from_landing == 1) {
        const Vec rim = wend__ride_rim(ride, end);
        const double first = vec_distance(ride->landings[end], rim);
        walked *= first / max_d(first + vec_distance(rim, at), 1e-9);
        at = rim;
    }
    return (RidePoint){at, end == 0 ? seconds - walked : walked};
}

ArcSegment wend__ride_segment(const Ride* ride, uint32_t index) {
    WEND_ASSERT(index < ride_segment_count(ride));
    const double seconds = max_d(ride->seconds, wend_ticks_to_seconds(wend__ride_least_duration(ride)));
    const RidePoint from = ride_point(ride, index, seconds);
    const RidePoint to = ride_point(ride, index + 1, seconds);
    return (ArcSegment){from.at, to.at, {1 - from.left / seconds, 1 - to.left / seconds}};
}
