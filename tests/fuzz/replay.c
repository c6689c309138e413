// Runs every target on its seeds, which it must accept, and on the inputs that once did harm.
#include "fuzz/targets.h"

#include "io/files.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Replay {
    const Target* target;
    uint32_t seed_count;
} Replay;

static void replay_seed(Bytes seed, void* context) {
    Replay* replay = context;
    const bool accepted = run_target(replay->target, seed.data, seed.size);
    free(seed.data);
    replay->seed_count++;
    if (!accepted) {
        fail_msg("seed %u is refused: %s", replay->seed_count, last_error.message);
    }
}

static void replay_file(Replay* replay, const char* path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    const Bytes input = {(uint8_t*)read_file(path), (size_t)facts.st_size};
    const char* name = strrchr(path, '/') + 1;
    print_message("%s\n", name);
    if (strstr(name, "seed-") == name) {
        replay_seed(input, replay);
    } else {
        run_target(replay->target, input.data, input.size);
        free(input.data);
    }
}

static void replay_target(void** state) {
    Replay replay = {.target = *state};
    if (replay.target->sow != NULL) {
        replay.target->sow(replay_seed, &replay);
    }
    char pattern[PATH_MAX];
    (void)snprintf(pattern, sizeof pattern, "%s/%s/*", WEND_FUZZ_INPUTS, replay.target->name);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        replay_file(&replay, found.gl_pathv[i]);
    }
    globfree(&found);
    assert_true(replay.seed_count > 0);
}

int main(void) {
    int failed = 0;
    for (const Target* target = targets; target->name != NULL; target++) {
        Target copy = *target;
        const struct CMUnitTest tests[] = {{target->name, replay_target, NULL, NULL, &copy}};
        failed += cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    }
    return failed;
}
