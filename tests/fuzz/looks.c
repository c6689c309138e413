// The uses that change nothing.
#include "fuzz/uses.h"

#include "support/check.h"

#include <stdlib.h>

enum {
    MOST_SEEN = 32
};

static void take_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    REQUIRE(lines != NULL && count > 0 && context == NULL);
}

static void take_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    REQUIRE(spheres != NULL && count > 0 && context == NULL);
}

static void take_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    REQUIRE(triangles != NULL && count > 0 && context == NULL);
}

static wend_debug_draw renderer(void) {
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = take_lines;
    draw.spheres = take_spheres;
    draw.triangles = take_triangles;
    draw.layers |= WEND_DEBUG_SHAPE_FACES;
    return draw;
}

static wend_vec3 point_within(wend_bounds box, uint64_t* seed) {
    const wend_vec3 part = random_point(seed, 0, 1);
    const wend_vec3 size = minus(box.max, box.min);
    return plus(box.min, xyz(part.x * size.x, part.y * size.y, part.z * size.z));
}

void use_level(const wend_level* level, uint64_t* seed) {
    const wend_bounds bounds = wend_level_get_info(level).bounds;
    const wend_vec3 from = point_within(bounds, seed);
    const wend_vec3 to = point_within(bounds, seed);
    const wend_capsule capsule = {from, plus(from, xyz(0, 1, 0)), 0.3F};
    wend_hit hit;
    wend_contact contacts[4];
    wend_level_cast_ray(level, from, to, &hit);
    wend_level_cast_capsule(level, capsule, minus(to, from), &hit);
    wend_level_overlap_capsule(level, capsule, contacts, COUNT_OF(contacts));
    wend_level_sample_ground(level, to, 2, 2, 45, &hit);
    const wend_debug_draw draw = renderer();
    wend_debug_draw_level(&draw, level);
}

static void use_path(const wend_navgrid* navgrid, const wend_path* path) {
    const wend_debug_draw draw = renderer();
    wend_debug_draw_path(&draw, path);
    if (path->waypoint_count > 1 && distance(path->waypoints[0], path->waypoints[1]) < 20) {
        const wend_body body = wend_navgrid_get_info(navgrid).body;
        wend_fault fault;
        uint32_t count = 0;
        succeeded(wend_audit_polyline(wend_navgrid_get_level(navgrid), &body, path->waypoints, 2, &fault, 1, &count,
                                      &last_error));
    }
}

void use_navgrid(const wend_navgrid* navgrid, uint64_t* seed) {
    const wend_allocator allocator = capped_allocator();
    wend_search* search = NULL;
    wend_place from;
    wend_place to;
    if (!succeeded(wend_search_create(&allocator, &search, &last_error))) {
        return;
    }
    for (uint32_t i = 0; i < 4 && wend_navgrid_random(navgrid, seed, &from); i++) {
        if (i % 2 == 0 || !wend_navgrid_random_reachable(navgrid, from.position, seed, &to)) {
            to.position = plus(from.position, random_point(seed, -4, 4));
        }
        wend_path_options options = wend_path_options_default();
        options.partial = i > 1;
        wend_path path;
        if (succeeded(wend_search_path(search, navgrid, from.position, to.position, &options, &path, &last_error)) &&
            i == 1) {
            use_path(navgrid, &path);
        }
        wend_navgrid_walk_straight(navgrid, from.position, to.position, &from);
        wend_navgrid_nearest(navgrid, to.position, 2, &from);
        wend_navgrid_ground(navgrid, to.position, 5, &from);
    }
    wend_search_destroy(search);
    if (random_below(seed, 4) == 0) {
        const wend_debug_draw draw = renderer();
        wend_debug_draw_navgrid(&draw, navgrid);
    }
}

static void look_at_entity(const wend_world* world, wend_entity entity) {
    wend_entity_state state;
    REQUIRE(wend_entity_get_state(world, entity, &state, &last_error) == WEND_OK);
    REQUIRE(isfinite(length(state.position)) && isfinite(length(state.velocity)) && isfinite(length(state.facing)));
    wend_route_info route;
    if (wend_route_get_lane(world, state.route, state.lane, &route, NULL) == WEND_OK) {
        REQUIRE(route.name != NULL && strlen(route.name) < 1U << 20U);
    }
    wend_slot_info slot;
    succeeded(wend_schedule_get_slot(world, state.schedule, state.slot, &slot, &last_error));
    const wend_ticks later = wend_world_get_time(world) + wend_ticks_from_seconds(500);
    succeeded(wend_entity_predict(world, entity, later, &state.position, &last_error));
    const wend_debug_draw draw = renderer();
    wend_debug_draw_entity(&draw, world, entity);
}

void look_at_world(const wend_world* world) {
    wend_entity entities[MOST_SEEN];
    const uint32_t count = wend_world_read_entities(world, 0, MOST_SEEN, entities);
    for (uint32_t i = 0; i < count; i++) {
        look_at_entity(world, entities[i]);
    }
    wend_vec3 vectors[MOST_SEEN];
    uint32_t numbers[MOST_SEEN];
    REQUIRE(wend_world_read_positions(world, 0, MOST_SEEN, vectors) == count);
    REQUIRE(wend_world_read_velocities(world, 0, MOST_SEEN, vectors) == count);
    REQUIRE(wend_world_read_facings(world, 0, MOST_SEEN, vectors) == count);
    REQUIRE(wend_world_read_frames(world, 0, MOST_SEEN, numbers) == count);
    REQUIRE(wend_world_read_waypoints(world, 0, MOST_SEEN, numbers) == count);
    wend_world_find_in_sphere(world, xyz(0, 0, 0), 5, entities, MOST_SEEN);
    wend_world_find_door(world, "gate");
    const wend_events events = wend_world_get_events(world);
    for (uint32_t i = 0; i < events.count && i < MOST_SEEN; i++) {
        REQUIRE(events.items[i].name != NULL && strlen(events.items[i].name) < 1U << 20U);
    }
    const wend_debug_draw draw = renderer();
    wend_debug_draw_routes(&draw, world);
    wend_debug_draw_changes(&draw, world);
}

Bytes save_world(const wend_world* world) {
    Bytes saved = {NULL, wend_world_save(world, NULL, 0)};
    saved.data = malloc(saved.size);
    REQUIRE(saved.data != NULL && wend_world_save(world, saved.data, saved.size) == saved.size);
    return saved;
}
