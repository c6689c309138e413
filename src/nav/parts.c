// Labelling the parts (the connected components of regions), so that "unreachable" costs no search. A flood fill over
// the portals finds them, and they are then numbered by falling area.
#include "base/sort.h"
#include "nav/ledges.h"

typedef struct Part {
    double area;
    uint32_t first, count; // its regions, in the order of the flood
} Part;

typedef struct Flood {
    wend_navgrid* grid;
    ARRAY(RegionRef) regions;
    ARRAY(Part) parts;
} Flood;

static bool part_goes_before(const Part* a, const Part* b) {
    return a->area > b->area || (a->area == b->area && a->first < b->first);
}

DEFINE_SORT(parts_sort, Part, part_goes_before)

static bool region_ref_goes_before(const RegionRef* a, const RegionRef* b) {
    return a->tile < b->tile;
}

DEFINE_SORT(region_refs_sort, RegionRef, region_ref_goes_before)

static Region* flood_region(const Flood* flood, RegionRef ref) {
    return &flood->grid->tiles.items[ref.tile].regions.items[ref.region];
}

static void flood_reach(Flood* flood, RegionRef ref) {
    Region* region = flood_region(flood, ref);
    if (region->part == NO_INDEX) {
        region->part = 0;
        WEND_ASSERT(flood->regions.count < flood->regions.capacity);
        flood->regions.items[flood->regions.count++] = ref;
    }
}

static bool flood_part(Flood* flood, RegionRef seed) {
    Part part = {.first = flood->regions.count};
    flood_reach(flood, seed);
    for (uint32_t next = part.first; next < flood->regions.count; next++, part.count++) {
        const Tile* tile = &flood->grid->tiles.items[flood->regions.items[next].tile];
        const Region* region = flood_region(flood, flood->regions.items[next]);
        part.area += wend__region_area(tile, region);
        for (uint32_t i = 0; i < region->portal_count; i++) {
            flood_reach(flood, portal_target(&tile->portals.items[region->first_portal + i]));
        }
    }
    return part.count == 0 || ARRAY_PUSH(&flood->grid->allocator, flood->parts, part);
}

// Gives a part's regions its final number, and lists its pieces.
static bool flood_number_part(Flood* flood, uint32_t number) {
    wend_navgrid* grid = flood->grid;
    const Part part = flood->parts.items[number];
    RegionRef* refs = flood->regions.items + part.first;
    region_refs_sort(refs, part.count);
    for (uint32_t i = 0; i < part.count; i++) {
        if (i == 0 || refs[i].tile != refs[i - 1].tile) {
            const double so_far = grid->pieces.count > 0 ? grid->pieces.items[grid->pieces.count - 1].area_end : 0;
            if (!ARRAY_PUSH(&grid->allocator, grid->pieces, (Piece){number, refs[i].tile, so_far})) {
                return false;
            }
        }
        Region* region = flood_region(flood, refs[i]);
        region->part = number;
        grid->pieces.items[grid->pieces.count - 1].area_end +=
            wend__region_area(&grid->tiles.items[refs[i].tile], region);
    }
    return true;
}

static bool navgrid_mark_ledge_parts(wend_navgrid* grid, uint32_t part_count) {
    grid->part_ledges.count = 0;
    if (!ARRAY_RESIZE(&grid->allocator, grid->part_ledges, (uint64_t)part_count + 1)) {
        return false;
    }
    grid->part_ledges.count = part_count + 1;
    memset(grid->part_ledges.items, 0, grid->part_ledges.count);
    for (uint32_t t = 0; t < grid->tiles.count; t++) {
        wend__tile_mark_ledge_parts(grid, t);
    }
    return true;
}

bool wend__navgrid_label_parts(wend_navgrid* grid) {
    Flood flood = {.grid = grid};
    uint64_t region_count = 0;
    for (uint32_t t = 0; t < grid->tiles.count; t++) {
        for (uint32_t r = 0; r < grid->tiles.items[t].regions.count; r++, region_count++) {
            flood_region(&flood, (RegionRef){t, r})->part = NO_INDEX;
        }
    }
    bool ok = ARRAY_RESIZE(&grid->allocator, flood.regions, region_count);
    for (uint32_t t = 0; t < grid->tiles.count && ok; t++) {
        for (uint32_t r = 0; r < grid->tiles.items[t].regions.count && ok; r++) {
            ok = flood_part(&flood, (RegionRef){t, r});
        }
    }
    parts_sort(flood.parts.items, flood.parts.count);
    grid->pieces.count = 0;
    const double radius = grid->metrics.radius / grid->cell;
    grid->first_tiny_part = 0;
    for (uint32_t i = 0; i < flood.parts.count && ok; i++) {
        grid->first_tiny_part += flood.parts.items[i].area >= 3.14 * radius * radius;
        ok = flood_number_part(&flood, i);
    }
    ok = ok && (!navgrid_has_ledges(grid) || navgrid_mark_ledge_parts(grid, flood.parts.count));
    ARRAY_RELEASE(&grid->allocator, flood.regions);
    ARRAY_RELEASE(&grid->allocator, flood.parts);
    return ok && ARRAY_RESIZE(&grid->allocator, grid->pieces, grid->pieces.count);
}
