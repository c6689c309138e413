#include "tiles.hpp"

#include <DetourCommon.h>

#include <algorithm>
#include <cmath>
#include <numeric>

void check(bool succeeded, const char* stage) {
    if (!succeeded) {
        die(EXIT_NEGATIVE, "Recast could not %s", stage);
    }
}

rcConfig level_config(const NavmeshDef& def, int tile_side) {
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
    config.tileSize = tile_side;
    config.borderSize = tile_side > 0 ? config.walkableRadius + 3 : 0;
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

void init_tiled(dtNavMesh& mesh, const rcConfig& config, size_t tile_count) {
    const unsigned reference_bits = 22; // of a polygon reference's 32, those that the tile and the polygon share
    const unsigned tile_bits = dtIlog2(dtNextPow2(static_cast<unsigned>(tile_count)));
    dtNavMeshParams params{};
    rcVcopy(params.orig, config.bmin);
    params.tileWidth = params.tileHeight = static_cast<float>(config.tileSize) * config.cs;
    params.maxTiles = 1 << tile_bits;
    params.maxPolys = 1 << (reference_bits - tile_bits);
    check(dtStatusSucceed(mesh.init(&params)), "make room for the tiles");
}
