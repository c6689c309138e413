// Proving cells clear, by true distance to the shapes.
//
// Each shape visits the cell groups near it. A few of its bounding planes settle most groups and cells. For the rest,
// GJK finds a plane between the shape and the capsule's axis, and the cell is kept the radius behind that plane.
//
// Where that plane is a face of the shape, it is exact. Any other is only tangent to the shape's rounded offset, and
// could cut more than it need. So those wait until the faces have clipped the cell, when most find nothing left to cut.
#include "bake/cell_group.h"
#include "bake/clip.h"
#include "collide/distance.h"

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

static void barrier_find_faces(Barrier* barrier) {
    const Shape* shape = &barrier->shape;
    for (uint32_t i = 0; i < min_u(shape->face_count, BARRIER_PLANES); i++) {
        barrier_add_plane(barrier, shape->faces[i].normal);
    }
    if (shape->face_count == 0) {
        const Vec normal = shape_triangle_normal(shape);
        barrier_add_plane(barrier, vec_scale(normal, normal.y < 0 ? -1 : 1));
        barrier_add_plane(barrier, vec_scale(normal, normal.y < 0 ? 1 : -1));
    }
}

// Adds the planes through a triangle's edges. Most triangles of the ground are settled by their face, and need none.
static void barrier_find_edges(Barrier* barrier) {
    const Shape* shape = &barrier->shape;
    const Vec normal = shape_triangle_normal(shape);
    for (uint32_t i = 0; i < 3; i++) {
        const Vec edge = vec_sub(shape_point(shape, (i + 1) % 3), shape_point(shape, i));
        barrier_add_plane(barrier, vec_unit(vec_cross(edge, normal)));
    }
}

// One bit for each cell of a group in which a linear function is negative, given its value in the first cell.
static uint32_t group_cells_below_zero(double first, Vec2 rate) {
    uint32_t cells = 0;
    for (uint32_t z = 0; z < GROUP_CELLS; z++) {
        for (uint32_t x = 0; x < GROUP_CELLS; x++) {
            cells |= (uint32_t)(first + rate.z * z < -rate.x * x) << (z * GROUP_CELLS + x);
        }
    }
    return cells;
}

// The wanted cells of the walk's group that are not the radius outside any plane, at the heights of the whole group.
static uint32_t barrier_sift_group(const Field* field, Barrier* barrier, const CellGroupWalk* walk) {
    const wend_navgrid* grid = field->grid;
    const Vec2 corner = vec2_scale(vec2_add_scaled(field->origin, cell_group_cell_corner(walk, 1), 1), grid->cell);
    const Range axis = {walk->group->low + grid->metrics.axis_low, walk->group->high + grid->metrics.axis_high};
    uint32_t cells = walk->cells;
    for (uint32_t i = 0; i < barrier->plane_count && cells != 0; i++) {
        const Vec normal = barrier->planes[i].normal;
        const Vec2 rate = vec2_scale(vec2_xz(normal), grid->cell);
        const double fall = min_d(rate.x, 0) + min_d(rate.z, 0); // over one cell
        const double spare = vec2_dot(vec2_xz(normal), corner) + normal.y * (normal.y > 0 ? axis.low : axis.high) -
                             barrier->planes[i].offset - barrier->radius + fall;
        if (spare + (GROUP_CELLS - 1) * fall >= 0) {
            return 0;
        }
        if (spare + (GROUP_CELLS - 1) * (rate.x + rate.z - fall) >= 0) {
            cells &= group_cells_below_zero(spare, rate);
        }
        if (i == 1 && barrier->plane_count == 2 && barrier->shape.face_count == 0 && cells != 0) {
            barrier_find_edges(barrier);
        }
    }
    return cells;
}

// The two ends of the capsule's axis over a point of a cell whose first corner is `first`.
static void cell_axis(const Field* field, const Cell* cell, Vec2 first, Vec2 at, Vec ends[2]) {
    const Vec2 place = {field->origin.x + first.x + at.x, field->origin.z + first.z + at.z};
    const Vec feet = navgrid_position(field->grid, place, cell_height(cell, at));
    ends[0] = vec_raise(feet, field->grid->metrics.axis_low);
    ends[1] = vec_raise(feet, field->grid->metrics.axis_high);
}

