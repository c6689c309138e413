// Reading a .went, in the order of snapshot/export.c. The public calls check the values when they are given them.
#include <float.h>
#include <string.h>

#include "base/error.h"
#include "snapshot/import.h"

typedef struct Importer {
    Reader reader;
    wend_world* world;
    wend_status status; // of the first call that failed
    wend_error* error;
    ARRAY(wend_frame) frames;
} Importer;

enum {
    FRAME_BYTES = 8,
    EXPORTED_STOP_BYTES = 43,
    EXPORTED_SLOT_BYTES = 28
};

// Stops the reading if a call has failed. Returns whether it goes on.
static bool importer_keep(Importer* importer, wend_status status) {
    importer->status = importer->status != WEND_OK ? importer->status : status;
    return wend__read_require(&importer->reader, status == WEND_OK, "a call failed");
}

static bool importer_has_room(Importer* importer, bool allocated) {
    return importer->reader.fault == NULL &&
           importer_keep(importer, allocated ? WEND_OK : FAIL_MEMORY(importer->error));
}

static bool import_flag(Reader* reader) {
    return wend__read_at_most(reader, 1, 1) != 0;
}

static float import_float(Reader* reader) {
    return wend__read_float(reader, FLT_MAX);
}

static void import_floats(Reader* reader, float* const* fields, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *fields[i] = import_float(reader);
    }
}

static const char* import_text(Reader* reader) {
    const uint8_t* text = reader->bytes + reader->offset;
    const uint8_t* end = memchr(text, 0, reader->size - reader->offset);
    if (!wend__read_require(reader, end != NULL, "a name has no end")) {
        return "";
    }
    reader->offset += (size_t)(end - text) + 1;
    return (const char*)text;
}

static bool animation_is_def(const wend_world* world, const Animation* animation, const wend_animation_def* def) {
    bool same = animation->frame_count == def->frame_count && animation->loop == def->loop &&
                animation->by_distance == (def->by_distance != 0);
    const SpriteFrame* frames = world->frames.items + animation->first_frame;
    for (uint32_t i = 0; same && i < def->frame_count; i++) {
        const wend_ticks duration = frames[i].end - (i > 0 ? frames[i - 1].end : 0);
        same = frames[i].image == def->frames[i].image &&
               (float)wend_ticks_to_seconds(duration) == def->frames[i].duration;
    }
    return same;
}

static wend_animation import_animation(Importer* importer) {
    Reader* reader = &importer->reader;
    wend_world* world = importer->world;
    wend_animation animation = {0};
    wend_animation_def def = {.frame_count = wend__read_count(reader, FRAME_BYTES, UINT32_MAX)};
    if (def.frame_count == 0 ||
        !importer_has_room(importer, ARRAY_RESERVE(&world->allocator, importer->frames, def.frame_count))) {
        return animation;
    }
    for (uint32_t i = 0; i < def.frame_count; i++) {
        importer->frames.items[i] = (wend_frame){.image = (uint32_t)wend__read_unsigned(reader, 4)};
        importer->frames.items[i].duration = import_float(reader);
    }
    def.frames = importer->frames.items;
    def.loop = import_flag(reader);
    def.by_distance = import_flag(reader);
    for (uint32_t i = 0; i < world->animations.count; i++) {
        if (animation_is_def(world, &world->animations.items[i], &def)) {
            return (wend_animation){i + 1};
        }
    }
    if (reader->fault == NULL) {
        importer_keep(importer, wend_animation_create(world, &def, &animation, importer->error));
    }
    return animation;
}

static wend_filter import_filter(Importer* importer) {
    Reader* reader = &importer->reader;
    wend_filter filter = {0};
    if (!import_flag(reader)) {
        return filter;
    }
    const uint32_t handle = (uint32_t)wend__read_unsigned(reader, 1);
    wend_filter_def def = {0};
    for (uint32_t i = 0; i < WEND_AREA_KINDS; i++) {
        def.costs[i] = import_float(reader);
    }
    const uint32_t banned = (uint32_t)wend__read_unsigned(reader, 4);
    for (uint32_t i = 0; i < WEND_AREA_KINDS; i++) {
        def.banned[i] = (banned >> i & 1U) != 0;
    }
    def.wait_at_doors = import_flag(reader);
    for (uint32_t i = 0; i < importer->world->overlay->filters.count; i++) {
        const Filter* own = &importer->world->overlay->filters.items[i];
        bool same = own->banned == banned && own->waits == def.wait_at_doors;
        for (uint32_t k = 0; k < WEND_AREA_KINDS; k++) {
            same &= own->costs[k] == def.costs[k];
        }
        filter.id = same && (filter.id == 0 || i + 1 == handle) ? i + 1 : filter.id;
    }
    if (filter.id == 0 && reader->fault == NULL) {
        importer_keep(importer, wend_filter_create(importer->world, &def, &filter, importer->error));
    }
    return filter;
}

