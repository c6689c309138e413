// Three guests go through a door to a bar with two stools. A player stops one of them for a word.
#include <stdio.h>
#include <wend/wend.h>

static wend_error error;

// A wall across a yard, with a doorway in the middle.
static bool bake(wend_level** level, wend_navgrid** navgrid) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {20, 1, 12}},
                              {.center = {0, 1.5F, -3.25F}, .size = {0.3F, 3, 5.5F}},
                              {.center = {0, 1.5F, 3.25F}, .size = {0.3F, 3, 5.5F}}};
    bool ok = !wend_level_create(NULL, level, &error);
    for (int i = 0; i < 3 && ok; i++) {
        ok = !wend_level_add_box(*level, &boxes[i], &error);
    }
    return ok && !wend_level_build(*level, &error) && !wend_navgrid_bake(*level, NULL, navgrid, &error);
}

static bool add_door(wend_world* world) {
    const wend_box leaf = {.center = {0, 1.1F, 0}, .size = {0.1F, 2.2F, 1}};
    wend_door_def door = wend_door_def_default();
    door.shapes.boxes = &leaf;
    door.shapes.box_count = 1;
    door.open = false;
    door.opens_for_all = true;
    wend_door handle;
    return !wend_door_create(world, &door, &handle, &error);
}

static bool add_route(wend_world* world, wend_route* route) {
    const wend_seat stools[] = {{.position = {7, 0, 0}, .facing = {1, 0, 0}},
                                {.position = {7, 0, 1}, .facing = {1, 0, 0}}};
    const wend_vec3 queue = {5, 0, 2};
    wend_seats_def bar = wend_seats_def_default();
    bar.places = stools;
    bar.place_count = 2;
    bar.queue = &queue;
    bar.queue_count = 1;
    wend_stop stops[] = {{.position = {-7, 0, 3}, .spread = 2}, {.wait = 10, .event = "orders ale"}};
    wend_route_def evening = wend_route_def_default();
    evening.stops = stops;
    evening.stop_count = 2;
    return !(wend_seats_create(world, &bar, &stops[1].seats, &error) ||
             wend_route_create(world, &evening, route, &error));
}

static bool add_guests(wend_world* world, wend_route route, wend_entity guests[3]) {
    wend_gait_def walk = wend_gait_def_default();
    walk.keep_right = 0.3F;
    wend_entity_def npc = wend_entity_def_default();
    npc.flags |= WEND_SOLID;
    bool ok = !wend_gait_create(world, &walk, &npc.gait, &error);

    npc.route = route;
    npc.events = WEND_EVENT_NAMED | WEND_EVENT_DOOR_OPENING | WEND_EVENT_DOOR_SHUTTING | WEND_EVENT_QUEUED;
    for (int i = 0; i < 3 && ok; i++) {
        npc.user = (uint64_t)i;
        npc.speed = 1.4F - 0.2F * (float)i;
        ok = !wend_entity_create(world, &npc, &guests[i], &error);
    }
    return ok;
}

static bool play(wend_world* world, int seconds) {
    for (int frame = 0; frame < seconds * 60; frame++) {
        if (wend_world_step(world, 1.0 / 60, &error)) {
            return false;
        }
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            const wend_event* event = &events.items[i];
            printf("%4.1f s, guest %d: %s\n", wend_ticks_to_seconds(event->time),
                   (int)wend_entity_get_user(world, event->entity), event->name);
        }
    }
    return true;
}

static bool talk(wend_world* world, wend_entity guest, wend_entity player) {
    return !wend_entity_pause(world, guest, &error) && !wend_entity_look_at(world, guest, player, &error) &&
           play(world, 3) && !wend_entity_resume(world, guest, &error);
}

static bool live(wend_world* world) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.position = (wend_vec3){-5, 0, -2};
    wend_route route;
    wend_entity player;
    wend_entity guests[3];
    return add_door(world) && add_route(world, &route) && add_guests(world, route, guests) &&
           !wend_entity_create(world, &def, &player, &error) && play(world, 2) && talk(world, guests[2], player) &&
           play(world, 25);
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
