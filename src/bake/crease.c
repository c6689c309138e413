// Proving a rough cell clear of a shape below the capsule, by the level's own ground.
//
// A rough cell's surface cuts through a ridge, and its band takes in all of a valley. So a body with a low step would
// seem to touch the very ground that it walks on. But the feet in such a cell follow that ground. The cell is therefore
// cut into pieces that each lie on one support, and the capsules over each piece are tested exactly. Where supports
// overlap, any of them will do: the feet are on the highest, and higher feet are farther from a shape below.
#include "bake/clip.h"
#include "base/polygon.h"
#include "collide/distance.h"
#include "collide/ground.h"

enum {
    MAX_CREASE_CORNERS = 24,
    MAX_CREASE_SUPPORTS = 16, // a cell that meets more is not proven
    MAX_CREASE_TESTS = 64,    // nor is one that needs more pieces tested
};

// Square cells. Only rounding gives an area as small.
#define NO_AREA 1e-14

// A convex part of the cell, from 0 to 1 in the cell.
typedef struct CreasePiece {
    Vec2 corners[MAX_CREASE_CORNERS];
    uint32_t count;
} CreasePiece;

// The field's `pending` lists the supports that the feet may find in the cell.
typedef struct CreaseProof {
    const Field* field;
    const Cell* cell;
    Vec2 first; // the cell's first corner
    const Shape* shape;
    int32_t tests_left;
} CreaseProof;

static bool crease_piece_is_empty(const CreasePiece* piece) {
    return polygon_area(piece->corners, piece->count) < NO_AREA;
}

// The part of a piece that is inside one of a support's edges if `side` is 1, or outside it if `side` is -1. The
// support counts as a little wider, though by less than it does for the feet. A cut that might not fit ends the proof.
static CreasePiece crease_piece_cut(CreaseProof* proof, const CreasePiece* piece, const Surface* support, uint32_t edge,
                                    double side) {
    const Vec2* corners = proof->field->surface_corners.items + support->first_corner;
    const Vec2 along = vec2_sub(corners[(edge + 1) % support->corner_count], corners[edge]);
    const Vec2 outward = {along.z, -along.x};
    const double limit = vec2_dot(outward, vec2_sub(corners[edge], proof->first)) +
                         vec2_length(outward) * GROUND_SEAM / 2 / proof->field->grid->cell;
    CreasePiece kept = {.count = 0};
    if (2 * piece->count > MAX_CREASE_CORNERS) {
        proof->tests_left = -1;
    } else {
        kept.count = polygon_clip(piece->corners, piece->count, vec2_scale(outward, side), limit * side, kept.corners,
                                  MAX_CREASE_CORNERS);
    }
    return kept;
}

// Whether the shape is below the capsules over a piece, and the radius from them, with the feet the whole tolerance
// under a support. With no support, as in a crack, they go by the cell's surface.
static bool crease_piece_is_clear(CreaseProof* proof, const CreasePiece* piece, const Surface* support) {
    const Field* field = proof->field;
    const BodyMetrics* metrics = &field->grid->metrics;
    const float* heights = proof->cell->corners;
    const double sag = fabs((double)heights[0] - heights[1] - heights[2] + heights[3]) / 4; // of any chord, at most
    const double band = wend__cell_least_band(field, proof->cell, -1);
    Vec ends[MAX_CREASE_CORNERS];
    for (uint32_t i = 0; i < piece->count; i++) {
        const Vec2 at = vec2_add_scaled(proof->first, piece->corners[i], 1);
        const double surface = cell_height(proof->cell, piece->corners[i]);
        const double ground = support != NULL ? surface_height(support, at) : surface - sag;
        if (ground > surface + band + metrics->tolerance) {
            return false; // the feet do not look so far above their band
        }
        const double feet = min_d(ground, surface + band) - metrics->tolerance;
        ends[i] = navgrid_position(field->grid, vec2_add_scaled(field->origin, at, 1), feet + metrics->axis_low);
    }
    const double radius = field->radius * field->grid->cell;
    const Separation separation = wend__shape_separation(proof->shape, ends, piece->count, radius);
    return --proof->tests_left >= 0 && separation.gap >= radius && separation.normal.y >= 0;
}

// Takes from a piece the part on the first support that is clear, and goes on with the pieces round that part.
// NOLINTNEXTLINE(misc-no-recursion): each depth has one support fewer to choose from
static bool crease_piece_prove(CreaseProof* proof, const CreasePiece* piece, uint32_t used) {
    const Field* field = proof->field;
    bool has_support = false;
    for (uint32_t i = 0; i < field->pending.count && proof->tests_left >= 0; i++) {
        const Surface* support = &field->surfaces.items[field->pending.items[i]];
        CreasePiece part = *piece;
        part.count = (used >> i & 1U) == 0 ? part.count : 0;
        for (uint32_t edge = 0; edge < support->corner_count && part.count > 0; edge++) {
            part = crease_piece_cut(proof, &part, support, edge, 1);
        }
        if (crease_piece_is_empty(&part)) {
            continue;
        }
        has_support = true;
        if (!crease_piece_is_clear(proof, &part, support)) {
            continue;
        }
        part = *piece;
        for (uint32_t edge = 0; edge < support->corner_count; edge++) {
            const CreasePiece rest = crease_piece_cut(proof, &part, support, edge, -1);
            if (!crease_piece_is_empty(&rest) && !crease_piece_prove(proof, &rest, used | 1U << i)) {
                return false;
            }
            part = crease_piece_cut(proof, &part, support, edge, 1);
        }
        return proof->tests_left >= 0;
    }
    return !has_support && crease_piece_is_clear(proof, piece, NULL);
}

bool wend__cell_ground_is_clear(Field* field, const Cell* cell, Vec2 first, const Shape* shape) {
    WEND_ASSERT(cell->rough);
    const double tolerance = field->grid->metrics.tolerance;
    wend__field_list_supports(field, first, (Vec2){first.x + 1, first.z + 1},
                              (Range){cell->min - cell->down - tolerance, cell->max + cell->up + tolerance});
    const CellPolygon polygon = wend__cell_polygon(cell);
    CreasePiece whole = {.count = polygon.count};
    for (uint32_t i = 0; i < polygon.count; i++) {
        whole.corners[i] = polygon.points[i];
    }
    CreaseProof proof = {field, cell, first, shape, MAX_CREASE_TESTS};
    return field->pending.count <= MAX_CREASE_SUPPORTS && crease_piece_prove(&proof, &whole, 0);
}
