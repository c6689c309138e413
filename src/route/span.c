#include "route/span.h"

#include "base/error.h"

// Plans between two locations, which stand for two visits in the message if there is no path.
static wend_status paving_plan(Paving* paving, const Location* from, const Location* to, const Visit* a,
                               const Visit* b) {
    const Layout* layout = paving->layout;
    if (!wend__search_between(paving->search, layout->grid, &layout->rules, from, to)) {
        return FAIL_MEMORY(paving->error);
    }
    if (paving->search->waypoints.count == 0) {
        return FAIL(paving->error, WEND_ERROR_NO_PATH,
                    "%s, stop %u: (%g, %g, %g) cannot be reached from stop %u at (%g, %g, %g)%s", layout->label,
                    b->stop, XYZ(b->middle.position), a->stop, XYZ(a->middle.position),
                    layout->rules.filter != 0 ? " with its filter" : "");
    }
    paving->forced |= !paving->search->outcome.waits;
    return WEND_OK;
}

wend_status wend__paving_plan_middle(Paving* paving, const Visit* from, const Visit* to) {
    const wend_status status = paving_plan(paving, &from->middle, &to->middle, from, to);
    paving->aside = paving->layout->rules;
    paving->aside.keeps_cost = true;
    paving->aside.doors = paving->search->outcome.door != NO_INDEX ? DOORS_IGNORED : paving->aside.doors;
    return status;
}

wend_status wend__paving_lay_span(Paving* paving, const Visit* from, const Visit* to, wend_vec3 end, bool back) {
    wend_search* search = paving->search;
    if (paving->layout->grid == NULL) {
        return wend__course_move_to(paving->course, &search->allocator, LEG_MOVE, end, to->stop)
                   ? WEND_OK
                   : FAIL_MEMORY(paving->error);
    }
    paving->turns.count = 0;
    wend_status status = paving_has_lane(paving) ? wend__paving_plan_middle(paving, from, to) : WEND_OK;
    // Lanes merge for a link.
    const bool spreads = status == WEND_OK && paving_has_lane(paving) && search->landings.count == 0;
    if (spreads ? !wend__lane_list_turns(paving, from, to, back)
                : !ARRAY_PUSH(&search->allocator, paving->turns, to->own)) {
        return FAIL_MEMORY(paving->error);
    }
    const Location* turns = paving->turns.items;
    for (uint32_t turn = 0; turn < paving->turns.count && status == WEND_OK; turn++) {
        status = paving_plan(paving, turn > 0 ? &turns[turn - 1] : &from->own, &turns[turn], from, to);
        if (status == WEND_OK &&
            !wend__course_follow(paving->course, search, turn + 1 == paving->turns.count ? &end : NULL, to->stop)) {
            status = FAIL_MEMORY(paving->error);
        }
    }
    return status;
}
