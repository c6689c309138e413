#include "soak/draw.h"

enum {
    ROUNDS = 45,
    MOST_KINDS = 96,
};

bool list_has(const char* list, const char* name) {
    for (size_t length = 0; *list != '\0'; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0) {
            return true;
        }
    }
    return false;
}

wend_vec3 in_hundredths(wend_vec3 point) {
    return xyz(round(point.x * 100.0) / 100, round(point.y * 100.0) / 100, round(point.z * 100.0) / 100);
}

wend_vec3 any_heading(Game* game, double length) {
    return in_hundredths(yawed(xyz(length, 0, 0), any_between(game, 0, 360)));
}

static bool find_near(Game* game, wend_vec3 point, double radius, wend_place* place) {
    const wend_vec3 offset = random_point(&game->seed, -radius, radius);
    return wend_navgrid_ground(game->cast.site->navgrids[0], plus(point, xyz(offset.x, offset.y / 2, offset.z)),
                               (float)radius, place);
}

wend_vec3 place_near(Game* game, wend_vec3 point, double radius) {
    const bool any_part = one_in(game, 16);
    for (uint32_t tries = 0; tries < 40; tries++) {
        wend_place place;
        if (find_near(game, point, radius, &place) && (any_part || place.part == game->centre.part)) {
            return in_hundredths(place.position);
        }
    }
    return game->centre.position;
}

wend_vec3 any_place(Game* game) {
    return place_near(game, game->centre.position, game->radius);
}

wend_vec3 busy_place(Game* game) {
    const Actor* actor = &game->actors[any_entity(game, is_npc)];
    if (actor->entity.id == 0 || has_fallen(game, actor) || one_in(game, 5)) {
        return any_place(game);
    }
    return in_hundredths(add_scaled(actor->now.position, actor->now.facing, any_between(game, -0.5, 2.5)));
}

uint32_t any_entity(Game* game, bool (*wanted)(const wend_entity_state* state)) {
    uint32_t slot = 0;
    for (uint32_t tries = 0; tries < 40; tries++) {
        const Actor* actor = &game->actors[any_below(game, ENTITIES)];
        slot = actor->entity.id != 0 ? actor->slot : slot;
        if (actor->entity.id != 0 && (wanted == NULL || wanted(&actor->now))) {
            break;
        }
    }
    return slot;
}

uint32_t any_filter(Game* game) {
    return one_in(game, 2) ? FILTER_NONE : any_below(game, FILTERS);
}

uint32_t any_gait(Game* game) {
    return game->is_close && !list_has(game->without, "gait") ? any_below(game, GAITS) : 0;
}

uint32_t any_stop_flags(Game* game) {
    static const uint32_t flags[] = {0, STOP_SPREADS, STOP_SEATS, STOP_SEATS};
    return game->is_close ? flags[any_below(game, COUNT_OF(flags))] : 0;
}

uint32_t any_body(Game* game) {
    return one_in(game, 2) ? 0 : any_below(game, game->cast.body_count);
}

// Open ground and the roofs of a map would take most draws by area, so this takes the best of several places: one with
// room to walk, and with walls or a ceiling near.
static void choose_neighbourhood(Game* game) {
    const Site* site = game->cast.site;
    game->radius = any_between(game, 4, 12);
    int best = -1;
    for (uint32_t tries = 2 + any_below(game, 10); tries > 0; tries--) {
        wend_place centre;
        assert_true(wend_navgrid_random(site->navgrids[0], &game->seed, &centre));
        const wend_vec3 eye = plus(centre.position, xyz(0, 1, 0));
        int room = 0;
        int walls = 4 * wend_level_cast_ray(site->level, eye, plus(eye, xyz(0, 20, 0)), NULL);
        for (uint32_t i = 0; i < 8; i++) {
            wend_place place;
            room += find_near(game, centre.position, game->radius, &place) && place.part == centre.part;
            walls += wend_level_cast_ray(site->level, eye, plus(eye, any_heading(game, game->radius)), NULL);
        }
        const int score = room < 2 ? 0 : 1 + walls;
        if (score > best) {
            best = score;
            game->centre = centre;
        }
    }
}

static void play_kind(Game* game, Script* script, const OpKind* kind) {
    if (game_is_over(game) || list_has(game->without, kind->name)) {
        return;
    }
    assert_true(script->count < MOST_OPS);
    Op op = {.kind = kind, .who = kind->effects & FOR_ONE ? any_entity(game, is_npc) : 0};
    if (kind->draw != NULL) {
        kind->draw(game, &op);
    }
    // It is in the script before it is played, in case it crashes.
    script->ops[script->count++] = op;
    if (!game_play(game, &op) && !game_is_over(game)) {
        script->count--;
    }
}

static void play_named(Game* game, Script* script, const char* name, uint32_t times) {
    for (uint32_t i = 0; i < times; i++) {
        play_kind(game, script, op_kind_named(name));
    }
}

// Each play leaves out some kinds and favours others, so that rare mixtures come up (Groce and others, "Swarm
// Testing", 2012).
static void play_rounds(Game* game, Script* script) {
    uint32_t weights[MOST_KINDS];
    uint32_t total = 0;
    for (uint32_t i = 0; op_kind_at(i) != NULL; i++) {
        assert_true(i < MOST_KINDS);
        weights[i] = op_kind_at(i)->weight * any_below(game, 4);
        weights[i] *= game->is_close || (op_kind_at(i)->effects & CLOSE) == 0;
        weights[i] *= game->is_lasting || (op_kind_at(i)->effects & LASTING) == 0;
        total += weights[i];
    }
    for (uint32_t round = 0; round < ROUNDS && total > 0; round++) {
        uint32_t index = 0;
        for (uint32_t pick = any_below(game, total); pick >= weights[index]; index++) {
            pick -= weights[index];
        }
        play_kind(game, script, op_kind_at(index));
        play_named(game, script, "step", !one_in(game, 4));
    }
}

void play_seed(Game* game, uint64_t seed, Script* script) {
    game->seed = scramble(seed);
    choose_neighbourhood(game);
    game->flags = one_in(game, 3) || list_has(game->without, "avoid") ? 0 : WEND_AVOID;
    game->flags |= one_in(game, 2) || list_has(game->without, "collide") ? 0 : WEND_NOCLIP;
    script->count = 0;
    game->is_lasting = one_in(game, 2) && !list_has(game->without, "lasting");
    play_named(game, script, "world", 1);
    play_named(game, script, "hold-all", game->cast.is_streamed);
    play_named(game, script, "platform", game->is_lasting && one_in(game, 2));
    game->is_close = one_in(game, 2) && !list_has(game->without, "close");
    play_named(game, script, "seats", game->is_close ? any_below(game, 3) : 0);
    play_named(game, script, "door", any_below(game, 2));
    play_named(game, script, "route", 3);
    play_named(game, script, "schedule", 1);
    play_named(game, script, "npc", 4 + any_below(game, 3));
    play_named(game, script, "resident", any_below(game, 3));
    play_named(game, script, "idler", any_below(game, 3));
    play_named(game, script, "player", any_below(game, 3));
    play_rounds(game, script);
    play_named(game, script, "settle", 1);
    play_named(game, script, "open-ways", 1);
    play_named(game, script, "settle", 1);
}
