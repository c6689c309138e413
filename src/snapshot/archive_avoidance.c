// The section of a snapshot that version 2 appends for avoidance.
#include "snapshot/fields.h"
#include "world/members.h"

enum {
    LEAST_PLUG_BYTES = 6
};

static void archive_priorities(Archive* archive, wend_world* world) {
    bool has_priorities = false;
    for (uint32_t slot = 0; slot < world->traits.count; slot++) {
        has_priorities |= world->traits.items[slot].priority != 0;
    }
    FLAG(has_priorities);
    if (has_priorities && (archive->reader == NULL || archive_allocated(archive, wend__members_reserve(world)))) {
        for (uint32_t slot = 0; slot < world->entities.count; slot++) {
            BYTE(world->traits.items[slot].priority, uint8_t, WEND_MAX_PRIORITY);
        }
    }
}

static bool agent_remembers_avoidance(const Agent* agent) {
    const AvoidState* avoid = &agent->avoid;
    return avoid->inherited != 0 || avoid->push_x != 0 || avoid->push_z != 0 || avoid->yield_seconds != 0 ||
           avoid->deadlock_seconds != 0 || avoid->turn_seconds != 0 || avoid->since != 0 ||
           !passing_is_empty(avoid->passing) || avoid->side != SIDE_NONE || avoid->posted || avoid->rooted ||
           avoid->insists || avoid->awaits_turn || avoid->watchdog.seconds != 0 || agent->blockage.plugged ||
           agent->blockage.queued;
}

static void archive_avoid_state(Archive* archive, Agent* agent) {
    AvoidState* avoid = &agent->avoid;
    bool remembers = agent_remembers_avoidance(agent);
    FLAG(remembers);
    if (!remembers) {
        return;
    }
    BITS(avoid->inherited);
    FLOAT(avoid->push_x, 2 * WEND_MAX_SPEED);
    FLOAT(avoid->push_z, 2 * WEND_MAX_SPEED);
    FLOAT(avoid->yield_seconds, AVOID_MOST_SECONDS);
    FLOAT(avoid->deadlock_seconds, AVOID_MOST_SECONDS);
    FLOAT(avoid->turn_seconds, AVOID_MOST_SECONDS);
    FLOAT(avoid->watchdog.x, REACH_LIMIT);
    FLOAT(avoid->watchdog.z, REACH_LIMIT);
    FLOAT(avoid->watchdog.seconds, AVOID_MOST_SECONDS);
    INDEX(avoid->since);
    Passing* passing = &avoid->passing;
    PASS(passing->newest, uint32_t, pass_unsigned(archive, passing->newest, 4, WEND_MAX_ENTITIES));
    if (!passing_is_empty(*passing)) {
        PASS(passing->older, uint32_t, pass_unsigned(archive, passing->older, 4, WEND_MAX_ENTITIES));
    }
    BYTE(avoid->side, uint8_t, SIDE_RIGHT);
    bool* const flags[] = {&avoid->posted,      &avoid->rooted,           &avoid->insists,
                           &avoid->awaits_turn, &agent->blockage.plugged, &agent->blockage.queued};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        FLAG(*flags[i]);
    }
    if (avoid->posted) {
        VEC3(avoid->post, REACH_LIMIT);
        SHORT(avoid->heading);
    }
    archive_require(archive,
                    avoid->yield_seconds >= 0 && avoid->deadlock_seconds >= 0 && avoid->turn_seconds >= 0 &&
                        avoid->watchdog.seconds >= 0,
                    "an NPC has avoided others for a negative time");
}

static void archive_points(Archive* archive, wend_vec3* points, uint32_t* count, uint32_t most) {
    BYTE(*count, uint32_t, most);
    archive_require(archive, *count > 0, "a plug has no points");
    for (uint32_t i = 0; i < *count; i++) {
        VEC3(points[i], REACH_LIMIT);
    }
}

static void archive_plugs(Archive* archive, wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    EACH(avoidance->plugs, LEAST_PLUG_BYTES) {
        Fence* plug = &avoidance->plugs.items[i];
        INDEX(plug->tag);
        archive_require(archive, plug_navgrid(plug->tag) < archive_navgrid_count(archive, world),
                        "a plug has no navgrid");
        archive_points(archive, plug->points, &plug->count, FENCE_POINTS);
    }
    EACH(avoidance->plugged_ways, 1) {
        Way* way = &avoidance->plugged_ways.items[i];
        archive_points(archive, way->points, &way->count, WAY_POINTS);
        FLAG(way->lists_bodies);
    }
    archive_require(archive, avoidance->plugs.count == avoidance->plugged_ways.count, "a plug has no way");
    if (world->queue.expansions != 0) {
        INDEX(world->queue.request.plug_tag);
    }
}

void wend__archive_avoidance(Archive* archive, wend_world* world) {
    archive_priorities(archive, world);
    for (uint32_t group = 0; group < AGENT_GROUPS; group++) {
        for (uint32_t row = 0; row < world->agents[group].count; row++) {
            archive_avoid_state(archive, &world->agents[group].items[row]);
        }
    }
    archive_plugs(archive, world);
}
