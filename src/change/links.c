// The public calls on links.
#include "base/error.h"
#include "change/change.h"
#include "live/live.h"
#include "world/rebake.h"
#include "world/tracks.h"

#define LEAST_LINK_SECONDS 1e-3 // so that no lap takes no time
#define MAX_LINK_COST 1e6F
#define MAX_JUMP_HEIGHT 30.0F

wend_link_def wend_link_def_default(void) {
    return (wend_link_def){.kind = WEND_LINK_JUMP};
}

bool wend_link_is_ledge(wend_link link) {
    return link.id == LEDGE_LINK_ID;
}

const char* wend_link_kind_name(wend_link_kind kind) {
    static const char* const names[] = {"jump", "drop", "ladder", "teleport", "ride"};
    return (uint32_t)kind <= WEND_LINK_RIDE ? names[kind] : "unknown";
}

wend_status wend__link_check(const wend_link_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_link_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!vec_in_range(def->from) || !vec_in_range(def->to)) {
        return FAIL(error, WEND_ERROR_INVALID, "a link's ends must be within %d m of the origin", WEND_MAX_COORDINATE);
    }
    if (def->kind == WEND_LINK_RIDE || def->platform.id != 0 || def->from_stop != 0 || def->to_stop != 0) {
        return FAIL(error, WEND_ERROR_INVALID, "only wend_platform_create makes a link that has a platform");
    }
    if ((uint32_t)def->kind > WEND_LINK_TELEPORT || def->area_kind >= WEND_AREA_KINDS) {
        return FAIL(error, WEND_ERROR_INVALID, "a link has an unknown kind, or an area above %d", WEND_AREA_KINDS - 1);
    }
    if (!(def->cost >= 0 && def->cost <= MAX_LINK_COST) ||
        !(def->duration >= 0 && def->duration <= WEND_MAX_LINK_SECONDS) ||
        !(def->height >= 0 && def->height <= MAX_JUMP_HEIGHT)) {
        return FAIL(
            error, WEND_ERROR_INVALID,
            "a link's cost is %g, its duration %g and its height %g; they must be from 0 to %g m, %d s and %g m",
            (double)def->cost, (double)def->duration, (double)def->height, (double)MAX_LINK_COST, WEND_MAX_LINK_SECONDS,
            (double)MAX_JUMP_HEIGHT);
    }
    return WEND_OK;
}

static wend_link_def link_complete(const wend_link_def* def) {
    const Vec way = vec_sub(vec_from(def->to), vec_from(def->from));

    wend_link_def link = *def;
    link.cost = def->cost != 0 ? def->cost : (float)(def->kind == WEND_LINK_TELEPORT ? 1 : vec_length(way));
    link.duration = (float)clamp_d(def->duration != 0 ? def->duration : wend__link_usual_seconds(def->kind, way),
                                   LEAST_LINK_SECONDS, WEND_MAX_LINK_SECONDS);
    return link;
}

// Checks that some navgrid's body can use a link, and makes room for the link's edges.
static wend_status link_prove(wend_world* world, const wend_link_def* link, wend_error* error) {
    for (uint32_t end = 0; end < 2 && world->navgrids.count > 0; end++) {
        const Vec point = vec_from(end == 0 ? link->from : link->to);
        const uint32_t sector = navgrid_awaited_near(world_navgrid(world, 0), point, SNAP_REACH);
        if (sector != NO_INDEX) {
            return wend__fail_absent(error, "the link", sector);
        }
    }
    const char* why = "the world has no navgrid";
    bool usable = false;
    for (uint32_t i = world->navgrids.count; i > 0; i--) {
        Live* live = world->navgrids.items[i - 1].live;
        if (!wend__live_reserve_link_edges(live, pool_peek(&world->overlay->link_pool) + 1)) {
            return FAIL_MEMORY(error);
        }
        usable |= wend__live_prove_link_edge(live, link, false, &why).usable;
    }
    return usable ? WEND_OK
                  : FAIL(error, WEND_ERROR_NO_PATH, "the %s from (%g, %g, %g) to (%g, %g, %g) cannot be used: %s",
                         wend_link_kind_name(link->kind), XYZ(link->from), XYZ(link->to), why);
}