// What a plane leaves to spare at each corner of a cell, given what it leaves at one point.
static void cell_find_spares(const Field* field, const Cell* cell, Vec normal, Vec2 at, double spare,
                             double spares[4]) {
    const double height = cell_height(cell, at);
    for (uint32_t i = 0; i < 4; i++) {
        const double across = normal.x * ((i & 1U) - at.x) + normal.z * ((i >> 1U) - at.z);
        spares[i] = spare + across * field->grid->cell + normal.y * (cell->corners[i] - height);
    }
}

static bool barrier_has_face(const Barrier* barrier, Vec normal) {
    const uint32_t count = barrier->shape.face_count > 0 ? barrier->plane_count : 2;
    for (uint32_t i = 0; i < count; i++) {
        if (vec_dot(barrier->planes[i].normal, normal) > 1 - 1e-7) {
            return true;
        }
    }
    return false;
}

// Whether the capsules over a cell's polygon, with the feet at some heights, are the radius outside one of the planes.
static bool barrier_misses_cell(const Field* field, const Barrier* barrier, const Cell* cell, Vec2 first, Range feet) {
    const wend_navgrid* grid = field->grid;
    const Vec2 corner = vec2_scale(vec2_add_scaled(field->origin, first, 1), grid->cell);
    const Range axis = {feet.low + grid->metrics.axis_low, feet.high + grid->metrics.axis_high};
    for (uint32_t i = 0; i < barrier->plane_count; i++) {
        const Vec normal = barrier->planes[i].normal;
        const double spare = vec2_dot(vec2_xz(normal), corner) + normal.y * (normal.y > 0 ? axis.low : axis.high) -
                             barrier->planes[i].offset - barrier->radius;
        if (spare > -2 * HALF_DIAGONAL * grid->cell &&
            spare + grid->cell * cell_least_along(cell, vec2_xz(normal)) >= 0) {
            return true;
        }
    }
    return false;
}

// As wend__cell_keep_behind, for a plane that parts the cell's capsules from a shape.
static bool cell_keep_from_shape(Field* field, Cell* cell, Vec2 first, const Shape* shape, const double spares[4],
                                 double normal_y) {
    const double least = min_d(min_d(spares[0], spares[1]), min_d(spares[2], spares[3]));
    if (cell->rough && normal_y > 0 && least < normal_y * wend__cell_least_band(field, cell, normal_y) &&
        wend__cell_ground_is_clear(field, cell, first, shape)) {
        return true;
    }
    return wend__cell_keep_behind(field, cell, spares, normal_y);
}

typedef enum Verdict {
    VERDICT_KEPT,
    VERDICT_BLOCKED,
    VERDICT_LATER
} Verdict;

// Tests a cell by the plane that parts a shape from the axis over its middle. `first` is its first corner.
static Verdict cell_prove_clear(Field* field, Cell* cell, Vec2 first, const Barrier* barrier) {
    const Range feet = {min_f(cell->min - cell->down, cell->low), max_f(cell->max + cell->up, cell->high)};
    if (feet.low >= barrier->feet.high || feet.high <= barrier->feet.low ||
        barrier_misses_cell(field, barrier, cell, first, feet)) {
        return VERDICT_KEPT;
    }
    const Vec2 middle = {0.5, 0.5};
    Vec ends[2];
    cell_axis(field, cell, first, middle, ends);
    const double reach = vec2_length((Vec2){HALF_DIAGONAL * field->grid->cell, 0.75 * (cell->max - cell->min)});
    const Separation separation = wend__shape_separation(&barrier->shape, ends, 2, max_d(barrier->radius - reach, 0));
    if (separation.gap <= 0) {
        return VERDICT_BLOCKED;
    }
    double spares[4];
    cell_find_spares(field, cell, separation.normal, middle, separation.gap - barrier->radius, spares);
    // Nor is a face exact if the axis rises over the shape within the cell, as it does over the risers of steep stairs.
    if (min_d(min_d(spares[0], spares[1]), min_d(spares[2], spares[3])) < 0 &&
        (!barrier_has_face(barrier, separation.normal) || cell->max > barrier->feet.high - barrier->radius)) {
        return VERDICT_LATER;
    }
    return cell_keep_from_shape(field, cell, first, &barrier->shape, spares, separation.normal.y) ? VERDICT_KEPT
                                                                                                  : VERDICT_BLOCKED;
}

