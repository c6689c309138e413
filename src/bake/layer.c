// Growing a layer: connected cells that nowhere lie over one another.
//
// It grows by whole runs of cells along X, so that where two layers meet, they meet along a straight line.
#include "bake/field.h"

static bool cell_is_free(const Field* field, uint32_t index) {
    return index != NO_INDEX && field->cells.items[index].state == CELL_WALKABLE;
}

static uint32_t* layer_slot(Field* field, uint32_t sample) {
    const Sample* s = &field->samples.items[sample];
    WEND_ASSERT((uint32_t)(s->x - field->apron) <= TILE_CELLS && (uint32_t)(s->z - field->apron) <= TILE_CELLS);
    return &field->layer.samples[s->z - field->apron][s->x - field->apron];
}

// Whether any corner of the run from `first` is in a column where the layer already has another sample.
static bool run_conflicts(Field* field, uint32_t first) {
    for (uint32_t i = first;; i = field_neighbour(field, i, EAST)) {
        const uint32_t south = field_neighbour(field, i, SOUTH);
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
    WorkingLayer* layer = &field->layer;
    const Sample* start = &field->samples.items[first];
    const CellCorner from = {(uint8_t)(start->x - field->apron), (uint8_t)(start->z - field->apron)};
    bool beside_run[2] = {false, false};
    uint32_t x = from.x;
    for (uint32_t i = first;; i = field_neighbour(field, i, EAST), x++) {
        const uint32_t beside[2] = {field_neighbour(field, i, NORTH), field_neighbour(field, i, SOUTH)};
        layer->samples[from.z][x] = i;
        layer->samples[from.z + 1][x] = beside[1];
        if (!cell_is_free(field, i)) {
            break;
        }
        WEND_ASSERT(x < TILE_CELLS);
        field->cells.items[i].state = CELL_IN_LAYER;
        layer->rows[from.z] |= (uint64_t)1 << x;
        layer->clipped[from.z] |= (uint64_t)field->cells.items[i].clipped << x;
        for (uint32_t side = 0; side < 2; side++) {
            const bool is_free = cell_is_free(field, beside[side]);
            if (is_free && !beside_run[side]) {
                WEND_ASSERT(field->pending.count < field->pending.capacity);
                field->pending.items[field->pending.count++] = beside[side];
            }
            beside_run[side] = is_free;
        }
    }
    layer->min = (CellCorner){(uint8_t)min_i(layer->min.x, from.x), (uint8_t)min_i(layer->min.z, from.z)};
    layer->max = (CellCorner){(uint8_t)max_i(layer->max.x, (int32_t)x), (uint8_t)max_i(layer->max.z, from.z + 1)};
    return true;
}

static void layer_clear(WorkingLayer* layer) {
    for (uint32_t z = layer->min.z; z <= layer->max.z; z++) {
        for (uint32_t x = layer->min.x; x <= layer->max.x; x++) {
            layer->samples[z][x] = NO_INDEX;
        }
        layer->rows[min_u(z, TILE_CELLS - 1)] = layer->clipped[min_u(z, TILE_CELLS - 1)] = 0;
    }
    layer->min = (CellCorner){TILE_CELLS, TILE_CELLS};
    layer->max = (CellCorner){0, 0};
}

bool wend__layer_grow(Field* field, uint32_t seed) {
    layer_clear(&field->layer);
    field->pending.count = 0;
    if (!ARRAY_PUSH(field->allocator, field->pending, seed)) {
        return false;
    }
    for (uint32_t next = 0; next < field->pending.count; next++) {
        uint32_t first = field->pending.items[next];
        if (!cell_is_free(field, first)) {
            continue;
        }
        while (cell_is_free(field, field_neighbour(field, first, WEST))) {
            first = field_neighbour(field, first, WEST);
        }
        if (!run_conflicts(field, first) && !run_join(field, first)) {
            return false;
        }
    }
    return true;
}
