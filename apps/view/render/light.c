#include "view/render/light.h"

// The block of the same name in common.glsl, which says what each is.
typedef struct Frame {
    mat4s projection, sun_matrix, sky_matrix;
    vec3s eye;
    float cut;
    vec3s right;
    float focal_length;
    vec3s up;
    float haze_distance;
    vec3s forward;
    float body_height;
    vec3s sun;
    float sun_texel;
    vec2s viewport;
    float near;
    float night;
    vec3s sun_color;
} Frame;

enum {
    MIN_SUN_TEXELS = 1024,
    MAX_SUN_TEXELS = 4096,
};

static DepthMap depth_map_create(GLenum unit) {
    DepthMap map = {.texture = texture_create(GL_TEXTURE_2D, unit)};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &map.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return map;
}

void light_create(Light* light) {
    *light = (Light){.sun = depth_map_create(UNIT_SUN), .sky = depth_map_create(UNIT_SKY), .stale = true};
    glGenBuffers(1, &light->frame_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BINDING, light->frame_buffer);
}

static void depth_map_resize(DepthMap* map, GLenum unit, GLsizei size) {
    map->size = size;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
}

// A small picture has no use for large maps, which a software driver is slow to fill.
static void fit_maps(Light* light, const View* view) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    GLsizei size = MIN_SUN_TEXELS;
    while ((float)size < 3 * fmaxf(view->width, view->height) && size < MAX_SUN_TEXELS && size < most) {
        size *= 2;
    }
    if (size != light->sun.size) {
        depth_map_resize(&light->sun, UNIT_SUN, size);
        depth_map_resize(&light->sky, UNIT_SKY, size / 2);
        light->stale = true;
    }
}

static void depth_map_draw(DepthMap* map, const Light* light, const LevelPass* level_pass, vec3s toward_light) {
    const float radius = light->radius;
    map->matrix = glms_mat4_mul(glms_ortho(-radius, radius, -radius, radius, -2 * radius, 2 * radius),
                                glms_look(glms_vec3_zero(), glms_vec3_negate(toward_light), xyz(0, 0, -1)));
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->size, map->size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP); // What is nearer the light than the map reaches still casts a shadow.
    level_pass_draw_depth(level_pass, map->matrix.raw[0], light->center.raw);
    glDisable(GL_DEPTH_CLAMP);
}

// Moves the lit area in coarse steps, or not at all if the whole level fits. Returns whether anything changed.
static bool choose_area(Light* light, const Sim* sim, const Camera* camera, float cut) {
    float radius = exp2f(ceilf(log2f(fmaxf(1.2F * camera->distance, 16 * sim->body.height))));
    const float step = radius / 4;
    vec3s center = xyz(roundf(camera->target.x / step) * step, roundf(camera->target.y / step) * step,
                       roundf(camera->target.z / step) * step);
    if (sim->level != NULL) {
        const wend_bounds bounds = wend_level_get_info(sim->level).bounds;
        const float whole = 0.55F * bounds_diagonal(bounds);
        if (whole > 0 && whole < 1.5F * radius) {
            radius = whole;
            center = bounds_center(bounds);
        }
    }
    const bool changed =
        light->stale || radius != light->radius || cut != light->cut || !glms_vec3_eqv(center, light->center);
    light->stale = false;
    light->center = center;
    light->radius = radius;
    light->cut = cut;
    return changed;
}

static void send_frame(const Light* light, const Sim* sim, const Camera* camera, const View* view) {
    const mat4s from_eye = glms_translate_make(glms_vec3_sub(view->eye, light->center));
    const Frame frame = {
        .projection = view->projection,
        .sun_matrix = glms_mat4_mul(light->sun.matrix, from_eye),
        .sky_matrix = glms_mat4_mul(light->sky.matrix, from_eye),
        .eye = view->eye,
        .cut = fminf(light->cut, 4 * WEND_MAX_COORDINATE),
        .right = view->right,
        .focal_length = view->focal_length,
        .up = view->up,
        .haze_distance = 7 * camera->distance + 120 * sim->body.height,
        .forward = view->forward,
        .body_height = sim->body.height,
        .sun = light->daylight.toward,
        .sun_texel = 2 * light->radius / (float)light->sun.size,
        .viewport = {{view->width, view->height}},
        .near = view->near,
        .night = light->daylight.night,
        .sun_color = light->daylight.color,
    };
    glBindBuffer(GL_UNIFORM_BUFFER, light->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
}

void light_update(Light* light, const LevelPass* level_pass, const Sim* sim, const Camera* camera, const View* view,
                  float cut) {
    fit_maps(light, view);
    const Daylight daylight = daylight_of(sim);
    const bool sun_moved = !glms_vec3_eqv(daylight.toward, light->daylight.toward);
    const bool area_changed = choose_area(light, sim, camera, cut);
    light->daylight = daylight;
    if (area_changed || sun_moved) {
        send_frame(light, sim, camera, view); // The depth shader needs the cut.
        depth_map_draw(&light->sun, light, level_pass, daylight.toward);
    }
    if (area_changed) {
        depth_map_draw(&light->sky, light, level_pass, WORLD_UP);
    }
    send_frame(light, sim, camera, view);
}
