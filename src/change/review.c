#include "change/review.h"

#include "nav/ledges.h"
#include "track/compile.h"
#include "world/track_index.h"

// What a review of all the tracks costs, in the budget's units.
enum {
    WORK_REVIEWED_TRACK = 1,
    REVIEWED_LEGS_PER_WORK = 16,
};

// A path that bends round a shape keeps at most this many cells further from it than the body needs.
#define BEND_CELLS 3

// Shapes that leave, as one body sees them.
typedef struct OpenedPlace {
    const wend_navgrid* grid;
    const wend_level* shapes;
    double margin;     // metres from the shapes within which a path may have been bent by them
    wend_bounds place; // holds the feet of every body that the shapes concerned
} OpenedPlace;

static OpenedPlace opening_of(const wend_navgrid* grid, const wend_level* shapes) {
    const double margin = grid->metrics.radius + BEND_CELLS * grid->cell;
    wend_bounds place = bounds_grow(shapes->bounds, margin);
    place.min.y -= (float)(grid->metrics.headroom + grid->metrics.step);
    place.max.y += (float)grid->metrics.step;
    return (OpenedPlace){grid, shapes, margin, place};
}

static bool tile_has_part_at(const OpenedPlace* opening, uint32_t index, uint32_t part) {
    const wend_navgrid* grid = opening->grid;
    const Tile* tile = &grid->tiles.items[index];
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        const Region* region = &tile->regions.items[i];
        const wend_bounds bounds = bounds_of_segment(
            navgrid_position(grid, (Vec2){tile->x + region->min.x, tile->z + region->min.z}, region->low),
            navgrid_position(grid, (Vec2){tile->x + region->max.x, tile->z + region->max.z}, region->high), grid->cell);
        if (bounds_overlap(&bounds, &opening->place) && navgrid_merged_part(grid, region->part) == part) {
            return true;
        }
    }
    return false;
}

// False if no path from a point can come to the opening, such as one on a roof. Shapes may have closed a link or a
// ledge that is far from any ground, so with those every opening counts.
static bool opening_may_be_reached(const OpenedPlace* opening, wend_vec3 point) {
    const wend_navgrid* grid = opening->grid;
    Location start;
    if (navgrid_has_ledges(grid) || grid->live->overlay->link_pool.used > 0 ||
        !wend__navgrid_locate_past_doors(grid, vec_from(point), SNAP_REACH, &start)) {
        return true;
    }
    const TileSpan span = navgrid_tiles_within(grid, vec_from(opening->place.min), vec_from(opening->place.max));
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t tile = navgrid_span_tile(grid, span, i);
        if (tile != NO_INDEX && (navgrid_tile_is_stale(grid, tile) ||
                                 tile_has_part_at(opening, tile, region_merged_part(grid, start.region)))) {
            return true;
        }
    }
    return false;
}

static bool span_passes(const Leg* first, const Leg* last, const OpenedPlace* opening) {
    const BodyMetrics* metrics = &opening->grid->metrics;
    for (const Leg* leg = first; leg <= last; leg++) {
        if (leg_may_touch(leg, &opening->place, 0) &&
            wend__leg_is_near(leg, opening->grid->live->overlay, level_shapes(opening->shapes),
                              (Range){-metrics->step, metrics->axis_high}, opening->margin)) {
            return true;
        }
    }
    return false;
}

// A span may gain if it is a detour, if the shapes may have bent it, or if it is well longer than the straight lines
// to and from them.
static bool span_may_gain(const Leg* first, const Leg* last, const OpenedPlace* opening) {
    if ((last->flags & LEG_IS_DETOUR) != 0 || leg_stands(last)) {
        return (last->flags & LEG_IS_DETOUR) != 0;
    }
    const double least =
        length_by_way_of(&opening->place, vec2_xz(vec_from(leg_start(first))), vec2_xz(vec_from(last->end)));
    return span_passes(first, last, opening) ||
           (least * LEAST_GAIN < legs_length(first, last) + legs_link_length(first, last) &&
            opening_may_be_reached(opening, last->end));
}

// With a null opening, every span that moves is flagged.
static bool track_review(Track* track, const OpenedPlace* opening) {
    Course* course = &track->course;
    bool any = course->invalid_end != 0;
    for (uint32_t i = 0; i < course->legs.count; i++) {
        const Leg* first = &course->legs.items[i];
        i = course_span_end(course, i);
        Leg* last = &course->legs.items[i];
        if (opening != NULL ? span_may_gain(first, last, opening) : !leg_stands(last)) {
            course_touch(course);
            last->flags |= LEG_RECHECK;
            any = true;
        }
    }
    return any;
}

static bool track_is_mended(const Track* track) {
    return track->kind != TRACK_JOIN && track->navgrid != NO_INDEX;
}

bool wend__track_review_opening(const wend_world* world, Track* track, const wend_level* leaving) {
    if (!track_is_mended(track)) {
        return false;
    }
    const OpenedPlace opening = opening_of(track_navgrid(world, track), leaving);
    return track_review(track, &opening);
}

bool wend__track_review_whole(Track* track) {
    return track_is_mended(track) && track_review(track, NULL);
}

bool wend__review_reserve(wend_world* world) {
    return ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->tracks.count);
}

// Goes on to the end of the present review at most.
static void review_advance(wend_world* world, int64_t* credit) {
    Repairs* repairs = &world->repairs;
    for (; *credit > 0 && repairs->reviewed < world->tracks.count; repairs->reviewed++) {
        Track* track = world_track(world, repairs->reviewed);
        *credit -= WORK_REVIEWED_TRACK;
        if (track_exists(world, repairs->reviewed) && (repairs->review == REVIEW_ALL || track->filter != 0) &&
            wend__track_review_whole(track)) {
            *credit -= track->course.legs.count / REVIEWED_LEGS_PER_WORK;
            wend__track_set_ask_mending(world, track->root);
            world_track(world, track->root)->cause.id = 0;
        }
    }
    if (repairs->reviewed >= world->tracks.count) {
        repairs->review = repairs->next_review;
        repairs->next_review = REVIEW_NONE;
        repairs->reviewed = 0;
    }
}

// A review that is under way is finished first, so that endless changes cannot keep it from the last tracks.
void wend__review_begin(wend_world* world, Review review) {
    WEND_ASSERT(review > REVIEW_NEAR);
    Repairs* repairs = &world->repairs;
    if (review == REVIEW_FILTERED && world->overlay->filters.count == 0) {
        return;
    }
    Review* waiting = repairs->reviewed == 0 ? &repairs->review : &repairs->next_review;
    *waiting = review > *waiting ? review : *waiting;
    int64_t credit = world->work_budget;
    review_advance(world, &credit);
}

bool wend__review_continue(wend_world* world, int64_t* credit) {
    while (*credit > 0 && world->repairs.review != REVIEW_NONE) {
        if (!wend__review_reserve(world)) {
            return false;
        }
        review_advance(world, credit);
    }
    return true;
}
