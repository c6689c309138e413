// The stored formats: .wnav files, snapshots and exported entities, of a yard that is small so that a fuzzer's changes
// count.
#include "fuzz/uses.h"

#include "support/check.h"

#include <stdlib.h>

enum {
    WNAV_SEEDS = 5,
    SNAPSHOT_SEEDS = 24
};

wend_level* make_yard(uint32_t detail) {
    static const wend_box boxes[] = {{.center = {3, -0.5F, 4.5F}, .size = {12, 1, 8}},
                                     {.center = {4, 1, 3}, .size = {0.3F, 2, 4}, .id = 1},
                                     {.center = {7.5F, 0, 2}, .size = {2, 0.5F, 2}},
                                     {.center = {-1, 0, 6}, .size = {3, 0.2F, 3}, .rotation = {0, 10, 20}}};
    static const float sheet[] = {5, 3, 5, 8, 3, 5, 5, 3, 8, 8, 3, 5, 8, 4, 8, 5, 3, 8};
    wend_level* level = NULL;
    REQUIRE(wend_level_create(NULL, &level, &last_error) == WEND_OK);
    for (uint32_t i = 0; i < 2 + detail && i < COUNT_OF(boxes); i++) {
        REQUIRE(wend_level_add_box(level, &boxes[i], &last_error) == WEND_OK);
    }
    const wend_mesh mesh = {.vertices = sheet, .vertex_count = COUNT_OF(sheet) / 3};
    REQUIRE(detail < 3 || wend_level_add_mesh(level, &mesh, &last_error) == WEND_OK);
    static const float mound[] = {0, 0, 1, 3, 0, 1, 3, 0, 4, 0, 0, 4, 1.4F, 0.9F, 2.3F};
    static const uint16_t sides[] = {0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0};
    const wend_mesh hill = {
        .vertices = mound, .vertex_count = 5, .indices16 = sides, .index_count = COUNT_OF(sides), .id = 300};
    REQUIRE(detail < 4 || wend_level_add_mesh(level, &hill, &last_error) == WEND_OK);
    REQUIRE(wend_level_build(level, &last_error) == WEND_OK);
    return level;
}

static wend_navgrid* bake(const wend_level* level, float radius) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = radius;
    def.body.step = 0.5F;
    wend_navgrid* navgrid = NULL;
    REQUIRE(wend_navgrid_bake(level, &def, &navgrid, &last_error) == WEND_OK);
    return navgrid;
}

wend_world* make_world(const wend_navgrid* navgrid, uint32_t work_budget) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    def.day_length = 60;
    def.work_budget = work_budget;
    def.allocator = capped_allocator();
    wend_world* world = NULL;
    succeeded(wend_world_create(&def, &world, &last_error));
    return world;
}

static Bytes save_navgrid(const wend_navgrid* navgrid) {
    Bytes saved = {NULL, wend_navgrid_save(navgrid, NULL, 0)};
    saved.data = malloc(saved.size);
    REQUIRE(saved.data != NULL && wend_navgrid_save(navgrid, saved.data, saved.size) == saved.size);
    return saved;
}

void sow_wnavs(SeedSink* sink, void* context) {
    for (uint32_t detail = 0; detail < WNAV_SEEDS; detail++) {
        wend_level* level = make_yard(detail);
        wend_navgrid* navgrid = bake(level, 0.5F);
        sink(save_navgrid(navgrid), context);
        wend_navgrid_destroy(navgrid);
        wend_level_destroy(level);
    }
}

static void live_on(const wend_navgrid* navgrid, uint64_t* seed) {
    wend_world* world = make_world(navgrid, 4000);
    if (world != NULL) {
        populate_world(world, seed);
        const bool costly = random_below(seed, 4) == 0;
        for (uint32_t i = 0; i < 6; i++) {
            stir_world(world, costly, seed);
        }
        look_at_world(world);
    }
    wend_world_destroy(world);
}

bool try_wnav(const uint8_t* data, size_t size) {
    const wend_allocator allocator = capped_allocator();
    const Bytes file = mend_envelope(data, size);
    wend_navgrid* navgrid = NULL;
    const bool accepted = succeeded(wend_navgrid_load(file.data, size, &allocator, &navgrid, &last_error));
    if (accepted) {
        uint64_t seed = seed_of(file.data, size);
        const Bytes again = save_navgrid(navgrid);
        wend_navgrid* reloaded = NULL;
        REQUIRE(wend_navgrid_load(again.data, again.size, NULL, &reloaded, &last_error) == WEND_OK);
        REQUIRE(wend_navgrid_save(reloaded, NULL, 0) == again.size);
        wend_navgrid_destroy(reloaded);
        free(again.data);
        use_level(wend_navgrid_get_level(navgrid), &seed);
        use_navgrid(navgrid, &seed);
        if (random_below(&seed, 4) == 0) {
            live_on(navgrid, &seed);
        }
    }
    wend_navgrid_destroy(navgrid);
    free(file.data);
    return accepted;
}

