// Proving cells clear, by true distance to the shapes.
//
// Each shape visits the cell groups near it. A few of its bounding planes settle most groups and cells. For the rest,
// GJK measures from the shape to the hull of the capsule's axes at the cell's corners. A cell that is nearer than the
// radius is blocked, and any other has its band narrowed to what stays clear.
#include "bake/cell_group.h"
#include "level/distance.h"

enum {
    BARRIER_PLANES = 12
};

// The shape lies where dot(normal, point) <= offset.
typedef struct BoundingPlane {
    Vec normal;
    double offset;
} BoundingPlane;

// A shape, with some of the planes that bound it: a cell that is the radius outside any of them is clear of it.
typedef struct Barrier {
    Shape shape;
    Range feet; // the heights of the feet at which the capsule could reach it
    BoundingPlane planes[BARRIER_PLANES];
    uint32_t plane_count;
    double radius; // metres that the capsule's axis must keep from it
} Barrier;

static void barrier_add_plane(Barrier* barrier, Vec normal) {
    WEND_ASSERT(barrier->plane_count < BARRIER_PLANES);
    double offset = -INFINITY;
    for (uint32_t i = 0; i < barrier->shape.point_count; i++) {
        offset = max_d(offset, vec_dot(normal, shape_point(&barrier->shape, i)));
    }
    barrier->planes[barrier->plane_count++] = (BoundingPlane){normal, offset};
}

static void barrier_find_planes(Barrier* barrier) {
    const Shape* shape = &barrier->shape;
    for (uint32_t i = 0; i < min_u(shape->face_count, BARRIER_PLANES); i++) {
        barrier_add_plane(barrier, shape->faces[i].normal);
    }
    if (shape->face_count == 0) {
        const Vec normal = shape_triangle_normal(shape);
        barrier_add_plane(barrier, normal);
        barrier_add_plane(barrier, vec_scale(normal, -1));
        for (uint32_t i = 0; i < 3; i++) {
            const Vec edge = vec_sub(shape_point(shape, (i + 1) % 3), shape_point(shape, i));
            barrier_add_plane(barrier, vec_unit(vec_cross(edge, normal)));
        }
    }
}

// Whether a box, given by its centre and half its size, is the radius outside one of the planes.
static bool barrier_misses_box(const Barrier* barrier, Vec center, Vec half) {
    for (uint32_t i = 0; i < barrier->plane_count; i++) {
        const Vec normal = barrier->planes[i].normal;
        const double extent = fabs(normal.x) * half.x + fabs(normal.y) * half.y + fabs(normal.z) * half.z;
        if (vec_dot(normal, center) - extent - barrier->planes[i].offset >= barrier->radius) {
            return true;
        }
    }
    return false;
}

// Narrows the band so that every capsule in it stays on the far side of the plane that parts the cell from a shape.
// `ends` are the lower and then the upper ends of the axes at the corners, and `spare` is what the nearest has to
// spare.
static void cell_keep_behind_plane(Cell* cell, const Vec ends[8], Vec normal, double spare) {
    if (fabs(normal.y) < 1e-9) {
        return;
    }
    const Vec* nearer = normal.y > 0 ? ends : ends + 4;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        nearest = min_d(nearest, vec_dot(normal, nearer[i]));
    }
    for (uint32_t i = 0; i < 4; i++) {
        const float limit = (float)(cell->corners[i] - (spare + vec_dot(normal, nearer[i]) - nearest) / normal.y);
        if (normal.y > 0) {
            cell->low = max_f(cell->low, limit);
        } else {
            cell->high = min_f(cell->high, limit);
        }
    }
    float* slack = normal.y > 0 ? &cell->down : &cell->up;
    *slack = (float)min_d(*slack, spare / fabs(normal.y));
}

// Whether the capsules of feet at some heights, over a square of cells, are the radius outside one of the planes.
static bool barrier_misses_square(const Field* field, const Barrier* barrier, Vec2 first, double cells, Range feet) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Range axis = {feet.low + metrics->axis_low, feet.high + metrics->axis_high};
    const double half = cells / 2 * field->grid->cell;
    const Vec2 middle = {field->origin.x + first.x + cells / 2, field->origin.z + first.z + cells / 2};
    return barrier_misses_box(barrier, navgrid_position(field->grid, middle, (axis.low + axis.high) / 2),
                              (Vec){half, (axis.high - axis.low) / 2, half});
}

// False if the cell is blocked. `first` is its first corner.
static bool cell_prove_clear(const Field* field, Cell* cell, Vec2 first, const Barrier* barrier) {
    const Range feet = {min_f(cell->min - cell->down, cell->low), max_f(cell->max + cell->up, cell->high)};
    if (feet.low >= barrier->feet.high || feet.high <= barrier->feet.low ||
        barrier_misses_square(field, barrier, first, 1, feet)) {
        return true;
    }
    const BodyMetrics* metrics = &field->grid->metrics;
    const double size = field->grid->cell;
    const Vec corner = navgrid_position(field->grid, vec2_add_scaled(field->origin, first, 1), 0);
    Vec ends[8];
    for (uint32_t i = 0; i < 4; i++) {
        const Vec at = {corner.x + size * (i & 1U), cell->corners[i], corner.z + size * (i >> 1U)};
        ends[i] = vec_raise(at, metrics->axis_low);
        ends[i + 4] = vec_raise(at, metrics->axis_high);
    }
    const Separation separation = wend__shape_separation(&barrier->shape, ends, 8, barrier->radius);
    if (separation.gap < barrier->radius) {
        return false;
    }
    cell_keep_behind_plane(cell, ends, separation.normal, separation.gap - barrier->radius);
    return true;
}

static void shape_prove_clear(Field* field, ShapeRef ref) {
    const wend_navgrid* grid = field->grid;
    Barrier barrier;
    barrier.shape = level_shape(grid->level, ref);
    barrier.radius = field->radius * grid->cell;
    barrier.plane_count = 0;
    const wend_bounds bounds = wend__shape_bounds(&barrier.shape);
    barrier.feet = (Range){bounds.min.y - barrier.radius - grid->metrics.axis_high,
                           bounds.max.y + barrier.radius - grid->metrics.axis_low};
    const double scale = 1 / grid->cell;
    const CellRect cells =
        field_cells_near(field, vec2_sub((Vec2){bounds.min.x * scale, bounds.min.z * scale}, field->origin),
                         vec2_sub((Vec2){bounds.max.x * scale, bounds.max.z * scale}, field->origin), field->radius);
    for (CellGroupWalk walk = cell_group_walk(field, cells, barrier.feet); cell_group_next(&walk);) {
        if (barrier.plane_count == 0) {
            barrier_find_planes(&barrier);
        }
        const Range feet = {walk.group->low, walk.group->high};
        if (barrier_misses_square(field, &barrier, cell_group_cell_corner(&walk, 1), GROUP_CELLS, feet)) {
            continue;
        }
        for (uint32_t bits = walk.cells; bits != 0; bits &= bits - 1) {
            if (!cell_prove_clear(field, cell_group_cell(&walk, bits), cell_group_cell_corner(&walk, bits), &barrier)) {
                cell_group_block_cell(&walk, bits);
            }
        }
    }
}

void wend__field_prove_clear(Field* field) {
    for (uint32_t i = 0; i < field->shapes.count; i++) {
        shape_prove_clear(field, field->shapes.items[i]);
    }
}
