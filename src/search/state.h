// The search's working state. A path is found in three stages: A* gives a corridor of regions, the funnel pulls a line
// through it taut, and draping gives that line its heights.
#ifndef WEND_SEARCH_STATE_H
#define WEND_SEARCH_STATE_H

#include "search/search.h"
#include "tables/query.h"
#include "wend/path.h"

// A node of A*: the best known path through `portal`, and on to `last` through any regions that have only one exit.
typedef struct Node {
    Funnel funnel; // to the last portal
    const Portal* portal;
    const Portal* last;
    RegionRef before; // the region that the last portal leaves
    uint32_t parent;
    uint32_t rank;     // of A*'s f value, the cost so far plus the heuristic: see label_rank
    float cost_so_far; // the cost up to the point from which the funnel counts its distance
    bool past_door, closed;
    uint8_t gate;    // as in PathLabel
    uint8_t stretch; // of `portal`; see wend__label_stretch
} Node;

typedef struct OpenNode {
    uint32_t rank;
    uint32_t node;
} OpenNode;

typedef struct NodeSlot {
    uint32_t stamp; // the slot is in use if this equals the search's stamp
    uint32_t node;
} NodeSlot;

// A region of the corridor, and the portal by which the path leaves it. Both ends of the portal are one point in the
// last region (the goal), where the cost changes (the crossing point), beside a hump, and at the start of a link.
typedef struct CorridorStep {
    RegionRef region;
    Vec2 left, right;
    const LinkEdge* edge; // the link edge by which the path leaves the region, or null
    uint8_t walls;        // as in Portal
} CorridorStep;

static inline CorridorStep corridor_step_through(const wend_navgrid* grid, RegionRef region, const Portal* portal) {
    const Tile* tile = &grid->tiles.items[region.tile];
    return (CorridorStep){region, tile_xz(tile, portal->left), tile_xz(tile, portal->right), NULL, portal->walls};
}

// A corner of the taut line, at one end of the portal of a corridor step.
typedef struct Bend {
    Vec2 at;
    uint32_t step;
    bool left;
} Bend;

// The heights that the feet may have at one point of a straight line.
typedef struct HeightSample {
    double distance; // along the line, in cells
    HeightRange range;
} HeightSample;

typedef ARRAY(CorridorStep) Corridor;

// A label of A*: a path from the start that has just come through a portal into `region`.
typedef struct PathLabel {
    Funnel funnel;
    CorridorStep entry; // the region before, and the portal
    RegionRef region;
    double cost_so_far; // the cost up to the last change of cost or link, from which the funnel counts its distance
    bool past_door;     // the path has gone through a shut door as a last resort
    uint8_t gate;       // in a search with fences, which piece of the portal the path came through
} PathLabel;

// The best path so far into the goal's region, while a shortcut link may yet lead to a cheaper one.
typedef struct HeldArrival {
    uint32_t node; // NO_INDEX for the start
    uint32_t rank; // of its whole cost, up to the goal
    bool is_held;
    bool past_door;
} HeldArrival;

// The state of a sliced A* search.
typedef struct SearchState {
    wend_search* search;
    const wend_navgrid* grid;
    Rules rules;
    Fences fences;
    Location start, goal;
    Location end;    // of the corridor: the goal, unless the tables stopped at a horizon
    PathLabel label; // of the node that is being expanded, which is `node`
    uint32_t node;
    uint64_t expansions; // made since the search began
    uint64_t tables_at;  // the expansions after which the distance tables are tried
    int64_t table_work;
    bool ended;
    bool is_finished; // the corridor has been made a path, which cannot be done twice

    // The rest is for a navgrid with an overlay or with ledges.
    bool has_overlay;
    bool is_streamed;
    bool unreachable;   // the goal is known to be out of reach
    Vec2 aim;           // the goal that was asked for, which a partial answer replaces
    double door_cost;   // in cells, for passing each further shut door that NPCs do not wait at
    uint32_t goal_door; // the shut door that the goal is in, which no path can avoid; or NO_INDEX
    uint32_t shortcut_count;
    double after_shortcut; // the least cost to the goal from the start of any shortcut link
    HeldArrival arrival;
    Location nearest; // the place nearest to the goal so far, for a partial answer
    uint32_t nearest_node;
    uint64_t nearest_expansion;
    // In a streamed level: the first sector that the search has come to and lacked, plus one, and the least that a path
    // through there could cost.
    uint32_t frontier;
    double frontier_cost;
} SearchState;

