// One run through the whole core, in plain C so that it builds wherever the core does. Every kernel on every platform
// must give the same bits.
//
//     scenario [OWN [OTHER...]]
//
// It writes OWN.wnav and OWN.snapshot, and plays the second half again from the two files of each OTHER.
#include "yard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Changes only with a deliberate change to the bake, the search, the movement or a format: scripts/portability.sh pin
#define PINNED_HASH 0x912B1C59B8E22F59U

// All that the second half needs.
typedef struct SavedGame {
    Bytes wnav, snapshot;
    Play play;
} SavedGame;

static FILE* open_file(const char* stem, const char* ending, const char* mode) {
    char name[1024];
    REQUIRE(snprintf(name, sizeof name, "%s.%s", stem, ending) < (int)sizeof name);
    FILE* file = fopen(name, mode);
    yard_require(file != NULL, name, "cannot be opened");
    return file;
}

static void write_file(const char* stem, const char* ending, Bytes bytes) {
    FILE* file = open_file(stem, ending, "wb");
    REQUIRE(fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
    REQUIRE(fclose(file) == 0);
}

static Bytes read_file(const char* stem, const char* ending) {
    FILE* file = open_file(stem, ending, "rb");
    REQUIRE(fseek(file, 0, SEEK_END) == 0);
    const long size = ftell(file);
    REQUIRE(size > 0 && fseek(file, 0, SEEK_SET) == 0);
    const Bytes bytes = {malloc((size_t)size), (size_t)size};
    REQUIRE(bytes.data != NULL && fread(bytes.data, 1, bytes.size, file) == bytes.size);
    REQUIRE(fclose(file) == 0);
    return bytes;
}

// Plays the second half, and destroys the world. True if that ends in the pinned hash.
static bool finish(wend_world* world, const SavedGame* saved, const char* label) {
    Play play = saved->play;
    yard_play_to(world, &play, YARD_STEPS);
    REQUIRE(play.heard == WEND_ALL_EVENTS && play.most_avoiding > 0);
    const uint64_t ends[] = {wend_world_get_hash(world), yard_query(wend_world_get_navgrid(world, NULL), 2, 50),
                             yard_draw(world)};
    wend_world_destroy(world);
    uint64_t hash = hash_bytes(play.hash, ends, sizeof ends);
    hash = hash_bytes(hash, saved->wnav.data, saved->wnav.size);
    hash = hash_bytes(hash, saved->snapshot.data, saved->snapshot.size);
    printf("0x%016" PRIX64 " %-7s %s\n", hash, hash == PINNED_HASH ? "ok" : "DIFFERS", label);
    return hash == PINNED_HASH;
}

// Plays from the start, and saves and copies on the way. `prelude` goes into the hash.
static bool play_through(const wend_navgrid* navgrid, wend_kernel kernel, uint64_t prelude, SavedGame* saved) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    def.kernel = kernel;
    def.index_entities = kernel != WEND_KERNEL_SCALAR;
    wend_world* world = NULL;
    saved->play = yard_begin(def, &world);
    saved->play.hash = prelude;
    yard_play_to(world, &saved->play, YARD_BUSY_STEP);
    const wend_world_info info = wend_world_get_info(world);
    REQUIRE(info.stale_count + info.mending_count + info.searching_count > 0);
    free(saved->snapshot.data);
    saved->snapshot = bytes_of_world(world);
    wend_world* copy = NULL;
    MUST(wend_world_create, &def, &copy);
    MUST(wend_world_copy, copy, world);
    const bool same = finish(world, saved, wend_kernel_name(kernel));
    return finish(copy, saved, "copied") && same;
}

static bool resume(const SavedGame* saved, const char* label) {
    wend_navgrid* navgrid = NULL;
    MUST(wend_navgrid_load, saved->wnav.data, saved->wnav.size, NULL, &navgrid);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    wend_world* world = NULL;
    MUST(wend_world_create, &def, &world);
    MUST(wend_world_restore, world, saved->snapshot.data, saved->snapshot.size);
    const bool same = finish(world, saved, label);
    wend_navgrid_destroy(navgrid);
    return same;
}

static void saved_game_free(const SavedGame* saved) {
    free(saved->wnav.data);
    free(saved->snapshot.data);
}

int main(int argc, char** argv) {
    wend_level* level = yard_make_level();
    wend_navgrid* navgrid = NULL;
    wend_navgrid_def baked = wend_navgrid_def_default();
    baked.tables = WEND_TABLES_ALWAYS;
    MUST(wend_navgrid_bake, level, &baked, &navgrid);
    const uint64_t prelude = yard_query(navgrid, 1, 200) ^ yard_diagnose(navgrid);
    SavedGame saved = {.wnav = bytes_of_navgrid(navgrid)};
    int failures = 0;
    for (wend_kernel kernel = WEND_KERNEL_SCALAR; kernel <= WEND_KERNEL_NEON; kernel++) {
        failures += wend_kernel_is_available(kernel) && !play_through(navgrid, kernel, prelude, &saved);
    }
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);

    if (argc > 1) {
        write_file(argv[1], "wnav", saved.wnav);
        write_file(argv[1], "snapshot", saved.snapshot);
    }
    if (argc <= 2) {
        failures += !resume(&saved, "restored");
    }
    for (int i = 2; i < argc; i++) {
        const SavedGame other = {read_file(argv[i], "wnav"), read_file(argv[i], "snapshot"), saved.play};
        failures += !resume(&other, argv[i]);
        saved_game_free(&other);
    }
    saved_game_free(&saved);
    return failures != 0;
}
