// Recast's pipeline, in the order and with the settings of its demo's solo and tiled builds.
#include "navmesh.hpp"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <memory>
#include <numeric>

namespace {

// Cells. The demo starts at 32, which gives a town far more polygons to search.
constexpr int tile_side = 256;

// Of a polygon reference's 32 bits, those that the tile and the polygon share.
constexpr unsigned reference_bits = 22;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Tile {
    int x = 0, z = 0;
    std::vector<Triangle> triangles;
    unsigned char* data = nullptr; // null where nothing is walkable
    int bytes = 0;
};

struct Bake {
    const NavmeshDef* def;
    rcConfig config; // of the whole level
    std::vector<Tile> tiles;
    std::atomic<size_t> next_tile;
};

void check(bool succeeded, const char* stage) {
    if (!succeeded) {
        die(EXIT_NEGATIVE, "Recast could not %s", stage);
    }
}

rcConfig level_config(const NavmeshDef& def) {
    const float rounding = 1e-3F; // so that a whole number of cells is not taken for one more or less
    rcConfig config{};
    config.cs = def.cell;
    config.ch = def.cell * 2 / 3;
    config.walkableSlopeAngle = def.body.slope;
    config.walkableHeight = static_cast<int>(std::ceil(def.body.height / config.ch - rounding));
    config.walkableClimb = static_cast<int>(std::floor(def.body.step / config.ch + rounding));
    config.walkableRadius = static_cast<int>(std::ceil(def.body.radius / config.cs - rounding));
    config.maxEdgeLen = static_cast<int>(12 / config.cs);
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = def.tiled ? tile_side : 0;
    config.borderSize = def.tiled ? config.walkableRadius + 3 : 0;
    rcVcopy(config.bmin, &def.soup->bounds.min.x);
    rcVcopy(config.bmax, &def.soup->bounds.max.x);
    config.bmax[1] += config.ch; // or the highest floor can round to outside
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

rcConfig tile_config(rcConfig config, const Tile& tile) {
    if (config.tileSize > 0) {
        config.width = config.height = config.tileSize + 2 * config.borderSize;
        config.bmin[0] += static_cast<float>(tile.x * config.tileSize - config.borderSize) * config.cs;
        config.bmin[2] += static_cast<float>(tile.z * config.tileSize - config.borderSize) * config.cs;
        config.bmax[0] = config.bmin[0] + static_cast<float>(config.width) * config.cs;
        config.bmax[2] = config.bmin[2] + static_cast<float>(config.height) * config.cs;
    }
    return config;
}

// Gives each tile the triangles that may touch it or its border.
std::vector<Tile> cut_into_tiles(const Soup& soup, const rcConfig& config) {
    const int side = config.tileSize > 0 ? config.tileSize : std::max(config.width, config.height);
    const int columns = (config.width + side - 1) / side;
    const int rows = (config.height + side - 1) / side;
    const auto tile_at = [&](float metres, int margin, int count) {
        return std::clamp((static_cast<int>(metres / config.cs) + margin) / side, 0, count - 1);
    };
    std::vector<Tile> tiles;
    tiles.reserve(static_cast<size_t>(columns) * static_cast<size_t>(rows));
    for (int i = 0; i < columns * rows; i++) {
        tiles.push_back({i % columns, i / columns, {}});
    }
    const int margin = config.borderSize + 1;
    for (const Triangle* triangle = soup.triangles; triangle < soup.triangles + soup.count; triangle++) {
        const auto [west, east] = std::minmax({triangle->a.x, triangle->b.x, triangle->c.x});
        const auto [north, south] = std::minmax({triangle->a.z, triangle->b.z, triangle->c.z});
        const int last_x = tile_at(east - config.bmin[0], margin, columns);
        const int last_z = tile_at(south - config.bmin[2], margin, rows);
        for (int z = tile_at(north - config.bmin[2], -margin, rows); z <= last_z; z++) {
            for (int x = tile_at(west - config.bmin[0], -margin, columns); x <= last_x; x++) {
                const int index = z * columns + x;
                tiles[static_cast<size_t>(index)].triangles.push_back(*triangle);
            }
        }
    }
    return tiles;
}

Owned<rcCompactHeightfield> voxelise(rcContext& context, const rcConfig& config, const Tile& tile) {
    const int count = static_cast<int>(tile.triangles.size());
    const float* vertices = &tile.triangles[0].a.x;
    std::vector<int> indices(3 * tile.triangles.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(tile.triangles.size());
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, vertices, 3 * count, indices.data(), count,
                            areas.data());

    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    check(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                              config.ch),
          "create a heightfield");
    check(rcRasterizeTriangles(&context, vertices, areas.data(), count, *solid, config.walkableClimb), "rasterise");
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);

    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    check(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *open), "compact");
    check(rcErodeWalkableArea(&context, config.walkableRadius, *open), "erode");
    return open;
}