struct wend_search {
    wend_allocator allocator;
    SearchState astar;
    ARRAY(Node) nodes;
    ARRAY(OpenNode) open;  // a binary heap
    ARRAY(NodeSlot) slots; // a hash table of the nodes by portal, a power of two long
    uint32_t stamp;
    Corridor corridor, spare_corridor, detour;
    ARRAY(Bend) bends; // the goal is the last
    ARRAY(HeightSample) samples;

    Corridor whole_corridor; // the corridor with its links, while `corridor` holds one section between links

    double ground_cost; // of the path between its links, in cells, weighted by the filter
    TableQuery query;
    ARRAY(Target) targets;
    ARRAY(wend_link) links; // the link that leads to each waypoint, for wend_path
    PathResult path;
};

// Checks the arguments of a public search.
wend_status wend__path_check_end(wend_vec3 end, wend_error* error);
wend_status wend__path_options_read(const wend_navgrid* grid, const wend_path_options* options, wend_vec3 from,
                                    Rules* rules, double* reach, wend_error* error);

// Each stage is false if memory ran out.

// Goes on until A* has ended, has made `until` expansions in all, or has come to `tables_at`. Once it has ended the
// corridor is filled, or is empty if the goal cannot be reached.
bool wend__astar_continue(wend_search* search, uint64_t until);

// For a streamed level: notes if the current node is at an absent sector. `cost` is the node's estimate.
void wend__astar_note_frontier(SearchState* astar, double cost);

// For a streamed level: whether the search must wait for a sector, which then goes into the outcome. `cost` is that of
// the path that was found, or infinite.
bool wend__astar_awaits_sector(SearchState* astar, double cost);

// The sector that a portal or a ledge out of a region could lead into, if it is awaited. Otherwise NO_INDEX.
uint32_t wend__region_awaited_sector(const wend_navgrid* grid, RegionRef ref);

// Ends the search with the distance tables' answer, if they have one.
bool wend__search_try_tables(wend_search* search);

// Fills the corridor with the way from the start, through a query's portals, to `end`.
bool wend__corridor_follow(wend_search* search, const Portal* const* portals, uint32_t count);

// The tables that serve some rules from a start, and their metric. Null if A* must serve.
Table* const* wend__search_find_tables(const wend_navgrid* grid, const Rules* rules, const Location* start,
                                       Metric* metric);

// The least cost, in cells, at which the tables' errors are a small share. A node stands for a whole
// portal, and a way round by it costs the more, the dearer the ground.
double wend__least_table_cost(const wend_navgrid* grid, const Rules* rules);

// What a query has cost so far, in the units of a world's budget.
int64_t wend__query_work(const TableQuery* query);

// The funnel algorithm, or string pulling. Fills `bends`, and moves the corridor to the other side of any bend that
// touches no wall.
bool wend__search_straighten(wend_search* search, Vec2 start);

// Gives the taut line its heights, and appends its waypoints after the start.
bool wend__search_drape(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

// Makes a corridor end before its recent step through a region, if it has one, and so cuts out a short loop.
void wend__corridor_cut_loop(Corridor* corridor, RegionRef region);

// Appends steps that have no loop to `spare_corridor`, and cuts out any short loop that they make with it.
bool wend__corridor_append(wend_search* search, const CorridorStep* steps, uint32_t count);

// Leads the corridor round the humps that the waypoints from `first` on go over, where that costs less. If it does so
// anywhere, it straightens and drapes the corridor again.
bool wend__search_skirt_humps(wend_search* search, const Location* start, const Location* goal, uint32_t first);

#endif
