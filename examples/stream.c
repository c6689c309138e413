// A player runs along a road of 2 km that is made as he goes. Only the sectors near him are in memory, and the guard
// whom he left behind keeps patrolling.
#include <stdio.h>
#include <wend/wend.h>

enum {
    MOST_SECTORS = 32
};

// A call returns WEND_OK, which is 0, or says here what went wrong.
static wend_error error;
static wend_directory* directory;
static wend_world* world;

// A game would bake the sector on another thread, or load it from a file that `wend bake` wrote.
static bool take_sector(uint32_t index) {
    const wend_box road = {.center = {1000, -0.5F, 0}, .size = {2040, 1, 12}};
    wend_level* level = NULL;
    wend_sector* sector = NULL;
    const bool failed = wend_level_create(NULL, &level, &error) || wend_level_add_box(level, &road, &error) ||
                        wend_level_build(level, &error) || wend_sector_bake(directory, index, level, &sector, &error) ||
                        wend_world_add_sector(world, sector, &error);
    wend_sector_destroy(sector); // the world keeps it
    wend_level_destroy(level);
    return !failed;
}

static bool stream_around(wend_vec3 feet) {
    uint32_t sectors[MOST_SECTORS];
    bool ok = true;
    for (uint32_t i = wend_world_list_sectors(world, sectors, MOST_SECTORS); i-- > 0 && ok;) {
        const bool is_far = wend_directory_get_bounds(directory, sectors[i]).max.x < feet.x - 60;
        ok = !is_far || !wend_world_remove_sector(world, sectors[i], &error);
    }
    for (uint32_t i = wend_directory_find_sectors(directory, feet, 50, sectors, MOST_SECTORS); i-- > 0 && ok;) {
        ok = wend_world_has_sector(world, sectors[i]) || take_sector(sectors[i]);
    }
    return ok;
}

static bool add_guard(wend_entity* guard) {
    const wend_stop stops[] = {{.position = {0, 0, 3}}, {.position = {200, 0, 3}}};
    wend_route_def patrol = wend_route_def_default();
    patrol.stops = stops;
    patrol.stop_count = 2;
    wend_entity_def npc = wend_entity_def_default();
    wend_status status = wend_route_create(world, &patrol, &npc.route, &error);
    while (status == WEND_ERROR_ABSENT && take_sector(error.sector)) {
        status = wend_route_create(world, &patrol, &npc.route, &error);
    }
    return status == WEND_OK && !wend_entity_create(world, &npc, guard, &error);
}

static bool run(void) {
    wend_entity_def runner = wend_entity_def_default();
    runner.flags = 0;
    runner.velocity = (wend_vec3){8, 0, 0};
    wend_entity player;
    wend_entity guard;
    bool ok = add_guard(&guard) && !wend_entity_create(world, &runner, &player, &error);
    for (int frame = 0; frame <= 240 * 60 && ok; frame++) {
        const wend_vec3 feet = wend_entity_get_position(world, player);
        if (frame % (60 * 60) == 0) {
            printf("player at %4.0f m, guard at %3.0f m, sectors held: %u\n", feet.x,
                   wend_entity_get_position(world, guard).x, wend_world_list_sectors(world, NULL, 0));
        }
        ok = stream_around(feet) && !wend_world_step(world, 1.0 / 60, &error);
    }
    return ok;
}

int main(void) {
    wend_directory_def cut = wend_directory_def_default();
    cut.bounds = (wend_bounds){{-20, 0, -6}, {2020, 0, 6}};
    bool ok = !wend_directory_create(&cut, &directory, &error);
    wend_world_def def = wend_world_def_default();
    def.navgrid = wend_directory_get_navgrid(directory, 0);
    ok = ok && !wend_world_create(&def, &world, &error) && run();
    if (!ok) {
        puts(error.message);
    }
    wend_world_destroy(world);
    wend_directory_destroy(directory);
    return !ok;
}
