// The layout of a snapshot's doors, obstacles, areas, links, filters and rebaked tiles. Tiles are stored rather than
// baked again, since a stale tile shows a level that is gone.
#include "change/change.h"
#include "live/live.h"
#include "nav/ledges.h"
#include "snapshot/fields.h"
#include "wnav/wnav.h"

// Passes a pool whose slots hold their own numbers. Reading gives the array that goes with it an item a slot, all zero.
static void archive_table(Archive* archive, Pool* pool, void* items, uint32_t* count, uint32_t* capacity,
                          size_t item_size, uint32_t limit) {
    archive_pool(archive, pool, false);
    if (archive->reader == NULL || pool->slots.count == 0 ||
        !archive_require(archive, pool->slots.count <= limit && wend__pool_validate(pool),
                         "some handles are malformed") ||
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

// A writer of `size` bytes to compare with those that are to be read next. It has no bytes if they cannot be the same.
static Writer archive_begin_match(Archive* archive, size_t size) {
    const Reader* reader = archive->reader;
    const bool may_match = archive->version == SNAPSHOT_VERSION && size <= reader->size - reader->offset &&
                           archive_allocated(archive, ARRAY_RESERVE(archive->allocator, archive->scratch, size));
    return (Writer){.bytes = may_match ? archive->scratch.items : NULL};
}

// Passes over the bytes that are to be read next, if they are those that were written.
static bool archive_end_match(Archive* archive, const Writer* writer) {
    Reader* reader = archive->reader;
    const bool same = writer->bytes != NULL && memcmp(writer->bytes, reader->bytes + reader->offset, writer->size) == 0;
    reader->offset += same ? writer->size : 0;
    return same;
}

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
                             prop->name.items[prop->name.count - 1] == '\0' && (prop->is_door || prop->shut),
                         "a door or an obstacle is malformed")) {
        return;
    }
    const wend_status status = prop->placed != NULL ? WEND_OK : wend__prop_place(prop, NULL);
    if (archive_allocated(archive, status != WEND_ERROR_MEMORY) &&
        archive_require(archive, status == WEND_OK, "a door or an obstacle is out of range")) {
        archive_allocated(archive, wend__props_reserve_trees(props, prop, props->items.count,
                                                             (uint64_t)prop->first_node + prop_node_count(prop),
                                                             archive->allocator));
    }
}

static void archive_prop(Archive* archive, Prop* prop) {
    EACH(prop->name, 1) {
        PASS(prop->name.items[i], char, pass_unsigned(archive, (uint8_t)prop->name.items[i], 1, UINT8_MAX));
    }
    VEC3(prop->position, WEND_MAX_COORDINATE);
    VEC3(prop->rotation, 0x1p100F);
    FLAG(prop->is_door);
    FLAG(prop->shut);
    FLAG(prop->waits);
    FLAG(prop->flipped);
}

