// The faces that a tile's bake can stand on, and finding them by place.
#include "bake/field.h"
#include "base/sort.h"
#include "collide/distance.h"

#include <string.h>

enum {
    PLANES_LOOKED_BACK = 24
};

// The shapes come by place, so a surface in the same plane is likely among the last few.
static uint32_t surface_find_plane(const Field* field, const Surface* surface) {
    const uint32_t count = field->surfaces.count;
    for (uint32_t i = count; i > 0 && i + PLANES_LOOKED_BACK > count; i--) {
        const Surface* other = &field->surfaces.items[i - 1];
        if (other->height == surface->height && vec2_equal(other->gradient, surface->gradient) &&
            other->supports == surface->supports) {
            return other->plane;
        }
    }
    return count;
}

_Static_assert(MAX_FIELD_BINS < 64, "a row of bins fits a BinSet's bits");

// The outermost bins also hold whatever lies beyond them.
static int32_t bin_of_x(const Field* field, double x) {
    return (int32_t)clamp_d(x * (1.0 / BIN_CELLS), field->used_bins.x0, field->used_bins.x1);
}

static int32_t bin_of_z(const Field* field, double z) {
    return (int32_t)clamp_d(z * (1.0 / BIN_CELLS), field->used_bins.z0, field->used_bins.z1);
}

static CellRect bins_of(const Field* field, Vec2 min, Vec2 max) {
    return (CellRect){bin_of_x(field, min.x), bin_of_z(field, min.z), bin_of_x(field, max.x), bin_of_z(field, max.z)};
}

void wend__field_add_bins(const Field* field, BinSet* set, Vec2 min, Vec2 max, Range heights) {
    const CellRect bins = bins_of(field, min, max);
    for (int32_t z = bins.z0; z <= bins.z1; z++) {
        for (int32_t x = bins.x0; x <= bins.x1; x++) {
            const Range before = (set->rows[z] >> (uint32_t)x & 1U) != 0 ? set->heights[z][x] : heights;
            set->heights[z][x] = (Range){min_d(before.low, heights.low), max_d(before.high, heights.high)};
            set->rows[z] |= UINT64_C(1) << (uint32_t)x;
        }
    }
}

// Whether the fall lines of a face that leans rise less than a step, on average.
static bool face_is_short(const Field* field, const Vec* corners, uint32_t count, Vec normal) {
    Range across = {0, 0};
    double twice_area = 0;
    for (uint32_t i = 1; i < count; i++) {
        const Vec2 corner = vec2_xz(vec_sub(corners[i], corners[0]));
        const double aside = vec2_cross(vec2_xz(normal), corner);
        across = (Range){min_d(across.low, aside), max_d(across.high, aside)};
        twice_area += vec2_cross(vec2_xz(vec_sub(corners[i - 1], corners[0])), corner);
    }
    return fabs(twice_area) * (1 - normal.y * normal.y) <=
           2 * field->grid->metrics.step * fabs(normal.y) * (across.high - across.low);
}

static void leaning_add_face(Field* field, const Shape* shape, const Vec* corners, uint32_t count, Vec normal) {
    const wend_bounds bounds = wend__shape_bounds(shape);
    const double scale = 1 / field->grid->cell;
    const Vec2 min = vec2_sub(vec2_scale(vec2_xz(vec_from(bounds.min)), scale), field->origin);
    const Vec2 max = vec2_sub(vec2_scale(vec2_xz(vec_from(bounds.max)), scale), field->origin);
    const Range heights = {bounds.min.y, bounds.max.y};
    wend__field_add_bins(field, &field->leaning, min, max, heights);
    if (face_is_short(field, corners, count, normal)) {
        wend__field_add_bins(field, &field->ridges, min, max, heights);
    }
}

static bool face_leans(const Field* field, double normal_y) {
    return normal_y >= UPRIGHT_NORMAL_Y && normal_y < field->grid->metrics.min_normal_y;
}

