// Levels, navgrids, searches, the audit and explanations.
#include "robust/sweep/defs.h"

#include <stdlib.h>

static const wend_level_def* level_def(void) {
    static wend_level_def def;
    def = CALL(wend_level_def_default, ());
    def.allocator = some_allocator();
    RESERVE(def);
    return MAY(&def);
}

static wend_image some_image(void) {
    static float pixels[] = {0, 1, 0, 0};
    pixels[3] = any_number(0);
    wend_image image = {.pixels = NEED(pixels)};
    image.width = whole(2);
    image.height = whole(2);
    image.channels = whole(1);
    image.sample_type = (wend_sample_type)whole(WEND_SAMPLE_FLOAT);
    RESERVE(image);
    return image;
}

static const wend_heightmap* some_heightmap(void) {
    static wend_heightmap map;
    map.image = some_image();
    map.position = point(2, 0, 2);
    map.size = extent(1, 0.1F, 1);
    RESERVE(map);
    return NEED(&map);
}

static const wend_wall_map* some_wall_map(void) {
    static wend_wall_map map;
    map.image = some_image();
    map.position = point(2, 0, 2);
    map.tile_size = extent(0.5F, 1, 0.5F);
    RESERVE(map);
    return NEED(&map);
}

static wend_capsule capsule_at(float height) {
    wend_capsule capsule = {.a = point(3, height, 3)};
    capsule.b = point(3, height + 1, 3);
    capsule.radius = number(0.3F);
    return capsule;
}

void sweep_levels(void** state) {
    (void)state;
    Made* made = &fixture.made;
    wend_hit hit;
    wend_contact contact;
    SWEEP(wend_level_create, level_def(), MADE(level))
    SWEEP(wend_level_add_box, NEED(made->open_level), some_box())
    SWEEP(wend_level_add_convex, NEED(made->open_level), some_convex())
    SWEEP(wend_level_add_mesh, NEED(made->open_level), some_mesh())
    SWEEP(wend_level_add_heightmap, NEED(made->open_level), some_heightmap())
    SWEEP(wend_level_add_wall_map, NEED(made->open_level), some_wall_map())
    SWEEP(wend_level_build, NEED(made->open_level))
    SWEEP_QUERY(wend_level_get_info, (LEVEL), .solid_count != 0)
    SWEEP_QUERY(wend_level_cast_ray, (LEVEL, point(3, 1, 3), point(3, -1, 3), MAY(&hit)), )
    SWEEP_QUERY(wend_level_cast_capsule, (LEVEL, capsule_at(1), point(0, -2, 0), MAY(&hit)), )
    SWEEP_QUERY(wend_level_overlap_capsule, (LEVEL, capsule_at(0), MAY(&contact), 1), != 0)
    SWEEP_QUERY(wend_level_sample_ground, (LEVEL, point(3, 0, 3), number(1), number(1), number(45), MAY(&hit)), )
    assert_swept_clean();
}

static const wend_navgrid_def* navgrid_def(void) {
    static wend_navgrid_def def;
    def = CALL(wend_navgrid_def_default, ());
    def.body = some_body();
    def.cell = number(0.2F);
    def.bounds.min = any_point(1, 0, 1);
    def.bounds.max = any_point(3, 0, 3);
    static wend_vec3 place;
    place = point(2, 0, 2);
    def.places = NEED(&place);
    def.place_count = 1;
    def.allocator = some_allocator();
    RESERVE(def.jobs);
    def.jobs.thread_count = any_whole(1);
    RESERVE(def);
    return MAY(&def);
}

static const wend_path_options* path_options(void) {
    static wend_path_options options;
    options = CALL(wend_path_options_default, ());
    options.reach = number(1);
    options.partial = true;
    options.filter = MAY_HANDLE(filter);
    RESERVE(options);
    return MAY(&options);
}

