// The table of one tile: its nodes, and a flood from each of them.
#include "base/bytes.h"
#include "base/sort.h"
#include "nav/ledges.h"
#include "tables/build.h"

enum {

    MAX_LEAF_ARRIVALS = 1 << 20,
};

// The keys of link edges have this bit. A link's also has its index, and a ledge's has its tile's place and its number.
#define LINK_KEY 0x8000000000000000U

static bool node_goes_before(const KeyedNode* a, const KeyedNode* b) {
    return a->key < b->key;
}

DEFINE_SORT(keyed_nodes_sort, KeyedNode, node_goes_before)

// A portal's node is at its middle. More nodes on a long portal would shorten paths by 0.4%, at twice the memory and
// half as much time again. It is named by the tile to the west or north, the side of that, the place and the regions.
static bool leaf_add_portal(TableBuilder* builder, const Tile* tile, uint32_t region, Exit exit) {
    const wend_navgrid* grid = builder->flood.grid;
    const Portal* portal = &tile->portals.items[exit];
    const Tile* other = &grid->tiles.items[portal->tile];
    const bool along_x = other->x == tile->x;
    const bool is_first = other->x > tile->x || other->z > tile->z;
    const GridPoint at = {(uint16_t)((portal->left.x + portal->right.x) / 2),
                          (uint16_t)((portal->left.z + portal->right.z) / 2)};
    const uint64_t side = (uint64_t)tile_place(grid, is_first ? tile : other) << 1U | along_x;
    const uint64_t regions = is_first ? region << 16U | portal->region : (uint32_t)portal->region << 16U | region;
    const uint64_t key = (side << 14U | (along_x ? at.x : at.z)) << 32U | regions;
    return ARRAY_PUSH(builder->allocator, builder->nodes, (KeyedNode){key, {at, (uint16_t)region, exit}});
}

// Adds a node if a link edge leads into the builder's tile or out of it.
static bool leaf_add_link_edge(TableBuilder* builder, const LinkEdge* edge, uint64_t name, uint32_t exit) {
    const uint32_t index = builder->flood.tile;
    const bool leaves = edge->from.region.tile == index;
    if (!edge->usable || leaves == (edge->to.region.tile == index)) {
        return true;
    }
    const Location* end = leaves ? &edge->from : &edge->to;
    const LeafNode node = {grid_point_at(tile_local(&builder->flood.grid->tiles.items[index], end->at)),
                           (uint16_t)end->region.region, leaves ? (Exit)exit : (Exit)NO_EXIT};
    return ARRAY_PUSH(builder->allocator, builder->nodes, (KeyedNode){LINK_KEY | name, node});
}

static bool leaf_add_link_edges(TableBuilder* builder, const Tile* tile) {
    const wend_navgrid* grid = builder->flood.grid;
    const TileNote* note = navgrid_note(grid, builder->flood.tile);
    bool ok = true;
    for (uint32_t i = 0; note->first_link_edge + note->landings != 0 && i < grid->live->link_edges.count && ok; i++) {
        ok = leaf_add_link_edge(builder, &grid->live->link_edges.items[i], i, EXIT_LINK + i);
    }
    const TileSpan span = tile_ledge_span(tile);
    for (uint32_t place = 0; place < span.width * span.depth && navgrid_has_ledges(grid); place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        for (uint32_t i = 0; index != NO_INDEX && i < grid->tiles.items[index].ledges.count && ok; i++) {
            const Tile* other = &grid->tiles.items[index];
            ok = leaf_add_link_edge(builder, &other->ledges.items[i],
                                    ((uint64_t)tile_place(grid, other) + 1) << 32U | i, other->portals.count + i);
        }
    }
    return ok;
}

// Lists the nodes in the order of their keys. `*directed` is set if any way in the tile may lead one way only.
static bool leaf_list_nodes(TableBuilder* builder, const Tile* tile, bool* directed) {
    builder->nodes.count = 0;
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        const Region* region = &tile->regions.items[r];
        for (uint32_t i = region->first_portal; i < region->first_portal + region->portal_count; i++) {
            if (tile->portals.items[i].tile != builder->flood.tile && !leaf_add_portal(builder, tile, r, (Exit)i)) {
                return false;
            }
        }
    }
    const uint32_t on_portals = builder->nodes.count;
    if (!leaf_add_link_edges(builder, tile)) {
        return false;
    }
    *directed = builder->nodes.count > on_portals || tile->ledges.count > 0 ||
                navgrid_note(builder->flood.grid, builder->flood.tile)->first_link_edge != 0;
    keyed_nodes_sort(builder->nodes.items, builder->nodes.count);
    return true;
}

