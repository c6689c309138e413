// The files of states/, which release 1.0 wrote, hold what they held, play on, and lose nothing when saved again.
// Playing on is judged by arrivals and by the promise, since a later release may choose other paths.
#include "describe.h"
#include "io/files.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char* const navgrid_names[] = {"court", "court-ogre", "shapes", "terrain", "mouse", "barren"};

// The first LEVELLESS worlds have no level. The rest stand in the court.
static const char* const world_names[] = {"empty",    "void",        "pack",      "throng",         "slalom",
                                          "starved",  "refused",     "searching", "pushed",         "stranded",
                                          "deferred", "teleporting", "landing",   "ogre-search",    "transfer",
                                          "trapped",  "dropping",    "jumping",   "colliding-jump", "colliding-drop"};

enum {
    LEVELLESS = 2,
};

typedef struct Bytes {
    char* data;
    size_t size;
} Bytes;

// The court's navgrids, for a person and for an ogre.
typedef struct Court {
    wend_navgrid* navgrids[2];
} Court;

static Court kept_court;
static Court fresh_court; // baked by this release

static Bytes read_kept(const char* name, const char* extension) {
    char path[sizeof KEPT + 64];
    (void)snprintf(path, sizeof path, KEPT "states/%s.%s", name, extension);
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    return (Bytes){read_file(path), (size_t)file.st_size};
}

static wend_navgrid* load_navgrid(const char* name) {
    const Bytes kept = read_kept(name, "wnav");
    wend_navgrid* navgrid = NULL;
    assert_ok(wend_navgrid_load(kept.data, kept.size, NULL, &navgrid, &last_error));
    free(kept.data);
    return navgrid;
}

static int load_courts(void** state) {
    (void)state;
    for (uint32_t i = 0; i < 2; i++) {
        kept_court.navgrids[i] = load_navgrid(navgrid_names[i]);
        const wend_navgrid_info info = wend_navgrid_get_info(kept_court.navgrids[i]);
        const wend_navgrid_def def = {.body = info.body, .cell = info.cell};
        const wend_level* level = wend_navgrid_get_level(kept_court.navgrids[0]);
        assert_ok(wend_navgrid_bake(level, &def, &fresh_court.navgrids[i], &last_error));
    }
    return 0;
}

static int destroy_courts(void** state) {
    (void)state;
    for (uint32_t i = 2; i-- > 0;) {
        wend_navgrid_destroy(fresh_court.navgrids[i]);
        wend_navgrid_destroy(kept_court.navgrids[i]);
    }
    return 0;
}

// `court` is null for a world without a level.
static wend_world* restore(const char* name, const Court* court) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = court != NULL ? court->navgrids[0] : NULL;
    wend_world* world = NULL;
    assert_ok(wend_world_create(&def, &world, &last_error));
    if (court != NULL) {
        assert_ok(wend_world_add_navgrid(world, court->navgrids[1], &last_error));
    }
    const Bytes kept = read_kept(name, "save");
    if (wend_world_restore(world, kept.data, kept.size, &last_error) != WEND_OK) {
        fail_msg("%s.save: %s", name, last_error.message);
    }
    free(kept.data);
    return world;
}

// Compares with a kept file, says where they differ, and frees `made`.
static void check_same(const char* name, const char* extension, Bytes made) {
    const Bytes kept = read_kept(name, extension);
    size_t same = 0;
    while (same < kept.size && same < made.size && kept.data[same] == made.data[same]) {
        same++;
    }
    if (same != kept.size || same != made.size) {
        const bool is_text = strcmp(extension, "txt") == 0;
        fail_msg("%s.%s differs from byte %zu on\n%.200s", name, extension, same, is_text ? made.data + same : "");
    }
    free(kept.data);
    free(made.data);
}

static void check_equal(Bytes a, Bytes b) {
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
    free(a.data);
    free(b.data);
}

static Bytes save_navgrid(const wend_navgrid* navgrid) {
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    char* data = malloc(size);
    return (Bytes){data, wend_navgrid_save(navgrid, data, size)};
}

static Bytes save_world(const wend_world* world) {
    const size_t size = wend_world_save(world, NULL, 0);
    char* data = malloc(size);
    return (Bytes){data, wend_world_save(world, data, size)};
}

static Bytes navgrid_text(const wend_navgrid* navgrid) {
    Bytes text;
    FILE* out = open_memstream(&text.data, &text.size);
    describe_navgrid(out, navgrid);
    assert_int_equal(fclose(out), 0);
    return text;
}

static Bytes world_text(const wend_world* world) {
    Bytes text;
    FILE* out = open_memstream(&text.data, &text.size);
    describe_world(out, world);
    assert_int_equal(fclose(out), 0);
    return text;
}

