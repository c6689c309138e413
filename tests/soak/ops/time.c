// The world, its clock and its snapshots.
#include "soak/draw.h"
#include "soak/judges/judges.h"

static void draw_world(Game* game, Op* op) {
    static const uint32_t budgets[] = {5, 200, 1000, 0, 0, 0, 100000};
    op->count = budgets[any_below(game, COUNT_OF(budgets))];
    op->body = one_in(game, 4);
    op->mode = game->is_lasting && one_in(game, 3) && !list_has(game->without, "stream");
}

// Starts again, with a work budget of `count` unless that is 0, and with the navgrids up to `body`. With `mode` the
// level is streamed.
static void new_world(Game* game, const Op* op) {
    twin_end(game);
    wend_world_destroy(game->retired);
    game->retired = NULL;
    wend_world_def def = wend_world_def_default();
    def.day_length = 240;
    def.start_hour = 7.5;
    def.work_budget = game->work_budget = op->count > 0 ? op->count : def.work_budget;
    Cast* cast = &game->cast;
    *cast = (Cast){.site = cast->site, .world = cast->world, .body_count = op->body + 1, .is_streamed = op->mode != 0};
    memset(game->actors, 0, sizeof game->actors);
    game_make_world(game, cast, def);
    replica_begin(game);
    for (uint32_t i = FILTER_BAN; i < FILTERS; i++) {
        wend_filter_def filter = wend_filter_def_default();
        filter.banned[BANNED_KIND] = i == FILTER_BAN;
        filter.costs[DEAR_KIND] = i == FILTER_TOLL ? 6 : 1;
        filter.wait_at_doors = i == FILTER_PATIENT;
        assert_ok(wend_filter_create(cast->world, &filter, &cast->filters[i], &last_error));
    }
}

static void draw_steps(Game* game, Op* op) {
    static const float usual[] = {0.016F, 0.033F, 0.033F, 0.05F};
    static const float odd[] = {0, 1e-6F, 0.1F, 0.249F, 0.26F, 1, 3};
    const bool is_odd = one_in(game, 7);
    op->count = 1 + any_below(game, is_odd ? 3 : 20);
    op->seconds = is_odd ? odd[any_below(game, COUNT_OF(odd))] : usual[any_below(game, COUNT_OF(usual))];
}

static void take_steps(Game* game, const Op* op) {
    for (uint32_t i = 0; i < op->count && !game_is_over(game); i++) {
        game_step(game, op->seconds);
    }
}

static void draw_skip(Game* game, Op* op) {
    op->seconds = any_between(game, 0, one_in(game, 2) ? 20 : 2000);
}

static wend_status skip_time(Cast* cast, const Op* op) {
    return wend_world_skip(cast->world, op->seconds, &last_error);
}

static wend_status do_pending_work(Cast* cast, const Op* op) {
    (void)op;
    return wend_world_catch_up(cast->world, &last_error);
}

static void draw_restore(Game* game, Op* op) {
    op->count = 10 + any_below(game, 80);
    op->mode = (one_in(game, 4) ? TWIN_THREADS : 0) | (op->count & (TWIN_COPIES | TWIN_REUSES));
}

// The twin lasts for `count` steps.
static void restore_copy(Game* game, const Op* op) {
    wend_world_def def = wend_world_def_default();
    if ((op->mode & TWIN_THREADS) != 0) {
        def.jobs = two_thread_jobs(3, &game->thread_runs);
        def.kernel = WEND_KERNEL_SCALAR;
    }
    twin_begin(game, def, op->count, op->mode);
}

static void draw_interest(Game* game, Op* op) {
    op->at = any_place(game);
    op->metres = (float)any_below(game, 3) * 6;
}

static wend_status set_interest(Cast* cast, const Op* op) {
    cast->limits_avoidance = op->metres > 0;
    return wend_world_set_interest(cast->world, &op->at, 1, op->metres, &last_error);
}

static void find_entities(Game* game, const Op* op) {
    finds_compare(game, op->at, op->metres);
}

static void settle(Game* game, const Op* op) {
    (void)op;
    await_settling(game);
}

// Takes away all that could hold an NPC up, and ends its pause and its pursuit, but gives it no new goal.
static void open_ways(Game* game, const Op* op) {
    (void)op;
    static const char* const for_slots[] = {"remove-obstacle", "open", "remove-area", "remove-platform"};
    for (uint32_t i = 0; i < COUNT_OF(for_slots) * PROPS; i++) {
        game_play(game, &(Op){.kind = op_kind_named(for_slots[i / PROPS]), .slot = i % PROPS});
    }
    for (uint32_t who = 1; who < ENTITIES; who++) {
        if (game->actors[who].entity.id == 0) {
            continue;
        }
        game_play(game, &(Op){.kind = op_kind_named("resume"), .who = who});
        game_play(game,
                  &(Op){.kind = op_kind_named(is_npc(&game->actors[who].now) ? "return" : "destroy"), .who = who});
    }
}

static void draw_rush(Game* game, Op* op) {
    op->at = any_place(game);
    op->to = any_place(game);
}

// Sends every NPC to one of two places at once, which at a small budget makes the queue long.
static void rush(Game* game, const Op* op) {
    for (uint32_t who = 1; who < ENTITIES && !game_is_over(game); who++) {
        if (game->actors[who].entity.id != 0 && is_npc(&game->actors[who].now)) {
            game_play(game, &(Op){.kind = op_kind_named("go-to"), .who = who, .at = who % 2 == 0 ? op->at : op->to});
        }
    }
}

const OpKind time_ops[] = {
    {"world", 0, 0, draw_world, NULL, new_world},
    {"step", 0, 0, draw_steps, NULL, take_steps},
    {"skip", 2, FOR_ALL | PLACES | REDIRECTS, draw_skip, skip_time, NULL},
    {"catch-up", 1, 0, NULL, do_pending_work, NULL},
    {"restore", 4, 0, draw_restore, NULL, restore_copy},
    {"interest", 1, 0, draw_interest, set_interest, NULL},
    {"rush", 1, 0, draw_rush, NULL, rush},
    {"find", 1, 0, draw_interest, NULL, find_entities},
    {"settle", 0, 0, NULL, NULL, settle},
    {"open-ways", 0, 0, NULL, NULL, open_ways},
    {0},
};
