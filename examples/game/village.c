// The level, made of boxes, with its navgrid, its world and its doors.
#include "game.h"

// The guards' walled yard, and the houses. Each has a doorway in the middle of the side that faces the square.
const wend_bounds YARD = {{7, 0, -20}, {25, 2.6F, -5}};
static const wend_bounds HOUSES[DOOR_COUNT] = {
    {{-17, 0, 6}, {-11, 2.6F, 12}},  // The player's.
    {{-19, 0, -14}, {-7, 2.6F, -7}}, // The villagers'.
    {{-2, 0, 6}, {10, 2.6F, 14}},    // The tavern.
};

static const wend_box THINGS[] = {
    {.center = {0, -0.5F, 0}, .size = {64, 1, 48}, .id = STUFF_GRASS},
    {.center = {0, 0, 0}, .size = {44, 0.02F, 7}, .id = STUFF_EARTH},          // The square.
    {.center = {-26, 0, 0}, .size = {8, 0.02F, 14}, .id = STUFF_EARTH},        // The field.
    {.center = {-4, 0.45F, 0}, .size = {1.6F, 0.9F, 1.6F}, .id = STUFF_STONE}, // The well.
    {.center = {-16, 0.25F, 10.5F}, .size = {1, 0.5F, 2}, .id = STUFF_BED},
    {.center = {4, 0.4F, 11}, .size = {4, 0.8F, 1}, .id = STUFF_WOOD, .no_ground = true},        // The tavern's table,
    {.center = {4, 0.22F, 9.9F}, .size = {4, 0.44F, 0.4F}, .id = STUFF_WOOD, .no_ground = true}, // and its benches.
    {.center = {4, 0.22F, 12.1F}, .size = {4, 0.44F, 0.4F}, .id = STUFF_WOOD, .no_ground = true},
    {.center = {16, 1.1F, -13}, .size = {5, 2.2F, 3}, .id = STUFF_WOOD},        // The guards' store.
    {.center = {6.2F, 0.4F, -9}, .size = {1.2F, 0.8F, 1.2F}, .id = STUFF_WOOD}, // Crates, to climb in by.
    {.center = {6.2F, 0.85F, -10.2F}, .size = {1.2F, 1.7F, 1.2F}, .id = STUFF_WOOD},
    {.center = {-9, 1.4F, 9}, .size = {4, 0.2F, 2}, .id = STUFF_WOOD}, // A low roof.
    {.center = {-7, 0.75F, 9}, .size = {0.2F, 1.5F, 2}, .id = STUFF_WOOD},
};

static void add_wall(Game* game, wend_vec3 from, wend_vec3 to, Stuff stuff) {
    const wend_box wall = {.center = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2},
                           .size = {to.x - from.x + 0.3F, to.y - from.y, to.z - from.z + 0.3F},
                           .id = stuff,
                           .no_ground = true};
    must(wend_level_add_box(game->level, &wall, &error));
}

static wend_vec3 doorway_of(wend_bounds room) {
    return (wend_vec3){(room.min.x + room.max.x) / 2, 0, room.min.z > 0 ? room.min.z : room.max.z};
}

static void add_room(Game* game, wend_bounds room, float doorway_width, Stuff stuff) {
    const wend_vec3 low = room.min;
    const wend_vec3 high = room.max;
    const wend_vec3 door = doorway_of(room);
    const float back = low.z + high.z - door.z;
    const float gap = doorway_width / 2 + 0.15F;
    add_wall(game, low, (wend_vec3){low.x, high.y, high.z}, stuff);
    add_wall(game, (wend_vec3){high.x, 0, low.z}, high, stuff);
    add_wall(game, (wend_vec3){low.x, 0, back}, (wend_vec3){high.x, high.y, back}, stuff);
    add_wall(game, (wend_vec3){low.x, 0, door.z}, (wend_vec3){door.x - gap, high.y, door.z}, stuff);
    add_wall(game, (wend_vec3){door.x + gap, 0, door.z}, (wend_vec3){high.x, high.y, door.z}, stuff);
}

static wend_door add_door(Game* game, wend_vec3 at) {
    const wend_box leaf = {.center = {at.x, 1.1F, at.z}, .size = {1.4F, 2.2F, 0.1F}, .id = STUFF_WOOD};
    wend_door_def def = wend_door_def_default();
    def.shapes = (wend_shapes){.boxes = &leaf, .box_count = 1};
    def.open = false;
    def.opens_for_all = true;
    wend_door door;
    must(wend_door_create(game->world, &def, &door, &error));
    return door;
}

void village_create(Game* game) {
    must(wend_level_create(NULL, &game->level, &error));
    for (size_t i = 0; i < sizeof THINGS / sizeof THINGS[0]; i++) {
        must(wend_level_add_box(game->level, &THINGS[i], &error));
    }
    for (int i = 0; i < DOOR_COUNT; i++) {
        add_room(game, HOUSES[i], 1.4F, STUFF_PLASTER);
    }
    add_room(game, YARD, 3, STUFF_STONE);
    must(wend_level_build(game->level, &error));
    must(wend_navgrid_bake(game->level, NULL, &game->navgrid, &error));

    wend_world_def def = wend_world_def_default();
    def.navgrid = game->navgrid;
    def.day_length = 12 * 60;
    def.start_hour = 6.7;
    must(wend_world_create(&def, &game->world, &error));
    for (int i = 0; i < DOOR_COUNT; i++) {
        game->doors[i] = add_door(game, doorway_of(HOUSES[i]));
    }
}
