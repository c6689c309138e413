// The formats of a streamed level: directories and sectors.
#include <stdlib.h>

#include "fuzz/targets.h"
#include "fuzz/uses.h"
#include "support/check.h"
#include "support/vectors.h"

enum {
    DETAIL = 4,
    MOST_SECTORS = 4
};

typedef struct Yard {
    wend_level* level;
    wend_directory* directory; // knows no shapes, so that a changed sector gets past its fingerprint
    wend_sector* sectors[MOST_SECTORS];
    uint32_t count;
} Yard;

static wend_directory* cut(const wend_level* level, bool knows_shapes) {
    wend_directory_def def = wend_directory_def_default();
    def.level = knows_shapes ? level : NULL;
    def.bounds = wend_level_get_info(level).bounds;
    def.bodies = &(wend_body){.radius = 0.6F, .height = 1.8F, .step = 0.5F, .slope = 45, .ground_tolerance = 0.05F};
    def.body_count = 1;
    def.sector_size = 1;
    wend_directory* directory = NULL;
    REQUIRE(wend_directory_create(&def, &directory, &last_error) == WEND_OK);
    return directory;
}

// It is baked once and kept.
static const Yard* streamed_yard(void) {
    static Yard yard;
    if (yard.level == NULL) {
        yard.level = make_yard(DETAIL);
        yard.directory = cut(yard.level, false);
        yard.count = wend_directory_get_info(yard.directory).sector_count;
        REQUIRE(yard.count <= MOST_SECTORS);
        for (uint32_t i = 0; i < yard.count; i++) {
            REQUIRE(wend_sector_bake(yard.directory, i, yard.level, &yard.sectors[i], &last_error) == WEND_OK);
        }
    }
    return &yard;
}

void sow_directories(SeedSink* sink, void* context) {
    for (uint32_t i = 0; i < 2; i++) {
        wend_directory* directory = cut(streamed_yard()->level, i == 0);
        Bytes saved = {NULL, wend_directory_save(directory, NULL, 0)};
        saved.data = malloc(saved.size);
        REQUIRE(saved.data != NULL && wend_directory_save(directory, saved.data, saved.size) == saved.size);
        wend_directory_destroy(directory);
        sink(saved, context);
    }
}

void sow_sectors(SeedSink* sink, void* context) {
    const Yard* yard = streamed_yard();
    for (uint32_t i = 0; i < yard->count; i++) {
        Bytes saved = {NULL, wend_sector_save(yard->sectors[i], NULL, 0)};
        saved.data = malloc(saved.size);
        REQUIRE(saved.data != NULL && wend_sector_save(yard->sectors[i], saved.data, saved.size) == saved.size);
        sink(saved, context);
    }
}

// A world takes a sector, which may be null, and then the yard's own. It lives on them, and drops the first again.
static void stream(const wend_directory* directory, wend_sector* sector, uint64_t seed) {
    const Yard* yard = streamed_yard();
    wend_world* world = make_world(wend_directory_get_navgrid(directory, 0), 4000);
    if (world == NULL) {
        return;
    }
    succeeded(wend_world_add_sector(world, sector, &last_error));
    for (uint32_t i = 0; i < yard->count; i++) {
        succeeded(wend_world_add_sector(world, yard->sectors[i], &last_error));
    }
    succeeded(wend_world_catch_up(world, &last_error));
    use_level(wend_world_get_level(world), &seed);
    use_navgrid(wend_world_get_navgrid(world, NULL), &seed);
    populate_world(world, &seed);
    const bool costly = random_below(&seed, 4) == 0;
    for (uint32_t i = 0; i < 6; i++) {
        stir_world(world, costly, &seed);
        succeeded(i == 3 ? wend_world_remove_sector(world, wend_sector_get_info(sector).index, &last_error) : WEND_OK);
    }
    look_at_world(world);
    wend_world_destroy(world);
}

bool try_directory(const uint8_t* data, size_t size) {
    const wend_allocator allocator = capped_allocator();
    const Bytes file = mend_envelope(data, size);
    wend_directory* directory = NULL;
    const bool accepted = succeeded(wend_directory_load(file.data, size, &allocator, &directory, &last_error));
    const wend_directory_info info = wend_directory_get_info(directory);
    // Sectors that are large, and cells that are small, would take long to bake.
    if (accepted && info.sector_size < 40 &&
        wend_navgrid_get_info(wend_directory_get_navgrid(directory, 0)).cell > 0.2F) {
        REQUIRE(wend_directory_save(directory, NULL, 0) == size);
        wend_sector* sector = NULL;
        succeeded(wend_sector_bake(directory, 0, streamed_yard()->level, &sector, &last_error));
        stream(directory, sector, seed_of(file.data, size));
        wend_sector_destroy(sector);
    }
    wend_directory_destroy(directory);
    free(file.data);
    return accepted;
}

bool try_sector(const uint8_t* data, size_t size) {
    const Bytes file = mend_envelope(data, size);
    wend_sector* sector = NULL;
    const bool accepted =
        succeeded(wend_sector_load(streamed_yard()->directory, file.data, size, &sector, &last_error));
    if (accepted) {
        stream(streamed_yard()->directory, sector, seed_of(file.data, size));
    }
    wend_sector_destroy(sector);
    free(file.data);
    return accepted;
}
