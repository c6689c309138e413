// Finding a path, in three stages: a corridor of regions, the taut line through it, and that line's heights.
#ifndef WEND_NAV_SEARCH_H
#define WEND_NAV_SEARCH_H

#include "nav/locate.h"
#include "wend/path.h"

// What can be seen of a portal from the last corner before it.
typedef struct View {
    Plan root;
    Plan left, right; // the corners that bound the view
    double distance;  // cells from the start to the root
} View;

// The best known way through one portal, and on through the regions after it that offer no choice.
typedef struct Node {
    View view; // of the last portal
    const Portal* portal;
    const Portal* last;
    RegionRef before; // the region that the last portal leaves
    uint32_t parent;
    float estimate; // of the whole path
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
typedef struct Passage {
    RegionRef region;
    Plan left, right;
} Passage;

// A corner of the taut line, at one end of a passage's portal.
typedef struct Bend {
    Plan at;
    uint32_t passage;
    bool left;
} Bend;

// Where the feet may be, some way along one straight line.
typedef struct Post {
    double distance; // cells
    Station station;
} Post;

typedef ARRAY(Passage) Corridor;

// A way that has just come through a portal.
typedef struct Way {
    View view;
    Passage entry; // the region before, and the portal
    RegionRef region;
} Way;

// A search for a corridor, which can be left and taken up again.
typedef struct Quest {
    wend_search* search;
    const wend_navgrid* grid;
    RegionRef start_region, goal_region;
    Plan goal;
    Way way; // these two are the node in hand
    uint32_t node;
    uint64_t expansions; // so far
    bool ended;
} Quest;

struct wend_search {
    wend_allocator allocator;
    Quest quest;
    ARRAY(Node) nodes;
    ARRAY(OpenNode) open;  // a binary heap
    ARRAY(NodeSlot) slots; // a hash table of the nodes by portal, a power of two long
    uint32_t stamp;
    Corridor corridor, spare_corridor;
    ARRAY(Bend) bends; // the goal is the last
    ARRAY(Post) posts;
    ARRAY(wend_vec3) waypoints;
};

// Each stage is false if memory ran out.

void wend_search_begin(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

// Goes on until the quest has ended, or has made `until` expansions in all. Once it has ended the corridor is filled,
// or is empty if the goal cannot be reached.
bool wend_search_continue(wend_search* search, uint64_t until);

// Finds the bends, and mends the corridor where it made the line bend round nothing.
bool wend_search_straighten(wend_search* search, const wend_navgrid* grid, Plan start);

// Appends the waypoints that come after the start.
bool wend_search_drape(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

// The last two, once the quest has ended. `waypoints` is left empty if the goal cannot be reached.
bool wend_search_finish(wend_search* search, const Location* start, const Location* goal);

// All of them.
bool wend_search_between(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal);

// Frees what a search holds, but not the search.
void wend_search_release(wend_search* search);

#endif
