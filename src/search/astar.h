// What A* (astar.c) shares with its rules for doors, areas and links (costs.c).
#ifndef WEND_SEARCH_ASTAR_H
#define WEND_SEARCH_ASTAR_H

#include "search/state.h"

// Weighted A*: favouring nodes nearer the goal spares the search the many paths that cost almost the same.
#define HEURISTIC_WEIGHT 1.02

// A*'s f value: the length of the shortest line from the start, through the funnel and its portal, to the goal. The
// part beyond the portal is weighted by HEURISTIC_WEIGHT.
static inline float funnel_estimate(Funnel funnel, Vec2 left, Vec2 right, Vec2 goal) {
    const Vec2 along = vec2_sub(left, right);
    double goal_beyond = -vec2_cross(along, vec2_sub(goal, right));
    if (goal_beyond < 0) { // the line must come back, which is as long as going on to the goal's mirror image
        goal_beyond = -goal_beyond;
        goal = vec2_add_scaled(goal, (Vec2){along.z, -along.x}, 2 * goal_beyond / vec2_dot(along, along));
    }
    if (vec2_side(funnel.apex, funnel.left, goal) > 0) {
        funnel_bend_at(&funnel, funnel.left);
        if (vec2_side(funnel.apex, left, goal) > 0) {
            funnel_bend_at(&funnel, left);
        }
    } else if (vec2_side(funnel.apex, funnel.right, goal) < 0) {
        funnel_bend_at(&funnel, funnel.right);
        if (vec2_side(funnel.apex, right, goal) < 0) {
            funnel_bend_at(&funnel, right);
        }
    }
    const double root_before = fabs(vec2_cross(along, vec2_sub(funnel.apex, right)));
    const double share_beyond = (goal_beyond + 1e-9) / (goal_beyond + root_before + 1e-9);
    return (float)(funnel.distance + vec2_distance(funnel.apex, goal) * (1 + (HEURISTIC_WEIGHT - 1) * share_beyond));
}

// Sets up the fields of the search that only a navgrid with an overlay needs.
void wend__astar_begin_overlay(SearchState* astar);

// Adds the cost of the portal that a label has just crossed, or takes the label over a link edge. False if the rules
// forbid the region that it comes to.
bool wend__label_add_cost(PathLabel* label, const SearchState* astar, const Portal* portal);

// On dear ground a long portal has a node for each stretch, since no one path is the best to all of it. This is the
// stretch that a label is nearest to.
uint8_t wend__label_stretch(const PathLabel* label, const SearchState* astar, const Portal* portal);

// A*'s f value on a navgrid with an overlay, which allows for area costs and shortcuts.
float wend__label_estimate(const PathLabel* label, const SearchState* astar);

// The whole cost of a path that goes straight on to the goal from a label in the goal's region.
double wend__label_arrival_cost(const PathLabel* label, const SearchState* astar);

// The least that a path could cost which goes on from a label by a shortcut link. Infinite if there is no shortcut.
double wend__label_shortcut_estimate(const PathLabel* label, const SearchState* astar);

// What shuts the goal off from the start.
typedef enum Enclosure {
    ENCLOSURE_NONE, // nothing, as far as a short flood fill from the goal can tell
    ENCLOSURE_DOORS,
    ENCLOSURE_WALLS,
} Enclosure;

Enclosure wend__astar_find_enclosure(const SearchState* astar);

#endif
