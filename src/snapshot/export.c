// Writing one entity as a .went. import_read.c reads the same fields in the same order.
#include <string.h>

#include "entity/sprite.h"
#include "move/cursor.h"
#include "snapshot/exported.h"
#include "track/compile.h"
#include "wend/snapshot.h"
#include "world/tracks.h"

static bool export_flag(Writer* writer, bool flag) {
    write_unsigned(writer, flag, 1);
    return flag;
}

static void export_floats(Writer* writer, const float* values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wend__write_float(writer, values[i]);
    }
}

static void export_seconds(Writer* writer, wend_ticks ticks) {
    wend__write_float(writer, (float)wend_ticks_to_seconds(ticks));
}

static void export_text(Writer* writer, const char* text) {
    wend__write_bytes(writer, (const uint8_t*)text, strlen(text) + 1);
}

static void export_animation(Writer* writer, const wend_world* world, uint32_t id) {
    const Animation animation = id != 0 ? world->animations.items[id - 1] : (Animation){0};
    write_unsigned(writer, animation.frame_count, 4);
    for (uint32_t i = animation.first_frame; i < animation.first_frame + animation.frame_count; i++) {
        const SpriteFrame* frame = &world->frames.items[i];
        write_unsigned(writer, frame->image, 4);
        export_seconds(writer, frame->end - (i > animation.first_frame ? frame[-1].end : 0));
    }
    if (id != 0) {
        export_flag(writer, animation.loop);
        export_flag(writer, animation.by_distance);
    }
}

static void export_filter(Writer* writer, const wend_world* world, uint32_t id) {
    if (export_flag(writer, id != 0)) {
        const Filter* filter = &world->overlay->filters.items[id - 1];
        write_unsigned(writer, id, 1);
        export_floats(writer, filter->costs, WEND_AREA_KINDS);
        write_unsigned(writer, filter->banned, 4);
        export_flag(writer, filter->waits);
    }
}

static void export_stops(Writer* writer, const wend_world* world, const Course* course) {
    export_text(writer, course->text.items);
    write_unsigned(writer, course->mode, 1);
    write_unsigned(writer, course->loop_from, 4);
    write_unsigned(writer, course->lane_count, 1);
    export_floats(writer, (const float[]){course->lane_spacing, course->hours.from, course->hours.to}, 3);
    write_unsigned(writer, course->stops.count, 4);
    for (uint32_t i = 0; i < course->stops.count; i++) {
        const CourseStop* stop = &course->stops.items[i];
        wend__write_vec3(writer, stop->middle);
        export_seconds(writer, stop->wait);
        export_floats(writer, (const float[]){stop->spread, stop->hours.from, stop->hours.to}, 3);
        write_unsigned(writer, stop->value, 8);
        if (export_flag(writer, stop->event != NO_INDEX)) {
            export_text(writer, course->text.items + stop->event);
        }
        if (export_flag(writer, stop->faces)) {
            write_unsigned(writer, stop->heading, 2);
        }
        if (export_flag(writer, stop->seats != 0)) {
            wend__write_vec3(writer, world->seating.entrances.items[stop->seats - 1]);
        }
        export_animation(writer, world, stop->animation);
    }
}

static void export_schedule(Writer* writer, const wend_world* world, uint32_t root) {
    uint32_t count = 0;
    while (wend__schedule_slot_shift(world, root, count) != NULL) {
        count++;
    }
    write_unsigned(writer, count, 4);
    for (uint32_t slot = 0; slot < count; slot++) {
        const Track* shift = wend__schedule_slot_shift(world, root, slot);
        wend__write_float(writer, (float)shift_hour(world, &shift->shift));
        export_flag(writer, shift->route.id != 0);
        export_stops(writer, world, &shift->course);
    }
}

static void export_orders(Writer* writer, const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (progress->track == NO_INDEX) {
        write_unsigned(writer, EXPORTED_NONE, 1);
        return;
    }
    const uint32_t origin = track_origin(world, progress->track);
    const Track* root = world_track(world, origin);
    if (root->kind == TRACK_WANDER) {
        const Routine* routine = entity_routine(world, slot);
        write_unsigned(writer, EXPORTED_WANDER, 1);
        wend__write_vec3(writer, routine->center);
        export_floats(writer, (const float[]){routine->radius, routine->min_wait, routine->max_wait}, 3);
        write_unsigned(writer, routine->seed, 8);
        return;
    }
    if (root->kind == TRACK_ERRAND) {
        write_unsigned(writer, EXPORTED_ERRAND, 1);
        export_flag(writer, root->goes_near);
        export_stops(writer, world, &root->course);
        return;
    }
    write_unsigned(writer, root->kind == TRACK_ROUTE ? EXPORTED_ROUTE : EXPORTED_SCHEDULE, 1);
    const wend_navgrid* grid = track_navgrid(world, root);
    if (export_flag(writer, grid != NULL)) {
        export_floats(writer, (const float[]){grid->body.radius, grid->body.height}, 2);
    }
    export_filter(writer, world, root->filter);
    if (root->kind == TRACK_SCHEDULE) {
        export_schedule(writer, world, origin);
        return;
    }
    write_unsigned(writer, progress_leg(world, progress)->stop, 4);
    export_flag(writer, world_track(world, progress_route_track(world, progress))->reversed);
    export_stops(writer, world, &root->course);
}