Owned<rcPolyMesh> trace_polygons(rcContext& context, const rcConfig& config, rcCompactHeightfield& open) {
    check(rcBuildDistanceField(&context, open), "build a distance field");
    check(rcBuildRegions(&context, open, config.borderSize, config.minRegionArea, config.mergeRegionArea),
          "build regions");
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    check(rcBuildContours(&context, open, config.maxSimplificationError, config.maxEdgeLen, *contours),
          "trace contours");
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (contours->nconts > 0) {
        check(rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons), "build polygons");
        std::fill_n(polygons->flags, polygons->npolys, 1); // a filter passes no polygon without a flag
    }
    return polygons;
}

void pack_tile(const wend_body& body, const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, Tile& tile) {
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = body.height;
    params.walkableRadius = body.radius;
    params.walkableClimb = body.step;
    params.tileX = tile.x;
    params.tileY = tile.z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    check(dtCreateNavMeshData(&params, &tile.data, &tile.bytes), "pack a tile");
}

void bake_tile(const Bake& bake, Tile& tile) {
    if (tile.triangles.empty()) {
        return;
    }
    rcContext context(false); // no log, and no timers
    const rcConfig config = tile_config(bake.config, tile);
    const Owned<rcCompactHeightfield> open = voxelise(context, config, tile);
    const Owned<rcPolyMesh> polygons = trace_polygons(context, config, *open);
    if (polygons->npolys > 0) {
        const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        check(rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist, config.detailSampleMaxError,
                                    *detail),
              "build the detail mesh");
        pack_tile(bake.def->body, *polygons, *detail, tile);
    }
}

void bake_tiles(uint32_t /*task*/, void* data) {
    Bake& bake = *static_cast<Bake*>(data);
    for (size_t i = bake.next_tile++; i < bake.tiles.size(); i = bake.next_tile++) {
        bake_tile(bake, bake.tiles[i]);
    }
}

void init_tiled(dtNavMesh& mesh, const Bake& bake) {
    const unsigned tile_bits = dtIlog2(dtNextPow2(static_cast<unsigned>(bake.tiles.size())));
    dtNavMeshParams params{};
    rcVcopy(params.orig, bake.config.bmin);
    params.tileWidth = params.tileHeight = static_cast<float>(bake.config.tileSize) * bake.config.cs;
    params.maxTiles = 1 << tile_bits;
    params.maxPolys = 1 << (reference_bits - tile_bits);
    check(dtStatusSucceed(mesh.init(&params)), "make room for the tiles");
}

// The navmesh takes over the tile's data.
void add_tile(Navmesh& navmesh, const Tile& tile, bool tiled) {
    dtNavMesh& mesh = navmesh.mesh;
    check(dtStatusSucceed(tiled ? mesh.addTile(tile.data, tile.bytes, DT_TILE_FREE_DATA, 0, nullptr)
                                : mesh.init(tile.data, tile.bytes, DT_TILE_FREE_DATA)),
          "add a tile");
    const int polygon_count = mesh.getTileAt(tile.x, tile.z, 0)->header->polyCount;
    check(polygon_count <= mesh.getParams()->maxPolys, "number a tile's polygons");
    navmesh.info.polygon_count += static_cast<uint32_t>(polygon_count);
    navmesh.info.bytes += static_cast<uint64_t>(tile.bytes);
}

} // namespace

Navmesh* bake_navmesh(const NavmeshDef* def) {
    const rcConfig config = level_config(*def);
    Bake bake{def, config, cut_into_tiles(*def->soup, config), {0}};
    if (def->jobs.run != nullptr) {
        def->jobs.run(bake_tiles, &bake, def->jobs.thread_count, def->jobs.context);
    } else {
        bake_tiles(0, &bake);
    }
    auto* navmesh = new Navmesh;
    if (def->tiled) {
        init_tiled(navmesh->mesh, bake);
    }
    for (const Tile& tile : bake.tiles) {
        if (tile.data != nullptr) {
            add_tile(*navmesh, tile, def->tiled);
        }
    }
    check(navmesh->info.polygon_count > 0, "find anything walkable");
    return navmesh;
}
