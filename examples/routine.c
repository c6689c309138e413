// A merchant keeps a stall by day and sleeps at home. The game is saved, the night skipped, and the save restored.
#include <stdio.h>
#include <stdlib.h>
#include <wend/wend.h>

// Seconds, in a day of the default length.
static const double hour = 60;

// A call returns WEND_OK, which is 0, or says here what went wrong.
static wend_error error;

static bool bake(wend_level** level, wend_navgrid** navgrid) {
    const wend_box ground = {.center = {0, -0.5F, 0}, .size = {30, 1, 20}};
    const wend_box wall = {.center = {0, 1, 0}, .size = {0.5F, 2, 6}};
    return !(wend_level_create(NULL, level, &error) || wend_level_add_box(*level, &ground, &error) ||
             wend_level_add_box(*level, &wall, &error) || wend_level_build(*level, &error) ||
             wend_navgrid_bake(*level, NULL, navgrid, &error));
}

static bool add_merchant(wend_world* world, wend_entity* merchant) {
    const wend_slot slots[] = {
        {.hour = 6, .place = {.position = {10, 0, 1}, .facing = {0, 0, 1}, .event = "opens the stall"}},
        {.hour = 22, .place = {.position = {-10, 0, 1}, .event = "goes to bed"}},
    };
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = slots;
    day.slot_count = 2;
    wend_entity_def npc = wend_entity_def_default();
    npc.events = WEND_EVENT_NAMED;
    return !(wend_schedule_create(world, &day, &npc.schedule, &error) ||
             wend_entity_create(world, &npc, merchant, &error));
}

static void show(const wend_world* world, wend_entity merchant, const char* what) {
    const wend_day_time now = wend_world_get_day_time(world);
    const int minutes = (int)(now.hour * 60 + 1e-6);
    const wend_vec3 feet = wend_entity_get_position(world, merchant);
    printf("day %d, %02d:%02d at %5.1f %4.1f: %s\n", (int)now.day, minutes / 60, minutes % 60, feet.x, feet.z, what);
}

static bool play(wend_world* world, wend_entity merchant, double seconds) {
    for (int frame = 0; frame < seconds * 60; frame++) {
        if (wend_world_step(world, 1.0 / 60, &error)) {
            return false;
        }
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            show(world, events.items[i].entity, events.items[i].name);
        }
    }
    show(world, merchant, "stands");
    return true;
}

// Nobody hears the merchant go to bed, and dawn finds him on his way to the stall.
static bool skip_night(wend_world* world, wend_entity merchant) {
    if (wend_world_skip(world, 9.1 * hour, &error)) {
        return false;
    }
    show(world, merchant, "skipped");
    return play(world, merchant, hour);
}

static bool live(wend_world* world, wend_entity merchant) {
    const size_t size = wend_world_save(world, NULL, 0);
    void* save = malloc(size);
    bool ok = save && wend_world_save(world, save, size) == size && skip_night(world, merchant) &&
              !wend_world_restore(world, save, size, &error);
    free(save);
    if (ok) {
        show(world, merchant, "restored");
        ok = play(world, merchant, 2 * hour);
    }
    return ok;
}

int main(void) {
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    wend_entity merchant;
    bool ok = bake(&level, &navgrid);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    def.start_hour = 21;
    ok = ok && !wend_world_create(&def, &world, &error) && add_merchant(world, &merchant) && live(world, merchant);
    if (!ok) {
        puts(error.message);
    }
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return !ok;
}
