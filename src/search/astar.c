// A* over portals, at any angle.
//
// A node keeps a funnel: the last corner that its path bent round, and the part of the portal that is visible from
// there. So its cost is the length of the taut line, and not of a zigzag through the portals' middles (after Cui,
// Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017). Unlike their search this keeps one
// node a portal, which gives up a fraction of a percent of length and bounds the work by the number of portals.
#include "search/astar.h"
#include "nav/ledges.h"
#include "search/nodes.h"

enum {
    LONG_SEARCH_EXPANSIONS = 256,
    SHORT_TRIP_CELLS = 3 * TILE_CELLS, // A* finds a nearer goal sooner than the distance tables, and more exactly,
    SHORT_TRIP_EXPANSIONS = 48,        // unless it takes more expansions than this
};

// The points of a portal at which a path may cross it, as shares from its left. A fence may cut a portal in two.
static const double fence_gates[] = {0.5, 0.01, 0.99};

// Whether a fence lies between where a label entered its region and a point of the region.
static bool label_is_fenced_from(const PathLabel* label, const SearchState* astar, Vec2 point) {
    return wend__fences_cut_region(astar->fences, astar->grid, label->region,
                                   vec2_lerp(label->entry.left, label->entry.right, fence_gates[label->gate]), point);
}

// Chooses a point of a portal that a label can get to without crossing a fence. False if there is none.
static bool label_find_gate(PathLabel* label, const SearchState* astar, const Portal* portal) {
    if (portal->is_link) {
        const LinkEdge* edge = (const LinkEdge*)portal;
        return !wend__fences_cut_link(astar->fences, astar->grid, edge) &&
               !label_is_fenced_from(label, astar, edge->from.at);
    }
    const Tile* tile = &astar->grid->tiles.items[label->region.tile];
    for (size_t gate = 0; gate < sizeof fence_gates / sizeof *fence_gates; gate++) {
        if (!label_is_fenced_from(
                label, astar,
                vec2_lerp(tile_xz(tile, portal->left), tile_xz(tile, portal->right), fence_gates[gate]))) {
            label->gate = (uint8_t)gate;
            return true;
        }
    }
    return false;
}

// Takes a label through a portal. False if the rules forbid the region beyond.
static inline bool label_cross(PathLabel* label, const SearchState* astar, const Portal* portal) {
    if (!portal->is_link) {
        const Tile* tile = &astar->grid->tiles.items[label->region.tile];
        const Vec2 left = tile_xz(tile, portal->left);
        const Vec2 right = tile_xz(tile, portal->right);
        label->funnel = funnel_advance(label->funnel, label->entry.left, label->entry.right, left, right);
        label->entry = (CorridorStep){label->region, left, right, NULL, 0};
        label->region = portal_target(portal);
    }
    return !astar->has_overlay || wend__label_add_cost(label, astar, portal);
}

static inline bool astar_may_meet_frontier(const SearchState* astar, RegionRef ref) {
    return astar->is_streamed && astar->frontier == 0 && wend__region_awaited_sector(astar->grid, ref) != NO_INDEX;
}

// Whether a region needs a node of its own, however few its portals.
static inline bool astar_stops_in(const SearchState* astar, RegionRef ref) {
    return region_ref_equal(ref, astar->goal.region) ||
           (astar->has_overlay && (astar->rules.partial || astar_may_meet_frontier(astar, ref) ||
                                   navgrid_note(astar->grid, ref.tile)->first_link_edge != 0 ||
                                   astar->grid->tiles.items[ref.tile].ledges.count != 0));
}

// Most regions have just two portals, and so offer no choice. Given the way in, which leaves `from`, this gives the
// other portal, or null if the region needs a node of its own.
static inline const Portal* astar_only_exit(const SearchState* astar, const Portal* entry, RegionRef from) {
    const RegionRef ref = portal_target(entry);
    const Tile* tile = &astar->grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    if (region->portal_count != 2 || astar_stops_in(astar, ref) || region_ref_equal(ref, astar->start.region) ||
        entry->is_link) {
        return NULL;
    }
    const Portal* portals = &tile->portals.items[region->first_portal];
    return portals + region_ref_equal(portal_target(portals), from);
}

