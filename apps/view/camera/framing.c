#include "view/camera/framing.h"

#include "view/support/list.h"

enum {
    MAX_CORNERS = 20000, // Roughly. A sample of this size frames as well as the whole.
    FLOOR_SAMPLES = 4096,
    FIT_ROUNDS = 6,
    YAW_CHOICES = 4,
};

typedef LIST(wend_vec3) Points;

typedef struct CornerSample {
    Points points;
    uint32_t stride, seen;
    float cut;
} CornerSample;

static int compare_floats(const void* a, const void* b) {
    return (*(const float*)a > *(const float*)b) - (*(const float*)a < *(const float*)b);
}

static void sample_corners(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    CornerSample* sample = context;
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 corners[3] = {triangles[i].a, triangles[i].b, triangles[i].c};
        const bool taken = sample->seen++ % sample->stride == 0;
        for (int j = 0; j < 3 && taken; j++) {
            if (corners[j].y <= sample->cut) {
                LIST_PUSH(sample->points, corners[j]);
            }
        }
    }
}

static Points level_corners(const wend_level* level, float cut) {
    const wend_level_info info = wend_level_get_info(level);
    CornerSample sample = {.stride = 1 + 3 * (info.triangle_count + 12 * info.solid_count) / MAX_CORNERS, .cut = cut};
    wend_debug_draw draw = wend_debug_draw_default();
    draw.layers = WEND_DEBUG_SHAPE_FACES;
    draw.triangles = sample_corners;
    draw.context = &sample;
    wend_debug_draw_level(&draw, level);
    return sample.points;
}

// Corners gather where the detail is, and a vast ground plane or a sky box has only a few. This is the box that
// holds all but the outermost few along each axis.
static wend_bounds crowded_box(const Points* points) {
    float* values = allocate_zeroed(points->count, sizeof *values);
    vec3s low = glms_vec3_zero();
    vec3s high = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < points->count; i++) {
            values[i] = from_wend(points->items[i]).raw[axis];
        }
        qsort(values, points->count, sizeof *values, compare_floats);
        low.raw[axis] = values[points->count / 40];
        high.raw[axis] = values[points->count - 1 - points->count / 40];
    }
    free(values);
    return (wend_bounds){to_wend(low), to_wend(high)};
}

static void drop_outliers(Points* points) {
    const wend_bounds box = crowded_box(points);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        const vec3s point = from_wend(points->items[i]);
        const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(point, from_wend(box.min)), from_wend(box.max));
        if (glms_vec3_distance(point, nearest) <= 0.08F * bounds_diagonal(box)) {
            points->items[kept++] = points->items[i];
        }
    }
    points->count = kept;
}

static void add_stops(Points* points, const wend_scene* scene) {
    const wend_scene_route* route = NULL;
    for (uint32_t i = 0; (route = wend_scene_get_route(scene, i)) != NULL; i++) {
        for (uint32_t stop = 0; stop < route->def.stop_count; stop++) {
            LIST_PUSH(*points, route->def.stops[stop].position);
        }
    }
}

static Points points_of_interest(const Sim* sim, float cut) {
    Points points = sim->level != NULL ? level_corners(sim->level, cut) : (Points){0};
    if (points.count > 0) {
        drop_outliers(&points);
    }
    add_stops(&points, sim->scene);
    if (points.count == 0) {
        LIST_PUSH(points, (wend_vec3){0, 0, 0});
    }
    return points;
}

// Backs away until every point is in the picture, and slides to leave the same margin on opposite sides.
static void fit_once(Camera* camera, const Points* points, int width, int height, float least_distance) {
    const float fill = 0.9F;
    const View view = camera_view(camera, width, height);
    float distance = least_distance;
    for (uint32_t i = 0; i < points->count; i++) {
        const vec3s offset = glms_vec3_sub(from_wend(points->items[i]), camera->target);
        const float spread = fmaxf(fabsf(glms_vec3_dot(offset, view.right)) / view.width,
                                   fabsf(glms_vec3_dot(offset, view.up)) / view.height);
        distance = fmaxf(distance, 2 * spread * view.focal_length / fill - glms_vec3_dot(offset, view.forward));
    }
    camera->distance = distance;

    const View backed = camera_view(camera, width, height);
    vec2s low = {{view.width, view.height}};
    vec2s high = {{0, 0}};
    for (uint32_t i = 0; i < points->count; i++) {
        vec2s pixel;
        if (view_project(&backed, from_wend(points->items[i]), &pixel)) {
            low = glms_vec2_minv(low, pixel);
            high = glms_vec2_maxv(high, pixel);
        }
    }
    camera_pan(camera, &backed, (view.width - low.x - high.x) / 2, (view.height - low.y - high.y) / 2);
}

static Camera fitted(Camera camera, const Points* points, int width, int height, const wend_body* body) {
    for (int i = 0; i < FIT_ROUNDS; i++) {
        fit_once(&camera, points, width, height, 3 * body->height);
    }
    return camera;
}

void framing_fit(Camera* camera, const Sim* sim, const View* view, float cut, bool may_turn) {
    const int width = (int)view->width;
    const int height = (int)view->height;
    const Points points = points_of_interest(sim, cut);
    Camera trial = *camera;
    trial.target = bounds_center(crowded_box(&points));
    *camera = fitted(trial, &points, width, height, &sim->body);
    // A long level fills the picture best when it lies across it.
    for (int i = 1; may_turn && i < YAW_CHOICES; i++) {
        trial.yaw -= 35;
        const Camera turned = fitted(trial, &points, width, height, &sim->body);
        *camera = turned.distance < 0.9F * camera->distance ? turned : *camera;
    }
    free(points.items);
}

// Where the play is: at the stops or, in a scene without any, all over the navgrid.
static Points places_of_play(const Sim* sim) {
    Points places = {0};
    add_stops(&places, sim->scene);
    const int wanted = places.count == 0 ? FLOOR_SAMPLES : 0;
    uint64_t seed = 1;
    wend_place place;
    for (int i = 0; i < wanted && wend_navgrid_random(sim->navgrid, &seed, &place); i++) {
        LIST_PUSH(places, place.position);
    }
    return places;
}

float framing_cut(const Sim* sim) {
    if (sim->navgrid == NULL) {
        return INFINITY;
    }
    const float top = wend_level_get_info(sim->level).bounds.max.y;
    const Points places = places_of_play(sim);
    float* ceilings = allocate_zeroed(places.count + 1, sizeof *ceilings);
    size_t covered = 0;
    for (uint32_t i = 0; i < places.count; i++) {
        const wend_vec3 waist = to_wend(along(from_wend(places.items[i]), WORLD_UP, sim->body.height / 2));
        const wend_vec3 sky = {waist.x, fmaxf(top, waist.y) + 1, waist.z};
        wend_hit hit;
        if (wend_level_cast_ray(sim->level, waist, sky, &hit)) {
            ceilings[covered++] = fminf(hit.point.y - sim->body.radius / 4, waist.y + 2 * sim->body.height);
        }
    }
    qsort(ceilings, covered, sizeof *ceilings, compare_floats);
    // Less than half is enough, since a closed level's roof is as walkable as its floor.
    const float cut = covered > places.count * 2 / 5 ? ceilings[covered * 4 / 5] : INFINITY;
    free(ceilings);
    free(places.items);
    return cut;
}
