// A guard patrols between two stops, and finds his own way round the wall between them.
#include <stdio.h>
#include <wend/wend.h>

int main(void) {
    const wend_box ground = {.center = {0, -0.5F, 0}, .size = {20, 1, 20}};
    const wend_box wall = {.center = {0, 1, 0}, .size = {0.5F, 2, 6}};
    const wend_stop stops[] = {{.position = {-4, 0, 1}}, {.position = {4, 0, 1}, .wait = 2}};
    wend_route_def patrol = wend_route_def_default();
    patrol.stops = stops;
    patrol.stop_count = 2;

    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    wend_world_def world_def = wend_world_def_default();
    wend_entity_def npc = wend_entity_def_default();
    wend_entity guard;
    wend_error error; // A call returns WEND_OK, which is 0, or says here what went wrong.
    bool failed = wend_level_create(NULL, &level, &error) || wend_level_add_box(level, &ground, &error) ||
                  wend_level_add_box(level, &wall, &error) || wend_level_build(level, &error) ||
                  wend_navgrid_bake(level, NULL, &navgrid, &error);
    world_def.navgrid = navgrid;
    failed = failed || wend_world_create(&world_def, &world, &error) ||
             wend_route_create(world, &patrol, &npc.route, &error) || wend_entity_create(world, &npc, &guard, &error);

    for (int second = 0; second <= 16 && !failed; second++) {
        const wend_vec3 feet = wend_entity_get_position(world, guard);
        printf("%2d s: %5.2f %5.2f %5.2f\n", second, feet.x, feet.y, feet.z);
        failed = wend_world_step(world, 1, &error);
    }
    if (failed) {
        puts(error.message);
    }
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return failed;
}
