// Turning the overlay's off-mesh links into link edges for one body. An edge is usable if both of its ends snap to the
// navgrid and the capsule is clear along its arc. Each tile has a linked list of the usable edges that start in it.
#include "live/live.h"
#include "nav/locate.h"

// The heights, in ARC_UNITS, that a jump tries if its definition gives none.
static const uint8_t usual_heights[] = {4, 8, 12, 16, 24, 32};

// A box round all that a link's proof depends on.
static wend_bounds link_bounds(const Overlay* overlay, const wend_link_def* link, const BodyMetrics* metrics) {
    if (link->kind == WEND_LINK_RIDE) {
        const Prop* shaft = &overlay->props.items.items[overlay_platform(overlay, link->platform)->shaft];
        return bounds_column(bounds_grow(shaft->bounds, 4 * metrics->radius));
    }
    return bounds_column(bounds_of_segment(vec_from(link->from), vec_from(link->to), SNAP_REACH + metrics->radius));
}

static bool link_edge_find_clear_way(LinkEdge* edge, const wend_navgrid* grid, const wend_link_def* link) {
    const bool chooses = link->kind == WEND_LINK_JUMP && link->height == 0;
    const BodyMetrics* metrics = &grid->metrics;
    for (uint32_t i = 0; i < (chooses ? sizeof usual_heights : 1); i++) {
        edge->arc.height = chooses ? usual_heights[i] : (uint8_t)ceil_i(link->height * ARC_UNITS);
        if (!wend__link_arc_is_near(&edge->arc, 0, level_shapes(grid->level),
                                    (Range){metrics->axis_low, metrics->axis_high}, metrics_way_radius(metrics))) {
            return true;
        }
    }
    return false;
}

static LinkEdge link_edge_between(const wend_link_def* link, const Location* from, const Location* to) {
    return (LinkEdge){.portal = {.tile = to->region.tile, .region = (uint16_t)to->region.region, .is_link = true},
                      .from = *from,
                      .to = *to,
                      .arc = {vec_round(from->position), vec_round(to->position), link->kind, 0, NULL},
                      .cost = link->cost,
                      .duration = link->duration,
                      .zone = {.area = (uint8_t)link->area_kind},
                      .usable = true};
}

static LinkEdge live_prove_ride(const Live* live, const wend_link_def* link) {
    Ride ride;
    Location ends[2];
    if (!wend__live_find_ride(live, link, &ride, ends)) {
        return (LinkEdge){0};
    }
    LinkEdge edge = link_edge_between(link, &ends[0], &ends[1]);
    LinkArc arc = edge.arc;
    arc.ride = &ride;
    return wend__link_arc_find_doors(&arc, live, &edge.zone) ? edge : (LinkEdge){0};
}

LinkEdge wend__live_prove_link_edge(const Live* live, const wend_link_def* link, bool backward, const char** why) {
    if (link->kind == WEND_LINK_RIDE) {
        return live_prove_ride(live, link);
    }
    const wend_navgrid* grid = &live->grid;
    Location ends[2];
    *why = "its start has no walkable ground within 1 m";
    if (!wend__navgrid_locate_past_doors(grid, vec_from(link->from), SNAP_REACH, &ends[0])) {
        return (LinkEdge){0};
    }
    *why = "its end has no walkable ground within 1 m";
    if (!wend__navgrid_locate_past_doors(grid, vec_from(link->to), SNAP_REACH, &ends[1])) {
        return (LinkEdge){0};
    }
    LinkEdge edge = link_edge_between(link, &ends[backward], &ends[!backward]);
    *why = "the body would touch a shape on the way";
    return link_edge_find_clear_way(&edge, grid, link) && wend__link_arc_find_doors(&edge.arc, live, &edge.zone)
               ? edge
               : (LinkEdge){0};
}

bool wend__live_reserve_link_edges(Live* live, uint32_t link_count) {
    if (!wend__live_diverge(live) ||
        !ARRAY_RESERVE(&live->grid.allocator, live->link_edges, 2 * (uint64_t)link_count)) {
        return false;
    }
    while (live->link_edges.count < 2 * link_count) {
        live->link_edges.items[live->link_edges.count++] = (LinkEdge){0};
    }
    return true;
}