// A link or a drop may land on a ring of regions that offer no choice, which leads nowhere. To notice that, a walk
// marks its 1st, 2nd, 4th, 8th... portal, and looks out for the latest mark (Brent's cycle detection).
typedef struct Chain {
    const Portal* mark;
    uint32_t length;
} Chain;

static inline bool chain_closes(Chain* chain, const Portal* portal) {
    const bool closes = portal == chain->mark;
    chain->mark = (chain->length & (chain->length + 1)) == 0 ? portal : chain->mark;
    chain->length++;
    return closes;
}

// The order in which labels are taken. Every path that keeps out of shut doors comes first, however dear it is. Floats
// that are not negative are in the order of their bits, which leaves the highest bit for that.
static inline uint32_t label_rank(const PathLabel* label, float estimate) {
    uint32_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    WEND_ASSERT(bits >> 31U == 0);
    return bits | (uint32_t)label->past_door << 31U;
}

// Follows a portal to the next region with a choice, and makes or improves the portal's node. Room must have been
// reserved.
static inline void astar_relax(const SearchState* astar, PathLabel label, const Portal* first, uint32_t parent) {
    wend_search* search = astar->search;
    const uint8_t stretch = astar->rules.filter != 0 ? wend__label_stretch(&label, astar, first) : 0;
    NodeSlot* slot = slot_find(search, first, stretch);
    const bool known = slot->stamp == search->stamp;
    if (known && search->nodes.items[slot->node].closed) {
        return;
    }
    const Portal* last = first;
    Chain chain = {0};
    for (const Portal* portal = first; portal != NULL; portal = astar_only_exit(astar, portal, label.entry.region)) {
        if (chain_closes(&chain, portal) || (astar->fences.count != 0 && !label_find_gate(&label, astar, portal)) ||
            !label_cross(&label, astar, portal)) {
            return;
        }
        last = portal;
    }
    if (navgrid_region(astar->grid, label.region)->portal_count == 1 && !last->is_link &&
        !astar_stops_in(astar, label.region)) {
        return;
    }
    const float estimate = astar->has_overlay
                               ? wend__label_estimate(&label, astar)
                               : funnel_estimate(label.funnel, label.entry.left, label.entry.right, astar->goal.at);
    const uint32_t rank = label_rank(&label, estimate);
    if (!known) {
        WEND_ASSERT(search->nodes.count < search->nodes.capacity);
        *slot = (NodeSlot){search->stamp, search->nodes.count++};
    } else if (search->nodes.items[slot->node].rank <= rank) {
        return;
    }
    search->nodes.items[slot->node] = (Node){
        label.funnel, first,      last,   label.entry.region, parent, rank, (float)label.cost_so_far, label.past_door,
        false,        label.gate, stretch};
    open_push(search, (OpenNode){rank, slot->node});
}

static bool astar_relax_link_edge(const SearchState* astar, const PathLabel* label, const LinkEdge* edge,
                                  uint32_t parent) {
    if (edge->from.region.region != label->region.region) {
        return true;
    }
    if (!nodes_reserve(astar->search, 1)) {
        return false;
    }
    astar_relax(astar, *label, &edge->portal, parent);
    return true;
}

// Relaxes every portal and link edge that leaves a label's region.
static bool astar_expand(const SearchState* astar, const PathLabel* label, uint32_t parent) {
    const Tile* tile = &astar->grid->tiles.items[label->region.tile];
    const Region* region = &tile->regions.items[label->region.region];
    if (!nodes_reserve(astar->search, region->portal_count)) {
        return false;
    }
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (!region_ref_equal(portal_target(portal), label->entry.region)) {
            astar_relax(astar, *label, portal, parent);
        }
    }
    bool ok = true;
    for (uint32_t i = navgrid_note(astar->grid, label->region.tile)->first_link_edge; i != 0 && ok;) {
        const LinkEdge* edge = &astar->grid->live->link_edges.items[i - 1];
        ok = astar_relax_link_edge(astar, label, edge, parent);
        i = edge->next;
    }
    for (uint32_t i = 0; i < tile->ledges.count && ok; i++) {
        ok = astar_relax_link_edge(astar, label, &tile->ledges.items[i], parent);
    }
    return ok;
}