// Saved in today's version and loaded again, a navgrid holds the same, has the same places, and saves the same.
static void check_navgrid_saves_again(const char* name) {
    wend_navgrid* navgrid = load_navgrid(name);
    const Bytes saved = save_navgrid(navgrid);
    wend_navgrid* again = NULL;
    assert_ok(wend_navgrid_load(saved.data, saved.size, NULL, &again, &last_error));
    check_equal(navgrid_text(navgrid), navgrid_text(again));
    uint64_t seeds[2] = {1, 1};
    for (uint32_t i = 0; i < 100; i++) {
        wend_place places[2] = {0};
        assert_int_equal(wend_navgrid_random(navgrid, &seeds[0], &places[0]),
                         wend_navgrid_random(again, &seeds[1], &places[1]));
        assert_memory_equal(&places[0], &places[1], sizeof *places);
    }
    check_equal(saved, save_navgrid(again));
    wend_navgrid_destroy(again);
    wend_navgrid_destroy(navgrid);
}

// The same for a world.
static void check_world_saves_again(wend_world* world) {
    const Bytes saved = save_world(world);
    const Bytes text = world_text(world);
    assert_ok(wend_world_restore(world, saved.data, saved.size, &last_error));
    check_equal(text, world_text(world));
    check_equal(saved, save_world(world));
}

static void navgrids_hold_what_they_held(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(navgrid_names); i++) {
        wend_navgrid* navgrid = load_navgrid(navgrid_names[i]);
        check_same(navgrid_names[i], "txt", navgrid_text(navgrid));
        wend_navgrid_destroy(navgrid);
    }
}

static void navgrids_give_walkable_paths(void** state) {
    (void)state;
    const struct {
        const char* name;
        wend_vec3 from, to;
    } trips[] = {
        {"court", {2, 0, 8}, {16, 0, 8}},
        {"court-ogre", {2, 0, 8}, {16, 0, 8}},
        {"shapes", {-996, 0.75F, -2009}, {-1000.5F, 2.4F, -2013}},
        {"terrain", {0.4F, 0, 0.4F}, {4, 0, 4}},
        {"mouse", {8, 0, 2}, {10, 0, 2}},
    };
    for (uint32_t i = 0; i < COUNT_OF(trips); i++) {
        wend_world_def def = wend_world_def_default();
        wend_navgrid* navgrid = load_navgrid(trips[i].name);
        def.navgrid = navgrid;
        wend_world* world = NULL;
        assert_ok(wend_world_create(&def, &world, &last_error));
        const wend_stop stops[] = {{.position = trips[i].from}, {.position = trips[i].to}};
        const wend_route_def trip = {
            .name = trips[i].name, .stops = stops, .stop_count = 2, .plan = true, .lane_count = 1};
        wend_route route;
        wend_route_info info;
        assert_ok(wend_route_create(world, &trip, &route, &last_error));
        assert_ok(wend_route_get_info(world, route, &info, &last_error));
        const wend_body body = wend_navgrid_get_info(navgrid).body;
        uint32_t faults = 0;
        assert_ok(wend_audit_polyline(wend_navgrid_get_level(navgrid), &body, info.waypoints, info.waypoint_count, NULL,
                                      0, &faults, &last_error));
        assert_int_equal(faults, 0);
        wend_world_destroy(world);
        wend_navgrid_destroy(navgrid);
    }
}

static void navgrids_lose_nothing_when_saved_again(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(navgrid_names); i++) {
        check_navgrid_saves_again(navgrid_names[i]);
    }
}

static void worlds_hold_what_they_held(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(world_names); i++) {
        wend_world* world = restore(world_names[i], i < LEVELLESS ? NULL : &kept_court);
        Bytes text;
        FILE* out = open_memstream(&text.data, &text.size);
        describe_world(out, world);
        const wend_ticks saved = wend_world_get_time(world);
        assert_ok(wend_world_step(world, 0.05, &last_error));
        describe_displacements(out, world, saved);
        assert_int_equal(fclose(out), 0);
        check_same(world_names[i], "txt", text);
        wend_world_destroy(world);
    }
}

static void worlds_lose_nothing_when_saved_again(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(world_names); i++) {
        wend_world* world = restore(world_names[i], i < LEVELLESS ? NULL : &kept_court);
        check_world_saves_again(world);
        wend_world_destroy(world);
    }
}

// These two are in the folder above states/.
static void the_scenes_files_lose_nothing_when_saved_again(void** state) {
    (void)state;
    check_navgrid_saves_again("../yard");
    wend_scene* scene = NULL;
    assert_ok(stage_scene(KEPT "play.yaml", wend_scene_build_world, &scene));
    const Bytes kept = read_kept("../play", "save");
    assert_ok(wend_scene_restore(scene, kept.data, kept.size, &last_error));
    free(kept.data);
    check_world_saves_again(wend_scene_get_world(scene));
    wend_scene_destroy(scene);
}

