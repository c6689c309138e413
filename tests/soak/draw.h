// Drawing a play from a seed. It keeps to one neighbourhood of the level, so that its entities and changes meet.
#ifndef WEND_TESTS_SOAK_DRAW_H
#define WEND_TESTS_SOAK_DRAW_H

#include "soak/game.h"

// Draws operations and plays each at once, until the play ends or has a fault. The script gets those that were played.
void play_seed(Game* game, uint64_t seed, Script* script);

// Whether a name is one of a list that is parted by commas.
bool list_has(const char* list, const char* name);

// In hundredths, so that scripts are easy to read.
static inline float any_between(Game* game, double low, double high) {
    return (float)(round(random_between(&game->seed, low, high) * 100) / 100);
}

static inline uint32_t any_below(Game* game, uint32_t count) {
    return random_below(&game->seed, count);
}

static inline bool one_in(Game* game, uint32_t count) {
    return any_below(game, count) == 0;
}

wend_vec3 in_hundredths(wend_vec3 point);

// A horizontal vector in any direction.
wend_vec3 any_heading(Game* game, double length);

// A place that is walkable while nothing has changed: near a point, or anywhere in the neighbourhood. Nearly all are
// connected to the neighbourhood's centre.
wend_vec3 place_near(Game* game, wend_vec3 point, double radius);
wend_vec3 any_place(Game* game);

// The feet of an entity, or a place just ahead of it, since a change in an empty corner tests little.
wend_vec3 busy_place(Game* game);

// The slot of a living entity, of the kind that is wanted if there is one.
uint32_t any_entity(Game* game, bool (*wanted)(const wend_entity_state* state));

// Mostly none, and mostly the first.
uint32_t any_filter(Game* game);
uint32_t any_gait(Game* game);
uint32_t any_stop_flags(Game* game);
uint32_t any_body(Game* game);

#endif
