// The layout of a snapshot: the clock, the tracks, the entities and the queue.
//
// Each function passes its fields through the macros of snapshot/fields.h, which write or read according to the
// archive. Reading checks only each field's own range; the validate files then check how the fields fit together.
#include "snapshot/fields.h"
#include "world/check.h"
#include "world/events.h"
#include "world/fast_table.h"
#include "world/members.h"

// The layout of the arrays is in another file, which is given a copy of the archive: see SPECIALISE.
static void archive_course_arrays_apart(Archive* archive, Course* course) {
    Archive apart = {
        .version = archive->version, .allocator = archive->allocator, .out_of_memory = archive->out_of_memory};
    if (archive->writer != NULL) {
        Writer writer = *archive->writer;
        apart.writer = &writer;
        wend__archive_course_arrays(&apart, course);
        archive->writer->size = writer.size;
    } else {
        Reader reader = *archive->reader;
        apart.reader = &reader;
        wend__archive_course_arrays(&apart, course);
        *archive->reader = reader;
        archive->out_of_memory = apart.out_of_memory;
    }
}

static void archive_course(Archive* archive, Course* course) {
    if (archive_only_hashes(archive)) {
        pass_digest(archive, wend__course_digest(course));
    } else {
        archive_course_arrays_apart(archive, course);
    }
    INDEX(course->loop_leg);
    BYTE(course->mode, wend_route_mode, V1_LAST_ROUTE_MODE);
    INDEX(course->loop_from);
    STRUCT(course->hours, pass_hours(archive, course->hours));
    BYTE(course->lane_count, uint32_t, WEND_MAX_LANES);
    FLOAT(course->lane_spacing, REACH_LIMIT);
}

static void archive_track(Archive* archive, Track* track) {
    archive_course(archive, &track->course);
    BYTE(track->kind, TrackKind, V1_LAST_TRACK_KIND);
    NAVGRID(track->navgrid);
    INDEX(track->root);
    INDEX(track->next_in_set);
    BITS(track->route.id);
    BITS(track->schedule.id);
    TICKS(track->shift.begins);
    TICKS(track->shift.duration);
    DOUBLE(track->shift.grace, 2 * MAX_COURSE_LENGTH);
    INDEX(track->shift.schedule_slot);
    BYTE(track->lane, uint8_t, WEND_MAX_LANES - 1);
    FLAG(track->reversed);
    INDEX(track->onto);
    INDEX(track->onto_leg);
    TICKS(track->not_before);
    BYTE(track->filter, uint8_t, WEND_MAX_FILTERS);
    VEC3(track->reach.min, REACH_LIMIT);
    VEC3(track->reach.max, REACH_LIMIT);
    BITS(track->cause.id);
    FLAG(track->to_mend);
    FLAG(track->unmendable);
    if (archive->version == 1 && (course_flags(&track->course) & LEG_IS_DETOUR) != 0) {
        track->sway = MAX_SWAY; // only its reach says where it has been
    }
}

static void archive_tracks(Archive* archive, wend_world* world) {
    EACH(world->tracks.in_use, 1) {
        BYTE(world->tracks.in_use.items[i], uint8_t, 1);
    }
    const uint32_t count = world->tracks.in_use.count;
    if (archive->reader != NULL && count > 0) {
        if (!archive_allocated(archive, ARRAY_RESIZE(archive->allocator, world->tracks, count))) {
            return;
        }
        memset(world->tracks.items, 0, ARRAY_BYTES(world->tracks));
        world->tracks.count = count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (track_exists(world, i)) {
            archive_track(archive, world_track(world, i));
        }
    }
    archive_pool(archive, &world->tracks.route_pool, true);
    archive_pool(archive, &world->tracks.schedule_pool, true);
}

static void archive_bodies_and_sprites(Archive* archive, wend_world* world) {
    EACH(world->bodies, V1_BODY_BYTES) {
        wend_body* body = &world->bodies.items[i].body;
        FLOAT(body->radius, REACH_LIMIT);
        FLOAT(body->height, REACH_LIMIT);
        FLOAT(body->step, REACH_LIMIT);
        FLOAT(body->slope, REACH_LIMIT);
        FLOAT(body->ground_tolerance, REACH_LIMIT);
    }
    EACH(world->animations, V1_ANIMATION_BYTES) {
        INDEX(world->animations.items[i].first_frame);
        INDEX(world->animations.items[i].frame_count);
        FLAG(world->animations.items[i].loop);
    }
    EACH(world->frames, V1_FRAME_BYTES) {
        TICKS(world->frames.items[i].end);
        INDEX(world->frames.items[i].image);
    }
}

