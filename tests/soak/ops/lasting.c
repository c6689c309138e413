// Platforms, edits of the level, sectors, patches, and entities that are exported and imported.
#include <stdlib.h>

#include "soak/draw.h"
#include "soak/judges/judges.h"
#include "support/vectors.h"

enum {
    MOST_SECTORS = WEND_MAX_HELD_SECTORS
};

// Metres round the neighbourhood that are baked or held.
#define SURROUNDINGS 15

static void draw_platform(Game* game, Op* op) {
    op->slot = any_below(game, 2);
    op->at = any_place(game);
    op->to = one_in(game, 4) ? plus(op->at, xyz(0, any_between(game, 1, 5), 0)) : any_place(game);
    op->metres = any_between(game, 1.2, 3);
    op->speed = any_between(game, 1, 12);
    op->seconds = one_in(game, 8) ? 0 : any_between(game, 1, 3);
}

static void pick_platform(Game* game, Op* op) {
    op->slot = game->cast.platforms[0].id == 0;
}

static wend_status remove_platform(Cast* cast, const Op* op) {
    const wend_status status = wend_platform_destroy(cast->world, cast->platforms[op->slot], &last_error);
    cast->platforms[op->slot].id = 0;
    return status;
}

// A square deck of `metres` a side, whose top is a little above `at` and then above `to`.
static wend_status make_platform(Cast* cast, const Op* op) {
    (void)remove_platform(cast, op);
    const wend_platform_stop stops[] = {{.position = op->at, .wait = op->seconds},
                                        {.position = op->to, .wait = op->seconds}};
    wend_platform_def def = wend_platform_def_default();
    def.size = xyz(op->metres, 0.3, op->metres);
    def.stops = stops;
    def.stop_count = COUNT_OF(stops);
    def.speed = op->speed;
    cast->platform_ways[op->slot] = (wend_bounds){op->at, op->to};
    return wend_platform_create(cast->world, &def, &cast->platforms[op->slot], &last_error);
}

bool is_by_platform(const Game* game, const Actor* actor) {
    bool found = false;
    for (uint32_t i = 0; i < 2 * PROPS; i++) {
        const wend_bounds way = game->cast.platform_ways[i / 2];
        const wend_vec3 feet = i % 2 ? actor->now.position : actor->before.position;
        const wend_vec3 along = xyz(way.max.x - way.min.x, 0, way.max.z - way.min.z);
        const double share = dot(minus(feet, way.min), along) / fmax(dot(along, along), 1e-9);
        found |= game->cast.platforms[i / 2].id != 0 &&
                 distance_in_plan(feet, lerp(way.min, way.max, fmin(fmax(share, 0), 1))) < 7;
    }
    return found;
}

// The shapes that someone faces.
static void draw_demolition(Game* game, Op* op) {
    const wend_vec3 eye = plus(busy_place(game), xyz(0, 1, 0));
    wend_hit hit = {0};
    for (uint32_t tries = 0; tries < 8 && hit.id == 0; tries++) {
        wend_level_cast_ray(game->cast.site->level, eye, plus(eye, any_heading(game, 6)), &hit);
    }
    op->count = hit.id;
}

static wend_status demolish(Cast* cast, const Op* op) {
    return wend_world_remove_shapes(cast->world, op->count, &last_error);
}

static wend_status rebuild(Cast* cast, const Op* op) {
    (void)op;
    uint32_t id = 0;
    if (wend_world_list_removed_shapes(cast->world, &id, 1) == 0) {
        return WEND_ERROR_HANDLE;
    }
    cast->rebuilt = id + 1;
    return wend_world_restore_shapes(cast->world, id, &last_error);
}

static void draw_extent(Game* game, Op* op) {
    op->at = in_hundredths(plus(game->cast.site->bounds.min, any_heading(game, 30)));
}

static wend_status extend(Cast* cast, const Op* op) {
    return wend_world_extend(cast->world, (wend_bounds){op->at, op->at}, &last_error);
}

static void cast_hold(const Cast* cast, const uint32_t* sectors, uint32_t count, bool only) {
    static uint32_t held[MOST_SECTORS];
    for (uint32_t i = only ? wend_world_list_sectors(cast->world, held, MOST_SECTORS) : 0; i-- > 0;) {
        bool stays = false;
        for (uint32_t k = 0; k < count; k++) {
            stays |= sectors[k] == held[i];
        }
        assert_ok(stays ? WEND_OK : wend_world_remove_sector(cast->world, held[i], &last_error));
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(wend_world_add_sector(cast->world, site_sector(cast->site, sectors[i]), &last_error));
    }
}

void cast_hold_as(const Cast* cast, const Cast* other) {
    static uint32_t sectors[MOST_SECTORS];
    cast_hold(cast, sectors, wend_world_list_sectors(other->world, sectors, MOST_SECTORS), true);
}

bool cast_sees(const Cast* cast, wend_vec3 point) {
    uint32_t near[4];
    const uint32_t count =
        cast->is_streamed ? wend_directory_find_sectors(cast->site->directory, point, 0, near, COUNT_OF(near)) : 0;
    return count == 0 || wend_world_has_sector(cast->world, near[0]);
}

