// The search queue: planning, in turn and within a budget, each entity's way to the end of the leg that it heads for.
#include "world/place.h"
#include "world/tracks.h"

// What things cost, in the budget's units.
enum {
    WORK_REQUEST = 16,
    WORK_EXPANSION = 2,
    WORK_REGION = 1,
    WORK_WAYPOINT = 2
};

typedef enum Answer {
    ANSWER_READY,   // the placement is filled in, but for its join
    ANSWER_LATER,   // the credit ran out
    ANSWER_CHANGED, // it was asked for something else in the middle of its search
    ANSWER_FAILED,  // memory did
} Answer;

// Whether the feet can reach a location's surface by a vertical line that keeps the promise. Both ends of that line
// are clear and grounded if the band holds them, or if the mover has stood them there.
static bool feet_are_on_grid(const wend_navgrid* grid, const Mover* mover, const Location* location) {
    const Vec feet = mover->feet;
    const double near = grid->gauge.skin + vec_rounding(feet);
    const Station station = location->station;
    const bool in_band = feet.y >= station.low - near && feet.y <= station.high + near;
    const bool stood = mover->footing == FOOTING_GROUND && fabs(feet.y - station.surface) <= grid->gauge.step + near;
    return plan_distance(plan_of(feet), plan_of(location->position)) <= near && (in_band || stood);
}

// Goes on with the search in hand if it is this one, and otherwise begins this one.
static Answer queue_search(Queue* queue, const wend_navgrid* grid, uint32_t navgrid, const Location* start,
                           const Location* goal) {
    const wend_vec3 to = vec_round(goal->position);
    const bool same = queue->navgrid == navgrid && vec_distance(queue->from, start->position) == 0 &&
                      vec_distance(vec_from(queue->to), vec_from(to)) == 0;
    if (!same && queue->expansions > 0) {
        return ANSWER_CHANGED;
    }
    if (queue->expansions == 0) {
        queue->navgrid = navgrid;
        queue->from = start->position;
        queue->to = to;
        queue->begun = false;
    }
    wend_search* search = &queue->search;
    if (!queue->begun) {
        wend_search_begin(search, grid, start, goal);
    }
    const uint64_t allowed = queue->credit > WORK_EXPANSION ? (uint64_t)queue->credit / WORK_EXPANSION : 1;
    queue->begun = wend_search_continue(search, queue->expansions + allowed) &&
                   (!search->quest.ended || wend_search_finish(search, start, goal));
    if (!queue->begun) {
        return ANSWER_FAILED;
    }
    queue->credit -= search->quest.expansions > queue->expansions
                         ? (int64_t)(search->quest.expansions - queue->expansions) * WORK_EXPANSION
                         : 0;
    queue->expansions = search->quest.ended ? 0 : search->quest.expansions;
    if (!search->quest.ended) {
        return ANSWER_LATER;
    }
    queue->credit -= (int64_t)search->corridor.count * WORK_REGION + (int64_t)search->waypoints.count * WORK_WAYPOINT;
    return ANSWER_READY;
}

// Leaves the path in the queue's search, or gives the agent a hindrance. `on_grid` is false if it must first walk to
// the path's start.
static Answer queue_plan(wend_world* world, Agent* agent, bool* on_grid) {
    const Track* track = &world->tracks.items[agent->progress.track];
    const wend_navgrid* grid = track_navgrid(world, track);
    wend_search* search = &world->queue.search;
    search->waypoints.count = 0;
    *on_grid = true;
    if (grid == NULL) {
        return ANSWER_READY;
    }
    const Gauge* gauge = &grid->gauge;
    const Vec feet = agent->mover.feet;
    Location start;
    Location goal;
    const bool near = navgrid_locate_feet(grid, feet, &start);
    *on_grid = near && feet_are_on_grid(grid, &agent->mover, &start);
    if (!*on_grid && agent->mover.footing != FOOTING_GROUND) {
        agent->hindrance = HINDRANCE_SETTLING;
        return ANSWER_READY;
    }
    const bool can_start = *on_grid || (near && plan_distance(plan_of(feet), plan_of(start.position)) > gauge->skin);
    Answer answer = ANSWER_READY;
    if (can_start && wend_navgrid_locate(grid, vec_from(progress_leg(world, &agent->progress)->end),
                                         gauge->step + gauge->tolerance, &goal)) {
        answer = queue_search(&world->queue, grid, track->navgrid, &start, &goal);
    }
    agent->hindrance = search->waypoints.count > 0 ? HINDRANCE_NONE : HINDRANCE_STRANDED;
    return answer;
}