static void archive_entity(Archive* archive, wend_world* world, uint32_t slot) {
    Entity* entity = &world->entities.items[slot];
    TICKS(entity->animation_start);
    BITS(entity->user);
    SHORT(entity->animation);
    SHORT(entity->idle_animation);
    const uint32_t body = pass_unsigned(archive, entity->body, 2, WEND_MAX_BODIES - 1);
    const uint32_t lane = pass_unsigned(archive, entity->lane, 1, WEND_MAX_LANES - 1);
    const wend_event_kinds events = pass_unsigned(archive, entity_events(world, slot) & V1_EVENTS, 2, V1_EVENTS);
    const wend_flags flags = pass_unsigned(archive, entity->flags, 1, ARCHIVE_LIMIT(V1_ENTITY_FLAGS, ALL_FLAGS));
    if (archive->reader != NULL) {
        entity->body = body & (WEND_MAX_BODIES - 1U);
        entity->lane = lane & (WEND_MAX_LANES - 1U);
        archive_keep_events(archive, world, slot, events);
        entity_keep_flags(entity, flags);
    }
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

// The first word is stored bit for bit. On the fast path it is the f64 `held` if the leg is held (see leg_is_held), and
// otherwise the ticks `start`. Off the fast path it is the ticks `wait_end`.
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

static void archive_transit(Archive* archive, Transit* transit) {
    BITS(transit->link.id);
    if (transit->link.id != 0) {
        VEC3(transit->arc.from, REACH_LIMIT);
        VEC3(transit->arc.to, REACH_LIMIT);
        BYTE(transit->arc.kind, wend_link_kind, ARCHIVE_LIMIT(V1_LAST_LINK_KIND, WEND_LINK_RIDE));
        BYTE(transit->arc.height, uint8_t, UINT8_MAX);
        TICKS(transit->end);
        TICKS(transit->duration);
    }
}

static void archive_agent(Archive* archive, Agent* agent) {
    archive_progress(archive, &agent->progress);
    STRUCT(agent->mover.feet, pass_vec(archive, agent->mover.feet));
    DOUBLE(agent->mover.rise, WEND_MAX_SPEED);
    BYTE(agent->mover.footing, Footing, V1_LAST_FOOTING);
    VEC3(agent->wanted, 2 * WEND_MAX_SPEED);
    VEC3(agent->velocity, 1e20F);
    TICKS(agent->stuck_ticks);
    TICKS(agent->interrupts.paused_at);
    BYTE(agent->mode, AgentMode, ARCHIVE_LIMIT(V1_LAST_MODE, MODE_SEATED));
    DOUBLE(agent->interrupts.shove.x, 2 * WEND_MAX_SPEED);
    DOUBLE(agent->interrupts.shove.z, 2 * WEND_MAX_SPEED);
    archive_transit(archive, &agent->interrupts.transit);
    BITS(agent->blockage.door.id);
    FLOAT(agent->avoid.jam_seconds, 60);
    FLOAT(agent->avoid.strain_seconds, 60);
    FLOAT(agent->avoid.nearest, 8 * WEND_MAX_COORDINATE);
    FLOAT(agent->avoid.clear_seconds, 60);
    bool* const flags[] = {
        &agent->blockage.reported,  &agent->interrupts.paused,       &agent->interrupts.pushed,
        &agent->interrupts.trapped, &agent->blockage.waits_for_door, &agent->blockage.reroute_pending,
        &agent->avoid.dodging,      &agent->avoid.crowded,           &agent->avoid.queues};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        FLAG(*flags[i]);
    }
}

