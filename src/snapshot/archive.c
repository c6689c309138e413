#include "snapshot/archive.h"

#include "world/check.h"
#include "world/fast.h"
#include "world/step.h"

// An item takes less than this many times the bytes in memory that it takes stored, which bounds what a forged count
// can make us allocate.
enum {
    MOST_GROWTH = 6
};

#define REACH_LIMIT (2.0F * WEND_MAX_COORDINATE)

// Each of these returns what was read, or what it was given to write.

static inline uint32_t pass_unsigned(Archive* archive, uint32_t value, uint32_t byte_count, uint32_t limit) {
    if (archive->writer == NULL) {
        return wend_read_at_most(archive->reader, byte_count, limit);
    }
    write_unsigned(archive->writer, value, byte_count);
    return value;
}

static inline uint64_t pass_bits(Archive* archive, uint64_t value) {
    if (archive->writer == NULL) {
        return wend_read_unsigned(archive->reader, 8);
    }
    write_unsigned(archive->writer, value, 8);
    return value;
}

static inline wend_ticks pass_ticks(Archive* archive, wend_ticks value) {
    const uint64_t limit = (uint64_t)LAST_TICK + (uint64_t)LAST_TICK / 2;
    const uint64_t raised = pass_bits(archive, (uint64_t)value + limit);
    return archive->writer != NULL || wend_read_require(archive->reader, raised <= 2 * limit, "a time is out of range")
               ? (wend_ticks)raised - (wend_ticks)limit
               : 0;
}

static inline float pass_float(Archive* archive, float value, float limit) {
    if (archive->writer == NULL) {
        return wend_read_float(archive->reader, limit);
    }
    wend_write_float(archive->writer, value);
    return value;
}

static inline double pass_double(Archive* archive, double value, double limit) {
    if (archive->writer == NULL) {
        return wend_read_double(archive->reader, limit);
    }
    wend_write_double(archive->writer, value);
    return value;
}

static inline wend_vec3 pass_vec3(Archive* archive, wend_vec3 value, float limit) {
    const float x = pass_float(archive, value.x, limit);
    const float y = pass_float(archive, value.y, limit);
    return (wend_vec3){x, y, pass_float(archive, value.z, limit)};
}

static inline Vec pass_vec(Archive* archive, Vec value) {
    const double x = pass_double(archive, value.x, REACH_LIMIT);
    const double y = pass_double(archive, value.y, REACH_LIMIT);
    return (Vec){x, y, pass_double(archive, value.z, REACH_LIMIT)};
}

static wend_hours pass_hours(Archive* archive, wend_hours hours) {
    const float from = pass_float(archive, hours.from, 24);
    return (wend_hours){from, pass_float(archive, hours.to, 24)};
}

// Stores into the field only when reading, since other threads may be reading a world that is being written.
#define PASS(field, Type, passed) (archive->writer != NULL ? (void)(passed) : (void)((field) = (Type)(passed)))
#define INDEX(field) PASS(field, uint32_t, pass_unsigned(archive, field, 4, UINT32_MAX))
#define SHORT(field) PASS(field, uint16_t, pass_unsigned(archive, field, 2, UINT16_MAX))
#define BYTE(field, Type, limit) PASS(field, Type, pass_unsigned(archive, (uint32_t)(field), 1, limit))
#define FLAG(field) BYTE(field, bool, 1)
#define BITS(field) PASS(field, uint64_t, pass_bits(archive, field))
#define TICKS(field) PASS(field, wend_ticks, pass_ticks(archive, field))
#define FLOAT(field, limit) PASS(field, float, pass_float(archive, field, limit))
#define DOUBLE(field, limit) PASS(field, double, pass_double(archive, field, limit))
#define STRUCT(field, passed) (archive->writer != NULL ? (void)(passed) : (void)((field) = (passed)))
#define VEC3(field, limit) STRUCT(field, pass_vec3(archive, field, limit))

// Reading gives an empty array that many items, all zero. `items` is the address of its pointer.
static void archive_length(Archive* archive, void* items, uint32_t* count, uint32_t* capacity, size_t item_size) {
    if (archive->writer != NULL) {
        write_unsigned(archive->writer, *count, 4);
        return;
    }
    const uint32_t wanted = wend_read_count(archive->reader, (uint32_t)item_size / MOST_GROWTH + 1, 1U << 30U);
    if (!wend_array_resize(archive->allocator, items, capacity, 0, wanted, item_size)) {
        archive->out_of_memory = true;
        wend_read_require(archive->reader, false, "out of memory");
    } else if (wanted > 0) {
        void* block = NULL;
        memcpy(&block, items, sizeof block);
        memset(block, 0, wanted * item_size);
        *count = wanted;
    }
}