// A restored world as it plays on. Each entity's `user` is its index in the arrays.
typedef struct Replay {
    const char* name;
    wend_world* world;
    wend_entity entities[MOST_KEPT];     // null where there is none
    wend_entity_state states[MOST_KEPT]; // after the last step
    wend_event_kinds heard[MOST_KEPT];   // since the restore
} Replay;

static void read_states(Replay* replay) {
    wend_entity entities[MOST_KEPT];
    const uint32_t count = wend_world_read_entities(replay->world, 0, MOST_KEPT, entities);
    for (uint32_t i = 0; i < count; i++) {
        wend_entity_state state;
        assert_ok(wend_entity_get_state(replay->world, entities[i], &state, &last_error));
        assert_true(state.user < MOST_KEPT);
        replay->entities[state.user] = entities[i];
        replay->states[state.user] = state;
    }
}

static Replay begin_replay(const char* name, const Court* court) {
    Replay replay = {.name = name, .world = restore(name, court)};
    read_states(&replay);
    return replay;
}

// The promise covers an NPC that walks or pursues on the ground.
static void check_promise(const Replay* replay, const wend_entity_state* npc) {
    const bool moves = npc->activity == WEND_ACTIVITY_WALKING || npc->activity == WEND_ACTIVITY_CHASING ||
                       npc->activity == WEND_ACTIVITY_FLEEING || npc->activity == WEND_ACTIVITY_FOLLOWING;
    if (!moves || !npc->grounded || (npc->flags & WEND_NOCLIP) == 0) {
        return;
    }
    wend_fault fault;
    uint32_t faults = 0;
    assert_ok(wend_audit_polyline(wend_world_get_level(replay->world), &npc->body, &npc->position, 1, &fault, 1,
                                  &faults, &last_error));
    if (faults > 0) {
        fail_msg("%s: NPC %u has the fault %s at %.2f s", replay->name, (uint32_t)npc->user,
                 wend_fault_kind_name(fault.kind), wend_ticks_to_seconds(wend_world_get_time(replay->world)));
    }
}

static void play(Replay* replay, uint32_t tenths) {
    for (uint32_t step = 0; step < tenths; step++) {
        assert_ok(wend_world_step(replay->world, 0.1, &last_error));
        read_states(replay);
        const wend_events events = wend_world_get_events(replay->world);
        for (uint32_t user = 0; user < MOST_KEPT; user++) {
            for (uint32_t i = 0; i < events.count; i++) {
                replay->heard[user] |=
                    events.items[i].entity.id == replay->entities[user].id ? events.items[i].kind : 0;
            }
            check_promise(replay, &replay->states[user]);
        }
    }
}

// Opens the doors, removes the obstacles, gives the terrace a ladder, and sends every NPC back to its route.
static void clear_the_way(Replay* replay) {
    wend_world* world = replay->world;
    wend_door door[MOST_KEPT];
    for (uint32_t i = wend_world_list_doors(world, door, MOST_KEPT); i-- > 0;) {
        assert_ok(wend_door_set_open(world, door[i], true, &last_error));
    }
    wend_obstacle obstacle;
    while (wend_world_list_obstacles(world, &obstacle, 1) > 0) {
        assert_ok(wend_obstacle_destroy(world, obstacle, &last_error));
    }
    const wend_link_def ladder = {
        .from = {12.5F, 0, 15}, .to = {14.5F, 2, 15}, .kind = WEND_LINK_LADDER, .both_ways = true};
    wend_link link;
    assert_ok(wend_link_create(world, &ladder, &link, &last_error));
    for (uint32_t user = 0; user < MOST_KEPT; user++) {
        const wend_entity npc = replay->entities[user];
        if ((replay->states[user].flags & WEND_WAYPOINTS) != 0) {
            assert_ok(wend_entity_resume(world, npc, &last_error));
            assert_ok(wend_entity_return(world, npc, &last_error));
            assert_ok(wend_entity_set_speed(world, npc, 2, &last_error));
            assert_ok(wend_entity_set_events(world, npc, WEND_ALL_EVENTS, &last_error));
        }
        replay->heard[user] = 0;
    }
}

// An NPC has got on if it has arrived at a stop, or stands at one, or has no route to follow.
static bool has_got_on(const Replay* replay, uint32_t user) {
    const wend_activity activity = replay->states[user].activity;
    return (replay->heard[user] & WEND_EVENT_ARRIVED) != 0 || activity == WEND_ACTIVITY_WAITING ||
           activity == WEND_ACTIVITY_FINISHED || activity == WEND_ACTIVITY_FREE;
}

