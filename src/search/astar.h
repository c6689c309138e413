// What the search for a corridor shares with its rules for doors, areas and links.
#ifndef WEND_SEARCH_ASTAR_H
#define WEND_SEARCH_ASTAR_H

#include "search/search.h"

// Favours nodes that are nearer the goal, which spares the search the many ways that are all but equal.
#define SEARCH_GREED 1.02

static inline void view_bend_at(View* view, Plan corner) {
    view->distance += plan_distance(view->root, corner);
    view->root = corner;
}

// The view of the next portal, from `left` to `right`, through the one by which the region was entered.
static inline View view_advance(View view, const Passage* entry, Plan left, Plan right) {
    for (uint32_t bends = 0; bends < 2; bends++) {
        if (plan_side(view.root, view.left, right) > 0) {
            view_bend_at(&view, view.left);
        } else if (plan_side(view.root, view.right, left) < 0) {
            view_bend_at(&view, view.right);
        } else {
            break;
        }
        view.left = entry->left;
        view.right = entry->right;
    }
    view.left = plan_side(view.root, view.left, left) <= 0 ? left : view.left;
    view.right = plan_side(view.root, view.right, right) >= 0 ? right : view.right;
    return view;
}

// The length of the shortest line from the start, through what is seen of a portal, to the goal.
static inline float view_estimate(View view, Plan left, Plan right, Plan goal) {
    const Plan along = plan_sub(left, right);
    double goal_beyond = -plan_cross(along, plan_sub(goal, right));
    if (goal_beyond < 0) { // the line must come back, which is as long as going on to the goal's mirror image
        goal_beyond = -goal_beyond;
        goal = plan_add_scaled(goal, (Plan){along.z, -along.x}, 2 * goal_beyond / plan_dot(along, along));
    }
    if (plan_side(view.root, view.left, goal) > 0) {
        view_bend_at(&view, view.left);
        if (plan_side(view.root, left, goal) > 0) {
            view_bend_at(&view, left);
        }
    } else if (plan_side(view.root, view.right, goal) < 0) {
        view_bend_at(&view, view.right);
        if (plan_side(view.root, right, goal) < 0) {
            view_bend_at(&view, right);
        }
    }
    const double root_before = fabs(plan_cross(along, plan_sub(view.root, right)));
    const double share_beyond = (goal_beyond + 1e-9) / (goal_beyond + root_before + 1e-9);
    return (float)(view.distance + plan_distance(view.root, goal) * (1 + (SEARCH_GREED - 1) * share_beyond));
}

// Sets up what a navgrid that has changed needs.
void wend__quest_begin_tolled(Quest* quest);

// Pays for a way that has just crossed a portal, or takes it over a hop. False if it may not go there.
bool wend__way_pay(Way* way, const Quest* quest, const Portal* portal);

float wend__way_estimate(const Way* way, const Quest* quest);

typedef enum Enclosure {
    ENCLOSURE_NONE, // as far as a short look round the goal can tell
    ENCLOSURE_DOORS,
    ENCLOSURE_WALLS,
} Enclosure;

Enclosure wend__quest_find_enclosure(const Quest* quest);

#endif
