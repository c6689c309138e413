#include "live/stamps.h"

#include "base/bytes.h"

typedef struct Summing {
    const wend_navgrid* grid;
    const Tile* tile;
    wend_bounds box; // holds all that can affect the tile
    TileSums* sums;
} Summing;

// The cells of a tile that something within a box can affect.
static CellRect tile_cells_near(const wend_navgrid* grid, const Tile* tile, wend_bounds box) {
    const double scale = 1 / grid->cell;
    const double reach = field_reach(grid) * scale - 0.5;
    return (CellRect){floor_i(clamp_d(box.min.x * scale - reach - tile->x, 0, TILE_CELLS)),
                      floor_i(clamp_d(box.min.z * scale - reach - tile->z, 0, TILE_CELLS)),
                      floor_i(clamp_d(box.max.x * scale + reach - tile->x, -1, TILE_CELLS - 1)),
                      floor_i(clamp_d(box.max.z * scale + reach - tile->z, -1, TILE_CELLS - 1))};
}

static void summing_add(const Summing* summing, wend_bounds box, uint64_t hash) {
    const CellRect cells = tile_cells_near(summing->grid, summing->tile, box);
    uint64_t* lines = summing->sums->lines;
    if (!rect_is_empty(cells)) {
        lines[cells.x0] += hash;
        lines[cells.x1 + 1] -= hash;
        lines[TILE_CELLS + 1 + cells.z0] += hash;
        lines[TILE_CELLS + 1 + cells.z1 + 1] -= hash;
    }
}

static uint64_t point_hash(uint64_t hash, wend_vec3 point) {
    uint32_t bits[3];
    memcpy(bits, &point, sizeof bits);
    return hash_mix(hash_mix(hash, (uint64_t)bits[0] << 32U | bits[1]), bits[2]);
}

static uint64_t shape_hash(const wend_level* level, ShapeRef ref, uint64_t seed) {
    const Shape shape = level_shape(level, ref);
    uint64_t hash = point_hash(hash_mix(seed, wend__shape_is_no_ground(level, ref)), vec_round(shape.origin));
    for (uint32_t i = 0; i < shape.point_count; i++) {
        hash = point_hash(hash, shape.points[i]);
    }
    return hash_mix(hash, 0);
}

static void summing_add_baked_props(const Summing* summing, const Props* props) {
    const Shapes shapes = props_baked_shapes(props);
    uint32_t last = NO_INDEX;
    for (BvhWalk walk = bvh_walk(shapes.bvh, summing->box); bvh_next(&walk);) {
        summing_add(summing, bvh_leaf(&walk).bounds, shape_hash(shapes.level, walk.item, 0));
        summing->sums->prop_count += shape_prop_slot(walk.item) != last;
        summing->sums->shape_count++;
        last = shape_prop_slot(walk.item);
    }
}

static void summing_take_removed_shapes(const Summing* summing, const Props* props) {
    BvhWalk walk = bvh_walk(&props->bare.bvh, summing->box);
    for (walk.finds_removed = true; props->removed.count > 0 && bvh_next(&walk);) {
        summing_add(summing, bvh_leaf(&walk).bounds, 0 - shape_hash(&props->bare, walk.item, 0));
        summing->sums->prop_count++;
        summing->sums->shape_count++;
    }
}

static void summing_add_zones(const Summing* summing, const Overlay* overlay) {
    for (uint32_t i = 0; i < overlay->props.door_slots.count; i++) {
        const Prop* door = props_door(&overlay->props, i);
        if (bounds_overlap(&door->bounds, &summing->box)) {
            const uint64_t hash = hash_mix(door->digest.hash, overlay->props.door_slots.items[i]);
            summing_add(summing, door->bounds, hash_mix(hash, 0));
            summing->sums->prop_count++;
        }
    }
    for (uint32_t i = 0; i < overlay->areas.count; i++) {
        const Area* area = &overlay->areas.items[i];
        if (pool_in_use(&overlay->area_pool, i) && bounds_overlap(&area->bounds, &summing->box)) {
            uint64_t hash = point_hash(point_hash(area->kind, area->bounds.min), area->bounds.max);
            for (uint32_t k = 0; k < area->points.count; k++) {
                hash = point_hash(hash, area->points.items[k]);
            }
            summing_add(summing, area->bounds, hash_mix(hash, 0));
            summing->sums->prop_count++;
        }
    }
}

void wend__live_sum_tile(const Live* live, const Tile* tile, TileSums* sums) {
    *sums = (TileSums){0};
    const Summing summing = {&live->grid, tile, field_bounds(&live->grid, tile->x, tile->z), sums};
    summing_add_baked_props(&summing, &live->overlay->props);
    summing_take_removed_shapes(&summing, &live->overlay->props);
    summing_add_zones(&summing, live->overlay);
}

// A door's bypass is grown over the whole door.
static CellRect window_take_in_doors(const Live* live, const Tile* tile, CellRect window) {
    const Props* props = &live->overlay->props;
    for (uint32_t i = 0; i < props->door_slots.count;) {
        const CellRect door = tile_cells_near(&live->grid, tile, props_door(props, i++)->bounds);
        const CellRect both = {min_i(door.x0, window.x0), min_i(door.z0, window.z0), max_i(door.x1, window.x1),
                               max_i(door.z1, window.z1)};
        const CellRect shared = {max_i(door.x0, window.x0), max_i(door.z0, window.z0), min_i(door.x1, window.x1),
                                 min_i(door.z1, window.z1)};
        if (!rect_is_empty(shared) && memcmp(&both, &window, sizeof both) != 0) {
            window = both;
            i = 0;
        }
    }
    return window;
}

CellRect wend__live_changed_cells(const Live* live, const Tile* tile, const TileSums* sums, const Recipe* recipe) {
    int32_t first[2] = {TILE_CELLS, TILE_CELLS};
    int32_t end[2] = {0, 0};
    for (uint32_t line = 0, next = 0; line < STAMP_LINES; line++) {
        const bool was_stamped =
            recipe != NULL && next < recipe->stamps.count && recipe->stamps.items[next].line == line;
        if (sums->lines[line] != (was_stamped ? recipe->stamps.items[next++].sum : 0)) {
            const uint32_t axis = line / (TILE_CELLS + 1);
            end[axis] = (int32_t)(line % (TILE_CELLS + 1));
            first[axis] = min_i(first[axis], end[axis]);
        }
    }
    const CellRect window = {first[0], first[1], end[0] - 1, end[1] - 1};
    return rect_is_empty(window) ? window : window_take_in_doors(live, tile, window);
}

bool wend__recipe_take_sums(Recipe* recipe, const TileSums* sums, const wend_allocator* allocator) {
    uint32_t count = 0;
    for (uint32_t line = 0; line < STAMP_LINES; line++) {
        count += sums->lines[line] != 0;
    }
    if (!ARRAY_RESIZE(allocator, recipe->stamps, count)) {
        return false;
    }
    for (uint32_t line = 0; line < STAMP_LINES; line++) {
        if (sums->lines[line] != 0) {
            recipe->stamps.items[recipe->stamps.count++] = (Stamp){sums->lines[line], line};
        }
    }
    recipe->prop_count = sums->prop_count;
    return true;
}