static bool surface_add(Field* field, ShapeRef ref, const Vec* corners, uint32_t count, Vec normal) {
    if (!ARRAY_RESERVE_MORE(field->allocator, field->surface_corners, count)) {
        return false;
    }
    const double cell = field->grid->cell;
    const bool no_ground = wend__shape_is_no_ground(field->grid->level, ref);
    Surface surface = {.first_corner = field->surface_corners.count,
                       .corner_count = count,
                       .gradient = {-normal.x / normal.y * cell, -normal.z / normal.y * cell},
                       .min = {INFINITY, INFINITY},
                       .max = {-INFINITY, -INFINITY},
                       .heights = {INFINITY, -INFINITY},
                       .shape = ref,
                       .no_ground = no_ground,
                       .supports = !no_ground && normal.y >= field->grid->metrics.min_normal_y};
    Vec2 at = {0};
    for (uint32_t i = count; i > 0; i--) { // anticlockwise from above is clockwise in (x, z)
        const Vec corner = corners[i - 1];
        at = (Vec2){corner.x / cell - field->origin.x, corner.z / cell - field->origin.z};
        field->surface_corners.items[field->surface_corners.count++] = at;
        surface.min = (Vec2){min_d(surface.min.x, at.x), min_d(surface.min.z, at.z)};
        surface.max = (Vec2){max_d(surface.max.x, at.x), max_d(surface.max.z, at.z)};
        surface.heights = (Range){min_d(surface.heights.low, corner.y), max_d(surface.heights.high, corner.y)};
    }
    surface.height = corners[0].y - vec2_dot(surface.gradient, at);
    surface.plane = surface_find_plane(field, &surface);
    return ARRAY_PUSH(field->allocator, field->surfaces, surface);
}

static bool surfaces_add_shape(Field* field, ShapeRef ref) {
    const Shape shape = level_shape(field->grid->level, ref);
    Vec corners[WEND_MAX_CONVEX_POINTS];
    if (shape.face_count == 0) {
        const Vec normal = shape_triangle_normal(&shape);
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = shape_point(&shape, normal.y > 0 ? i : 2 - i);
        }
        if (face_leans(field, fabs(normal.y))) {
            leaning_add_face(field, &shape, corners, 3, normal);
        }
        return fabs(normal.y) < field->grid->metrics.min_normal_y ||
               surface_add(field, ref, corners, 3, vec_scale(normal, normal.y > 0 ? 1 : -1));
    }
    for (uint32_t f = 0; f < shape.face_count; f++) {
        const Face* face = &shape.faces[f];
        if (face->normal.y < 1e-3 || !shape_face_has_area(&shape, face)) {
            continue;
        }
        corners[0] = shape_corner(&shape, face, 0);
        for (uint32_t i = 1; i < face->corner_count; i++) {
            corners[i] = shape_corner(&shape, face, i);
        }
        if (face_leans(field, face->normal.y)) {
            leaning_add_face(field, &shape, corners, face->corner_count, face->normal);
        }
        if (!surface_add(field, ref, corners, face->corner_count, face->normal)) {
            return false;
        }
    }
    return true;
}

// Clipping depends a little on the order of the shapes. So they are taken by place, and a tile comes out the same
// whether a shape is the level's or an obstacle's, and however the BVH was built.
static bool leaf_goes_before(const BvhNode* a, const BvhNode* b) {
    if (a->bounds.min.x != b->bounds.min.x) {
        return a->bounds.min.x < b->bounds.min.x;
    }
    if (a->bounds.min.z != b->bounds.min.z) {
        return a->bounds.min.z < b->bounds.min.z;
    }
    const float differences[] = {a->bounds.min.y - b->bounds.min.y, a->bounds.max.x - b->bounds.max.x,
                                 a->bounds.max.z - b->bounds.max.z, a->bounds.max.y - b->bounds.max.y};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++) {
        if (differences[i] != 0) {
            return differences[i] < 0;
        }
    }
    return a->item < b->item;
}

DEFINE_SORT(leaves_sort, BvhNode, leaf_goes_before)

