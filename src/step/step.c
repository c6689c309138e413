// The step: every system, in order.
//
// First one thread updates the pursuits' goals, spends the budget on rebakes, mending and searches, and runs avoidance.
// If any entity listens, the tasks then count the events. Next the tasks move the entities in parallel, each with its
// own output. Last, one thread merges the events and does the deferred work.
#include "step/step.h"

#include "change/decks.h"

#include "base/error.h"
#include "base/hints.h"
#include "base/jobs.h"
#include "behaviour/momentum.h"
#include "world/tracks.h"

// A task is worth starting for STEP_GRAIN NPCs on the fast path. One agent costs as much as AGENT_WEIGHT of those NPCs.
enum {
    STEP_GRAIN = 1 << 16,
    AGENT_WEIGHT = 1 << 9
};

typedef struct Step {
    wend_world* world;
    Interval interval;
    uint32_t task_count;
    TaskOutput* outputs;
} Step;

static void step_walker(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    if (world->gaits.count > 0 && agent_brakes(world, agent)) {
        if (!output->dry_run) {
            wend__agent_brake(world, agent, interval);
        }
        return;
    }
    switch (agent->mode) {
    case MODE_SEATED:
        if (!output->dry_run) {
            wend__seated_step(world, agent, interval);
        }
        break;
    case MODE_AVOIDING:
        wend__avoiding_step(world, agent, interval, output);
        break;
    case MODE_PURSUING:
        wend__pursuer_step(world, agent, interval, output);
        break;
    case MODE_PUSHED:
    case MODE_ON_LINK:
    case MODE_TRAPPED:
        wend__interrupted_step(world, agent, interval, output);
        break;
    default:
        wend__walker_step(world, agent, interval, output);
    }
}

static inline bool sleepers_are_idle(const wend_world* world, Group group, uint32_t first, uint32_t end) {
    for (uint32_t row = first; row < end; row++) {
        if (row_sleep(world, group, row) != SLEEP_AWAKE &&
            wend__agent_sleep(world, &world->agents[group].items[row], group) == SLEEP_AWAKE) {
            return false;
        }
    }
    return true;
}

static ALWAYS_INLINE void step_agent(const Step* step, Group group, Agent* agent, TaskOutput* output) {
    const wend_world* world = step->world;
    if (agent->avoid.posted && agent_stands_by(agent)) {
        if (!output->dry_run) {
            wend__aside_step(world, agent, step->interval);
        }
    } else if (group == GROUP_SLIDERS) {
        wend__slider_step(world, agent, step->interval);
    } else if (group == GROUP_DRIFTERS) {
        wend__drifter_step(world, agent, step->interval);
    } else if (!output->dry_run || entity_events(world, agent->progress.slot) != 0) {
        step_walker(world, agent, step->interval, output);
    }
}

// Whether an agent is off the ground, as far as an odometer cares.
static bool agent_is_carried(const wend_world* world, const Agent* agent) {
    return agent->mover.footing == FOOTING_AIR || agent->mode == MODE_SEATED || agent_link_leg(world, agent) != NULL;
}

// For a step with observers or odometers.
static void step_observed_agent(const Step* step, Group group, Agent* agent, TaskOutput* output) {
    const wend_world* world = step->world;
    const Vec feet = agent->mover.feet;
    const wend_vec3 velocity = agent->velocity;
    uint64_t* walked = entity_odometer(world, agent->progress.slot);
    const bool walks = walked != NULL && !agent_is_carried(world, agent);
    step_agent(step, group, agent, output);
    if (agent->mover.feet.x != feet.x || agent->mover.feet.y != feet.y || agent->mover.feet.z != feet.z ||
        agent->velocity.x != velocity.x || agent->velocity.y != velocity.y || agent->velocity.z != velocity.z) {
        observe_in_task(world, agent->progress.slot, output);
        observe_before(world, agent->progress.slot, vec_round(feet));
        if (walks && !agent_is_carried(world, agent)) {
            *walked += odometer_units(vec_distance(feet, agent->mover.feet));
        }
    }
}

