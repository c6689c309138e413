// A player crosses a world that is streamed in sectors, while the far villages live on.
#include <math.h>
#include <stdlib.h>

#include "groups/groups.h"
#include "measure.h"

#ifdef LACKS_wend_directory_create
void measure_streaming(Bench* bench) {
    (void)bench;
}
#else

// Metres. A house stands in the middle of most plots, so the lines between the plots are streets.
#define PLOT 16.0
#define HELD_RADIUS 150.0F
#define PLAYER_SPEED 8.0

enum {
    MOST_NEAR = 64,
    VILLAGERS = 200
};

typedef struct Country {
    wend_directory* directory;
    wend_world* world;
    double size;
    uint64_t seed;
    wend_sector** sectors; // by index; null unless the world holds it, or is about to
    double baked_bytes;    // of the navgrids of all the sectors that have been baked
    uint32_t baked_count;
} Country;

// The shapes in and round a box.
static wend_level* country_level(const Country* country, wend_bounds box) {
    wend_level* level = NULL;
    wend_error error;
    require(wend_level_create(NULL, &level, &error), &error);
    const wend_box ground = {.center = xyz(0, -0.5, 0), .size = xyz(country->size, 1, country->size)};
    require(wend_level_add_box(level, &ground, &error), &error);
    for (int32_t z = (int32_t)floor(box.min.z / PLOT) - 1; z <= (int32_t)floor(box.max.z / PLOT) + 1; z++) {
        for (int32_t x = (int32_t)floor(box.min.x / PLOT) - 1; x <= (int32_t)floor(box.max.x / PLOT) + 1; x++) {
            uint64_t seed = (country->seed << 32U) + (uint64_t)(z + 1024) * 2048 + (uint64_t)(x + 1024);
            wend_box house = {.center = xyz((x + 0.5) * PLOT, 2, (z + 0.5) * PLOT), .size.y = 4};
            house.size.x = (float)random_between(&seed, 4, 9);
            house.size.z = (float)random_between(&seed, 4, 9);
            house.rotation.y = (float)random_between(&seed, 0, 90);
            require(random_between(&seed, 0, 1) < 0.7 ? wend_level_add_box(level, &house, &error) : WEND_OK, &error);
        }
    }
    require(wend_level_build(level, &error), &error);
    return level;
}

// A game would do this on another thread, or read the sector from a file. So it is not timed.
static wend_sector* country_sector(Country* country, uint32_t index) {
    if (country->sectors[index] == NULL) {
        wend_level* level = country_level(country, wend_directory_get_bounds(country->directory, index));
        wend_error error;
        require(wend_sector_bake(country->directory, index, level, &country->sectors[index], &error), &error);
        wend_level_destroy(level);
        country->baked_bytes += (double)wend_sector_get_info(country->sectors[index]).navgrid_bytes;
        country->baked_count++;
    }
    return country->sectors[index];
}

static void country_drop(Country* country, uint32_t index) {
    wend_error error;
    require(wend_world_remove_sector(country->world, index, &error), &error);
    wend_sector_destroy(country->sectors[index]);
    country->sectors[index] = NULL;
}

// Its people go between two street corners. The sectors that the schedule asks for are held only meanwhile.
static void country_add_village(Country* country, uint64_t* seed) {
    const double plots = country->size / PLOT / 2 - 5;
    const wend_vec3 home =
        xyz(PLOT * floor(random_between(seed, -plots, plots)), 0, PLOT * floor(random_between(seed, -plots, plots)));
    const wend_slot slots[] = {{.hour = 8, .place.position = xyz(home.x + 3 * PLOT, 0, home.z + 2 * PLOT)},
                               {.hour = 17, .place.position = home}};
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = slots;
    day.slot_count = COUNT_OF(slots);
    wend_entity_def villager = wend_entity_def_default();
    wend_error error;
    wend_status status = WEND_OK;
    while ((status = wend_schedule_create(country->world, &day, &villager.schedule, &error)) == WEND_ERROR_ABSENT) {
        require(wend_world_add_sector(country->world, country_sector(country, error.sector), &error), &error);
    }
    require(status, &error);
    for (uint32_t i = 0; i < VILLAGERS; i++) {
        villager.delay = (float)random_between(seed, 0, 600);
        require(wend_entity_create(country->world, &villager, NULL, &error), &error);
    }
    for (uint32_t held = 0; wend_world_list_sectors(country->world, &held, 1) > 0;) {
        country_drop(country, held);
    }
}

static Country country_open(double size, uint32_t npc_count, uint64_t seed) {
    Country country = {.size = size, .seed = seed};
    wend_directory_def def = wend_directory_def_default();
    def.bounds = (wend_bounds){xyz(-size / 2, 0, -size / 2), xyz(size / 2, 0, size / 2)};
    def.identity = seed;
    wend_error error;
    require(wend_directory_create(&def, &country.directory, &error), &error);
    country.sectors = allocate(wend_directory_get_info(country.directory).sector_count, sizeof(wend_sector*));
    wend_world_def world = wend_world_def_default();
    world.navgrid = wend_directory_get_navgrid(country.directory, 0);
    require(wend_world_create(&world, &country.world, &error), &error);
    for (uint32_t i = 0; i < npc_count / VILLAGERS; i++) {
        country_add_village(&country, &seed);
    }
    return country;
}