static PathLabel astar_first_label(const SearchState* astar) {
    const Location* start = &astar->start;
    return (PathLabel){{start->at, start->at, start->at, 0},
                       {start->region, start->at, start->at, NULL, 0},
                       start->region,
                       0,
                       false,
                       0};
}

// Takes a label through a portal again, and appends that step to the corridor.
static inline bool corridor_push(const SearchState* astar, PathLabel* label, const Portal* portal) {
    CorridorStep step = corridor_step_through(astar->grid, label->region, portal);
    if (astar->has_overlay) {
        label_cross(label, astar, portal);
        if (portal->is_link) {
            step.edge = (const LinkEdge*)portal;
            step.left = step.right = step.edge->from.at;
        } else if (vec2_equal(label->funnel.apex, label->funnel.left) &&
                   vec2_equal(label->funnel.apex, label->funnel.right) && label->funnel.distance == 0) {
            step.left = step.right = label->funnel.apex;
        }
    }
    label->region = portal_target(portal);
    return ARRAY_PUSH(&astar->search->allocator, astar->search->corridor, step);
}

// Builds the corridor: reverses the chain of parents, and crosses each node's portals again from the start.
static bool astar_trace(SearchState* astar, uint32_t last) {
    astar->end = astar->goal;
    wend_search* search = astar->search;
    Node* nodes = search->nodes.items;
    uint32_t first = NO_INDEX;
    while (last != NO_INDEX) {
        const uint32_t parent = nodes[last].parent;
        nodes[last].parent = first;
        first = last;
        last = parent;
    }
    PathLabel label = astar_first_label(astar);
    for (uint32_t i = first; i != NO_INDEX; i = nodes[i].parent) {
        for (const Portal* portal = nodes[i].portal; portal != NULL;) {
            const RegionRef from = label.region;
            if (!corridor_push(astar, &label, portal)) {
                return false;
            }
            portal = portal != nodes[i].last ? astar_only_exit(astar, portal, from) : NULL;
        }
    }
    return ARRAY_PUSH(&search->allocator, search->corridor,
                      (CorridorStep){label.region, astar->goal.at, astar->goal.at, NULL, 0});
}

static inline bool region_has_exit(const wend_navgrid* grid, RegionRef ref, const Portal* portal) {
    const Region* region = navgrid_region(grid, ref);
    const uintptr_t offset =
        (uintptr_t)portal - (uintptr_t)(grid->tiles.items[ref.tile].portals.items + region->first_portal);
    return portal->is_link ? region_ref_equal(((const LinkEdge*)portal)->from.region, ref)
                           : offset < region->portal_count * sizeof *portal;
}

bool wend__corridor_follow(wend_search* search, const Portal* const* portals, uint32_t count) {
    const SearchState* astar = &search->astar;
    Corridor* corridor = &search->corridor;
    PathLabel label = astar_first_label(astar);
    // A way from node to node may leave a tile and come straight back, to a region that it has been in.
    uint32_t recent[4] = {label.region.tile, NO_INDEX, NO_INDEX, NO_INDEX};
    bool came_back = false;
    for (uint32_t i = 0; i < count; i++) {
        if (portals[i] == NULL) {
            came_back = true;
            continue;
        }
        const uint32_t tile = portals[i]->tile;
        WEND_ASSERT(region_has_exit(astar->grid, label.region, portals[i]));
        if (!corridor_push(astar, &label, portals[i])) {
            return false;
        }
        if (tile != recent[0]) {
            came_back = tile == recent[1] || tile == recent[2] || tile == recent[3];
            memmove(recent + 1, recent, sizeof recent - sizeof *recent);
            recent[0] = tile;
        }
        if (came_back) {
            wend__corridor_cut_loop(corridor, label.region);
        }
    }
    return ARRAY_PUSH(&search->allocator, *corridor,
                      (CorridorStep){label.region, astar->end.at, astar->end.at, NULL, 0});
}