static void step_agents(const Step* step, Group group, uint32_t task, TaskOutput* output) {
    wend_world* world = step->world;
    const Agents* agents = &world->agents[group];
    const uint32_t end = jobs_task_start(agents->count, task + 1, step->task_count);
    uint32_t row = jobs_task_start(agents->count, task, step->task_count);
    WEND_ASSERT(sleepers_are_idle(world, group, row, end));
    for (; (row = group_next_awake(world, group, row, end)) < end; row++) {
        Agent* agent = &agents->items[row];
        if (world->observers.any || world->manners.count > 0) {
            step_observed_agent(step, group, agent, output);
        } else {
            step_agent(step, group, agent, output);
        }
        if (!output->dry_run && agent->velocity.x == 0 && step->interval.to > step->interval.from) {
            row_set_sleep(world, group, row, wend__agent_sleep(world, agent, group));
        }
    }
}

static void step_task(uint32_t task, void* data) {
    const Step* step = data;
    wend_world* world = step->world;
    TaskOutput output = step->outputs[task]; // a copy, so that threads share no cache line
    const uint32_t blocks = (world->fast.count + SCAN_BLOCK - 1) / SCAN_BLOCK;
    wend__fast_step(world, jobs_task_start(blocks, task, step->task_count) * SCAN_BLOCK,
                    jobs_task_start(blocks, task + 1, step->task_count) * SCAN_BLOCK, step->interval.to, &output);
    if (world->entity_pool.used > world->fast.count) {
        output.list = DEFERRED_WALKERS;
        step_agents(step, GROUP_WALKERS, task, &output);
        if (!output.dry_run) {
            step_agents(step, GROUP_SLIDERS, task, &output);
            step_agents(step, GROUP_DRIFTERS, task, &output);
        }
    }
    step->outputs[task] = output;
}

// Has each task work out its changes of leg, and count its events. If there is too little room for the changes, it
// makes more and starts again. False if memory ran out.
static bool step_plan_changes(Step* step) {
    wend_world* world = step->world;
    for (;;) {
        const uint32_t room = world->listening.most_changes * 3 / 2 + 1;
        if (!ARRAY_RESERVE(&world->allocator, world->listening.changes, (uint64_t)room * step->task_count)) {
            return false;
        }
        for (uint32_t i = 0; i < step->task_count; i++) {
            step->outputs[i] = output_empty();
            step->outputs[i].dry_run = true;
            step->outputs[i].changes = world->listening.changes.items + (size_t)i * room;
            step->outputs[i].change_room = room;
        }
        jobs_run(&world->jobs, step_task, step, step->task_count);
        uint32_t needed = 0;
        for (uint32_t i = 0; i < step->task_count; i++) {
            needed = step->outputs[i].change_count > needed ? step->outputs[i].change_count : needed;
        }
        if (needed <= room) {
            return true;
        }
        world->listening.most_changes = needed;
    }
}

// Counts the events that each task can fire, and gives it room for them.
static wend_status step_count_events(Step* step, wend_error* error) {
    wend_world* world = step->world;
    if (!step_plan_changes(step)) {
        return FAIL_MEMORY(error);
    }
    uint64_t total = world->pending_events.count;
    for (uint32_t i = 0; i < step->task_count; i++) {
        total += step->outputs[i].event_count;
    }
    if (total - world->pending_events.count > WEND_MAX_EVENTS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a step of %g s would fire more than %d events; take shorter ones",
                    wend_ticks_to_seconds(step->interval.to - step->interval.from), WEND_MAX_EVENTS);
    }
    if (!wend__events_reserve(world, total + step_watch_event_count(world) + 1)) {
        return FAIL_MEMORY(error);
    }
    wend_event* next = world->listening.fired.items + world->pending_events.count;
    for (TaskOutput* output = step->outputs; output < step->outputs + step->task_count; output++) {
        const TaskOutput counted = *output;
        *output = output_empty();
        output->changes = counted.changes;
        output->change_count = counted.change_count;
        output->events = next;
        output->event_room = counted.event_count;
        next += counted.event_count;
    }
    step->outputs[step->task_count].events = next;
    step->outputs[step->task_count].event_room = step_watch_event_count(world);
    return WEND_OK;
}

