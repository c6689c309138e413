// Where to run to: a short flood over the regions nearby, by ways that do not lead past the threat.
#include "nav/locate.h"

enum {
    MAX_REFUGE_REGIONS = 96
};

// What a metre of running counts against a metre from the threat.
#define RUN_WEIGHT 0.15

// A way may come this much nearer to the threat than its start is.
#define NEAREST_SHARE 0.7

// A region that the flood has come to. Lengths are cells.
typedef struct Haven {
    RegionRef region;
    Vec2 entry;
    double run;
} Haven;

typedef struct Getaway {
    const wend_navgrid* grid;
    const Rules* rules;
    Vec2 threat;
    double safe, nearest;
    Haven havens[MAX_REFUGE_REGIONS];
    uint32_t count;
    Location best;
    double best_score;
    uint32_t door;
} Getaway;

static bool escape_may_run(const Getaway* escape, Vec2 from, Vec2 to) {
    return vec2_distance(escape->threat, vec2_lerp(from, to, vec2_project(from, to, escape->threat))) >=
           escape->nearest;
}

static void escape_try(Getaway* escape, const Haven* haven, Vec2 at) {
    const Location place = navgrid_locate_in(escape->grid, haven->region, at);
    const double score = min_d(vec2_distance(place.at, escape->threat), escape->safe) -
                         RUN_WEIGHT * (haven->run + vec2_distance(haven->entry, place.at));
    if (score > escape->best_score && escape_may_run(escape, haven->entry, place.at)) {
        escape->best = place;
        escape->best_score = score;
    }
}

static void escape_add(Getaway* escape, const Haven* from, const Tile* tile, const Portal* portal) {
    const wend_navgrid* grid = escape->grid;
    const RegionRef region = portal_target(portal);
    for (uint32_t i = 0; i < escape->count; i++) {
        if (region_ref_equal(escape->havens[i].region, region)) {
            return;
        }
    }
    const Vec2 left = tile_xz(tile, portal->left);
    const Vec2 right = tile_xz(tile, portal->right);
    Vec2 entry = vec2_lerp(left, right, vec2_project(left, right, from->entry));
    if (!escape_may_run(escape, from->entry, entry)) {
        entry = vec2_distance(left, escape->threat) > vec2_distance(right, escape->threat) ? left : right;
    }
    if (escape->count == MAX_REFUGE_REGIONS || !escape_may_run(escape, from->entry, entry)) {
        return;
    }
    const TravelCost travel = region_cost(grid, escape->rules, region);
    escape->door = escape->door != NO_INDEX ? escape->door : travel.door;
    if (travel_is_allowed(travel, region_cost(grid, escape->rules, from->region))) {
        escape->havens[escape->count++] = (Haven){region, entry, from->run + vec2_distance(from->entry, entry)};
    }
}

Location wend__navgrid_find_refuge(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec threat,
                                   double safe, uint32_t* door) {
    Getaway escape = {.grid = grid,
                      .rules = rules,
                      .threat = vec2_scale(vec2_xz(threat), 1 / grid->cell),
                      .safe = safe / grid->cell,
                      .havens = {{start->region, start->at, 0}},
                      .count = 1,
                      .best = *start,
                      .door = NO_INDEX};
    escape.best_score = vec2_distance(start->at, escape.threat);
    escape.nearest = NEAREST_SHARE * escape.best_score;
    for (uint32_t next = 0; next < escape.count; next++) {
        const Haven* haven = &escape.havens[next];
        if (escape.safe - RUN_WEIGHT * haven->run <= escape.best_score) {
            continue;
        }
        const Tile* tile = &grid->tiles.items[haven->region.tile];
        const Region* region = navgrid_region(grid, haven->region);
        escape_try(&escape, haven,
                   vec2_add_scaled(escape.threat, vec2_unit(vec2_sub(haven->entry, escape.threat)), escape.safe));
        for (uint32_t i = 0; i < region->corner_count; i++) {
            escape_try(&escape, haven, tile_xz(tile, region_edge(tile, region, i).from));
        }
        for (uint32_t i = 0; i < region->portal_count; i++) {
            escape_add(&escape, haven, tile, &tile->portals.items[region->first_portal + i]);
        }
    }
    *door = escape.door;
    return escape.best;
}
