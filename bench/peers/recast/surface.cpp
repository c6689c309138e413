// The least that keeps an NPC on a navmesh: steer to the next corner, moveAlongSurface, and getPolyHeight.
#include "patrols.hpp"

#include <DetourCommon.h>

#include <array>

namespace {

struct Npc {
    Spot spot;
    float stride; // metres a frame
    uint32_t corner;
    const DetourPatrol* patrol;
};

struct Game {
    DetourTown town;
    std::vector<Npc> npcs;
};

void* create(const Workload* workload, uint32_t count) {
    auto* game = new Game{plan_town(*workload), {}};
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        const Start start = find_start(game->town, walker);
        game->npcs.push_back({start.spot, walker.speed / static_cast<float>(FRAME_RATE), start.corner,
                              &game->town.patrols[walker.patrol]});
    }
    return game;
}

void move_npc(const NavmeshQuery& query, Npc& npc) {
    const wend_vec3 from = npc.spot.position;
    wend_vec3 to = npc.patrol->corners[npc.corner].position;
    const float remaining = dtVdist2D(&from.x, &to.x);
    if (remaining > npc.stride) {
        dtVlerp(&to.x, &from.x, &to.x, npc.stride / remaining);
    } else if (++npc.corner == npc.patrol->corners.size()) {
        npc.corner = 0;
    }
    std::array<dtPolyRef, 16> visited;
    int count = 0;
    query.detour.moveAlongSurface(npc.spot.polygon, &from.x, &to.x, &query.filter, &npc.spot.position.x, visited.data(),
                                  &count, visited.size());
    if (count > 0) {
        npc.spot.polygon = visited[static_cast<size_t>(count) - 1];
    }
    query.detour.getPolyHeight(npc.spot.polygon, &npc.spot.position.x, &npc.spot.position.y);
}

void frame(void* state) {
    Game& game = *static_cast<Game*>(state);
    for (Npc& npc : game.npcs) {
        move_npc(*game.town.query, npc);
    }
}

void locate(void* state, wend_vec3* positions) {
    for (const Npc& npc : static_cast<const Game*>(state)->npcs) {
        *positions++ = npc.spot.position;
    }
}

} // namespace

const Contender detour_surface_peer = {
    .name = "Detour's moveAlongSurface",
    .threaded = false,
    .leeway = {.metres = 1, .strays = 0.1, .least_pace = 0.95}, // some of its paths take the other side of a house
    .create = create,
    .frame = frame,
    .locate = locate,
    .self_check = nullptr,
    .destroy = [](void* state) { delete static_cast<Game*>(state); },
};
