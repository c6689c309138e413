// What is left of a convex region outside a rectangle is one outline for each stretch of its rim that lies outside,
// closed along the rectangle (Weiler and Atherton, "Hidden surface removal using polygon area sorting", 1977). The
// rectangle's own rim counts as inside. The outlines are split into convex regions, which keep the heights of the
// region that they came from. Their edges along the rectangle are open, so portals join them to the new cells.
//
// An edge gets a new corner only where it crosses the rectangle's rim, and the region beyond the edge gets the same.
#include "live/cut.h"

#include "bake/regions/vertex.h"

typedef struct Cutting {
    Field* field;
    const Tile* source;
    int32_t low[2], high[2]; // of the window in X and Z, as in a GridPoint. It reaches out past the tile's border
    uint32_t index;          // of the region that is being cut
    const Region* region;
} Cutting;

// Where an edge comes to the window's rim.
typedef struct RimCrossing {
    double share; // of the edge
    int32_t axis, at;
} RimCrossing;

static int32_t grid_point_along(GridPoint point, int32_t axis) {
    return axis == 0 ? point.x : point.z;
}

static bool window_holds(const Cutting* cutting, GridPoint point) {
    return point.x >= cutting->low[0] && point.x <= cutting->high[0] && point.z >= cutting->low[1] &&
           point.z <= cutting->high[1];
}

// False if the edge misses the window. Quotients of numbers as small as these compare exactly.
static bool edge_meets_window(const Cutting* cutting, Edge edge, RimCrossing* entry, RimCrossing* exit) {
    *entry = (RimCrossing){.share = 0};
    *exit = (RimCrossing){.share = 1};
    for (int32_t axis = 0; axis < 2; axis++) {
        const int32_t start = grid_point_along(edge.from, axis);
        const int32_t way = grid_point_along(edge.to, axis) - start;
        if (way == 0 && (start < cutting->low[axis] || start > cutting->high[axis])) {
            return false;
        }
        const int32_t near = way > 0 ? cutting->low[axis] : cutting->high[axis];
        const int32_t far = way > 0 ? cutting->high[axis] : cutting->low[axis];
        if (way != 0 && (double)(near - start) / way > entry->share) {
            *entry = (RimCrossing){(double)(near - start) / way, axis, near};
        }
        if (way != 0 && (double)(far - start) / way < exit->share) {
            *exit = (RimCrossing){(double)(far - start) / way, axis, far};
        }
    }
    return entry->share <= exit->share;
}

// A wall is rounded inward. Between two regions a level one gains, since only the other needs heights for its cells.
static Vertex crossing_vertex(const Cutting* cutting, Edge edge, RimCrossing crossing) {
    const int32_t other = 1 - crossing.axis;
    const int32_t way = grid_point_along(edge.to, crossing.axis) - grid_point_along(edge.from, crossing.axis);
    const int32_t rise = grid_point_along(edge.to, other) - grid_point_along(edge.from, other);
    const double aside = (double)((crossing.at - grid_point_along(edge.from, crossing.axis)) * rise) / way;
    const bool inward_is_up = (way > 0) == (crossing.axis == 0);
    const bool is_level = region_is_level(cutting->region);
    const bool is_wall = edge.across >= ACROSS_OPEN;
    const bool takes_sides = is_wall || is_level != region_is_level(&cutting->source->regions.items[edge.across]);
    const bool rounds_up = takes_sides && inward_is_up == (is_wall || !is_level);
    const int32_t along = grid_point_along(edge.from, other) + (rounds_up ? ceil_i(aside) : floor_i(aside));
    return (Vertex){.x = (int16_t)(crossing.axis == 0 ? crossing.at : along),
                    .z = (int16_t)(crossing.axis == 0 ? along : crossing.at)};
}

// Room must have been made. A point that the outline is at already only takes the new edge.
static void cutting_add(const Cutting* cutting, uint32_t first, Vertex vertex, uint16_t across) {
    Field* field = cutting->field;
    const uint32_t count = field->vertices.count;
    field->vertices.count -= count > first && vertices_coincide(&field->vertices.items[count - 1], &vertex);
    WEND_ASSERT(field->vertices.count < field->vertices.capacity);
    field->vertices.items[field->vertices.count++] =
        (Vertex){.x = vertex.x, .z = vertex.z, .twin = NO_INDEX, .across = across};
}

