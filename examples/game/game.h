// A small game on wend and raylib, to copy and make your own. docs/guide.md goes through it.
//
// Only main.c and draw.c use raylib. The world holds everything that a saved game needs, so there is no other state.
#ifndef GAME_H
#define GAME_H

#include <wend/wend.h>

enum {
    DOOR_COUNT = 3,
    VILLAGER_COUNT = 10,
    GUARD_COUNT = 3,
};

// What a box is made of. It is the box's id, so a ray says what it has hit.
typedef enum Stuff {
    STUFF_GRASS = 1,
    STUFF_EARTH,
    STUFF_PLASTER,
    STUFF_STONE,
    STUFF_WOOD,
    STUFF_BED,
} Stuff;

// What the player asks for in one frame.
typedef struct Input {
    wend_vec3 move; // Level, and up to 1 long.
    wend_vec3 look; // Level, and 1 long.
    bool jump;
    bool crouch;
    bool use;
} Input;

typedef struct Game {
    wend_level* level;
    wend_navgrid* navgrid;
    wend_world* world;
    wend_door doors[DOOR_COUNT];
    wend_gait walk;
    wend_entity player;
    wend_entity villagers[VILLAGER_COUNT];
    wend_entity guards[GUARD_COUNT];
    const char* message; // What was last said, or null.
    double message_seconds;
} Game;

// game.c
extern wend_error error;
void must(wend_status status);
void game_create(Game* game);
void game_update(Game* game, const Input* input, double seconds);
void game_destroy(Game* game);
void say(Game* game, const char* message);
wend_entity_state state_of(const Game* game, wend_entity entity);

// village.c
extern const wend_bounds YARD;
void village_create(Game* game);

// player.c
extern const wend_vec3 PLAYER_START;
void player_create(Game* game);
void player_update(Game* game, const Input* input);

// villagers.c
void villagers_create(Game* game);
void villagers_update(Game* game);
void villager_talk(Game* game, wend_entity villager);

// guards.c
void guards_create(Game* game);
void guards_update(Game* game);
void guard_hear(Game* game, const wend_event* event);

// draw.c. The camera is behind the player, and looks along `look`, tilted down by `pitch` radians.
void draw_game(const Game* game, wend_vec3 look, float pitch);

#endif
