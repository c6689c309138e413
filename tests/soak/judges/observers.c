// The leg feed tells all that moves, and the index finds what a look at every entity finds.
#include "soak/judges/judges.h"

// Metres.
static const double replica_tolerance = 0.001;

void replica_follow(Game* game) {
    wend_leg leg;
    while (wend_world_take_legs(game->cast.world, &leg, 1) == 1) {
        assert_in_range(leg.index, 0, ALL_ENTITIES - 1);
        wend_leg* known = &game->replica[leg.index];
        if (known->entity.id != leg.entity.id && (known->entity.id != 0 || leg.kind == WEND_LEG_GONE)) {
            convict(game, NULL, "feed", "feeds a leg for an index that another entity has");
        }
        *known = leg.kind != WEND_LEG_GONE ? leg : (wend_leg){0};
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < ALL_ENTITIES; i++) {
        count += game->replica[i].entity.id != 0;
    }
    if (count != wend_world_get_info(game->cast.world).entity_count) {
        convict(game, NULL, "feed", "has fed %u entities, which is not as many as it has", count);
    }
}

void replica_begin(Game* game) {
    memset(game->replica, 0, sizeof game->replica);
    assert_ok(wend_world_set_leg_feed(game->cast.world, false, &last_error));
    assert_ok(wend_world_set_leg_feed(game->cast.world, true, &last_error));
    replica_follow(game);
}

void finds_compare(Game* game, wend_vec3 center, float radius) {
    wend_entity entities[ALL_ENTITIES];
    wend_vec3 feet[ALL_ENTITIES];
    const uint32_t count = wend_world_read_entities(game->cast.world, 0, ALL_ENTITIES, entities);
    wend_world_read_positions(game->cast.world, 0, count, feet);
    uint32_t within = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        least = fmin(least, distance(feet[i], center));
        if (distance(feet[i], center) <= radius) {
            entities[within++] = entities[i];
        }
    }
    wend_entity found[ALL_ENTITIES];
    if (wend_world_find_in_sphere(game->cast.world, center, radius, found, ALL_ENTITIES) != within ||
        memcmp(found, entities, within * sizeof *found) != 0) {
        convict(game, NULL, "find", "does not find the %u entities within %g m", within, radius);
    }
    if (wend_world_find_nearest(game->cast.world, center, radius, found, 1) != (within > 0) ||
        (within > 0 && (float)distance(wend_entity_get_position(game->cast.world, found[0]), center) > (float)least)) {
        convict(game, NULL, "find", "does not find the nearest entity, at %g m", least);
    }
}

static void judge_observers(Game* game, const Actor* actor) {
    const wend_world* world = game->cast.world;
    wend_leg present;
    assert_ok(wend_entity_get_leg(world, actor->entity, &present, &last_error));
    const wend_leg* fed = &game->replica[present.index];
    const wend_vec3 feet = actor->now.position;
    const double off = distance(wend_leg_get_position(fed, wend_world_get_time(world)), feet);
    if (fed->entity.id != actor->entity.id || off > replica_tolerance) {
        convict(game, actor, "feed", "is %g m from where the feed has it", off);
    } else if (fed->kind != present.kind || distance(fed->velocity, present.velocity) != 0 ||
               (fed->kind == WEND_LEG_CLOCKED && fed->end_time != present.end_time)) {
        convict(game, actor, "feed", "has a leg that was not fed");
    }
    wend_entity found[ALL_ENTITIES];
    uint32_t count = wend_world_find_in_box(world, (wend_bounds){feet, feet}, found, ALL_ENTITIES);
    while (count > 0 && found[count - 1].id != actor->entity.id) {
        count--;
    }
    if (count == 0) {
        convict(game, actor, "find", "is not found where it is");
    }
}

static void observers_after_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)op;
    (void)effects;
    judge_observers(game, actor);
}

static void observers_after_step(Game* game, Actor* actor, double seconds) {
    (void)seconds;
    judge_observers(game, actor);
}

const Judge observer_judge = {observers_after_op, observers_after_step};
