// What a live navgrid owns, and copying one.
#include "live/live.h"

const SharedType* wend__own_tile_type(void) {
    static const Member members[] = {
        MEMBER(STATE, OwnTile, tile.regions),
        MEMBER(STATE, OwnTile, tile.corners),
        MEMBER(STATE, OwnTile, tile.portals),
        MEMBER(STATE, OwnTile, tile.ledges),
        MEMBER(STATE, OwnTile, tile.layers),
        MEMBER(STATE, OwnTile, tile.heights),
        MEMBER(STATE, OwnTile, zones),
        MEMBER(STATE, OwnTile, recipe.stamps),
        {0},
    };
    static const SharedType type = {sizeof(OwnTile), members};
    return &type;
}

const Member* wend__live_members(void) {
    static const Member members[] = {
        MEMBER(STATE, Live, grid.tiles),
        MEMBER(STATE, Live, grid.tile_at),
        MEMBER(STATE, Live, grid.part_ledges),
        MEMBER(NESTED, Live, notes),
        MEMBER(STATE, Live, stale),
        MEMBER(STATE, Live, rebaked),
        MEMBER(STATE, Live, free_tiles),
        MEMBER(STATE, Live, link_edges),
        MEMBER(STATE, Live, merged_parts),
        MEMBER(NESTED, Live, tables.sets), // NOLINT(bugprone-sizeof-expression): the items are pointers
        MEMBER(STATE, Live, tables.stale),
        {0},
    };
    return members;
}

static void note_copy(Copier* copier, void* target, const void* source) {
    TileNote* to = target;
    TileNote merged = *(const TileNote*)source;
    if (merged.own != to->own) {
        // Two worlds may give one number to tiles that they added in different places.
        const bool same_place = to->own != NULL && merged.own != NULL && to->own->tile.x == merged.own->tile.x &&
                                to->own->tile.z == merged.own->tile.z;
        if (!same_place) {
            wend__copy_shared(copier, to->own, NULL, wend__own_tile_type());
        }
        merged.own = wend__copy_shared(copier, same_place ? to->own : NULL, merged.own, wend__own_tile_type());
        merged.zones = merged.own != NULL ? merged.own->zones : (Zones){0};
    }
    COPY_COMMIT(copier, to, merged);
}

static void table_copy(Copier* copier, void* target, const void* source) {
    Table** to = target;
    Table* from = *(Table* const*)source;
    if (*to == from || (*to != NULL && from != NULL && (*to)->input == from->input)) {
        return;
    }
    const bool clones = from != NULL && !from->is_baked && !copier->shares;
    Table* clone = clones ? wend__copy_block(copier, from->size) : NULL;
    if (!copier->commits) {
        return;
    }
    if (clone != NULL) {
        const size_t first = offsetof(Table, input); // another thread may be changing the count before it
        clone->references = (References){0};
        memcpy((uint8_t*)clone + first, (const uint8_t*)from + first, from->size - first);
    }
    table_release(*to, copier->allocator);
    *to = clones ? clone : table_share(from);
}

static void live_copy_tables(Copier* copier, LiveTables* to, const LiveTables* from) {
    const size_t count = from->sets.count;
    if (to->sets.count != count ||
        (count > 0 && memcmp(to->sets.items, from->sets.items, count * sizeof(Table*)) != 0)) {
        wend__copy_items(copier, &to->sets, &from->sets, &(ItemType){sizeof(Table*), &(Table*){NULL}, table_copy});
    }
}

void wend__live_copy(Copier* copier, Live* to, const Live* from) {
    WEND_ASSERT(to->base == from->base);
    Live merged = *from;
    Live target = *to;
    live_forget_borrowed(&merged);
    live_forget_borrowed(&target);
    wend__copy_items(copier, &target.notes, &from->notes, &(ItemType){sizeof(TileNote), &(TileNote){0}, note_copy});
    live_copy_tables(copier, &target.tables, &from->tables);
    wend__copy_members(copier, &merged, &target, wend__live_members());
    if (!copier->commits) {
        return;
    }
    for (uint32_t i = 0; i < merged.notes.count && !copier->shares; i++) {
        if (merged.notes.items[i].own != NULL) {
            merged.grid.tiles.items[i] = merged.notes.items[i].own->tile;
        }
    }
    if (!merged.diverged) {
        merged.grid.tiles = from->grid.tiles;
        merged.grid.tile_at = from->grid.tile_at;
        merged.grid.part_ledges = from->grid.part_ledges;
    }
    merged.grid.allocator = to->grid.allocator;
    merged.grid.level = to->grid.level;
    merged.grid.kernel = to->grid.kernel;
    merged.grid.live = to;
    merged.overlay = to->overlay;
    merged.field = to->field;
    merged.holds_stages = false;
    *to = merged;
}
