// The public calls on platforms.
#include "base/error.h"
#include "change/decks.h"
#include "change/prop.h"
#include "live/live.h"
#include "request/queue.h"
#include "world/members.h"
#include "world/tracks.h"
#include "world/watch.h"

// Metres a second at which the time of a ride is turned into a cost.
#define RIDE_COST_SPEED 1.4
// Metres by which a shaft is lower at every other stop, so that even a flat deck has a solid one.
#define SHAFT_SKIN 1e-3

enum {
    MAX_HULL_POINTS = 32
}; // a deck with more has the shaft of its box

wend_platform_def wend_platform_def_default(void) {
    return (wend_platform_def){.speed = 1};
}

static wend_status platform_check(const wend_world* world, const wend_platform_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_platform_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (def->stops == NULL || def->stop_count < 2 || def->stop_count > WEND_MAX_PLATFORM_STOPS) {
        return FAIL(error, def->stop_count > WEND_MAX_PLATFORM_STOPS ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "a platform needs from 2 to %d stops", WEND_MAX_PLATFORM_STOPS);
    }
    if (!(def->speed > 0 && def->speed <= WEND_MAX_SPEED) || def->area_kind >= WEND_AREA_KINDS) {
        return FAIL(error, WEND_ERROR_INVALID, "a platform needs a speed above 0 and up to %d, and an area up to %d",
                    WEND_MAX_SPEED, WEND_AREA_KINDS - 1);
    }
    for (uint32_t i = 0; i < def->stop_count; i++) {
        const wend_platform_stop* stop = &def->stops[i];
        if (!RESERVED_IS_CLEAR(stop, wend_platform_stop, error)) {
            return WEND_ERROR_INVALID;
        }
        if (!vec_in_range(stop->position) || !vec_in_range(stop->landing) ||
            !(stop->wait >= 0 && stop->wait <= WEND_MAX_PLATFORM_SECONDS)) {
            return FAIL(error, WEND_ERROR_INVALID,
                        "a platform's stop %u must be within %d m of the origin, with a wait from 0 to %d s", i,
                        WEND_MAX_COORDINATE, WEND_MAX_PLATFORM_SECONDS);
        }
    }
    const Overlay* overlay = world->overlay;
    if (overlay->platform_pool.used == WEND_MAX_PLATFORMS || overlay->props.pool.used + 2 > WEND_MAX_OBSTACLES ||
        overlay->link_pool.used + def->stop_count * (def->stop_count - 1) > WEND_MAX_LINKS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d platforms, %d doors and obstacles and %d links",
                    WEND_MAX_PLATFORMS, WEND_MAX_OBSTACLES, WEND_MAX_LINKS);
    }
    return wend__world_need_level(world, "a platform", error);
}

static Platform platform_from_def(const wend_platform_def* def, wend_ticks time) {
    Platform platform = {.stop_count = def->stop_count, .speed = def->speed, .began = time};
    for (uint32_t i = 0; i < def->stop_count; i++) {
        const wend_platform_stop* stop = &def->stops[i];
        platform.stops[i] = (PlatformStop){wend_ticks_from_seconds(stop->wait), stop->position,
                                           stop->has_landing ? stop->landing : (wend_vec3){0}, stop->has_landing};
    }
    return platform;
}

// Returns how many points it wrote, whose hull holds a deck.
static uint32_t deck_list_points(const wend_level* deck, Vec points[MAX_HULL_POINTS]) {
    uint32_t count = 0;
    if (deck->triangles.count == 0 && deck->points.count <= MAX_HULL_POINTS) {
        for (uint32_t i = 0; i < deck->solids.count; i++) {
            const Shape shape = level_shape(deck, i | SHAPE_SOLID);
            for (uint32_t k = 0; k < shape.point_count; k++) {
                points[count++] = shape_point(&shape, k);
            }
        }
        return count;
    }
    const wend_bounds box = deck->bounds;
    for (; count < 8; count++) {
        points[count] = (Vec){(count & 1U) != 0 ? box.max.x : box.min.x, (count & 2U) != 0 ? box.max.y : box.min.y,
                              (count & 4U) != 0 ? box.max.z : box.min.z};
    }
    return count;
}

