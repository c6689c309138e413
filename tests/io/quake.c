#include "io/files.h"

#include "wend/wend.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A box between two corners, in map units. `skin` is a texture with its alignment. It takes eight lines.
#define BOX(x0, y0, z0, x1, y1, z1, top, skin)                                                                         \
    "{\n( " #x0 " 0 0 ) ( " #x0 " 1 0 ) ( " #x0 " 0 1 ) " skin "\n( " #x1 " 0 0 ) ( " #x1 " 0 1 ) ( " #x1              \
    " 1 0 ) " skin "\n( 0 " #y0 " 0 ) ( 0 " #y0 " 1 ) ( 1 " #y0 " 0 ) " skin "\n( 0 " #y1 " 0 ) ( 1 " #y1              \
    " 0 ) ( 0 " #y1 " 1 ) " skin "\n( 0 0 " #z0 " ) ( 1 0 " #z0 " ) ( 0 1 " #z0 " ) " skin "\n( 0 0 " #z1              \
    " ) ( 0 1 " #z1 " ) ( 1 0 " #z1 " ) " top "\n}\n"
#define STANDARD(texture) texture " 0 0 0 1 1"
#define VALVE(texture) texture " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"
#define PAIR(key, value) "\"" key "\" \"" value "\"\n"
#define ENTITY(class_name, rest) "{\n" PAIR("classname", class_name) rest "}\n"

// 20 m square, on lines 1 to 11.
#define WORLD ENTITY("worldspawn", BOX(-320, -320, -32, 320, 320, 0, STANDARD("rock"), STANDARD("rock")))
// 2 m tall, on x from 1 to 2 and z from -3 to -2.
#define PILLAR(skin) BOX(32, 64, 0, 64, 96, 64, skin, skin)
// Six lines, and five.
#define CORNER(name, origin, target)                                                                                   \
    ENTITY("path_corner", PAIR("origin", origin) PAIR("targetname", name) PAIR("target", target))
#define FOLLOWER(class_name, origin, target) ENTITY(class_name, PAIR("origin", origin) PAIR("target", target))

static const char* write_map(const char* entities) {
    char text[8192];
    (void)snprintf(text, sizeof text, "%s%s", WORLD, entities);
    return write_file("test.map", text);
}

static wend_scene* build(const char* path, wend_status (*stage)(wend_scene*, wend_error*)) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(path, stage, &scene));
    return scene;
}

static void only_what_blocks_is_solid(void** state) {
    (void)state;
    static const struct {
        const char* entity;
        float top;
        const char* note;
    } cases[] = {
        {ENTITY("func_detail", PILLAR(STANDARD("rock"))), 2, NULL},
        {ENTITY("func_wall", PILLAR(VALVE("{fence"))), 2, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("\"e1u1/old rock\"") " 0 0 0")), 2, NULL},
        {ENTITY("func_group", PILLAR(VALVE("clip"))), 2, NULL},
        {ENTITY("func_group", PILLAR(VALVE("sky1"))), 2, NULL},
        {ENTITY("func_group", BOX(32, 64, 0, 64, 96, 64, VALVE("rock"), VALVE("skip"))), 2, NULL},
        {ENTITY("func_plat", PILLAR(VALVE("rock"))), 2, "unless the map is read --with lifts: 1"},
        {ENTITY("func_group", PILLAR(STANDARD("e1u1/water4") " 32 8 0")), 0, NULL},
        {ENTITY("func_group", PILLAR(VALVE("e1u1/grate") " 2 32 0")), 2, NULL},
        {ENTITY("func_group", PILLAR(VALVE("e1u1/mist") " 134217792 0 0")), 0, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("e1u1/clip") " 196608 128 0")), 2, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("e1u1/plain") " 0 256 0")), 0, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("common/clusterportal") " 0 0 0")), 0, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("common/caulk") " 134217728 0 0")), 2, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("common/nodraw"))), 0, NULL},
        {ENTITY("func_group", BOX(32, 64, 0, 64, 96, 64, VALVE("rock"), VALVE("common/nodraw"))), 2, NULL},
        {ENTITY("func_group", PILLAR(STANDARD("liquids/clear_calm1"))), 0, NULL},
        {ENTITY("func_buyzone", PILLAR(VALVE("aaatrigger"))), 0, NULL},
        {ENTITY("wend_ignore", PILLAR(VALVE("rock"))), 0, NULL},
        {ENTITY("func_group", "{\nbrushDef\n" PILLAR("( ( 1 0 0 ) ( 0 1 0 ) ) base/rock 0 0 0") "}\n"), 2, NULL},
        {ENTITY("func_group", PILLAR(VALVE("*water1"))), 0, NULL},
        {ENTITY("func_group", PILLAR(VALVE("common/HINT"))), 0, NULL},
        {ENTITY("func_wall", PILLAR(VALVE("origin"))), 0, NULL},
        {ENTITY("func_group", PILLAR(VALVE("skip"))), 2, NULL},
        {ENTITY("trigger_once", PILLAR(VALVE("rock"))), 0, NULL},
        {ENTITY("func_detail_illusionary", PILLAR(VALVE("rock"))), 0, NULL},
        {ENTITY("func_door", PILLAR(VALVE("rock"))), 0, "doors are open unless a scene shuts them: 1, on line 12"},
        {ENTITY("func_train", PILLAR(VALVE("rock"))), 0, "trains are left out"},
        {ENTITY("func_wall", PAIR("spawnflags", "1792") PILLAR(VALVE("rock"))), 0, "deathmatch"},
        {ENTITY("func_wall", BOX(32, 64, 9, 64, 96, 9, VALVE("a"), VALVE("a"))), 0, "14:1: a brush with no volume"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = build(write_map(cases[i].entity), wend_scene_build_level);
        assert_near(surface_at(wend_scene_get_level(scene), 1.5F, -2.5F), cases[i].top, 1e-4);
        assert_true(cases[i].note != NULL ? has_note(scene, cases[i].note) : wend_scene_get_note(scene, 0) == NULL);
        wend_scene_destroy(scene);
    }
}

