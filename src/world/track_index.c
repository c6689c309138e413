// The index of tracks by place is a hierarchy of loose grids, with ever larger squares, hashed into one table. A track
// is entered once: in the grid whose squares are as large as the track, under the square that holds its lowest corner.
// So adding a track never allocates. A long track's box holds much of a town, so each entry also has the strip that the
// track lies in, along the line between its ends.
#include "world/track_index.h"

#include "base/sort.h"

enum {
    SMALLEST_SQUARE = 16, // metres
    GRID_COUNT = 13,
    SQUARE_BITS = 13,      // of each coordinate
    SCANNED_PER_LINK = 32, // entries that a scan reads in the time that it takes to follow one link of a bucket
};

static uint32_t square_coordinate(double metres, uint32_t grid) {
    const double from_edge = clamp_d(metres + 2.0 * WEND_MAX_COORDINATE, 0, 4.0 * WEND_MAX_COORDINATE);
    return (uint32_t)(from_edge / SMALLEST_SQUARE) >> grid;
}

static uint32_t square_of(uint32_t grid, uint32_t x, uint32_t z) {
    return ((grid + 1) << SQUARE_BITS | x) << SQUARE_BITS | z;
}

static uint32_t* square_bucket(const wend_world* world, uint32_t square) {
    return &world->tracks.buckets.items[(square * 0x9E3779B1U >> 16U) % INDEX_BUCKETS];
}

void wend__track_index_remove(wend_world* world, uint32_t index) {
    Track* track = world_track(world, index);
    if (track->square == 0) {
        return;
    }
    TrackPlace* places = world->tracks.places.items;
    const TrackPlace* place = &places[index];
    *(place->previous != 0 ? &places[place->previous - 1].next : square_bucket(world, track->square)) = place->next;
    if (place->next != 0) {
        places[place->next - 1].previous = place->previous;
    }
    places[index].length = NOT_ENTERED;
    track->square = 0;
}

float wend__course_sway(const Course* course) {
    const Leg* legs = course->legs.items;
    const Vec2 from = vec2_xz(vec_from(legs[0].end));
    const Vec2 way = vec2_sub(vec2_xz(vec_from(legs[course->legs.count - 1].end)), from);
    const double inverse = vec2_dot(way, way) > 0 ? 1 / vec2_dot(way, way) : 0;
    double squared = 0;
    float bulge = 0;
    for (uint32_t i = 1; i < course->legs.count; i++) {
        bulge = max_f(bulge, leg_bulge(&legs[i]));
        const Vec2 point = vec2_sub(vec2_xz(vec_from(legs[i].end)), from);
        const Vec2 off = vec2_add_scaled(point, way, -clamp_d(vec2_dot(point, way) * inverse, 0, 1));
        squared = max_d(squared, vec2_dot(off, off));
    }
    return (float)sqrt(squared) + bulge;
}

void wend__track_index_add(wend_world* world, uint32_t index) {
    Track* track = world_track(world, index);
    const Course* course = &track->course;
    if (course->legs.count == 0) {
        return;
    }
    // In this order a reach that holds the course keeps its bits, even where 0 meets -0.
    track->reach = bounds_join(course->bounds, track->reach);
    if (!world->has_entity_links) {
        return;
    }
    wend__track_index_remove(world, index);
    const wend_bounds reach = track->reach;
    uint32_t grid = 0;
    while (grid + 1 < GRID_COUNT &&
           max_f(reach.max.x - reach.min.x, reach.max.z - reach.min.z) >= (float)((uint32_t)SMALLEST_SQUARE << grid)) {
        grid++;
    }
    track->square = square_of(grid, square_coordinate(reach.min.x, grid), square_coordinate(reach.min.z, grid));
    uint32_t* first = square_bucket(world, track->square);
    const wend_vec3 from = course->legs.items[0].end;
    const wend_vec3 to = course->legs.items[course->legs.count - 1].end;
    const bool has_links = (course->events & WEND_EVENT_LINK_ENTERED) != 0;
    const double length =
        course_length(course) + (has_links ? legs_link_length(course->legs.items, course_last_leg(course)) : 0);
    TrackPlace* places = world->tracks.places.items;
    places[index] = (TrackPlace){
        *first,       0, from.x, from.z, to.x, to.z, track->sway > 0 ? track->sway : wend__course_sway(course),
        (float)length};
    if (*first != 0) {
        places[*first - 1].previous = index + 1;
    }
    *first = index + 1;
}

typedef struct IndexQuery {
    wend_bounds box;
    Vec2 middle;
    double radius; // of the circle round the box
    bool opening;
} IndexQuery;

