#include "view/camera/pick.h"

static const float SLACK_PIXELS = 4;
static const float PASSING_STRIDE = 0.05F; // Metres.

// The part of a pixel's ray that can be seen, in metres from the eye.
typedef struct Sight {
    vec3s eye, direction;
    float start, end;
} Sight;

static Sight sight_through(const Sim* sim, const View* view, float cut, vec2s pixel) {
    Sight sight = {view->eye, view_ray(view, pixel), view->near, 0};
    const wend_level* level = sim_level_now(sim);
    if (level == NULL || (view->eye.y > cut && sight.direction.y >= 0)) {
        return sight;
    }
    const wend_bounds bounds = wend_level_get_info(level).bounds;
    sight.end = glms_vec3_distance(view->eye, bounds_center(bounds)) + bounds_diagonal(bounds);
    if (view->eye.y > cut) {
        sight.start = (cut - view->eye.y) / sight.direction.y;
    } else if (sight.direction.y > 0) {
        sight.end = fminf(sight.end, (cut - view->eye.y) / sight.direction.y);
    }
    return sight;
}

// Ends the sight at what it meets. It passes through what has been demolished.
static Pick pick_level(const Sim* sim, const wend_level* level, Sight* sight) {
    const wend_body* body = &sim->body;
    wend_hit hit;
    float start = sight->start;
    do {
        if (sight->end <= start ||
            !wend_level_cast_ray(level, to_wend(along(sight->eye, sight->direction, start)),
                                 to_wend(along(sight->eye, sight->direction, sight->end)), &hit)) {
            return (Pick){0};
        }
        start = glm_lerp(start, sight->end, hit.fraction) + PASSING_STRIDE;
    } while (level == sim->level && sim_has_demolished(sim, hit.id));
    sight->end = start - PASSING_STRIDE;
    return (Pick){
        .on_level = true, .on_ground = hit.normal.y >= cosf(glm_rad(body->slope)), .point = hit.point, .id = hit.id};
}

// Cuts a sight down to what lies within `slack` of a box. Where nothing does, it ends before it starts.
static Sight sight_within(Sight sight, wend_bounds bounds, float slack) {
    const vec3s low = glms_vec3_sub(glms_vec3_subs(from_wend(bounds.min), slack), sight.eye);
    const vec3s high = glms_vec3_sub(glms_vec3_adds(from_wend(bounds.max), slack), sight.eye);
    for (int axis = 0; axis < 3; axis++) {
        const float rate = copysignf(fmaxf(fabsf(sight.direction.raw[axis]), 1e-9F), sight.direction.raw[axis]);
        sight.start = fmaxf(sight.start, fminf(low.raw[axis] / rate, high.raw[axis] / rate));
        sight.end = fminf(sight.end, fmaxf(low.raw[axis] / rate, high.raw[axis] / rate));
    }
    return sight;
}

// A door is thin, so it is taken by its bounds and some pixels round them. An obstacle must be what the sight ends on.
// Of several, the smallest is the hardest to point at in any other way.
static Prop pick_prop(const wend_world* world, const View* view, Sight sight, bool ends_on_prop) {
    const Props props = props_list(world);
    Prop best = {0};
    float best_size = INFINITY;
    PropInfo info;
    for (uint32_t i = 0; i < props.count && prop_get_info(world, props.items[i], &info); i++) {
        const float distance = glms_vec3_distance(view->eye, bounds_center(info.bounds));
        const Sight inside = sight_within(sight, info.bounds, SLACK_PIXELS * distance / view->focal_length);
        const bool counts = props.items[i].door.id != 0 || (ends_on_prop && inside.end == sight.end);
        if (inside.start < inside.end && counts && bounds_diagonal(info.bounds) < best_size) {
            best = props.items[i];
            best_size = bounds_diagonal(info.bounds);
        }
    }
    free(props.items);
    return best;
}

Pick pick_bare_level(const Sim* sim, const View* view, float cut, vec2s pixel) {
    Sight sight = sight_through(sim, view, cut, pixel);
    return pick_level(sim, sim->level, &sight);
}

Pick pick_level_and_props(const Sim* sim, const View* view, float cut, vec2s pixel) {
    Sight sight = sight_through(sim, view, cut, pixel);
    Sight bare = sight;
    Pick pick = pick_level(sim, sim_level_now(sim), &sight);
    pick_level(sim, sim->level, &bare);
    pick.prop = pick_prop(sim->world, view, sight, sight.end < bare.end - 1e-3F);
    return pick;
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

Pick pick_at(const Sim* sim, const Crowd* crowd, const View* view, float cut, vec2s pixel) {
    Pick pick = pick_level_and_props(sim, view, cut, pixel);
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