static void astar_reset(SearchState* astar) {
    wend_search* search = astar->search;
    search->corridor.count = search->nodes.count = search->open.count = 0;
    search->stamp++;
    astar->label = astar_first_label(astar);
    astar->node = astar->nearest_node = NO_INDEX;
    astar->nearest = astar->start;
    astar->arrival.is_held = false;
}

void wend__search_begin(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                        const Location* goal) {
    SearchState* astar = &search->astar;
    astar->search = search;
    astar->grid = grid;
    astar->rules = *rules;
    astar->fences.count = 0;
    astar->start = *start;
    astar->goal = *goal;
    astar->expansions = astar->nearest_expansion = 0;
    astar->tables_at = vec2_distance(start->at, goal->at) < SHORT_TRIP_CELLS ? SHORT_TRIP_EXPANSIONS : 0;
    astar->table_work = 0;
    astar->is_finished = false;
    astar->has_overlay = navgrid_has_changed(grid) || navgrid_has_ledges(grid);
    astar->unreachable = !part_may_lead_to(grid, region_merged_part(grid, start->region), goal->region);
    astar->rules.partial &= astar->has_overlay;
    astar->is_streamed = level_is_streamed(grid->level);
    astar->frontier = 0;
    astar->frontier_cost = 0;
    search->path.outcome = (Outcome){.door = NO_INDEX, .waits = true};
    astar->ended = astar->unreachable &&
                   ((astar->is_streamed && wend__astar_awaits_sector(astar, INFINITY)) || !astar->rules.partial);
    astar_reset(astar);
    if (astar->has_overlay) {
        wend__astar_begin_overlay(astar);
    }
}

void wend__search_set_fences(wend_search* search, Fences fences) {
    search->astar.fences = fences;
}

void wend__search_set_replay(wend_search* search, uint64_t expansions) {
    search->astar.tables_at = expansions > search->astar.tables_at ? UINT64_MAX : search->astar.tables_at;
}

// Pops the best open node, and makes it the current node. False if there is none.
static bool astar_take_next(SearchState* astar) {
    wend_search* search = astar->search;
    do {
        if (search->open.count == 0) {
            return false;
        }
        astar->node = open_pop(search);
    } while (search->nodes.items[astar->node].closed);
    Node* node = &search->nodes.items[astar->node];
    node->closed = true;
    const Tile* tile = &astar->grid->tiles.items[node->before.tile];
    astar->label =
        (PathLabel){node->funnel,
                    {node->before, tile_xz(tile, node->last->left), tile_xz(tile, node->last->right), NULL, 0},
                    portal_target(node->last),
                    node->cost_so_far,
                    node->past_door,
                    node->gate};
    return true;
}

// Doors and obstacles can shut a goal in without changing its part. So a long search floods a little way from the goal,
// which may spare it the rest of the level.
static void astar_check_enclosure(SearchState* astar) {
    const Enclosure enclosure = wend__astar_find_enclosure(astar);
    if (enclosure == ENCLOSURE_DOORS && astar->rules.doors == DOORS_LAST_RESORT) {
        astar->door_cost = 0;
        astar_reset(astar);
    } else {
        astar->unreachable |= enclosure != ENCLOSURE_NONE;
    }
}

// Notes how near the current node comes to the goal. False once it is not worth going on.
static bool astar_is_worth_going_on(SearchState* astar) {
    if (!astar->rules.partial) {
        return !astar->unreachable;
    }
    const Location here = navgrid_locate_in(astar->grid, astar->label.region, astar->goal.at);
    if (vec_distance(here.position, astar->goal.position) <
        vec_distance(astar->nearest.position, astar->goal.position)) {
        astar->nearest = here;
        astar->nearest_node = astar->node;
        astar->nearest_expansion = astar->expansions;
    }
    return !astar->unreachable || astar->expansions < 2 * astar->nearest_expansion + LONG_SEARCH_EXPANSIONS;
}