// Rules most entries out, without a branch or a root. The points by way of which a course could gain fill an ellipse.
static inline bool place_may_be_near(const TrackPlace* place, const IndexQuery* query) {
    const Vec2 way = {(double)place->to_x - place->from_x, (double)place->to_z - place->from_z};
    const Vec2 point = {query->middle.x - place->from_x, query->middle.z - place->from_z};
    const double squared = vec2_dot(way, way);
    const double area = way.x * point.z - way.z * point.x;
    const double width = place->sway + query->radius;
    const double length = place->length * (1 / LEAST_GAIN);
    const double ellipse = query->opening ? (length * length - squared) / 2 + 2 * query->radius * query->radius : 0;
    const double farthest = fabs(way.x) + fabs(way.z) + place->length + width;
    return max_d(area * area - max_d(width * width, ellipse) * squared, vec2_dot(point, point) - farthest * farthest) <=
           0;
}

static bool place_is_near(const TrackPlace* place, const IndexQuery* query) {
    const Vec2 from = {place->from_x, place->from_z};
    const Vec2 to = {place->to_x, place->to_z};
    return vec2_distance_to_segment(query->middle, from, to) <= place->sway + query->radius ||
           (query->opening && length_by_way_of(&query->box, from, to) * LEAST_GAIN < place->length);
}

static inline bool index_consider(wend_world* world, uint32_t index, const IndexQuery* query) {
    const TrackPlace* place = &world->tracks.places.items[index];
    return !place_may_be_near(place, query) || place->length == NOT_ENTERED || !place_is_near(place, query) ||
           !bounds_overlap(&world_track(world, index)->reach, &query->box) ||
           ARRAY_PUSH(&world->allocator, world->found, index);
}

// A bucket may hold other squares too. It stops once it has followed `*links` links, which it counts down.
static bool index_find_in(wend_world* world, uint32_t square, const IndexQuery* query, int64_t* links) {
    bool ok = true;
    for (uint32_t i = *square_bucket(world, square); i != 0 && ok && --*links > 0;
         i = world->tracks.places.items[i - 1].next) {
        ok = index_consider(world, i - 1, query);
    }
    return ok;
}

// Where the box is very large, or many tracks are long, a scan of all the entries is quicker than the buckets.
bool wend__track_index_find(wend_world* world, wend_bounds box, bool opening) {
    const Vec2 low = vec2_xz(vec_from(box.min));
    const Vec2 high = vec2_xz(vec_from(box.max));
    const IndexQuery query = {bounds_column(box), vec2_lerp(low, high, 0.5), vec2_distance(low, high) / 2, opening};
    const uint32_t before = world->found.count;
    const bool is_large = max_d(high.x - low.x, high.z - low.z) > 64 * SMALLEST_SQUARE;
    int64_t links = is_large ? 0 : world->tracks.count / SCANNED_PER_LINK;
    bool ok = true;
    for (uint32_t grid = 0; grid < GRID_COUNT && links > 0; grid++) {
        const double side = (uint32_t)SMALLEST_SQUARE << grid;
        for (uint32_t z = square_coordinate(low.z - side, grid); z <= square_coordinate(high.z, grid); z++) {
            for (uint32_t x = square_coordinate(low.x - side, grid); x <= square_coordinate(high.x, grid); x++) {
                ok = ok && index_find_in(world, square_of(grid, x, z), &query, &links);
            }
        }
    }
    world->found.count = links > 0 ? world->found.count : before;
    for (uint32_t i = 0; i < world->tracks.count && ok && links <= 0; i++) {
        ok = index_consider(world, i, &query);
    }
    return ok;
}

static bool course_passes(const Course* course, Vec2 point, double distance) {
    Vec2 from = vec2_xz(vec_from(course->legs.items[0].end));
    for (const Leg* leg = course->legs.items; leg <= course_last_leg(course); leg++) {
        const Vec2 to = vec2_xz(vec_from(leg->end));
        if (vec2_distance_to_segment(point, from, to) <= distance + leg_bulge(leg)) {
            return true;
        }
        from = to;
    }
    return false;
}

// A link's arc may swing a little beside its line, so the tracks are looked for a metre further out.
bool wend__track_index_find_sets(wend_world* world, Vec point, double distance) {
    Indices* found = &world->found;
    found->count = 0;
    const bool ok = wend__track_index_find(world, bounds_of_segment(point, point, distance), false);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const Track* track = world_track(world, found->items[i]);
        found->items[kept] = track->root;
        kept += course_passes(&track->course, vec2_xz(point), distance + 1);
    }
    found->count = wend__sort_unique(found->items, kept);
    return ok;
}
