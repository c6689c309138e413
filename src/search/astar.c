// A* over portals, at any angle.
//
// A node remembers the last corner that its way bent round and what it sees from there, so its cost is that of the
// taut line and not of a zigzag through the portals' middles (after Cui, Harabor and Grastien, "Compromise-free
// pathfinding on a navigation mesh", 2017). Unlike theirs it keeps one node a portal, which gives up a fraction of a
// percent of length and bounds the work by the number of portals.
#include "search/astar.h"
#include "search/nodes.h"

enum {
    PATIENT_EXPANSIONS = 256,
};

// False if it may not.
static inline bool way_cross(Way* way, const Quest* quest, const Portal* portal) {
    if (!portal->is_hop) {
        const Tile* tile = &quest->grid->tiles.items[way->region.tile];
        const Plan left = tile_plan(tile, portal->left);
        const Plan right = tile_plan(tile, portal->right);
        way->view = view_advance(way->view, &way->entry, left, right);
        way->entry = (Passage){way->region, left, right, NULL};
        way->region = portal_target(portal);
    }
    return !quest->tolled || wend__way_pay(way, quest, portal);
}

// Whether a search must look at a region for itself, however few its portals.
static inline bool quest_stops_in(const Quest* quest, RegionRef ref) {
    return region_ref_equal(ref, quest->goal.region) ||
           (quest->tolled && (quest->rules.partial || quest->grid->live->notes.items[ref.tile].first_hop != 0));
}

// Most regions have just two portals, and so offer no choice. This gives the one that does not lead back to `from`.
// Null if the region has more, or is the goal's.
static inline const Portal* quest_only_way_on(const Quest* quest, RegionRef ref, RegionRef from) {
    const Tile* tile = &quest->grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    if (region->portal_count != 2 || quest_stops_in(quest, ref) || region_ref_equal(ref, quest->start.region) ||
        (quest->tolled && quest->grid->live->notes.items[ref.tile].landings != 0)) {
        return NULL;
    }
    const Portal* portals = &tile->portals.items[region->first_portal];
    return portals + region_ref_equal(portal_target(portals), from);
}

// Follows a portal to the next choice, and makes or improves the node there. Room must have been reserved.
static inline void quest_offer(const Quest* quest, Way way, const Portal* first, uint32_t parent) {
    wend_search* search = quest->search;
    NodeSlot* slot = slot_find(search, first);
    const bool known = slot->stamp == search->stamp;
    if (known && search->nodes.items[slot->node].closed) {
        return;
    }
    const Portal* last = first;
    for (const Portal* portal = first; portal != NULL;
         portal = quest_only_way_on(quest, way.region, way.entry.region)) {
        if (!way_cross(&way, quest, portal)) {
            return;
        }
        last = portal;
    }
    if (navgrid_region(quest->grid, way.region)->portal_count == 1 && !last->is_hop &&
        !quest_stops_in(quest, way.region)) {
        return;
    }
    const float estimate = quest->tolled ? wend__way_estimate(&way, quest)
                                         : view_estimate(way.view, way.entry.left, way.entry.right, quest->goal.at);
    if (!known) {
        *slot = (NodeSlot){search->stamp, search->nodes.count++};
    } else if (search->nodes.items[slot->node].estimate <= estimate) {
        return;
    }
    search->nodes.items[slot->node] =
        (Node){way.view, first, last, way.entry.region, parent, estimate, (float)way.paid, false};
    open_push(search, (OpenNode){estimate, slot->node});
}

// Offers every way out of a region.
static bool quest_expand(const Quest* quest, const Way* way, uint32_t parent) {
    const Tile* tile = &quest->grid->tiles.items[way->region.tile];
    const Region* region = &tile->regions.items[way->region.region];
    if (!nodes_reserve(quest->search, region->portal_count)) {
        return false;
    }
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (!region_ref_equal(portal_target(portal), way->entry.region)) {
            quest_offer(quest, *way, portal, parent);
        }
    }
    const Live* live = quest->grid->live;
    for (uint32_t i = quest->tolled ? live->notes.items[way->region.tile].first_hop : 0; i != 0;) {
        const Hop* hop = &live->hops.items[i - 1];
        if (hop->from.region.region == way->region.region) {
            if (!nodes_reserve(quest->search, 1)) {
                return false;
            }
            quest_offer(quest, *way, &hop->portal, parent);
        }
        i = hop->next;
    }
    return true;
}

static Way quest_first_way(const Quest* quest) {
    const Location* start = &quest->start;
    return (Way){{start->at, start->at, start->at, 0}, {start->region, start->at, start->at, NULL}, start->region, 0};
}

// Takes a way through a portal again, and adds the passage.
static bool corridor_push(const Quest* quest, Way* way, const Portal* portal) {
    const Tile* tile = &quest->grid->tiles.items[way->region.tile];
    Passage passage = {way->region, tile_plan(tile, portal->left), tile_plan(tile, portal->right), NULL};
    if (quest->tolled) {
        way_cross(way, quest, portal);
        if (portal->is_hop) {
            passage.hop = (const Hop*)portal;
            passage.left = passage.right = passage.hop->from.at;
        } else if (plan_equal(way->view.root, way->view.left) && plan_equal(way->view.root, way->view.right) &&
                   way->view.distance == 0) {
            passage.left = passage.right = way->view.root;
        }
    }
    way->region = portal_target(portal);
    return ARRAY_PUSH(&quest->search->allocator, quest->search->corridor, passage);
}

