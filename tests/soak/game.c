#include "soak/game.h"

#include "soak/judges/judges.h"

static const Judge* const judges[] = {&place_judge,    &motion_judge,   &event_judge, &body_judge,
                                      &progress_judge, &observer_judge, &close_judge, NULL};

const char* activity_name(wend_activity activity) {
    static const char* const names[] = {"free",      "walking", "waiting",  "joining",       "finished", "blocked",
                                        "searching", "paused",  "crossing", "pushed",        "chasing",  "fleeing",
                                        "following", "seated",  "queueing", "investigating", "stalled"};
    return (uint32_t)activity < COUNT_OF(names) ? names[activity] : "unknown";
}

static void actor_describe(const Actor* actor, char* text, size_t capacity) {
    const wend_entity_state* state = &actor->now;
    (void)snprintf(text, capacity, "entity %u (flags %u, radius %g, %s%s%s, stop %u) at %.3f,%.3f,%.3f", actor->slot,
                   state->flags, state->body.radius, activity_name(state->activity),
                   state->avoiding ? ", avoiding" : "", state->grounded ? "" : ", not grounded", state->stop,
                   state->position.x, state->position.y, state->position.z);
}

void convict(Game* game, const Actor* actor, const char* kind, const char* format, ...) {
    if (game_is_over(game)) {
        return;
    }
    char who[160] = "the world";
    if (actor != NULL) {
        actor_describe(actor, who, sizeof who);
    }
    char what[WEND_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    Verdict* verdict = game->verdict;
    (void)snprintf(verdict->kind, sizeof verdict->kind, "%s", kind);
    (void)snprintf(verdict->details, sizeof verdict->details, "%.3f s: %s %s", game_seconds(game), who, what);
}

Actor* actor_of(Game* game, wend_entity entity) {
    for (Actor* actor = game->actors; actor < game->actors + ENTITIES && entity.id != 0; actor++) {
        if (actor->entity.id == entity.id) {
            return actor;
        }
    }
    return NULL;
}

static void actors_look(Game* game) {
    replica_follow(game);
    wend_entity fast[ENTITIES];
    const uint32_t fast_count =
        wend_world_read_entities(game->cast.world, 0, wend_world_get_info(game->cast.world).fast_count, fast);
    for (uint32_t slot = 0; slot < ENTITIES; slot++) {
        Actor* actor = &game->actors[slot];
        const wend_entity entity = game->cast.entities[slot];
        const bool is_new = entity.id != actor->entity.id;
        if (is_new) {
            *actor = (Actor){.slot = slot, .entity = entity};
        }
        if (entity.id == 0) {
            continue;
        }
        actor->before = actor->now;
        actor->heard = 0;
        actor->is_fast = false;
        for (uint32_t i = 0; i < fast_count; i++) {
            actor->is_fast |= fast[i].id == entity.id;
        }
        assert_ok(wend_entity_get_state(game->cast.world, entity, &actor->now, &last_error));
        if (is_new) {
            actor->before = actor->now;
        }
        if (game->narration > (is_new || actor->now.activity != actor->before.activity ? 0 : 1)) {
            char text[160];
            actor_describe(actor, text, sizeof text);
            printf("%9.3f   %s\n", game_seconds(game), text);
        }
    }
}

void game_make_world(Game* game, Cast* cast, wend_world_def def) {
    wend_world_destroy(cast->world);
    def.navgrid = cast_navgrid(cast, 0);
    def.index_entities = true;
    def.allocator = ledger_allocator(&game->ledger);
    assert_ok(wend_world_create(&def, &cast->world, &last_error));
    for (uint32_t i = 1; i < cast->body_count; i++) {
        assert_ok(wend_world_add_navgrid(cast->world, cast_navgrid(cast, i), &last_error));
    }
}

void game_begin(Game* game, const Site* site, Verdict* verdict, Tally* tally) {
    *game = (Game){.site = site, .cast.site = site, .verdict = verdict, .tally = tally, .without = ""};
    *verdict = (Verdict){0};
    assert_ok(wend_search_create(NULL, &game->search, &last_error));
    game_play(game, &(Op){.kind = op_kind_named("world")});
}

void game_end(Game* game) {
    twin_end(game);
    wend_world_destroy(game->retired);
    wend_search_destroy(game->search);
    wend_world_destroy(game->cast.world);
    game->cast.world = NULL;
    site_close(&game->patched);
    if (game->ledger.bytes + game->ledger.misuses != 0) {
        convict(game, NULL, "leak", "keeps %zu bytes", (size_t)game->ledger.bytes);
    }
}

static wend_status game_call(Game* game, const Op* op) {
    const uint32_t effects = op->kind->effects;
    game->cast.rebuilt = 0;
    const wend_status status = op->kind->call(&game->cast, op);
    if (status != WEND_OK && game->narration > 0) {
        printf("%9s   refused: %s\n", "", last_error.message);
    }
    const bool allowed = status == WEND_OK || status == WEND_ERROR_HANDLE ||
                         (status == WEND_ERROR_ABSENT && game->cast.is_streamed) ||
                         (status == WEND_ERROR_NO_PATH &&
                          (effects & MAY_FAIL || wend_world_list_removed_shapes(game->cast.world, NULL, 0) > 0)) ||
                         ((status == WEND_ERROR_INVALID || status == WEND_ERROR_NO_ROOM) && effects & MAY_REFUSE);
    if (!allowed) {
        convict(game, NULL, "refused", "refuses %s: %s", op->kind->name, last_error.message);
    }
    if (game->twin.world != NULL && op->kind->call(&game->twin, op) != status) {
        convict(game, NULL, "twin-differs", "and its twin answer %s differently", op->kind->name);
    }
    return status;
}

bool game_play(Game* game, const Op* op) {
    if (game->narration > 0) {
        printf("%9.3f ", game_seconds(game));
        op_print(op, stdout);
    }
    game->tally->ops++;
    if (op->kind->direct != NULL) {
        op->kind->direct(game, op);
        return true;
    }
    const wend_status status = game_call(game, op);
    actors_look(game);
    const uint32_t effects = status == WEND_OK ? op->kind->effects : 0;
    for (Actor* actor = game->actors; actor < game->actors + ENTITIES; actor++) {
        const bool concerned = effects & FOR_ALL || (effects & FOR_ONE && actor->slot == op->who);
        for (uint32_t i = 0; judges[i] != NULL && actor->entity.id != 0; i++) {
            judges[i]->after_op(game, actor, op, concerned ? effects : effects & DISPLACES);
        }
    }
    return status != WEND_ERROR_HANDLE;
}

void game_step(Game* game, double seconds) {
    game->tally->steps++;
    if (wend_world_step(game->cast.world, seconds, &last_error) != WEND_OK) {
        convict(game, NULL, "refused", "refuses a step: %s", last_error.message);
    }
    actors_look(game);
    events_hear(game);
    for (Actor* actor = game->actors; actor < game->actors + ENTITIES; actor++) {
        for (uint32_t i = 0; judges[i] != NULL && actor->entity.id != 0; i++) {
            judges[i]->after_step(game, actor, seconds);
        }
    }
    twin_step(game, seconds);
}
