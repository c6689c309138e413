// Detour's searches, and the table of functions that the C side calls.
#include "navmesh.hpp"

#include <DetourCommon.h>

#include <algorithm>

namespace {

constexpr uint32_t default_nodes = 2048;
constexpr uint32_t default_corridor = 256;
constexpr uint32_t most_nodes = 65535; // a node's index has 16 bits

// Fills the query's corners, and returns how many there are: 0 unless they reach the goal.
size_t find_corners(NavmeshQuery& query, wend_vec3 from, wend_vec3 to, int options) {
    const Spot start = find_spot(query, from);
    const Spot goal = find_spot(query, to);
    const int length = find_corridor(query, start, goal);
    if (length == 0) {
        return 0;
    }
    int count = 0;
    const dtStatus status = query.detour.findStraightPath(
        &start.position.x, &goal.position.x, query.corridor.data(), length, &query.corners[0].x, nullptr,
        query.corner_polygons.data(), &count, static_cast<int>(query.corners.size()), options);
    return status == DT_SUCCESS ? static_cast<size_t>(count) : 0;
}

// With a corner at every polygon's edge, each height takes one call. Detour's demo also moves along the surface.
Polyline find_draped_path(NavmeshQuery* query, wend_vec3 from, wend_vec3 to, float spacing) {
    const size_t count = find_corners(*query, from, to, DT_STRAIGHTPATH_ALL_CROSSINGS);
    query->draped.clear();
    float along = spacing; // metres from the present corner to the next height
    for (size_t i = 0; i < count; i++) {
        const wend_vec3 corner = query->corners[i];
        const wend_vec3 next = query->corners[std::min(i + 1, count - 1)];
        const float length = dtVdist2D(&corner.x, &next.x);
        query->draped.push_back(corner);
        while (along < length) {
            wend_vec3 point;
            dtVlerp(&point.x, &corner.x, &next.x, along / length);
            query->detour.getPolyHeight(query->corner_polygons[i], &point.x, &point.y);
            query->draped.push_back(point);
            along += spacing;
        }
        along -= length;
    }
    return {query->draped.data(), static_cast<uint32_t>(query->draped.size())};
}

bool nearest(NavmeshQuery* query, wend_vec3 point, wend_vec3* place) {
    const Spot spot = find_spot(*query, point);
    *place = spot.position;
    return spot.polygon != 0;
}

} // namespace

NavmeshQuery* create_query(const Navmesh* navmesh, Buffers buffers) {
    // Every search clears a table as large as the pool, so a small level keeps a small one.
    const uint32_t ample = std::clamp(2 * navmesh->info.polygon_count, default_nodes, most_nodes);
    const uint32_t room = buffers == BUFFERS_AMPLE ? ample : default_corridor;
    auto* query = new NavmeshQuery;
    query->corridor.resize(room);
    query->corners.resize(room);
    query->corner_polygons.resize(room);
    const uint32_t nodes = buffers == BUFFERS_AMPLE ? ample : default_nodes;
    if (dtStatusFailed(query->detour.init(&navmesh->mesh, static_cast<int>(nodes)))) {
        die(EXIT_NEGATIVE, "Detour could not create a query");
    }
    return query;
}

Spot find_spot(const NavmeshQuery& query, wend_vec3 point) {
    const wend_vec3 reach = {1, 1, 1}; // as wend's
    Spot spot{};
    query.detour.findNearestPoly(&point.x, &reach.x, &query.filter, &spot.polygon, &spot.position.x);
    return spot;
}

int find_corridor(NavmeshQuery& query, const Spot& from, const Spot& to) {
    int length = 0;
    query.detour.findPath(from.polygon, to.polygon, &from.position.x, &to.position.x, &query.filter,
                          query.corridor.data(), &length, static_cast<int>(query.corridor.size()));
    return length > 0 && query.corridor[static_cast<size_t>(length) - 1] == to.polygon ? length : 0;
}

Polyline find_path(NavmeshQuery* query, wend_vec3 from, wend_vec3 to) {
    return {query->corners.data(), static_cast<uint32_t>(find_corners(*query, from, to, 0))};
}

const Recast recast_peer = {
    .bake = bake_navmesh,
    .destroy = [](Navmesh* navmesh) { delete navmesh; },
    .get_info = [](const Navmesh* navmesh) { return navmesh->info; },
    .create_query = create_query,
    .destroy_query = [](NavmeshQuery* query) { delete query; },
    .nearest = nearest,
    .find_path = find_path,
    .find_draped_path = find_draped_path,
    .draw_connected_pairs = draw_connected_pairs,
    .measure_crowd_bytes = measure_crowd_bytes,
    .time_rush = time_rush,
    .create_tile_cache = create_tile_cache,
};