// Takes one sector in or out, if there is one to, and returns the seconds that the call took.
static double country_follow(Country* country, wend_vec3 feet) {
    uint32_t near[MOST_NEAR];
    uint32_t held[MOST_NEAR];
    const uint32_t near_count = wend_directory_find_sectors(country->directory, feet, HELD_RADIUS, near, MOST_NEAR);
    for (uint32_t i = wend_world_list_sectors(country->world, held, MOST_NEAR); i-- > 0;) {
        if (wend_directory_get_bounds(country->directory, held[i]).max.x < feet.x - HELD_RADIUS) {
            const double start = thread_seconds();
            country_drop(country, held[i]);
            return thread_seconds() - start;
        }
    }
    for (uint32_t i = 0; i < near_count; i++) {
        if (!wend_world_has_sector(country->world, near[i])) {
            wend_sector* sector = country_sector(country, near[i]);
            wend_error error;
            const double start = thread_seconds();
            require(wend_world_add_sector(country->world, sector, &error), &error);
            return thread_seconds() - start;
        }
    }
    return 0;
}

// The bytes of the world's own navgrid, and of those of the sectors that it holds.
static double country_held_bytes(const Country* country) {
    uint32_t held[MOST_NEAR];
    double bytes = (double)wend_navgrid_get_info(wend_world_get_navgrid(country->world, NULL)).bytes;
    for (uint32_t i = wend_world_list_sectors(country->world, held, MOST_NEAR); i-- > 0;) {
        bytes += (double)wend_sector_get_info(country->sectors[held[i]]).navgrid_bytes;
    }
    return bytes;
}

typedef struct Crossing {
    double* frames; // the seconds of each step, with the call before it
    uint32_t count;
    double most_work, most_bytes;
} Crossing;

static Crossing country_cross(Country* country) {
    const double way = country->size - 2 * PLOT;
    const uint32_t most_frames = (uint32_t)(1.1 * way / PLAYER_SPEED * FRAME_RATE) + FRAME_RATE;
    Crossing crossing = {.frames = allocate(most_frames, sizeof(double))};
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.position = xyz(-way / 2, 0, 0);
    def.velocity = xyz(PLAYER_SPEED, 0, 0);
    wend_entity player;
    wend_error error;
    require(wend_entity_create(country->world, &def, &player, &error), &error);
    for (wend_vec3 feet = def.position; feet.x < way / 2; feet = wend_entity_get_position(country->world, player)) {
        if (crossing.count == most_frames || fabsf(feet.y) > 0.01F) {
            die(EXIT_NEGATIVE, "the player is held up, or has left the ground, at x = %g", feet.x);
        }
        const double call = country_follow(country, feet);
        const double start = thread_seconds();
        require(wend_world_step(country->world, 1.0 / FRAME_RATE, &error), &error);
        crossing.frames[crossing.count++] = call + thread_seconds() - start;
        crossing.most_work = fmax(crossing.most_work, wend_world_get_info(country->world).work_done);
        crossing.most_bytes =
            fmax(crossing.most_bytes, crossing.count % FRAME_RATE == 0 ? country_held_bytes(country) : 0);
    }
    require(wend_entity_destroy(country->world, player, &error), &error);
    return crossing;
}

// Audits some of the NPCs, wherever they are.
static void country_require_life(const Country* country) {
    const wend_world_info info = wend_world_get_info(country->world);
    if (info.fast_count != info.entity_count) {
        die(EXIT_NEGATIVE, "only %u of %u NPCs are on the fast path", info.fast_count, info.entity_count);
    }
    for (uint32_t i = 0; i < info.entity_count; i += 1 + info.entity_count / 500) {
        wend_vec3 feet;
        wend_world_read_positions(country->world, i, 1, &feet);
        wend_level* level = country_level(country, (wend_bounds){feet, feet});
        require_promise(level, wend_body_default(), (Polyline){&feet, 1}, "a villager");
        wend_level_destroy(level);
    }
}

static void add_stream_row(Bench* bench, Row row, double figure, double target) {
    row.against = "";
    row.wend = figure;
    row.peer = NAN;
    row.goal = GOAL_UNDER;
    row.target = target;
    bench_add(bench, &row);
}

void measure_streaming(Bench* bench) {
    if (!bench_wants(bench, "stream")) {
        return;
    }
    progress("A streamed world");
    Country country = country_open(bench_size(bench, 8192, 256), bench_size(bench, 100000, 2 * VILLAGERS), bench->seed);
    const Crossing crossing = country_cross(&country);
    country_require_life(&country);
    const uint32_t sector_count = wend_directory_get_info(country.directory).sector_count;
    const double whole = country.baked_bytes / country.baked_count * sector_count;
    const double budget = wend_world_def_default().work_budget;
    add_stream_row(bench, (Row){"stream.share", "The most of an 8 km world's navgrid in memory", .unit = UNIT_SHARE},
                   crossing.most_bytes / whole, 0.05);
    add_stream_row(bench, (Row){"stream.work", "The most work in a step, in the budget's units", .unit = UNIT_COUNT},
                   crossing.most_work, 4 * budget);
    add_stream_row(bench, (Row){"stream.step", "A step of its 100,000 NPCs and the player", .unit = UNIT_SECONDS},
                   median(crossing.frames, crossing.count), 0);
    add_stream_row(
        bench, (Row){"stream.worst", "The longest, with the call that adds or removes a sector", .unit = UNIT_SECONDS},
        quantile(crossing.frames, crossing.count, 1), 4 * budget * 0.1e-6);
    free(crossing.frames);
    wend_world_destroy(country.world);
    for (uint32_t i = 0; i < sector_count; i++) {
        wend_sector_destroy(country.sectors[i]);
    }
    free(country.sectors);
    wend_directory_destroy(country.directory);
}

#endif
