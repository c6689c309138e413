// Growing a layer: connected cells that nowhere lie over one another.
//
// It grows by whole runs of cells along X, so that where two layers meet, they meet along a straight line.
#include "bake/field.h"

static bool cell_is_free(const Field* field, uint32_t index) {
    return index != NO_INDEX && field->cells.items[index].state == CELL_WALKABLE;
}

static uint32_t* layer_slot(Field* field, uint32_t sample) {
    const Sample* s = &field->samples.items[sample];
    return &field->mask.samples[s->z - field->apron][s->x - field->apron];
}

// Whether any corner of the run from `first` is at a place where the sheet has another.
static bool run_conflicts(Field* field, uint32_t first) {
    for (uint32_t i = first;; i = field_link(field, i, EAST)) {
        const uint32_t south = field_link(field, i, SOUTH);
        const uint32_t own_slot = *layer_slot(field, i);
        const uint32_t south_slot = *layer_slot(field, south);
        if ((own_slot != NO_INDEX && own_slot != i) || (south_slot != NO_INDEX && south_slot != south)) {
            return true;
        }
        if (!cell_is_free(field, i)) {
            return false;
        }
    }
}

static bool run_join(Field* field, uint32_t first) {
    if (!ARRAY_RESERVE_MORE(field->allocator, field->pending, 2 * (uint64_t)TILE_CELLS)) {
        return false;
    }
    LayerMask* mask = &field->mask;
    const Sample* start = &field->samples.items[first];
    const GridPoint from = {(uint8_t)(start->x - field->apron), (uint8_t)(start->z - field->apron)};
    bool beside_run[2] = {false, false};
    uint32_t x = from.x;
    for (uint32_t i = first;; i = field_link(field, i, EAST), x++) {
        const uint32_t beside[2] = {field_link(field, i, NORTH), field_link(field, i, SOUTH)};
        mask->samples[from.z][x] = i;
        mask->samples[from.z + 1][x] = beside[1];
        if (!cell_is_free(field, i)) {
            break;
        }
        field->cells.items[i].state = CELL_IN_LAYER;
        mask->rows[from.z] |= (uint64_t)1 << x;
        for (uint32_t side = 0; side < 2; side++) {
            const bool is_free = cell_is_free(field, beside[side]);
            if (is_free && !beside_run[side]) {
                field->pending.items[field->pending.count++] = beside[side];
            }
            beside_run[side] = is_free;
        }
    }
    mask->min = (GridPoint){(uint8_t)min_i(mask->min.x, from.x), (uint8_t)min_i(mask->min.z, from.z)};
    mask->max = (GridPoint){(uint8_t)max_i(mask->max.x, (int32_t)x), (uint8_t)max_i(mask->max.z, from.z + 1)};
    return true;
}

static void layer_clear(LayerMask* mask) {
    for (uint32_t z = mask->min.z; z <= mask->max.z; z++) {
        for (uint32_t x = mask->min.x; x <= mask->max.x; x++) {
            mask->samples[z][x] = NO_INDEX;
        }
        mask->rows[min_u(z, TILE_CELLS - 1)] = 0;
    }
    mask->min = (GridPoint){TILE_CELLS, TILE_CELLS};
    mask->max = (GridPoint){0, 0};
}

bool wend__layer_grow(Field* field, uint32_t seed) {
    layer_clear(&field->mask);
    field->pending.count = 0;
    if (!ARRAY_PUSH(field->allocator, field->pending, seed)) {
        return false;
    }
    for (uint32_t next = 0; next < field->pending.count; next++) {
        uint32_t first = field->pending.items[next];
        if (!cell_is_free(field, first)) {
            continue;
        }
        while (cell_is_free(field, field_link(field, first, WEST))) {
            first = field_link(field, first, WEST);
        }
        if (!run_conflicts(field, first) && !run_join(field, first)) {
            return false;
        }
    }
    return true;
}