// An arch over x from 0 to 4, whose crown is 2 m high.
static void a_patch_is_a_curved_surface(void** state) {
    (void)state;
    static const char arch[] =
        ENTITY("func_group", "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(\n"
                             "( ( 0 0 0 0 0 ) ( 0 64 0 0 0 ) ( 0 128 0 0 0 ) )\n"
                             "( ( 64 0 128 0 0 ) ( 64 64 128 0 0 ) ( 64 128 128 0 0 ) )\n"
                             "( ( 128 0 0 0 0 ) ( 128 64 0 0 0 ) ( 128 128 0 0 0 ) )\n)\n}\n}\n");
    wend_scene* scene = build(write_map(arch), wend_scene_build_level);
    for (int i = 1; i < 20; i++) {
        const double t = i / 20.0;
        assert_near(surface_at(wend_scene_get_level(scene), (float)(4 * t), -1.3F), 8 * t * (1 - t), 0.02);
    }
    assert_null(wend_scene_get_note(scene, 0));
    assert_non_null(wend_scene_get_shape(scene, 2)->mesh);
    wend_scene_destroy(scene);
    char* text = read_file("test.map");
    assert_in_range(count_accepted_cuts("cut.map", text, strlen(text)), 1, 3);
    free(text);
    check_every_allocation("test.map");
}

// Metres from x = -8 to 8, or 0 without a path.
static double way_across(const char* scene_text, const char* filter) {
    wend_scene* scene = build(write_file("way.yaml", scene_text), wend_scene_bake_used);
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_ok(wend_world_catch_up(wend_scene_get_world(scene), &last_error));
    wend_path_options options = wend_path_options_default();
    options.filter = filter != NULL ? wend_scene_get_filter(scene, 0)->handle : options.filter;
    wend_search* search = NULL;
    wend_path path;
    assert_ok(wend_search_create(NULL, &search, &last_error));
    assert_ok(wend_search_path(search, wend_world_get_navgrid(wend_scene_get_world(scene), NULL), xyz(-8, 0, 0),
                               xyz(8, 0, 0), &options, &path, &last_error));
    wend_search_destroy(search);
    wend_scene_destroy(scene);
    return path.length;
}

#define ROCK VALVE("rock")

static void liquids_are_areas_for_the_filters_that_name_them(void** state) {
    (void)state;
    write_map(ENTITY("func_group", BOX(-32, -192, 0, 32, 192, 16, VALVE("*lava1"), VALVE("*lava1"))));
    assert_near(way_across("level: {file: test.map}", NULL), 16, 1e-3);
    assert_between(way_across("level: {file: test.map}\nfilters: {dry: {ban: lava}}", "dry"), 20.4, 20.9);
    for (uint32_t asked = 0; asked < 2; asked++) {
        write_file("way.yaml", asked ? "level: {file: test.map, with: [liquids]}" : "level: {file: test.map}");
        wend_scene* scene = build("way.yaml", wend_scene_build_level);
        assert_int_equal(wend_scene_get_info(scene).area_count, asked);
        wend_scene_destroy(scene);
    }
}