// An empty world with navgrids for two bodies, which are baked once and kept. A patched yard has more detail.
static wend_world* make_yard_world(uint32_t work_budget, bool is_patched) {
    static wend_navgrid* kept[2][2];
    wend_navgrid** navgrids = kept[is_patched];
    if (navgrids[0] == NULL) {
        const wend_level* level = make_yard(is_patched ? 2 : 0);
        navgrids[0] = bake(level, 0.6F);
        navgrids[1] = bake(level, 1);
    }
    wend_world* world = make_world(navgrids[0], work_budget);
    REQUIRE(wend_world_add_navgrid(world, navgrids[1], &last_error) == WEND_OK);
    return world;
}

// A small budget leaves tiles stale, routes to mend and a search in hand.
void sow_snapshots(SeedSink* sink, void* context) {
    static const uint32_t budgets[] = {4000, 3, 100};
    for (uint32_t i = 0; i < SNAPSHOT_SEEDS; i++) {
        uint64_t seed = seed_of((const uint8_t[]){(uint8_t)i}, 1);
        wend_world* world = make_yard_world(budgets[i % COUNT_OF(budgets)], false);
        populate_world(world, &seed);
        for (uint32_t k = 0; k < 2 * i; k++) {
            stir_world(world, i % 4 != 0, &seed);
        }
        const Bytes saved = save_world(world);
        wend_world_destroy(world);
        sink(saved, context);
    }
}

// Whether what a world saves is accepted. It must then be the same world.
static bool restore_again(wend_world* world) {
    const uint64_t hash = wend_world_get_hash(world);
    const Bytes saved = save_world(world);
    const bool accepted = succeeded(wend_world_restore(world, saved.data, saved.size, &last_error));
    REQUIRE(wend_world_get_hash(world) == hash);
    free(saved.data);
    return accepted;
}

static bool try_restoring(const uint8_t* data, size_t size, bool adapts) {
    wend_world* world = make_yard_world(4000, adapts);
    const uint64_t hash = wend_world_get_hash(world);
    const Bytes file = mend_envelope(data, size);
    const bool accepted = succeeded(adapts ? wend_world_adapt(world, file.data, size, NULL, &last_error)
                                           : wend_world_restore(world, file.data, size, &last_error));
    if (accepted) {
        uint64_t seed = seed_of(file.data, size);
        REQUIRE(restore_again(world));
        look_at_world(world);
        const bool costly = random_below(&seed, 16) == 0;
        for (uint32_t i = 0; i < 6; i++) {
            stir_world(world, costly, &seed);
        }
        use_level(wend_world_get_level(world), &seed);
        use_navgrid(wend_world_get_navgrid(world, NULL), &seed);
        look_at_world(world);
        restore_again(world);
    } else {
        REQUIRE(wend_world_get_hash(world) == hash);
    }
    wend_world_destroy(world);
    free(file.data);
    return accepted;
}

bool try_snapshot(const uint8_t* data, size_t size) {
    return try_restoring(data, size, false);
}

bool try_adapt(const uint8_t* data, size_t size) {
    return try_restoring(data, size, true);
}

void sow_entities(SeedSink* sink, void* context) {
    for (uint64_t i = 0; i < SNAPSHOT_SEEDS; i++) {
        uint64_t seed = i;
        wend_world* world = make_yard_world(4000, false);
        populate_world(world, &seed);
        for (uint32_t k = 0; k < i; k++) {
            stir_world(world, false, &seed);
        }
        wend_entity entity = {0};
        wend_world_read_entities(world, (uint32_t)i % wend_world_get_info(world).entity_count, 1, &entity);
        Bytes saved = {NULL, wend_entity_export(world, entity, NULL, 0)};
        saved.data = malloc(saved.size);
        REQUIRE(saved.data != NULL && wend_entity_export(world, entity, saved.data, saved.size) == saved.size);
        wend_world_destroy(world);
        sink(saved, context);
    }
}

bool try_entity(const uint8_t* data, size_t size) {
    wend_world* world = make_yard_world(4000, false);
    const Bytes file = mend_envelope(data, size);
    uint64_t seed = seed_of(file.data, size);
    wend_imported imported = {0};
    bool accepted = true;
    // The second finds the orders of the first, and pursues it.
    for (uint32_t i = 0; i < 2 && accepted; i++) {
        const wend_import_def def = {.target = imported.entity};
        accepted = succeeded(wend_entity_import(world, file.data, size, &def, &imported, &last_error));
        REQUIRE(wend_world_get_info(world).entity_count == i + accepted);
    }
    REQUIRE(restore_again(world));
    for (uint32_t i = 0; i < 4 && accepted; i++) {
        stir_world(world, false, &seed);
    }
    look_at_world(world);
    wend_world_destroy(world);
    free(file.data);
    return accepted;
}
