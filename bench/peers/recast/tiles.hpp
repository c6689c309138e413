// The first stages of Recast's pipeline, which a navmesh and a tile cache share.
#ifndef WEND_BENCH_TILES_HPP
#define WEND_BENCH_TILES_HPP

#include "navmesh.hpp"

#include <Recast.h>

#include <memory>

template <typename T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Tile {
    int x = 0, z = 0;
    std::vector<Triangle> triangles;
    unsigned char* data = nullptr; // null where nothing is walkable
    int bytes = 0;
};

// Dies unless a stage succeeded.
void check(bool succeeded, const char* stage);

// The demo's settings. `tile_side` is in cells, and 0 bakes in one piece.
rcConfig level_config(const NavmeshDef& def, int tile_side);
rcConfig tile_config(rcConfig config, const Tile& tile);

// Gives each tile the triangles that may touch it or its border.
std::vector<Tile> cut_into_tiles(const Soup& soup, const rcConfig& config);

// Where the body can stand in a tile that has triangles.
Owned<rcCompactHeightfield> voxelise(rcContext& context, const rcConfig& config, const Tile& tile);

void init_tiled(dtNavMesh& mesh, const rcConfig& config, size_t tile_count);

#endif
