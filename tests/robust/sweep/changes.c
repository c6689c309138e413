// Doors, obstacles, links, areas and filters.
#include "robust/sweep/defs.h"

static wend_shapes some_shapes(void) {
    wend_shapes shapes = {.boxes = some_box()};
    shapes.convexes = some_convex();
    shapes.meshes = some_mesh();
    shapes.box_count = whole(1);
    shapes.convex_count = whole(1);
    shapes.mesh_count = whole(1);
    RESERVE(shapes);
    return shapes;
}

static const wend_door_def* door_def(void) {
    static wend_door_def def;
    def = CALL(wend_door_def_default, ());
    def.name = MAY("door");
    def.shapes = some_shapes();
    def.open = false;
    RESERVE(def);
    return NEED(&def);
}

static const wend_obstacle_def* obstacle_def(void) {
    static wend_obstacle_def def;
    def = CALL(wend_obstacle_def_default, ());
    def.name = MAY("obstacle");
    def.shapes.boxes = some_box();
    def.shapes.box_count = whole(1);
    def.position = point(1, 0, 0);
    def.rotation = point(0, 5, 0);
    RESERVE(def);
    return NEED(&def);
}

void sweep_props(void** state) {
    (void)state;
    Handles* made = &fixture.made.handles;
    wend_door_info door;
    wend_obstacle_info obstacle;
    SWEEP(wend_door_create, WORLD, door_def(), MADE_HANDLE(door))
    SWEEP(wend_door_destroy, WORLD, HANDLE(door))
    SWEEP(wend_door_set_open, WORLD, HANDLE(door), true)
    SWEEP(wend_door_get_info, WORLD, HANDLE(door), NEED(&door))
    SWEEP_QUERY(wend_world_find_door, (WORLD, NEED("gate")), .id != 0)
    SWEEP_QUERY(wend_world_list_doors, (WORLD, MAY(&made->door), any_whole(1)), != 0)
    SWEEP(wend_obstacle_create, WORLD, obstacle_def(), MADE_HANDLE(obstacle))
    SWEEP(wend_obstacle_move, WORLD, HANDLE(obstacle), point(4, 0.5F, 3), point(0, 5, 0))
    SWEEP(wend_obstacle_destroy, WORLD, HANDLE(obstacle))
    SWEEP(wend_obstacle_get_info, WORLD, HANDLE(obstacle), NEED(&obstacle))
    SWEEP_QUERY(wend_world_find_obstacle, (WORLD, NEED("crate")), .id != 0)
    SWEEP_QUERY(wend_world_list_obstacles, (WORLD, MAY(&made->obstacle), any_whole(1)), != 0)
    assert_swept_clean();
}

static const wend_link_def* link_def(void) {
    static wend_link_def def;
    def = CALL(wend_link_def_default, ());
    def.from = point(2, 0, 3);
    def.to = point(6, 0, 3);
    def.kind = (wend_link_kind)whole(WEND_LINK_JUMP);
    def.cost = number(1);
    def.duration = number(1);
    def.height = number(0.5F);
    def.area_kind = whole(1);
    RESERVE(def);
    return NEED(&def);
}

static const wend_area_def* area_def(void) {
    static wend_vec3 points[3] = {{3, 0, 2}, {5, 0, 2}};
    static wend_area_def def;
    def = CALL(wend_area_def_default, ());
    points[2].x = number(4);
    points[2].y = any_number(0);
    points[2].z = number(4);
    def.points = NEED(points);
    def.point_count = whole(COUNT_OF(points));
    def.kind = whole(1);
    def.min_y = any_number(-1);
    def.max_y = any_number(1);
    RESERVE(def);
    return NEED(&def);
}

static const wend_filter_def* filter_def(void) {
    static wend_filter_def def;
    def = CALL(wend_filter_def_default, ());
    def.costs[0] = number(2);
    def.costs[WEND_AREA_KINDS - 1] = number(2);
    RESERVE(def);
    return NEED(&def);
}

void sweep_links_and_areas(void** state) {
    (void)state;
    Handles* made = &fixture.made.handles;
    wend_link_def link;
    wend_vec3 way;
    SWEEP(wend_link_create, WORLD, link_def(), MADE_HANDLE(link))
    SWEEP(wend_link_destroy, WORLD, HANDLE(link))
    SWEEP(wend_link_get_def, WORLD, HANDLE(link), NEED(&link))
    SWEEP_QUERY(wend_link_get_way, (WORLD, HANDLE(link), own_navgrid(), MAY(&way), 1), != 0)
    SWEEP_QUERY(wend_world_list_links, (WORLD, MAY(&made->link), any_whole(1)), != 0)
    SWEEP(wend_area_create, WORLD, area_def(), MADE_HANDLE(area))
    SWEEP(wend_area_destroy, WORLD, HANDLE(area))
    SWEEP_QUERY(wend_world_list_areas, (WORLD, MAY(&made->area), any_whole(1)), != 0)
    SWEEP(wend_filter_create, WORLD, filter_def(), MADE_HANDLE(filter))
    assert_swept_clean();
}