static double rank_cost(uint32_t rank) {
    const uint32_t bits = rank & INT32_MAX;
    float cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

// The estimate of the current node.
static double astar_present_cost(const SearchState* astar) {
    return astar->node == NO_INDEX ? vec2_distance(astar->start.at, astar->goal.at)
                                   : rank_cost(astar->search->nodes.items[astar->node].rank);
}

static inline bool astar_is_at_goal(const SearchState* astar) {
    return region_ref_equal(astar->label.region, astar->goal.region) &&
           (astar->fences.count == 0 || !label_is_fenced_from(&astar->label, astar, astar->goal.at));
}

// For a current node in the goal's region. True if the search must go on, because a shortcut link may give a cheaper
// path, or because an earlier arrival is cheaper.
static bool astar_hold_arrival(SearchState* astar) {
    if (!astar->has_overlay || astar->shortcut_count == 0) {
        return false;
    }
    HeldArrival* arrival = &astar->arrival;
    const double cost = wend__label_arrival_cost(&astar->label, astar);
    const uint32_t rank = label_rank(&astar->label, (float)cost);
    if (!arrival->is_held || rank < arrival->rank) {
        *arrival = (HeldArrival){astar->node, rank, wend__label_shortcut_estimate(&astar->label, astar) < cost,
                                 astar->label.past_door};
        astar->tables_at = arrival->is_held ? UINT64_MAX : astar->tables_at; // the tables would start all over
    }
    return arrival->is_held;
}

static bool astar_arrival_is_best(const SearchState* astar) {
    return astar->arrival.is_held && astar->arrival.rank <= astar->search->nodes.items[astar->node].rank;
}

// A path through a shut door is only the last resort, so it counts as none unless doors shut the goal in.
static bool astar_arrive(SearchState* astar, uint32_t node, bool past_door, double cost) {
    astar->ended = true;
    const bool is_last_resort = astar->is_streamed && past_door && wend__astar_find_enclosure(astar) == ENCLOSURE_NONE;
    return (astar->is_streamed && wend__astar_awaits_sector(astar, is_last_resort ? INFINITY : cost)) ||
           astar_trace(astar, node);
}

// Ends a search that has nothing better to find: with the arrival that it holds, a partial path, or none.
static bool astar_give_up(SearchState* astar) {
    const HeldArrival* arrival = &astar->arrival;
    if (arrival->is_held) {
        return astar_arrive(astar, arrival->node, arrival->past_door, rank_cost(arrival->rank));
    }
    astar->ended = true;
    astar->unreachable |= astar->is_streamed && wend__astar_find_enclosure(astar) != ENCLOSURE_NONE;
    if ((astar->is_streamed && wend__astar_awaits_sector(astar, INFINITY)) || !astar->rules.partial) {
        return true;
    }
    astar->search->path.outcome.partial = true;
    astar->goal.at = astar->nearest.at;
    astar->goal.position = astar->nearest.position;
    return astar_trace(astar, astar->nearest_node);
}

bool wend__astar_continue(wend_search* search, uint64_t until) {
    SearchState* astar = &search->astar;
    astar->search = search;
    for (; !astar->ended && astar->expansions < until; astar->expansions++) {
        if (astar_is_at_goal(astar) && !astar_hold_arrival(astar)) {
            return astar_arrive(astar, astar->node, astar->label.past_door, astar_present_cost(astar));
        }
        if (astar->is_streamed) {
            wend__astar_note_frontier(astar, astar_present_cost(astar));
        }
        if (astar->expansions == astar->tables_at) {
            return true;
        }
        if (astar->has_overlay && astar->expansions == LONG_SEARCH_EXPANSIONS) {
            astar_check_enclosure(astar);
        }
        if (astar->has_overlay && !astar_is_worth_going_on(astar)) {
            return astar_give_up(astar);
        }
        if (!astar_expand(astar, &astar->label, astar->node)) {
            return false;
        }
        if (!astar_take_next(astar) || astar_arrival_is_best(astar)) {
            return astar_give_up(astar);
        }
    }
    return true;
}
