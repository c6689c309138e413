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
    const bool* stacked = &field->stacked_rows[field->samples.items[first].z];
    if (!stacked[0] && !stacked[1]) {
        return false;
    }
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
    const Sample* samples = field->samples.items;
    Cell* cells = field->cells.items;
    uint32_t* pending = field->pending.items + field->pending.count;
    uint64_t joined = 0;
    uint64_t clipped = 0;
    bool north_was_free = false;
    bool south_was_free = false;
    uint32_t x = from.x;
    for (uint32_t i = first;; i = samples[i].neighbours[EAST], x++) {
        const uint32_t north = samples[i].neighbours[NORTH];
        const uint32_t south = samples[i].neighbours[SOUTH];
        layer->samples[from.z][x] = i;
        layer->samples[from.z + 1][x] = south;
        if (cells[i].state != CELL_WALKABLE) {
            break;
        }
        WEND_ASSERT(x < TILE_CELLS);
        cells[i].state = CELL_IN_LAYER;
        joined |= (uint64_t)1 << x;
        clipped |= (uint64_t)cells[i].clipped << x;
        // One cell of each run beside this one is enough to find that run.
        const bool north_is_free = north != NO_INDEX && cells[north].state == CELL_WALKABLE;
        const bool south_is_free = cells[south].state == CELL_WALKABLE;
        if (north_is_free && !north_was_free) {
            *pending++ = north;
        }
        if (south_is_free && !south_was_free) {
            *pending++ = south;
        }
        north_was_free = north_is_free;
        south_was_free = south_is_free;
    }
    field->pending.count = (uint32_t)(pending - field->pending.items);
    layer->rows[from.z] |= joined;
    layer->clipped[from.z] |= clipped;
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
