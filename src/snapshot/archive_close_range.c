// The section of version 2 for gaits, looks, odometers, derived track sets, seats, outings and the doors that NPCs
// open. A world that uses none of them takes a few bytes for it.
#include "move/doorways.h"
#include "snapshot/fields.h"

enum {
    GAIT_BYTES = 24,
    SEAT_BYTES = 17,
    GROUP_BYTES = 24,
    OUTING_BYTES = 40, // at least
};

static void archive_gaits(Archive* archive, wend_world* world) {
    EACH(world->gaits, GAIT_BYTES) {
        Gait* gait = &world->gaits.items[i].gait;
        float* const figures[] = {&gait->margin,    &gait->turn_radius,       &gait->acceleration,
                                  &gait->turn_rate, &gait->least_turn_radius, &gait->keep_right};
        for (size_t k = 0; k < sizeof figures / sizeof *figures; k++) {
            FLOAT(*figures[k], MAX_TURN_RATE);
        }
        if (archive->reader != NULL &&
            archive_require(archive, gait_is_sound(gait) && i < WEND_MAX_GAITS, "a gait is malformed")) {
            world->gaits.items[i].turning = turning_of(gait_half_turn_seconds(gait));
        }
    }
    for (uint32_t i = 0; i < world->animations.count; i++) {
        FLAG(world->animations.items[i].by_distance);
    }
}

static bool manner_is_plain(const Manner* manner) {
    return manner->walked == 0 && manner->look == LOOK_NONE && manner->gait == 0;
}

// The column is stored as far as the last entity that uses it. Outings name their entities, so those are not stored
// here.
static void archive_manners(Archive* archive, wend_world* world) {
    uint32_t count = world->manners.count;
    while (count > 0 && manner_is_plain(&world->manners.items[count - 1])) {
        count--;
    }
    count = pass_unsigned(archive, count, 4, world->entities.count);
    if (archive->reader != NULL && count > 0 &&
        !archive_allocated(archive, wend__entity_need_manner(world, count - 1))) {
        return;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        Manner* manner = &world->manners.items[slot];
        BITS(manner->walked);
        BYTE(manner->gait, uint8_t, world->gaits.count);
        BYTE(manner->look, Look, LOOK_IN_PAUSE);
        if (manner->look != LOOK_NONE) {
            BITS(manner->gaze.bits);
            BITS(manner->target.id);
            VEC3(manner->point, REACH_LIMIT);
        }
    }
}

static void archive_derivations(Archive* archive, wend_world* world) {
    bool any = false;
    for (uint32_t i = 0; i < world->tracks.count && world->gaits.count + world->has_spreads > 0; i++) {
        any |= track_exists(world, i) && (world_track(world, i)->gait != 0 || world_track(world, i)->origin != 0);
    }
    FLAG(any);
    for (uint32_t i = 0; i < world->tracks.count && any; i++) {
        Track* track = world_track(world, i);
        if (track_exists(world, i)) {
            BYTE(track->gait, uint8_t, world->gaits.count);
            FLOAT(track->gait_speed, WEND_MAX_SPEED);
        }
        if (track_exists(world, i) && track->root == i) {
            INDEX(track->origin);
            FLAG(track->is_personal);
        }
    }
}

static void archive_seats(Archive* archive, Seating* seating) {
    EACH(seating->places, SEAT_BYTES) {
        Seat* seat = &seating->places.items[i];
        VEC3(seat->position, WEND_MAX_COORDINATE);
        SHORT(seat->heading);
        SHORT(seat->animation);
        FLAG(seat->faces);
    }
    EACH(seating->groups, GROUP_BYTES) {
        INDEX(seating->groups.items[i].place_count);
        INDEX(seating->groups.items[i].queue_count);
        FLOAT(seating->groups.items[i].patience, MAX_OUTING_SECONDS);
    }
    EACH(seating->entrances, V1_POINT_BYTES) {
        VEC3(seating->entrances.items[i], REACH_LIMIT);
    }
}

