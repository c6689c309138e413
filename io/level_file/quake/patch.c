// Triangles from a curved patch.
#include "level_file/quake/map.h"

#include <math.h>

enum {
    MAX_STEPS = 16 // Along one side of one piece.
};

// In the file's units: how far a chord may lie from the curve.
static const double TOLERANCE = 0.5;

static const double* control_point(const MapPatch* patch, uint32_t row, uint32_t column) {
    return patch->points + 3 * ((size_t)row * patch->columns + column);
}

// Into how many chords every piece is cut along the rows, or along the columns. A parabola strays from one chord by a
// quarter of its second difference, and that falls with the square of the count.
static uint32_t count_steps(const MapPatch* patch, bool along_rows) {
    double bend = 0;
    for (uint32_t i = 0; i < patch->rows * patch->columns; i++) {
        const uint32_t row = i / patch->columns;
        const uint32_t column = i % patch->columns;
        if ((along_rows ? row : column) % 2 == 1) {
            const double* before = control_point(patch, row - along_rows, column - !along_rows);
            const double* after = control_point(patch, row + along_rows, column + !along_rows);
            for (int k = 0; k < 3; k++) {
                bend = fmax(bend, fabs(before[k] - 2 * control_point(patch, row, column)[k] + after[k]));
            }
        }
    }
    return (uint32_t)fmin(fmax(ceil(sqrt(bend / 4 / TOLERANCE)), 1), MAX_STEPS);
}

// Gives the weights of three control points at one step along a side, and returns the first of those points.
static uint32_t weigh_step(uint32_t step, uint32_t steps, double weights[3]) {
    const uint32_t piece = step == 0 ? 0 : (step - 1) / steps;
    const double t = (double)(step - piece * steps) / steps;
    weights[0] = (1 - t) * (1 - t);
    weights[1] = 2 * t * (1 - t);
    weights[2] = t * t;
    return 2 * piece;
}

wend_status wend__io_add_patch(LevelImport* import, const MapPatch* patch, const char* name, uint32_t object) {
    const uint32_t steps[] = {count_steps(patch, true), count_steps(patch, false)};
    const uint32_t rows = patch->rows / 2 * steps[0] + 1;
    const uint32_t columns = patch->columns / 2 * steps[1] + 1;
    const uint32_t quads = (rows - 1) * (columns - 1);
    wend_status status = wend__io_count_triangles(import, 2 * (uint64_t)quads);
    if (status != WEND_OK) {
        return status;
    }
    wend_vec3* vertices = wend__io_take(&import->file->arena, (size_t)rows * columns, sizeof *vertices);
    uint32_t* indices = wend__io_take(&import->file->arena, quads, sizeof(uint32_t[6]));
    if (vertices == NULL || indices == NULL) {
        return FAIL_MEMORY(import->error);
    }
    for (uint32_t i = 0; i < rows * columns && status == WEND_OK; i++) {
        double weights[2][3];
        const uint32_t row = weigh_step(i / columns, steps[0], weights[0]);
        const uint32_t column = weigh_step(i % columns, steps[1], weights[1]);
        double point[3] = {0};
        for (uint32_t k = 0; k < 27; k++) {
            point[k % 3] += weights[0][k / 9] * weights[1][k / 3 % 3] *
                            control_point(patch, row + k / 9, column + k / 3 % 3)[k % 3];
        }
        status = wend__io_place_point(import, point, name, &vertices[i]);
    }
    for (uint32_t i = 0; i < 6 * quads; i++) {
        const uint32_t offsets[] = {0, columns, 1, 1, columns, columns + 1};
        indices[i] = i / 6 + i / 6 / (columns - 1) + offsets[i % 6];
    }
    const PlacedMesh mesh = {.name = name,
                             .object = object,
                             .vertices = vertices,
                             .vertex_count = rows * columns,
                             .indices = indices,
                             .index_count = 6 * quads};
    return status == WEND_OK ? wend__io_add_mesh(import, mesh) : status;
}
