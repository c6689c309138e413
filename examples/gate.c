// A guard patrols through a gate. It shuts, and he goes round by a gap; a crate fills that, and he waits at the gate.
#include <stdio.h>
#include <wend/wend.h>

// A call returns WEND_OK, which is 0, or says here what went wrong.
static wend_error error;

// A wall across a yard, with a gateway in the middle and a gap at one end.
static bool bake(wend_level** level, wend_navgrid** navgrid) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {20, 1, 12}},
                              {.center = {0, 1.5F, -3.5F}, .size = {0.5F, 3, 5}},
                              {.center = {0, 1.5F, 2.5F}, .size = {0.5F, 3, 3}}};
    bool ok = !wend_level_create(NULL, level, &error);
    for (int i = 0; i < 3 && ok; i++) {
        ok = !wend_level_add_box(*level, &boxes[i], &error);
    }
    return ok && !wend_level_build(*level, &error) && !wend_navgrid_bake(*level, NULL, navgrid, &error);
}

static bool add_guard(wend_world* world) {
    const wend_stop stops[] = {{.position = {-7, 0, 0}, .event = "west"}, {.position = {7, 0, 0}, .event = "east"}};
    wend_route_def patrol = wend_route_def_default();
    patrol.stops = stops;
    patrol.stop_count = 2;
    wend_entity_def npc = wend_entity_def_default();
    npc.events = WEND_EVENT_NAMED | WEND_EVENT_REROUTED | WEND_EVENT_BLOCKED;
    return !(wend_route_create(world, &patrol, &npc.route, &error) || wend_entity_create(world, &npc, NULL, &error));
}

static bool play(wend_world* world, int seconds, const char* what) {
    puts(what);
    for (int frame = 0; frame < seconds * 60; frame++) {
        if (wend_world_step(world, 1.0 / 60, &error)) {
            return false;
        }
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            const wend_vec3 feet = wend_entity_get_position(world, events.items[i].entity);
            printf("  %4.1f s at %4.1f: %s\n", wend_ticks_to_seconds(events.items[i].time), feet.x,
                   events.items[i].name);
        }
    }
    return true;
}

static bool live(wend_world* world) {
    const wend_box leaf = {.center = {0, 1.5F, 0}, .size = {0.2F, 3, 2}};
    wend_door_def gate_def = wend_door_def_default();
    gate_def.shapes.boxes = &leaf;
    gate_def.shapes.box_count = 1;

    const wend_box box = {.center = {0, 0.75F, 0}, .size = {1.5F, 1.5F, 1.5F}};
    wend_obstacle_def crate_def = wend_obstacle_def_default();
    crate_def.shapes.boxes = &box;
    crate_def.shapes.box_count = 1;
    crate_def.position = (wend_vec3){0, 0, 5};

    wend_door gate;
    wend_obstacle crate;
    return !wend_door_create(world, &gate_def, &gate, &error) && add_guard(world) && play(world, 12, "All is open.") &&
           !wend_door_set_open(world, gate, false, &error) && play(world, 12, "The gate shuts.") &&
           !wend_obstacle_create(world, &crate_def, &crate, &error) && play(world, 12, "A crate fills the gap.") &&
           !wend_door_set_open(world, gate, true, &error) && play(world, 12, "The gate opens.");
}

int main(void) {
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    bool ok = bake(&level, &navgrid);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    ok = ok && !wend_world_create(&def, &world, &error) && live(world);
    if (!ok) {
        puts(error.message);
    }
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return !ok;
}
