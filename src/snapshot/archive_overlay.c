// The layout of a snapshot's doors, obstacles, areas, links and filters.
#include "change/change.h"
#include "level/stored.h"
#include "nav/ledges.h"
#include "snapshot/fields.h"

// Passes a pool whose slots hold their own numbers. Reading gives the array that goes with it an item a slot, all zero.
static void archive_table(Archive* archive, Pool* pool, void* items, uint32_t* count, uint32_t* capacity,
                          size_t item_size, uint32_t limit) {
    archive_pool(archive, pool, false);
    if (archive->reader == NULL ||
        !archive_require(archive, pool->slots.count <= limit && wend__pool_validate(pool),
                         "some handles are malformed") ||
        pool->slots.count == 0 ||
        !archive_allocated(archive,
                           wend__array_resize(archive->allocator, items, capacity, 0, pool->slots.count, item_size))) {
        return;
    }
    void* block = NULL;
    memcpy(&block, items, sizeof block);
    memset(block, 0, pool->slots.count * item_size);
    for (*count = 0; *count < pool->slots.count; ++*count) {
        pool->slots.items[*count].value = pool_in_use(pool, *count) ? *count : pool->slots.items[*count].value;
    }
}

// Passes a pool and sizes its array, and then runs the next statement for each slot that is in use, as `i`.
#define EACH_IN_USE(pool, array, limit)                                                                                \
    archive_table(archive, &(pool), &(array).items, &(array).count, &(array).capacity, sizeof *(array).items, limit);  \
    for (uint32_t i = 0; i < (array).count && archive_goes_on(archive); i++)                                           \
        if (pool_in_use(&(pool), i))

// Unlike ==, this tells 0 from -0.
static bool vec3_same_bits(wend_vec3 a, wend_vec3 b) {
    return vec3_equal(a, b) && !signbit(a.x) == !signbit(b.x) && !signbit(a.y) == !signbit(b.y) &&
           !signbit(a.z) == !signbit(b.z);
}

// Shares the shapes of the previous world's prop in the same slot, as far as they are the same.
static void prop_take_previous(Archive* archive, Prop* prop, uint32_t slot) {
    const Props* previous = &archive->previous->overlay->props;
    const Prop* old = slot < previous->items.count ? &previous->items.items[slot] : NULL;
    if (old == NULL || old->local == NULL) {
        return;
    }
    Writer writer = archive_begin_match(archive, old->digest.size);
    wend__level_write(old->local, &writer);
    if (!archive_end_match(archive, &writer)) {
        return;
    }
    references_add(&old->local->references);
    prop->local = old->local;
    prop->digest = old->digest;
    if (vec3_same_bits(prop->position, old->position) && vec3_same_bits(prop->rotation, old->rotation)) {
        references_add(&old->placed->references);
        wend__prop_take_placed(prop, old->placed);
    }
}

static bool prop_read_local(Archive* archive, Prop* prop) {
    const wend_level_def def = {.allocator = *archive->allocator};
    const bool ok = archive_allocated(archive, wend_level_create(&def, &prop->local, NULL) == WEND_OK &&
                                                   wend__level_read(prop->local, archive->reader));
    if (ok) {
        wend__prop_find_digest(prop);
    }
    return ok;
}

static void prop_read_shapes(Archive* archive, Props* props, Prop* prop) {
    prop_take_previous(archive, prop, (uint32_t)(prop - props->items.items));
    if (prop->local == NULL && !prop_read_local(archive, prop)) {
        return;
    }
    const uint32_t count = prop->local->solids.count + prop->local->triangles.count;
    if (!archive_require(archive,
                         count > 0 && count <= WEND_MAX_OBSTACLE_SHAPES && prop->name.count > 0 &&
                             prop->name.items[prop->name.count - 1] == '\0' && (prop->kind == PROP_DOOR || prop->shut),
                         "a door or an obstacle is malformed")) {
        return;
    }
    const wend_status status = prop->placed != NULL ? WEND_OK : wend__prop_place(prop, NULL);
    archive_allocated(archive, status != WEND_ERROR_MEMORY);
    archive_require(archive, status == WEND_OK, "a door or an obstacle is out of range");
}

static void archive_prop(Archive* archive, Prop* prop) {
    EACH(prop->name, 1) {
        PASS(prop->name.items[i], char, pass_unsigned(archive, (uint8_t)prop->name.items[i], 1, UINT8_MAX));
    }
    VEC3(prop->position, WEND_MAX_COORDINATE);
    VEC3(prop->rotation, 0x1p100F);
    BYTE(prop->kind, PropKind, ARCHIVE_LIMIT(PROP_DOOR, PROP_KINDS - 1));
    FLAG(prop->shut);
    FLAG(prop->waits);
    FLAG(prop->flipped);
}

