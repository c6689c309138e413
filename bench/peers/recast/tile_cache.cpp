// DetourTileCache with its demo's settings, but with layers that are not compressed, which is faster.
#include "tiles.hpp"

#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace {

constexpr int tile_side = 48; // cells

struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override {
        return size;
    }
    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int room,
                      int* written) override {
        return decompress(from, size, to, room, written);
    }
    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                        int* written) override {
        if (size > room) {
            return DT_FAILURE | DT_BUFFER_TOO_SMALL;
        }
        std::memcpy(to, from, static_cast<size_t>(size));
        *written = size;
        return DT_SUCCESS;
    }
};

// A tile's scratch memory, all given back at once.
class Arena : public dtTileCacheAlloc {
    std::vector<std::max_align_t> blocks = std::vector<std::max_align_t>(1 << 15);
    size_t used = 0;

    void reset() override {
        used = 0;
    }
    void* alloc(const size_t size) override {
        const size_t first = used;
        used += size / sizeof blocks[0] + 1;
        return used <= blocks.size() ? &blocks[first] : nullptr;
    }
    void free(void* /*block*/) override {
    }
};

// A filter passes no polygon without a flag.
struct Flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/, unsigned short* flags) override {
        std::fill_n(flags, params->polyCount, 1);
    }
};

struct Game {
    Copier copier;
    Arena arena;
    Flagger flagger;
    dtTileCache cache;
    Navmesh navmesh;
    std::unique_ptr<NavmeshQuery> query;
    dtObstacleRef crate = 0;
};

Tile pack_layer(Copier& copier, const Tile& tile, const rcHeightfieldLayer& layer, int index) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = tile.x;
    header.ty = tile.z;
    header.tlayer = index;
    rcVcopy(header.bmin, layer.bmin);
    rcVcopy(header.bmax, layer.bmax);
    header.hmin = static_cast<uint16_t>(layer.hmin);
    header.hmax = static_cast<uint16_t>(layer.hmax);
    header.width = static_cast<uint8_t>(layer.width);
    header.height = static_cast<uint8_t>(layer.height);
    header.minx = static_cast<uint8_t>(layer.minx);
    header.maxx = static_cast<uint8_t>(layer.maxx);
    header.miny = static_cast<uint8_t>(layer.miny);
    header.maxy = static_cast<uint8_t>(layer.maxy);
    Tile packed{tile.x, tile.z, {}};
    check(dtStatusSucceed(dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas, layer.cons, &packed.data,
                                                &packed.bytes)),
          "pack a layer");
    return packed;
}

// To a tile cache, each storey of a tile is a tile of its own.
std::vector<Tile> bake_layers(Copier& copier, const Soup& soup, const rcConfig& level) {
    rcContext context(false); // no log, and no timers
    std::vector<Tile> packed;
    for (const Tile& tile : cut_into_tiles(soup, level)) {
        if (tile.triangles.empty()) {
            continue;
        }
        const Owned<rcCompactHeightfield> open = voxelise(context, tile_config(level, tile), tile);
        const Owned<rcHeightfieldLayerSet> set(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        check(rcBuildHeightfieldLayers(&context, *open, level.borderSize, level.walkableHeight, *set), "build layers");
        for (int i = 0; i < set->nlayers; i++) {
            packed.push_back(pack_layer(copier, tile, set->layers[i], i));
        }
    }
    return packed;
}

void init_cache(Game& game, const wend_body& body, const rcConfig& config, size_t layer_count) {
    dtTileCacheParams params{};
    rcVcopy(params.orig, config.bmin);
    params.cs = config.cs;
    params.ch = config.ch;
    params.width = params.height = config.tileSize;
    params.walkableHeight = body.height;
    params.walkableRadius = body.radius;
    params.walkableClimb = body.step;
    params.maxSimplificationError = config.maxSimplificationError;
    params.maxTiles = static_cast<int>(layer_count);
    params.maxObstacles = 1; // every update scans them all
    check(dtStatusSucceed(game.cache.init(&params, &game.arena, &game.copier, &game.flagger)), "create a tile cache");
}

// An update rebuilds one layer.
void catch_up(Game& game) {
    for (bool done = false; !done;) {
        check(dtStatusSucceed(game.cache.update(0, &game.navmesh.mesh, &done)), "update its tile cache");
    }
}

// The cache cuts out just the box that it is given, so that is grown by the body's radius, and down into the ground.
void block(void* state, const wend_box* box) {
    Game& game = *static_cast<Game*>(state);
    const float radius = game.cache.getParams()->walkableRadius;
    const wend_vec3 half = {box->size.x / 2 + radius, box->size.y / 2 + radius, box->size.z / 2 + radius};
    wend_bounds bounds;
    rcVsub(&bounds.min.x, &box->center.x, &half.x);
    rcVadd(&bounds.max.x, &box->center.x, &half.x);
    check(dtStatusSucceed(game.cache.addBoxObstacle(&bounds.min.x, &bounds.max.x, &game.crate)), "add an obstacle");
    catch_up(game);
}

void clear(void* state) {
    Game& game = *static_cast<Game*>(state);
    check(dtStatusSucceed(game.cache.removeObstacle(game.crate)), "remove an obstacle");
    catch_up(game);
}

Polyline find_cached_path(void* state, wend_vec3 from, wend_vec3 to) {
    return find_path(static_cast<Game*>(state)->query.get(), from, to);
}

} // namespace

Changer create_tile_cache(const NavmeshDef* def) {
    auto* game = new Game;
    const rcConfig config = level_config(*def, tile_side);
    const std::vector<Tile> layers = bake_layers(game->copier, *def->soup, config);
    init_cache(*game, def->body, config, layers.size());
    init_tiled(game->navmesh.mesh, config, layers.size());
    for (const Tile& layer : layers) {
        dtCompressedTileRef added = 0;
        check(dtStatusSucceed(game->cache.addTile(layer.data, layer.bytes, DT_COMPRESSEDTILE_FREE_DATA, &added)) &&
                  dtStatusSucceed(game->cache.buildNavMeshTile(added, &game->navmesh.mesh)),
              "add a layer");
    }
    game->query.reset(create_query(&game->navmesh, BUFFERS_DEFAULT));
    return {
        .name = "DetourTileCache",
        .state = game,
        .prepare = nullptr,
        .block = block,
        .clear = clear,
        .step = nullptr,
        .find_path = find_cached_path,
        .destroy = [](void* state) { delete static_cast<Game*>(state); },
    };
}
