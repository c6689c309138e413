// Other people's levels, and the tests that are run on each.
#ifndef WEND_TESTS_SAMPLES_H
#define WEND_TESTS_SAMPLES_H

#include "io/files.h"

typedef struct Sample {
    const char* file;  // under WEND_DATA
    const char* flags; // the options below, as the command line takes them
    wend_level_options options;
    float focus; // if not 0, the ends of paths keep within this many metres of the origin in plan
    bool quick;  // small enough for every run of the tests
} Sample;

enum {
    SAMPLE_LEVELS = 14
};

// The meshes, Quake maps and images.
extern const Sample sample_levels[SAMPLE_LEVELS];

// Whether this is the long run, which takes every level and prints tables.
extern bool full_run;

// A scene with nothing but a sample's level, baked for a body. Skips the test if the file is not there.
wend_scene* sample_bake(const Sample* sample, wend_body body);

// The tops of walls, and an empty plain round a town, would take most of the draws and test little.
static inline bool sample_place_is_telling(const Sample* sample, const wend_level* level, wend_vec3 place) {
    const float top = wend_level_get_info(level).bounds.max.y;
    return place.y < top - 0.05F && (sample->focus == 0 || fmaxf(fabsf(place.x), fabsf(place.z)) <= sample->focus);
}

// The tests that take any sample. The state is a Sample.
void random_paths_keep_the_promise(void** state);
void published_queries_are_found_and_short(void** state);
void a_running_player_keeps_the_rules(void** state);
void a_save_adapts_to_random_patches(void** state);

// Places where a fault was once found. The state is not used.
void a_jump_at_a_wall_of_zdm2_is_a_plain_jump(void** state);
void a_run_at_a_hillside_of_the_heightmap_does_not_hang(void** state);
void a_cart_does_not_hover_over_a_face_at_its_slope(void** state);
void a_jump_does_not_carry_the_feet_on_under_a_sill_of_zdm2(void** state);
void a_run_under_a_wall_does_not_sink_into_the_hillside(void** state);
void a_path_past_a_small_area_stays_on_the_stairs_of_e0m1(void** state);

// The head of each one's table.
extern const char promise_table_head[];
extern const char queries_table_head[];
extern const char runners_table_head[];

#endif
