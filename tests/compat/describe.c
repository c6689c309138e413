#include "describe.h"

#include <inttypes.h>

static void put_real(FILE* out, const char* name, double value) {
    (void)fprintf(out, " %s %.3f", name, value);
}

static void put_whole(FILE* out, const char* name, uint64_t value) {
    (void)fprintf(out, " %s %" PRIu64, name, value);
}

// Most handles are null, and those are left out.
static void put_handle(FILE* out, const char* name, uint64_t id) {
    if (id != 0) {
        (void)fprintf(out, " %s %" PRIx64, name, id);
    }
}

static void put_point(FILE* out, const char* name, wend_vec3 point) {
    (void)fprintf(out, " %s %.3f %.3f %.3f", name, (double)point.x, (double)point.y, (double)point.z);
}

static void put_bounds(FILE* out, wend_bounds bounds) {
    put_point(out, "min", bounds.min);
    put_point(out, "max", bounds.max);
}

static void put_body(FILE* out, wend_body body) {
    put_real(out, "radius", body.radius);
    put_real(out, "height", body.height);
    put_real(out, "step", body.step);
    put_real(out, "slope", body.slope);
    put_real(out, "tolerance", body.ground_tolerance);
}

static void describe_props(FILE* out, const wend_world* world) {
    wend_door doors[MOST_KEPT];
    const uint32_t door_count = wend_world_list_doors(world, doors, MOST_KEPT);
    for (uint32_t i = 0; i < door_count; i++) {
        wend_door_info door;
        if (wend_door_get_info(world, doors[i], &door, NULL) == WEND_OK) {
            (void)fprintf(out, "door %" PRIx64 " '%s' open %d wait %d", doors[i].id, door.name, door.open, door.wait);
            put_bounds(out, door.bounds);
            (void)fputc('\n', out);
        }
    }
    wend_obstacle obstacles[MOST_KEPT];
    const uint32_t obstacle_count = wend_world_list_obstacles(world, obstacles, MOST_KEPT);
    for (uint32_t i = 0; i < obstacle_count; i++) {
        wend_obstacle_info obstacle;
        if (wend_obstacle_get_info(world, obstacles[i], &obstacle, NULL) == WEND_OK) {
            (void)fprintf(out, "obstacle %" PRIx64 " '%s'", obstacles[i].id, obstacle.name);
            put_point(out, "at", obstacle.position);
            put_point(out, "rotation", obstacle.rotation);
            put_bounds(out, obstacle.bounds);
            (void)fputc('\n', out);
        }
    }
}

static void describe_areas_and_links(FILE* out, const wend_world* world) {
    wend_area areas[MOST_KEPT];
    const uint32_t area_count = wend_world_list_areas(world, areas, MOST_KEPT);
    for (uint32_t i = 0; i < area_count; i++) {
        (void)fprintf(out, "area %" PRIx64 "\n", areas[i].id);
    }
    wend_link links[MOST_KEPT];
    const uint32_t link_count = wend_world_list_links(world, links, MOST_KEPT);
    for (uint32_t i = 0; i < link_count; i++) {
        wend_link_def link;
        if (wend_link_get_def(world, links[i], &link, NULL) == WEND_OK) {
            (void)fprintf(out, "link %" PRIx64 " %s both-ways %d", links[i].id, wend_link_kind_name(link.kind),
                          link.both_ways);
            put_point(out, "from", link.from);
            put_point(out, "to", link.to);
            put_real(out, "cost", link.cost);
            put_real(out, "duration", link.duration);
            put_real(out, "height", link.height);
            put_whole(out, "area", link.area_kind);
            put_whole(out, "value", link.value);
            (void)fputc('\n', out);
        }
    }
}

