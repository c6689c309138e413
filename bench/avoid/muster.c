#include "avoid/muster.h"

#include "measure.h"

#include <math.h>
#include <stdlib.h>

enum {
    MUSTER_RATE = 30, // frames a second
    MOST_SECONDS = 600,
};

// Metres a second below which an NPC stands still.
static const double resting_speed = 0.05;

static wend_level* muster_level(double gap) {
    wend_error error;
    wend_level* level = NULL;
    require(wend_level_create(NULL, &level, &error), &error);
    require(wend_level_add_box(level, &(wend_box){.center = xyz(0, -0.5, 0), .size = xyz(200, 1, 100)}, &error),
            &error);
    for (int side = -1; side <= 1 && gap > 0; side += 2) {
        const wend_box wall = {.center = xyz(0, 2, side * (25 + gap / 2)), .size = xyz(2, 4, 50)};
        require(wend_level_add_box(level, &wall, &error), &error);
    }
    require(wend_level_build(level, &error), &error);
    return level;
}

static void muster_enlist(wend_world* world, wend_entity* npcs, uint32_t count) {
    wend_error error;
    const uint32_t abreast = (uint32_t)ceil(sqrt(count));
    wend_entity_def def = wend_entity_def_default();
    def.flags |= WEND_AVOID;
    def.speed = 3;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / abreast;
        def.position = xyz(-15.0 - row, 0, i % abreast - abreast / 2.0);
        require(wend_entity_create(world, &def, &npcs[i], &error), &error);
        require(wend_entity_go_to(world, npcs[i], &(wend_stop){.position = xyz(40, 0, 0)}, &error), &error);
    }
}

static bool muster_is_at_rest(const wend_world* world, const wend_entity* npcs, uint32_t count) {
    wend_error error;
    for (uint32_t i = 0; i < count; i++) {
        wend_entity_state state;
        require(wend_entity_get_state(world, npcs[i], &state, &error), &error);
        if (state.activity != WEND_ACTIVITY_FINISHED || distance(state.velocity, xyz(0, 0, 0)) > resting_speed) {
            return false;
        }
    }
    return true;
}

static void require_apart(const wend_vec3* feet, uint32_t count) {
#ifdef LACKS_WEND_EVENT_SQUEEZED
    count = 0; // such a release did not promise it
#endif
    const float radius = wend_body_default().radius;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            if (fabsf(feet[i].x - feet[k].x) < radius && distance_in_plan(feet[i], feet[k]) < radius) {
                die(EXIT_NEGATIVE, "two NPCs of a crowd overlap by more than a radius");
            }
        }
    }
}

Muster run_muster(uint32_t npc_count, double gap) {
    wend_error error;
    wend_level* level = muster_level(gap);
    wend_navgrid* navgrid = NULL;
    require(wend_navgrid_bake(level, NULL, &navgrid, &error), &error);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    wend_world* world = NULL;
    require(wend_world_create(&def, &world, &error), &error);
    wend_entity* npcs = allocate(npc_count, sizeof *npcs);
    wend_vec3* feet = allocate(npc_count, sizeof *feet);
    muster_enlist(world, npcs, npc_count);
    double seconds = 0;
    uint32_t frames = 0;
    do {
        if (++frames > MOST_SECONDS * MUSTER_RATE) {
            die(EXIT_NEGATIVE, "a crowd is not at rest after %d s", MOST_SECONDS);
        }
        const double start = thread_seconds();
        require(wend_world_step(world, 1.0 / MUSTER_RATE, &error), &error);
        wend_world_read_positions(world, 0, npc_count, feet);
        seconds += thread_seconds() - start;
        require_apart(feet, npc_count);
    } while (!muster_is_at_rest(world, npcs, npc_count));
    free(feet);
    free(npcs);
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return (Muster){(double)frames / MUSTER_RATE, seconds / frames / npc_count};
}
