// Bulk reads.
#include "wend/read.h"

#include "base/jobs.h"
#include "entity/look.h"
#include "entity/sprite.h"
#include "world/fast_table.h"
#include "world/tracks.h"

// A move in one step that is this many metres more than twice the entity's speed allows was a teleport.
#define TELEPORT_METRES 1.0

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
    const uint32_t plain = min_u(max_u(world->eased.count, read->first + from), read->first + to);
    if (plain > read->first + from) {
        world->kernel->eased_positions(&world->fast.columns, world->eased.items, read->first + from, plain,
                                       world->epoch_seconds, read->out + from);
    }
    world->kernel->positions(&world->fast.columns, plain, read->first + to, world->epoch_seconds,
                             read->out + (plain - read->first));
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

// Where an entity was some seconds ago, within the last step.
static wend_vec3 stored_position_before(const wend_world* world, uint32_t index, double seconds) {
    const Progress* progress = stored_progress(world, index);
    const Whereabouts* before = &world->observers.last_step.before.items[progress->slot];
    const Vec feet = vec_from(entity_position(world, progress->slot));
    const Vec velocity = vec_from(entity_velocity(world, progress->slot));
    if (before->step_end != world->time) {
        return index < world->fast.count ? row_position_at(world, index, world->epoch_seconds - (float)seconds)
                                         : vec_round(feet);
    }
    const double step = wend_ticks_to_seconds(world->time - world->observers.last_step.from);
    const double most = TELEPORT_METRES + 2 * max_d(progress->speed, vec_length(velocity)) * step;
    return vec_round(vec_lerp(feet, vec_from(before->feet),
                              vec_distance(feet, vec_from(before->feet)) <= most ? seconds / step : 0));
}

uint32_t wend_world_read_positions_at(const wend_world* world, wend_ticks time, uint32_t first, uint32_t count,
                                      wend_vec3* out) {
    count = read_count(world, first, count, out != NULL && world != NULL && world->observers.interpolates);
    const wend_ticks from = count > 0 ? world->observers.last_step.from : 0;
    if (count == 0 || time >= world->time || from == world->time) {
        return wend_world_read_positions(world, first, count, out);
    }
    const double seconds = wend_ticks_to_seconds(world->time - (time > from ? time : from));
    for (uint32_t i = 0; i < count; i++) {
        out[i] = stored_position_before(world, first + i, seconds);
    }
    return count;
}

uint32_t wend_world_read_distances(const wend_world* world, uint32_t first, uint32_t count, double* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = (double)entity_walked(world, stored_progress(world, first + i)->slot) / ODOMETER_UNITS;
    }
    return count;
}

uint32_t wend_world_read_directions(const wend_world* world, wend_vec3 camera, uint32_t direction_count, uint32_t first,
                                    uint32_t count, uint32_t* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = stored_progress(world, first + i)->slot;
        const wend_vec3 feet = entity_position(world, slot);
        out[i] = wend_sprite_direction(wend__entity_facing(world, slot),
                                       (wend_vec3){camera.x - feet.x, 0, camera.z - feet.z}, direction_count);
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
        out[i] =
            first + i < world->fast.count ? row_velocity(world, first + i) : stored_agent(world, first + i)->velocity;
    }
    return count;
}

uint32_t wend_world_read_facings(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        const Progress* progress = stored_progress(world, first + i);
        out[i] = entity_manner(world, progress->slot) == NULL
                     ? facing_direction(progress->facing, world->turning, world->time)
                     : wend__entity_facing(world, progress->slot);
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
        out[i] = progress->track != NO_INDEX ? progress_waypoint(world, progress) : 0;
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
