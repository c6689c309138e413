// Everyone in the world, the player too: who they are, where, and in which pose.
#ifndef WEND_VIEW_CROWD_H
#define WEND_VIEW_CROWD_H

#include "view/camera/camera.h"
#include "view/sim/characters.h"
#include "view/sim/sim.h"
#include "view/support/list.h"
#include "wend/feed.h"

typedef struct Look {
    float height; // Metres.
    uint8_t character;
} Look;

// An entity and its leg, as the shaders read them. They work out where its feet are.
typedef struct Motion {
    wend_vec3 end;
    float end_time; // Seconds after the crowd's `origin`.
    wend_vec3 velocity, acceleration;
    Look look; // A height of 0 draws nothing.
} Motion;

// One sprite to draw, as the shader reads it.
typedef struct Figure {
    Motion motion;
    float depth; // Metres ahead of the camera.
    uint8_t direction, pose, character;
} Figure;

typedef struct Crowd {
    wend_animation cycles[CYCLE_COUNT];
    LIST(Look) cast; // By the NPC's number, and last the player.

    // In storage order.
    uint64_t order;
    LIST(wend_entity) entities;
    LIST(Look) looks;
    LIST(wend_vec3) positions;

    wend_ticks origin; // It stays near the clock, so that a float can count seconds from it.
    float seconds;     // The clock, after the origin.

    LIST(Figure) figures; // From far to near.
    float sprite_reach;   // An NPC more than this many of its heights from the camera is drawn as a point.
    bool has_points;
} Crowd;

// Gives each NPC a character, the SPRITE flag, and animations for walking and standing. Starts the leg feed.
wend_status crowd_enlist(Crowd* crowd, const Sim* sim, wend_error* error);
void crowd_release(Crowd* crowd);

// Catches up with the storage order, and then with every position. The second is what a game pays each frame.
void crowd_read_order(Crowd* crowd, const wend_world* world);
void crowd_read_positions(Crowd* crowd, const wend_world* world);

// Draws the player at another height, as for a crouch.
void crowd_resize_player(Crowd* crowd, float height);

Motion crowd_motion(const Crowd* crowd, const wend_leg* leg);

// Lists the figures that a view shows as sprites, below a cut.
void crowd_pose(Crowd* crowd, const wend_world* world, const View* view, float cut);

// Sets or clears one flag of every NPC.
wend_status crowd_set_flag(const Crowd* crowd, wend_world* world, wend_flag flag, bool on, wend_error* error);

// How many NPCs have a flag.
uint32_t crowd_count_flag(const Crowd* crowd, const wend_world* world, wend_flag flag);

// The NPC with a name, or null.
wend_entity crowd_find(const Crowd* crowd, const Sim* sim, const char* name);

#endif
