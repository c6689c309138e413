// The sun and the sky, and the values that every shader shares.
//
// Each light has a map of depths: the sun's gives shadows, and the one from straight above tells how much sky a place
// sees. Both cover what the camera is looking at, and are drawn again only when that changes or the sun moves.
#ifndef WEND_VIEW_LIGHT_H
#define WEND_VIEW_LIGHT_H

#include "view/camera/camera.h"
#include "view/render/daylight.h"
#include "view/render/level_pass.h"

typedef struct DepthMap {
    GLuint framebuffer, texture;
    GLsizei size; // Texels along a side.
    mat4s matrix; // Takes a point, relative to the centre of the lit area, to clip space.
} DepthMap;

typedef struct Light {
    GLuint frame_buffer;
    DepthMap sun, sky;
    Daylight daylight;
    bool stale;   // Set it when the level, a door or an obstacle changes.
    vec3s center; // The area that the maps cover, and the cut that they were drawn with.
    float radius, cut;
} Light;

void light_create(Light* light);

// Prepares for drawing one view. It changes the target, so call it before the canvas is begun.
void light_update(Light* light, const LevelPass* level_pass, const Sim* sim, const Camera* camera, const View* view,
                  float cut);

#endif
