// What the files round Recast and Detour share.
#ifndef WEND_BENCH_NAVMESH_HPP
#define WEND_BENCH_NAVMESH_HPP

extern "C" {
#include "peers/peers.h"
}

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <vector>

struct Navmesh {
    dtNavMesh mesh;
    NavmeshInfo info{};
};

struct NavmeshQuery {
    dtNavMeshQuery detour;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<wend_vec3> corners;
    std::vector<dtPolyRef> corner_polygons; // the polygon that the path enters at each corner
    std::vector<wend_vec3> draped;
};

// A place on a navmesh. Its polygon is 0 if there is none.
struct Spot {
    dtPolyRef polygon;
    wend_vec3 position;
};

// These are described with the table that holds them, in peers.h.
Navmesh* bake_navmesh(const NavmeshDef* def);
NavmeshQuery* create_query(const Navmesh* navmesh, Buffers buffers);
Changer create_tile_cache(const NavmeshDef* def);
void draw_connected_pairs(const NavmeshQuery* query, uint64_t seed, Ends* pairs, uint32_t count);
Polyline find_path(NavmeshQuery* query, wend_vec3 from, wend_vec3 to);
uint64_t measure_crowd_bytes(uint32_t count);
CrowdRush time_rush(Navmesh* navmesh, const Ends* trips, uint32_t count, uint32_t frame_count);

Spot find_spot(const NavmeshQuery& query, wend_vec3 point);

// Fills the query's corridor, and returns its length: 0 unless it reaches the goal.
int find_corridor(NavmeshQuery& query, const Spot& from, const Spot& to);

#endif