static void draw_holding(Game* game, Op* op) {
    op->at = any_place(game);
    op->metres = any_between(game, 0, 15);
}

static void draw_surroundings(Game* game, Op* op) {
    op->at = in_hundredths(game->centre.position);
    op->metres = (float)game->radius + SURROUNDINGS;
}

// The world is to hold just the sectors within `metres` of `at`.
static wend_status hold(Cast* cast, const Op* op) {
    static uint32_t near[MOST_SECTORS];
    if (!cast->is_streamed) {
        return WEND_ERROR_HANDLE;
    }
    cast_hold(cast, near, wend_directory_find_sectors(cast->site->directory, op->at, op->metres, near, MOST_SECTORS),
              true);
    return WEND_OK;
}

static wend_status hold_and_catch_up(Cast* cast, const Op* op) {
    const wend_status status = hold(cast, op);
    return status == WEND_OK ? wend_world_catch_up(cast->world, &last_error) : status;
}

static wend_status serve(Cast* cast, const Op* op) {
    (void)op;
    static uint32_t wanted[MOST_SECTORS];
    const uint32_t count = wend_world_list_wanted_sectors(cast->world, wanted, MOST_SECTORS);
    cast_hold(cast, wanted, count, false);
    return count > 0 ? WEND_OK : WEND_ERROR_HANDLE;
}

static void draw_migrant(Game* game, Op* op) {
    op->who = any_entity(game, NULL);
}

// The entity leaves the world, and comes back as another.
static wend_status migrate(Cast* cast, const Op* op) {
    static uint8_t bytes[1 << 14];
    wend_entity* entity = &cast->entities[op->who];
    wend_entity_state state;
    if (wend_entity_get_state(cast->world, *entity, &state, NULL) != WEND_OK) {
        return WEND_ERROR_HANDLE;
    }
    const size_t size = wend_entity_export(cast->world, *entity, bytes, sizeof bytes);
    assert_ok(wend_entity_destroy(cast->world, *entity, &last_error));
    const wend_import_def def = {.target =
                                     wend_entity_is_valid(cast->world, state.target) ? state.target : (wend_entity){0}};
    wend_imported imported;
    const wend_status status = wend_entity_import(cast->world, bytes, size, &def, &imported, &last_error);
    *entity = imported.entity;
    Intent* intent = &cast->intents[op->who];
    intent->errand = intent->errand == ERRAND_WANDER && !imported.lost_orders ? ERRAND_WANDER : ERRAND_NONE;
    intent->pursuit_filter = status == WEND_OK ? filter_now(cast, op->who) : (wend_filter){0};
    return status;
}

static void draw_patch(Game* game, Op* op) {
    draw_surroundings(game, op);
    op->size = in_hundredths(xyz(any_between(game, 0.2, 5), any_between(game, 0.1, 2.5), any_between(game, 0.2, 5)));
    op->to = in_hundredths(plus(busy_place(game), xyz(0, op->size.y / 2, 0)));
    op->turn.y = (float)any_below(game, 180);
}

// The game goes on from a snapshot, on the first level with one more box at `to`.
static void patch(Game* game, const Op* op) {
    Cast* cast = &game->cast;
    twin_end(game);
    const size_t size = wend_world_save(cast->world, NULL, 0);
    void* bytes = malloc(size);
    wend_world_save(cast->world, bytes, size);
    wend_world_destroy(game->retired);
    wend_world_destroy(cast->world);
    game->retired = cast->world = NULL;
    site_close(&game->patched);
    site_patch(&game->patched, game->site, &(wend_box){.center = op->to, .size = op->size, .rotation = op->turn},
               op->at, op->metres);
    cast->site = &game->patched;
    game_make_world(game, cast, wend_world_def_default());
    (void)hold(cast, op);
    if (wend_world_adapt(cast->world, bytes, size, NULL, &last_error) != WEND_OK) {
        convict(game, NULL, "adapt-refused", "refuses its own snapshot: %s", last_error.message);
    }
    free(bytes);
    replica_begin(game);
    if (!game_is_over(game)) {
        game_play(game, &(Op){.kind = op_kind_named("skip")}); // which tells the judges that anyone may have moved
    }
}

const OpKind lasting_ops[] = {
    {"platform", 3, LASTING | DISPLACES | MAY_REFUSE, draw_platform, make_platform, NULL},
    {"remove-platform", 1, LASTING | DISPLACES, pick_platform, remove_platform, NULL},
    {"demolish", 3, LASTING | DISPLACES | MAY_REFUSE, draw_demolition, demolish, NULL},
    {"rebuild", 3, LASTING | DISPLACES | MAY_REFUSE, NULL, rebuild, NULL},
    {"extend", 1, LASTING, draw_extent, extend, NULL},
    {"hold", 5, LASTING | DISPLACES, draw_holding, hold, NULL},
    {"hold-all", 1, LASTING | DISPLACES, draw_surroundings, hold_and_catch_up, NULL},
    {"serve", 5, LASTING | DISPLACES, NULL, serve, NULL},
    {"migrate", 3, LASTING | FOR_ALL | REDIRECTS | MAY_REFUSE, draw_migrant, migrate, NULL},
    {"patch", 1, LASTING, draw_patch, NULL, patch},
    {0},
};
