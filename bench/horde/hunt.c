#include "horde/hunt.h"

#include "measure.h"

#include <math.h>
#include <stdlib.h>

enum {
    PLOT_METRES = 16,
    LOOK_FRAMES = HUNT_RATE / 10,
};

static const double player_speed = 4;

// An NPC has set out once it is this many metres from its start.
static const double set_out_metres = 0.15;

// Nine plots in ten have a house, at its own angle. The lines between the plots are always free.
static Town suburb_generate(uint32_t plots, uint64_t* seed) {
    const double size = plots * PLOT_METRES;
    Town town = {.size = size, .boxes = allocate((size_t)plots * plots + 1, sizeof(wend_box))};
    town.boxes[town.box_count++] = (wend_box){.center = xyz(0, -0.5, 0), .size = xyz(size, 1, size)};
    for (uint32_t plot = 0; plot < plots * plots; plot++) {
        const uint32_t row = plot / plots;
        wend_box house = {
            .center = xyz((plot % plots + 0.5) * PLOT_METRES - size / 2, 2, (row + 0.5) * PLOT_METRES - size / 2)};
        house.size = xyz(random_between(seed, 7, 10), 4, 0);
        house.size.z = (float)random_between(seed, 7, 10);
        house.rotation.y = (float)random_between(seed, 0, 360);
        if (random_between(seed, 0, 1) >= 0.1) {
            town.boxes[town.box_count++] = house;
        }
    }
    return town;
}

Hunt hunt_create(uint32_t plots, uint32_t count, uint64_t seed) {
    wend_error error;
    Hunt hunt = {site_of_town(suburb_generate(plots, &seed)), NULL, allocate(count, sizeof(wend_vec3)), 0};
    require(wend_navgrid_bake(hunt.site.level, NULL, &hunt.navgrid, &error), &error);
    while (hunt.count < count) {
        wend_place place;
        if (wend_navgrid_random(hunt.navgrid, &seed, &place) && place.part == 0) {
            hunt.starts[hunt.count++] = place.position;
        }
    }
    return hunt;
}

void hunt_free(Hunt* hunt) {
    free(hunt->starts);
    wend_navgrid_destroy(hunt->navgrid);
    site_free(&hunt->site);
}

// Half the side of the square that the player jogs round.
static double hunt_half_side(const Hunt* hunt) {
    return PLOT_METRES * ceil(hunt->site.town.size * 3 / 16 / PLOT_METRES);
}

static wend_vec3 hunt_corner(const Hunt* hunt, uint32_t corner) {
    const double half = hunt_half_side(hunt);
    return xyz((corner + 1) % 4 < 2 ? -half : half, 0, corner % 4 < 2 ? -half : half);
}

static wend_vec3 hunt_quarry(const Hunt* hunt, uint32_t frame) {
    const double sides = player_speed * frame / HUNT_RATE / (2 * hunt_half_side(hunt));
    return lerp(hunt_corner(hunt, (uint32_t)sides), hunt_corner(hunt, (uint32_t)sides + 1), sides - floor(sides));
}

typedef struct WendHorde {
    wend_world* world;
    wend_entity* npcs;
    wend_vec3* positions;
    uint32_t count;
} WendHorde;

static wend_entity enter_player(const Hunt* hunt, wend_world* world) {
    wend_error error;
    wend_stop stops[4] = {0};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i].position = hunt_corner(hunt, i);
    }
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = COUNT_OF(stops);
    wend_entity_def def = wend_entity_def_default();
    def.speed = (float)player_speed;
    wend_entity player;
    require(wend_route_create(world, &route, &def.route, &error), &error);
    require(wend_entity_create(world, &def, &player, &error), &error);
    return player;
}

static void* horde_create(const Hunt* hunt, bool avoids) {
    wend_error error;
    WendHorde* horde = allocate(1, sizeof *horde);
    *horde = (WendHorde){NULL, allocate(hunt->count, sizeof(wend_entity)), allocate(hunt->count + 1, sizeof(wend_vec3)),
                         hunt->count};
    wend_world_def world = wend_world_def_default();
    world.navgrid = hunt->navgrid;
    require(wend_world_create(&world, &horde->world, &error), &error);
    wend_chase_def chase = wend_chase_def_default();
    chase.target = enter_player(hunt, horde->world);
    wend_entity_def def = wend_entity_def_default();
    def.speed = HUNT_SPEED;
    def.flags |= avoids ? WEND_AVOID : 0;
    for (uint32_t i = 0; i < hunt->count; i++) {
        def.position = hunt->starts[i];
        require(wend_entity_create(horde->world, &def, &horde->npcs[i], &error), &error);
        require(wend_entity_chase(horde->world, horde->npcs[i], &chase, &error), &error);
    }
    return horde;
}

// The player is an entity of the world, which moves it.
static void horde_frame(void* state, wend_vec3 quarry) {
    (void)quarry;
    WendHorde* horde = state;
    wend_error error;
    require(wend_world_step(horde->world, 1.0 / HUNT_RATE, &error), &error);
    wend_world_read_positions(horde->world, 0, horde->count + 1, horde->positions);
}

static void horde_locate(void* state, wend_vec3* positions) {
    const WendHorde* horde = state;
    for (uint32_t i = 0; i < horde->count; i++) {
        positions[i] = wend_entity_get_position(horde->world, horde->npcs[i]);
    }
}

static void horde_destroy(void* state) {
    WendHorde* horde = state;
    wend_world_destroy(horde->world);
    free(horde->npcs);
    free(horde->positions);
    free(horde);
}

const Hunter wend_hunter = {horde_create, horde_frame, horde_locate, horde_destroy};

static double hunt_mean_distance(const Hunt* hunt, const wend_vec3* positions, wend_vec3 point) {
    double sum = 0;
    for (uint32_t i = 0; i < hunt->count; i++) {
        sum += distance_in_plan(positions[i], point);
    }
    return sum / hunt->count;
}

HuntScore run_hunt(const Hunt* hunt, const Hunter* hunter, bool avoids, uint32_t seconds) {
    const uint32_t frames = seconds * HUNT_RATE;
    double* times = allocate(frames, sizeof *times);
    wend_vec3* positions = allocate(hunt->count, sizeof *positions);
    bool* has_set_out = allocate(hunt->count, sizeof *has_set_out);
    void* state = hunter->create(hunt, avoids);
    HuntScore score = {.last_start = NAN};
    uint32_t waiting = hunt->count;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const double start = thread_seconds();
        hunter->frame(state, hunt_quarry(hunt, frame));
        times[frame] = thread_seconds() - start;
        score.frame_seconds += times[frame] / frames;
        if (waiting > 0 && (frame + 1) % LOOK_FRAMES == 0) {
            hunter->locate(state, positions);
            for (uint32_t i = 0; i < hunt->count; i++) {
                const bool sets_out =
                    !has_set_out[i] && distance_in_plan(positions[i], hunt->starts[i]) > set_out_metres;
                has_set_out[i] |= sets_out;
                waiting -= sets_out;
            }
            score.last_start = waiting == 0 ? (frame + 1.0) / HUNT_RATE : NAN;
        }
    }
    hunter->locate(state, positions);
    const wend_vec3 quarry = hunt_quarry(hunt, frames);
    score.closed = hunt_mean_distance(hunt, hunt->starts, quarry) - hunt_mean_distance(hunt, positions, quarry);
    score.excess_seconds = quantile(times + 1, frames - 1, 1) - median(times + 1, frames - 1);
    hunter->destroy(state);
    free(has_set_out);
    free(positions);
    free(times);
    return score;
}
