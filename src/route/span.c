#include "route/span.h"

#include "base/error.h"

// Plans between two locations. If there is no path, the message names the visits `a` and `b`.
static wend_status span_plan(SpanBuilder* builder, const Location* from, const Location* to, const Visit* a,
                             const Visit* b) {
    const Layout* layout = builder->layout;
    builder->path = wend__search_between(layout->search, layout->grid, &layout->rules, from, to);
    if (builder->path == NULL) {
        return FAIL_MEMORY(builder->error);
    }
    builder->stale |= builder->path->outcome.stale;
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