static void check_all_get_on(const char* name, const Court* court) {
    Replay replay = begin_replay(name, court);
    play(&replay, 50);
    clear_the_way(&replay);
    assert_ok(wend_world_catch_up(replay.world, &last_error)); // some have a budget that a rebake takes minutes on
    play(&replay, 400);
    for (uint32_t user = 0; user < MOST_KEPT; user++) {
        if (!has_got_on(&replay, user)) {
            fail_msg("%s: NPC %u has arrived nowhere, and has activity %d", name, user,
                     (int)replay.states[user].activity);
        }
    }
    const wend_world_info info = wend_world_get_info(replay.world);
    assert_int_equal(info.stale_count + info.mending_count, 0);
    wend_world_destroy(replay.world);
}

static void every_npc_keeps_the_promise_and_arrives(void** state) {
    (void)state;
    for (uint32_t i = LEVELLESS; i < COUNT_OF(world_names); i++) {
        check_all_get_on(world_names[i], &kept_court);
        check_all_get_on(world_names[i], &fresh_court);
    }
}

static void a_world_without_a_level_plays_on(void** state) {
    (void)state;
    Replay replay = begin_replay("void", NULL);
    play(&replay, 15);
    assert_at(replay.states[0].position, ((wend_vec3){-2.2F, 1, 0}), 0.001);
    assert_at(replay.states[1].position, ((wend_vec3){2, 0, -4}), 0.001);
    assert_at(replay.states[2].position, ((wend_vec3){2, 0, -4}), 0.001);
    wend_world_destroy(replay.world);
}

static void the_pack_catches_the_runner(void** state) {
    (void)state;
    Replay replay = begin_replay("pack", &kept_court);
    assert_ok(wend_entity_pause(replay.world, replay.entities[0], &last_error));
    play(&replay, 300);
    for (uint32_t user = 2; user < 52; user++) {
        assert_int_equal(replay.states[user].activity, WEND_ACTIVITY_CHASING);
        assert_at(replay.states[user].position, replay.states[0].position, 1.2);
    }
    wend_world_destroy(replay.world);
}

static void the_chaser_runs_the_slalom_and_a_follower_takes_the_lead(void** state) {
    (void)state;
    Replay replay = begin_replay("slalom", &kept_court);
    play(&replay, 900);
    assert_true((replay.heard[0] & WEND_EVENT_REACHED) != 0);
    assert_at(replay.states[0].position, ((wend_vec3){2, 0, 18}), 1.2);
    assert_true((replay.heard[2] & replay.heard[3] & WEND_EVENT_LOST) != 0);
    assert_int_not_equal(replay.states[2].schedule.id, 0);
    assert_int_equal(replay.states[3].target.id, replay.entities[2].id);
    wend_world_destroy(replay.world);
}

static void pending_events_come_with_the_next_step(void** state) {
    (void)state;
    const struct {
        const char* name;
        wend_event_kinds kinds;
    } cases[] = {
        {"refused", WEND_EVENT_BLOCKED | WEND_EVENT_REACHED | WEND_EVENT_LOST},
        {"stranded", WEND_EVENT_SCHEDULE | WEND_EVENT_REROUTED},
        {"pushed", WEND_EVENT_DISPLACED},
        {"trapped", WEND_EVENT_TRAPPED},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Replay replay = begin_replay(cases[i].name, &kept_court);
        play(&replay, 1);
        wend_event_kinds heard = 0;
        for (uint32_t user = 0; user < MOST_KEPT; user++) {
            heard |= replay.heard[user];
        }
        assert_int_equal(heard & cases[i].kinds, cases[i].kinds);
        wend_world_destroy(replay.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(navgrids_hold_what_they_held),
        cmocka_unit_test(navgrids_give_walkable_paths),
        cmocka_unit_test(navgrids_lose_nothing_when_saved_again),
        cmocka_unit_test(worlds_hold_what_they_held),
        cmocka_unit_test(worlds_lose_nothing_when_saved_again),
        cmocka_unit_test(the_scenes_files_lose_nothing_when_saved_again),
        cmocka_unit_test(every_npc_keeps_the_promise_and_arrives),
        cmocka_unit_test(a_world_without_a_level_plays_on),
        cmocka_unit_test(the_pack_catches_the_runner),
        cmocka_unit_test(the_chaser_runs_the_slalom_and_a_follower_takes_the_lead),
        cmocka_unit_test(pending_events_come_with_the_next_step),
    };
    return cmocka_run_group_tests(tests, load_courts, destroy_courts);
}