// Turns the chain of parents round, and follows each node's way again.
static bool quest_trace(const Quest* quest, uint32_t last) {
    wend_search* search = quest->search;
    Node* nodes = search->nodes.items;
    uint32_t first = NO_INDEX;
    while (last != NO_INDEX) {
        const uint32_t parent = nodes[last].parent;
        nodes[last].parent = first;
        first = last;
        last = parent;
    }
    Way way = quest_first_way(quest);
    for (uint32_t i = first; i != NO_INDEX; i = nodes[i].parent) {
        for (const Portal* portal = nodes[i].portal; portal != NULL;) {
            const RegionRef from = way.region;
            if (!corridor_push(quest, &way, portal)) {
                return false;
            }
            portal = quest_only_way_on(quest, way.region, from);
        }
    }
    return ARRAY_PUSH(&search->allocator, search->corridor,
                      (Passage){way.region, quest->goal.at, quest->goal.at, NULL});
}

static void quest_set_out(Quest* quest) {
    wend_search* search = quest->search;
    search->corridor.count = search->nodes.count = search->open.count = 0;
    search->stamp++;
    quest->way = quest_first_way(quest);
    quest->node = quest->nearest_node = NO_INDEX;
    quest->nearest = quest->start;
}

void wend__search_begin(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                        const Location* goal) {
    Quest* quest = &search->quest;
    quest->search = search;
    quest->grid = grid;
    quest->rules = *rules;
    quest->start = *start;
    quest->goal = *goal;
    quest->expansions = quest->nearest_expansion = 0;
    quest->tolled = navgrid_has_changed(grid);
    quest->sealed = navgrid_group(grid, start->region) != navgrid_group(grid, goal->region);
    quest->rules.partial &= quest->tolled;
    quest->ended = quest->sealed && !quest->rules.partial;
    search->outcome = (Outcome){.door = NO_INDEX, .waits = true};
    quest_set_out(quest);
    if (quest->tolled) {
        wend__quest_begin_tolled(quest);
    }
}

// Takes the best open node in hand. False if there is none.
static bool quest_take_next(Quest* quest) {
    wend_search* search = quest->search;
    do {
        if (search->open.count == 0) {
            return false;
        }
        quest->node = open_pop(search);
    } while (search->nodes.items[quest->node].closed);
    Node* node = &search->nodes.items[quest->node];
    node->closed = true;
    const Tile* tile = &quest->grid->tiles.items[node->before.tile];
    quest->way = (Way){node->view,
                       {node->before, tile_plan(tile, node->last->left), tile_plan(tile, node->last->right), NULL},
                       portal_target(node->last),
                       node->paid};
    return true;
}

// Doors and obstacles can shut a goal in without changing its part. Once a search has gone on for a while it looks
// round the goal, which may spare it the rest of the level.
static void quest_look_ahead(Quest* quest) {
    const Enclosure enclosure = wend__quest_find_enclosure(quest);
    if (enclosure == ENCLOSURE_DOORS && quest->rules.doors == DOORS_LAST_RESORT) {
        quest->door_toll = 0;
        quest_set_out(quest);
    } else {
        quest->sealed |= enclosure != ENCLOSURE_NONE;
    }
}

// Notes how near the node in hand comes to the goal. False once it is not worth going on.
static bool quest_is_worth_going_on(Quest* quest) {
    if (!quest->rules.partial) {
        return !quest->sealed;
    }
    const Location here = navgrid_locate_in(quest->grid, quest->way.region, quest->goal.at);
    if (vec_distance(here.position, quest->goal.position) <
        vec_distance(quest->nearest.position, quest->goal.position)) {
        quest->nearest = here;
        quest->nearest_node = quest->node;
        quest->nearest_expansion = quest->expansions;
    }
    return !quest->sealed || quest->expansions < 2 * quest->nearest_expansion + PATIENT_EXPANSIONS;
}

static bool quest_give_up(Quest* quest) {
    quest->ended = true;
    if (!quest->rules.partial) {
        return true;
    }
    quest->search->outcome.partial = true;
    quest->goal.at = quest->nearest.at;
    quest->goal.position = quest->nearest.position;
    return quest_trace(quest, quest->nearest_node);
}

bool wend__search_continue(wend_search* search, uint64_t until) {
    Quest* quest = &search->quest;
    quest->search = search;
    for (; !quest->ended && quest->expansions < until; quest->expansions++) {
        if (region_ref_equal(quest->way.region, quest->goal.region)) {
            quest->ended = true;
            return quest_trace(quest, quest->node);
        }
        if (quest->tolled && quest->expansions == PATIENT_EXPANSIONS) {
            quest_look_ahead(quest);
        }
        if (quest->tolled && !quest_is_worth_going_on(quest)) {
            return quest_give_up(quest);
        }
        if (!quest_expand(quest, &quest->way, quest->node)) {
            return false;
        }
        if (!quest_take_next(quest)) {
            return quest_give_up(quest);
        }
    }
    return true;
}
