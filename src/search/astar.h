// What the search for a corridor shares with its rules for doors, areas and links.
#ifndef WEND_SEARCH_ASTAR_H
#define WEND_SEARCH_ASTAR_H

#include "search/state.h"

// Favours nodes that are nearer the goal, which spares the search the many ways that are all but equal.
#define HEURISTIC_WEIGHT 1.02

static inline void funnel_bend_at(Funnel* funnel, Vec2 corner) {
    funnel->distance += vec2_distance(funnel->apex, corner);
    funnel->apex = corner;
}

// The view of the next portal, from `left` to `right`, through the one by which the region was entered.
static inline Funnel funnel_advance(Funnel funnel, const CorridorStep* entry, Vec2 left, Vec2 right) {
    for (uint32_t bends = 0; bends < 2; bends++) {
        if (vec2_side(funnel.apex, funnel.left, right) > 0) {
            funnel_bend_at(&funnel, funnel.left);
        } else if (vec2_side(funnel.apex, funnel.right, left) < 0) {
            funnel_bend_at(&funnel, funnel.right);
        } else {
            break;
        }
        funnel.left = entry->left;
        funnel.right = entry->right;
    }
    funnel.left = vec2_side(funnel.apex, funnel.left, left) <= 0 ? left : funnel.left;
    funnel.right = vec2_side(funnel.apex, funnel.right, right) >= 0 ? right : funnel.right;
    return funnel;
}

// The length of the shortest line from the start, through what is seen of a portal, to the goal.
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

// Sets up what a navgrid that has changed needs.
void wend__astar_begin_overlay(SearchState* astar);

// Pays for a way that has just crossed a portal, or takes it over a hop. False if it may not go there.
bool wend__label_add_cost(PathLabel* label, const SearchState* astar, const Portal* portal);

float wend__label_estimate(const PathLabel* label, const SearchState* astar);

typedef enum Enclosure {
    ENCLOSURE_NONE, // as far as a short look round the goal can tell
    ENCLOSURE_DOORS,
    ENCLOSURE_WALLS,
} Enclosure;

Enclosure wend__astar_find_enclosure(const SearchState* astar);

#endif
