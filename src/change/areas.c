// Areas and filters.
#include "base/error.h"
#include "change/change.h"
#include "live/live.h"
#include "world/members.h"
#include "world/tracks.h"

wend_area_def wend_area_def_default(void) {
    return (wend_area_def){.kind = 1, .min_y = -WEND_MAX_COORDINATE, .max_y = WEND_MAX_COORDINATE};
}

static wend_status area_check(const wend_world* world, const wend_area_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_area_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (def->points == NULL || def->point_count < 3 || def->point_count > WEND_MAX_AREA_POINTS) {
        return FAIL(error, def->point_count > WEND_MAX_AREA_POINTS ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "an area's outline needs from 3 to %d points", WEND_MAX_AREA_POINTS);
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (!vec_in_range((wend_vec3){def->points[i].x, 0, def->points[i].z})) {
            return FAIL(error, WEND_ERROR_INVALID, "an area's point %u is not within %d m of the origin", i,
                        WEND_MAX_COORDINATE);
        }
    }
    if (def->kind == 0 || def->kind >= WEND_AREA_KINDS || !(def->min_y <= def->max_y)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "an area needs a kind from 1 to %d, and a min_y that is not above its max_y", WEND_AREA_KINDS - 1);
    }
    if (world->overlay->area_pool.used == WEND_MAX_AREAS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d areas", WEND_MAX_AREAS);
    }
    return wend__world_need_level(world, "an area", error);
}

static Change area_change(const Area* area, uint32_t bans) {
    return (Change){.rebakes = true, .place = area->bounds, .bans = bans, .review = REVIEW_FILTERED};
}

wend_status wend_area_create(wend_world* world, const wend_area_def* def, wend_area* area, wend_error* error) {
    if (area != NULL) {
        *area = (wend_area){0};
    }
    const wend_status status = world != NULL && def != NULL ? area_check(world, def, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    Overlay* overlay = world->overlay;
    Area made = {.kind = (uint8_t)def->kind};
    if (!ARRAY_RESIZE(&world->allocator, made.points, def->point_count)) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        made.points.items[made.points.count++] = (wend_vec3){def->points[i].x, 0, def->points[i].z};
    }
    made.bounds.min.y = (float)clamp_d(def->min_y, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
    made.bounds.max.y = (float)clamp_d(def->max_y, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
    area_find_bounds(&made);
    const Change change = area_change(&made, 1U << made.kind);
    if (!pool_reserve(&overlay->area_pool, &world->allocator) ||
        !ARRAY_RESERVE(&world->allocator, overlay->areas, (uint64_t)pool_peek(&overlay->area_pool) + 1) ||
        !wend__change_prepare(world, &change)) {
        ARRAY_RELEASE(&world->allocator, made.points);
        return FAIL_MEMORY(error);
    }
    const uint32_t slot = pool_take(&overlay->area_pool, pool_peek(&overlay->area_pool));
    overlay->areas.count = overlay->area_pool.slots.count;
    overlay->areas.items[slot] = made;
    wend__change_commit(world, &change);
    if (area != NULL) {
        area->id = pool_handle(&overlay->area_pool, slot);
    }
    return WEND_OK;
}

wend_status wend_area_destroy(wend_world* world, wend_area area, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status =
        world != NULL ? wend__handle_find(&world->overlay->area_pool, area.id, "area", &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    Area* kept = &world->overlay->areas.items[slot];
    const Change change = area_change(kept, (1U << kept->kind) - 1); // an area of a lower kind may be uncovered
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    ARRAY_RELEASE(&world->allocator, kept->points);
    *kept = (Area){0};
    pool_give_back(&world->overlay->area_pool, slot);
    wend__change_commit(world, &change);
    return WEND_OK;
}

uint32_t wend_world_list_areas(const wend_world* world, wend_area* out, uint32_t capacity) {
    if (world == NULL) {
        return 0;
    }
    const Pool* pool = &world->overlay->area_pool;
    for (uint32_t slot = 0, count = 0; out != NULL && count < min_u(capacity, pool->used); slot++) {
        out[count].id = pool_handle(pool, slot);
        count += pool_in_use(pool, slot);
    }
    return pool->used;
}

wend_filter_def wend_filter_def_default(void) {
    wend_filter_def def = {0};
    for (uint32_t i = 0; i < WEND_AREA_KINDS; i++) {
        def.costs[i] = 1;
    }
    return def;
}

wend_status wend_filter_create(wend_world* world, const wend_filter_def* def, wend_filter* filter, wend_error* error) {
    if (filter != NULL) {
        *filter = (wend_filter){0};
    }
    if (world == NULL || def == NULL || filter == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_filter_def, error)) {
        return WEND_ERROR_INVALID;
    }
    Filter made = {.waits = def->wait_at_doors};
    for (uint32_t i = 0; i < WEND_AREA_KINDS; i++) {
        if (!(def->costs[i] >= 1 && def->costs[i] <= WEND_MAX_COST)) {
            return FAIL(error, WEND_ERROR_INVALID, "a filter's cost for kind %u is %g; it must be from 1 to %d", i,
                        (double)def->costs[i], WEND_MAX_COST);
        }
        made.costs[i] = def->costs[i];
        made.banned |= def->banned[i] ? 1U << i : 0;
    }
    if (world->overlay->filters.count == WEND_MAX_FILTERS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d filters", WEND_MAX_FILTERS);
    }
    if (!wend__world_need_entity_links(world) || !ARRAY_PUSH(&world->allocator, world->overlay->filters, made)) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        wend__live_notice_filters(world->navgrids.items[i].live);
    }
    filter->id = world->overlay->filters.count;
    return WEND_OK;
}
