// From a corridor to waypoints. Links cut the corridor into sections, each of which is straightened and draped by
// itself.
#include "base/error.h"
#include "nav/sector.h"
#include "search/state.h"
#include "wend/audit.h"

// Notes a shut door or a stale tile in the path's outcome. True if the path must end before it.
static bool search_meets(wend_search* search, TravelCost travel, bool stale) {
    Outcome* outcome = &search->path.outcome;
    outcome->stale |= stale;
    outcome->door = outcome->door != NO_INDEX || outcome->stale ? outcome->door : travel.door;
    outcome->waits &= travel.door == NO_INDEX || travel.waits;
    return search->astar.rules.halts && (stale || travel.door != NO_INDEX);
}

static bool search_meets_region(wend_search* search, RegionRef ref) {
    const SearchState* astar = &search->astar;
    return search_meets(search, region_cost(astar->grid, &astar->rules, ref),
                        navgrid_tile_is_stale(astar->grid, ref.tile));
}

// Where the taut line leaves the region of a corridor step.
static Location search_exit(const wend_search* search, Vec2 start, uint32_t index) {
    const Bend* bend = search->bends.items;
    for (; bend->step < index; bend++) {
        start = bend->at;
    }
    const CorridorStep* step = &search->corridor.items[index];
    const double left = vec2_side(start, bend->at, step->left);
    const double spread = left - vec2_side(start, bend->at, step->right);
    const Vec2 at = bend->step > index && fabs(spread) > 1e-9
                        ? vec2_lerp(step->left, step->right, clamp_d(left / spread, 0, 1))
                        : bend->at;
    return navgrid_locate_in(search->astar.grid, step->region, at);
}

// A change of cost is a bend, so each straight line has one cost.
static void search_add_ground_cost(wend_search* search, Vec2 start) {
    const SearchState* astar = &search->astar;
    for (uint32_t i = 0; i < search->bends.count; i++) {
        const Bend* bend = &search->bends.items[i];
        const double cost =
            astar->has_overlay ? region_cost(astar->grid, &astar->rules, search->corridor.items[bend->step].region).cost
                               : 1;
        search->ground_cost += cost * vec2_distance(start, bend->at);
        start = bend->at;
    }
}

// Adds the waypoints of the section in `corridor`, or of its part before a shut door or a stale tile.
static bool search_add_section(wend_search* search, const Location* start, Location goal, bool* halted) {
    if (!wend__search_straighten(search, start->at)) {
        return false;
    }
    Corridor* corridor = &search->corridor;
    for (uint32_t i = 1; search->astar.has_overlay && i < corridor->count && !*halted; i++) {
        *halted = search_meets_region(search, corridor->items[i].region);
        if (*halted) {
            goal = search_exit(search, start->at, i - 1);
            corridor->items[i - 1].left = corridor->items[i - 1].right = goal.at;
            corridor->count = i;
        }
    }
    const uint32_t first = search->path.waypoints.count - 1;
    search_add_ground_cost(search, start->at);
    return (!*halted || wend__search_straighten(search, start->at)) &&
           wend__search_drape(search, search->astar.grid, start, &goal) &&
           (search->astar.fences.count != 0 || wend__search_skirt_humps(search, start, &goal, first));
}

static bool search_add_sections(wend_search* search) {
    const SearchState* astar = &search->astar;
    const Corridor whole = search->corridor;
    search->corridor = search->whole_corridor;
    search->whole_corridor = whole;
    const Location* start = &astar->start;
    bool halted = search_meets_region(search, start->region);
    for (uint32_t first = 0, end = 0; end < whole.count && !halted; first = end) {
        while (whole.items[end++].edge == NULL && end < whole.count) {
        }
        const LinkEdge* edge = whole.items[end - 1].edge;
        if (!ARRAY_RESERVE(&search->allocator, search->corridor, end - first)) {
            return false;
        }
        search->corridor.count = end - first;
        memcpy(search->corridor.items, whole.items + first, (end - first) * sizeof(CorridorStep));
        if (!search_add_section(search, start, edge != NULL ? edge->from : astar->end, &halted)) {
            return false;
        }
        halted = halted || edge == NULL ||
                 search_meets(search, wend__link_edge_cost(astar->grid, &astar->rules, edge), false) ||
                 search_meets_region(search, edge->to.region);
        if (!halted) {
            const Landing landing = {search->path.waypoints.count, edge};
            if (!ARRAY_PUSH(&search->allocator, search->path.landings, landing) ||
                !ARRAY_PUSH(&search->allocator, search->path.waypoints, edge->arc.to)) {
                return false;
            }
            start = &edge->to;
        }
    }
    return true;
}

// A* tests one line through the portals. Where a fence ends at a mere notch, the taut line may cross it all the same.
static bool search_path_is_fenced(const wend_search* search) {
    const SearchState* astar = &search->astar;
    const PathResult* path = &search->path;
    bool crosses = false;
    for (uint32_t i = 0, first = 0; i <= path->landings.count && astar->fences.count > 0; i++) {
        const uint32_t end = i < path->landings.count ? path->landings.items[i].waypoint : path->waypoints.count;
        crosses |= wend__fences_bar_polyline(astar->fences, astar->grid, path->waypoints.items + first, end - first);
        first = end;
    }
    return crosses;
}

