// Safety must not be bought by shrinking the walkable area: what Recast connects for a body one cell wider, wend
// connects too, or else the raw geometry shows why not.
#include "bench.h"
#include "connect/tally.h"

#include <stdlib.h>

// Metres.
static const float sample_spacing = 0.1F; // along Detour's path
static const float height_reach = 0.75F;  // by which its heights may miss the ground
static const double largest_solo = 260;   // the side of a level that Recast bakes in one piece

enum {
    MARGIN_SAMPLES = 8, // surveyed on each side of a break
    MOST_SAMPLES = 60,  // surveyed of the break itself
};

typedef struct Sample {
    const char* name;
    const char* file;
    wend_level_options options;
    float radius; // 0 for the default
    bool quick;   // whether a quick run has it
} Sample;

static const Sample samples[] = {
    {"nav_test", "levels/nav_test.obj", .quick = true},
    {"dungeon", "levels/dungeon.obj", .quick = true},
    {"undulating", .file = "levels/undulating.obj"},
    {"tower-big", "levels/tower-big.glb",
     .options = {.scale = 10, .exclude = (const char*[]){"navmesh"}, .exclude_count = 1}},
    {"dive_level", .file = "levels/dive_level.glb"},
    {"zdm2", .file = "levels/zdm2.glb"},
    {"truck_town", .file = "levels/truck_town/town_model.gltf"},
    {"cloverleaf", "levels/cloverleaf.obj", .options = {.scale = 0.0254, .up = WEND_UP_Z}},
    {"lq_e0m1", .file = "quake/lq_e0m1.map"},
    {"lq_e0m2", .file = "quake/lq_e0m2.map"},
    {"old-start", .file = "quake/old-start.map"},
    {"8room_000", "tiles/8room_000.map", .radius = 0.25F},
    {"Berlin_0_256", "tiles/Berlin_0_256.map", .radius = 0.25F},
    {"Milan_1_1024", "tiles/Milan_1_1024.map", .radius = 0.25F},
    {"maze512-2-5", "tiles/maze512-2-5.map", .radius = 0.25F},
    {"raylib_cubicmap", "images/raylib_cubicmap.png", .options = {.size = {3, 3, 3}}},
    {"raylib_heightmap", "images/raylib_heightmap.png", .options = {.size = {128, 16, 128}}},
    {"winding_valley", "images/winding_valley_heightmap.png", .options = {.size = {1000, 25, 1000}}},
};

typedef struct Rivals {
    Survey survey;
    wend_navgrid* navgrid;
    wend_search* search;
    const Recast* recast;
    Navmesh* navmesh;
    NavmeshQuery* query;
} Rivals;

static Rivals bake_rivals(const Bench* bench, const Site* site, float radius) {
    Rivals rivals = {.recast = bench->peers->recast};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = radius > 0 ? radius : def.body.radius;
    def.jobs = bench->two_threads;
    wend_error error;
    require(wend_navgrid_bake(site->level, &def, &rivals.navgrid, &error), &error);
    require(wend_search_create(NULL, &rivals.search, &error), &error);
    const float cell = wend_navgrid_get_info(rivals.navgrid).cell;
    rivals.survey = (Survey){site->level, def.body, cell};

    const wend_bounds bounds = site->soup.bounds;
    const bool tiled = bounds.max.x - bounds.min.x > largest_solo || bounds.max.z - bounds.min.z > largest_solo;
    NavmeshDef wider = {&site->soup, def.body, cell, tiled, .jobs = bench->two_threads};
    wider.body.radius += cell / 2; // Recast rounds this up to a whole cell on each side
    rivals.navmesh = rivals.recast->bake(&wider);
    rivals.query = rivals.recast->create_query(rivals.navmesh, BUFFERS_AMPLE);
    return rivals;
}

static void free_rivals(Rivals* rivals) {
    rivals->recast->destroy_query(rivals->query);
    rivals->recast->destroy(rivals->navmesh);
    wend_search_destroy(rivals->search);
    wend_navgrid_destroy(rivals->navgrid);
}

// As a path's end snaps, from the real ground.
static bool find_place(const Rivals* rivals, wend_vec3 point, wend_place* place) {
    return wend_navgrid_nearest(rivals->navgrid, survey_settle(&rivals->survey, point), 1, place);
}