// The shaft is a hull for the way from each stop to the next.
static wend_status platform_make_shaft(const Platform* platform, const wend_level* deck, Prop* shaft,
                                       const wend_allocator* allocator, wend_error* error) {
    Vec own[MAX_HULL_POINTS];
    const uint32_t count = deck_list_points(deck, own);
    wend_vec3 points[WEND_MAX_PLATFORM_STOPS * MAX_HULL_POINTS];
    wend_vec3* next = points;
    wend_convex hulls[WEND_MAX_PLATFORM_STOPS];
    for (uint32_t i = 0; i < platform->stop_count; i++) {
        hulls[i] = (wend_convex){.points = next, .point_count = 2 * count, .no_ground = true};
        const Vec offset = vec_raise(platform_stop_offset(platform, i), i % 2 == 0 ? -SHAFT_SKIN : 0);
        for (uint32_t k = 0; k < count; k++) {
            *next++ = vec_round(vec_add(own[k], offset));
        }
    }
    const wend_shapes shapes = {.convexes = hulls, .convex_count = platform->stop_count - 1};
    const wend_status status = wend__prop_take_shapes(shaft, &shapes, NULL, allocator, error);
    return status == WEND_OK ? wend__prop_place(shaft, error) : status;
}

static wend_status platform_make(const wend_world* world, const wend_platform_def* def, Platform* platform, Prop* deck,
                                 Prop* shaft, wend_error* error) {
    const wend_box box = {.size = def->size};
    wend_shapes shapes = def->shapes;
    if (shapes.box_count + (uint64_t)shapes.convex_count + shapes.mesh_count == 0) {
        shapes.boxes = &box;
        shapes.box_count = 1;
    }
    *platform = platform_from_def(def, world->time);
    deck->position = def->stops[0].position;
    wend_status status = wend__prop_take_shapes(deck, &shapes, def->name, &world->allocator, error);
    status = status == WEND_OK ? wend__prop_place(deck, error) : status;
    if (status == WEND_OK && !wend__platform_complete(platform, deck->placed)) {
        return FAIL(error, WEND_ERROR_INVALID, "a platform must take from 1 ms to %d s from one stop to the next",
                    WEND_MAX_PLATFORM_SECONDS);
    }
    return status == WEND_OK ? platform_make_shaft(platform, deck->placed, shaft, &world->allocator, error) : status;
}

// A ride's cost and duration count the mean wait for it.
static wend_link_def ride_link(const Overlay* overlay, const wend_platform_def* def, wend_platform handle,
                               uint32_t from, uint32_t to) {
    const Platform* platform = overlay_platform(overlay, handle);
    wend_link_def link = {.from = vec_round(vec_add(platform->middle, platform_stop_offset(platform, from))),
                          .to = vec_round(vec_add(platform->middle, platform_stop_offset(platform, to))),
                          .kind = WEND_LINK_RIDE,
                          .area_kind = def->area_kind,
                          .value = def->value,
                          .platform = handle,
                          .from_stop = from,
                          .to_stop = to};
    Ride ride = overlay_ride(overlay, &link);
    const Vec aside = {vec2_length(platform->half), 0, 0};
    ride.landings[0] = vec_add(vec_from(link.from), aside);
    ride.landings[1] = vec_add(vec_from(link.to), aside);
    const double period = wend_ticks_to_seconds(platform_period(platform));
    const double away = period - def->stops[from].wait;
    link.duration = (float)(wend_ticks_to_seconds(wend__ride_least_duration(&ride)) + away * away / (2 * period));
    link.cost = (float)(link.duration * RIDE_COST_SPEED);
    return link;
}