static bool search_finish(wend_search* search) {
    SearchState* astar = &search->astar;
    astar->rules.as_begun = false;
    search->path.waypoints.count = search->path.landings.count = 0;
    search->ground_cost = 0;
    if (search->corridor.count == 0) {
        return true;
    }
    bool halted = false;
    const bool ok = ARRAY_PUSH(&search->allocator, search->path.waypoints, vec_round(astar->start.position)) &&
                    (astar->has_overlay ? search_add_sections(search)
                                        : search_add_section(search, &astar->start, astar->end, &halted));
    if (ok && search_path_is_fenced(search)) {
        search->path.waypoints.count = search->path.landings.count = 0;
    }
    return ok;
}

// Ends a path that the tables left unfinished at its first waypoint beyond the horizon, other than either end of a
// link. A whole path is never cut, since the rest would have to be searched for again.
static void path_cut_at_horizon(PathResult* path, double horizon) {
    path->outcome.goes_on &= path->outcome.door == NO_INDEX && !path->outcome.stale;
    if (!path->outcome.goes_on) {
        return;
    }
    const wend_vec3* points = path->waypoints.items;
    double length = 0;
    uint32_t landings = 0;
    for (uint32_t i = 1; i + 1 < path->waypoints.count; i++) {
        const uint32_t landing = landings < path->landings.count ? path->landings.items[landings].waypoint : NO_INDEX;
        landings += landing == i;
        length += landing == i ? 0 : vec_distance(vec_from(points[i - 1]), vec_from(points[i]));
        if (length >= horizon && landing > i + 1) {
            path->waypoints.count = i + 1;
            path->landings.count = landings;
        }
    }
}

#if defined(WEND_ASSERTIONS)
// Whether the audit finds no fault in a path, apart from its links. It prints the first fault. Nothing is proven of a
// stale tile, and a navgrid or a sector that was loaded may hold anything.
static bool path_passes_audit(const PathResult* path) {
    const bool proven = !path->outcome.stale && !wend__navgrid_has_loaded_tiles(path->grid);
    for (uint32_t i = 1; i < path->waypoints.count && proven; i++) {
        const wend_vec3* leg = &path->waypoints.items[i - 1];
        wend_fault fault;
        uint32_t count = 0;
        if (path_link_edge_to(path, i) == NULL &&
            wend_audit_polyline(path->grid->level, &path->grid->body, leg, 2, &fault, 1, &count, NULL) == WEND_OK &&
            count > 0) {
            (void)fprintf(stderr, "the leg from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g): %s by %g at (%g, %g, %g)\n",
                          XYZ(leg[0]), XYZ(leg[1]), wend_fault_kind_name(fault.kind), (double)fault.amount,
                          XYZ(fault.position));
            return false;
        }
    }
    return true;
}
#endif

// Runs A*, and tries the distance tables once when it pauses for them. False if memory ran out.
static bool search_find_corridor(wend_search* search, uint64_t until) {
    SearchState* astar = &search->astar;
    if (!wend__astar_continue(search, until)) {
        return false;
    }
    if (astar->ended || astar->expansions >= until) {
        return true;
    }
    WEND_ASSERT(astar->expansions == astar->tables_at);
    if (!wend__search_try_tables(search)) {
        return false;
    }
    // A search that is run again after a restore skips a try that failed, and must cost the same.
    astar->table_work = astar->ended ? astar->table_work : 0;
    astar->tables_at = UINT64_MAX;
    return wend__astar_continue(search, until);
}

bool wend__search_continue(wend_search* search, uint64_t until, SearchProgress* progress) {
    SearchState* astar = &search->astar;
    if (astar->is_finished) { // as when a search that an earlier release saved ends while it is being repeated
        *progress = (SearchProgress){astar->expansions, &search->path};
        return true;
    }
    if (!search_find_corridor(search, until) || (astar->ended && !search_finish(search))) {
        return false;
    }
    PathResult* path = &search->path;
    *progress = (SearchProgress){astar->expansions, astar->ended ? path : NULL};
    if (astar->ended) {
        const uint32_t regions =
            astar->has_overlay && path->waypoints.count > 0 ? search->whole_corridor.count : search->corridor.count;
        astar->is_finished = true;
        path->goal = astar->goal.position;
        path->grid = astar->grid;
        path->finishing_work =
            (int64_t)regions * WORK_REGION + (int64_t)path->waypoints.count * WORK_WAYPOINT + astar->table_work;
        path->work = WORK_REQUEST + (int64_t)astar->expansions * WORK_EXPANSION + path->finishing_work;
        path_cut_at_horizon(path, astar->rules.horizon);
#if defined(WEND_ASSERTIONS)
        WEND_ASSERT(path_passes_audit(path));
#endif
    }
    return true;
}

const PathResult* wend__search_between(wend_search* search, const wend_navgrid* grid, const Rules* rules,
                                       const Location* start, const Location* goal) {
    SearchProgress progress;
    wend__search_begin(search, grid, rules, start, goal);
    return wend__search_continue(search, UINT64_MAX, &progress) ? progress.path : NULL;
}

uint32_t wend__search_corner_count(const wend_search* search) {
    return search->bends.count;
}

PathCorner wend__search_corner(const wend_search* search, uint32_t index) {
    WEND_ASSERT(index < search->bends.count && search->path.landings.count == 0);
    const Bend* bend = &search->bends.items[index];
    const CorridorStep* step = &search->corridor.items[bend->step];
    const bool changes_cost = index + 1 < search->bends.count && vec2_equal(step->left, step->right);
    return (PathCorner){bend->at, step[changes_cost].region, changes_cost};
}
