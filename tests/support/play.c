#include "support/play.h"

wend_world_def slow_world(void) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = 200;
    return def;
}

void play(Stage* stage, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        stage_step(stage, FRAME);
    }
}

double await_event(Stage* stage, wend_entity entity, wend_event_kind kind, double most_seconds, const char* file,
                   int line) {
    const double start = seconds_now(stage->scene);
    const uint32_t before = heard(stage, entity, kind);
    while (heard(stage, entity, kind) == before) {
        if (seconds_now(stage->scene) - start > most_seconds) {
            const wend_vec3 feet = place_of(stage, entity);
            print_error("no \"%s\" in %g s: it is at (%.3f, %.3f, %.3f), with activity %d\n",
                        wend_event_kind_name(kind), most_seconds, feet.x, feet.y, feet.z, activity_of(stage, entity));
            _fail(file, line);
        }
        stage_step(stage, FRAME);
    }
    return seconds_now(stage->scene) - start;
}

void skip_watching(Stage* stage, double seconds) {
    skip_ahead(stage->scene, seconds);
    stage_allow_jumps(stage);
    stage_step(stage, 0);
}

void catch_up(Stage* stage) {
    assert_ok(wend_world_catch_up(stage->scene->world, &last_error));
    const wend_world_info info = world_info(stage);
    assert_int_equal(info.stale_count + info.mending_count + info.searching_count, 0);
}

static Prop* prop_place(Stage* stage, Prop prop) {
    uint32_t free_place = 0;
    while (prop_exists(&stage->props[free_place])) {
        assert_true(++free_place < STAGE_PROPS);
    }
    stage->props[free_place] = prop;
    return &stage->props[free_place];
}

Prop* add_door(Stage* stage, double z, bool wait) {
    const PropForm form = (PropForm)random_below(&stage->scene->seed, 3);
    Prop* door =
        prop_place(stage, (Prop){.foot = xyz(0, 0, z), .size = xyz(0.1, 2.5, DOORWAY), .form = form, .wait = wait});
    assert_ok(prop_make_door(stage->scene, door));
    stage_notice_props(stage);
    return door;
}

Prop* add_house_door(Stage* stage, double z, wend_filter opens_for) {
    Prop* door = prop_place(stage, (Prop){.foot = xyz(0, 0, z),
                                          .size = xyz(0.1, 2.5, DOORWAY),
                                          .form = (PropForm)random_below(&stage->scene->seed, 3),
                                          .solid = true,
                                          .opens_for_all = opens_for.id == 0,
                                          .opens_for = opens_for});
    assert_ok(prop_make_door(stage->scene, door));
    stage_notice_props(stage);
    return door;
}

void set_open(Stage* stage, Prop* door, bool open) {
    assert_ok(prop_set_open(stage->scene, door, open));
    stage_notice_props(stage);
}

Prop* drop_prop(Stage* stage, Prop crate) {
    Prop* prop = prop_place(stage, crate);
    assert_ok(prop_make_crate(stage->scene, prop));
    stage_notice_props(stage);
    return prop;
}

Prop* add_platform(Stage* stage, double side, const wend_vec3* stops, uint32_t count, double speed, double wait) {
    Prop* prop = prop_place(stage, (Prop){.size = xyz(side, 0.2, side)});
    wend_vec3 feet[WEND_MAX_PLATFORM_STOPS];
    for (uint32_t i = 0; i < count; i++) {
        feet[i] = minus(stops[i], xyz(0, 0.2, 0));
    }
    assert_ok(prop_make_platform(stage->scene, prop, feet, count, speed, wait));
    stage_notice_props(stage);
    return prop;
}

Prop* drop_crate(Stage* stage, wend_vec3 foot, wend_vec3 size) {
    return drop_prop(stage, (Prop){.foot = foot, .size = size, .form = (PropForm)random_below(&stage->scene->seed, 2)});
}

void move_crate(Stage* stage, Prop* crate, wend_vec3 foot, double yaw) {
    assert_ok(prop_move(stage->scene, crate, foot, yaw));
    stage_notice_props(stage);
}

void take_away(Stage* stage, Prop* prop) {
    assert_ok(prop_destroy(stage->scene, prop));
    stage_notice_props(stage);
}

static wend_vec3 in_world(const Scene* scene, wend_vec3 point) {
    return at(scene, point.x, point.y, point.z);
}

wend_route make_line(Stage* stage, wend_route_mode mode, wend_vec3 from, wend_vec3 to) {
    const wend_stop stops[] = {{.position = in_world(stage->scene, from)}, {.position = in_world(stage->scene, to)}};
    return make_route(stage->scene, mode, stops, COUNT_OF(stops));
}

wend_entity enter_with(Stage* stage, wend_entity_def def) {
    def.events = WEND_KNOWN_EVENTS;
    const wend_entity entity = spawn(stage->scene, &def);
    stage_notice_entity(stage, entity);
    return entity;
}

wend_entity enter_on(Stage* stage, wend_route route, wend_flags flags, double speed) {
    return enter_with(stage, npc_def(stage->scene, route, flags, speed));
}

wend_entity enter_patroller(Stage* stage, wend_vec3 from, wend_vec3 to, wend_flags flags, double speed) {
    return enter_on(stage, make_line(stage, WEND_ROUTE_LOOP, from, to), flags, speed);
}

wend_entity enter_at(Stage* stage, wend_vec3 feet, wend_flags flags, double speed) {
    wend_entity_def def = npc_def(stage->scene, (wend_route){0}, flags, speed);
    def.position = in_world(stage->scene, feet);
    return enter_with(stage, def);
}