static bool world_reserve_platform(wend_world* world, uint32_t link_count) {
    Overlay* overlay = world->overlay;
    const wend_allocator* allocator = &world->allocator;
    world->queue.begun = false; // the search points at the link edges, which may move
    bool ok = wend__world_need_routines(world) && watch_reserve(world) &&
              pool_reserve(&overlay->platform_pool, allocator) &&
              ARRAY_RESERVE_MORE(allocator, overlay->platforms, 1) &&
              wend__props_reserve(&overlay->props, PROP_DECK, 2, allocator) &&
              wend__props_reserve(&overlay->props, PROP_SHAFT, 2, allocator) &&
              ARRAY_RESERVE_MORE(allocator, overlay->link_pool.slots, link_count) &&
              ARRAY_RESERVE_MORE(allocator, overlay->links, link_count);
    for (uint32_t i = 0; i < world->navgrids.count && ok; i++) {
        ok = wend__live_reserve_link_edges(world->navgrids.items[i].live, overlay->links.count + link_count);
    }
    return ok;
}

static void platform_add_links(wend_world* world, const wend_platform_def* def, wend_platform handle) {
    Overlay* overlay = world->overlay;
    for (uint32_t i = 0; i < def->stop_count * def->stop_count; i++) {
        if (i / def->stop_count != i % def->stop_count) {
            const uint32_t slot = pool_take(&overlay->link_pool, pool_peek(&overlay->link_pool));
            overlay->links.count = overlay->link_pool.slots.count;
            overlay->links.items[slot] = ride_link(overlay, def, handle, i / def->stop_count, i % def->stop_count);
        }
    }
}

// False if memory ran out.
static bool world_add_platform(wend_world* world, const wend_platform_def* def, Platform platform, Prop deck,
                               const Prop* shaft, wend_platform* handle) {
    Overlay* overlay = world->overlay;
    Change change = {.subject = SUBJECT_SHAFT, .arriving = shaft->placed, .rebakes = true, .review = REVIEW_ALL};
    if (!world_reserve_platform(world, def->stop_count * (def->stop_count - 1)) ||
        !wend__change_prepare(world, &change)) {
        return false;
    }
    wend__prop_set_bounds(&deck, shaft->bounds);
    change.prop = platform.shaft = wend__props_add(&overlay->props, shaft);
    platform.deck = wend__props_add(&overlay->props, &deck);
    const uint32_t slot = pool_take(&overlay->platform_pool, pool_peek(&overlay->platform_pool));
    overlay->platforms.count = overlay->platform_pool.slots.count;
    overlay->platforms.items[slot] = platform;
    handle->id = pool_handle(&overlay->platform_pool, slot);
    platform_add_links(world, def, *handle);
    queue_drop_search(&world->queue);
    wend__change_commit(world, &change);
    wend__deck_appear(world, slot);
    return true;
}

