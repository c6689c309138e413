// Random connected pairs, for two bodies, against the audit.
#include "levels/samples.h"

#include <stdio.h>

const char promise_table_head[] = "| Level | Flags | Body | Area, m² | Parts | Pairs | Walked, km | Faults |\n"
                                  "|---|---|---|--:|--:|--:|--:|--:|\n";

static const struct {
    const char* name;
    wend_body body;
} bodies[] = {
    {"person", {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F}},
    {"cart", {.radius = 0.55F, .height = 1.4F, .step = 0.3F, .slope = 35, .ground_tolerance = 0.05F}},
};

enum {
    MOST_TRIES = 100000
};

typedef struct Trial {
    const Sample* sample;
    const wend_navgrid* navgrid;
    uint64_t seed;
    uint32_t* visits; // pairs so far, by part
    double walked;    // metres
    uint32_t faults;
} Trial;

static bool place_is_telling(const Trial* trial, wend_vec3 place) {
    return sample_place_is_telling(trial->sample, wend_navgrid_get_level(trial->navgrid), place);
}

static void draw_pair(Trial* trial, wend_place* from, wend_place* to) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        assert_true(wend_navgrid_random(trial->navgrid, &trial->seed, from));
        if (place_is_telling(trial, from->position)) {
            do {
                assert_true(wend_navgrid_random_reachable(trial->navgrid, from->position, &trial->seed, to));
            } while (!place_is_telling(trial, to->position) && ++tries < MOST_TRIES);
            return;
        }
    }
    fail_msg("no pair can be drawn");
}

// Every other pair is the one of several whose part has had fewest, so that interiors count beside wide roofs.
static void choose_pair(Trial* trial, int number, wend_place* from, wend_place* to) {
    draw_pair(trial, from, to);
    for (int i = 0; i < 16 && number % 2 == 1; i++) {
        wend_place other[2] = {0};
        draw_pair(trial, &other[0], &other[1]);
        if (trial->visits[other[0].part] < trial->visits[from->part]) {
            *from = other[0];
            *to = other[1];
        }
    }
    trial->visits[from->part]++;
}

static void audit_pair(Trial* trial, int number, wend_search* search, const wend_body* body) {
    wend_place from = {0};
    wend_place to = {0};
    wend_path path;
    choose_pair(trial, number, &from, &to);
    assert_ok(wend_search_path(search, trial->navgrid, from.position, to.position, NULL, &path, &last_error));
    assert_string_equal(wend_path_status_name(path.status), "ok");
    wend_fault fault;
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(wend_navgrid_get_level(trial->navgrid), body, path.waypoints, path.waypoint_count,
                                  &fault, 1, &count, &last_error));
    if (count > 0 && trial->faults < 10) {
        const wend_vec3 a = from.position;
        const wend_vec3 b = to.position;
        print_error("radius %g, --from %.9g,%.9g,%.9g --to %.9g,%.9g,%.9g: %s by %g at (%.3f, %.3f, %.3f)\n",
                    body->radius, a.x, a.y, a.z, b.x, b.y, b.z, wend_fault_kind_name(fault.kind), fault.amount,
                    fault.position.x, fault.position.y, fault.position.z);
    }
    trial->faults += count;
    trial->walked += path.length;
}

void random_paths_keep_the_promise(void** state) {
    const Sample* sample = *state;
    const int pairs = full_run ? 2000 : 25;
    uint32_t faults = 0;
    for (uint32_t i = 0; i < COUNT_OF(bodies); i++) {
        wend_scene* scene = sample_bake(sample, bodies[i].body);
        Trial trial = {.sample = sample, .navgrid = wend_scene_get_body(scene, 0)->navgrid, .seed = 1};
        const wend_navgrid_info info = wend_navgrid_get_info(trial.navgrid);
        trial.visits = test_calloc(info.part_count + 1, sizeof *trial.visits);
        wend_search* search = NULL;
        assert_ok(wend_search_create(NULL, &search, &last_error));
        for (int pair = 0; pair < pairs; pair++) {
            audit_pair(&trial, pair, search, &info.body);
        }
        if (full_run) {
            const char* tick = sample->flags != NULL ? "`" : "";
            print_message("| %s | %s%s%s | %s | %.0f | %u | %d | %.0f | %u |\n", sample->file, tick,
                          sample->flags != NULL ? sample->flags : "", tick, bodies[i].name, info.area, info.part_count,
                          pairs, trial.walked / 1000, trial.faults);
        }
        faults += trial.faults;
        test_free(trial.visits);
        wend_search_destroy(search);
        wend_scene_destroy(scene);
    }
    assert_int_equal(faults, 0);
}