wend_gait make_gait(Stage* stage, wend_gait_def def) {
    wend_gait gait;
    assert_ok(wend_gait_create(stage->scene->world, &def, &gait, &last_error));
    return gait;
}

wend_entity with_gait(Stage* stage, wend_entity entity) {
    assert_ok(
        wend_entity_set_gait(stage->scene->world, entity, make_gait(stage, wend_gait_def_default()), &last_error));
    return entity;
}

void check_smooth(Stage* stage, wend_entity entity, const char* file, int line) {
    const wend_gait_def gait = wend_gait_def_default();
    const Motion* motion = &record_of(stage, entity)->motion;
    check_between(motion->acceleration, 0, 1.03 * gait.acceleration, "the acceleration", file, line);
    check_between(motion->turn_rate, 0, 1.03 * gait.turn_rate, "the rate of turn", file, line);
    check_between(motion->askew, 0, 15, "the angle between facing and way", file, line);
}

void set_velocity(Stage* stage, wend_entity entity, wend_vec3 velocity) {
    const Scene* scene = stage->scene;
    assert_ok(wend_entity_set_velocity(scene->world, entity, yawed(velocity, scene->pose.yaw), &last_error));
}

void push(Stage* stage, wend_entity entity, wend_vec3 velocity) {
    const Scene* scene = stage->scene;
    assert_ok(wend_entity_push(scene->world, entity, yawed(velocity, scene->pose.yaw), &last_error));
    record_of(stage, entity)->shove += length(velocity);
}

void chase(Stage* stage, wend_entity npc, wend_entity target) {
    wend_chase_def def = wend_chase_def_default();
    def.target = target;
    assert_ok(wend_entity_chase(stage->scene->world, npc, &def, &last_error));
}

void flee(Stage* stage, wend_entity npc, wend_entity target) {
    wend_flee_def def = wend_flee_def_default();
    def.target = target;
    assert_ok(wend_entity_flee(stage->scene->world, npc, &def, &last_error));
}

wend_link_def link_def(const Scene* scene, wend_link_kind kind, wend_vec3 from, wend_vec3 to, bool both_ways) {
    wend_link_def def = wend_link_def_default();
    def.kind = kind;
    def.from = in_world(scene, from);
    def.to = in_world(scene, to);
    def.both_ways = both_ways;
    return def;
}

wend_link make_link(Stage* stage, wend_link_def def) {
    wend_link link;
    assert_ok(wend_link_create(stage->scene->world, &def, &link, &last_error));
    return link;
}

wend_status area_create(const Scene* scene, wend_vec3 min, wend_vec3 max, uint32_t kind, wend_area* area) {
    const wend_vec3 points[] = {at(scene, min.x, 0, min.z), at(scene, max.x, 0, min.z), at(scene, max.x, 0, max.z),
                                at(scene, min.x, 0, max.z)};
    wend_area_def def = wend_area_def_default();
    def.points = points;
    def.point_count = COUNT_OF(points);
    def.kind = kind;
    return wend_area_create(scene->world, &def, area, &last_error);
}

wend_area make_area(Stage* stage, wend_vec3 min, wend_vec3 max, uint32_t kind) {
    wend_area area;
    assert_ok(area_create(stage->scene, min, max, kind, &area));
    return area;
}

static wend_filter make_filter(Stage* stage, const wend_filter_def* def) {
    wend_filter filter;
    assert_ok(wend_filter_create(stage->scene->world, def, &filter, &last_error));
    return filter;
}

wend_filter make_ban(Stage* stage, uint32_t kind) {
    wend_filter_def def = wend_filter_def_default();
    def.banned[kind] = true;
    return make_filter(stage, &def);
}

wend_filter make_toll(Stage* stage, uint32_t kind, double cost) {
    wend_filter_def def = wend_filter_def_default();
    def.costs[kind] = (float)cost;
    return make_filter(stage, &def);
}

wend_vec3 place_of(const Stage* stage, wend_entity entity) {
    return in_scene(stage->scene, position_of(stage->scene, entity));
}

wend_activity activity_of(const Stage* stage, wend_entity entity) {
    return state_of(stage->scene, entity).activity;
}

double gap_between(const Stage* stage, wend_entity a, wend_entity b) {
    return distance(position_of(stage->scene, a), position_of(stage->scene, b));
}

wend_world_info world_info(const Stage* stage) {
    return wend_world_get_info(stage->scene->world);
}

wend_path live_path(Stage* stage, wend_vec3 from, wend_vec3 to, wend_filter filter) {
    const Scene* scene = stage->scene;
    wend_path_options options = wend_path_options_default();
    options.filter = filter;
    wend_path path;
    assert_ok(wend_search_path(scene->search, wend_world_get_navgrid(scene->world, NULL), in_world(scene, from),
                               in_world(scene, to), &options, &path, &last_error));
    return path;
}

wend_path good_live_path(Stage* stage, wend_vec3 from, wend_vec3 to, wend_filter filter) {
    const wend_path path = live_path(stage, from, to, filter);
    assert_string_equal(wend_path_status_name(path.status), "ok");
    assert_null(path.links);
    assert_walkable(&stage->reference, path.waypoints, path.waypoint_count);
    assert_at(path.waypoints[path.waypoint_count - 1], in_world(stage->scene, to), 0.06);
    return path;
}

void check_out_of_range(wend_status status, const char* file, int line) {
    check_status(status, status == WEND_ERROR_LIMIT ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID, file, line);
}