static void teleporters_and_odd_doors_are_read_on_request(void** state) {
    (void)state;
    write_map(ENTITY("func_wall", BOX(-16, -320, 0, 16, 320, 128, ROCK, ROCK))
                  ENTITY("trigger_teleport", PAIR("target", "far") BOX(-208, -16, 0, -176, 16, 64, ROCK, ROCK))
                      ENTITY("info_teleport_destination", PAIR("targetname", "far") PAIR("origin", "192 0 24")));
    assert_near(way_across("level: {file: test.map}", NULL), 0, 0);
    assert_near(way_across("level: {file: test.map, with: teleporters}", NULL), 16, 1e-3);

    write_file(
        "test.map",
        ENTITY("worldspawn", BOX(-320, -64, -32, -32, 64, 0, ROCK, ROCK) BOX(32, -64, -32, 320, 64, 0, ROCK, ROCK))
            ENTITY("func_door", PAIR("targetname", "trap") BOX(-32, -64, -16, 32, 64, 0, ROCK, ROCK)));
    assert_near(way_across("level: {file: test.map}", NULL), 0, 0);
    assert_near(way_across("level: {file: test.map, with: floor-doors}", NULL), 16, 1e-3);
    assert_near(way_across("level: {file: test.map, with: all}\nscript: [{at: 0, open: trap}]", NULL), 0, 0);

    write_map(ENTITY("func_door", BOX(0, -64, 0, 8, 0, 96, ROCK, ROCK))
                  ENTITY("func_door", BOX(0, 0, 0, 8, 64, 96, ROCK, ROCK)));
    for (uint32_t asked = 0; asked < 2; asked++) {
        write_file("way.yaml", asked ? "level: {file: test.map, with: double-doors, doors: shut}"
                                     : "level: {file: test.map, doors: shut}");
        wend_scene* scene = build("way.yaml", wend_scene_build_level);
        assert_int_equal(wend_scene_get_info(scene).door_count, 2 - asked);
        assert_int_equal(wend_scene_get_door(scene, 0)->def.shapes.convex_count, 1 + asked);
        assert_false(wend_scene_get_door(scene, 0)->def.open);
        assert_int_equal(has_note(scene, "--with double-doors"), !asked);
        wend_scene_destroy(scene);
    }
}

static void entities_carry_properties_for_wend(void** state) {
    (void)state;
    write_map(ENTITY("func_door", PAIR("wend_opens_for", "all") PILLAR(ROCK)) ENTITY(
        "wend_npc", PAIR("origin", "64 0 0") PAIR("angle", "90") PAIR("wend_speed", "2") PAIR("wend_route", ""))
                  FOLLOWER("monster_flyer", "0 0 200", "a") CORNER("a", "0 0 200", "a"));
    wend_scene* scene = build("test.map", wend_scene_build_world);
    assert_true(wend_scene_get_door(scene, 0)->def.opens_for_all);
    assert_int_equal(wend_scene_get_info(scene).npc_count, 1);
    assert_at(wend_scene_get_group(scene, 0)->facing, xyz(0, 0, -1), 0);
    assert_true(has_note(scene, "is skipped for monster_flyer"));
    wend_scene_destroy(scene);
    write_map(ENTITY("wend_npc", PAIR("origin", "64 0 0") PAIR("wend_sped", "2")));
    assert_refused(stage_scene("test.map", wend_scene_build_level, &scene), WEND_ERROR_INVALID);
    assert_message_has(
        "test.map:12:1: in the properties of 'wend_npc:12': an NPC has no key 'sped'; did you mean 'speed'?");
}

