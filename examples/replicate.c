// A server sends only the legs that change, and a client without a world knows where everyone is, to a millimetre.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/wend.h>

enum {
    NPC_COUNT = 200,
    MOST_ENTITIES = NPC_COUNT + 1,
    TICK_RATE = 20,
    SECONDS = 120,
};

// A call returns WEND_OK, which is 0, or says here what went wrong.
static wend_error error;

// The client is this array, by a leg's `index`. A real one would get each leg over the network.
static wend_leg client[MOST_ENTITIES];
static long legs_sent;

static void send_changes(wend_world* world) {
    wend_leg legs[64];
    for (uint32_t count = 0; (count = wend_world_take_legs(world, legs, 64)) > 0; legs_sent += count) {
        for (uint32_t i = 0; i < count; i++) {
            client[legs[i].index] = legs[i].kind == WEND_LEG_GONE ? (wend_leg){0} : legs[i];
        }
    }
}

// The most metres by which the client has any entity wrong. Only this check looks at both sides.
static float client_error(const wend_world* world) {
    float worst = 0;
    uint32_t count = 0;
    for (const wend_leg* leg = client; leg < client + MOST_ENTITIES; leg++) {
        if (leg->entity.id != 0) {
            const wend_vec3 seen = wend_leg_get_position(leg, wend_world_get_time(world));
            const wend_vec3 real = wend_entity_get_position(world, leg->entity);
            worst = fmaxf(worst, hypotf(hypotf(seen.x - real.x, seen.z - real.z), seen.y - real.y));
            count++;
        }
    }
    return count == wend_world_get_info(world).entity_count ? worst : INFINITY;
}

// The rest is the server's game: a yard with a wall across it, which has a gate and can be vaulted.
typedef struct Game {
    wend_world* world;
    wend_entity_def guard;
    wend_entity npcs[NPC_COUNT], player;
    wend_door gate;
    void* snapshot;
    size_t snapshot_size;
} Game;

static bool bake(wend_level** level, wend_navgrid** navgrid) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {40, 1, 24}},
                              {.center = {0, 0.5F, -6.5F}, .size = {0.2F, 1, 11}},
                              {.center = {0, 0.5F, 6.5F}, .size = {0.2F, 1, 11}}};
    bool ok = !wend_level_create(NULL, level, &error);
    for (int i = 0; i < 3 && ok; i++) {
        ok = !wend_level_add_box(*level, &boxes[i], &error);
    }
    return ok && !wend_level_build(*level, &error) && !wend_navgrid_bake(*level, NULL, navgrid, &error);
}

static bool populate(Game* game) {
    const wend_box leaf = {.center = {0, 1.5F, 0}, .size = {0.2F, 3, 2}};
    const wend_door_def gate = {.shapes = {.boxes = &leaf, .box_count = 1}, .open = true};
    const wend_link_def vault = {.from = {-1.5F, 0, 8}, .to = {1.5F, 0, 8}, .both_ways = true, .height = 2};
    const wend_stop stops[] = {
        {.position = {-15, 0, -4}, .wait = 2}, {.position = {15, 0, -3}}, {.position = {9, 0, 6}}};
    wend_route_def patrol = wend_route_def_default();
    patrol.stops = stops;
    patrol.stop_count = 3;
    wend_entity_def player = wend_entity_def_default();
    player.flags = 0;
    player.position = (wend_vec3){-10, 0, 5};
    game->guard = wend_entity_def_default();
    game->guard.speed_spread = 0.3F;
    bool ok = !wend_door_create(game->world, &gate, &game->gate, &error) &&
              !wend_link_create(game->world, &vault, &(wend_link){0}, &error) &&
              !wend_route_create(game->world, &patrol, &game->guard.route, &error) &&
              !wend_entity_create(game->world, &player, &game->player, &error);
    const wend_gait_def stroll = wend_gait_def_default();
    wend_gait gaits[2] = {{0}}; // Every other guard has one, so that its legs curve.
    ok = ok && !wend_gait_create(game->world, &stroll, &gaits[1], &error);
    for (uint32_t i = 0; i < NPC_COUNT && ok; i++) {
        game->guard.gait = gaits[i % 2];
        game->guard.start_distance = i;
        game->guard.seed = i;
        ok = !wend_entity_create(game->world, &game->guard, &game->npcs[i], &error);
    }
    return ok;
}

// Something happens every ten seconds.
static wend_status direct(Game* game, int second) {
    wend_world* world = game->world;
    wend_chase_def chase = wend_chase_def_default();
    chase.target = game->player;
    switch (second) {
    case 10:
        game->snapshot_size = wend_world_save(world, NULL, 0);
        game->snapshot = malloc(game->snapshot_size);
        wend_world_save(world, game->snapshot, game->snapshot_size);
        return wend_entity_set_velocity(world, game->player, (wend_vec3){0.5F, 3, 0}, &error);
    case 20:
        return wend_entity_chase(world, game->npcs[0], &chase, &error);
    case 30:
    case 70:
        return wend_door_set_open(world, game->gate, second == 70, &error);
    case 40:
        return wend_entity_destroy(world, game->npcs[1], &error);
    case 50:
        return wend_entity_create(world, &game->guard, NULL, &error);
    case 60:
        return wend_entity_push(world, game->npcs[2], (wend_vec3){0, 0, -2}, &error);
    case 80:
        return wend_world_skip(world, 3600, &error);
    case 90:
        return wend_entity_set_speed(world, game->npcs[3], 5, &error);
    case 100:
        return wend_world_restore(world, game->snapshot, game->snapshot_size, &error);
    default:
        return WEND_OK;
    }
}

static bool serve(Game* game) {
    float worst = 0;
    for (int tick = 0; tick < SECONDS * TICK_RATE; tick++) {
        if ((tick % TICK_RATE == 0 && direct(game, tick / TICK_RATE)) ||
            wend_world_step(game->world, 1.0 / TICK_RATE, &error)) {
            return false;
        }
        send_changes(game->world);
        worst = fmaxf(worst, client_error(game->world));
    }
    printf("legs sent: %ld\npositions that they stand for: %d\nworst error in mm: %.3f\n", legs_sent,
           MOST_ENTITIES * SECONDS * TICK_RATE, 1000 * worst);
    return true;
}

int main(void) {
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    Game game = {0};
    bool ok = bake(&level, &navgrid);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    ok = ok && !wend_world_create(&def, &game.world, &error) && !wend_world_set_leg_feed(game.world, true, &error) &&
         populate(&game) && serve(&game);
    if (!ok) {
        puts(error.message);
    }
    free(game.snapshot);
    wend_world_destroy(game.world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return !ok;
}
