// Finding a path, in three stages: a corridor of regions, the taut line through it, and that line's heights.
#ifndef WEND_SEARCH_SEARCH_H
#define WEND_SEARCH_SEARCH_H

#include "nav/locate.h"
#include "wend/path.h"

// What can be seen of a portal from the last corner before it.
typedef struct Funnel {
    Vec2 root;
    Vec2 left, right; // the corners that bound the view
    double distance;  // cells from the start to the root
} Funnel;

// The best known way through one portal, and on through the regions after it that offer no choice.
typedef struct Node {
    Funnel funnel; // of the last portal
    const Portal* portal;
    const Portal* last;
    RegionRef before; // the region that the last portal leaves
    uint32_t parent;
    float estimate;    // of the whole path
    float cost_so_far; // see PathLabel
    bool closed;
} Node;

typedef struct OpenNode {
    float estimate;
    uint32_t node;
} OpenNode;

typedef struct NodeSlot {
    uint32_t stamp; // in use if it is the search's
    uint32_t node;
} NodeSlot;

// A region of the corridor, and the portal by which it is left. For the last, both ends of that are the goal.
// They are one point too where the cost changes, and at the start of a hop.
typedef struct CorridorStep {
    RegionRef region;
    Vec2 left, right;
    const LinkEdge* edge; // by which it is left, or null
} CorridorStep;

// A corner of the taut line, at one end of a passage's portal.
typedef struct Bend {
    Vec2 at;
    uint32_t step;
    bool left;
} Bend;

// Where the feet may be, some way along one straight line.
typedef struct HeightSample {
    double distance; // cells
    HeightRange range;
} HeightSample;

typedef ARRAY(CorridorStep) Corridor;

// A way that has just come through a portal.
typedef struct PathLabel {
    Funnel funnel;
    CorridorStep entry; // the region before, and the portal
    RegionRef region;
    double cost_so_far; // for the way up to where the cost last changed, from where the view counts its distance
} PathLabel;

// A search for a corridor, which can be left and taken up again.
typedef struct SearchState {
    wend_search* search;
    const wend_navgrid* grid;
    Rules rules;
    Location start, goal;
    PathLabel label; // these two are the node in hand
    uint32_t node;
    uint64_t expansions; // so far
    bool ended;

    // The rest is for a navgrid that has changed.
    bool has_overlay;
    bool unreachable;      // the goal is known to be out of reach
    Vec2 aim;              // the goal that was asked for, which a partial answer replaces
    double door_cost;      // cells, for a shut door that is not to be waited at
    uint32_t goal_door;    // that the goal is in, so that there is no way round it; or NO_INDEX
    double after_shortcut; // the least that it costs to the goal from the start of any shortcut
    Location nearest;      // to the goal so far, for a partial answer
    uint32_t nearest_node;
    uint64_t nearest_expansion;
} SearchState;

// A waypoint that a hop leads to.
typedef struct Landing {
    uint32_t waypoint;
    uint32_t edge;
} Landing;

// What a path that was found comes up against first.
typedef struct Outcome {
    uint32_t door; // among the props: a shut one that it goes through or halts at, or NO_INDEX
    bool waits;    // every such door is one to wait at
    bool stale;    // it goes over, or halts at, a stale tile
    bool partial;  // it ends at the nearest place to a goal that is out of reach
} Outcome;

struct wend_search {
    wend_allocator allocator;
    SearchState astar;
    ARRAY(Node) nodes;
    ARRAY(OpenNode) open;  // a binary heap
    ARRAY(NodeSlot) slots; // a hash table of the nodes by portal, a power of two long
    uint32_t stamp;
    Corridor corridor, spare_corridor;
    ARRAY(Bend) bends; // the goal is the last
    ARRAY(HeightSample) samples;
    ARRAY(wend_vec3) waypoints;
    Corridor whole_corridor; // with its hops, while `corridor` holds the section between two
    ARRAY(Landing) landings;
    ARRAY(wend_link) links; // for the caller
    Outcome outcome;
};

// Each stage is false if memory ran out.

void wend__search_begin(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                        const Location* goal);

// Goes on until the quest has ended, or has made `until` expansions in all. Once it has ended the corridor is filled,
// or is empty if the goal cannot be reached.
bool wend__search_continue(wend_search* search, uint64_t until);

// Finds the bends, and mends the corridor where it made the line bend round nothing.
bool wend__search_straighten(wend_search* search, Vec2 start);

// Appends the waypoints that come after the start.
bool wend__search_drape(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

// The last two, once the quest has ended. `waypoints` is left empty if the goal cannot be reached.
bool wend__search_finish(wend_search* search);

// All of them.
bool wend__search_between(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                          const Location* goal);

// What searching costs, in the units of a world's budget.
enum {
    WORK_REQUEST = 16,
    WORK_EXPANSION = 2,
    WORK_REGION = 1,
    WORK_WAYPOINT = 2
};

// Of the stages after the quest.
static inline int64_t search_finishing_work(const wend_search* search) {
    const uint32_t regions = search->astar.has_overlay && search->waypoints.count > 0 ? search->whole_corridor.count
                                                                                      : search->corridor.count;
    return (int64_t)regions * WORK_REGION + (int64_t)search->waypoints.count * WORK_WAYPOINT;
}

static inline int64_t search_work(const wend_search* search) {
    return WORK_REQUEST + (int64_t)search->astar.expansions * WORK_EXPANSION + search_finishing_work(search);
}

// The hop that leads to a waypoint, or NO_INDEX.
static inline uint32_t search_link_edge_to(const wend_search* search, uint32_t waypoint) {
    for (uint32_t i = 0; i < search->landings.count; i++) {
        if (search->landings.items[i].waypoint == waypoint) {
            return search->landings.items[i].edge;
        }
    }
    return NO_INDEX;
}

// Frees what a search holds, but not the search.
void wend__search_release(wend_search* search);

#endif
