// A window with an OpenGL 3.3 context, or for a screenshot the context alone.
#ifndef WEND_VIEW_WINDOW_H
#define WEND_VIEW_WINDOW_H

#include "view/settings.h"

#include <SDL_video.h>

typedef struct Window {
    SDL_Window* handle;
    SDL_GLContext context;
} Window;

// Reports a failure, and returns false.
bool window_open(Window* window, const Settings* settings);

// Does nothing for a window that is not open.
void window_close(Window* window);

// Gives the size in pixels, and returns how many of them make one unit of the pointer's position.
float window_measure(const Window* window, int* width, int* height);

#endif