static wend_gait import_gait(Importer* importer) {
    wend_gait gait = {0};
    if (!import_flag(&importer->reader)) {
        return gait;
    }
    wend_gait_def def = {0};
    float* const fields[] = {&def.margin,    &def.turn_radius,       &def.acceleration,
                             &def.turn_rate, &def.least_turn_radius, &def.keep_right};
    import_floats(&importer->reader, fields, 6);
    for (uint32_t i = 0; i < importer->world->gaits.count; i++) {
        const Gait* own = &importer->world->gaits.items[i].gait;
        if (own->margin == def.margin && own->turn_radius == def.turn_radius && own->acceleration == def.acceleration &&
            own->turn_rate == def.turn_rate && own->least_turn_radius == def.least_turn_radius &&
            own->keep_right == def.keep_right) {
            return (wend_gait){i + 1};
        }
    }
    if (importer->reader.fault == NULL) {
        importer_keep(importer, wend_gait_create(importer->world, &def, &gait, importer->error));
    }
    return gait;
}

// Null if the world has no seats there. The stop is then a place to stand.
static wend_seats import_seats(Importer* importer) {
    const Vec entrance = vec_from(wend__read_vec3(&importer->reader, WEND_MAX_COORDINATE));
    const Entrances* entrances = &importer->world->seating.entrances;
    for (uint32_t i = 0; i < entrances->count; i++) {
        if (vec_distance(vec_from(entrances->items[i]), entrance) <= SAME_PLACE) {
            return (wend_seats){i + 1};
        }
    }
    return (wend_seats){0};
}

static wend_stop import_stop(Importer* importer) {
    Reader* reader = &importer->reader;
    wend_stop stop = {.position = wend__read_vec3(reader, WEND_MAX_COORDINATE)};
    import_floats(reader, (float* const[]){&stop.wait, &stop.spread, &stop.hours.from, &stop.hours.to}, 4);
    stop.value = wend__read_unsigned(reader, 8);
    stop.event = import_flag(reader) ? import_text(reader) : NULL;
    if (import_flag(reader)) {
        const Vec2 facing = heading_direction((uint16_t)wend__read_unsigned(reader, 2));
        stop.facing = vec_round((Vec){facing.x, 0, facing.z});
    }
    stop.seats = import_flag(reader) ? import_seats(importer) : (wend_seats){0};
    stop.animation = import_animation(importer);
    return stop;
}

// Appends a route to the import's.
static void import_route(Importer* importer, Import* import, ImportedRoute route) {
    Reader* reader = &importer->reader;
    const wend_allocator* allocator = &importer->world->allocator;
    wend_route_def* def = &route.def;
    def->name = import_text(reader);
    def->mode = (wend_route_mode)wend__read_at_most(reader, 1, WEND_ROUTE_ONCE);
    def->loop_from = (uint32_t)wend__read_unsigned(reader, 4);
    def->lane_count = wend__read_at_most(reader, 1, WEND_MAX_LANES);
    import_floats(reader, (float* const[]){&def->lane_spacing, &def->hours.from, &def->hours.to}, 3);
    def->stop_count = wend__read_count(reader, EXPORTED_STOP_BYTES, WEND_MAX_STOPS);
    if (!wend__read_require(reader, def->stop_count > 0, "a route has no stops") ||
        !importer_has_room(importer, ARRAY_RESERVE_MORE(allocator, import->routes, 1) &&
                                         ARRAY_RESIZE(allocator, route.stops, def->stop_count))) {
        return;
    }
    while (route.stops.count < def->stop_count) {
        route.stops.items[route.stops.count++] = import_stop(importer);
    }
    def->stops = route.stops.items;
    import->routes.items[import->routes.count++] = route;
}