// Passes an array's length, and then runs the next statement for each of its items as `i`.
#define EACH(array)                                                                                                    \
    archive_length(archive, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items);                 \
    for (uint32_t i = 0; i < (array).count; i++)

static void archive_pool(Archive* archive, Pool* pool, bool keeps_values) {
    INDEX(pool->first_free);
    EACH(pool->slots) {
        Slot* slot = &pool->slots.items[i];
        INDEX(slot->generation);
        if (keeps_values || !pool_in_use(pool, i)) {
            INDEX(slot->value);
        }
    }
}

static void archive_leg(Archive* archive, Leg* leg) {
    VEC3(leg->end, REACH_LIMIT);
    VEC3(leg->direction, 1.001F);
    DOUBLE(leg->distance, 2 * MAX_COURSE_LENGTH);
    TICKS(leg->waited);
    INDEX(leg->waypoint);
    INDEX(leg->stop);
    SHORT(leg->heading);
    BYTE(leg->kind, uint8_t, LEG_END);
    FLAG(leg->turns);
    FLAG(leg->arrives);
    FLAG(leg->animates);
}

static void archive_stop(Archive* archive, CourseStop* stop) {
    TICKS(stop->wait);
    BITS(stop->value);
    STRUCT(stop->hours, pass_hours(archive, stop->hours));
    INDEX(stop->event);
    INDEX(stop->leg);
    INDEX(stop->exit);
    SHORT(stop->animation);
    SHORT(stop->heading);
    FLAG(stop->faces);
}

static void archive_course(Archive* archive, Course* course) {
    EACH(course->legs) {
        archive_leg(archive, &course->legs.items[i]);
    }
    EACH(course->stops) {
        archive_stop(archive, &course->stops.items[i]);
    }
    EACH(course->stop_positions) {
        VEC3(course->stop_positions.items[i], REACH_LIMIT);
    }
    EACH(course->text) {
        PASS(course->text.items[i], char, pass_unsigned(archive, (uint8_t)course->text.items[i], 1, UINT8_MAX));
    }
    INDEX(course->loop_leg);
    BYTE(course->mode, wend_route_mode, WEND_ROUTE_ONCE);
    INDEX(course->loop_from);
    STRUCT(course->hours, pass_hours(archive, course->hours));
    BYTE(course->lane_count, uint32_t, WEND_MAX_LANES);
    FLOAT(course->lane_spacing, REACH_LIMIT);
}

static void archive_track(Archive* archive, Track* track) {
    archive_course(archive, &track->course);
    BYTE(track->kind, TrackKind, TRACK_JOIN);
    INDEX(track->navgrid);
    INDEX(track->head);
    INDEX(track->next_in_family);
    BITS(track->route.id);
    BITS(track->schedule.id);
    TICKS(track->shift.begins);
    TICKS(track->shift.duration);
    DOUBLE(track->shift.grace, 2 * MAX_COURSE_LENGTH);
    INDEX(track->shift.slot);
    BYTE(track->lane, uint32_t, WEND_MAX_LANES - 1);
    FLAG(track->reversed);
    INDEX(track->onto);
    INDEX(track->onto_leg);
    TICKS(track->not_before);
}

static void archive_tracks(Archive* archive, wend_world* world) {
    EACH(world->tracks_in_use) {
        BYTE(world->tracks_in_use.items[i], uint8_t, 1);
    }
    const uint32_t count = world->tracks_in_use.count;
    if (archive->reader != NULL && count > 0) {
        archive->out_of_memory |= !ARRAY_RESIZE(archive->allocator, world->tracks, count);
        if (!wend_read_require(archive->reader, !archive->out_of_memory, "out of memory")) {
            return;
        }
        memset(world->tracks.items, 0, ARRAY_BYTES(world->tracks));
        world->tracks.count = count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (track_exists(world, i)) {
            archive_track(archive, &world->tracks.items[i]);
        }
    }
    archive_pool(archive, &world->route_pool, true);
    archive_pool(archive, &world->schedule_pool, true);
}

static void archive_looks(Archive* archive, wend_world* world) {
    EACH(world->bodies) {
        wend_body* body = &world->bodies.items[i].body;
        FLOAT(body->radius, REACH_LIMIT);
        FLOAT(body->height, REACH_LIMIT);
        FLOAT(body->step, REACH_LIMIT);
        FLOAT(body->slope, REACH_LIMIT);
        FLOAT(body->ground_tolerance, REACH_LIMIT);
    }
    EACH(world->animations) {
        INDEX(world->animations.items[i].first_frame);
        INDEX(world->animations.items[i].frame_count);
        FLAG(world->animations.items[i].loop);
    }
    EACH(world->frames) {
        TICKS(world->frames.items[i].end);
        INDEX(world->frames.items[i].image);
    }
}