// Tests what is left of a cell by the best plane for its whole polygon or, if that comes too near, by the plane for
// its middle. False if the cell is blocked.
static bool cell_prove_clear_late(Field* field, Cell* cell, Vec2 first, const Shape* shape) {
    const double radius = field->radius * field->grid->cell;
    const CellPolygon polygon = wend__cell_polygon(cell);
    Vec ends[2 * MAX_CELL_POINTS];
    Vec2 at = {0, 0};
    for (uint32_t i = 0; i < polygon.count; i++) {
        cell_axis(field, cell, first, polygon.points[i], &ends[2 * i]);
        at = vec2_add_scaled(at, polygon.points[i], 1.0 / polygon.count);
    }
    Separation separation = wend__shape_separation(shape, ends, 2 * polygon.count, radius);
    if (separation.gap >= radius) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < 2 * polygon.count; i++) {
            nearest = vec_dot(vec_sub(ends[i], ends[nearest]), separation.normal) < 0 ? i : nearest;
        }
        at = polygon.points[nearest / 2];
    } else {
        cell_axis(field, cell, first, at, ends);
        separation = wend__shape_separation(shape, ends, 2, 0);
    }
    double spares[4];
    cell_find_spares(field, cell, separation.normal, at, separation.gap - radius, spares);
    return separation.gap > 0 && cell_keep_from_shape(field, cell, first, shape, spares, separation.normal.y);
}

// The capsule passes over whatever is lower than the step. A shape that is no ground must bar the feet too, so it is
// tested a second time, raised by as much as a door's axis is lower than the body's.
static Shape field_barrier_shape(const Field* field, ShapeRef ref, bool raised) {
    const BodyMetrics* metrics = &field->grid->metrics;
    Shape shape = level_shape(field->grid->level, ref);
    shape.origin.y += raised ? metrics->axis_low - metrics_door_axis(metrics).low : 0;
    return shape;
}

static bool shape_prove_clear(Field* field, ShapeRef ref, bool raised) {
    const wend_navgrid* grid = field->grid;
    Barrier barrier;
    barrier.shape = field_barrier_shape(field, ref, raised);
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
            barrier_find_faces(&barrier);
        }
        for (uint32_t bits = barrier_sift_group(field, &barrier, &walk); bits != 0; bits &= bits - 1) {
            Cell* cell = cell_group_cell(&walk, bits);
            const Verdict verdict = cell_prove_clear(field, cell, cell_group_cell_corner(&walk, bits), &barrier);
            if (verdict == VERDICT_BLOCKED) {
                cell_group_block_cell(&walk, bits);
            } else if (verdict == VERDICT_LATER &&
                       !ARRAY_PUSH(
                           field->allocator, field->late_tests,
                           (LateTest){.cell = (uint32_t)(cell - field->cells.items), .shape = ref, .raised = raised})) {
                return false;
            }
        }
    }
    return true;
}

bool wend__field_prove_clear(Field* field) {
    field->late_tests.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->pending, field->surfaces.count)) {
        return false;
    }
    for (uint32_t i = 0; i < field->shapes.count; i++) {
        const ShapeRef ref = field->shapes.items[i].item;
        if (!shape_prove_clear(field, ref, false) ||
            (wend__shape_is_no_ground(field->grid->level, ref) && !shape_prove_clear(field, ref, true))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < field->late_tests.count; i++) {
        const LateTest* test = &field->late_tests.items[i];
        Cell* cell = &field->cells.items[test->cell];
        const Shape shape = field_barrier_shape(field, test->shape, test->raised);
        if (cell->state == CELL_WALKABLE &&
            !cell_prove_clear_late(field, cell, field_cell_corner(field, test->cell), &shape)) {
            wend__field_block_cell(field, test->cell);
        }
    }
    return true;
}
