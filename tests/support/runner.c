#include "support/runner.h"

#include "support/stance.h"

#define GRAVITY 9.81

// Whether there is any support within the body's radius and `reach` of the feet.
static bool ground_is_near(const Runner* runner, wend_vec3 feet, double reach) {
    wend_body body = runner->state.body;
    body.radius += (float)reach;
    body.step += (float)(reach / cos(body.slope * DEGREE));
    const StanceFaults verdict = stance_audit((Stance){runner->level, body, feet});
    return verdict.grounded || verdict.ground.kind != WEND_FAULT_NO_GROUND;
}

static void runner_require(const Runner* runner, const wend_entity_state* before, bool holds, const char* fault,
                           double amount) {
    if (!holds) {
        const wend_entity_state* now = &runner->state;
        fail_msg("step %u, radius %g: %s, %g, from (%.9g, %.9g, %.9g)%s to (%.9g, %.9g, %.9g)%s", runner->steps,
                 now->body.radius, fault, amount, before->position.x, before->position.y, before->position.z,
                 before->grounded ? " grounded" : "", now->position.x, now->position.y, now->position.z,
                 now->grounded ? " grounded" : "");
    }
}

static void runner_judge_place(Runner* runner, const wend_entity_state* before) {
    const wend_vec3 feet = runner->state.position;
    const Stance stance = {runner->level, runner->state.body, feet};
    const StanceFaults verdict = stance_audit(stance);
    runner_require(runner, before, verdict.overlap.amount == 0, "overlap", verdict.overlap.amount);
    if (runner->state.grounded && !verdict.grounded) {
        runner->held_steps++;
        if (!before->grounded || distance(feet, before->position) > 0) {
            runner_require(runner, before, stance_is_held(stance), wend_fault_kind_name(verdict.ground.kind),
                           verdict.ground.amount);
        }
    }
}

// `run` is the metres that the player meant to go. The mover takes at most one step up in each half radius of that.
static void runner_judge_rise(Runner* runner, const wend_entity_state* before, bool flew, double run, double seconds) {
    const wend_entity_state* now = &runner->state;
    const double pieces = ceil(2 * run / now->body.radius) + (seconds > 1.0 / 30 && run > 0 ? ceil(seconds * 30) : 0);
    const double steps = fmax(flew ? pieces - 1 : pieces, 0);
    const double climb = run * tan(now->body.slope * DEGREE) + steps * (now->body.step + STANCE_MARGIN) + STANCE_MARGIN;
    const double y = now->position.y;
    const double rise = y - before->position.y;
    if (!flew) {
        runner_require(runner, before, rise <= climb, "climbed too fast", rise);
        runner->jump = 0;
        runner->top = y + (now->grounded ? 0 : pow(now->velocity.y, 2) / (2 * GRAVITY));
    } else if (y > runner->top + STANCE_MARGIN || (!now->grounded && rise > runner->jump * seconds + STANCE_MARGIN)) {
        // Only ground that it met during the step can have taken it there. That includes a surface that was over the
        // feet, as the foot of a rock may be where the jump began.
        const double cover =
            stance_is_covered((Stance){runner->level, now->body, before->position}) ? now->body.step : 0;
        runner_require(runner, before, y <= runner->top + climb + cover, "got above its jump", y - runner->top);
        runner_require(runner, before, now->grounded || cover > 0 || ground_is_near(runner, now->position, run),
                       "rose in the air", rise);
        runner->top = fmax(runner->top, y);
    }
}

static void runner_judge_hanging(Runner* runner, const wend_entity_state* before, double seconds) {
    const double y = runner->state.position.y;
    if (runner->state.grounded || fabs(y - runner->hanging_height) > 0.01) {
        runner->hanging = 0;
        runner->hanging_height = y;
    } else if (distance_in_plan(runner->state.position, before->position) < 0.1 * seconds) {
        runner->hanging += seconds;
    }
    runner_require(runner, before, runner->hanging < 0.6, "hangs in the air", runner->hanging);
}

