// Each sample level is patched at random, and a save of it is adapted.
#include <stdlib.h>

#include "io/files.h"
#include "levels/samples.h"
#include "support/npcs.h"
#include "support/routines.h"

enum {
    PATROLS = 8,
    NPCS = 4 * PATROLS,
    NEW_BOXES = 8
};

// A level, as it was shipped or patched, with a world on it.
typedef struct Edition {
    wend_level* level;
    wend_navgrid* navgrid;
    wend_world* world;
} Edition;

static Edition edition_bake(const wend_level_file* file, const wend_box* boxes, uint32_t count, float focus) {
    Edition edition = {0};
    assert_ok(wend_level_create(NULL, &edition.level, &last_error));
    assert_ok(wend_level_add_file(edition.level, file, 1, &last_error));
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wend_level_add_box(edition.level, &boxes[i], &last_error));
    }
    assert_ok(wend_level_build(edition.level, &last_error));
    wend_navgrid_def bake = wend_navgrid_def_default();
    bake.bounds = (wend_bounds){xyz(-focus, 0, -focus), xyz(focus, 0, focus)};
    assert_ok(wend_navgrid_bake(edition.level, &bake, &edition.navgrid, &last_error));
    wend_world_def def = wend_world_def_default();
    def.navgrid = edition.navgrid;
    assert_ok(wend_world_create(&def, &edition.world, &last_error));
    return edition;
}

static void edition_end(Edition edition) {
    wend_world_destroy(edition.world);
    wend_navgrid_destroy(edition.navgrid);
    wend_level_destroy(edition.level);
}

static wend_vec3 draw_place(const Sample* sample, Edition edition, uint64_t* seed) {
    wend_place place;
    do {
        assert_true(wend_navgrid_random(edition.navgrid, seed, &place));
    } while (!sample_place_is_telling(sample, edition.level, place.position));
    return place.position;
}

// A kerb, a crate or a wall.
static wend_box draw_box(wend_vec3 foot, uint64_t* seed) {
    const wend_vec3 size =
        xyz(random_between(seed, 0.2, 3), random_between(seed, 0.1, 2.5), random_between(seed, 0.2, 3));
    return (wend_box){.center = plus(foot, xyz(0, size.y / 2, 0)),
                      .size = size,
                      .rotation = xyz(0, random_between(seed, 0, 90), 0),
                      .id = UINT32_MAX};
}

// Each patrol has a plain NPC, one with a gait, one that collides, and one that is on an errand.
static void populate(const Sample* sample, Edition edition, wend_entity npcs[NPCS], uint64_t* seed) {
    wend_gait gait;
    const wend_gait_def walk = wend_gait_def_default();
    assert_ok(wend_gait_create(edition.world, &walk, &gait, &last_error));
    for (uint32_t i = 0; i < PATROLS; i++) {
        wend_stop stops[2] = {{.position = draw_place(sample, edition, seed), .wait = 1}};
        wend_place far;
        assert_true(wend_navgrid_random_reachable(edition.navgrid, stops[0].position, seed, &far));
        stops[1].position = far.position;
        wend_route_def route = wend_route_def_default();
        route.stops = stops;
        route.stop_count = COUNT_OF(stops);
        wend_entity_def def = wend_entity_def_default();
        def.events = WEND_KNOWN_EVENTS;
        assert_ok(wend_route_create(edition.world, &route, &def.route, &last_error));
        for (uint32_t k = 0; k < 4; k++) {
            def.start_distance = random_between(seed, 0, 200);
            def.gait = k == 1 ? gait : (wend_gait){0};
            def.flags = k == 2 ? WEND_WAYPOINTS : FAST_PATH;
            assert_ok(wend_entity_create(edition.world, &def, &npcs[4 * i + k], &last_error));
        }
        assert_ok(wend_entity_go_near(edition.world, npcs[4 * i + 3], &stops[0], &last_error));
    }
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(wend_world_step(edition.world, 0.1, &last_error));
    }
}

