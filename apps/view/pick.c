#include "view/pick.h"

static const float SLACK_PIXELS = 4;

static bool pick_level(const wend_level* level, const View* view, float cut, vec3s ray, wend_vec3* point) {
    if (level == NULL || (view->eye.y > cut && ray.y >= 0)) {
        return false;
    }
    const wend_bounds bounds = wend_level_get_info(level).bounds;
    const float start = view->eye.y > cut ? (cut - view->eye.y) / ray.y : view->near;
    const float end = glms_vec3_distance(view->eye, bounds_center(bounds)) + bounds_diagonal(bounds);
    wend_hit hit;
    if (end <= start ||
        !wend_level_cast_ray(level, to_wend(along(view->eye, ray, start)), to_wend(along(view->eye, ray, end)), &hit)) {
        return false;
    }
    *point = hit.point;
    return hit.point.y <= cut;
}

// Whether a pixel is on the sprite of someone who stands `depth` ahead.
static bool covers(const View* view, vec3s feet, float height, float depth, vec2s pixel) {
    vec2s base;
    if (!view_project(view, feet, &base)) {
        return false;
    }
    const float pixels = height * view->focal_length / depth;
    return fabsf(pixel.x - base.x) < 0.2F * pixels + SLACK_PIXELS && pixel.y < base.y + SLACK_PIXELS &&
           pixel.y > base.y - pixels - SLACK_PIXELS;
}

Pick pick_at(const Stage* stage, const Crowd* crowd, const View* view, float cut, vec2s pixel) {
    Pick pick = {0};
    pick.on_level = pick_level(stage->level, view, cut, view_ray(view, pixel), &pick.point);
    const float level_depth =
        pick.on_level ? glms_vec3_dot(glms_vec3_sub(from_wend(pick.point), view->eye), view->forward) : INFINITY;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < crowd->positions.count; i++) {
        const vec3s feet = from_wend(crowd->positions.items[i]);
        const Look look = crowd->looks.items[i];
        const float depth = glms_vec3_dot(glms_vec3_sub(feet, view->eye), view->forward);
        if (depth < nearest && depth < level_depth + look.height / 2 && feet.y < cut &&
            look.character != CHARACTER_PLAYER && covers(view, feet, look.height, depth, pixel)) {
            nearest = depth;
            pick.npc = crowd->entities.items[i];
        }
    }
    return pick;
}
