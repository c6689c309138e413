#include "route/span.h"

#include "base/error.h"
#include "nav/ledges.h"

const PathResult* wend__layout_search(const Layout* layout, DoorRule doors, const Location* from, const Location* to) {
    Planning* planning = layout->planning;
    if (planning->path == NULL || planning->doors != doors || vec_distance(planning->from, from->position) != 0 ||
        vec_distance(planning->to, to->position) != 0) {
        const Rules rules = {.filter = layout->rules.filter, .doors = doors};
        planning->path = wend__search_between(layout->search, layout->grid, &rules, from, to);
        planning->work += planning->path != NULL ? planning->path->work : 0;
        planning->sector =
            planning->sector == 0 && planning->path != NULL ? planning->path->outcome.sector : planning->sector;
        planning->from = from->position;
        planning->to = to->position;
        planning->doors = doors;
    }
    return planning->path;
}

// Plans between two locations. If there is no path, the message names the visits `a` and `b`.
static wend_status span_plan(SpanBuilder* builder, const Location* from, const Location* to, const Visit* a,
                             const Visit* b) {
    const Layout* layout = builder->layout;
    builder->path = wend__layout_search(layout, layout->rules.doors, from, to);
    if (builder->path == NULL) {
        return FAIL_MEMORY(builder->error);
    }
    builder->stale |= builder->path->outcome.stale;
    if (builder->path->outcome.sector != 0) {
        return wend__fail_absent(builder->error, layout->label, builder->path->outcome.sector - 1);
    }
    if (builder->path->waypoints.count == 0 || builder->path->outcome.stale) {
        return FAIL(builder->error, WEND_ERROR_NO_PATH,
                    "%s, stop %u: (%g, %g, %g) cannot be reached from stop %u at (%g, %g, %g)%s", layout->label,
                    b->stop, XYZ(b->middle.position), a->stop, XYZ(a->middle.position),
                    layout->rules.filter != 0 ? " with its filter" : "");
    }
    builder->forced |= !builder->path->outcome.waits;
    return WEND_OK;
}

wend_status wend__span_plan_middle(SpanBuilder* builder, const Visit* from, const Visit* to) {
    const wend_status status = span_plan(builder, &from->middle, &to->middle, from, to);
    builder->aside = builder->layout->rules;
    builder->aside.keeps_cost = true;
    builder->aside.doors =
        status == WEND_OK && builder->path->outcome.door != NO_INDEX ? DOORS_IGNORED : builder->aside.doors;
    return status;
}

wend_status wend__span_lay(SpanBuilder* builder, const Visit* from, const Visit* to, wend_vec3 end, bool back) {
    const wend_allocator* allocator = builder->layout->allocator;
    if (builder->layout->grid == NULL) {
        return wend__course_move_to(builder->course, allocator, LEG_MOVE, end, to->stop) ? WEND_OK
                                                                                         : FAIL_MEMORY(builder->error);
    }
    builder->turns.count = 0;
    wend_status status = span_has_lane(builder) ? wend__span_plan_middle(builder, from, to) : WEND_OK;
    // Lanes merge for a link.
    const bool spreads = status == WEND_OK && span_has_lane(builder) && builder->path->landings.count == 0;
    if (spreads ? !wend__lane_list_turns(builder, from, to, back) : !ARRAY_PUSH(allocator, builder->turns, to->own)) {
        return FAIL_MEMORY(builder->error);
    }
    const Location* turns = builder->turns.items;
    for (uint32_t turn = 0; turn < builder->turns.count && status == WEND_OK; turn++) {
        status = span_plan(builder, turn > 0 ? &turns[turn - 1] : &from->own, &turns[turn], from, to);
        if (status == WEND_OK && !wend__course_follow(builder->course, allocator, builder->path,
                                                      turn + 1 == builder->turns.count ? &end : NULL, to->stop)) {
            status = FAIL_MEMORY(builder->error);
        }
    }
    return status;
}

// Whether the best path from one location to another is also the best path back, if it takes no link.
static bool way_is_reversible(const Layout* layout, const Location* from, const Location* to) {
    const wend_navgrid* grid = layout->grid;
    bool reversible = !navgrid_has_ledges(grid) && !region_cost(grid, &layout->rules, from->region).banned &&
                      !region_cost(grid, &layout->rules, to->region).banned;
    for (uint32_t i = 0; reversible && i + 1 < grid->live->link_edges.count; i += 2) {
        reversible = grid->live->link_edges.items[i].usable == grid->live->link_edges.items[i + 1].usable;
    }
    return reversible;
}

// The search always starts from the same one of two ends, so the legs do not depend on which way is laid first.
wend_status wend__span_lay_transfer(SpanBuilder* builder, const Visit* from, const Visit* to, wend_vec3 end) {
    const Layout* layout = builder->layout;
    const Vec start = from->own.position;
    const Vec goal = to->own.position;
    if ((start.x != goal.x ? start.x > goal.x : start.z > goal.z) && way_is_reversible(layout, &from->own, &to->own)) {
        const wend_status status = span_plan(builder, &to->own, &from->own, from, to);
        if (status != WEND_OK) {
            return status;
        }
        if (builder->path->landings.count == 0) {
            return wend__course_follow_back(builder->course, layout->allocator, builder->path, end, to->stop)
                       ? WEND_OK
                       : FAIL_MEMORY(builder->error);
        }
    }
    const wend_status status = span_plan(builder, &from->own, &to->own, from, to);
    return status != WEND_OK || wend__course_follow(builder->course, layout->allocator, builder->path, &end, to->stop)
               ? status
               : FAIL_MEMORY(builder->error);
}
