#include "level_file/units.h"

#include "level_file/import.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Sums over a file's triangles, as placed: in what should be metres, with what should be Y up.
typedef struct Survey {
    double size[3];   // Of the bounds.
    double facing[3]; // Square metres that are within 25 degrees of square to each axis.
    double count;
    double coarse_count;              // Triangles with no edge under 2 m.
    double wall_area, tall_wall_area; // Of all upright triangles, and of the upright ones over 50 m tall.
} Survey;

static double edge_length(const float* a, const float* b) {
    return hypot(hypot((double)a[0] - b[0], (double)a[1] - b[1]), (double)a[2] - b[2]);
}

static void survey_triangle(Survey* survey, const float* a, const float* b, const float* c) {
    double normal[3];
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        normal[i] = fabs(((double)b[j] - a[j]) * (c[k] - a[k]) - ((double)b[k] - a[k]) * (c[j] - a[j])) / 2;
    }
    const double area = hypot(hypot(normal[0], normal[1]), normal[2]);
    if (area == 0) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        survey->facing[i] += normal[i] > 0.9 * area ? area : 0;
    }
    const double shortest = fmin(edge_length(a, b), fmin(edge_length(b, c), edge_length(c, a)));
    survey->count++;
    survey->coarse_count += shortest >= 2;
    if (normal[1] < 0.1 * area) {
        const float height = fmaxf(a[1], fmaxf(b[1], c[1])) - fminf(a[1], fminf(b[1], c[1]));
        survey->wall_area += area;
        survey->tall_wall_area += height > 50 ? area : 0;
    }
}

static Survey survey_file(const wend_level_file* file) {
    Survey survey = {0};
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    // A map's few curved patches say nothing of its proportions.
    for (uint32_t m = 0; m < wend_level_file_get_mesh_count(file) && file->solids.size == 0; m++) {
        const wend_mesh* mesh = &wend_level_file_get_mesh(file, m)->mesh;
        const uint32_t* indices = mesh->indices32;
        for (uint32_t i = 0; i < mesh->index_count; i += 3) {
            survey_triangle(&survey, mesh->vertices + 3 * (size_t)indices[i],
                            mesh->vertices + 3 * (size_t)indices[i + 1], mesh->vertices + 3 * (size_t)indices[i + 2]);
        }
        for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++) {
            low[i % 3] = fmin(low[i % 3], mesh->vertices[i]);
            high[i % 3] = fmax(high[i % 3], mesh->vertices[i]);
            survey.size[i % 3] = high[i % 3] - low[i % 3];
        }
    }
    return survey;
}

static double widest(const Survey* survey) {
    return fmax(survey->size[0], fmax(survey->size[1], survey->size[2]));
}

// Levels are wider than they are tall, and have about as much floor as any one way of wall, or more. A tower is thin
// both ways and a corridor is low, so neither passes for this.
static bool looks_on_its_side(const Survey* survey) {
    const double thinness = fmin(survey->size[0], survey->size[1]) / (survey->size[1] > 15 ? 1.5 : 3);
    return survey->size[2] < thinness && survey->facing[2] > 0.9 * survey->facing[1];
}

// Size alone does not prove a wrong unit, since terrain is large too. The signs are that no triangle is small, and that
// the walls tower.
static bool looks_too_large(const Survey* survey) {
    return widest(survey) > 250 && survey->coarse_count > survey->count / 2 &&
           survey->tall_wall_area > survey->wall_area / 2;
}

static void advise(UnitAdvice* advice, const char* format, ...) PRINTF_LIKE(2);

static void advise(UnitAdvice* advice, const char* format, ...) {
    const size_t length = strlen(advice->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(advice->text + length, sizeof advice->text - length, format, arguments);
    va_end(arguments);
}

static const char* other_up(const wend_level_file* file) {
    return file != NULL && file->options.up == WEND_UP_Z ? "y" : "z";
}

UnitAdvice wend__io_advise_before_bake(const wend_level_file* file, const wend_level_options* asked) {
    const double long_bake = 1e6; // Square metres in plan, whichever way is up.
    const Survey survey = survey_file(file);
    const bool on_side = asked->up == WEND_UP_DEFAULT && looks_on_its_side(&survey);
    const bool too_large = asked->scale == 0 && looks_too_large(&survey);
    UnitAdvice advice = {.refuses = too_large && survey.size[0] * fmax(survey.size[1], survey.size[2]) > long_bake};
    if (on_side || too_large) {
        advise(&advice, "is %.1f by %.1f m and %.1f m tall", survey.size[0], survey.size[2], survey.size[1]);
    }
    if (on_side) {
        advise(&advice, "; it seems to lie on its side, so try --up %s", other_up(file));
    }
    if (too_large) {
        advise(&advice, "; it does not seem to be in metres, so try --scale 0.01 for centimetres or --scale 0.0254 for "
                        "inches, or give --scale 1 if it is right");
    }
    return advice;
}

// A model of a building, and not just a small room: it has floors that the body cannot get into, or is all detail.
static bool looks_miniature(const Survey* survey, const wend_navgrid_info* info) {
    const double bodies_across = fmax(survey->size[0], survey->size[2]) / info->body.height;
    return (bodies_across < 8 && survey->count > 100 && info->area < survey->facing[1] / 10) ||
           (bodies_across < 3 && survey->count > 1000);
}

UnitAdvice wend__io_advise_after_bake(const wend_level_file* file, const wend_level_options* asked,
                                      const wend_navgrid* navgrid) {
    const wend_navgrid_info info = wend_navgrid_get_info(navgrid);
    const wend_bounds bounds = wend_level_get_info(wend_navgrid_get_level(navgrid)).bounds;
    const Survey survey = survey_file(file);
    UnitAdvice advice = {0};
    if (info.area == 0) {
        advise(&advice, "nothing is walkable");
    } else if (asked->scale == 0 && looks_miniature(&survey, &info)) {
        advise(&advice, "only %.3g square metres are walkable", info.area);
    } else {
        return advice;
    }
    advise(&advice, " in a level of %.2f by %.2f m that is %.2f m tall", bounds.max.x - bounds.min.x,
           bounds.max.z - bounds.min.z, bounds.max.y - bounds.min.y);
    if (looks_on_its_side(&survey)) {
        advise(&advice, "; it seems to lie on its side, so try --up %s", other_up(file));
    } else if (info.area != 0) {
        advise(&advice, "; it seems to be a miniature, so try a larger --scale, such as 10, or a smaller body");
    } else if (file != NULL) {
        advise(&advice, "; check --scale and --up, and the body's --radius, --height and --slope");
    } else {
        advise(&advice, "; check the body's --radius, --height and --slope");
    }
    return advice;
}
