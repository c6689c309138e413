// Recast's pipeline, in the order and with the settings of its demo's solo and tiled builds.
#include "tiles.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <atomic>

namespace {

// Cells. The demo starts at 32, which gives a town far more polygons to search.
constexpr int tile_side = 256;

struct Bake {
    const NavmeshDef* def;
    rcConfig config; // of the whole level
    std::vector<Tile> tiles;
    std::atomic<size_t> next_tile;
};

Owned<rcPolyMesh> trace_polygons(rcContext& context, const rcConfig& config, rcCompactHeightfield& open,
                                 bool monotone) {
    if (!monotone) {
        check(rcBuildDistanceField(&context, open), "build a distance field");
    }
    const auto build_regions = monotone ? rcBuildRegionsMonotone : rcBuildRegions;
    check(build_regions(&context, open, config.borderSize, config.minRegionArea, config.mergeRegionArea),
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
    const Owned<rcPolyMesh> polygons = trace_polygons(context, config, *open, bake.def->monotone);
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
    const rcConfig config = level_config(*def, def->tiled ? tile_side : 0);
    Bake bake{def, config, cut_into_tiles(*def->soup, config), {0}};
    if (def->jobs.run != nullptr) {
        def->jobs.run(bake_tiles, &bake, def->jobs.thread_count, def->jobs.context);
    } else {
        bake_tiles(0, &bake);
    }
    auto* navmesh = new Navmesh;
    if (def->tiled) {
        init_tiled(navmesh->mesh, config, bake.tiles.size());
    }
    for (const Tile& tile : bake.tiles) {
        if (tile.data != nullptr) {
            add_tile(*navmesh, tile, def->tiled);
        }
    }
    check(navmesh->info.polygon_count > 0, "find anything walkable");
    return navmesh;
}
