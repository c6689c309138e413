// What doors and obstacles do to a link edge.
#include "nav/filter.h"

bool wend__link_arc_find_doors(const LinkArc* arc, const Live* live, Zone* zone) {
    const Props* props = &live->overlay->props;
    const BodyMetrics* metrics = &live->grid.metrics;
    const wend_bounds bounds =
        bounds_column(bounds_of_segment(vec_from(arc->from), vec_from(arc->to), metrics->radius));
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        const wend_level* door = props_door(props, i)->placed;
        if ((arc->ride != NULL || bounds_overlap(&door->bounds, &bounds)) &&
            wend__link_arc_is_near(arc, 0, level_shapes(door), metrics_door_axis(metrics),
                                   metrics_way_radius(metrics)) &&
            !zone_add_door(zone, props->door_slots.items[i])) {
            return false;
        }
    }
    return true;
}

TravelCost wend__link_edge_cost(const wend_navgrid* grid, const Rules* rules, const LinkEdge* edge) {
    if (edge->link.id != LEDGE_LINK_ID || !navgrid_has_changed(grid)) {
        return zone_cost(grid, rules, &edge->zone);
    }
    const Props* props = &grid->live->overlay->props;
    const BodyMetrics* metrics = &grid->metrics;
    const Zone* start = navgrid_zone(grid, edge->from.region);
    Zone zone = {.area = start != NULL ? start->area : 0};
    const bool clear =
        !wend__link_arc_is_near(&edge->arc, 0, props_baked_shapes(props),
                                (Range){metrics->axis_low, metrics->axis_high}, metrics_way_radius(metrics)) &&
        wend__link_arc_find_doors(&edge->arc, grid->live, &zone);
    TravelCost travel = zone_cost(grid, rules, &zone);
    travel.banned = !clear; // a ban on the ground at the start does not keep an NPC from leaving it
    return travel;
}