Runner runner_start(const wend_level* level, wend_body body, wend_vec3 feet) {
    Runner runner = {.level = level, .top = feet.y + body.step};
    wend_world_def world = wend_world_def_default();
    world.level = level;
    assert_ok(wend_world_create(&world, &runner.world, &last_error));
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.body = body;
    def.position = feet;
    assert_ok(wend_entity_create(runner.world, &def, &runner.entity, &last_error));
    assert_ok(wend_world_step(runner.world, 1.0 / 60, &last_error));
    assert_ok(wend_entity_get_state(runner.world, runner.entity, &runner.state, &last_error));
    assert_true(runner.state.body.radius == body.radius);
    return runner;
}

void runner_end(Runner* runner) {
    wend_world_destroy(runner->world);
}

void runner_step(Runner* runner, wend_vec3 velocity, double seconds) {
    const wend_entity_state before = runner->state;
    velocity.y = before.grounded ? velocity.y : 0;
    if (velocity.y > 0) {
        runner->jumps++;
        runner->jump = velocity.y;
        runner->top = before.position.y + runner->jump * runner->jump / (2 * GRAVITY);
    }
    assert_ok(wend_entity_set_velocity(runner->world, runner->entity, velocity, &last_error));
    assert_ok(wend_world_step(runner->world, seconds, &last_error));
    assert_ok(wend_entity_get_state(runner->world, runner->entity, &runner->state, &last_error));
    runner->steps++;
    runner_judge_place(runner, &before);
    runner_judge_rise(runner, &before, !before.grounded || velocity.y > 0, hypotf(velocity.x, velocity.z) * seconds,
                      seconds);
    runner_judge_hanging(runner, &before, seconds);
}

void runner_play(Runner* runner, uint64_t* seed, uint32_t steps) {
    static const double rates[] = {10, 30, 30, 60, 60, 60, 144, 240};
    const double seconds = 1 / rates[random_below(seed, COUNT_OF(rates))];
    const double bottom = wend_level_get_info(runner->level).bounds.min.y - 2;
    wend_vec3 velocity = {0};
    double jumps_a_second = 0;
    double until_turn = 0;
    for (uint32_t i = 0; i < steps && runner->state.position.y > bottom; i++) {
        until_turn -= seconds;
        if (until_turn <= 0) {
            until_turn = random_between(seed, 0.1, 2.5);
            const double speed = random_below(seed, 8) == 0 ? 0 : random_between(seed, 0.5, 9);
            const double heading = random_between(seed, 0, 360);
            velocity = yawed(xyz(speed, 0, 0), random_below(seed, 4) == 0 ? 45 * floor(heading / 45) : heading);
            jumps_a_second = pow(random_below(seed, 4), 3);
        }
        velocity.y = random_between(seed, 0, 1) < jumps_a_second * seconds ? (float)random_between(seed, 1, 7) : 0;
        runner_step(runner, velocity, seconds);
    }
}

void runner_follow(Runner* runner, const wend_path* path, double speed, double seconds) {
    const wend_body body = runner->state.body;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        const wend_vec3 to = path->waypoints[i];
        double allowed = 1.1 * distance_in_plan(runner->state.position, to) / speed + 3 * seconds;
        while (distance_in_plan(runner->state.position, to) > 5e-4) {
            const wend_entity_state before = runner->state;
            const double left = distance_in_plan(before.position, to);
            const wend_vec3 way = xyz(to.x - before.position.x, 0, to.z - before.position.z);
            runner_require(runner, &before, allowed > 0, "held up on a planned path", left);
            runner_step(runner, scaled(way, fmin(speed / left, 1 / seconds)), seconds);
            allowed -= seconds;
        }
        assert_near(runner->state.position.y, to.y, body.step + body.ground_tolerance);
    }
}
