// Obstacles and doors in a wend world, as a game would drive them.
#include "change/changer.h"
#include "move/workload.h"

#include <stdlib.h>

typedef struct Game {
    wend_world* world;
    wend_search* search;
    wend_obstacle crate;
    wend_door door;
} Game;

static void catch_up(const Game* game) {
    wend_error error;
    require(wend_world_catch_up(game->world, &error), &error);
}

static void add_crate(void* state, const wend_box* box) {
    Game* game = state;
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = box, .box_count = 1};
    wend_error error;
    require(wend_obstacle_create(game->world, &def, &game->crate, &error), &error);
    catch_up(game);
}

static void remove_crate(void* state) {
    const Game* game = state;
    wend_error error;
    require(wend_obstacle_destroy(game->world, game->crate, &error), &error);
    catch_up(game);
}

// The doors before it stay, open.
static void add_door(void* state, const wend_box* box) {
    Game* game = state;
    wend_door_def def = wend_door_def_default();
    def.shapes = (wend_shapes){.boxes = box, .box_count = 1};
    wend_error error;
    require(wend_door_create(game->world, &def, &game->door, &error), &error);
    catch_up(game);
}

static void set_door(const Game* game, bool open) {
    wend_error error;
    require(wend_door_set_open(game->world, game->door, open, &error), &error);
    catch_up(game);
}

static void shut_door(void* state, const wend_box* box) {
    (void)box;
    set_door(state, false);
}

static void open_door(void* state) {
    set_door(state, true);
}

static void step(void* state) {
    const Game* game = state;
    wend_error error;
    require(wend_world_step(game->world, 1.0 / FRAME_RATE, &error), &error);
}

static Polyline find_path(void* state, wend_vec3 from, wend_vec3 to) {
    const Game* game = state;
    wend_error error;
    wend_path path;
    require(wend_search_path(game->search, wend_world_get_navgrid(game->world, NULL), from, to, NULL, &path, &error),
            &error);
    if (path.status != WEND_PATH_OK) {
        return (Polyline){0};
    }
    const Polyline line = {path.waypoints, path.waypoint_count};
    require_promise(wend_world_get_level(game->world), wend_body_default(), line, "a path in a changed level");
    return line;
}

static void destroy(void* state) {
    Game* game = state;
    wend_search_destroy(game->search);
    wend_world_destroy(game->world);
    free(game);
}

static Game* create(wend_world* world) {
    Game* game = allocate(1, sizeof *game);
    game->world = world;
    wend_error error;
    require(wend_search_create(NULL, &game->search, &error), &error);
    return game;
}

Changer obstacle_changer(wend_world* world) {
    return (Changer){"wend's obstacle", create(world), NULL, add_crate, remove_crate, step, find_path, destroy};
}

Changer door_changer(wend_world* world) {
    return (Changer){"wend's door", create(world), add_door, shut_door, open_door, step, find_path, destroy};
}
