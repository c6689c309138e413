// The index of tracks by place is a hierarchy of loose grids, with ever larger squares, hashed into one table. A track
// is entered once: in the grid whose squares are as large as the track, under the square that holds its lowest corner.
// So adding a track never allocates.
#include "world/track_index.h"

enum {
    SMALLEST_SQUARE = 16, // metres
    GRID_COUNT = 13,
    SQUARE_BITS = 13, // of each coordinate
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
    Track* tracks = world->tracks.items;
    Track* track = &tracks[index];
    if (track->square == 0) {
        return;
    }
    *(track->previous_in_bucket != 0 ? &tracks[track->previous_in_bucket - 1].next_in_bucket
                                     : square_bucket(world, track->square)) = track->next_in_bucket;
    if (track->next_in_bucket != 0) {
        tracks[track->next_in_bucket - 1].previous_in_bucket = track->previous_in_bucket;
    }
    track->square = 0;
}

void wend__track_index_add(wend_world* world, uint32_t index) {
    Track* track = world_track(world, index);
    if (track->course.legs.count == 0) {
        return;
    }
    track->reach = bounds_join(track->reach, track->course.bounds);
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
    track->next_in_bucket = *first;
    track->previous_in_bucket = 0;
    if (*first != 0) {
        world_track(world, *first - 1)->previous_in_bucket = index + 1;
    }
    *first = index + 1;
}

static bool index_find_in(wend_world* world, uint32_t square, const wend_bounds* box) {
    for (uint32_t i = *square_bucket(world, square); i != 0; i = world_track(world, i - 1)->next_in_bucket) {
        const Track* track = world_track(world, i - 1);
        if (track->square == square && bounds_overlap(&track->reach, box) &&
            !ARRAY_PUSH(&world->allocator, world->found, i - 1)) {
            return false;
        }
    }
    return true;
}

bool wend__track_index_find(wend_world* world, wend_bounds box) {
    box = bounds_column(box);
    bool ok = true;
    if (max_f(box.max.x - box.min.x, box.max.z - box.min.z) > 64 * SMALLEST_SQUARE) { // a scan of all tracks is quicker
        for (uint32_t i = 0; i < world->tracks.count && ok; i++) {
            const Track* track = world_track(world, i);
            ok = !track_exists(world, i) || track->square == 0 || !bounds_overlap(&track->reach, &box) ||
                 ARRAY_PUSH(&world->allocator, world->found, i);
        }
        return ok;
    }
    for (uint32_t grid = 0; grid < GRID_COUNT; grid++) {
        const double side = (uint32_t)SMALLEST_SQUARE << grid;
        for (uint32_t z = square_coordinate(box.min.z - side, grid); z <= square_coordinate(box.max.z, grid); z++) {
            for (uint32_t x = square_coordinate(box.min.x - side, grid); x <= square_coordinate(box.max.x, grid); x++) {
                ok = ok && index_find_in(world, square_of(grid, x, z), &box);
            }
        }
    }
    return ok;
}
