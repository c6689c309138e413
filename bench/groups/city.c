// A city in which each citizen has a schedule of its own, while buildings are raised and razed.
#include "groups/groups.h"
#include "measure.h"

#include <math.h>
#include <stdlib.h>

// Four times the default budget, in seconds.
#define MOST_WORK (4 * 4000 * 0.1e-6)

// Metres. A building stands in the middle of a plot, and nobody lives or works within a metre of it.
#define PLOT 16.0
#define BUILDING 8.0

enum {
    MOST_SECONDS = 20,
    AUDITED_CITIZENS = 200,
};

typedef struct City {
    const Workload* town;
    wend_world* world;
    Meter meter;
    uint64_t seed;
    uint32_t count;
    wend_vec3* positions;
    wend_obstacle buildings[MOST_SECONDS];
    uint32_t raised, razed;
} City;

static wend_vec3 draw_street_place(City* city) {
    wend_place place = {.part = 1};
    while (!wend_navgrid_random(city->town->navgrid, &city->seed, &place) || place.part != 0) {
    }
    return place.position;
}

static wend_vec3 plot_middle(const City* city, wend_vec3 place) {
    const double half = city->town->site.town.size / 2;
    return xyz((floor((place.x + half) / PLOT) + 0.5) * PLOT - half, 0,
               (floor((place.z + half) / PLOT) + 0.5) * PLOT - half);
}

static wend_vec3 draw_address(City* city) {
    for (;;) {
        const wend_vec3 place = draw_street_place(city);
        const wend_vec3 middle = plot_middle(city, place);
        if (fmaxf(fabsf(place.x - middle.x), fabsf(place.z - middle.z)) > BUILDING / 2 + 1) {
            return place;
        }
    }
}

// Returns the seconds that the calls took.
static double city_open(City* city, const Workload* town, uint32_t count, wend_schedule_def schedule) {
    *city = (City){.town = town, .seed = town->seed, .count = count, .positions = allocate(count, sizeof(wend_vec3))};
    wend_world_def def = wend_world_def_default();
    def.day_length = 86400;
    def.start_hour = 7.99;
    def.allocator = meter_allocator(&city->meter);
    city->world = workload_world(town, def);
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        wend_slot slots[] = {{.hour = 8, .place.position = draw_address(city)}, {.hour = 17}};
        slots[1].place.position = draw_address(city);
        schedule.slots = slots;
        schedule.slot_count = COUNT_OF(slots);
        wend_entity_def citizen = wend_entity_def_default();
        citizen.delay = (float)random_between(&city->seed, 0, 60);
        wend_error error;
        const double start = thread_seconds();
        require(wend_schedule_create(city->world, &schedule, &citizen.schedule, &error), &error);
        require(wend_entity_create(city->world, &citizen, NULL, &error), &error);
        seconds += thread_seconds() - start;
    }
    return seconds;
}

static void city_close(City* city) {
    wend_world_destroy(city->world);
    free(city->positions);
}

// Raises two buildings on vacant plots, and then razes the oldest. Returns the seconds that the call took.
static double city_change(City* city) {
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes.boxes = &(wend_box){.center = {0, 2, 0}, .size = xyz(BUILDING, 4, BUILDING)};
    def.shapes.box_count = 1;
    wend_place ground;
    do {
        def.position = plot_middle(city, draw_street_place(city));
    } while (!wend_navgrid_ground(city->town->navgrid, def.position, 0.5F, &ground) || ground.part != 0);
    wend_error error;
    const double start = thread_seconds();
    require((city->raised + city->razed) % 3 == 2
                ? wend_obstacle_destroy(city->world, city->buildings[city->razed++], &error)
                : wend_obstacle_create(city->world, &def, &city->buildings[city->raised++], &error),
            &error);
    return thread_seconds() - start;
}

static double city_frame(const City* city) {
    wend_error error;
    const double start = thread_seconds();
    require(wend_world_step(city->world, 1.0 / FRAME_RATE, &error), &error);
    wend_world_read_positions(city->world, 0, city->count, city->positions);
    return thread_seconds() - start;
}

static void city_require_promise(const City* city) {
    for (uint32_t i = 0; i < city->count; i += 1 + city->count / AUDITED_CITIZENS) {
        require_promise(wend_world_get_level(city->world), wend_body_default(), (Polyline){&city->positions[i], 1},
                        "a citizen");
    }
}

