// The roster by which a scene finds its things in a snapshot. The input stands in a world's user bytes.
#include "fuzz/uses.h"

#include "io/files.h"

#include <stdlib.h>

static const char SCENE[] = "level: {boxes: [{center: [3, -0.5, 3], size: [6, 1, 6]}]}\n"
                            "areas: {mud: [{center: [5, 0, 5], size: [1, 1, 1]}]}\n"
                            "filters: {key: {}}\n"
                            "doors: {gate: {center: [3, 1, 5], size: [0.1, 2, 1], open: false, opens_for: [key]}}\n"
                            "obstacles: {crate: {center: [5, 0.5, 1], size: [0.5, 1, 0.5]}}\n"
                            "links: {leap: {from: [1, 0, 3], to: [2, 0, 3]}}\n"
                            "gaits: {walk: {}}\n"
                            "animations: {stride: {frames: [0, 1], duration: 0.4}}\n"
                            "seats: {bar: {places: [[4, 0, 3]]}}\n"
                            "routes: {beat: {stops: [[1, 0, 1], {seats: bar, wait: 1}]}}\n"
                            "schedules: {day: {0: beat, 12: [1, 0, 5]}}\n"
                            "npcs:\n"
                            "  - {name: dog, position: [2, 0, 1], follow: guest.0}\n"
                            "  - {name: guest, route: beat, count: 2, filter: key, gait: walk, animation: stride}\n"
                            "  - {name: clerk, schedule: day}\n"
                            "script:\n"
                            "  - {at: 0.1, npc: clerk, gait: walk}\n"
                            "  - {at: 0.1, npc: clerk, route: beat}\n";

static wend_scene* build_scene(void) {
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("roster.yaml", SCENE);
    def.allocator = capped_allocator();
    wend_scene* scene = NULL;
    REQUIRE(wend_scene_read(&def, &scene, &last_error) == WEND_OK);
    REQUIRE(wend_scene_build_world(scene, &last_error) == WEND_OK);
    return scene;
}

void sow_rosters(SeedSink* sink, void* context) {
    wend_scene* scene = build_scene();
    Bytes seed = {.size = wend_world_get_user_bytes(wend_scene_get_world(scene), NULL, 0)};
    seed.data = malloc(seed.size);
    REQUIRE(seed.data != NULL);
    wend_world_get_user_bytes(wend_scene_get_world(scene), seed.data, seed.size);
    wend_scene_destroy(scene);
    sink(seed, context);
}

bool try_roster(const uint8_t* data, size_t size) {
    wend_scene* scene = build_scene();
    REQUIRE(wend_world_set_user_bytes(wend_scene_get_world(scene), data, size, &last_error) == WEND_OK);
    const Bytes saved = save_world(wend_scene_get_world(scene));
    const bool accepted = succeeded(wend_scene_adapt(scene, saved.data, saved.size, NULL, &last_error));
    succeeded(wend_scene_step_to(scene, wend_ticks_from_seconds(0.2), &last_error));
    succeeded(wend_scene_restore(scene, saved.data, saved.size, &last_error));
    succeeded(wend_scene_step_to(scene, wend_ticks_from_seconds(0.3), &last_error));
    free(saved.data);
    wend_scene_destroy(scene);
    return accepted;
}
