// The search's working state. A path is found in three stages: A* gives a corridor of regions, the funnel pulls a line
// through it taut, and draping gives that line its heights.
#ifndef WEND_SEARCH_STATE_H
#define WEND_SEARCH_STATE_H

#include "search/search.h"
#include "wend/path.h"

// What can be seen of a portal from the last corner before it.
typedef struct Funnel {
    Vec2 apex;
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

    Corridor whole_corridor; // with its hops, while `corridor` holds the section between two

    ARRAY(wend_link) links; // for the caller
    PathResult path;
};

// Each stage is false if memory ran out.

// Goes on until the quest has ended, or has made `until` expansions in all. Once it has ended the corridor is filled,
// or is empty if the goal cannot be reached.
bool wend__astar_continue(wend_search* search, uint64_t until);

// Finds the bends, and mends the corridor where it made the line bend round nothing.
bool wend__search_straighten(wend_search* search, Vec2 start);

// Appends the waypoints that come after the start.
bool wend__search_drape(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

#endif