static void archive_outing(Archive* archive, Outing* outing) {
    INDEX(outing->slot);
    BYTE(outing->kind, OutingKind, OUTING_APART);
    VEC3(outing->goal, REACH_LIMIT);
    SHORT(outing->heading);
    FLAG(outing->faces);
    FLAG(outing->arrived);
    FLAG(outing->announced);
    FLAG(outing->reached);
    TICKS(outing->since);
    TICKS(outing->until);
    INDEX(outing->seats);
    INDEX(outing->place);
    FLOAT(outing->sat, 1);
    VEC3(outing->floor, REACH_LIMIT);
    if (outing->kind == OUTING_INVESTIGATE) {
        VEC3(outing->center, REACH_LIMIT);
        FLOAT(outing->radius, MAX_SEARCH_RADIUS);
        FLOAT(outing->wait, MAX_OUTING_SECONDS);
        FLOAT(outing->duration, MAX_OUTING_SECONDS);
        BITS(outing->seed);
    }
}

// The outings that have ended are left out.
static void archive_outings(Archive* archive, Seating* seating) {
    if (archive->writer == NULL) {
        EACH(seating->outings, OUTING_BYTES) {
            archive_outing(archive, &seating->outings.items[i]);
        }
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < seating->outings.count; i++) {
        count += seating->outings.items[i].slot != NO_INDEX;
    }
    INDEX(count);
    for (uint32_t i = 0; i < seating->outings.count; i++) {
        if (seating->outings.items[i].slot != NO_INDEX) {
            archive_outing(archive, &seating->outings.items[i]);
        }
    }
}

static void archive_openers(Archive* archive, Props* props) {
    for (uint32_t i = 0; i < props->items.count; i++) {
        Prop* door = &props->items.items[i];
        bool opens = prop_has_openers(door);
        if (door->kind == PROP_DOOR) {
            FLAG(opens);
        }
        if (opens) {
            for (size_t k = 0; k < sizeof door->openers.filters / sizeof(uint64_t); k++) {
                BITS(door->openers.filters[k]);
            }
            FLOAT(door->openers.seconds, MAX_OPEN_SECONDS);
            TICKS(door->swing.began);
            TICKS(door->swing.check_at);
            BITS(door->swing.opener);
            FLAG(door->swing.held);
            archive_require(archive,
                            door->openers.seconds >= 0 && prop_has_openers(door) && (door->shut || !door->swing.held),
                            "a door is malformed");
        }
    }
}

static void archive_contact(Archive* archive, const wend_world* world, Agent* player) {
    bool any = player->smoothing != 0 || player->touching != 0;
    FLAG(any);
    if (any) {
        FLOAT(player->smoothing, REACH_LIMIT);
        PASS(player->touching, uint32_t, pass_unsigned(archive, player->touching, 4, world->entities.count));
    }
}

static void archive_agent_additions(Archive* archive, wend_world* world) {
    for (Group group = 0; group < GROUP_FAST; group++) {
        for (uint32_t row = 0; row < world->agents[group].count; row++) {
            archive_contact(archive, world, &world->agents[group].items[row]);
        }
    }
    for (uint32_t row = 0; row < world->agents[GROUP_WALKERS].count && world->overlay->props.opening_count > 0; row++) {
        FLAG(world->agents[GROUP_WALKERS].items[row].blockage.opens_door);
    }
    for (uint32_t i = 0; i < world->pursuits.count && world->gaits.count > 0; i++) {
        FLOAT(world->pursuits.items[i].goal_speed, WEND_MAX_SPEED);
    }
}

void wend__archive_doors(Archive* archive, wend_world* world) {
    archive_openers(archive, &world->overlay->props);
}

void wend__archive_close_range(Archive* archive, wend_world* world) {
    archive_gaits(archive, world);
    archive_manners(archive, world);
    archive_derivations(archive, world);
    archive_seats(archive, &world->seating);
    archive_outings(archive, &world->seating);
    archive_agent_additions(archive, world);
}