// Corners are numbered in the direction in which a region's are.
static Vertex window_corner(const Cutting* cutting, uint32_t number) {
    return (Vertex){.x = (int16_t)(number % 4 == 1 || number % 4 == 2 ? cutting->high[0] : cutting->low[0]),
                    .z = (int16_t)(number % 4 >= 2 ? cutting->high[1] : cutting->low[1])};
}

// How far a point of the window's rim is along it from another, in that direction.
static int32_t window_rim_distance(const Cutting* cutting, const Vertex* from, const Vertex* to) {
    const int32_t half = cutting->high[0] - cutting->low[0] + cutting->high[1] - cutting->low[1];
    int32_t places[2];
    for (uint32_t i = 0; i < 2; i++) {
        const Vertex* point = i == 0 ? from : to;
        const int32_t along = point->x - cutting->low[0] + point->z - cutting->low[1];
        places[i] = point->z == cutting->low[1] || point->x == cutting->high[0] ? along : 2 * half - along;
    }
    return (places[1] - places[0] + 2 * half) % (2 * half);
}

static bool cutting_region_holds(const Cutting* cutting, Vec2 point) {
    return wend__region_holds(cutting->source, cutting->region, vec2_scale(point, 1.0 / CELL_UNITS));
}

// Joins the vertices from `first` on into a loop.
static void cutting_close(const Cutting* cutting, uint32_t first) {
    Field* field = cutting->field;
    Vertex* vertices = field->vertices.items;
    field->vertices.count -= vertices_coincide(&vertices[first], &vertices[field->vertices.count - 1]);
    for (uint32_t i = first; i < field->vertices.count; i++) {
        vertices_join(vertices, i, i + 1 < field->vertices.count ? i + 1 : first);
    }
}

static bool outline_is_simple(const Field* field, uint32_t first) {
    const Vertex* vertices = field->vertices.items;
    int64_t twice_area = 0;
    for (const Vertex* a = &vertices[first]; a < vertices + field->vertices.count; a++) {
        twice_area += vertex_side(&vertices[first], a, &vertices[a->next]);
        for (const Vertex* b = &vertices[first]; b < vertices + field->vertices.count; b++) {
            if (a != b && (vertices_coincide(a, b) || vertex_is_within_edge(b, a, &vertices[a->next]) ||
                           edges_cross(a, &vertices[a->next], b, &vertices[b->next]))) {
                return false;
            }
        }
    }
    return twice_area > 0;
}

// Leads an outline that has come to the window's rim back along it. False if rounding has spoilt the outline.
static bool cutting_go_round(const Cutting* cutting, uint32_t first) {
    const Field* field = cutting->field;
    const Vertex start = field->vertices.items[first];
    for (;;) {
        int32_t left = window_rim_distance(cutting, &start, &field->vertices.items[field->vertices.count - 1]);
        int32_t best = 0;
        Vertex next = start;
        for (uint32_t i = 0; i < 4; i++) {
            const Vertex corner = window_corner(cutting, i);
            const int32_t distance = window_rim_distance(cutting, &start, &corner);
            next = distance < left && distance > best ? corner : next;
            best = distance < left && distance > best ? distance : best;
        }
        if (best == 0) {
            cutting_close(cutting, first);
            return outline_is_simple(field, first);
        }
        if (!cutting_region_holds(cutting, vertex_xz(&next))) {
            return false;
        }
        cutting_add(cutting, first, next, ACROSS_OPEN);
    }
}

