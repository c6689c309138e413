// The viewer's state in words, for the HUD and for scripts.
#ifndef WEND_VIEW_DESCRIBE_H
#define WEND_VIEW_DESCRIBE_H

#include "view/viewer.h"

typedef struct Description {
    char title[256];
    char text[2 * WEND_ERROR_CAPACITY];
} Description;

typedef struct TimeText {
    char text[48];
} TimeText;

// An hour as "06:30".
TimeText describe_hour(double hour);

// The time of day now as "Day 1, 06:30".
TimeText describe_clock(const wend_world* world);

// Any time: by its hour if the scene has a clock, and else in seconds.
TimeText describe_time(const Sim* sim, wend_ticks time);

// Describes the selected NPC or else the clicked path. False if there is neither.
bool describe_marks(const Viewer* viewer, Description* description);

#endif