static void describe_entity(FILE* out, const wend_world* world, wend_entity entity) {
    wend_entity_state state;
    if (wend_entity_get_state(world, entity, &state, NULL) != WEND_OK) {
        return;
    }
    (void)fprintf(out, "entity %" PRIx64, entity.id);
    put_whole(out, "user", state.user);
    put_whole(out, "activity", state.activity);
    put_whole(out, "flags", state.flags);
    put_whole(out, "events", state.events);
    put_point(out, "at", state.position);
    put_point(out, "velocity", state.velocity);
    put_point(out, "facing", state.facing);
    put_real(out, "speed", state.speed);
    put_real(out, "radius", state.body.radius);
    (void)fprintf(out, " stop %u slot %u lane %u frame %u done %d grounded %d avoiding %d", state.stop, state.slot,
                  state.lane, state.frame, state.animation_done, state.grounded, state.avoiding);
    put_handle(out, "route", state.route.id);
    put_handle(out, "schedule", state.schedule.id);
    put_handle(out, "animation", state.animation.id);
    put_handle(out, "filter", state.filter.id);
    put_handle(out, "target", state.target.id);
    put_handle(out, "door", state.door.id);
    put_handle(out, "link", state.link.id);
    wend_route_info route;
    if (wend_route_get_info(world, state.route, &route, NULL) == WEND_OK) {
        (void)fprintf(out, " '%s' mode %d stops %u lanes %u proven %d", route.name, (int)route.mode, route.stop_count,
                      route.lane_count, route.proven);
        put_real(out, "length", route.length);
    }
    (void)fputc('\n', out);
}

void describe_world(FILE* out, const wend_world* world) {
    const wend_day_time day = wend_world_get_day_time(world);
    const wend_world_info info = wend_world_get_info(world);
    (void)fprintf(out, "world ticks %" PRId64 " day %" PRId64, wend_world_get_time(world), day.day);
    put_real(out, "hour", day.hour);
    put_real(out, "day-length", day.day_length);
    (void)fprintf(out, " entities %u routes %u\n", info.entity_count, info.route_count);
    describe_props(out, world);
    describe_areas_and_links(out, world);

    // By `user`, since the storage order is free to change.
    wend_entity entities[MOST_KEPT];
    uint64_t users[MOST_KEPT];
    const uint32_t count = wend_world_read_entities(world, 0, MOST_KEPT, entities);
    wend_world_read_users(world, 0, MOST_KEPT, users);
    for (uint64_t user = 0; user < MOST_KEPT; user++) {
        for (uint32_t i = 0; i < count; i++) {
            if (users[i] == user) {
                describe_entity(out, world, entities[i]);
            }
        }
    }
}

void describe_displacements(FILE* out, const wend_world* world, wend_ticks until) {
    const wend_events events = wend_world_get_events(world);
    for (uint32_t i = 0; i < events.count; i++) {
        const wend_event* event = &events.items[i];
        if (event->time <= until && (event->kind == WEND_EVENT_DISPLACED || event->kind == WEND_EVENT_TRAPPED)) {
            (void)fprintf(out, "event %s ticks %" PRId64, event->name, event->time);
            put_handle(out, "entity", event->entity.id);
            put_handle(out, "route", event->route.id);
            put_handle(out, "door", event->door.id);
            put_handle(out, "obstacle", event->obstacle.id);
            (void)fputc('\n', out);
        }
    }
}

void describe_navgrid(FILE* out, const wend_navgrid* navgrid) {
    const wend_level* level = wend_navgrid_get_level(navgrid);
    const wend_level_info info = wend_level_get_info(level);
    (void)fputs("body", out);
    put_body(out, wend_navgrid_get_info(navgrid).body);
    (void)fprintf(out, "\nlevel solids %u triangles %u", info.solid_count, info.triangle_count);
    put_bounds(out, info.bounds);
    (void)fputc('\n', out);

    const int side = 7;
    const wend_vec3 min = info.bounds.min;
    const wend_vec3 max = info.bounds.max;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const float x = min.x + (max.x - min.x) * ((float)column + 0.43F) / (float)side;
            const float z = min.z + (max.z - min.z) * ((float)row + 0.61F) / (float)side;
            wend_hit hit;
            if (wend_level_cast_ray(level, (wend_vec3){x, max.y + 1, z}, (wend_vec3){x, min.y - 1, z}, &hit)) {
                (void)fprintf(out, "shape %u", hit.id);
                put_point(out, "at", hit.point);
                (void)fputc('\n', out);
            }
        }
    }
}
