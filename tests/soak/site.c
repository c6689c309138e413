#include "soak/site.h"

#include "levels/samples.h"
#include "support/castle.h"
#include "support/streamed.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char usual_sites[] = "castle,village,ditch,nav_test,dungeon,undulating,tower-big,dive_level,zdm2,town_model,"
                           "cloverleaf,lq_e0m1,lq_e0m2,old-start";

static const struct {
    const char* name;
    Layout* layout;
    Pose pose;
} generated[] = {
    {"castle", add_castle, {17, {3.31F, 1.2F, -7.13F}}},
    {"village", add_village, {0, {0, 0, 0}}},
    {"ditch", add_ditch, {118.3, {230.4F, 30.03F, -180.2F}}},
};

static void site_bake(Site* site, wend_vec3 centre, float focus) {
    assert_ok(wend_level_build(site->level, &last_error));
    site->bounds = wend_level_get_info(site->level).bounds;
    wend_navgrid_def def = wend_navgrid_def_default();
    def.bounds = (wend_bounds){plus(centre, xyz(-focus, 0, -focus)), plus(centre, xyz(focus, 0, focus))};
    def.tables = WEND_TABLES_ALWAYS;
    assert_ok(wend_navgrid_bake(site->level, &def, &site->navgrids[0], &last_error));
    def.body = (wend_body){
        .radius = 0.55F, .height = 1.4F, .step = 0.3F, .slope = 35, .ground_tolerance = 0.05F, .drop = 1.8F};
    assert_ok(wend_navgrid_bake(site->level, &def, &site->navgrids[1], &last_error));

    wend_directory_def cut = wend_directory_def_default();
    cut.level = site->level;
    cut.bodies = (wend_body[]){wend_body_default(), def.body};
    cut.body_count = BODIES;
    cut.sector_size = 1;
    assert_ok(wend_directory_create(&cut, &site->directory, &last_error));
    site->sectors = calloc(wend_directory_get_info(site->directory).sector_count, sizeof(wend_sector*));
}

static void site_describe(Site* site, const Site* source, Pose pose) {
    if (source->layout != NULL) {
        scene_begin(&site->scene, pose);
        source->layout(&site->scene);
        site->level = site->scene.level;
    } else {
        assert_ok(wend_level_create(NULL, &site->level, &last_error));
        assert_ok(wend_level_add_file(site->level, source->file, 1, &last_error));
    }
}

void site_patch(Site* site, const Site* original, const wend_box* box, wend_vec3 centre, float metres) {
    *site = (Site){0};
    site_describe(site, original, original->scene.pose);
    assert_ok(wend_level_add_box(site->level, box, &last_error));
    site_bake(site, centre, metres);
}

wend_sector* site_sector(const Site* site, uint32_t index) {
    if (site->sectors[index] == NULL) {
        assert_ok(wend_sector_bake(site->directory, index, site->level, &site->sectors[index], &last_error));
        assert_sector_can_be_stored(site->directory, site->sectors[index]);
    }
    return site->sectors[index];
}

static SiteStatus site_read(Site* site, const Sample* sample) {
    const char* folder = getenv("WEND_DATA");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder != NULL ? folder : WEND_DATA, sample->file);
    if (access(path, R_OK) != 0) {
        printf("skipping: WEND_DATA has no %s\n", sample->file);
        return SITE_MISSING;
    }
    wend_level_file_def def = wend_level_file_def_default();
    def.path = path;
    def.options = sample->options;
    assert_ok(wend_level_file_read(&def, &site->file, &last_error));
    site_describe(site, site, (Pose){0});
    site_bake(site, xyz(0, 0, 0), sample->focus);
    return SITE_OPEN;
}

SiteStatus site_open(Site* site, const char* name) {
    *site = (Site){0};
    (void)snprintf(site->name, sizeof site->name, "%s", name);
    for (uint32_t i = 0; i < COUNT_OF(generated); i++) {
        if (strcmp(name, generated[i].name) == 0) {
            site->layout = generated[i].layout;
            site_describe(site, site, generated[i].pose);
            site_bake(site, xyz(0, 0, 0), 0);
            return SITE_OPEN;
        }
    }
    for (uint32_t i = 0; i < SAMPLE_LEVELS; i++) {
        const char* file = strrchr(sample_levels[i].file, '/') + 1;
        if (strcspn(file, ".") == strlen(name) && strncmp(file, name, strlen(name)) == 0) {
            return site_read(site, &sample_levels[i]);
        }
    }
    return SITE_UNKNOWN;
}

void site_close(Site* site) {
    for (uint32_t i = 0; i < BODIES; i++) {
        wend_navgrid_destroy(site->navgrids[i]);
    }
    for (uint32_t i = 0; i < wend_directory_get_info(site->directory).sector_count; i++) {
        wend_sector_destroy(site->sectors[i]);
    }
    free(site->sectors);
    wend_directory_destroy(site->directory);
    wend_level_file_destroy(site->file);
    wend_level_destroy(site->level);
}