static bool wend_connects(const Rivals* rivals, Ends ends) {
    wend_place from;
    wend_place to;
    if (!find_place(rivals, ends.from, &from) || !find_place(rivals, ends.to, &to)) {
        return false;
    }
    wend_error error;
    wend_path path;
    require(wend_search_path(rivals->search, rivals->navgrid, from.position, to.position, NULL, &path, &error), &error);
    return path.status == WEND_PATH_OK;
}

// The last point that is over the start's part, or the first if none is.
static uint32_t find_exit(const Rivals* rivals, Polyline path) {
    wend_place start;
    if (!find_place(rivals, path.points[0], &start)) {
        return 0;
    }
    uint32_t i = path.count - 1;
    for (wend_place place; i > 0; i--) {
        if (wend_navgrid_ground(rivals->navgrid, path.points[i], height_reach, &place) && place.part == start.part) {
            break;
        }
    }
    return i;
}

// The stretch of Detour's path from where it leaves the start's part for good to where it is on the navgrid again.
// Only this is surveyed, so that a flaw elsewhere on the path excuses nothing.
static Polyline find_break(const Rivals* rivals, Polyline path) {
    const uint32_t exit = find_exit(rivals, path);
    uint32_t end = exit + 1;
    for (wend_place place; end < path.count && end < exit + MOST_SAMPLES; end++) {
        if (wend_navgrid_ground(rivals->navgrid, path.points[end], height_reach, &place)) {
            break;
        }
    }
    const uint32_t first = exit > MARGIN_SAMPLES ? exit - MARGIN_SAMPLES : 0;
    end = end + MARGIN_SAMPLES < path.count ? end + MARGIN_SAMPLES : path.count;
    return (Polyline){path.points + first, end - first};
}

static Finding explain(const Rivals* rivals, Ends ends) {
    wend_place place;
    if (!find_place(rivals, ends.to, &place)) { // it is that end which needs explaining
        ends = (Ends){ends.to, ends.from};
    }
    const Polyline path = rivals->recast->find_draped_path(rivals->query, ends.from, ends.to, sample_spacing);
    if (path.count == 0) {
        return survey_line(&rivals->survey, (Polyline){&ends.from, 1});
    }
    const Polyline stretch = find_break(rivals, path);
    Finding finding = survey_line(&rivals->survey, stretch);
    if (finding.cause == CAUSE_NONE) {
        finding.place = stretch.points[stretch.count / 2];
    }
    return finding;
}

static Tally check_level(const Bench* bench, const Sample* sample, const Site* site, uint32_t count) {
    progress("Connecting: %s", sample->name);
    Rivals rivals = bake_rivals(bench, site, sample->radius);
    Tally tally = {sample->name, count, .clusters = allocate(count, sizeof(Cluster))};
    Ends* pairs = allocate(count, sizeof *pairs);
    rivals.recast->draw_connected_pairs(rivals.query, bench->seed, pairs, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!wend_connects(&rivals, pairs[i])) {
            tally_add(&tally, explain(&rivals, pairs[i]), pairs[i]);
        }
    }
    free(pairs);
    free_rivals(&rivals);
    return tally;
}

bool check_connectivity(const Bench* bench, uint32_t pair_count, bool json) {
    if (!bench->peers->recast) {
        die(EXIT_TROUBLE, "--connectivity needs Recast; scripts/deps.sh bench installs it");
    }
    const char* names[COUNT_OF(samples)];
    for (uint32_t i = 0; i < COUNT_OF(samples); i++) {
        names[i] = samples[i].name;
    }
    bench_require_picks(bench, names, COUNT_OF(samples));
    Tally tallies[COUNT_OF(samples)];
    uint32_t count = 0;
    for (const Sample* sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        Site site;
        if (bench_wants(bench, "%s", sample->name) && (sample->quick || !bench->quick) &&
            site_read(bench->data, sample->file, &sample->options, &site)) {
            tallies[count++] = check_level(bench, sample, &site, pair_count);
            site_free(&site);
        }
    }
    if (count == 0) {
        die(EXIT_TROUBLE, "no level was checked");
    }
    (json ? tallies_print_json : tallies_print)(tallies, count);
    bool explained = true;
    for (uint32_t i = 0; i < count; i++) {
        explained = explained && tallies[i].exceptions[CAUSE_NONE] == 0;
        free(tallies[i].clusters);
    }
    return explained;
}
