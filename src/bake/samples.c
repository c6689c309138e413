// Finding where each column can be stood on. Every surface is rasterised into the columns as crossings, sorted from the
// top down. A crossing of a support becomes a sample, unless something above it leaves no headroom.
#include "bake/field.h"

#include <string.h>

// Cells by which a surface counts as wider, so that a column on a seam finds both sides.
#define COLUMN_SEAM 1e-5

// Where a row of columns lies inside a surface.
static Range surface_row(const Field* field, const Surface* surface, double z) {
    const Vec2* corners = field->surface_corners.items + surface->first_corner;
    Range row = {INFINITY, -INFINITY};
    z = clamp_d(z, surface->min.z, surface->max.z);
    Vec2 from = corners[surface->corner_count - 1];
    for (uint32_t i = 0; i < surface->corner_count; i++) {
        const Vec2 to = corners[i];
        if (fabs(to.z - z) <= COLUMN_SEAM) {
            row = (Range){min_d(row.low, to.x), max_d(row.high, to.x)};
        } else if ((from.z < z) != (to.z < z)) {
            const double x = from.x + (to.x - from.x) * (z - from.z) / (to.z - from.z);
            row = (Range){min_d(row.low, x), max_d(row.high, x)};
        }
        from = to;
    }
    return row;
}

// A plane of a solid that looks down, as a height over the field.
typedef struct Underside {
    double height;
    Vec2 gradient;
} Underside;

enum {
    MAX_UNDERSIDES = 2 * WEND_MAX_CONVEX_POINTS
}; // a hull of n points has at most 2n - 4 faces

static uint32_t solid_undersides(const Field* field, ShapeRef ref, Underside* undersides) {
    const Shape shape = level_shape(field->grid->level, ref);
    const Vec2 origin = vec2_sub(vec2_xz(navgrid_position(field->grid, field->origin, 0)), vec2_xz(shape.origin));
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape.face_count && count < MAX_UNDERSIDES; i++) {
        const Vec normal = shape.faces[i].normal;
        if (normal.y < -1e-3) {
            const double scale = -field->grid->cell / normal.y;
            undersides[count++] =
                (Underside){shape.origin.y + (shape.faces[i].offset - vec2_dot(vec2_xz(normal), origin)) / normal.y,
                            {normal.x * scale, normal.z * scale}};
        }
    }
    return count;
}

// Keeps the column sorted from the top down, with supports before other surfaces of the same height.
static void column_insert(Crossing* crossings, uint32_t index, uint32_t* next, Crossing crossing, bool supports) {
    while (*next != NO_INDEX &&
           (crossings[*next].height > crossing.height || (crossings[*next].height == crossing.height && !supports))) {
        next = &crossings[*next].below;
    }
    crossing.below = *next;
    *next = index;
    crossings[index] = crossing;
}

static bool surface_cross_columns(Field* field, uint32_t index) {
    const Surface* surface = &field->surfaces.items[index];
    Underside undersides[MAX_UNDERSIDES];
    const uint32_t underside_count = solid_undersides(field, surface->shape, undersides);
    const CellRect all = field->sampled;
    const bool is_level =
        surface->heights.low == surface->heights.high &&
        (underside_count == 0 || (underside_count == 1 && vec2_equal(undersides[0].gradient, (Vec2){0})));
    const int32_t last_row = floor_i(clamp_d(surface->max.z + COLUMN_SEAM, -1, all.z1));
    for (int32_t z = ceil_i(clamp_d(surface->min.z - COLUMN_SEAM, all.z0, all.z1 + 1)); z <= last_row; z++) {
        if (!ARRAY_RESERVE_MORE(field->allocator, field->crossings, (uint32_t)field->side)) {
            return false;
        }
        const Range row = surface_row(field, surface, z);
        const int32_t last_column = floor_i(clamp_d(row.high + COLUMN_SEAM, -1, all.x1));
        uint32_t* columns = &field->columns[(ptrdiff_t)z * field->side];
        const int32_t first_column = ceil_i(clamp_d(row.low - COLUMN_SEAM, all.x0, all.x1 + 1));
        Crossing crossing = {.surface = index};
        uint32_t count = field->crossings.count;
        for (int32_t x = first_column; x <= last_column; x++) {
            if (!is_level || x == first_column) {
                const Vec2 at = {x, z};
                const double height = surface_height(surface, at);
                double underside = underside_count > 0 ? -INFINITY : height;
                for (uint32_t i = 0; i < underside_count; i++) {
                    underside = max_d(underside, undersides[i].height + vec2_dot(undersides[i].gradient, at));
                }
                crossing.height = (float)height;
                crossing.underside = (float)min_d(underside, height);
            }
            column_insert(field->crossings.items, count++, &columns[x], crossing, surface->supports);
        }
        field->crossings.count = count;
    }
    return true;
}

// Whether something above a crossing leaves it no headroom. This only saves work: clearance is proven cell by cell.
// But it also hides a support under the one that the feet would really be on.
static bool crossing_is_covered(const Field* field, uint32_t top, const Crossing* crossing) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const double ceiling = crossing->height + metrics->headroom - 4 * metrics->skin;
    for (const Crossing* above = &field->crossings.items[top]; above != crossing;
         above = &field->crossings.items[above->below]) {
        if (above->underside < ceiling &&
            (above->height > crossing->height + metrics->step || field->surfaces.items[above->surface].supports ||
             (field->surfaces.items[above->surface].no_ground && above->height > crossing->height + metrics->skin))) {
            return true;
        }
    }
    return false;
}

// Room must have been made.
static void field_sample_row(Field* field, int32_t z) {
    const Crossing* crossings = field->crossings.items;
    const Surface* surfaces = field->surfaces.items;
    Sample* samples = field->samples.items;
    const int32_t last = field->sampled.x1;
    uint32_t* columns = &field->columns[(ptrdiff_t)z * field->side];
    uint32_t count = field->samples.count;
    bool is_stacked = false;
    for (int32_t x = field->sampled.x0; x <= last; x++) {
        uint32_t* next = &columns[x];
        const uint32_t top = *next;
        for (uint32_t i = top; i != NO_INDEX; i = crossings[i].below) {
            const Surface* surface = &surfaces[crossings[i].surface];
            if (surface->supports && (i == top || !crossing_is_covered(field, top, &crossings[i]))) {
                is_stacked |= next != &columns[x];
                *next = count;
                sample_begin(&samples[count], crossings[i].height, surface->plane, x, z);
                next = &samples[count++].next;
            }
        }
        *next = NO_INDEX;
    }
    field->samples.count = count;
    field->stacked_rows[z] = is_stacked;
}

bool wend__field_sample(Field* field) {
    field->crossings.count = field->samples.count = 0;
    memset(field->columns, 0xFF, (size_t)field->side * (size_t)field->side * sizeof *field->columns);
    for (uint32_t i = 0; i < field->surfaces.count; i++) {
        if (!surface_cross_columns(field, i)) {
            return false;
        }
    }
    if (!ARRAY_RESERVE(field->allocator, field->samples, field->crossings.count)) {
        return false;
    }
    for (int32_t z = field->sampled.z0; z <= field->sampled.z1; z++) {
        field_sample_row(field, z);
    }
    return true;
}
