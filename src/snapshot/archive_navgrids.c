// The layout of what a snapshot holds of each navgrid: its rebaked tiles, and what is stale. Tiles are stored rather
// than baked again, since a stale tile shows a level that is gone.
//
// A tile is read and dropped if its sector is absent. So is every tile in a world that adapts, whose `live` is null
// here.
#include "bake/field.h"
#include "live/live.h"
#include "nav/ledges.h"
#include "nav/sector.h"
#include "snapshot/fields.h"
#include "wnav/wnav.h"

enum {
    ANY_TILE = 1 << 24, // no tile is further from the origin
    STAMP_BYTES = 9,
    STALE_BLOCK_BYTES = 12,
};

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

static void live_write_tile(Archive* archive, const Live* live, TileNote* note) {
    if (archive_only_hashes(archive)) {
        pass_digest(archive, note->own->digest);
    } else {
        wend__tile_write(&note->own->tile, archive->writer);
        wend__recipe_write(&note->own->recipe, archive->writer);
    }
    archive_zones(archive, live->overlay, &note->zones);
}

// A tile of version 1 has none, so its next rebake starts from the base.
static void recipe_read(Archive* archive, Recipe* recipe) {
    recipe->patches = MAX_PATCHES;
    if (archive->version == 1) {
        return;
    }
    INDEX(recipe->prop_count);
    BYTE(recipe->patches, uint32_t, MAX_PATCHES);
    const uint32_t count = pass_unsigned(archive, 0, 1, STAMP_LINES);
    if (!archive_allocated(archive, ARRAY_RESIZE(archive->allocator, recipe->stamps, count))) {
        return;
    }
    for (Stamp* stamp = recipe->stamps.items; recipe->stamps.count < count; recipe->stamps.count++, stamp++) {
        BYTE(stamp->line, uint32_t, STAMP_LINES - 1);
        BITS(stamp->sum);
        archive_require(archive, recipe->stamps.count == 0 || stamp[-1].line < stamp->line,
                        "a tile's stamps are out of order");
    }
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

// The index of the tile in a place, which is added if need be. NO_INDEX if it is to be dropped, or reading has failed.
static uint32_t live_take_place(Archive* archive, Live* live, int64_t x, int64_t z) {
    const bool is_near = x > -ANY_TILE && x < ANY_TILE && z > -ANY_TILE && z < ANY_TILE;
    if (live == NULL || !archive_require(archive, is_near && span_holds(live->grid.span, (int32_t)x, (int32_t)z),
                                         "a tile is outside the level")) {
        return NO_INDEX;
    }
    const uint32_t sector = navgrid_tile_sector(&live->grid, (int32_t)x, (int32_t)z);
    if (sector != NO_INDEX && props_sector_slot(&live->overlay->props, sector) == NO_INDEX) {
        return NO_INDEX;
    }
    const uint32_t index = wend__live_need_tile(live, (int32_t)x, (int32_t)z);
    archive_allocated(archive, index != NO_INDEX);
    return index;
}

static void live_read_tile(Archive* archive, Live* live, const wend_navgrid* grid) {
    wend_navgrid anywhere = *grid;
    anywhere.span = (TileSpan){-ANY_TILE, -ANY_TILE, 2 * ANY_TILE, 2 * ANY_TILE};
    OwnTile* own = wend__allocate_zeroed(archive->allocator, sizeof *own);
    const TileVersion version = archive->version == 1 ? TILE_VERSION_1 : TILE_VERSION_2;
    uint32_t index = NO_INDEX;
    if (archive_allocated(archive, own != NULL && wend__tile_read(&anywhere, &own->tile, version, archive->reader)) &&
        own != NULL) {
        recipe_read(archive, &own->recipe);
        archive_zones(archive, grid->live->overlay, &own->zones);
        index = live_take_place(archive, live, own->tile.x / TILE_CELLS, own->tile.z / TILE_CELLS);
    }
    if (live != NULL && index != NO_INDEX &&
        archive_require(archive,
                        !live->notes.items[index].rebaked &&
                            (own->zones.count == 0 || own->zones.count == own->tile.regions.count),
                        "a rebaked tile is malformed")) {
        archive_allocated(archive, wend__live_replace_tile(live, index, own, true));
    } else {
        wend__shared_release(own, wend__own_tile_type(), archive->allocator);
    }
}

// The navgrid starts with the tiles of the one that it replaces, if there is one, and reads and joins only those that
// differ.
static void live_read_tiles(Archive* archive, Live* live, const wend_navgrid* grid, const Live* previous) {
    const uint32_t count = pass_unsigned(archive, 0, 4, MAX_SPAN_TILES);
    archive_allocated(archive, previous == NULL || wend__live_adopt_tiles(live, previous));
    for (uint32_t i = 0; i < count && archive_goes_on(archive); i++) {
        if (previous == NULL || !live_keep_tile(archive, live, previous)) {
            live_read_tile(archive, live, grid);
        }
    }
    for (uint32_t i = 0; previous != NULL && i < previous->rebaked.count && archive_goes_on(archive); i++) {
        const uint32_t index = previous->rebaked.items[i];
        archive_allocated(archive, live->notes.items[index].rebaked || wend__live_revert_tile(live, index));
    }
}

static void live_write_stale(Archive* archive, const Live* live) {
    pass_unsigned(archive, live->stale.count, 4, UINT32_MAX);
    for (uint32_t i = 0; i < live->stale.count; i++) {
        const Tile* tile = &live->grid.tiles.items[live->stale.items[i]];
        pass_unsigned(archive, (uint32_t)(tile->x / TILE_CELLS - live->grid.span.x), 4, UINT32_MAX);
        pass_unsigned(archive, (uint32_t)(tile->z / TILE_CELLS - live->grid.span.z), 4, UINT32_MAX);
        pass_unsigned(archive, live->notes.items[live->stale.items[i]].arriving, 1, 1);
    }
    pass_unsigned(archive, live->stale.count > 0 ? live->baked_stages : 0, 1, STAGE_DONE - 1);
    pass_unsigned(archive, live->stale.count > 0 && live->hurries, 1, 1);
}

static void live_read_stale(Archive* archive, Live* live) {
    const uint32_t count = pass_count(archive, 0, V1_TILE_PLACE_BYTES, MAX_SPAN_TILES);
    const TileSpan span = live != NULL ? live->grid.span : (TileSpan){0};
    bool has_first = false;
    for (uint32_t i = 0; i < count && archive_goes_on(archive); i++) {
        const int64_t x = span.x + (int64_t)pass_unsigned(archive, 0, 4, UINT32_MAX);
        const int64_t z = span.z + (int64_t)pass_unsigned(archive, 0, 4, UINT32_MAX);
        const bool arriving = archive->version >= 2 && pass_unsigned(archive, 0, 1, 1) != 0;
        const uint32_t index = live_take_place(archive, live, x, z);
        if (live != NULL && index != NO_INDEX &&
            archive_require(archive, !live->notes.items[index].stale && !(arriving && live->notes.items[index].rebaked),
                            "a tile is repeated") &&
            archive_allocated(archive, ARRAY_PUSH(archive->allocator, live->stale, index))) {
            live->notes.items[index].stale = true;
            live->notes.items[index].arriving = arriving;
            has_first |= i == 0;
        }
    }
    const uint32_t stages = archive->version >= 2 ? pass_unsigned(archive, 0, 1, STAGE_DONE - 1) : 0;
    const bool hurries = archive->version >= 2 && pass_unsigned(archive, 0, 1, 1) != 0;
    if (has_first) {
        live->baked_stages = stages;
        live->hurries = hurries;
    }
}

// Makes each tile of a sector that was not rebaked either empty, if it was still arriving, or the sector's own.
static bool live_join_sector(Live* live, const wend_sector* sector) {
    const TileSpan span = sector->navgrids[0]->span;
    bool ok = true;
    for (uint32_t i = 0; i < span.width * span.depth && ok; i++) {
        const uint32_t index =
            wend__live_need_tile(live, span.x + (int32_t)(i % span.width), span.z + (int32_t)(i / span.width));
        if (index == NO_INDEX) {
            return false;
        }
        const TileNote* note = &live->notes.items[index];
        if (note->arriving && live->grid.tiles.items[index].regions.count > 0) {
            OwnTile* empty = wend__live_new_tile(live, index);
            ok = empty != NULL && wend__live_replace_tile(live, index, empty, false);
        } else if (!note->arriving && note->own == NULL) {
            ok = wend__live_revert_tile(live, index);
        }
    }
    return ok;
}

// Which distance tables are stale decides which searches use A*, and what their upkeep will cost. The tables themselves
// are made again.
static void archive_stale_tables(Archive* archive, Live* live) {
    uint64_t* hashes = live != NULL ? live->tables.stale.items : NULL;
    const uint32_t blocks = live != NULL ? live->tables.stale.count : 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < blocks && hashes[0] != 0; i++) {
        count += hashes[i] != 0;
    }
    count = pass_count(archive, count, STALE_BLOCK_BYTES, UINT32_MAX);
    for (uint32_t i = 0, block = 0; i < count; i++, block++) {
        const bool writes = archive->writer != NULL && hashes != NULL;
        while (writes && hashes[block] == 0) {
            block++;
        }
        INDEX(block);
        const uint64_t hash = pass_bits(archive, writes ? hashes[block] : 0);
        // A release that bakes otherwise may have no tables.
        if (archive->reader != NULL && blocks > 0 &&
            archive_require(archive, block < blocks && hash != 0 && (block == 0) == (i == 0),
                            "a stale table is malformed")) {
            hashes[block] = hash;
        }
    }
}