static void leaf_flood_from(TileFlood* flood, Table* leaf, uint32_t index) {
    const LeafNode* nodes = leaf_nodes(leaf);
    const bool enters =
        nodes[index].exit == NO_EXIT || nodes[index].exit < flood->grid->tiles.items[flood->tile].portals.count;
    wend__flood_run(flood, nodes[index].region, grid_point_xz(nodes[index].at));
    Cost* costs = TABLE_ARRAY(Cost, leaf, sizeof *leaf) + (size_t)index * leaf->count;
    for (uint32_t i = 0; i < leaf->count; i++) {
        costs[i] = enters ? flood_cost_of_node(flood, &nodes[i]) : (Cost)NO_COST;
    }
    Arrival* arrivals =
        TABLE_ARRAY(Arrival, leaf, leaf->parts + leaf->count * sizeof *nodes) + (size_t)index * flood->regions.count;
    for (uint32_t i = 0; i < flood->regions.count; i++) {
        const FloodRegion* region = &flood->regions.items[i];
        arrivals[i] = (Arrival){.entry = NO_EXIT, .cost = NO_COST};
        if (enters && region->state == FLOOD_CLOSED) {
            const Vec2 apex = region->funnel.apex;
            arrivals[i] = (Arrival){region->parent,
                                    region->entry,
                                    cost_round(region->before + region->price * region->funnel.distance),
                                    {(uint8_t)(apex.x + 0.5), (uint8_t)(apex.z + 0.5)}};
        }
    }
}

// Two floods may disagree a little about one way.
static void leaf_make_symmetric(Table* leaf) {
    Cost* costs = TABLE_ARRAY(Cost, leaf, sizeof *leaf);
    const size_t count = leaf->count;
    for (size_t i = 1; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            costs[i * count + k] = costs[k * count + i] = (Cost)max_u(costs[i * count + k], costs[k * count + i]);
        }
    }
}

static uint64_t leaf_hash(const Table* leaf) {
    const uint16_t* words = TABLE_ARRAY(const uint16_t, leaf, leaf->parts);
    uint64_t hash = leaf->output;
    for (size_t i = 0; i < 4 * (size_t)leaf->count; i++) {
        hash = hash_mix(hash, words[i]);
    }
    const Arrival* arrivals = leaf_arrivals(leaf, 0);
    for (size_t i = 0; i < (size_t)leaf->count * leaf->half_counts[0]; i++) {
        const Arrival arrival = arrivals[i];
        const uint32_t way = (uint32_t)arrival.parent << 16U | arrival.entry;
        hash = hash_mix(hash, (uint64_t)way << 32U | (uint32_t)arrival.cost << 16U | (uint32_t)arrival.corner.x << 8U |
                                  arrival.corner.z);
    }
    return hash;
}

bool wend__table_make_leaf(TableBuilder* builder, const wend_navgrid* grid, Metric metric, Block block, Table** table) {
    const uint32_t index = navgrid_tile_at(grid, block.span.x, block.span.z);
    *table = NULL;
    if (index == NO_INDEX) {
        return true;
    }
    const Tile* tile = &grid->tiles.items[index];
    bool directed = false;
    if (!wend__flood_prepare(&builder->flood, builder->allocator, grid, metric, index) ||
        !leaf_list_nodes(builder, tile, &directed)) {
        return false;
    }
    const bool fits = builder->nodes.count <= MAX_TABLE_NODES && tile->portals.count + tile->ledges.count < NO_EXIT &&
                      (uint64_t)builder->nodes.count * tile->regions.count <= MAX_LEAF_ARRIVALS;
    const uint16_t count = fits ? (uint16_t)builder->nodes.count : 0;
    if (fits && count == 0) {
        return true;
    }
    const Table shape = {.second = tile_place(grid, tile),
                         .count = count,
                         .border_count = count,
                         .half_counts = {(uint16_t)tile->regions.count},
                         .widest = fits ? 0 : MAX_TABLE_NODES + 1,
                         .is_leaf = true};
    Table* leaf = wend__table_allocate(builder->allocator, shape,
                                       count * (sizeof(LeafNode) + tile->regions.count * sizeof(Arrival)), directed);
    if (leaf == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        TABLE_ARRAY(LeafNode, leaf, leaf->parts)[i] = builder->nodes.items[i].node;
        TABLE_ARRAY(uint64_t, leaf, leaf->keys)[i] = builder->nodes.items[i].key;
    }
    for (uint32_t i = 0; i < count; i++) {
        leaf_flood_from(&builder->flood, leaf, i);
    }
    if (!directed) {
        leaf_make_symmetric(leaf);
    }
    wend__table_seal(leaf);
    leaf->input = leaf_hash(leaf);
    *table = leaf;
    return true;
}