static void a_func_plat_runs_on_request(void** state) {
    (void)state;
    write_map(ENTITY("func_plat", PILLAR(VALVE("rock"))));
    wend_scene* scene = build(write_file("lift.yaml", "level: {file: test.map, with: lifts}"), wend_scene_build_world);
    const wend_platform_def* def = &wend_scene_get_platform(scene, 0)->def;
    assert_string_equal(def->name, "func_plat:12");
    assert_near(def->speed, 150.0 / 32, 1e-6);
    assert_false(has_note(scene, "lifts stand"));
    const wend_level* level = wend_world_get_level(wend_scene_get_world(scene));
    assert_near(surface_at(level, 1.5F, -2.5F), 8.0 / 32, 1e-4);
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(4), &last_error));
    assert_near(surface_at(level, 1.5F, -2.5F), 2, 1e-4);
    assert_near(surface_at(wend_scene_get_level(scene), 1.5F, -2.5F), 0, 1e-4);
    wend_scene_destroy(scene);
}

static void a_slanted_face_cuts_its_brush(void** state) {
    (void)state;
    const char* path =
        write_map(ENTITY("func_detail", BOX(0, 0, 0, 128, 64, 64,
                                            STANDARD("a") "\n(0 0 0) (0 1 0) (2 0 1) " STANDARD("a"), STANDARD("a"))));
    wend_scene* scene = build(path, wend_scene_build_level);
    assert_near(surface_at(wend_scene_get_level(scene), 3, -1), 1.5, 1e-4);
    const wend_named_solid* wedge = wend_scene_get_shape(scene, 2)->solid;
    assert_int_equal(wedge->convex.point_count, 6);
    assert_int_equal(wedge->source.line, 14);
    assert_near(wend_scene_get_body(scene, 0)->body.step, 18.0 / 32, 0);
    wend_scene_destroy(scene);
}

static void entities_groups_and_layers_are_left_out(void** state) {
    (void)state;
#define LAYER(omitted)                                                                                                 \
    ENTITY("func_group", PAIR("_tb_type", "_tb_layer") PAIR("_tb_name", "props") PAIR("_tb_id", "1")                   \
                             PAIR("_tb_layer_omit_from_export", omitted))
#define MEMBERS                                                                                                        \
    ENTITY("func_group",                                                                                               \
           PAIR("_tb_type", "_tb_group") PAIR("_tb_name", "crates") PAIR("_tb_id", "2") PAIR("_tb_layer", "1"))        \
    ENTITY("func_wall", PAIR("targetname", "lid") PAIR("_tb_group", "2") PILLAR(VALVE("wood")))
    const char* path = write_map(LAYER("0") MEMBERS);
    assert_int_equal(measure_level(path, AS_IT_IS).solid_count, 2);
    static const char* const names[] = {"func_wall", "lid", "crates", "props"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_near(measure_level(path, WITHOUT(names[i])).bounds.max.y, 0, 1e-4);
    }
    wend_level_file* file = NULL;
    assert_refused(read_level(path, WITHOUT("crate"), &file), WEND_ERROR_INVALID);
    assert_message_has("layer or group called 'crate' to exclude; did you mean 'crates'?");
    path = write_map(LAYER("1") MEMBERS);
    assert_int_equal(measure_level(path, AS_IT_IS).solid_count, 1);
}

static const char patrols[] = CORNER("in", "-256 0 60", "a") CORNER("a", "0 0 24", "b") CORNER("b", "128 0 8", "a")
    CORNER("last", "0 128 8", "") CORNER("rail", "0 0 900", "rail") FOLLOWER("monster_ogre", "-256 -64 200", "in")
        FOLLOWER("monster_dog", "128 64 24", "b") FOLLOWER("monster_army", "999 0 24", "last")
            FOLLOWER("func_train", "0 0 0", "rail") FOLLOWER("monster_knight", "0 0 24", "some_door");

static void chains_become_routes(void** state) {
    (void)state;
    wend_scene* scene = build(write_map(patrols), wend_scene_build_world);
    assert_int_equal(wend_scene_get_info(scene).route_count, 2);
    const wend_scene_route* beat = wend_scene_get_route(scene, 0);
    assert_string_equal(beat->def.name, "in");
    assert_string_equal(beat->path, "test.map");
    assert_int_equal(beat->def.stop_count, 3);
    assert_int_equal(beat->def.mode, WEND_ROUTE_LOOP);
    assert_int_equal(beat->def.loop_from, 1);
    assert_at(beat->def.stops[0].position, ((wend_vec3){-8, 0, 0}), 1e-4);
    assert_int_equal(beat->stop_sources[2].line, 24);
    assert_int_equal(wend_scene_get_route(scene, 1)->def.mode, WEND_ROUTE_ONCE);

    assert_int_equal(wend_scene_get_info(scene).npc_count, 3);
    assert_string_equal(wend_scene_get_group(scene, 0)->name, "monster_ogre:42");
    assert_at(wend_scene_get_group(scene, 0)->position, ((wend_vec3){-8, 0, 2}), 1e-4);
    assert_int_equal(wend_scene_get_group(scene, 1)->start_stop, 2);
    assert_true(has_note(scene, "monster_army:52 cannot walk from where it stands to route 'last'"));
    assert_true(has_note(scene, "test.map:36:1: the chain from 'rail' is skipped for func_train"));
    wend_scene_destroy(scene);
    check_every_allocation("test.map");
}