void sweep_navgrids(void** state) {
    (void)state;
    const wend_navgrid* live = wend_world_get_navgrid(fixture.world, NULL);
    const size_t size = wend_navgrid_save(fixture.navgrid, NULL, 0);
    char* bytes = malloc(size);
    wend_place place;
    wend_path path;
    uint64_t seed = 1;
    SWEEP(wend_body_check, NEED((wend_body[]){some_body()}))
    SWEEP(wend_navgrid_bake, NEED(fixture.foreign_level), navgrid_def(), MADE(navgrid))
    SWEEP_QUERY(wend_navgrid_save, (NAVGRID, MAY(bytes), size), == size)
    SWEEP(wend_navgrid_load, NEED(bytes), size, MAY((wend_allocator[]){some_allocator()}), MADE(navgrid))
    free(bytes);
    SWEEP_QUERY(wend_navgrid_get_level, (NAVGRID), != NULL)
    SWEEP_QUERY(wend_navgrid_get_info, (NAVGRID), .area > 0)
    SWEEP_QUERY(wend_navgrid_nearest, (NAVGRID, point(3, 0, 3), unbounded(1), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_ground, (NAVGRID, point(3, 0, 3), unbounded(1), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_walk_straight, (NAVGRID, point(3, 0, 3), point(5, 0, 3), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_random, (NAVGRID, NEED(&seed), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_random_reachable, (NAVGRID, point(3, 0, 3), NEED(&seed), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_nearest_filtered,
                (NEED(live), point(3, 0, 3), unbounded(1), MAY_HANDLE(filter), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_walk_straight_filtered,
                (NEED(live), point(3, 0, 3), point(5, 0, 3), MAY_HANDLE(filter), MAY(&place)), )
    SWEEP_QUERY(wend_navgrid_random_filtered, (NEED(live), MAY_HANDLE(filter), NEED(&seed), MAY(&place)), )
    SWEEP(wend_search_random_in_circle, NEED(fixture.search), NEED(live), point(3, 0, 3), number(2), MAY_HANDLE(filter),
          NEED(&seed), NEED(&place))
    SWEEP(wend_search_create, MAY((wend_allocator[]){some_allocator()}), MADE(search))
    float metres = 0;
    SWEEP(wend_search_distance, NEED(fixture.search), NEED(live), point(3, 0, 3), point(5, 0, 3), path_options(),
          NEED(&metres))
    SWEEP(wend_search_distances, NEED(fixture.search), NEED(live), point(3, 0, 3), NEED((wend_vec3[]){point(5, 0, 3)}),
          1, path_options(), NEED(&metres))
    SWEEP(wend_search_path, NEED(fixture.search), NEED(live), point(3, 0, 3), point(5, 0, 3), path_options(),
          NEED(&path))
    assert_swept_clean();
}

// It floats.
static const wend_vec3* some_line(void) {
    static wend_vec3 points[2] = {{3, 0.2F, 3}};
    points[1] = point(4, 0.2F, 3);
    return NEED(points);
}

static const wend_fault* some_fault(void) {
    static wend_fault fault;
    fault.kind = (wend_fault_kind)whole(WEND_FAULT_FLOATING);
    fault.segment = whole(0);
    fault.position = point(3, 0.2F, 3);
    fault.amount = any_number(0.2F);
    return NEED(&fault);
}

static const wend_explain_options* explain_options(void) {
    static wend_explain_options options;
    options.allocator = some_allocator();
    RESERVE(options.jobs);
    RESERVE(options);
    return MAY(&options);
}

void sweep_explanations(void** state) {
    (void)state;
    wend_fault fault;
    uint32_t count = 0;
    wend_explanation why;
    SWEEP(wend_audit_polyline, LEVEL, NEED((wend_body[]){some_body()}), some_line(), 2, NEED(&fault), 1, NEED(&count))
    SWEEP(wend_explain_fault, LEVEL, NEED((wend_body[]){some_body()}), some_line(), 2, some_fault(), NEED(&why))
    SWEEP(wend_explain_point, NAVGRID, point(3, 2, 3), NEED(&why))
    SWEEP(wend_explain_path, NAVGRID, point(3, 0, 3), point(5, 0, 3), explain_options(), NEED(&why))
    assert_swept_clean();
}
