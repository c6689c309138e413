// dtCrowd, without steering and with avoidance. It throttles its own searches, so on patrols its corridors are set from
// planned ones. In a horde it searches for itself.
#include "patrols.hpp"

#include <DetourAlloc.h>
#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <memory>

namespace {

struct Steering {
    float range; // in radii, how far an agent looks for walls and neighbours
    unsigned char flags;
    unsigned char sample_divisions, sample_rings, sample_depth; // of the velocities that avoidance tries
};

// Without steering only contact matters, which is faster.
constexpr Steering no_steering = {12, 0, 0, 0, 0};
constexpr Steering contact_only = {2, 0, 0, 0, 0};

// What the demo starts with, which is its highest quality.
constexpr Steering demo_avoidance = {
    12, DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO, 7, 3,
    3};

// Its lowest quality. An agent weighs only the first 32 that it finds in range, so in a crush a short range is better.
constexpr Steering lean_avoidance = {3, DT_CROWD_OBSTACLE_AVOIDANCE, 5, 2, 1};

struct Npc {
    const DetourPatrol* patrol;
    uint32_t stretch;
};

struct Game {
    DetourTown town;
    dtCrowd crowd;
    std::vector<Npc> npcs;
    std::vector<dtPolyRef> corridor; // scratch
};

void init_crowd(dtCrowd& crowd, uint32_t count, dtNavMesh& mesh) {
    if (!crowd.init(static_cast<int>(count), wend_body_default().radius, &mesh)) {
        die(EXIT_NEGATIVE, "Detour could not create a crowd of %u", count);
    }
}

void set_sampling(dtCrowd& crowd, const Steering& steering) {
    dtObstacleAvoidanceParams params = *crowd.getObstacleAvoidanceParams(0);
    params.velBias = 0.5F;
    params.adaptiveDivs = steering.sample_divisions;
    params.adaptiveRings = steering.sample_rings;
    params.adaptiveDepth = steering.sample_depth;
    crowd.setObstacleAvoidanceParams(0, &params);
}

dtCrowdAgentParams agent_params(float speed, const Steering& steering) {
    const wend_body body = wend_body_default();
    dtCrowdAgentParams params{};
    params.radius = body.radius;
    params.height = body.height;
    params.maxAcceleration = 8;
    params.maxSpeed = speed;
    params.collisionQueryRange = body.radius * steering.range;
    params.pathOptimizationRange = body.radius * 30;
    params.updateFlags = steering.flags;
    return params;
}

void set_corridor(dtCrowdAgent& agent, const Spot& goal, const dtPolyRef* corridor, size_t length) {
    agent.corridor.setCorridor(&goal.position.x, corridor, static_cast<int>(length));
    agent.targetRef = goal.polygon;
    dtVcopy(agent.targetPos, &goal.position.x);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

void add_npc(Game& game, const Walker& walker, const Steering& steering) {
    const DetourPatrol& patrol = game.town.patrols[walker.patrol];
    const Start start = find_start(game.town, walker);
    const uint32_t stretch = patrol.corners[start.corner].stretch;
    const dtCrowdAgentParams params = agent_params(walker.speed, steering);
    dtCrowdAgent& agent = *game.crowd.getEditableAgent(game.crowd.addAgent(&start.spot.position.x, &params));
    const Spot& goal = patrol.stretches[stretch].goal;
    const int length = find_corridor(*game.town.query, {agent.corridor.getFirstPoly(), start.spot.position}, goal);
    if (length > 0) { // or it stands still, and counts against the crowd's pace
        set_corridor(agent, goal, game.town.query->corridor.data(), static_cast<size_t>(length));
    }
    game.npcs.push_back({&patrol, stretch});
}

template <const Steering& steering> void* create(const Workload* workload, uint32_t count) {
    auto* game = new Game{plan_town(*workload), {}, {}, {}};
    init_crowd(game->crowd, count, game->town.navmesh->mesh);
    set_sampling(game->crowd, steering);
    for (uint32_t i = 0; i < count; i++) {
        add_npc(*game, workload_walker(workload, i), steering);
    }
    return game;
}

// What is left of the agent's corridor ends in the polygon that the next one starts in.
void take_next_stretch(Game& game, Npc& npc, dtCrowdAgent& agent) {
    npc.stretch = (npc.stretch + 1) % static_cast<uint32_t>(npc.patrol->stretches.size());
    const Stretch& next = npc.patrol->stretches[npc.stretch];
    game.corridor.assign(agent.corridor.getPath(), agent.corridor.getPath() + agent.corridor.getPathCount() - 1);
    game.corridor.insert(game.corridor.end(), next.corridor.begin(), next.corridor.end());
    set_corridor(agent, next.goal, game.corridor.data(), game.corridor.size());
}

void frame(void* state) {
    Game& game = *static_cast<Game*>(state);
    game.crowd.update(1 / static_cast<float>(FRAME_RATE), nullptr);
    for (size_t i = 0; i < game.npcs.size(); i++) {
        dtCrowdAgent& agent = *game.crowd.getEditableAgent(static_cast<int>(i));
        const float braking = 2 * agent.params.radius; // from its target, it would slow down
        if (agent.targetState == DT_CROWDAGENT_TARGET_VALID &&
            dtVdist2DSqr(agent.npos, agent.targetPos) < braking * braking) {
            take_next_stretch(game, game.npcs[i], agent);
        }
    }
}

void locate(void* state, wend_vec3* positions) {
    Game& game = *static_cast<Game*>(state);
    for (size_t i = 0; i < game.npcs.size(); i++) {
        dtVcopy(&positions[i].x, game.crowd.getAgent(static_cast<int>(i))->npos);
    }
}

constexpr Contender crowd_contender(void* (*create_game)(const Workload*, uint32_t)) noexcept {
    return {
        .name = "dtCrowd",
        .threaded = false,
        .leeway = {.metres = 1, .strays = 0.1, .least_pace = 0.9}, // its agents push one another, and turn gradually
        .create = create_game,
        .frame = frame,
        .locate = locate,
        .self_check = nullptr,
        .destroy = [](void* state) { delete static_cast<Game*>(state); },
    };
}

struct Horde {
    std::unique_ptr<Navmesh> navmesh;
    std::unique_ptr<NavmeshQuery> query;
    dtCrowd crowd;
    std::vector<wend_vec3> positions;
};

void* create_horde(const Hunt* hunt, bool avoids) {
    auto* horde = new Horde{};
    NavmeshDef def{};
    def.soup = &hunt->site.soup;
    def.body = wend_body_default();
    def.cell = def.body.radius / 2;
    def.tiled = true;
    horde->navmesh.reset(bake_navmesh(&def));
    horde->query.reset(create_query(horde->navmesh.get(), BUFFERS_DEFAULT));
    horde->positions.resize(hunt->count);
    const Steering& steering = avoids ? lean_avoidance : contact_only;
    init_crowd(horde->crowd, hunt->count, horde->navmesh->mesh);
    set_sampling(horde->crowd, steering);
    const dtCrowdAgentParams params = agent_params(HUNT_SPEED, steering);
    for (uint32_t i = 0; i < hunt->count; i++) {
        horde->crowd.addAgent(&hunt->starts[i].x, &params);
    }
    return horde;
}

// An agent is given its target again when that has drifted by 15% of its distance, which is wend's rule.
void horde_frame(void* state, wend_vec3 quarry) {
    Horde& horde = *static_cast<Horde*>(state);
    const Spot goal = find_spot(*horde.query, quarry);
    for (int i = 0; i < horde.crowd.getAgentCount(); i++) {
        const dtCrowdAgent& agent = *horde.crowd.getAgent(i);
        if (agent.targetState == DT_CROWDAGENT_TARGET_NONE ||
            dtVdist2DSqr(agent.targetPos, &quarry.x) > dtSqr(0.15F) * dtVdist2DSqr(agent.npos, &quarry.x)) {
            horde.crowd.requestMoveTarget(i, goal.polygon, &goal.position.x);
        }
        dtVcopy(&horde.positions[static_cast<size_t>(i)].x, agent.npos);
    }
    horde.crowd.update(1 / static_cast<float>(HUNT_RATE), nullptr);
}

void locate_horde(void* state, wend_vec3* positions) {
    const Horde& horde = *static_cast<Horde*>(state);
    std::copy(horde.positions.begin(), horde.positions.end(), positions);
}

size_t allocated_bytes; // Detour's allocator hook has no context

} // namespace

// A crowd takes all of its memory at the start, and gives none back.
uint64_t measure_crowd_bytes(uint32_t count) {
    dtNavMesh mesh;
    dtCrowd crowd;
    allocated_bytes = 0;
    const auto counting = [](size_t size, dtAllocHint /*hint*/) {
        allocated_bytes += size;
        return std::malloc(size);
    };
    dtAllocSetCustom(counting, nullptr);
    init_crowd(crowd, count, mesh);
    dtAllocSetCustom(nullptr, nullptr);
    return allocated_bytes;
}

CrowdRush time_rush(Navmesh* navmesh, const Ends* trips, uint32_t count, uint32_t frame_count) {
    const std::unique_ptr<NavmeshQuery> query(create_query(navmesh, BUFFERS_DEFAULT));
    dtCrowd crowd;
    init_crowd(crowd, count, navmesh->mesh);
    const dtCrowdAgentParams params = agent_params(wend_entity_def_default().speed, contact_only);
    for (uint32_t i = 0; i < count; i++) {
        const Spot goal = find_spot(*query, trips[i].to);
        crowd.requestMoveTarget(crowd.addAgent(&trips[i].from.x, &params), goal.polygon, &goal.position.x);
    }
    const std::clock_t start = std::clock();
    for (uint32_t i = 0; i < frame_count; i++) {
        crowd.update(1 / static_cast<float>(FRAME_RATE), nullptr);
    }
    CrowdRush rush = {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frame_count, 0};
    for (int i = 0; i < crowd.getAgentCount(); i++) {
        rush.answered_count += crowd.getAgent(i)->targetState == DT_CROWDAGENT_TARGET_VALID ? 1 : 0;
    }
    return rush;
}

const Contender detour_crowd_peer = crowd_contender(create<no_steering>);
const Contender detour_tuned_crowd_peer = crowd_contender(create<contact_only>);
const Contender detour_avoiding_crowd_peer = crowd_contender(create<demo_avoidance>);
const Contender detour_lean_avoiding_crowd_peer = crowd_contender(create<lean_avoidance>);
const Hunter detour_horde_peer = {create_horde, horde_frame, locate_horde,
                                  [](void* state) { delete static_cast<Horde*>(state); }};