// The navgrid whose tiles may be taken over, or null. Ledges depend on the obstacles too, so those are found anew.
static const Live* live_find_lender(const Live* live, const Live* previous, const Indices* saved_sectors) {
    bool lends = !navgrid_has_ledges(&live->grid) && spans_equal(live->grid.span, previous->grid.span);
    for (uint32_t i = 0; i < previous->overlay->sectors.count && lends; i++) {
        const wend_sector* sector = previous->overlay->sectors.items[i];
        const uint32_t place = sector != NULL ? indices_place(saved_sectors, sector->index) : 0;
        lends = sector == NULL || (place < saved_sectors->count && saved_sectors->items[place] == sector->index);
    }
    return lends ? previous : NULL;
}

static bool live_begin_reading(Archive* archive, Live* live) {
    const Overlay* overlay = live->overlay;
    const TileSpan span = wend__live_span_for(live, overlay->is_extended ? &overlay->extent : NULL);
    return archive_require(archive, (uint64_t)span.width * span.depth <= MAX_SPAN_TILES, "the extent is too large") &&
           archive_allocated(archive,
                             wend__live_reserve_link_edges(live, overlay->links.count) && wend__live_take_extent(live));
}

static void live_read(Archive* archive, Live* live, const Live* previous, const Indices* saved_sectors) {
    if (!live_begin_reading(archive, live)) {
        return;
    }
    live_read_tiles(archive, live, &live->grid, live_find_lender(live, previous, saved_sectors));
    live_read_stale(archive, live);
    for (uint32_t i = 0; i < live->overlay->sectors.count && archive_goes_on(archive); i++) {
        archive_allocated(archive, live_join_sector(live, live->overlay->sectors.items[i]));
    }
    if (archive_goes_on(archive)) {
        live->changed = true;
        wend__live_refresh_link_edges(live, bounds_everywhere());
        archive_allocated(archive, wend__live_restore_tables(live, previous));
    }
}