static void archive_props(Archive* archive, Props* props) {
    EACH_IN_USE(props->pool, props->items, WEND_MAX_OBSTACLES) {
        Prop* prop = &props->items.items[i];
        archive_prop(archive, prop);
        if (archive_only_hashes(archive)) {
            pass_digest(archive, prop->digest);
        } else if (archive->writer != NULL) {
            wend__level_write(prop->local, archive->writer);
        } else {
            prop_read_shapes(archive, props, prop);
            prop->waits |= prop->kind == PROP_DECK || prop->kind == PROP_SHAFT; // see wend__archive_platform
        }
    }
}

static void archive_platforms(Archive* archive, wend_world* world) {
    Overlay* overlay = world->overlay;
    Props* props = &overlay->props;
    EACH_IN_USE(overlay->platform_pool, overlay->platforms, WEND_MAX_PLATFORMS) {
        Platform* platform = &overlay->platforms.items[i];
        wend__archive_platform(archive, platform, props);
        if (archive->reader != NULL &&
            archive_require(archive, world->time >= platform->began, "a platform is early")) {
            props->items.items[platform->deck].offset = wend__platform_state(platform, world->time).offset;
        }
    }
    for (uint32_t i = 0; archive->reader != NULL && i < props->items.count; i++) {
        archive_require(archive, props->items.items[i].kind < PROP_DECK || !props->items.items[i].waits,
                        "a deck has no platform");
    }
}

static void archive_area(Archive* archive, Area* area) {
    EACH(area->points, V1_POINT_BYTES) {
        VEC3(area->points.items[i], WEND_MAX_COORDINATE);
    }
    FLOAT(area->bounds.min.y, WEND_MAX_COORDINATE);
    FLOAT(area->bounds.max.y, WEND_MAX_COORDINATE);
    BYTE(area->kind, uint8_t, V1_AREA_KINDS - 1);
    if (archive->reader != NULL && archive_require(archive, area->points.count >= 3, "an area is malformed")) {
        area_find_bounds(area);
    }
}

static void archive_ride(Archive* archive, const Overlay* overlay, wend_link_def* link) {
    BITS(link->platform.id);
    BYTE(link->from_stop, uint32_t, WEND_MAX_PLATFORM_STOPS);
    BYTE(link->to_stop, uint32_t, WEND_MAX_PLATFORM_STOPS);
    const uint32_t slot = pool_find(&overlay->platform_pool, link->platform.id);
    archive_require(archive,
                    slot != NO_INDEX && !link->both_ways && link->from_stop != link->to_stop && link->cost >= 0 &&
                        max_u(link->from_stop, link->to_stop) < overlay->platforms.items[slot].stop_count &&
                        link->duration >= 1e-4,
                    "a ride is malformed");
}

static void archive_link(Archive* archive, const Overlay* overlay, wend_link_def* link) {
    VEC3(link->from, REACH_LIMIT);
    VEC3(link->to, REACH_LIMIT);
    BYTE(link->kind, wend_link_kind, ARCHIVE_LIMIT(V1_LAST_LINK_KIND, WEND_LINK_RIDE));
    FLAG(link->both_ways);
    FLOAT(link->cost, 1e9F);
    FLOAT(link->duration, MAX_RIDE_SECONDS);
    FLOAT(link->height, REACH_LIMIT);
    BYTE(link->area_kind, uint32_t, V1_AREA_KINDS - 1);
    BITS(link->value);
    if (link->kind == WEND_LINK_RIDE) {
        archive_ride(archive, overlay, link);
    } else {
        archive_require(archive, wend__link_check(link, NULL) == WEND_OK && link->duration >= 1e-4,
                        "a link is malformed");
    }
}

void wend__archive_overlay(Archive* archive, wend_world* world) {
    Overlay* overlay = world->overlay;
    if (archive->reader != NULL) {
        overlay->is_loaded = true;
    }
    archive_props(archive, &overlay->props);
    if (archive->version >= 2 && archive_goes_on(archive)) {
        wend__archive_doors(archive, world);
        archive_platforms(archive, world);
        wend__archive_edits(archive, world);
    }
    if (archive->reader != NULL && archive_goes_on(archive)) {
        wend__props_link_views(&overlay->props);
        archive_allocated(archive, wend__props_enter_all(&overlay->props, archive->allocator));
    }
    EACH_IN_USE(overlay->area_pool, overlay->areas, WEND_MAX_AREAS) {
        archive_area(archive, &overlay->areas.items[i]);
    }
    EACH_IN_USE(overlay->link_pool, overlay->links, WEND_MAX_LINKS) {
        archive_link(archive, overlay, &overlay->links.items[i]);
    }
    EACH(overlay->filters, V1_FILTER_BYTES) {
        archive_filter(archive, &overlay->filters.items[i]);
    }
    archive_require(archive,
                    overlay->filters.count <= WEND_MAX_FILTERS && (world->level != NULL || !overlay_is_used(overlay)),
                    "the changes make no sense");
    Indices saved_sectors = {0};
    if (archive->version >= 2 && archive_goes_on(archive)) {
        wend__archive_sectors(archive, world, &saved_sectors);
    }
    wend__archive_navgrids(archive, world, &saved_sectors);
    if (archive->reader != NULL) {
        ARRAY_RELEASE(archive->allocator, saved_sectors);
    }
}
