// Cells from squares of linked samples.
#include "nav/bake/field.h"

// The second difference of the heights along an axis: positive in a hollow. 0 where the ground breaks or ends.
static double sample_bend(const Field* field, const Sample* sample, Direction direction) {
    const Direction back = direction_turn(direction, 2);
    const uint32_t risers = (uint32_t)SAMPLE_RISER << (uint32_t)direction | (uint32_t)SAMPLE_RISER << (uint32_t)back;
    if (sample->links[direction] == NO_INDEX || sample->links[back] == NO_INDEX || (sample->flags & risers) != 0) {
        return 0;
    }
    const Sample* samples = field->samples.items;
    return (double)samples[sample->links[direction]].height + samples[sample->links[back]].height -
           2.0 * sample->height;
}

// How far straight lines across a cell may run over (+) or under (-) the true ground.
typedef struct Misfit {
    Range along[2]; // its edges along X and along Z
    Range bends;    // at its corners, which tell whether it is a hollow or a hump
} Misfit;

static Range range_including(Range range, double value) {
    return (Range){min_d(range.low, value), max_d(range.high, value)};
}

// One crease between two samples bends both, by a and by b, and the edge misses it by ab / (a + b).
static void misfit_add_edge(Misfit* misfit, const Field* field, const Sample* from, const Sample* to,
                            Direction direction) {
    if (from->surface == to->surface) {
        return;
    }
    const double a = sample_bend(field, from, direction);
    const double b = sample_bend(field, to, direction);
    misfit->bends = range_including(range_including(misfit->bends, a), b);
    if (a * b > 0) {
        misfit->along[direction] = range_including(misfit->along[direction], a * b / (a + b));
    }
}

static Cell cell_from_corners(const Field* field, const Sample* const corners[4]) {
    Cell cell = {.corners = {corners[0]->height, corners[1]->height, corners[2]->height, corners[3]->height},
                 .low = INFINITY,
                 .high = -INFINITY,
                 .state = CELL_WALKABLE};
    cell.min = min_f(min_f(cell.corners[0], cell.corners[1]), min_f(cell.corners[2], cell.corners[3]));
    cell.max = max_f(max_f(cell.corners[0], cell.corners[1]), max_f(cell.corners[2], cell.corners[3]));
    const double slack = field->grid->gauge.tolerance * SLACK_SHARE;
    cell.down = cell.up = (float)slack;
    if (cell.min == cell.max) {
        return cell;
    }
    // What the surface already misses the ground by comes out of the slack.
    Misfit misfit = {0};
    misfit_add_edge(&misfit, field, corners[0], corners[1], EAST);
    misfit_add_edge(&misfit, field, corners[2], corners[3], EAST);
    misfit_add_edge(&misfit, field, corners[0], corners[2], SOUTH);
    misfit_add_edge(&misfit, field, corners[1], corners[3], SOUTH);
    // A crease along one diagonal is missed by the other, by half the twist.
    const double twist = fabs((double)cell.corners[0] - cell.corners[1] - cell.corners[2] + cell.corners[3]) / 2;
    const double under = max_d(min_d(twist, -misfit.bends.low), -misfit.along[EAST].low - misfit.along[SOUTH].low);
    const double over = max_d(min_d(twist, misfit.bends.high), misfit.along[EAST].high + misfit.along[SOUTH].high);
    cell.down = (float)max_d(0, slack - under);
    cell.up = (float)max_d(0, slack - over);
    return cell;
}

bool wend_field_make_cells(Field* field) {
    field->cells.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->cells, field->samples.count)) {
        return false;
    }
    field->cells.count = field->samples.count;
    const Sample* samples = field->samples.items;
    for (uint32_t i = 0; i < field->samples.count; i++) {
        field->cells.items[i].state = CELL_BLOCKED;
        const uint32_t east = samples[i].links[EAST];
        const uint32_t south = samples[i].links[SOUTH];
        const uint32_t far = field_link(field, east, SOUTH);
        if ((uint32_t)(samples[i].x - field->apron) >= TILE_CELLS ||
            (uint32_t)(samples[i].z - field->apron) >= TILE_CELLS || far == NO_INDEX ||
            far != field_link(field, south, EAST)) {
            continue;
        }
        const Sample* const corners[4] = {&samples[i], &samples[east], &samples[south], &samples[far]};
        if (((corners[0]->flags | corners[1]->flags | corners[2]->flags | corners[3]->flags) & SAMPLE_STEEP) == 0) {
            field->cells.items[i] = cell_from_corners(field, corners);
        }
    }
    return true;
}
