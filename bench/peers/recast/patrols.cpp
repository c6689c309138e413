#include "patrols.hpp"

#include <cmath>

namespace {

// Adds nothing, and returns false, if Detour has no path.
bool add_stretch(NavmeshQuery& query, const Spot& from, const Spot& to, DetourPatrol& patrol) {
    const Polyline path = find_path(&query, from.position, to.position);
    if (path.count == 0) {
        return false;
    }
    for (uint32_t i = 1; i < path.count; i++) {
        patrol.corners.push_back({path.points[i], static_cast<uint32_t>(patrol.stretches.size())});
    }
    patrol.length += length_in_plan(path);
    const int length = find_corridor(query, from, to);
    patrol.stretches.push_back({to, {query.corridor.begin(), query.corridor.begin() + length}});
    return true;
}

// The ring through those stops that Detour can reach from the first.
DetourPatrol plan_ring(NavmeshQuery& query, const Patrol& patrol, uint32_t first) {
    DetourPatrol ring;
    Spot last = find_spot(query, patrol.stops[first].position);
    for (uint32_t i = 1; i <= PATROL_STOPS; i++) {
        const Spot stop = find_spot(query, patrol.stops[(first + i) % PATROL_STOPS].position);
        if (add_stretch(query, last, stop, ring)) {
            last = stop;
        }
    }
    return ring;
}

DetourPatrol plan_patrol(NavmeshQuery& query, const Patrol& patrol) {
    for (uint32_t first = 0; first < PATROL_STOPS; first++) {
        DetourPatrol ring = plan_ring(query, patrol, first);
        if (2 * ring.stretches.size() > PATROL_STOPS) {
            return ring;
        }
    }
    die(EXIT_NEGATIVE, "Detour cannot connect most of a patrol's stops");
}

} // namespace

DetourTown plan_town(const Workload& workload) {
    const wend_navgrid_info info = wend_navgrid_get_info(workload.navgrid);
    const NavmeshDef def = {&workload.site.soup, info.body, info.cell, false, {}, false};
    DetourTown town;
    town.navmesh.reset(bake_navmesh(&def));
    town.query.reset(create_query(town.navmesh.get(), BUFFERS_DEFAULT));
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        town.patrols.push_back(plan_patrol(*town.query, workload.patrols[i]));
    }
    return town;
}

Start find_start(const DetourTown& town, const Walker& walker) {
    const DetourPatrol& patrol = town.patrols[walker.patrol];
    double left = std::fmod(walker.start_distance, patrol.length);
    wend_vec3 from = patrol.corners.back().position;
    for (uint32_t corner = 0;; corner++) {
        const wend_vec3 to = patrol.corners[corner].position;
        const double leg = distance_in_plan(from, to);
        if (left < leg) {
            // Between corners the ground may be far from the line, and then it starts at the corner.
            const Spot spot = find_spot(*town.query, lerp(from, to, left / leg));
            return {spot.polygon != 0 ? spot : find_spot(*town.query, from), corner};
        }
        if (corner + 1 == patrol.corners.size()) {
            return {find_spot(*town.query, to), 0};
        }
        left -= leg;
        from = to;
    }
}
