// Finding a corridor from the distance tables, in place of A*.
#include "nav/ledges.h"
#include "search/astar.h"

// How much further than the horizon a path is unpacked, in cells, so that it can end at a true corner.
#define HORIZON_MARGIN 128.0

#define LEAST_DEAR_CELLS 1000.0

enum {
    ENTRIES_PER_WORK = 900,
    HOPS_PER_WORK = 2,
};

static bool navgrid_has_props(const wend_navgrid* grid) {
    return navgrid_has_changed(grid) && grid->live->overlay->props.pool.used > 0;
}

// Null if any block had too many nodes.
static Table* const* tables_if_whole(Table* const* tables) {
    return tables != NULL && table_or_empty(tables[0])->widest <= MAX_TABLE_NODES ? tables : NULL;
}

Table* const* wend__search_find_tables(const wend_navgrid* grid, const Rules* rules, const Location* start,
                                       Metric* metric) {
    *metric = (Metric){rules->filter, rules->doors == DOORS_BAR ? TABLE_DOORS_BAR : TABLE_DOORS_WAIT};
    const TravelCost here = region_cost(grid, &(Rules){.filter = rules->filter}, start->region);
    if ((rules->doors == DOORS_IGNORED && navgrid_has_props(grid)) || here.banned || here.door != NO_INDEX) {
        return NULL;
    }
    return tables_if_whole(navgrid_tables(grid, *metric));
}

double wend__least_table_cost(const wend_navgrid* grid, const Rules* rules) {
    float dearest = 1;
    for (uint32_t i = 0; i < WEND_AREA_KINDS && rules->filter != 0; i++) {
        const Filter* filter = &grid->live->overlay->filters.items[rules->filter - 1];
        dearest = (filter->banned >> i & 1U) == 0 ? max_f(dearest, filter->costs[i]) : dearest;
    }
    return dearest > 1 ? LEAST_DEAR_CELLS * dearest : 0;
}

int64_t wend__query_work(const TableQuery* query) {
    return query->entries / ENTRIES_PER_WORK + query->hop_count / HOPS_PER_WORK;
}

// Finds the cost to a goal, and pays for the query before. False if memory ran out.
static bool search_query(wend_search* search, Metric metric, const Location* goal, double* cost) {
    SearchState* astar = &search->astar;
    if (!wend__query_begin(&search->query, astar->grid, navgrid_tables(astar->grid, metric), metric, &astar->start)) {
        return false;
    }
    *cost = wend__query_cost(&search->query, goal);
    astar->table_work += wend__query_work(&search->query);
    search->query.entries = search->query.hop_count = 0;
    return true;
}

// A way that was cut short has at least left the start's tile.
static const Portal* query_last_portal(const TableQuery* query) {
    WEND_ASSERT(!query->is_whole && query->portals.count > 0);
    return query->portals.items[query->portals.count - 1];
}

// Fills the corridor with the way that the query found, or with its start.
static bool search_take_way(wend_search* search, double horizon) {
    SearchState* astar = &search->astar;
    TableQuery* query = &search->query;
    if (!wend__query_unpack(query, horizon)) {
        return false;
    }
    if (!query->is_whole && query_last_portal(query)->is_link && !wend__query_unpack(query, INFINITY)) {
        return false;
    }
    astar->table_work += wend__query_work(query);
    astar->end = astar->goal;
    if (!query->is_whole) {
        const Portal* last = query_last_portal(query);
        const Tile* tile = &astar->grid->tiles.items[query->last_tile];
        const Location rim = navgrid_locate_in(astar->grid, portal_target(last),
                                               vec2_lerp(tile_xz(tile, last->left), tile_xz(tile, last->right), 0.5));
        astar->end = wend__location_inward(astar->grid, &rim);
        search->path.outcome.goes_on = true;
    }
    return wend__corridor_follow(search, query->portals.items, query->portals.count);
}

bool wend__search_try_tables(wend_search* search) {
    SearchState* astar = &search->astar;
    const wend_navgrid* grid = astar->grid;
    const Rules* rules = &astar->rules;
    Metric metric;
    if (astar->fences.count != 0 || wend__search_find_tables(grid, rules, &astar->start, &metric) == NULL) {
        return true;
    }
    double cost = INFINITY;
    if (!search_query(search, metric, &astar->goal, &cost)) {
        return false;
    }
    const bool needs_doors = cost == INFINITY && rules->doors == DOORS_LAST_RESORT && navgrid_has_props(grid);
    if (needs_doors && wend__query_is_exact(&search->query)) {
        metric.doors = TABLE_DOORS_DEAR;
        WEND_ASSERT(tables_if_whole(navgrid_tables(grid, metric)) != NULL); // every set has the same nodes
        if (!search_query(search, metric, &astar->goal, &cost)) {
            return false;
        }
    }
    if (cost < wend__least_table_cost(grid, rules)) {
        return true;
    }
    if (cost < INFINITY) {
        const bool may_cut = rules->horizon > 0 && !needs_doors && (grid->live == NULL || grid->live->stale.count == 0);
        astar->ended = true;
        return search_take_way(search, may_cut ? rules->horizon / grid->cell + HORIZON_MARGIN : INFINITY);
    }
    if (!wend__query_is_exact(&search->query)) {
        return true;
    }
    if (!rules->partial) {
        astar->ended = true;
        return true;
    }
    const Location nearest = wend__query_nearest(&search->query, &astar->goal);
    astar->table_work += wend__query_work(&search->query);
    if (!search_query(search, metric, &nearest, &cost)) {
        return false;
    }
    if (cost == INFINITY) { // too far for the tables
        return true;
    }
    astar->ended = search->path.outcome.partial = true;
    astar->goal = nearest;
    return search_take_way(search, INFINITY);
}