// Traces the outline that begins where an edge leaves the window. False if rounding has spoilt it.
static bool cutting_trace(const Cutting* cutting, uint32_t edge_index, RimCrossing exit) {
    const uint32_t first = cutting->field->vertices.count;
    Edge edge = region_edge(cutting->source, cutting->region, edge_index);
    cutting_add(cutting, first, crossing_vertex(cutting, edge, exit), edge.across);
    RimCrossing entry;
    do {
        edge_index = (edge_index + 1) % cutting->region->corner_count;
        edge = region_edge(cutting->source, cutting->region, edge_index);
        cutting_add(cutting, first, (Vertex){.x = (int16_t)edge.from.x, .z = (int16_t)edge.from.z}, edge.across);
    } while (!edge_meets_window(cutting, edge, &entry, &exit));
    const Vertex end = crossing_vertex(cutting, edge, entry);
    const Vec2 middle = {(cutting->low[0] + cutting->high[0]) / 2.0, (cutting->low[1] + cutting->high[1]) / 2.0};
    if (vertices_coincide(&end, &cutting->field->vertices.items[first]) && cutting_region_holds(cutting, middle)) {
        return false; // the window is a hole that touches the rim
    }
    cutting_add(cutting, first, end, ACROSS_OPEN);
    return cutting_go_round(cutting, first);
}

// Makes the field's `vertices` the outlines of what is left of the region. False if rounding has spoilt one.
static bool cutting_find_outlines(const Cutting* cutting) {
    const Region* region = cutting->region;
    bool meets = false;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(cutting->source, region, i);
        RimCrossing entry;
        RimCrossing exit;
        if (edge_meets_window(cutting, edge, &entry, &exit)) {
            meets = true;
            if (!window_holds(cutting, edge.to) && !cutting_trace(cutting, i, exit)) {
                return false;
            }
        }
    }
    if (meets) {
        return true;
    }
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(cutting->source, region, i);
        cutting_add(cutting, 0, (Vertex){.x = (int16_t)edge.from.x, .z = (int16_t)edge.from.z}, edge.across);
    }
    cutting_close(cutting, 0);
    if (cutting_region_holds(cutting, (Vec2){cutting->low[0], cutting->low[1]})) {
        for (uint32_t i = 4; i > 0; i--) {
            cutting_add(cutting, region->corner_count, window_corner(cutting, i), ACROSS_OPEN);
        }
        cutting_close(cutting, region->corner_count);
    }
    return true;
}

// Makes a region of each convex loop. For now, `across` names a region of the source.
static bool cutting_store_loops(const Cutting* cutting) {
    Field* field = cutting->field;
    Tile* tile = &field->tile;
    Vertex* vertices = field->vertices.items;
    for (uint32_t first = 0; first < field->vertices.count; first++) {
        Region region = *cutting->region;
        region.first_corner = tile->corners.count;
        region.corner_count = 0;
        for (Vertex* vertex = &vertices[first]; !vertex->removed; vertex = &vertices[vertex->next]) {
            const Corner corner = {{(uint16_t)vertex->x, (uint16_t)vertex->z},
                                   vertex->twin != NO_INDEX ? (uint16_t)cutting->index : vertex->across};
            if (!ARRAY_PUSH(field->allocator, tile->corners, corner)) {
                return false;
            }
            vertex->removed = true;
            region.corner_count++;
        }
        if (region.corner_count > 0) {
            wend__region_find_bounds(tile, &region);
            if (!ARRAY_PUSH(field->allocator, tile->regions, region)) {
                return false;
            }
        }
    }
    return true;
}

static bool cutting_keep_region(const Cutting* cutting) {
    Field* field = cutting->field;
    Tile* tile = &field->tile;
    Region region = *cutting->region;
    if (!ARRAY_RESERVE_MORE(field->allocator, tile->corners, region.corner_count)) {
        return false;
    }
    memcpy(tile->corners.items + tile->corners.count, cutting->source->corners.items + region.first_corner,
           region.corner_count * sizeof(Corner));
    region.first_corner = tile->corners.count;
    tile->corners.count += region.corner_count;
    return ARRAY_PUSH(field->allocator, tile->regions, region);
}

static CutResult cutting_add_pieces(const Cutting* cutting) {
    Field* field = cutting->field;
    const Region* region = cutting->region;
    if (region->max.x * CELL_UNITS < cutting->low[0] || region->min.x * CELL_UNITS > cutting->high[0] ||
        region->max.z * CELL_UNITS < cutting->low[1] || region->min.z * CELL_UNITS > cutting->high[1]) {
        return cutting_keep_region(cutting) ? CUT_DONE : CUT_OUT_OF_MEMORY;
    }
    field->vertices.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->vertices, 7 * (uint64_t)region->corner_count)) {
        return CUT_OUT_OF_MEMORY;
    }
    if (!cutting_find_outlines(cutting)) {
        return CUT_TOO_FINE;
    }
    return wend__layer_split(field) && cutting_store_loops(cutting) ? CUT_DONE : CUT_OUT_OF_MEMORY;
}