static void import_orders(Importer* importer, Import* import) {
    Reader* reader = &importer->reader;
    import->orders = (ExportedOrders)wend__read_at_most(reader, 1, EXPORTED_WANDER);
    if (import->orders == EXPORTED_ROUTE || import->orders == EXPORTED_SCHEDULE) {
        import->is_planned = import_flag(reader);
        import_floats(reader, (float* const[]){&import->radius, &import->height}, import->is_planned ? 2 : 0);
        import->filter = import_filter(importer);
    }
    wend_wander_def* wander = &import->wander;
    switch (import->orders) {
    case EXPORTED_NONE:
        break;
    case EXPORTED_WANDER:
        wander->center = wend__read_vec3(reader, WEND_MAX_COORDINATE);
        import_floats(reader, (float* const[]){&wander->radius, &wander->min_wait, &wander->max_wait}, 3);
        wander->seed = wend__read_unsigned(reader, 8);
        break;
    case EXPORTED_ERRAND:
        import->goes_near = import_flag(reader);
        import_route(importer, import, (ImportedRoute){0});
        break;
    case EXPORTED_ROUTE:
        import->stop = (uint32_t)wend__read_unsigned(reader, 4);
        import->reversed = import_flag(reader);
        import_route(importer, import, (ImportedRoute){0});
        wend__read_require(reader, import->routes.count == 1 && import->stop < import->routes.items[0].def.stop_count,
                           "the route has no such stop");
        break;
    case EXPORTED_SCHEDULE:
        for (uint32_t i = wend__read_count(reader, EXPORTED_SLOT_BYTES, WEND_MAX_SLOTS); i > 0; i--) {
            ImportedRoute slot = {.hour = import_float(reader)};
            slot.is_place = !import_flag(reader);
            import_route(importer, import, slot);
        }
        wend__read_require(reader, import->routes.count > 0, "the schedule has no slots");
        break;
    }
}

static void import_pursuit(Reader* reader, Import* import) {
    Pursuit* pursuit = &import->pursuit;
    import->pursues = import_flag(reader);
    if (import->pursues) {
        pursuit->kind = (PursuitKind)wend__read_at_most(reader, 1, PURSUIT_FOLLOW);
        import->has_target = import_flag(reader);
        pursuit->once = import_flag(reader);
        pursuit->point = wend__read_vec3(reader, WEND_MAX_COORDINATE);
        pursuit->home = wend__read_vec3(reader, WEND_MAX_COORDINATE);
        float* const fields[] = {&pursuit->speed, &pursuit->distance, &pursuit->give_up,
                                 &pursuit->leash, &pursuit->behind,   &pursuit->right};
        import_floats(reader, fields, 6);
    }
}

wend_status wend__import_read(Import* import, wend_world* world, const void* data, size_t size, wend_error* error) {
    Importer importer = {.world = world, .error = error};
    Reader* reader = &importer.reader;
    const wend_status status = wend__read_begin(reader, EXPORT_FORMAT, data, size, error);
    if (status != WEND_OK) {
        return status;
    }
    wend_entity_def* def = &import->def;
    def->flags = (wend_flags)wend__read_unsigned(reader, 4);
    def->events = (wend_event_kinds)wend__read_unsigned(reader, 4);
    def->user = wend__read_unsigned(reader, 8);
    def->priority = (uint32_t)wend__read_unsigned(reader, 1);
    def->lane = wend__read_at_most(reader, 1, WEND_MAX_LANES - 1);
    wend_body* body = &def->body;
    float* const fields[] = {&def->speed,  &body->radius,           &body->height,      &body->step,
                             &body->slope, &body->ground_tolerance, &body->stair_slope, &body->drop};
    import_floats(reader, fields, 8);
    def->position = wend__read_vec3(reader, FLT_MAX);
    def->velocity = wend__read_vec3(reader, FLT_MAX);
    def->facing = wend__read_vec3(reader, 2);
    def->delay = import_float(reader);
    def->gait = import_gait(&importer);
    def->filter = import_filter(&importer);
    def->animation = import_animation(&importer);
    def->idle_animation = import_animation(&importer);
    const uint64_t raised = wend__read_unsigned(reader, 8) + (uint64_t)LAST_TICK;
    import->walked = wend__read_unsigned(reader, 8);
    if (wend__read_require(reader, raised <= 2 * (uint64_t)LAST_TICK && import->walked <= (uint64_t)LAST_TICK,
                           "a number is out of range")) {
        import->played = (wend_ticks)raised - LAST_TICK;
    }
    import->paused = import_flag(reader);
    import_orders(&importer, import);
    import_pursuit(reader, import);
    ARRAY_RELEASE(&world->allocator, importer.frames);
    return importer.status != WEND_OK ? importer.status : wend__read_end(reader, EXPORT_FORMAT, error);
}

void wend__import_release(Import* import, const wend_allocator* allocator) {
    for (uint32_t i = 0; i < import->routes.count; i++) {
        ARRAY_RELEASE(allocator, import->routes.items[i].stops);
    }
    ARRAY_RELEASE(allocator, import->routes);
}
