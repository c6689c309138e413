// A seat has one NPC in it, an odometer never runs backward, and a gait's legs keep to its acceleration.
#include "soak/judges/judges.h"

// The most of any gait of the soak, in metres a second squared; and the share that rounding may add.
#define ACCELERATION 6.0
#define ACCELERATION_SLACK 1.1

static void judge_seat(Game* game, const Actor* actor) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < 2 * SEATS; i++) {
        held += wend_seats_get_holder(game->cast.world, game->cast.seats[i / 2], i % 2).id == actor->entity.id;
    }
    if (held > 1 || (held == 0 && actor->now.activity == WEND_ACTIVITY_SEATED && actor->still_seconds > 0)) {
        convict(game, actor, "seat", "holds %u seats", held);
    }
}

static void judge_odometer(Game* game, Actor* actor) {
    const double walked = wend_entity_get_distance(game->cast.world, actor->entity);
    if (walked < actor->walked - 0.01) {
        convict(game, actor, "odometer", "has gone back from %.3f m to %.3f m", actor->walked, walked);
    }
    actor->walked = walked;
}

static void judge_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)op;
    (void)effects;
    judge_odometer(game, actor);
}

// Only a route's own legs are judged. A join may have to brake harder, where the world has changed just ahead.
static void judge_step(Game* game, Actor* actor, double seconds) {
    (void)seconds;
    judge_seat(game, actor);
    judge_odometer(game, actor);
    wend_leg leg;
    assert_ok(wend_entity_get_leg(game->cast.world, actor->entity, &leg, &last_error));
    const double acceleration = distance_in_plan(leg.acceleration, xyz(0, 0, 0));
    if (actor->now.route.id != 0 && actor->now.activity == WEND_ACTIVITY_WALKING &&
        wend_world_get_info(game->cast.world).changes_version == 0 &&
        acceleration > ACCELERATION * ACCELERATION_SLACK) {
        convict(game, actor, "acceleration", "has a leg with %.2f m/s2", acceleration);
    }
}

const Judge close_judge = {judge_op, judge_step};
