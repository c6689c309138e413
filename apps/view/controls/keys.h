// What the keys do. One table drives both the input and the help.
#ifndef WEND_VIEW_KEYS_H
#define WEND_VIEW_KEYS_H

#include "view/viewer.h"

#include <SDL_keycode.h>

typedef struct KeyPress {
    int choice;    // Which of the binding's keys it was, from 0.
    vec2s pointer; // Pixels.
} KeyPress;

typedef struct Binding {
    const char* label; // Null ends the table.
    const char* help;
    void (*act)(Viewer* viewer, KeyPress press); // Null for what input.c reads: the pointer, and keys that are held.
    SDL_Keycode keys[8];
    bool repeats;
} Binding;

extern const Binding bindings[];

void keys_press(Viewer* viewer, SDL_Keycode key, bool is_repeat, vec2s pointer);

#endif