// Puts an agent at the start of a new join along the path that was found. False if memory ran out.
static bool agent_take_join(wend_world* world, Agent* agent, bool on_grid) {
    Progress* progress = &agent->progress;
    const uint32_t index = wend_track_add(world, TRACK_JOIN, world->tracks.items[progress->track].head,
                                          world->tracks.items[progress->track].navgrid);
    if (index == NO_INDEX) {
        return false;
    }
    const Leg* onto = progress_leg(world, progress);
    const wend_search* search = &world->queue.search;
    Track* join = &world->tracks.items[index];
    bool fits = ARRAY_RESIZE(&world->allocator, join->course.legs, (uint64_t)search->waypoints.count + 2) &&
                wend_course_begin(&join->course, &world->allocator, vec_round(agent->mover.feet));
    for (uint32_t i = 0; i < search->waypoints.count && fits; i++) {
        fits = wend_course_move_to(&join->course, &world->allocator, i == 0 && !on_grid ? LEG_APPROACH : LEG_MOVE,
                                   search->waypoints.items[i], 0);
    }
    // The leg may end off the surface, within its band.
    if (!fits || !wend_course_move_to(&join->course, &world->allocator, LEG_MOVE, onto->end, 0)) {
        wend_track_free(world, index);
        return false;
    }
    wend_course_label(&join->course, onto);
    join->onto = progress->track;
    join->onto_leg = progress->leg;
    join->not_before = leg_moves(onto) ? 0 : progress->wait_end;
    progress->track = index;
    progress->leg = 0;
    progress->wait_end = world->time;
    return true;
}

static Answer queue_answer(wend_world* world, uint32_t slot) {
    Placement placement = {
        .agent = *entity_agent(world, slot), .group = GROUP_WALKERS, .state = {.wait_end = world->time}};
    Agent* agent = &placement.agent;
    agent->hindrance = HINDRANCE_NONE;
    bool on_grid = false;
    const Answer answer = queue_plan(world, agent, &on_grid);
    if (answer != ANSWER_READY) {
        return answer;
    }
    if (agent->hindrance == HINDRANCE_NONE) {
        placement.group =
            on_grid && (world->entities.items[slot].flags & WEND_NOCLIP) != 0 ? GROUP_FAST : GROUP_WALKERS;
        if ((placement.group == GROUP_FAST && !wend_group_reserve(world, GROUP_FAST, 1)) ||
            !agent_take_join(world, agent, on_grid)) {
            return ANSWER_FAILED;
        }
    }
    wend_entity_unfile(world, slot);
    wend_placement_commit(world, &placement);
    return ANSWER_READY;
}

static bool entity_is_queued(const wend_world* world, uint32_t slot) {
    return pool_in_use(&world->entity_pool, slot) && entity_group(world, slot) == GROUP_WALKERS &&
           entity_agent(world, slot)->hindrance == HINDRANCE_QUEUED;
}

bool wend_queue_serve(wend_world* world, int64_t budget) {
    Queue* queue = &world->queue;
    queue->credit = (queue->credit < 0 ? queue->credit : 0) + budget;
    const int64_t granted = queue->credit;
    Answer answer = ANSWER_READY;
    while (answer == ANSWER_READY && queue->first < queue->slots.count && queue->credit > 0) {
        const uint32_t slot = queue->slots.items[queue->first];
        if (entity_is_queued(world, slot)) {
            queue->credit -= WORK_REQUEST;
            answer = queue_answer(world, slot);
        }
        if (answer == ANSWER_CHANGED) { // to the back, or it could hold up the rest for ever
            answer = ARRAY_PUSH(&world->allocator, queue->slots, slot) ? ANSWER_READY : ANSWER_FAILED;
        }
        if (answer == ANSWER_READY) {
            queue->first++;
            queue->expansions = 0;
        }
    }
    queue->spent = (uint32_t)(granted - queue->credit < UINT32_MAX ? granted - queue->credit : UINT32_MAX);
    queue->credit = queue->credit < 0 && queue->first < queue->slots.count ? queue->credit : 0;
    if (queue->first > queue->slots.count / 2) {
        queue->slots.count -= queue->first;
        memmove(queue->slots.items, queue->slots.items + queue->first, queue->slots.count * sizeof(uint32_t));
        queue->first = 0;
    }
    return answer != ANSWER_FAILED;
}