wend_status wend_platform_create(wend_world* world, const wend_platform_def* def, wend_platform* platform,
                                 wend_error* error) {
    if (platform != NULL) {
        *platform = (wend_platform){0};
    }
    wend_status status =
        world != NULL && def != NULL && platform != NULL ? platform_check(world, def, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    Platform made;
    Prop deck = {.kind = PROP_DECK, .shut = true, .placed_at = world->time};
    Prop shaft = {.kind = PROP_SHAFT, .shut = true, .placed_at = world->time};
    const Checkpoint checkpoint = world_checkpoint(world);
    status = platform_make(world, def, &made, &deck, &shaft, error);
    if (status == WEND_OK && !world_add_platform(world, def, made, deck, &shaft, platform)) {
        status = FAIL_MEMORY(error);
    }
    if (status != WEND_OK) {
        wend__prop_release(&deck, &world->allocator);
        wend__prop_release(&shaft, &world->allocator);
    }
    return wend__world_keep_if_ok(world, checkpoint, status);
}

static wend_status platform_find(const wend_world* world, wend_platform platform, uint32_t* slot, wend_error* error) {
    return wend__handle_find(world != NULL ? &world->overlay->platform_pool : NULL, platform.id, "platform", slot,
                             error);
}

static void platform_remove_links(wend_world* world, wend_platform platform) {
    Overlay* overlay = world->overlay;
    for (uint32_t slot = 0; slot < overlay->links.count; slot++) {
        if (overlay->links.items[slot].platform.id == platform.id) {
            overlay->links.items[slot] = (wend_link_def){0};
            pool_give_back(&overlay->link_pool, slot);
            for (uint32_t i = 0; i < world->navgrids.count; i++) {
                wend__live_refresh_link(world->navgrids.items[i].live, slot);
            }
        }
    }
    queue_drop_search(&world->queue);
}

// The riders are found on their rides before the links go.
wend_status wend_platform_destroy(wend_world* world, wend_platform platform, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = platform_find(world, platform, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Overlay* overlay = world->overlay;
    Props* props = &overlay->props;
    const uint32_t slots[2] = {overlay->platforms.items[slot].deck, overlay->platforms.items[slot].shaft};
    const Change change = {.subject = SUBJECT_SHAFT,
                           .leaving = props->items.items[slots[1]].placed,
                           .leaving_since = props->items.items[slots[1]].placed_at,
                           .platform = platform,
                           .rebakes = true,
                           .review = REVIEW_NEAR};
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    wend__props_withdraw(props, slots[0]);
    wend__props_withdraw(props, slots[1]);
    wend__change_commit(world, &change);
    platform_remove_links(world, platform);
    for (uint32_t i = 0; i < 2; i++) {
        wend__prop_release(&props->items.items[slots[i]], &world->allocator);
        pool_give_back(&props->pool, slots[i]);
    }
    overlay->platforms.items[slot] = (Platform){0};
    pool_give_back(&overlay->platform_pool, slot);
    return WEND_OK;
}

static uint32_t platform_served_stops(const wend_world* world, wend_platform platform) {
    uint32_t served = 0;
    for (uint32_t slot = 0; slot < world->overlay->links.count; slot++) {
        const wend_link_def* link = &world->overlay->links.items[slot];
        for (uint32_t i = 0; i < world->navgrids.count && link->platform.id == platform.id; i++) {
            const bool usable = world->navgrids.items[i].live->link_edges.items[2 * slot].usable;
            served |= usable ? 1U << link->from_stop | 1U << link->to_stop : 0;
        }
    }
    return served;
}

wend_status wend_platform_get_info(const wend_world* world, wend_platform platform, wend_platform_info* info,
                                   wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = info != NULL ? platform_find(world, platform, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        const Platform* kept = &world->overlay->platforms.items[slot];
        const Prop* deck = &world->overlay->props.items.items[kept->deck];
        const DeckState state = wend__platform_state(kept, world->time);
        *info = (wend_platform_info){.name = deck->name.items,
                                     .position = vec_round(vec_add(vec_from(deck->position), state.offset)),
                                     .velocity = vec_round(state.velocity),
                                     .bounds = bounds_move(deck->placed->bounds, state.offset),
                                     .stop = state.stop,
                                     .stop_count = kept->stop_count,
                                     .wait = (float)wend_ticks_to_seconds(state.wait),
                                     .period = (float)wend_ticks_to_seconds(platform_period(kept)),
                                     .served_stops = platform_served_stops(world, platform)};
    }
    return status;
}

wend_platform wend_world_find_platform(const wend_world* world, const char* name) {
    for (uint32_t slot = 0; world != NULL && name != NULL && slot < world->overlay->platforms.count; slot++) {
        const Overlay* overlay = world->overlay;
        if (pool_in_use(&overlay->platform_pool, slot) &&
            strcmp(overlay->props.items.items[overlay->platforms.items[slot].deck].name.items, name) == 0) {
            return (wend_platform){pool_handle(&overlay->platform_pool, slot)};
        }
    }
    return (wend_platform){0};
}

uint32_t wend_world_list_platforms(const wend_world* world, wend_platform* out, uint32_t capacity) {
    if (world == NULL) {
        return 0;
    }
    const Pool* pool = &world->overlay->platform_pool;
    for (uint32_t slot = 0, count = 0; out != NULL && count < min_u(capacity, pool->used); slot++) {
        out[count].id = pool_handle(pool, slot);
        count += pool_in_use(pool, slot);
    }
    return pool->used;
}