// Where an edge belongs in its tile's list. The list is sorted by index, so that the order of changes does not matter.
static uint32_t* live_link_edge_place(Live* live, uint32_t index) {
    uint32_t* place = &live->notes.items[live->link_edges.items[index].from.region.tile].first_link_edge;
    while (*place != 0 && *place <= index) {
        place = &live->link_edges.items[*place - 1].next;
    }
    return place;
}

static void live_mark_link_tables(Live* live, const LinkEdge* edge) {
    wend__live_mark_tables(live, edge->from.region.tile);
    wend__live_mark_tables(live, edge->to.region.tile);
}

// True if the fresh edge differs from the old one.
static bool live_replace_link_edge(Live* live, uint32_t index, LinkEdge fresh) {
    WEND_ASSERT(index < live->link_edges.count);
    LinkEdge* edge = &live->link_edges.items[index];
    const bool differs = edge->usable != fresh.usable || edge->arc.height != fresh.arc.height ||
                         !zones_equal(&edge->zone, &fresh.zone) || !vec2_equal(edge->from.at, fresh.from.at) ||
                         !vec2_equal(edge->to.at, fresh.to.at);
    if (edge->usable) {
        WEND_ASSERT(live->notes.items[edge->to.region.tile].landings > 0);
        *live_link_edge_place(live, index) = edge->next;
        live->notes.items[edge->to.region.tile].landings--;
        live_mark_link_tables(live, edge);
    }
    *edge = fresh;
    if (edge->usable) {
        edge->link.id = pool_handle(&live->overlay->link_pool, index / 2);
        uint32_t* place = live_link_edge_place(live, index);
        edge->next = *place;
        *place = index + 1;
        live->notes.items[edge->to.region.tile].landings++;
        live_mark_link_tables(live, edge);
    }
    return differs;
}

static bool live_prove_link(Live* live, uint32_t slot) {
    const wend_link_def* link = &live->overlay->links.items[slot];
    const bool exists = pool_in_use(&live->overlay->link_pool, slot);
    const char* why = NULL;
    const bool changed = live_replace_link_edge(
        live, 2 * slot, exists ? wend__live_prove_link_edge(live, link, false, &why) : (LinkEdge){0});
    return live_replace_link_edge(live, 2 * slot + 1,
                                  exists && link->both_ways ? wend__live_prove_link_edge(live, link, true, &why)
                                                            : (LinkEdge){0}) ||
           changed;
}

// A link is a shortcut if it costs less than the walk would, were there nothing in the way.
static void live_list_shortcuts(Live* live) {
    live->shortcut_count = 0;
    live->cheapest_shortcut = INFINITY;
    for (uint32_t slot = 0; slot < live->overlay->links.count; slot++) {
        const wend_link_def* link = &live->overlay->links.items[slot];
        const Vec2 way = vec2_xz(vec_sub(vec_from(link->to), vec_from(link->from)));
        const double worth = link->cost + 2 * SNAP_REACH;
        for (uint32_t i = 2 * slot; i < 2 * slot + 2 && worth * worth < vec2_dot(way, way); i++) {
            if (live->link_edges.items[i].usable) {
                live->shortcuts[live->shortcut_count++ % MAX_SHORTCUTS] = i;
                live->cheapest_shortcut = min_d(live->cheapest_shortcut, link->cost / live->grid.cell);
            }
        }
    }
}

void wend__live_refresh_link(Live* live, uint32_t slot) {
    live_prove_link(live, slot);
    live_list_shortcuts(live);
    wend__live_merge_parts(live);
}

// Such an edge names a region there. A restored platform's ends need not lie within its link's bounds.
static bool link_edge_ends_in(const LinkEdge* edge, const wend_bounds* box) {
    return edge->usable &&
           (bounds_hold(box, vec_round(edge->from.position)) || bounds_hold(box, vec_round(edge->to.position)));
}

bool wend__live_refresh_link_edges(Live* live, wend_bounds box) {
    const Overlay* overlay = live->overlay;
    bool changed = false;
    for (uint32_t slot = 0; slot < overlay->links.count; slot++) {
        const wend_bounds bounds = link_bounds(overlay, &overlay->links.items[slot], &live->grid.metrics);
        if (pool_in_use(&overlay->link_pool, slot) &&
            (bounds_overlap(&bounds, &box) || link_edge_ends_in(&live->link_edges.items[2 * slot], &box))) {
            changed |= live_prove_link(live, slot);
        }
    }
    live_list_shortcuts(live);
    wend__live_merge_parts(live);
    return changed;
}
