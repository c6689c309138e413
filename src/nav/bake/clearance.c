// Proving cells clear, by true distance to the shapes.
#include "level/distance.h"
#include "nav/bake/field.h"

enum {
    OBSTACLE_PLANES = 12
};

// The shape lies where dot(normal, point) <= offset.
typedef struct Bound {
    Vec normal;
    double offset;
} Bound;

// A shape, with some of the planes that bound it: a cell that is the radius outside any of them needs no more thought.
typedef struct Obstacle {
    Shape shape;
    wend_bounds bounds;
    Bound planes[OBSTACLE_PLANES];
    uint32_t plane_count;
    double radius; // metres that the capsule's axis must keep from it
} Obstacle;

static void obstacle_add_plane(Obstacle* obstacle, Vec normal) {
    double offset = -INFINITY;
    for (uint32_t i = 0; i < obstacle->shape.point_count; i++) {
        offset = max_d(offset, vec_dot(normal, shape_point(&obstacle->shape, i)));
    }
    obstacle->planes[obstacle->plane_count++] = (Bound){normal, offset};
}

static void obstacle_find_planes(Obstacle* obstacle) {
    const Shape* shape = &obstacle->shape;
    for (uint32_t i = 0; i < min_u(shape->face_count, OBSTACLE_PLANES); i++) {
        obstacle_add_plane(obstacle, shape->faces[i].normal);
    }
    if (shape->face_count == 0) {
        const Vec normal = shape_triangle_normal(shape);
        obstacle_add_plane(obstacle, normal);
        obstacle_add_plane(obstacle, vec_scale(normal, -1));
        for (uint32_t i = 0; i < 3; i++) {
            const Vec edge = vec_sub(shape_point(shape, (i + 1) % 3), shape_point(shape, i));
            obstacle_add_plane(obstacle, vec_unit(vec_cross(edge, normal)));
        }
    }
}

// Whether a box, given by its centre and half its size, is the radius outside one of the planes.
static bool obstacle_misses_box(const Obstacle* obstacle, Vec center, Vec half) {
    for (uint32_t i = 0; i < obstacle->plane_count; i++) {
        const Vec normal = obstacle->planes[i].normal;
        const double extent = fabs(normal.x) * half.x + fabs(normal.y) * half.y + fabs(normal.z) * half.z;
        if (vec_dot(normal, center) - extent - obstacle->planes[i].offset >= obstacle->radius) {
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

static void cell_prove_clear(const Field* field, Cell* cell, int32_t x, int32_t z, const Obstacle* obstacle) {
    const Gauge* gauge = &field->grid->gauge;
    const Range axis = {min_f(cell->min - cell->down, cell->low) + gauge->axis_low,
                        max_f(cell->max + cell->up, cell->high) + gauge->axis_high};
    if (axis.low - obstacle->radius >= obstacle->bounds.max.y ||
        axis.high + obstacle->radius <= obstacle->bounds.min.y) {
        return;
    }
    const double size = field->grid->cell;
    const Vec corner = navgrid_position(field->grid, (Plan){field->origin.x + x, field->origin.z + z}, 0);
    const Vec half = {size / 2, (axis.high - axis.low) / 2, size / 2};
    if (obstacle_misses_box(obstacle, vec_add(vec_raise(corner, axis.low), half), half)) {
        return;
    }
    Vec ends[8];
    for (uint32_t i = 0; i < 4; i++) {
        const Vec feet = {corner.x + size * (i & 1U), cell->corners[i], corner.z + size * (i >> 1U)};
        ends[i] = vec_raise(feet, gauge->axis_low);
        ends[i + 4] = vec_raise(feet, gauge->axis_high);
    }
    const Separation separation = wend_shape_separation(&obstacle->shape, ends, 8, obstacle->radius);
    if (separation.gap < obstacle->radius) {
        cell->state = CELL_BLOCKED;
    } else {
        cell_keep_behind_plane(cell, ends, separation.normal, separation.gap - obstacle->radius);
    }
}

void wend_field_prove_clear(Field* field) {
    const wend_navgrid* grid = field->grid;
    for (uint32_t s = 0; s < field->shapes.count; s++) {
        Obstacle obstacle;
        obstacle.shape = level_shape(grid->level, field->shapes.items[s]);
        obstacle.bounds = wend_shape_bounds(&obstacle.shape);
        obstacle.radius = field->radius * grid->cell;
        obstacle.plane_count = 0;
        const wend_bounds bounds = obstacle.bounds;
        const Patch patch = field_cells_near(
            field, plan_sub((Plan){bounds.min.x / grid->cell, bounds.min.z / grid->cell}, field->origin),
            plan_sub((Plan){bounds.max.x / grid->cell, bounds.max.z / grid->cell}, field->origin), field->radius);
        obstacle_find_planes(&obstacle);
        for (int32_t z = patch.z0; z <= patch.z1; z++) {
            for (int32_t x = patch.x0; x <= patch.x1; x++) {
                for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                    if (field->cells.items[i].state == CELL_WALKABLE) {
                        cell_prove_clear(field, &field->cells.items[i], x, z, &obstacle);
                    }
                }
            }
        }
    }
}
