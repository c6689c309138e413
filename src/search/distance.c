// How far it is from one place to others, without the paths.
#include "base/error.h"
#include "nav/ledges.h"
#include "search/state.h"

// Under this cost, in cells, a path is quick to find, and the tables may be out by too large a share.
#define LEAST_TABLE_DISTANCE 384.0

// The distances from one start.
typedef struct Ranging {
    wend_search* search;
    const wend_navgrid* grid;
    Rules rules;
    Location start;
    float* distances;
    uint32_t* sector; // gets the first that a distance depends on, unless it has one
} Ranging;

// Metres, weighted by the filter's costs, with each link at its own cost.
static double path_cost(const wend_search* search) {
    const SearchState* astar = &search->astar;
    const PathResult* path = &search->path;
    double cost = 0;
    for (uint32_t i = 0; i < path->landings.count; i++) {
        const LinkEdge* edge = path->landings.items[i].edge;
        cost += edge->cost * wend__link_edge_cost(astar->grid, &astar->rules, edge).cost;
    }
    return cost + search->ground_cost * astar->grid->cell;
}

static bool ranging_by_path(const Ranging* ranging, const Target* target) {
    const PathResult* path =
        wend__search_between(ranging->search, ranging->grid, &ranging->rules, &ranging->start, &target->location);
    if (path != NULL && path->waypoints.count > 0) {
        ranging->distances[target->index] = (float)path_cost(ranging->search);
    }
    *ranging->sector = path != NULL && *ranging->sector == NO_INDEX ? path->outcome.sector - 1 : *ranging->sector;
    return path != NULL;
}

static bool ranging_run(const Ranging* ranging, Target* targets, uint32_t count) {
    TableQuery* query = &ranging->search->query;
    Metric metric;
    Table* const* tables = wend__search_find_tables(ranging->grid, &ranging->rules, &ranging->start, &metric);
    if (tables != NULL && !wend__query_begin(query, ranging->grid, tables, metric, &ranging->start)) {
        return false;
    }
    if (tables != NULL && count == 1) {
        targets[0].cost = wend__query_cost(query, &targets[0].location);
    } else if (tables != NULL) {
        wend__query_costs(query, targets, count);
    }

    const bool is_exact = tables != NULL && wend__query_is_exact(query);
    const double least = max_d(LEAST_TABLE_DISTANCE, wend__least_table_cost(ranging->grid, &ranging->rules));
    for (uint32_t i = 0; i < count; i++) {
        const double cost = tables != NULL ? targets[i].cost : 0;
        if (cost >= least && (cost < INFINITY || is_exact)) {
            ranging->distances[targets[i].index] = (float)(cost * ranging->grid->cell);
        } else if (!ranging_by_path(ranging, &targets[i])) {
            return false;
        }
    }
    return true;
}

static bool ranging_locate(const Ranging* ranging, wend_vec3 point, double reach, Location* location) {
    const bool found = wend__navgrid_locate(ranging->grid, vec_from(point), reach, location);
    if (!found && *ranging->sector == NO_INDEX) {
        *ranging->sector = navgrid_awaited_near(ranging->grid, vec_from(point), reach);
    }
    return found;
}

wend_status wend_search_distances(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from, const wend_vec3* to,
                                  uint32_t count, const wend_path_options* options, float* distances,
                                  wend_error* error) {
    if (search == NULL || navgrid == NULL || (count > 0 && (to == NULL || distances == NULL))) {
        return FAIL_NULL(error);
    }
    uint32_t sector = NO_INDEX;
    Ranging ranging = {.search = search, .grid = navgrid, .distances = distances, .sector = &sector};
    double reach = 0;
    wend_status status = wend__path_options_read(navgrid, options, from, &ranging.rules, &reach, error);
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        status = wend__path_check_end(to[i], error);
    }
    if (status != WEND_OK) {
        return status;
    }
    ranging.rules.partial = false;
    search->targets.count = 0;
    if (!ARRAY_RESERVE(&search->allocator, search->targets, count)) {
        return FAIL_MEMORY(error);
    }
    const bool starts = ranging_locate(&ranging, from, reach, &ranging.start);
    const uint32_t part = starts ? region_merged_part(navgrid, ranging.start.region) : NO_INDEX;
    for (uint32_t i = 0; i < count; i++) {
        Target* target = &search->targets.items[search->targets.count];
        target->index = i;
        distances[i] = INFINITY;
        search->targets.count +=
            starts && ranging_locate(&ranging, to[i], reach, &target->location) &&
            (wend__location_prefer_part(navgrid, vec_from(to[i]), reach, DOORS_BAR, part, &target->location) ||
             part_may_lead_to(navgrid, part, target->location.region) || level_is_streamed(navgrid->level));
    }
    if (search->targets.count > 0 && !ranging_run(&ranging, search->targets.items, search->targets.count)) {
        return FAIL_MEMORY(error);
    }
    return sector == NO_INDEX ? WEND_OK : wend__fail_absent(error, "the distance", sector);
}

wend_status wend_search_distance(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                                 const wend_path_options* options, float* distance, wend_error* error) {
    return wend_search_distances(search, navgrid, from, &to, 1, options, distance, error);
}
