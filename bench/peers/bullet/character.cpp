// Bullet's kinematic character controller among the town's boxes, steered along wend's waypoints. It has a collision
// world and no dynamics, and its characters pass through one another as wend's do.
extern "C" {
#include "peers/peers.h"
}

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

namespace {

constexpr float frame_seconds = 1 / static_cast<float>(FRAME_RATE);

struct Npc {
    const Patrol* patrol;
    uint32_t waypoint;
    float stride; // metres a frame
};

// The world comes last, since it must be destroyed first. A deque never moves what it holds.
struct Game {
    const wend_body body = wend_body_default();
    btCapsuleShape capsule{body.radius, body.height - 2 * body.radius};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btDbvtBroadphase broadphase;
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> boxes;
    std::deque<btPairCachingGhostObject> ghosts;
    std::deque<btKinematicCharacterController> controllers;
    std::deque<Npc> npcs;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

btVector3 vector_of(wend_vec3 v) {
    return {v.x, v.y, v.z};
}

void add_box(Game& game, const wend_box& box) {
    btQuaternion rotation;
    rotation.setEulerZYX(btRadians(box.rotation.z), btRadians(box.rotation.y), btRadians(box.rotation.x));
    btCollisionObject& object = game.boxes.emplace_back();
    object.setCollisionShape(&game.shapes.emplace_back(vector_of(box.size) / 2));
    object.setWorldTransform(btTransform(rotation, vector_of(box.center)));
    object.setActivationState(ISLAND_SLEEPING);
    game.world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
}

void add_npc(Game& game, const Patrol& patrol, const Walker& walker) {
    const PatrolPlace start = patrol_place(&patrol, walker.start_distance);
    btPairCachingGhostObject& ghost = game.ghosts.emplace_back();
    ghost.setCollisionShape(&game.capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    btKinematicCharacterController& controller =
        game.controllers.emplace_back(&ghost, &game.capsule, game.body.step, btVector3(0, 1, 0));
    controller.setMaxSlope(btRadians(game.body.slope));
    controller.setGravity({0, -9.81F, 0});
    // After the controller, which turns its ghost to stand along Z.
    ghost.setWorldTransform(
        btTransform(btQuaternion::getIdentity(), vector_of(start.position) + btVector3(0, game.body.height / 2, 0)));
    game.world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    game.npcs.push_back({&patrol, start.leg + 1, walker.speed * frame_seconds});
}

void* create(const Workload* workload, uint32_t count) {
    auto* game = new Game;
    game->broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&game->ghost_pairs);
    game->world.setForceUpdateAllAabbs(false);
    for (uint32_t i = 0; i < workload->site.town.box_count; i++) {
        add_box(*game, workload->site.town.boxes[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        add_npc(*game, workload->patrols[walker.patrol], walker);
    }
    return game;
}

// This frame's way towards the waypoint, in plan.
btVector3 steer(Npc& npc, const btVector3& position) {
    btVector3 way = vector_of(npc.patrol->waypoints[npc.waypoint]) - position;
    way.setY(0);
    const float remaining = way.length();
    if (remaining > npc.stride) {
        return way * (npc.stride / remaining);
    }
    npc.waypoint = npc.waypoint % npc.patrol->leg_count + 1;
    return way;
}

void frame(void* state) {
    Game& game = *static_cast<Game*>(state);
    game.world.computeOverlappingPairs(); // each controller updates its own bounds
    for (size_t i = 0; i < game.npcs.size(); i++) {
        game.controllers[i].setWalkDirection(steer(game.npcs[i], game.ghosts[i].getWorldTransform().getOrigin()));
        game.controllers[i].updateAction(&game.world, frame_seconds);
    }
}

void locate(void* state, wend_vec3* positions) {
    const Game& game = *static_cast<Game*>(state);
    for (const btPairCachingGhostObject& ghost : game.ghosts) {
        const btVector3& middle = ghost.getWorldTransform().getOrigin();
        *positions++ = {middle.x(), middle.y() - game.body.height / 2, middle.z()};
    }
}

} // namespace

const Contender bullet_peer = {
    .name = "Bullet's character controller",
    .threaded = false,
    .leeway = {.metres = 0.5,
               .strays = 0.01,
               .least_pace = 0.95}, // its capsule reaches the ground, and can catch on a kerb
    .create = create,
    .frame = frame,
    .locate = locate,
    .self_check = nullptr,
    .destroy = [](void* state) { delete static_cast<Game*>(state); },
};
