// The published queries of the Moving AI grids, between the middles of tiles, against their optimal 8-way lengths.
#include "levels/samples.h"

#include <stdio.h>
#include <stdlib.h>

const char queries_table_head[] =
    "| Map | Queries | Found | Mean, m | Published mean, m | Most over, m | Over 5% + 1 m |\n"
    "|---|--:|--:|--:|--:|--:|--:|\n";

typedef struct Published {
    wend_vec3 from, to;
    double length;
} Published;

// A line is a bucket, the map's name, its width and height, the start's column and row, the goal's, and the length.
static Published read_query(char* line) {
    char* field = strchr(strchr(line, '\t') + 1, '\t');
    double values[7];
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = strtod(field, &field);
    }
    return (Published){xyz(values[2] + 0.5, 0, values[3] + 0.5), xyz(values[4] + 0.5, 0, values[5] + 0.5), values[6]};
}

typedef struct Tally {
    uint32_t queries, found, too_long;
    double length, published; // metres, in all
    double most_over;
} Tally;

static void tally_query(Tally* tally, wend_search* search, const wend_navgrid* navgrid, Published query) {
    wend_path path;
    assert_ok(wend_search_path(search, navgrid, query.from, query.to, NULL, &path, &last_error));
    const bool too_long = path.length > 1.05 * query.length + 1;
    if ((path.status != WEND_PATH_OK || too_long) && tally->queries - tally->found + tally->too_long < 10) {
        print_error("--from %g,0,%g --to %g,0,%g: %s, %.2f m against %.2f m\n", query.from.x, query.from.z, query.to.x,
                    query.to.z, wend_path_status_name(path.status), path.length, query.length);
    }
    tally->queries++;
    tally->found += path.status == WEND_PATH_OK;
    tally->too_long += too_long;
    tally->length += path.length;
    tally->published += query.length;
    tally->most_over = fmax(tally->most_over, path.length - query.length);
}

void published_queries_are_found_and_short(void** state) {
    const Sample* sample = *state;
    char name[256];
    (void)snprintf(name, sizeof name, "%s.scen", sample->file);
    wend_body body = wend_body_default();
    body.radius = 0.25F;
    wend_scene* scene = sample_bake(sample, body);
    char* text = read_file(sample_path(name));
    wend_search* search = NULL;
    assert_ok(wend_search_create(NULL, &search, &last_error));
    Tally tally = {0};
    for (char* end = strchr(text, '\n'); end != NULL && strchr(end, '\t') != NULL; end = strchr(end + 1, '\n')) {
        tally_query(&tally, search, wend_scene_get_body(scene, 0)->navgrid, read_query(end));
    }
    wend_search_destroy(search);
    wend_scene_destroy(scene);
    free(text);
    if (full_run) {
        print_message("| %s | %u | %u | %.1f | %.1f | %.2f | %u |\n", sample->file, tally.queries, tally.found,
                      tally.length / tally.queries, tally.published / tally.queries, tally.most_over, tally.too_long);
    }
    assert_true(tally.queries > 0);
    assert_int_equal(tally.found, tally.queries);
    assert_int_equal(tally.too_long, 0);
    assert_between(tally.length, 0, tally.published);
}