static void a_scene_may_use_the_routes_of_its_map(void** state) {
    (void)state;
    write_map(patrols);
    write_file("own.yaml", "level: {file: test.map}\nnpcs: [{name: guard, route: in}]\n");
    wend_scene* scene = build("own.yaml", wend_scene_build_world);
    assert_int_equal(wend_scene_get_info(scene).npc_count, 1);
    wend_scene_destroy(scene);
    write_file("both.yaml", "level: {file: test.map, monsters: true}\nroutes: {in: {stops: [[1, 0, 1]]}}\n"
                            "npcs: [{name: guard, route: last}]\n");
    scene = build("both.yaml", wend_scene_build_world);
    assert_int_equal(wend_scene_get_info(scene).npc_count, 4);
    assert_string_equal(wend_scene_get_route(scene, wend_scene_get_group(scene, 2)->route)->path, "both.yaml");
    wend_scene_destroy(scene);

    write_map(CORNER("a", "0 0 8", "b") CORNER("b", "64 0 72", "a") FOLLOWER("monster_dog", "0 0 24", "a"));
    assert_refused(stage_scene(write_file("high.yaml", "level: {file: test.map}\n"), wend_scene_build_world, &scene),
                   WEND_ERROR_NO_PATH);
    assert_message_has("test.map:18:1: ");
    wend_scene_destroy(scene);
}

// Two entities with one target name, on lines 12 and 24, and one of two brushes with none, on line 36.
#define LEAF(x0, x1) BOX(x0, -32, 0, x1, 0, 96, VALVE("a"), VALVE("a"))
static const char doors[] = ENTITY("func_door", PAIR("targetname", "gate") LEAF(0, 32))
    ENTITY("func_door", PAIR("targetname", "gate") LEAF(32, 64))
        ENTITY("func_door_secret", LEAF(128, 160) LEAF(160, 192));

static void a_door_has_all_the_brushes_of_its_entities(void** state) {
    (void)state;
    wend_level_file* file = NULL;
    assert_ok(read_level(write_map(doors), AS_IT_IS, &file));
    static const char* const names[] = {"gate", "func_door_secret:36"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        const wend_named_door* door = wend_level_file_get_door(file, i);
        assert_string_equal(door->name, names[i]);
        assert_int_equal(door->shapes.convex_count, 2);
        assert_int_equal(wend_level_file_get_solid(file, door->shapes.convexes[1].id - 1)->door, i);
    }
    assert_null(wend_level_file_get_door(file, 2));
    assert_int_equal(wend_level_file_get_solid(file, 0)->door, WEND_NO_INDEX);
    wend_level_file_destroy(file);
    assert_int_equal(measure_level("test.map", AS_IT_IS).solid_count, 1);
    check_every_allocation("test.map");
}

static void a_scene_says_which_doors_of_its_map_start_shut(void** state) {
    (void)state;
    static const struct {
        const char* text;
        uint32_t count;
        float gate, secret; // Their tops, or the floor's.
    } cases[] = {
        {"level: {file: test.map}", 2, 0, 0},
        {"level: {file: test.map}\ndoors: {gate: {open: false}}", 2, 3, 0},
        {"level: {file: test.map, doors: shut}\ndoors: {gate: {wait: true}}", 2, 3, 3},
        {"level: {file: test.map, doors: shut}\nscript: [{at: 0, open: func_door_secret:36}]", 2, 3, 0},
        {"level: {file: test.map, doors: shut, exclude: gate}", 1, 0, 3},
        {"level: {file: test.map}\ndoors: {all: {shapes: [gate, func_door_secret:36], open: false}}", 1, 3, 3},
    };
    write_map(doors);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = build(write_file("doors.yaml", cases[i].text), wend_scene_build_world);
        const wend_level* level = wend_world_get_level(wend_scene_get_world(scene));
        assert_int_equal(wend_scene_get_info(scene).door_count, cases[i].count);
        assert_near(surface_at(level, 1.5F, 0.5F), cases[i].gate, 1e-4);
        assert_near(surface_at(level, 5.5F, 0.5F), cases[i].secret, 1e-4);
        wend_scene_destroy(scene);
    }
    wend_scene* scene = NULL;
    write_file("doors.yaml", "level: {file: test.map}\ndoors: {gait: {open: false}}");
    assert_refused(stage_scene("doors.yaml", wend_scene_build_level, &scene), WEND_ERROR_INVALID);
    assert_message_has("or the name of one of the map's doors; ");
}