static void add_city_row(Bench* bench, Row row, double figure, double target) {
    row.against = "";
    row.wend = figure;
    row.peer = NAN;
    row.goal = GOAL_UNDER;
    row.target = target;
    bench_add(bench, &row);
}

// The first change also builds the world's index, so it has a row of its own.
static void measure_building(Bench* bench, City* city) {
    const uint32_t count = bench_size(bench, MOST_SECONDS, 3) * FRAME_RATE;
    double* ticks = allocate(count, sizeof(double));
    double* steps = allocate(count, sizeof(double));
    double calls[MOST_SECONDS] = {0};
    double waiting = 0;
    for (uint32_t frame = 0; frame < count; frame++) {
        const double call = frame % FRAME_RATE == 0 ? city_change(city) : 0;
        calls[frame / FRAME_RATE] += call;
        steps[frame] = city_frame(city);
        ticks[frame] = steps[frame] + (frame > 0 ? call : 0);
        if (frame % FRAME_RATE == FRAME_RATE - 1) {
            waiting = fmax(waiting, wend_world_get_info(city->world).mending_count);
            city_require_promise(city);
        }
    }
    add_city_row(bench, (Row){"city.first", "The first building's call", .unit = UNIT_SECONDS}, calls[0], 0);
    add_city_row(bench, (Row){"city.call", "The longest other call to raise or raze a building", .unit = UNIT_SECONDS},
                 quantile(calls + 1, count / FRAME_RATE - 1, 1), MOST_WORK);
    add_city_row(bench, (Row){"city.tick", "A frame with its call meanwhile, p99", .unit = UNIT_SECONDS},
                 quantile(ticks, count, 0.99), 0);
    add_city_row(bench, (Row){"city.worst", "A frame without its call, p99.9", .unit = UNIT_SECONDS},
                 quantile(steps, count, 0.999), MOST_WORK);
    add_city_row(bench, (Row){"city.waiting", "The most schedules still to mend after a second", .unit = UNIT_COUNT},
                 waiting, 100);
    free(ticks);
    free(steps);
}

static void measure_deferred(Bench* bench, const Workload* town, uint32_t count) {
#ifndef LACKS_deferred
    wend_schedule_def def = wend_schedule_def_default();
    def.deferred = true;
    City city;
    const double seconds = city_open(&city, town, count, def);
    double* steps = allocate((size_t)count * FRAME_RATE, sizeof(double));
    uint32_t frames = 0;
    while (frames < count * FRAME_RATE && wend_world_get_info(city.world).mending_count > 0) {
        steps[frames++] = city_frame(&city);
    }
    city_require_promise(&city);
    add_city_row(bench, (Row){"city.deferred.setup", "Creating them, with the planning deferred", .unit = UNIT_SECONDS},
                 seconds, 0);
    add_city_row(bench, (Row){"city.deferred.ready", "Until all are planned", .unit = UNIT_SECONDS},
                 (double)frames / FRAME_RATE, 0);
    add_city_row(bench, (Row){"city.deferred.worst", "A frame meanwhile, p99.9", .unit = UNIT_SECONDS},
                 quantile(steps, frames, 0.999), MOST_WORK);
    free(steps);
    city_close(&city);
#else
    (void)bench, (void)town, (void)count;
#endif
}

void measure_city(Bench* bench) {
    if (!bench_wants(bench, "city")) {
        return;
    }
    progress("A city of schedules");
    Workload town =
        workload_create(town_of_houses(bench_size(bench, 1024, 160), bench->seed), bench->seed, bench->two_threads);
    const uint32_t count = bench_size(bench, 10000, 100);
    City city;
    const double seconds = city_open(&city, &town, count, wend_schedule_def_default());
    add_city_row(bench, (Row){"city.setup", "Creating 10,000 citizens, each with its schedule", .unit = UNIT_SECONDS},
                 seconds, 0);
    add_city_row(bench, (Row){"city.bytes", "A citizen with its schedule", .unit = UNIT_BYTES},
                 (double)city.meter.held / count, 0);
    wend_error error;
    require(wend_world_skip(city.world, 120, &error), &error);
    measure_building(bench, &city);
    city_close(&city);
    if (bench_wants(bench, "city.deferred")) {
        measure_deferred(bench, &town, count);
    }
    workload_free(&town);
}
