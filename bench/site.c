#include "site.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Only counts while the soup has no array.
static void take_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Soup* soup = context;
    for (uint32_t i = 0; soup->triangles && i < count; i++) {
        soup->triangles[soup->count + i] = (Triangle){triangles[i].a, triangles[i].b, triangles[i].c};
    }
    soup->count += count;
}

Soup soup_of_level(const wend_level* level) {
    Soup soup = {.bounds = wend_level_get_info(level).bounds};
    wend_debug_draw draw = wend_debug_draw_default();
    draw.layers = WEND_DEBUG_SHAPE_FACES;
    draw.triangles = take_triangles;
    draw.context = &soup;
    wend_debug_draw_level(&draw, level);
    soup.triangles = allocate(soup.count, sizeof *soup.triangles);
    soup.count = 0;
    wend_debug_draw_level(&draw, level);
    return soup;
}

Site site_of_town(Town town) {
    Site site = {.town = town};
    site.level = site.town_level = town_level(&site.town);
    site.soup = soup_of_level(site.level);
    return site;
}

static bool find_file(const char* data, const char* file, char path[PATH_MAX]) {
    (void)snprintf(path, PATH_MAX, "%s/%s", data, file);
    if (access(path, F_OK) != 0) {
        (void)fprintf(stderr, "Skipping %s, which is not there. WEND_DATA names the folder of levels.\n", path);
        return false;
    }
    return true;
}

bool site_read_queries(const char* data, const char* file, wend_queries** queries) {
    char path[PATH_MAX];
    if (!find_file(data, file, path)) {
        return false;
    }
    wend_error error;
    require(wend_queries_read(path, NULL, queries, &error), &error);
    if (wend_queries_get_count(*queries) == 0) {
        die(EXIT_TROUBLE, "%s has no queries", path);
    }
    return true;
}

bool site_read(const char* data, const char* file, const wend_level_options* options, Site* site) {
    char path[PATH_MAX];
    if (!find_file(data, file, path)) {
        return false;
    }
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    if (options) {
        def.level = *options;
    }
    *site = (Site){0};
    wend_error error;
    require(wend_scene_read(&def, &site->scene, &error), &error);
    require(wend_scene_build_level(site->scene, &error), &error);
    site->level = wend_scene_get_level(site->scene);
    site->soup = soup_of_level(site->level);
    return true;
}

void site_free(Site* site) {
    free(site->soup.triangles);
    wend_scene_destroy(site->scene);
    wend_level_destroy(site->town_level);
    town_free(&site->town);
    *site = (Site){0};
}

wend_level* site_rebuild_level(const Site* site) {
    if (site->town_level) {
        return town_level(&site->town);
    }
    const wend_mesh mesh = {.vertices = &site->soup.triangles->a.x, .vertex_count = 3 * site->soup.count};
    wend_error error;
    wend_level* level = NULL;
    require(wend_level_create(NULL, &level, &error), &error);
    require(wend_level_add_mesh(level, &mesh, &error), &error);
    require(wend_level_build(level, &error), &error);
    return level;
}