static void mistakes_are_placed(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {"{\n\"classname\" \"a\n}\n", "test.map:13:13: expected a value in quotes"},
        {"{\n{\n( 0 0 1,5 )", "test.map:14:7: expected a coordinate, not '1,5'; write decimals with a point"},
        {"{\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n}\n}\n", "test.map:13:1: this brush is not closed"},
        {"{\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 2 0 ) a 0 0 0 1 1\n}\n}\n", "test.map:14:1: this face's three points"},
        {"{\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )\n}\n}\n", "expected a texture"},
        {"{\n{\npatchDef2\n{\nrock\n( 4 3 0 0 0 )\n", "a patch has 4 by 3 control points"},
        {"{\n{\nbrushDef3\n", "'brushDef3' is of Doom 3"},
        {CORNER("a", "0 0", "a") FOLLOWER("monster_dog", "0 0 0", "a"), "test.map:14:10: an origin is three numbers"},
    };
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        wend_level_file* file = NULL;
        assert_refused(read_level(write_map(refusals[i].text), AS_IT_IS, &file), WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
    // A cut is a map only where it falls just before or after the line end that follows an entity.
    static const char whole[] =
        "// a map\n" WORLD ENTITY("func_wall", PAIR("say", "a \\\"b\\\"") PAIR("wad", "c:\\") PILLAR(VALVE("a")));
    assert_int_equal(count_accepted_cuts("cut.map", whole, sizeof whole - 1), 3);
}

static void the_patrols_of_a_real_map_keep_the_promise(void** state) {
    (void)state;
    wend_scene* scene = build(sample_path("quake/lq_e0m2.map"), wend_scene_build_world);
    assert_int_equal(wend_scene_get_info(scene).npc_count, 5);
    assert_int_equal(wend_scene_get_info(scene).walk_count, 3);
    assert_false(has_note(scene, "cannot walk"));
    for (uint32_t i = 0; i < 3; i++) {
        wend_route_info route;
        assert_ok(wend_route_get_info(wend_scene_get_world(scene), wend_scene_get_walk(scene, i)->handle, &route,
                                      &last_error));
        uint32_t fault_count = 0;
        assert_ok(wend_audit_polyline(wend_scene_get_level(scene), &wend_scene_get_body(scene, 0)->body,
                                      route.waypoints, route.waypoint_count, NULL, 0, &fault_count, &last_error));
        assert_int_equal(fault_count, 0);
        assert_between(route.lap_length, 10, 100);
    }
    wend_scene_destroy(scene);
    assert_between(measure_level(sample_path("quake/old-start.map"), AS_IT_IS).solid_count, 100, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_blocks_is_solid),
        cmocka_unit_test(a_func_plat_runs_on_request),
        cmocka_unit_test(a_patch_is_a_curved_surface),
        cmocka_unit_test(liquids_are_areas_for_the_filters_that_name_them),
        cmocka_unit_test(teleporters_and_odd_doors_are_read_on_request),
        cmocka_unit_test(entities_carry_properties_for_wend),
        cmocka_unit_test(a_slanted_face_cuts_its_brush),
        cmocka_unit_test(entities_groups_and_layers_are_left_out),
        cmocka_unit_test(chains_become_routes),
        cmocka_unit_test(a_scene_may_use_the_routes_of_its_map),
        cmocka_unit_test(a_door_has_all_the_brushes_of_its_entities),
        cmocka_unit_test(a_scene_says_which_doors_of_its_map_start_shut),
        cmocka_unit_test(mistakes_are_placed),
        cmocka_unit_test(the_patrols_of_a_real_map_keep_the_promise),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