// The region, from `first` up to `end`, that has an edge the other way. ACROSS_WALL if there is none.
static uint16_t tile_find_other_side(const Tile* tile, Edge edge, uint32_t first, uint32_t end) {
    for (uint32_t r = first; r < end; r++) {
        for (uint32_t i = 0; i < tile->regions.items[r].corner_count; i++) {
            const Edge back = region_edge(tile, &tile->regions.items[r], i);
            if (grid_point_equal(back.from, edge.to) && grid_point_equal(back.to, edge.from)) {
                return (uint16_t)r;
            }
        }
    }
    return ACROSS_WALL;
}

// `firsts` has the first piece of each region of the source, and then their count. False if an edge has no other side.
static bool tile_join_pieces(Tile* tile, const uint32_t* firsts) {
    for (const Region* region = tile->regions.items;
         region != NULL && region < tile->regions.items + tile->regions.count; region++) {
        for (uint32_t i = 0; i < region->corner_count; i++) {
            const Edge edge = region_edge(tile, region, i);
            if (edge.across < ACROSS_OPEN) {
                const uint16_t across = tile_find_other_side(tile, edge, firsts[edge.across], firsts[edge.across + 1]);
                tile->corners.items[region->first_corner + i].across = across;
                if (across == ACROSS_WALL) {
                    return false;
                }
            }
        }
    }
    return true;
}

// The layers stay as they are, though the window's part of them is no longer read.
static bool field_keep_heights(Field* field, const Tile* source) {
    Tile* tile = &field->tile;
    if (source->layers.count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(field->allocator, tile->layers, source->layers.count) ||
        !ARRAY_RESERVE(field->allocator, tile->heights, source->heights.count)) {
        return false;
    }
    memcpy(tile->layers.items, source->layers.items, source->layers.count * sizeof(Layer));
    memcpy(tile->heights.items, source->heights.items, source->heights.count);
    tile->layers.count = source->layers.count;
    tile->heights.count = source->heights.count;
    return true;
}

CutResult wend__field_keep_outside(Field* field, const Tile* source, const Zones* zones) {
    const int32_t cells[4] = {field->window.x0, field->window.z0, field->window.x1 + 1, field->window.z1 + 1};
    Cutting cutting = {.field = field, .source = source};
    for (uint32_t i = 0; i < 4; i++) {
        const int32_t cell = cells[i] - field->apron;
        (i < 2 ? cutting.low : cutting.high)[i % 2] = (cell - (cell == 0) + (cell == TILE_CELLS)) * CELL_UNITS;
    }
    Tile* tile = &field->tile;
    if (!field_keep_heights(field, source) ||
        !ARRAY_RESERVE(field->allocator, field->pending, (uint64_t)source->regions.count + 1)) {
        return CUT_OUT_OF_MEMORY;
    }
    for (field->pending.items[0] = 0; cutting.index < source->regions.count;) {
        cutting.region = &source->regions.items[cutting.index];
        const CutResult result = cutting_add_pieces(&cutting);
        if (result != CUT_DONE || tile->regions.count > MAX_TILE_REGIONS / 2) {
            return result != CUT_DONE ? result : CUT_TOO_FINE;
        }
        const Zone zone = zones->count > 0 ? zones->items[cutting.index] : (Zone){0};
        while ((field->has_zones || zones->count > 0) && field->region_zones.count < tile->regions.count) {
            if (!ARRAY_PUSH(field->allocator, field->region_zones, zone)) {
                return CUT_OUT_OF_MEMORY;
            }
        }
        field->pending.items[++cutting.index] = tile->regions.count;
    }
    field->kept_regions = tile->regions.count;
    field->kept_heights = tile->heights.count;
    return tile_join_pieces(tile, field->pending.items) ? CUT_DONE : CUT_TOO_FINE;
}
