#include "view/camera/camera.h"

static const float MIN_DISTANCE = 0.02F;
static const float MAX_DISTANCE = 16.0F * WEND_MAX_COORDINATE;
static const float DEGREES_A_PIXEL = 0.3F;
static const float WIDE_FIELD_OF_VIEW = 60;

View camera_view(const Camera* camera, int width, int height) {
    const float yaw = glm_rad(camera->yaw);
    const float pitch = glm_rad(camera->pitch);
    const float distance = glm_clamp(camera->distance, MIN_DISTANCE, MAX_DISTANCE);
    const float field_of_view = glm_rad(camera->wide ? WIDE_FIELD_OF_VIEW : FIELD_OF_VIEW);
    View view = {
        .right = xyz(cosf(yaw), 0, -sinf(yaw)),
        .forward = xyz(-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)),
        .width = (float)width,
        .height = (float)height,
        .focal_length = (float)height / 2 / tanf(field_of_view / 2),
        // Depth is as precise as the near plane is far, so both planes follow the zoom.
        .near = distance / 32,
        .far = distance * 2000,
    };
    view.up = glms_vec3_cross(view.right, view.forward);
    view.eye = along(camera->target, view.forward, -distance);
    view.projection = glms_mat4_mul(glms_perspective(field_of_view, view.width / view.height, view.near, view.far),
                                    glms_look(glms_vec3_zero(), view.forward, view.up));
    return view;
}

Camera camera_from_eye(const Camera* camera, vec3s eye, float distance) {
    return (Camera){along(eye, camera_view(camera, 1, 1).forward, distance), camera->yaw, camera->pitch, distance,
                    true};
}

void camera_orbit(Camera* camera, float x, float y) {
    camera->yaw = remainderf(camera->yaw - x * DEGREES_A_PIXEL, 360);
    camera->pitch = glm_clamp(camera->pitch + y * DEGREES_A_PIXEL, -90, 90);
}

// Slides over the ground rather than across the picture, so that the pivot stays at the level's height.
void camera_pan(Camera* camera, const View* view, float x, float y) {
    const float metres_a_pixel = camera->distance / view->focal_length;
    const float foreshortening = fmaxf(fabsf(view->forward.y), 0.3F);
    camera->target = along(camera->target, view->right, -x * metres_a_pixel);
    camera->target = along(camera->target, glms_vec3_cross(WORLD_UP, view->right), y * metres_a_pixel / foreshortening);
}

void camera_zoom(Camera* camera, float clicks) {
    camera->distance = glm_clamp(camera->distance * powf(0.87F, clicks), MIN_DISTANCE, MAX_DISTANCE);
}

vec3s view_ray(const View* view, vec2s pixel) {
    const vec3s across = along(view->forward, view->right, (pixel.x - view->width / 2) / view->focal_length);
    return glms_vec3_normalize(along(across, view->up, (view->height / 2 - pixel.y) / view->focal_length));
}

bool view_project(const View* view, vec3s point, vec2s* pixel) {
    const vec3s offset = glms_vec3_sub(point, view->eye);
    const float depth = glms_vec3_dot(offset, view->forward);
    if (depth < view->near) {
        return false;
    }
    pixel->x = view->width / 2 + glms_vec3_dot(offset, view->right) * view->focal_length / depth;
    pixel->y = view->height / 2 - glms_vec3_dot(offset, view->up) * view->focal_length / depth;
    return true;
}