bool wend__field_gather(Field* field) {
    field->shapes.count = field->surfaces.count = field->surface_corners.count = 0;
    memset(field->leaning.rows, 0, sizeof field->leaning.rows);
    memset(field->ridges.rows, 0, sizeof field->ridges.rows);
    memset(field->low_faces.rows, 0, sizeof field->low_faces.rows);
    const CellRect all = field->sampled;
    field->used_bins =
        (CellRect){all.x0 / BIN_CELLS, all.z0 / BIN_CELLS, (all.x1 + 1) / BIN_CELLS, (all.z1 + 1) / BIN_CELLS};
    const Vec2 first_corner = {field->origin.x + all.x0 - 1, field->origin.z + all.z0 - 1};
    const Vec2 last_corner = {field->origin.x + all.x1 + 1, field->origin.z + all.z1 + 1};
    const wend_bounds bounds = bounds_around(navgrid_position(field->grid, first_corner, -2 * WEND_MAX_COORDINATE),
                                             navgrid_position(field->grid, last_corner, 2 * WEND_MAX_COORDINATE));
    for (BvhWalk walk = bvh_walk(&field->grid->level->bvh, bounds); bvh_next(&walk);) {
        if (!ARRAY_PUSH(field->allocator, field->shapes, bvh_leaf(&walk))) {
            return false;
        }
    }
    leaves_sort(field->shapes.items, field->shapes.count);
    for (uint32_t i = 0; i < field->shapes.count; i++) {
        if (!surfaces_add_shape(field, field->shapes.items[i].item)) {
            return false;
        }
    }
    return true;
}

// Counts each support into its bins, or with `place` writes it at the end of each and steps that end back.
static void bins_visit(Field* field, bool place) {
    for (uint32_t i = 0; i < field->surfaces.count; i++) {
        const Surface* surface = &field->surfaces.items[i];
        const CellRect bins = bins_of(field, surface->min, surface->max);
        const wend_bounds heights =
            bounds_around((Vec){0, surface->heights.low, 0}, (Vec){0, surface->heights.high, 0});
        for (int32_t z = bins.z0; z <= bins.z1 && surface->supports; z++) {
            uint32_t* row = &field->bin_starts[(ptrdiff_t)z * field->bins];
            for (int32_t x = bins.x0; x <= bins.x1; x++) {
                if (place) {
                    field->binned.items[--row[x]] = (Binned){heights.min.y, heights.max.y, i};
                } else {
                    row[x]++;
                }
            }
        }
    }
}

bool wend__field_bin_surfaces(Field* field) {
    const size_t count = (size_t)field->bins * (size_t)field->bins + 1;
    memset(field->bin_starts, 0, count * sizeof *field->bin_starts);
    bins_visit(field, false);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += field->bin_starts[i];
        field->bin_starts[i] = (uint32_t)total;
    }
    if (!ARRAY_RESERVE(field->allocator, field->binned, total)) {
        return false;
    }
    bins_visit(field, true);
    return true;
}

// A bin's surface, if its box is within some heights and within `reach` of a point. Otherwise null.
static inline const Surface* binned_near(const Field* field, const Binned* binned, Vec2 at, double reach,
                                         Range heights) {
    if (max_d(binned->low - heights.high, heights.low - binned->high) > 0) {
        return NULL;
    }
    const Surface* surface = &field->surfaces.items[binned->surface];
    const double outside =
        max_d(max_d(surface->min.x - at.x, at.x - surface->max.x), max_d(surface->min.z - at.z, at.z - surface->max.z));
    return outside <= reach ? surface : NULL;
}

const Surface* wend__field_probe(const Field* field, Vec2 at, Range heights) {
    const uint32_t* start = &field->bin_starts[bin_of_z(field, at.z) * field->bins + bin_of_x(field, at.x)];
    const Surface* highest = NULL;
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const Surface* surface = binned_near(field, &field->binned.items[i], at, 1e-7, heights);
        if (surface == NULL) {
            continue;
        }
        const double height = surface_height(surface, at);
        if (height >= heights.low && height <= heights.high && surface_holds(field, surface, at)) {
            highest = surface;
            heights.low = height;
        }
    }
    return highest;
}

