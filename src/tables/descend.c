// From a sweep that has reached the root down to any tiles: the costs to many places, and the nearest place in reach.
#include "nav/locate.h"
#include "tables/query.h"

// A block, with the least cost from the start to each of its nodes by any way at all.
typedef struct Descent {
    Block block;
    const Table* table;
    uint32_t labels; // an offset into the query's `costs`
    uint32_t level;
    bool holds_start;
} Descent;

static Descent descent_begin(TableQuery* query) {
    wend__sweep_up_to(query, &query->from_start, 0);
    const SweepLevel* root = &query->from_start.levels[0];
    return (Descent){block_root(query->grid), root->table, root->labels, 0, true};
}

// A way to a node of a half either never leaves the half, or last comes into it by its border. False if no way comes
// into the half at all.
static bool descent_enter(TableQuery* query, const Descent* above, uint32_t half, Descent* below) {
    const Block block = block_half(above->block, half);
    const Table* table = table_or_empty(query->tables[block.index]);
    const bool holds_start = above->holds_start && query->from_start.levels[above->level].half == half;
    *below = (Descent){block, table, query_take_costs(query, table->count + COST_LANES), above->level + 1, holds_start};
    Cost* labels = query->costs.items + below->labels;
    if (holds_start) {
        memcpy(labels, query->costs.items + query->from_start.levels[below->level].labels,
               table->count * sizeof *labels);
    }
    uint32_t all = NO_COST;
    for (uint32_t i = 0; i < table->border_count; i++) {
        labels[i] = query->costs.items[above->labels + table_nodes_of_half(above->table, half)[i]];
        all &= labels[i];
    }
    const uint32_t first = table->border_count;
    query->grid->kernel->relax(labels + first, table->count - first,
                               (CostRows){table_costs_from(table, 0) + first, table->count, labels, first});
    for (uint32_t i = first; i < table->count; i++) {
        query->descent_bits |= labels[i] != NO_COST ? labels[i] : 0U;
    }
    query->entries += (int64_t)first * (table->count - first + 16);
    return holds_start || all != NO_COST;
}

// The cost to a point, in cells from the world's origin, of a region in the tile of a leaf.
static double descent_cost_to(const TableQuery* query, const Descent* leaf, RegionRef ref, Vec2 at) {
    const Vec2 local = tile_local(&query->grid->tiles.items[ref.tile], at);
    const double price = wend__metric_price(query->grid, query->flood.metric, ref);
    double least = leaf->holds_start ? flood_cost_to(&query->flood, ref.region, local) : INFINITY;
    for (uint32_t i = 0; i < leaf->table->count; i++) {
        const Cost label = query->costs.items[leaf->labels + i];
        least = label != NO_COST ? min_d(least, label + leaf_cost_to(leaf->table, i, ref.region, local, price)) : least;
    }
    return least;
}

static void descend_to_targets(TableQuery* query, const Descent* descent, Target* targets, uint32_t count) {
    if (block_is_leaf(descent->block)) {
        for (uint32_t i = 0; i < count; i++) {
            targets[i].cost = descent_cost_to(query, descent, targets[i].location.region, targets[i].location.at);
        }
        return;
    }
    uint32_t in_first = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (block_half_of(descent->block, &query->grid->tiles.items[targets[i].location.region.tile]) == 0) {
            const Target target = targets[i];
            targets[i] = targets[in_first];
            targets[in_first++] = target;
        }
    }
    const uint32_t used = query->costs.count;
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t share = half == 0 ? in_first : count - in_first;
        Descent below;
        if (share > 0 && descent_enter(query, descent, half, &below)) {
            descend_to_targets(query, &below, targets + (half == 0 ? 0 : in_first), share);
        }
        query->costs.count = used;
    }
}

void wend__query_costs(TableQuery* query, Target* targets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        targets[i].cost = INFINITY;
    }
    const Descent root = descent_begin(query);
    descend_to_targets(query, &root, targets, count);
}

typedef struct Approaching {
    const Location* point;
    Location nearest;
    double distance; // metres
} Approaching;

// Metres in XZ from a point to a rectangle of cells.
static double distance_to_cells(const wend_navgrid* grid, Vec2 at, Vec2 min, Vec2 max) {
    return grid->cell * vec2_distance(at, (Vec2){clamp_d(at.x, min.x, max.x), clamp_d(at.z, min.z, max.z)});
}

static double distance_to_block(const wend_navgrid* grid, Vec2 at, Block block) {
    const Vec2 min = {(double)block.span.x * TILE_CELLS, (double)block.span.z * TILE_CELLS};
    return distance_to_cells(grid, at, min,
                             vec2_add_scaled(min, (Vec2){block.span.width, block.span.depth}, TILE_CELLS));
}

static void leaf_approach(TableQuery* query, const Descent* leaf, Approaching* approach) {
    const wend_navgrid* grid = query->grid;
    const uint32_t index = navgrid_tile_at(grid, leaf->block.span.x, leaf->block.span.z);
    for (uint32_t r = 0; index != NO_INDEX && r < grid->tiles.items[index].regions.count; r++) {
        const RegionRef ref = {index, r};
        const Region* region = navgrid_region(grid, ref);
        const Vec2 local = tile_local(&grid->tiles.items[index], approach->point->at);
        if (distance_to_cells(grid, local, (Vec2){region->min.x, region->min.z},
                              (Vec2){region->max.x, region->max.z}) >= approach->distance ||
            descent_cost_to(query, leaf, ref, approach->point->at) == INFINITY) {
            continue;
        }
        const Location place = wend__region_locate(grid, ref, local);
        const double distance = vec_distance(place.position, approach->point->position);
        query->hop_count += 4;
        if (distance < approach->distance) {
            approach->distance = distance;
            approach->nearest = place;
        }
    }
}

static void descend_to_nearest(TableQuery* query, const Descent* descent, Approaching* approach) {
    if (block_is_leaf(descent->block)) {
        leaf_approach(query, descent, approach);
        return;
    }
    const double distances[2] = {distance_to_block(query->grid, approach->point->at, block_half(descent->block, 0)),
                                 distance_to_block(query->grid, approach->point->at, block_half(descent->block, 1))};
    const uint32_t used = query->costs.count;
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t half = i ^ (distances[1] < distances[0]);
        Descent below;
        if (distances[half] < approach->distance && descent_enter(query, descent, half, &below)) {
            descend_to_nearest(query, &below, approach);
        }
        query->costs.count = used;
    }
}

Location wend__query_nearest(TableQuery* query, const Location* point) {
    Approaching approach = {point, query->start, vec_distance(query->start.position, point->position)};
    const Descent root = descent_begin(query);
    descend_to_nearest(query, &root, &approach);
    return approach.nearest;
}
