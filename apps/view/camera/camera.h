// A camera that orbits a point.
#ifndef WEND_VIEW_CAMERA_H
#define WEND_VIEW_CAMERA_H

#include "view/support/vectors.h"

#define FIELD_OF_VIEW 35.0F // Degrees, from top to bottom.

typedef struct Camera {
    vec3s target;
    float yaw;      // Degrees. At 0 it looks along -Z, and at 90 along -X.
    float pitch;    // Degrees by which it looks down.
    float distance; // Metres.
    bool wide;      // It sees as much as a person does, in place of FIELD_OF_VIEW.
} Camera;

// A camera's view of one picture.
typedef struct View {
    vec3s eye, right, up, forward;
    float width, height; // Pixels.
    float focal_length;  // The pixels that a metre takes, a metre ahead.
    float near, far;     // Metres.
    // Takes a point, relative to the eye, to clip space. Subtracting the eye first keeps a level that is kilometres
    // from the origin from shaking.
    mat4s projection;
} View;

View camera_view(const Camera* camera, int width, int height);

// A camera that is at a point, and turned as another is.
Camera camera_from_eye(const Camera* camera, vec3s eye, float distance);

// Each takes the pointer's movement in pixels, or the wheel's in clicks.
void camera_orbit(Camera* camera, float x, float y);
void camera_pan(Camera* camera, const View* view, float x, float y);
void camera_zoom(Camera* camera, float clicks);

// The unit direction through a pixel, counted from the top left.
vec3s view_ray(const View* view, vec2s pixel);

// The pixel at which a point appears. False if it is behind the camera.
bool view_project(const View* view, vec3s point, vec2s* pixel);

#endif