void wend__field_list_supports(Field* field, Vec2 min, Vec2 max, Range heights) {
    WEND_ASSERT(field->pending.capacity >= field->surfaces.count);
    const CellRect bins = bins_of(field, min, max);
    field->pending.count = 0;
    for (int32_t z = bins.z0; z <= bins.z1; z++) {
        const uint32_t* row = &field->bin_starts[(ptrdiff_t)z * field->bins];
        for (uint32_t i = row[bins.x0]; i < row[bins.x1 + 1]; i++) {
            const Binned* binned = &field->binned.items[i];
            Surface* surface = &field->surfaces.items[binned->surface];
            if (binned->low <= heights.high && binned->high >= heights.low && !surface->listed &&
                surface->min.x <= max.x && surface->max.x >= min.x && surface->min.z <= max.z &&
                surface->max.z >= min.z) {
                surface->listed = true;
                field->pending.items[field->pending.count++] = binned->surface;
            }
        }
    }
    for (uint32_t i = 0; i < field->pending.count; i++) {
        field->surfaces.items[field->pending.items[i]].listed = false;
    }
}

bool wend__field_probe_low_face(const Field* field, const BinSet* bins, Vec2 at, Range heights, LowFace* face) {
    const wend_navgrid* grid = field->grid;
    const int32_t x = bin_of_x(field, at.x);
    const int32_t z = bin_of_z(field, at.z);
    return (bins->rows[z] >> (uint32_t)x & 1U) != 0 && bins->heights[z][x].low <= heights.high &&
           bins->heights[z][x].high >= heights.low &&
           low_face_beneath(level_shapes(grid->level), &grid->metrics,
                            vec2_xz(navgrid_position(grid, vec2_add_scaled(field->origin, at, 1), 0)), heights, face) &&
           !wend__shape_is_no_ground(grid->level, face->hit.shape);
}

Vec2 wend__surface_nearest_on_rim(const Field* field, const Surface* surface, Vec2 at) {
    const Vec2* corners = field->surface_corners.items + surface->first_corner;
    Vec2 from = corners[surface->corner_count - 1];
    Vec2 nearest = from;
    double least = INFINITY;
    for (uint32_t i = 0; i < surface->corner_count; i++) {
        const Vec2 point = vec2_lerp(from, corners[i], vec2_project(from, corners[i], at));
        const double squared = vec2_dot(vec2_sub(point, at), vec2_sub(point, at));
        nearest = squared < least ? point : nearest;
        least = min_d(least, squared);
        from = corners[i];
    }
    return nearest;
}

const Surface* wend__field_probe_beside(const Field* field, Vec2 at, double reach, Range heights, double* height) {
    const CellRect bins = bins_of(field, (Vec2){at.x - reach, at.z - reach}, (Vec2){at.x + reach, at.z + reach});
    const Surface* nearest = NULL;
    for (int32_t z = bins.z0; z <= bins.z1; z++) {
        const uint32_t* row = &field->bin_starts[(ptrdiff_t)z * field->bins];
        for (uint32_t i = row[bins.x0]; i < row[bins.x1 + 1]; i++) {
            const Surface* surface = binned_near(field, &field->binned.items[i], at, reach, heights);
            if (surface == NULL) {
                continue;
            }
            const Vec2 point = wend__surface_nearest_on_rim(field, surface, at);
            const double there = surface_height(surface, point);
            const double distance = vec2_distance(point, at);
            const bool better = nearest == NULL || distance < reach - 0.01 || there > *height;
            if (distance <= reach + 1e-6 && there >= heights.low && there <= heights.high && better) {
                nearest = surface;
                reach = min_d(reach, distance + 0.005);
                *height = there;
            }
        }
    }
    return nearest;
}