static bool is_reported(wend_adaptations report, wend_entity npc, wend_adaptation_kind kind) {
    bool found = false;
    for (uint32_t i = 0; i < report.count; i++) {
        found |= report.items[i].entity.id == npc.id && report.items[i].kind == kind;
    }
    return found;
}

static void require_sound(Edition edition, wend_entity npc) {
    wend_entity_state state;
    wend_fault fault;
    uint32_t count = 0;
    assert_ok(wend_entity_get_state(edition.world, npc, &state, &last_error));
    assert_ok(wend_audit_polyline(edition.level, &state.body, &state.position, 1, &fault, 1, &count, &last_error));
    if (count > 0 && (fault.kind == WEND_FAULT_OVERLAP || (state.flags & WEND_NOCLIP && state.grounded))) {
        fail_msg("%s by %g at (%g, %g, %g)", wend_fault_kind_name(fault.kind), fault.amount, state.position.x,
                 state.position.y, state.position.z);
    }
}

// Boxes go and come, and half of the new ones land on NPCs. Returns how long the report was.
static uint32_t patch_and_adapt(const Sample* sample, const wend_level_file* file, Edition plain, uint64_t seed) {
    wend_box boxes[NEW_BOXES];
    for (uint32_t i = 0; i < NEW_BOXES; i++) {
        boxes[i] = draw_box(draw_place(sample, plain, &seed), &seed);
    }
    const Edition shipped = edition_bake(file, boxes, NEW_BOXES, sample->focus);
    wend_entity npcs[NPCS];
    populate(sample, shipped, npcs, &seed);
    for (uint32_t i = 0; i < NEW_BOXES; i++) {
        const wend_vec3 feet = wend_entity_get_position(shipped.world, npcs[random_below(&seed, NPCS)]);
        boxes[i] = i % 2 == 0 ? draw_box(feet, &seed) : boxes[i];
        boxes[i].center.x += 0.1F * (float)(i % 4 == 1);
    }
    const Edition patched = edition_bake(file, boxes, NEW_BOXES, sample->focus);
    const Snapshot snapshot = take_snapshot(&(Scene){.world = shipped.world});
    wend_adaptations report;
    assert_ok(wend_world_adapt(patched.world, snapshot.bytes, snapshot.size, &report, &last_error));
    free(snapshot.bytes);
    assert_int_equal(wend_world_get_time(patched.world), wend_world_get_time(shipped.world));
    for (uint32_t i = 0; i < NPCS; i++) {
        const bool moved =
            is_reported(report, npcs[i], WEND_ADAPT_SNAPPED) || is_reported(report, npcs[i], WEND_ADAPT_DISPLACED);
        assert_false(is_reported(report, npcs[i], WEND_ADAPT_STRANDED));
        assert_at(wend_entity_get_position(patched.world, npcs[i]), wend_entity_get_position(shipped.world, npcs[i]),
                  moved ? 10 : 0.01);
    }
    for (int frame = 0; frame < (full_run ? 400 : 60); frame++) {
        for (uint32_t i = 0; i < NPCS; i++) {
            require_sound(patched, npcs[i]);
        }
        assert_ok(wend_world_step(patched.world, 0.2, &last_error));
    }
    edition_end(shipped);
    edition_end(patched);
    return report.count;
}

void a_save_adapts_to_random_patches(void** state) {
    const Sample* sample = *state;
    wend_level_file* file = NULL;
    assert_ok(read_level(sample_path(sample->file), sample->options, &file));
    const Edition plain = edition_bake(file, NULL, 0, sample->focus);
    for (uint64_t seed = 1; seed <= (full_run ? 4U : 1U); seed++) {
        assert_true(patch_and_adapt(sample, file, plain, seed) > 0);
    }
    edition_end(plain);
    wend_level_file_destroy(file);
}
