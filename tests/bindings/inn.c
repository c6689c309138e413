// The calls that odin/inn.odin and zig/inn.zig make too. All three must print the same.
//
//     inn [SCENE]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/io.h>
#include <wend/wend.h>

static wend_error error;

static void must(wend_status status) {
    if (status != WEND_OK) {
        puts(error.message);
        exit(1);
    }
}

static wend_level* build_level(void) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {20, 1, 20}, .id = 1},
                              {.center = {0, 1, -5.5F}, .size = {0.5F, 2, 9}, .id = 2},
                              {.center = {0, 1, 5.5F}, .size = {0.5F, 2, 9}, .id = 3}};
    const wend_vec3 rock[] = {{4, 0, 4}, {6, 0, 4}, {5, 0, 6}, {5, 3, 5}};
    wend_level* level = NULL;
    must(wend_level_create(NULL, &level, &error));
    for (int i = 0; i < 3; i++) {
        must(wend_level_add_box(level, &boxes[i], &error));
    }
    must(wend_level_add_convex(level, &(wend_convex){.points = rock, .point_count = 4, .no_ground = true}, &error));
    must(wend_level_build(level, &error));
    return level;
}

static wend_entity populate(wend_world* world) {
    wend_door_def door = wend_door_def_default();
    door.name = "gate";
    door.shapes = (wend_shapes){.boxes = &(wend_box){.center = {0, 1, 0}, .size = {0.2F, 2, 2}}, .box_count = 1};
    door.open = false;
    door.opens_for_all = true;
    wend_door gate;
    must(wend_door_create(world, &door, &gate, &error));

    wend_seats_def bench = wend_seats_def_default();
    bench.places = &(wend_seat){.position = {7, 0, -5}};
    bench.place_count = 1;
    bench.queue = (const wend_vec3[]){{6, 0, -5}, {5, 0, -5}};
    bench.queue_count = 2;
    wend_stop stops[] = {{.position = {-6, 0, 3}, .event = "bell", .value = 7}, {.wait = 3}};
    must(wend_seats_create(world, &bench, &stops[1].seats, &error));
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = 2;

    const wend_gait_def gait = wend_gait_def_default();
    wend_entity_def npc = wend_entity_def_default();
    npc.flags |= WEND_AVOID | WEND_SOLID;
    npc.events = WEND_KNOWN_EVENTS;
    must(wend_gait_create(world, &gait, &npc.gait, &error));
    must(wend_route_create(world, &route, &npc.route, &error));
    wend_entity last = {0};
    for (int i = 0; i < 3; i++) {
        npc.start_distance = 2.0 * i;
        must(wend_entity_create(world, &npc, &last, &error));
    }
    return last;
}

static void play(wend_world* world) {
    const wend_entity guard = populate(world);
    uint64_t openings = 0;
    uint64_t values = 0;
    for (int i = 0; i < 400; i++) {
        must(wend_world_step(world, 0.125, &error));
        const wend_events events = wend_world_get_events(world);
        for (uint32_t e = 0; e < events.count; e++) {
            openings += events.items[e].kind == WEND_EVENT_DOOR_OPENING;
            values += events.items[e].value;
        }
    }
    printf("openings %" PRIu64 ", values %" PRIu64 "\n", openings, values);

    const size_t size = wend_world_save(world, NULL, 0);
    void* saved = malloc(size);
    wend_world_save(world, saved, size);
    must(wend_entity_destroy(world, guard, &error));
    printf("stale %d\n", wend_entity_pause(world, guard, &error) == WEND_ERROR_HANDLE);
    puts(error.message);
    must(wend_world_restore(world, saved, size, &error));
    free(saved);

    wend_chase_def chase = wend_chase_def_default();
    chase.point = (wend_vec3){8, 0, 8};
    must(wend_entity_chase(world, guard, &chase, &error));
    must(wend_world_step(world, 0.25, &error));
    wend_entity_state state;
    must(wend_entity_get_state(world, guard, &state, &error));
    wend_vec3 feet[8];
    printf("chasing %d, solid %d, read %u\n", state.activity == WEND_ACTIVITY_CHASING, (state.flags & WEND_SOLID) != 0,
           wend_world_read_positions(world, 0, 8, feet));
    printf("hash %016" PRIx64 "\n", wend_world_get_hash(world));
}

static void ask(const wend_navgrid* navgrid) {
    wend_search* search = NULL;
    wend_path path;
    wend_hit hit;
    wend_place reached;
    must(wend_search_create(NULL, &search, &error));
    must(wend_search_path(search, navgrid, (wend_vec3){-5, 0, 8}, (wend_vec3){8, 0, 8}, NULL, &path, &error));
    wend_level_cast_ray(wend_navgrid_get_level(navgrid), (wend_vec3){-5, 1, 8}, (wend_vec3){8, 1, 8}, &hit);
    wend_navgrid_walk_straight(navgrid, (wend_vec3){-5, 0, 8}, (wend_vec3){8, 0, 8}, &reached);
    printf("%s by %u, hit %u, reached %d\n", wend_path_status_name(path.status), path.waypoint_count, hit.id,
           (int)(100 * reached.position.x));
    wend_search_destroy(search);
}

static void run_scene(const char* path) {
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    def.body.height = 1.75F;
    wend_scene* scene = NULL;
    must(wend_scene_read(&def, &scene, &error));
    must(wend_scene_build_world(scene, &error));
    must(wend_scene_step_to(scene, wend_ticks_from_seconds(20), &error));
    const wend_scene_route* route = NULL;
    for (uint32_t i = 0; (route = wend_scene_get_route(scene, i)) != NULL; i++) {
        printf("%s has %u stops, from line %u\n", route->def.name, route->def.stop_count, route->stop_sources[0].line);
    }
    printf("hash %016" PRIx64 "\n", wend_world_get_hash(wend_scene_get_world(scene)));
    wend_scene_destroy(scene);
}

int main(int argc, char** argv) {
    if (argc > 1) {
        run_scene(argv[1]);
        return 0;
    }
    wend_level* level = build_level();
    wend_navgrid* navgrid = NULL;
    must(wend_navgrid_bake(level, NULL, &navgrid, &error));
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    wend_world* world = NULL;
    must(wend_world_create(&def, &world, &error));
    play(world);
    ask(navgrid);
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return 0;
}