static void export_pursuit(Writer* writer, const Pursuit* pursuit) {
    if (export_flag(writer, pursuit != NULL)) {
        write_unsigned(writer, pursuit->kind, 1);
        export_flag(writer, pursuit->target.id != 0);
        export_flag(writer, pursuit->once);
        wend__write_vec3(writer, pursuit->point);
        wend__write_vec3(writer, pursuit->home);
        const float numbers[] = {pursuit->speed, pursuit->distance, pursuit->give_up,
                                 pursuit->leash, pursuit->behind,   pursuit->right};
        export_floats(writer, numbers, 6);
    }
}

// An entity that collides has a velocity of its own, which a wall or a platform does not change.
static wend_vec3 entity_own_velocity(const wend_world* world, uint32_t slot, const wend_entity_state* state) {
    if (entity_group(world, slot) != GROUP_SLIDERS) {
        return state->velocity;
    }
    const Agent* agent = entity_agent(world, slot);
    return (wend_vec3){agent->wanted.x, agent->mover.footing == FOOTING_GROUND ? 0 : state->velocity.y,
                       agent->wanted.z};
}

static Writer export_entity(const wend_world* world, uint32_t slot, const wend_entity_state* state, Writer writer) {
    const Entity* entity = &world->entities.items[slot];
    const wend_body body = world->bodies.items[entity->body].body;
    const Outing* outing = entity_outing(world, slot);
    const Routine* routine = entity_routine(world, slot);
    const Gait* gait = entity_gait(world, slot);
    wend__write_begin(&writer, EXPORT_FORMAT);
    write_unsigned(&writer, state->flags, 4);
    write_unsigned(&writer, state->events, 4);
    write_unsigned(&writer, state->user, 8);
    write_unsigned(&writer, state->priority, 1);
    write_unsigned(&writer, entity->lane, 1);
    const float numbers[] = {state->speed, body.radius,           body.height,      body.step,
                             body.slope,   body.ground_tolerance, body.stair_slope, body.drop};
    export_floats(&writer, numbers, 8);
    wend__write_vec3(&writer, outing_is_seated(outing) ? outing->floor : state->position);
    wend__write_vec3(&writer, entity_own_velocity(world, slot, state));
    wend__write_vec3(&writer, state->facing);
    export_seconds(&writer, routine != NULL ? routine->delay : 0);
    if (export_flag(&writer, gait != NULL)) {
        const float measures[] = {gait->margin,    gait->turn_radius,       gait->acceleration,
                                  gait->turn_rate, gait->least_turn_radius, gait->keep_right};
        export_floats(&writer, measures, 6);
    }
    export_filter(&writer, world, world->has_entity_links ? world->traits.items[slot].filter : 0);
    export_animation(&writer, world, entity->animation);
    export_animation(&writer, world, entity->idle_animation);
    write_unsigned(&writer, (uint64_t)(wend__animation_clock(world, slot, entity->animation) - entity->animation_start),
                   8);
    write_unsigned(&writer, entity_odometer(world, slot) != NULL ? entity_walked(world, slot) : 0, 8);
    export_flag(&writer, entity_is_paused(world, slot));
    export_orders(&writer, world, slot);
    export_pursuit(&writer, entity_pursuit(world, slot));
    wend__write_end(&writer);
    return writer;
}

size_t wend_entity_export(const wend_world* world, wend_entity entity, void* buffer, size_t capacity) {
    wend_entity_state state;
    if (wend_entity_get_state(world, entity, &state, NULL) != WEND_OK) {
        return 0;
    }
    const uint32_t slot = pool_find(&world->entity_pool, entity.id);
    const size_t size = export_entity(world, slot, &state, (Writer){0}).size;
    return buffer != NULL && size <= capacity ? export_entity(world, slot, &state, (Writer){.bytes = buffer}).size
                                              : size;
}
