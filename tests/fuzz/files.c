// The parsers of files. Each input is written to the current folder, which must be a scratch one.
#include "fuzz/uses.h"

#include "io/files.h"

#include <stdlib.h>

// Square cells, and people, past which a level or a scene is only read: more would be rightly slow.
enum {
    MOST_CELLS = 1 << 14,
    MOST_NPCS = 64
};

static bool is_text(const char* text) {
    return text != NULL && strlen(text) < 1U << 24U;
}

static bool is_small(const wend_level* level, const wend_body* body, float cell) {
    const wend_level_info info = wend_level_get_info(level);
    const wend_vec3 size = minus(info.bounds.max, info.bounds.min);
    const double side = cell > 0 ? fminf(cell, body->radius / 2) : body->radius / 2;
    return (size.x / side + 8) * (size.z / side + 8) <= MOST_CELLS && info.solid_count + info.triangle_count <= 200;
}

// Bakes the level, if it is small for every body.
static bool bake_if_small(wend_scene* scene) {
    const wend_level* level = wend_scene_get_level(scene);
    const wend_scene_body* body = NULL;
    for (uint32_t i = 0; level != NULL && (body = wend_scene_get_body(scene, i)) != NULL; i++) {
        if (!is_small(level, &body->body, body->cell)) {
            return false;
        }
    }
    return level == NULL || succeeded(wend_scene_bake(scene, 0, &last_error));
}

static void look_at_scene(const wend_scene* scene) {
    const char* note = NULL;
    for (uint32_t i = 0; (note = wend_scene_get_note(scene, i)) != NULL; i++) {
        REQUIRE(is_text(note));
    }
    const wend_scene_shape* shape = NULL;
    for (uint32_t id = 1; (shape = wend_scene_get_shape(scene, id)) != NULL; id++) {
        REQUIRE(is_text(shape->name));
    }
    char name[16];
    const uint32_t count = wend_scene_get_info(scene).npc_count;
    REQUIRE(count == 0 || wend_scene_get_npc_name(scene, count - 1, name, sizeof name) > 0);
}

static void play_scene(wend_scene* scene, uint64_t* seed) {
    use_navgrid(wend_scene_get_body(scene, 0)->navgrid, seed);
    wend_check* check = NULL;
    if (random_below(seed, 8) == 0) {
        succeeded(wend_scene_check(scene, &check, &last_error));
        wend_check_destroy(check);
    }
    if (!succeeded(wend_scene_build_world(scene, &last_error))) {
        return;
    }
    const wend_world* world = wend_scene_get_world(scene);
    for (uint32_t i = 0; i < 5; i++) {
        succeeded(wend_scene_step_to(scene, wend_world_get_time(world) + WEND_TICKS_PER_SECOND / 5, &last_error));
    }
    succeeded(wend_scene_skip(scene, 1e5, &last_error));
    look_at_world(world);
    const Bytes saved = save_world(world);
    const wend_status status = wend_scene_restore(scene, saved.data, saved.size, &last_error);
    REQUIRE(status == WEND_OK || status == WEND_ERROR_MEMORY);
    free(saved.data);
}

// Any level file reads as a scene. One in `rarity` of the small ones is baked and played, which takes far longer.
// A file that ends in a space is read without its roof.
static bool try_file(const char* path, const uint8_t* data, size_t size, uint32_t rarity) {
    uint64_t seed = seed_of(data, size);
    wend_scene_def def = wend_scene_def_default();
    def.path = write_bytes(path, data, size);
    def.allocator = capped_allocator();
    static const char* const roof[] = {"roof"};
    def.level.exclude = roof;
    def.level.exclude_count = size > 0 && data[size - 1] == ' ';
    def.level.with = path[0] != 's' && random_below(&seed, 2) == 0 ? WEND_WITH_ALL : 0; // a scene says its own
    wend_scene* scene = NULL;
    const bool accepted =
        succeeded(wend_scene_read(&def, &scene, &last_error)) && succeeded(wend_scene_build_level(scene, &last_error));
    if (accepted) {
        look_at_scene(scene);
        use_level(wend_scene_get_level(scene), &seed);
        if (random_below(&seed, rarity) == 0 && wend_scene_get_info(scene).npc_count <= MOST_NPCS &&
            bake_if_small(scene)) {
            play_scene(scene, &seed);
        }
    }
    wend_scene_destroy(scene);
    return accepted;
}

bool try_scene(const uint8_t* data, size_t size) {
    write_file("yard.obj", "v 0 0 0\nv 6 0 0\nv 6 0 6\nv 0 0 6\nv 3 2 3\no floor\nf 1 2 3 4\no hatch\nf 1 2 5\n");
    return try_file("scene.yaml", data, size, 1);
}

bool try_quake(const uint8_t* data, size_t size) {
    return try_file("quake.map", data, size, 8);
}

bool try_moving_ai(const uint8_t* data, size_t size) {
    return try_file("grid.map", data, size, 8);
}

bool try_obj(const uint8_t* data, size_t size) {
    return try_file("level.obj", data, size, 8);
}

bool try_gltf(const uint8_t* data, size_t size) {
    static const float corners[] = {0, 0, 0, 4, 0, 0, 0, 0, 4};
    write_bytes("a floor.bin", corners, sizeof corners);
    return try_file(size > 0 && data[0] == 'g' ? "level.glb" : "level.gltf", data, size, 8);
}

bool try_png(const uint8_t* data, size_t size) {
    return try_file(size > 1 && data[1] == 'P' ? "level.png" : "level.r16", data, size, 8);
}

bool try_queries(const uint8_t* data, size_t size) {
    const wend_allocator allocator = capped_allocator();
    wend_queries* queries = NULL;
    const bool accepted =
        succeeded(wend_queries_read(write_bytes("queries.txt", data, size), &allocator, &queries, &last_error));
    for (uint32_t i = 0; i < wend_queries_get_count(queries); i++) {
        const wend_query* query = wend_queries_get(queries, i);
        REQUIRE(query->line > 0 && isfinite(distance(scaled(query->from, 0.5), scaled(query->to, 0.5))));
    }
    wend_queries_destroy(queries);
    return accepted;
}