static void archive_entities(Archive* archive, wend_world* world) {
    archive_pool(archive, &world->entity_pool, false);
    EACH(world->entities, V1_ENTITY_BYTES) {
        archive_entity(archive, world, i);
    }
    const uint32_t filter_count = world->overlay->filters.count;
    if (filter_count > 0 && (archive->reader == NULL || archive_allocated(archive, wend__members_reserve(world)))) {
        for (uint32_t slot = 0; slot < world->entities.count; slot++) {
            BYTE(world->traits.items[slot].filter, uint8_t, filter_count);
        }
    }
    FLAG(world->has_routines);
    EACH(world->routines, V1_ROUTINE_BYTES) {
        archive_routine(archive, &world->routines.items[i]);
    }
    FastTable* fast = &world->fast;
    const uint32_t count = pass_count(archive, fast->count, V1_PROGRESS_BYTES, WEND_MAX_ENTITIES);
    if (archive->reader != NULL) {
        fast->count = archive_allocated(archive, wend__fast_reserve(fast, archive->allocator, count)) ? count : 0;
    }
    for (uint32_t row = 0; row < fast->count; row++) {
        Progress progress = archive->writer != NULL ? fast->progress[row] : (Progress){0};
        archive_progress(archive, &progress);
        STRUCT(fast->progress[row], progress);
    }
    for (uint32_t group = 0; group < V1_AGENT_GROUPS; group++) {
        EACH(world->agents[group], V1_AGENT_BYTES) {
            archive_agent(archive, &world->agents[group].items[i]);
        }
    }
}

// A tile is stored as its column and row, since the tiles that a world adds are numbered as they come.
static void archive_location(Archive* archive, const wend_navgrid* grid, Location* location) {
    const Tile none = {0};
    const Tile* tile = archive->writer != NULL ? &grid->tiles.items[location->region.tile] : &none;
    const uint32_t column = pass_unsigned(archive, (uint32_t)(tile->x / TILE_CELLS - grid->span.x), 4, MAX_SPAN_TILES);
    const uint32_t row = pass_unsigned(archive, (uint32_t)(tile->z / TILE_CELLS - grid->span.z), 4, MAX_SPAN_TILES);
    // A search that has no tile begins again.
    PASS(location->region.tile, uint32_t,
         archive->adapting != NULL
             ? NO_INDEX
             : navgrid_tile_at(grid, grid->span.x + (int32_t)column, grid->span.z + (int32_t)row));
    INDEX(location->region.region);
    DOUBLE(location->at.x, 1e9);
    DOUBLE(location->at.z, 1e9);
    STRUCT(location->position, pass_vec(archive, location->position));
}

static void archive_queue(Archive* archive, wend_world* world) {
    Queue* queue = &world->queue;
    EACH(queue->slots, V1_INDEX_BYTES) {
        INDEX(queue->slots.items[i]);
    }
    // The slots before `served` wait no longer. In version 1 the search in progress is for the next slot.
    const uint32_t served = pass_unsigned(archive, 0, 4, queue->slots.count);
    if (served > 0) {
        queue->slots.count -= served;
        memmove(queue->slots.items, queue->slots.items + served, queue->slots.count * sizeof(uint32_t));
    }
    TICKS(queue->credit);
    PASS(queue->expansions, uint64_t, pass_unsigned(archive, (uint32_t)queue->expansions, 4, UINT32_MAX));
    if (queue->expansions == 0) {
        return;
    }
    if (archive->version == 1 && queue->slots.count > 0) {
        queue->has_running = true;
        queue->running.slot = queue->slots.items[0];
        memmove(queue->slots.items, queue->slots.items + 1, --queue->slots.count * sizeof(uint32_t));
    }
    Request* request = &queue->request;
    NAVGRID(request->navgrid);
    BYTE(request->filter, uint32_t, world->overlay->filters.count);
    FLAG(request->pursues);
    if (archive->reader == NULL ||
        wend__read_require(archive->reader, request->navgrid < world->navgrids.count, "a search has no navgrid")) {
        archive_location(archive, world_navgrid(world, request->navgrid), &request->from);
        archive_location(archive, world_navgrid(world, request->navgrid), &request->to);
    }
}

static void archive_pursuit_state(Archive* archive, Pursuit* pursuit) {
    VEC3(pursuit->goal, REACH_LIMIT);
    BYTE(pursuit->trail_count, uint32_t, V1_TRAIL_CORNERS);
    for (uint32_t i = 0; i < pursuit->trail_count; i++) {
        VEC3(pursuit->trail[i].at, REACH_LIMIT);
        INDEX(pursuit->trail[i].edge);
    }
    BYTE(pursuit->end, TrailEnd, V1_LAST_TRAIL_END);
    VEC3(pursuit->planned_for, REACH_LIMIT);
    TICKS(pursuit->planned_at);
    TICKS(pursuit->looked_at);
    FLAG(pursuit->asking);
    FLAG(pursuit->reached);
    BYTE(pursuit->crumb_count, uint32_t, V1_CRUMBS);
    for (uint32_t i = 0; i < pursuit->crumb_count; i++) {
        VEC3(pursuit->crumbs[i].at, REACH_LIMIT);
        FLOAT(pursuit->crumbs[i].room[0], 1);
        FLOAT(pursuit->crumbs[i].room[1], 1);
    }
    VEC3(pursuit->heading, 1.001F);
    BITS(pursuit->orders.route.id);
    BITS(pursuit->orders.schedule.id);
    INDEX(pursuit->orders.stop);
    VEC3(pursuit->orders.errand, REACH_LIMIT);
    FLAG(pursuit->orders.has_errand);
}