static wend_bounds link_place(const wend_link_def* link) {
    return bounds_of_segment(vec_from(link->from), vec_from(link->to), SNAP_REACH);
}

static void link_commit(wend_world* world, uint32_t slot, const Change* change) {
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        wend__live_refresh_link(world->navgrids.items[i].live, slot);
    }
    queue_drop_search(&world->queue);
    wend__change_commit(world, change);
}

wend_status wend_link_create(wend_world* world, const wend_link_def* def, wend_link* link, wend_error* error) {
    if (link != NULL) {
        *link = (wend_link){0};
    }
    wend_status status = world != NULL && def != NULL && link != NULL ? wend__link_check(def, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    Overlay* overlay = world->overlay;
    if (overlay->link_pool.used == WEND_MAX_LINKS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d links", WEND_MAX_LINKS);
    }
    const wend_link_def made = link_complete(def);
    const Change change = {.place = link_place(&made), .review = REVIEW_ALL};
    const uint32_t slot = pool_peek(&overlay->link_pool);
    world->queue.begun = false; // the search points at the link edges, which may move
    status = world_rebake_at_stop(world, made.from) && world_rebake_at_stop(world, made.to)
                 ? link_prove(world, &made, error)
                 : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        return status;
    }
    if (!pool_reserve(&overlay->link_pool, &world->allocator) ||
        !ARRAY_RESERVE(&world->allocator, overlay->links, (uint64_t)slot + 1) ||
        !wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    link->id = pool_handle(&overlay->link_pool, pool_take(&overlay->link_pool, slot));
    overlay->links.count = overlay->link_pool.slots.count;
    overlay->links.items[slot] = made;
    link_commit(world, slot, &change);
    return WEND_OK;
}

static wend_status link_find(const wend_world* world, wend_link link, uint32_t* slot, wend_error* error) {
    return wend__handle_find(world != NULL ? &world->overlay->link_pool : NULL, link.id, "link", slot, error);
}

wend_status wend_link_destroy(wend_world* world, wend_link link, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = link_find(world, link, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Overlay* overlay = world->overlay;
    if (overlay->links.items[slot].kind == WEND_LINK_RIDE) {
        return FAIL(error, WEND_ERROR_INVALID, "the link is a ride, and goes only with its platform");
    }
    const Change change = {.place = link_place(&overlay->links.items[slot]), .link = link};
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    overlay->links.items[slot] = (wend_link_def){0};
    pool_give_back(&overlay->link_pool, slot);
    link_commit(world, slot, &change);
    return WEND_OK;
}

wend_status wend_link_get_def(const wend_world* world, wend_link link, wend_link_def* def, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = def != NULL ? link_find(world, link, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        *def = world->overlay->links.items[slot];
    }
    return status;
}

uint32_t wend_link_get_way(const wend_world* world, wend_link link, const wend_navgrid* navgrid, wend_vec3* out,
                           uint32_t capacity) {
    uint32_t slot = 0;
    const wend_navgrid* grid = wend_world_get_navgrid(world, navgrid);
    if (grid == NULL || link_find(world, link, &slot, NULL) != WEND_OK ||
        !grid->live->link_edges.items[2 * slot].usable) {
        return 0;
    }
    Ride ride;
    const LinkArc way =
        wend__link_arc_complete(grid->live->link_edges.items[2 * slot].arc, link, world->overlay, &ride);
    const LinkArc* arc = &way;
    const uint32_t count = arc->kind == WEND_LINK_TELEPORT ? 2 : link_arc_segment_count(arc) + 1;
    for (uint32_t i = 0; i < min_u(count, capacity) && out != NULL; i++) {
        out[i] = i + 1 < count ? vec_round(wend__link_arc_segment(arc, i).from) : arc->to;
    }
    return count;
}

uint32_t wend_world_list_links(const wend_world* world, wend_link* out, uint32_t capacity) {
    if (world == NULL) {
        return 0;
    }
    const Pool* pool = &world->overlay->link_pool;
    for (uint32_t slot = 0, count = 0; out != NULL && count < min_u(capacity, pool->used); slot++) {
        out[count].id = pool_handle(pool, slot);
        count += pool_in_use(pool, slot);
    }
    return pool->used;
}