wend_status wend__step_check_time(const wend_world* world, wend_ticks time, wend_error* error) {
    if (time < world->time || time > LAST_TICK) {
        return FAIL(error, time < world->time ? WEND_ERROR_INVALID : WEND_ERROR_LIMIT,
                    "the clock cannot go from %.6f s to %.6f s: it only runs forward, and for a century at most",
                    wend_ticks_to_seconds(world->time), wend_ticks_to_seconds(time));
    }
    return WEND_OK;
}

wend_status wend__step_interval(const wend_world* world, double seconds, Interval* interval, wend_error* error) {
    if (world == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    if (!(seconds >= 0 && seconds <= 3e9)) {
        return FAIL(error, isfinite(seconds) && seconds > 0 ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "a step is %g s; it must be 0 or more, and less than a century", seconds);
    }
    *interval = (Interval){world->time, world->time + (wend_ticks)(seconds * WEND_TICKS_PER_SECOND + 0.5)};
    return wend__step_check_time(world, interval->to, error);
}

void wend__step_set_clock(wend_world* world, wend_ticks time) {
    if (world->tracks.has_dead_roots) {
        wend__tracks_free_unused(world);
    }
    if (time - world->epoch >= EPOCH_TICKS) {
        wend__fast_move_epoch(world, time);
    }
    world->observers.last_step.from = world->time;
    world->time = time;
    world->epoch_seconds = epoch_clock(time - world->epoch);
}

// All that comes before anything moves. False if memory ran out.
static bool step_prepare(wend_world* world, Interval interval) {
    world->work_done = 0;
    world->queue.serving.step = interval.to - interval.from;
    if (!world->has_entity_links) {
        return queue_is_empty(&world->queue) || wend__step_work(world, world->work_budget);
    }
    return (wend__step_avoids(interval) || wend__avoid_stop(world)) && wend__pursuits_update_goals(world) &&
           wend__step_work(world, world->work_budget - min_u(world->work_done, world->work_budget / 2)) &&
           wend__avoid(world, interval) &&
           wend__solids_gather(world, wend_ticks_to_seconds(interval.to - interval.from)) && wend__decks_reserve(world);
}

static wend_status step_through(wend_world* world, Interval interval, wend_error* error) {
    if (!step_prepare(world, interval)) {
        return FAIL_MEMORY(error);
    }
    const uint32_t agent_count = min_u(world->entity_pool.used - world->fast.count, STEP_GRAIN);
    TaskOutput outputs[MAX_TASKS + 1]; // the last is for wend__step_watch
    Step step = {world, interval,
                 jobs_task_count(&world->jobs, world->fast.count + agent_count * AGENT_WEIGHT, STEP_GRAIN), outputs};
    for (uint32_t i = 0; i <= step.task_count; i++) {
        outputs[i] = output_empty();
    }
    const bool has_events = world->listener_count + world->pending_events.count > 0;
    const wend_status status = has_events ? step_count_events(&step, error) : WEND_OK;
    if (status != WEND_OK) {
        return status;
    }
    wend__step_set_clock(world, interval.to);
    jobs_run(&world->jobs, step_task, &step, step.task_count);
    if (world->has_entity_links) {
        wend__step_watch(world, interval, outputs, step.task_count, &outputs[step.task_count]);
    }
    world->events.count = 0;
    if (has_events) {
        wend__events_collect(world, outputs, step.task_count + 1);
    }
    wend__step_collect(world, outputs, step.task_count);
    if (world->overlay->platform_pool.used > 0) {
        const uint32_t pending = world->pending_events.count;
        wend__decks_move(world, interval);
        wend__events_collect_late(world, pending);
    }
    wend__step_finish(world, false);
    return WEND_OK;
}

wend_status wend_world_step_to(wend_world* world, wend_ticks time, wend_error* error) {
    const wend_status status = world != NULL ? wend__step_check_time(world, time, error) : FAIL_NULL(error);
    return status == WEND_OK ? step_through(world, (Interval){world->time, time}, error) : status;
}

wend_status wend_world_step(wend_world* world, double seconds, wend_error* error) {
    Interval interval = {0};
    const wend_status status = wend__step_interval(world, seconds, &interval, error);
    return status == WEND_OK ? step_through(world, interval, error) : status;
}