static void archive_entity(Archive* archive, Entity* entity) {
    TICKS(entity->animation_start);
    BITS(entity->user);
    SHORT(entity->animation);
    SHORT(entity->idle_animation);
    const uint32_t body = pass_unsigned(archive, entity->body, 2, WEND_MAX_BODIES - 1);
    const uint32_t lane = pass_unsigned(archive, entity->lane, 1, WEND_MAX_LANES - 1);
    if (archive->reader != NULL) {
        entity->body = body & (WEND_MAX_BODIES - 1U);
        entity->lane = lane & (WEND_MAX_LANES - 1U);
    }
    BYTE(entity->events, uint8_t, ALL_EVENTS);
    BYTE(entity->flags, uint8_t, ALL_FLAGS);
}

static void archive_routine(Archive* archive, Routine* routine) {
    TICKS(routine->shift_end);
    TICKS(routine->delay);
    TICKS(routine->arrived);
    BITS(routine->seed);
    VEC3(routine->center, WEND_MAX_COORDINATE);
    FLOAT(routine->radius, WEND_MAX_COORDINATE);
    FLOAT(routine->min_wait, MAX_WANDER_WAIT);
    FLOAT(routine->max_wait, MAX_WANDER_WAIT);
}

// The first word is whichever of its three meanings applies, bit for bit.
static void archive_progress(Archive* archive, Progress* progress) {
    uint64_t word = 0;
    memcpy(&word, &progress->start, sizeof word);
    word = pass_bits(archive, word);
    if (archive->reader != NULL) {
        memcpy(&progress->start, &word, sizeof word);
    }
    BITS(progress->facing.bits);
    INDEX(progress->track);
    INDEX(progress->leg);
    FLOAT(progress->speed, WEND_MAX_SPEED);
    INDEX(progress->slot);
}

static void archive_agent(Archive* archive, Agent* agent) {
    archive_progress(archive, &agent->progress);
    STRUCT(agent->mover.feet, pass_vec(archive, agent->mover.feet));
    DOUBLE(agent->mover.rise, WEND_MAX_SPEED);
    BYTE(agent->mover.footing, Footing, FOOTING_AIR);
    VEC3(agent->wanted, WEND_MAX_SPEED);
    VEC3(agent->velocity, 1e20F);
    TICKS(agent->stuck);
    TICKS(agent->paused_at);
    BYTE(agent->hindrance, Hindrance, HINDRANCE_STRANDED);
    FLAG(agent->reported);
    FLAG(agent->paused);
}

static void archive_entities(Archive* archive, wend_world* world) {
    archive_pool(archive, &world->entity_pool, false);
    EACH(world->entities) {
        archive_entity(archive, &world->entities.items[i]);
    }
    FLAG(world->has_routines);
    EACH(world->routines) {
        archive_routine(archive, &world->routines.items[i]);
    }
    FastTable* fast = &world->fast;
    if (archive->writer != NULL) {
        write_unsigned(archive->writer, fast->count, 4);
    } else {
        const uint32_t count =
            wend_read_count(archive->reader, (uint32_t)sizeof(Progress) / MOST_GROWTH, WEND_MAX_ENTITIES);
        archive->out_of_memory |= !wend_fast_reserve(fast, archive->allocator, count);
        fast->count = wend_read_require(archive->reader, !archive->out_of_memory, "out of memory") ? count : 0;
    }
    for (uint32_t row = 0; row < fast->count; row++) {
        Progress progress = archive->writer != NULL ? fast->progress[row] : (Progress){0};
        archive_progress(archive, &progress);
        STRUCT(fast->progress[row], progress);
    }
    for (uint32_t group = 0; group < AGENT_GROUPS; group++) {
        EACH(world->agents[group]) {
            archive_agent(archive, &world->agents[group].items[i]);
        }
    }
}

static void archive_queue(Archive* archive, Queue* queue) {
    EACH(queue->slots) {
        INDEX(queue->slots.items[i]);
    }
    INDEX(queue->first);
    INDEX(queue->budget);
    TICKS(queue->credit);
    PASS(queue->expansions, uint64_t, pass_unsigned(archive, (uint32_t)queue->expansions, 4, UINT32_MAX));
    INDEX(queue->navgrid);
    STRUCT(queue->from, pass_vec(archive, queue->from));
    VEC3(queue->to, REACH_LIMIT);
}

void wend_archive_world(Archive* archive, wend_world* world) {
    TICKS(world->time);
    TICKS(world->day);
    TICKS(world->day_start);
    FLOAT(world->turning.half_turn, 1e6F);
    DOUBLE(world->gravity, 1000);
    FLAG(world->names_in_use);
    FLAG(world->has_idle_wanderers);
    archive_looks(archive, world);
    archive_tracks(archive, world);
    archive_entities(archive, world);
    archive_queue(archive, &world->queue);
}
