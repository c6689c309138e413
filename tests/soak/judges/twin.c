// A world that is restored or copied goes on exactly as the original.
#include "soak/judges/judges.h"

#include <stdlib.h>

static void compare_hashes(Game* game) {
    if (wend_world_get_hash(game->cast.world) != wend_world_get_hash(game->twin.world)) {
        convict(game, NULL, "twin-differs", "and its twin have different hashes");
    }
}

void twin_end(Game* game) {
    if (game->twin.world != NULL) {
        compare_hashes(game);
        wend_world_destroy(game->retired);
        game->retired = game->twin.world;
        game->twin.world = NULL;
    }
}

static void restore_from_twin(Game* game) {
    const size_t size = wend_world_save(game->twin.world, NULL, 0);
    void* bytes = malloc(size);
    assert_non_null(bytes);
    wend_world_save(game->twin.world, bytes, size);
    if (wend_world_restore(game->cast.world, bytes, size, &last_error) != WEND_OK) {
        convict(game, NULL, "restore-refused", "refuses its own snapshot: %s", last_error.message);
    }
    free(bytes);
}

void twin_begin(Game* game, wend_world_def def, uint32_t steps, uint32_t mode) {
    twin_end(game);
    game->twin = game->cast;
    game->twin_steps = steps;
    game->cast.world = NULL;
    if ((mode & TWIN_REUSES) != 0 && game->retired != NULL) {
        game->cast.world = game->retired;
        game->retired = NULL;
    } else {
        game_make_world(game, &game->cast, def);
    }
    cast_hold_as(&game->cast, &game->twin);
    replica_begin(game);
    if ((mode & TWIN_COPIES) != 0) {
        assert_ok(wend_world_copy(game->cast.world, game->twin.world, &last_error));
    } else {
        restore_from_twin(game);
    }
    compare_hashes(game);
}

static bool same_states(const wend_entity_state* a, const wend_entity_state* b) {
    return distance(a->position, b->position) == 0 && distance(a->velocity, b->velocity) == 0 &&
           distance(a->facing, b->facing) == 0 && a->activity == b->activity && a->stop == b->stop &&
           a->grounded == b->grounded && a->avoiding == b->avoiding && a->target.id == b->target.id &&
           a->door.id == b->door.id && a->link.id == b->link.id;
}

static bool same_events(wend_events a, wend_events b) {
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++) {
        const wend_event* x = &a.items[i];
        const wend_event* y = &b.items[i];
        same = x->time == y->time && x->kind == y->kind && x->entity.id == y->entity.id && x->stop == y->stop &&
               x->value == y->value && x->door.id == y->door.id && x->obstacle.id == y->obstacle.id &&
               x->link.id == y->link.id && x->other.id == y->other.id;
    }
    return same;
}

void twin_step(Game* game, double seconds) {
    wend_world* twin = game->twin.world;
    if (twin == NULL) {
        return;
    }
    assert_ok(wend_world_step(twin, seconds, &last_error));
    if (!same_events(wend_world_get_events(game->cast.world), wend_world_get_events(twin))) {
        convict(game, NULL, "twin-differs", "and its twin have different events");
    }
    for (const Actor* actor = game->actors; actor < game->actors + ENTITIES; actor++) {
        wend_entity_state state = {0};
        if (actor->entity.id != 0 && (wend_entity_get_state(twin, actor->entity, &state, NULL) != WEND_OK ||
                                      !same_states(&actor->now, &state))) {
            convict(game, actor, "twin-differs", "is %s in the twin, %g m away", activity_name(state.activity),
                    distance(state.position, actor->now.position));
        }
    }
    if (game->twin_steps-- <= 1) {
        twin_end(game);
    }
}