static void archive_behaviours(Archive* archive, wend_world* world) {
    EACH(world->pursuits, V1_PURSUIT_BYTES) {
        Pursuit* pursuit = &world->pursuits.items[i];
        INDEX(pursuit->slot);
        NAVGRID(pursuit->navgrid);
        BYTE(pursuit->filter, uint32_t, world->overlay->filters.count);
        BYTE(pursuit->kind, PursuitKind, V1_LAST_PURSUIT_KIND);
        BITS(pursuit->target.id);
        VEC3(pursuit->point, REACH_LIMIT);
        FLOAT(pursuit->speed, WEND_MAX_SPEED);
        FLOAT(pursuit->distance, WEND_MAX_COORDINATE);
        FLOAT(pursuit->give_up, WEND_MAX_COORDINATE);
        FLOAT(pursuit->behind, MAX_FORMATION);
        FLOAT(pursuit->right, MAX_FORMATION);
        FLAG(pursuit->once);
        archive_pursuit_state(archive, pursuit);
    }
    EACH(world->avoidance.interests, V1_POINT_BYTES) {
        VEC3(world->avoidance.interests.items[i], WEND_MAX_COORDINATE);
    }
    FLOAT(world->avoidance.distance, 4 * WEND_MAX_COORDINATE);
}

static void archive_repairs(Archive* archive, wend_world* world) {
    Repairs* repairs = &world->repairs;
    EACH(repairs->mending, V1_INDEX_BYTES) {
        INDEX(repairs->mending.items[i]);
    }
    EACH(repairs->unmendable, V1_INDEX_BYTES) {
        INDEX(repairs->unmendable.items[i]);
    }
    TICKS(repairs->credit);
    INDEX(repairs->turn);
    FLAG(repairs->opened);
    EACH(world->pending_events, V1_EVENT_BYTES) {
        wend_event* event = &world->pending_events.items[i];
        TICKS(event->time);
        PASS(event->kind, wend_event_kind,
             pass_unsigned(archive, event->kind, ARCHIVE_LIMIT(2, 4), ARCHIVE_LIMIT(V1_EVENTS, WEND_KNOWN_EVENTS)));
        INDEX(event->stop);
        BITS(event->value);
        uint64_t* const handles[] = {&event->entity.id, &event->route.id, &event->door.id, &event->obstacle.id,
                                     &event->other.id};
        for (size_t k = 0; k < sizeof handles / sizeof *handles; k++) {
            BITS(*handles[k]);
        }
        if (archive->version >= 2) {
            BITS(event->platform.id);
        }
    }
}

SPECIALISE(static, archive_tracks_fast, archive_tracks, wend_world*);
SPECIALISE(static, archive_entities_fast, archive_entities, wend_world*);
SPECIALISE(static, archive_behaviours_fast, archive_behaviours, wend_world*);

void wend__archive_world(Archive* archive, wend_world* world) {
    WEND_ASSERT((archive->writer == NULL) != (archive->reader == NULL));
    TICKS(world->time);
    TICKS(world->day);
    TICKS(world->day_start);
    FLOAT(world->turning.half_turn, 1e6F);
    DOUBLE(world->gravity, 1000);
    DOUBLE(world->friction, MAX_FRICTION);
    INDEX(world->work_budget);
    FLAG(world->tracks.names_in_use);
    FLAG(world->has_idle_wanderers);
    wend__archive_overlay(archive, world);
    archive_bodies_and_sprites(archive, world);
    archive_tracks_fast(archive, world);
    archive_entities_fast(archive, world);
    archive_queue(archive, world);
    archive_behaviours_fast(archive, world);
    archive_repairs(archive, world);
    if (archive->version >= 2 && archive_goes_on(archive)) {
        wend__archive_version2(archive, world);
    }
}