static void archive_props(Archive* archive, Props* props) {
    uint32_t nodes[2] = {0, 0}; // of the obstacles, and of the doors
    EACH_IN_USE(props->pool, props->items, WEND_MAX_OBSTACLES) {
        Prop* prop = &props->items.items[i];
        archive_prop(archive, prop);
        if (archive_only_hashes(archive)) {
            pass_digest(archive, prop->digest);
        } else if (archive->writer != NULL) {
            wend__level_write(prop->local, archive->writer);
        } else {
            prop->first_node = nodes[prop->is_door];
            prop_read_shapes(archive, props, prop);
            nodes[prop->is_door] += prop->placed != NULL ? prop_node_count(prop) : 0;
        }
    }
    if (archive->reader != NULL && archive_goes_on(archive) && props->items.count > 0 &&
        archive_allocated(archive,
                          ARRAY_RESERVE(archive->allocator, props->sorting, 2 * (uint64_t)props->items.count))) {
        wend__props_rebuild_bvh(props);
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

static void archive_link(Archive* archive, wend_link_def* link) {
    VEC3(link->from, REACH_LIMIT);
    VEC3(link->to, REACH_LIMIT);
    BYTE(link->kind, wend_link_kind, V1_LAST_LINK_KIND);
    FLAG(link->both_ways);
    FLOAT(link->cost, 1e9F);
    FLOAT(link->duration, WEND_MAX_LINK_SECONDS);
    FLOAT(link->height, REACH_LIMIT);
    BYTE(link->area_kind, uint32_t, V1_AREA_KINDS - 1);
    BITS(link->value);
    archive_require(archive, wend__link_check(link, NULL) == WEND_OK && link->duration >= 1e-4, "a link is malformed");
}

static void archive_filter(Archive* archive, Filter* filter) {
    for (uint32_t i = 0; i < V1_AREA_KINDS; i++) {
        FLOAT(filter->costs[i], WEND_MAX_COST);
        archive_require(archive, filter->costs[i] >= 1, "a filter is malformed");
    }
    INDEX(filter->banned);
    FLAG(filter->waits);
}

static void zone_check_doors(Archive* archive, const Overlay* overlay, const Zone* zone) {
    for (uint32_t k = 0; k < zone->door_count; k++) {
        archive_require(archive, zone->doors[k] < overlay->props.items.count, "a region has an unknown door");
    }
}

static void archive_zones(Archive* archive, const Overlay* overlay, Zones* zones) {
    EACH(*zones, V1_ZONE_BYTES) {
        Zone* zone = &zones->items[i];
        BYTE(zone->area, uint8_t, V1_AREA_KINDS - 1);
        BYTE(zone->door_count, uint8_t, V1_ZONE_DOORS);
        for (uint32_t k = 0; k < zone->door_count; k++) {
            SHORT(zone->doors[k]);
        }
        zone_check_doors(archive, overlay, zone);
    }
}

static TileVersion archive_tile_version(const Archive* archive) {
    return archive->version == 1 ? TILE_VERSION_1 : TILE_VERSION_2;
}

static void live_write_tile(Archive* archive, const Live* live, TileNote* note) {
    if (archive_only_hashes(archive)) {
        pass_digest(archive, note->own->digest);
    } else {
        wend__tile_write(&note->own->tile, archive->writer);
    }
    archive_zones(archive, live->overlay, &note->zones);
}

// Passes over the next tile if it is one that the navgrid has adopted from `previous`, where it was rebaked.
static bool live_keep_tile(Archive* archive, Live* live, const Live* previous) {
    Reader ahead = *archive->reader;
    const TileSpan span = live->grid.span;
    const uint32_t column = (uint32_t)wend__read_unsigned(&ahead, 4) - (uint32_t)span.x;
    const uint32_t row = (uint32_t)wend__read_unsigned(&ahead, 4) - (uint32_t)span.z;
    const uint32_t index = column < span.width && row < span.depth
                               ? navgrid_tile_at(&live->grid, span.x + (int32_t)column, span.z + (int32_t)row)
                               : NO_INDEX;
    if (index >= previous->notes.count || !previous->notes.items[index].rebaked || live->notes.items[index].rebaked) {
        return false;
    }
    TileNote* note = &live->notes.items[index];
    Writer writer = {0};
    live_write_tile(&(Archive){.writer = &writer, .version = SNAPSHOT_VERSION}, live, note);
    writer = archive_begin_match(archive, writer.size);
    live_write_tile(&(Archive){.writer = &writer, .version = SNAPSHOT_VERSION}, live, note);
    if (!archive_end_match(archive, &writer)) {
        return false;
    }
    for (uint32_t i = 0; i < note->zones.count; i++) {
        zone_check_doors(archive, live->overlay, &note->zones.items[i]);
    }
    archive_allocated(archive, wend__live_list_rebaked(live, index));
    return true;
}

static void live_read_tile(Archive* archive, Live* live) {
    Tile tile;
    Zones zones = {0};
    uint32_t index = NO_INDEX;
    if (archive_allocated(archive,
                          wend__tile_read(&live->grid, &tile, archive_tile_version(archive), archive->reader))) {
        index = wend__live_need_tile(live, tile.x / TILE_CELLS, tile.z / TILE_CELLS);
        archive_zones(archive, live->overlay, &zones);
    }
    if (archive_goes_on(archive) && archive_allocated(archive, index != NO_INDEX) &&
        archive_require(archive,
                        !live->notes.items[index].rebaked && (zones.count == 0 || zones.count == tile.regions.count),
                        "a rebaked tile is malformed")) {
        archive_allocated(archive, wend__live_replace_tile(live, index, tile, zones, true));
    } else {
        wend__tile_release(&tile, archive->allocator);
        ARRAY_RELEASE(archive->allocator, zones);
    }
}

static void archive_stale_tile(Archive* archive, Live* live, uint32_t* index) {
    const TileSpan span = live->grid.span;
    const Tile none = {0};
    const Tile* tile = archive->writer != NULL ? &live->grid.tiles.items[*index] : &none;
    const uint32_t column = pass_unsigned(archive, (uint32_t)(tile->x / TILE_CELLS - span.x), 4, UINT32_MAX);
    const uint32_t row = pass_unsigned(archive, (uint32_t)(tile->z / TILE_CELLS - span.z), 4, UINT32_MAX);
    if (archive->reader == NULL ||
        !archive_require(archive, column < span.width && row < span.depth, "a tile is outside the level")) {
        return;
    }
    *index = wend__live_need_tile(live, span.x + (int32_t)column, span.z + (int32_t)row);
    if (archive_allocated(archive, *index != NO_INDEX) &&
        archive_require(archive, !live->notes.items[*index].stale, "a tile is repeated")) {
        live->notes.items[*index].stale = true;
    }
}

// The navgrid starts with the tiles of the one that it replaces, and reads and joins only those that differ. Ledges
// also depend on the obstacles, so a navgrid with ledges starts from its base.
static void live_read_tiles(Archive* archive, Live* live, const Live* previous) {
    const bool adopts = !navgrid_has_ledges(&live->grid);
    const uint32_t count = pass_unsigned(archive, 0, 4, live->grid.tile_at.count);
    archive_allocated(archive, wend__live_reserve_link_edges(live, live->overlay->links.count) &&
                                   (!adopts || wend__live_adopt_tiles(live, previous)));
    for (uint32_t i = 0; i < count && archive_goes_on(archive); i++) {
        if (!adopts || !live_keep_tile(archive, live, previous)) {
            live_read_tile(archive, live);
        }
    }
    for (uint32_t i = 0; adopts && i < previous->rebaked.count && archive_goes_on(archive); i++) {
        const uint32_t index = previous->rebaked.items[i];
        archive_allocated(archive, live->notes.items[index].rebaked || wend__live_revert_tile(live, index));
    }
}

static void archive_live(Archive* archive, Live* live, uint32_t navgrid) {
    const Live* previous = archive->reader != NULL ? archive->previous->navgrids.items[navgrid].live : NULL;
    if (previous != NULL) {
        live_read_tiles(archive, live, previous);
    } else {
        INDEX(live->rebaked.count);
        for (uint32_t i = 0; i < live->rebaked.count; i++) {
            live_write_tile(archive, live, &live->notes.items[live->rebaked.items[i]]);
        }
    }
    EACH(live->stale, V1_TILE_PLACE_BYTES) {
        archive_stale_tile(archive, live, &live->stale.items[i]);
    }
    if (archive->reader != NULL && archive_goes_on(archive)) {
        live->changed = true;
        wend__live_refresh_link_edges(live, bounds_everywhere());
        archive_allocated(archive, wend__live_restore_tables(live, previous));
    }
}

void wend__archive_overlay(Archive* archive, wend_world* world) {
    Overlay* overlay = world->overlay;
    archive_props(archive, &overlay->props);
    if (archive->version >= 2 && archive_goes_on(archive)) {
        wend__archive_doors(archive, world);
    }
    EACH_IN_USE(overlay->area_pool, overlay->areas, WEND_MAX_AREAS) {
        archive_area(archive, &overlay->areas.items[i]);
    }
    EACH_IN_USE(overlay->link_pool, overlay->links, WEND_MAX_LINKS) {
        archive_link(archive, &overlay->links.items[i]);
    }
    EACH(overlay->filters, V1_FILTER_BYTES) {
        archive_filter(archive, &overlay->filters.items[i]);
    }
    archive_require(archive,
                    overlay->filters.count <= WEND_MAX_FILTERS && (world->level != NULL || !overlay_is_used(overlay)),
                    "the changes make no sense");
    for (uint32_t i = 0; i < world->navgrids.count && overlay_is_used(overlay) && archive_goes_on(archive); i++) {
        archive_live(archive, world->navgrids.items[i].live, i);
    }
}