static void live_write(Archive* archive, const Live* live) {
    pass_unsigned(archive, live->rebaked.count, 4, UINT32_MAX);
    for (uint32_t i = 0; i < live->rebaked.count; i++) {
        live_write_tile(archive, live, &live->notes.items[live->rebaked.items[i]]);
    }
    live_write_stale(archive, live);
}

// A world that adapts catches up with the overlay, as a navgrid that is added to one does.
static void navgrids_read_and_drop(Archive* archive, wend_world* world, bool are_stored) {
    for (uint32_t i = 0; i < archive->adapting->navgrids.count && are_stored && archive_goes_on(archive); i++) {
        live_read_tiles(archive, NULL, world_navgrid(world, archive->adapting->navgrids.items[i]), NULL);
        live_read_stale(archive, NULL);
        if (archive->version >= 2) {
            archive_stale_tables(archive, NULL);
        }
    }
    world->overlay->is_edited = world->level != NULL;
    for (uint32_t i = 0; i < world->navgrids.count && archive_goes_on(archive); i++) {
        Live* live = world->navgrids.items[i].live;
        archive_allocated(archive, !live_begin_reading(archive, live) || wend__live_follow_overlay(live));
    }
}

void wend__archive_navgrids(Archive* archive, wend_world* world, const Indices* saved_sectors) {
    const Overlay* overlay = world->overlay;
    bool are_stored = overlay_is_used(overlay);
    if (archive->version >= 2) {
        FLAG(are_stored);
    } else {
        are_stored = overlay->props.items.count + overlay->areas.count + overlay->links.count > 0;
    }
    if (archive->adapting != NULL) {
        navgrids_read_and_drop(archive, world, are_stored);
        return;
    }
    archive_require(archive, are_stored == overlay_is_used(overlay), OTHER_SECTORS);
    for (uint32_t i = 0; i < world->navgrids.count && are_stored && archive_goes_on(archive); i++) {
        Live* live = world->navgrids.items[i].live;
        if (archive->writer != NULL) {
            live_write(archive, live);
        } else {
            live_read(archive, live, archive->previous->navgrids.items[i].live, saved_sectors);
        }
        if (archive->version >= 2 && archive_goes_on(archive)) {
            archive_stale_tables(archive, live);
        }
    }
}
