// The workload's patrols as Detour plans them. wend's waypoints would not do: some are off its navmesh.
#ifndef WEND_BENCH_PATROLS_HPP
#define WEND_BENCH_PATROLS_HPP

#include "navmesh.hpp"

#include <memory>

// From one stop to the next.
struct Stretch {
    Spot goal;
    std::vector<dtPolyRef> corridor;
};

struct Corner {
    wend_vec3 position;
    uint32_t stretch; // the one that leads to it
};

// Both lists are rings.
struct DetourPatrol {
    std::vector<Stretch> stretches;
    std::vector<Corner> corners;
    double length = 0; // metres in plan
};

struct DetourTown {
    std::unique_ptr<Navmesh> navmesh;
    std::unique_ptr<NavmeshQuery> query;
    std::vector<DetourPatrol> patrols;
};

struct Start {
    Spot spot;
    uint32_t corner; // that it heads for
};

DetourTown plan_town(const Workload& workload);
Start find_start(const DetourTown& town, const Walker& walker);

#endif
