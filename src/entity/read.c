// Bulk reads.
#include "wend/read.h"

#include "base/jobs.h"
#include "entity/sprite.h"

enum {
    POSITION_GRAIN = 1 << 16
}; // NPCs that make a task worth starting

static const Entity* read_record(const wend_world* world, uint32_t index) {
    return &world->entities.items[stored_progress(world, index)->slot];
}

typedef struct PositionRead {
    const wend_world* world;
    uint32_t first, count, task_count;
    wend_vec3* out;
} PositionRead;

static void read_positions_task(uint32_t task, void* data) {
    const PositionRead* read = data;
    const wend_world* world = read->world;
    const uint32_t from = jobs_task_start(read->count, task, read->task_count);
    const uint32_t to = jobs_task_start(read->count, task + 1, read->task_count);
    world->kernel->positions(&world->fast.columns, read->first + from, read->first + to, world->epoch_seconds,
                             read->out + from);
}

uint32_t wend_world_read_positions(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out) {
    count = read_count(world, first, count, out != NULL);
    const uint32_t fast = count > 0 && first < world->fast.count ? min_u(count, world->fast.count - first) : 0;
    if (fast > 0) {
        PositionRead read = {world, first, fast, jobs_task_count(&world->jobs, fast, POSITION_GRAIN), out};
        jobs_run(&world->jobs, read_positions_task, &read, read.task_count);
    }
    for (uint32_t i = fast; i < count; i++) {
        out[i] = vec_round(stored_agent(world, first + i)->mover.feet);
    }
    return count;
}

uint32_t wend_world_read_entities(const wend_world* world, uint32_t first, uint32_t count, wend_entity* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i].id = pool_handle(&world->entity_pool, stored_progress(world, first + i)->slot);
    }
    return count;
}

uint32_t wend_world_read_velocities(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = first + i < world->fast.count ? world->fast.columns.velocities[first + i]
                                               : stored_agent(world, first + i)->velocity;
    }
    return count;
}

uint32_t wend_world_read_facings(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = facing_direction(stored_progress(world, first + i)->facing, world->turning, world->time);
    }
    return count;
}

uint32_t wend_world_read_speeds(const wend_world* world, uint32_t first, uint32_t count, float* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = stored_progress(world, first + i)->speed;
    }
    return count;
}

uint32_t wend_world_read_waypoints(const wend_world* world, uint32_t first, uint32_t count, uint32_t* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        const Progress* progress = stored_progress(world, first + i);
        out[i] = progress->track != NO_INDEX ? leg_waypoint(progress_leg(world, progress)) : 0;
    }
    return count;
}

uint32_t wend_world_read_frames(const wend_world* world, uint32_t first, uint32_t count, uint32_t* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = wend__entity_pose(world, stored_progress(world, first + i)->slot).image;
    }
    return count;
}

uint32_t wend_world_read_flags(const wend_world* world, uint32_t first, uint32_t count, wend_flags* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = read_record(world, first + i)->flags;
    }
    return count;
}

uint32_t wend_world_read_users(const wend_world* world, uint32_t first, uint32_t count, uint64_t* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = read_record(world, first + i)->user;
    }
    return count;
}
