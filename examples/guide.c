// The program of docs/guide.md: a hill with a wall on it, a thousand walkers, and a player.
#include <stdio.h>
#include <wend/wend.h>

enum {
    CROWD = 1000,
};

static wend_error error;

static wend_status add_hill(wend_level* level) {
    const uint8_t pixels[] = {0, 0, 0, 0, 255, 0, 0, 0, 0};
    const wend_image image = {.pixels = pixels, .width = 3, .height = 3, .channels = 1};
    const wend_heightmap hill = {.image = image, .position = {-20, 0, -20}, .size = {40, 2, 40}};
    return wend_level_add_heightmap(level, &hill, &error);
}

static wend_status add_wall(wend_level* level) {
    const float vertices[] = {0, 0, -5, 0, 0, 5, 0, 5, 5, 0, 5, -5};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const wend_mesh wall = {.vertices = vertices, .vertex_count = 4, .indices16 = indices, .index_count = 6};
    return wend_level_add_mesh(level, &wall, &error);
}

static wend_status bake(const wend_level* level, wend_navgrid** navgrid) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = 0.4F;
    return wend_navgrid_bake(level, &def, navgrid, &error);
}

static bool print_path(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to) {
    wend_search* search = NULL;
    wend_path path;
    const bool ok =
        !wend_search_create(NULL, &search, &error) && !wend_search_path(search, navgrid, from, to, NULL, &path, &error);
    if (ok) {
        printf("%s, %.1f m\n", wend_path_status_name(path.status), path.length);
    }
    wend_search_destroy(search);
    return ok;
}

static wend_status add_crowd(wend_world* world) {
    const wend_stop stops[] = {{.position = {-10, 1, 0}}, {.position = {10, 1, 0}, .wait = 2, .event = "rests"}};
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = 2;
    wend_entity_def npc = wend_entity_def_default();
    npc.events = WEND_EVENT_NAMED;
    wend_status status = wend_route_create(world, &route, &npc.route, &error);
    for (uint32_t i = 0; i < CROWD && status == WEND_OK; i++) {
        npc.user = i;
        npc.start_distance = 0.05 * i;
        status = wend_entity_create(world, &npc, NULL, &error);
    }
    return status;
}

static wend_status add_player(wend_world* world, wend_entity* player) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.position = (wend_vec3){-5, 2, 0};
    def.velocity = (wend_vec3){3, 0, 0};
    return wend_entity_create(world, &def, player, &error);
}

static bool play(wend_world* world, wend_entity player) {
    static wend_vec3 feet[CROWD + 1];
    uint32_t drawn = 0;
    uint32_t rests = 0;
    for (int frame = 0; frame < 60 * 60; frame++) {
        if (wend_world_step(world, 1.0 / 60, &error)) {
            return false;
        }
        drawn = wend_world_read_positions(world, 0, CROWD + 1, feet);
        rests += wend_world_get_events(world).count;
    }
    printf("%u entities, %u rests, and the player stopped at x = %.1f\n", drawn, rests,
           wend_entity_get_position(world, player).x);
    return true;
}

int main(void) {
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    wend_entity player;
    bool ok = !wend_level_create(NULL, &level, &error) && !add_hill(level) && !add_wall(level) &&
              !wend_level_build(level, &error) && !bake(level, &navgrid) &&
              print_path(navgrid, (wend_vec3){-10, 1, 0}, (wend_vec3){10, 1, 0});
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    ok = ok && !wend_world_create(&def, &world, &error) && !add_crowd(world) && !add_player(world, &player) &&
         play(world, player);
    if (!ok) {
        puts(error.message);
    }
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return !ok;
}
