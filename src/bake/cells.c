// Making a cell of each square of neighbouring samples.
#include "bake/field.h"

// A corner in a crack is no point of support, so a support of about its height must be within the radius of the whole
// cell.
static bool crack_corner_supports(const Field* field, const Sample* corner, Vec2 center) {
    const double leeway = field->grid->metrics.tolerance * (1 - SLACK_SHARE) +
                          1.5 * vec2_length(field->surfaces.items[corner->surface].gradient);
    const Range heights = {corner->ground - leeway, corner->ground + leeway};
    double height = 0;
    return wend__field_probe(field, center, heights) != NULL ||
           wend__field_probe_beside(field, center, field->radius - HALF_DIAGONAL, heights, &height) != NULL;
}

static bool corners_bear_a_cell(const Field* field, const Sample* const corners[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        if ((corners[i]->flags & SAMPLE_STEEP) != 0 ||
            ((corners[i]->flags & SAMPLE_FILLED) != 0 &&
             !crack_corner_supports(field, corners[i], (Vec2){corners[0]->x + 0.5, corners[0]->z + 0.5}))) {
            return false;
        }
    }
    return true;
}

static void cell_make(const Field* field, Cell* cell, const Sample* const corners[4], float slack) {
    const float heights[4] = {corners[0]->height, corners[1]->height, corners[2]->height, corners[3]->height};
    for (uint32_t i = 0; i < 4; i++) {
        cell->corners[i] = heights[i];
    }
    cell->min = min_f(min_f(heights[0], heights[1]), min_f(heights[2], heights[3]));
    cell->max = max_f(max_f(heights[0], heights[1]), max_f(heights[2], heights[3]));
    cell->down = cell->up = slack;
    cell->rough = cell->clipped = false;
    cell->low = corners[0]->low;
    cell->high = corners[0]->high;
    cell->beside_break = cell->low < cell->high;
    const uint32_t surface = corners[0]->surface;
    const uint32_t unusual = (surface ^ corners[1]->surface) | (surface ^ corners[2]->surface) |
                             (surface ^ corners[3]->surface) | corners[0]->flags | corners[1]->flags |
                             corners[2]->flags | corners[3]->flags;
    cell->state = unusual == 0 || corners_bear_a_cell(field, corners) ? CELL_WALKABLE : CELL_BLOCKED;
    if (unusual != 0) {
        wend__cell_find_slack(field, cell, corners);
    }
}

bool wend__field_make_cells(Field* field) {
    field->cells.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->cells, field->samples.count)) {
        return false;
    }
    const uint32_t count = field->cells.count = field->samples.count;
    const Sample* samples = field->samples.items;
    Cell* cells = field->cells.items;
    const CellRect window = field->window;
    const float slack = (float)(field->grid->metrics.tolerance * SLACK_SHARE);
    for (uint32_t i = 0; i < count; i++) {
        cells[i].state = CELL_BLOCKED;
        const uint32_t east = samples[i].neighbours[EAST];
        const uint32_t south = samples[i].neighbours[SOUTH];
        if (!rect_holds(window, samples[i].x, samples[i].z) || east == NO_INDEX || south == NO_INDEX) {
            continue;
        }
        const uint32_t opposite = samples[east].neighbours[SOUTH];
        if (opposite != NO_INDEX && opposite == samples[south].neighbours[EAST]) {
            cell_make(field, &cells[i],
                      (const Sample* const[]){&samples[i], &samples[east], &samples[south], &samples[opposite]}, slack);
        }
    }
    wend__field_fit_edges(field);
    return true;
}
