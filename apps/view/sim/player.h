// The player: an entity with the default body, moved by the collision mover.
#ifndef WEND_VIEW_PLAYER_H
#define WEND_VIEW_PLAYER_H

#include "view/camera/camera.h"
#include "view/sim/characters.h"
#include "view/sim/sim.h"

typedef struct Player {
    wend_entity entity; // Null where nothing is walkable.
    wend_vec3 home;     // Where it was put, and returns to after falling out of the level.
} Player;

// What the keys ask for.
typedef struct Stride {
    vec3s direction; // Level, and unit or zero.
    bool run, jump, crouch;
} Stride;

// Roomy ground that a view shows, near the camera's target. False where nothing is walkable.
bool player_find_start(const Sim* sim, const View* view, vec3s target, float cut, wend_vec3* feet);

// The walkable place nearest to a point, within the player's height.
bool player_find_ground(const Sim* sim, wend_vec3 point, wend_vec3* feet);

// Puts the player at a place, creating it if need be. It keeps its handle, for the NPCs that chase it.
void player_place(Player* player, const Sim* sim, const wend_animation cycles[CYCLE_COUNT], wend_vec3 feet);

// Sets the velocity and the body for the next step. A crouch lasts until there is room to stand. Time that runs faster
// than `time_scale` 1 does not speed the player up.
void player_steer(const Player* player, const Sim* sim, Stride stride, double time_scale);

// Whether the player has dropped well below the level.
bool player_has_fallen(const Player* player, const Sim* sim);

#endif
