// Formatting into arrays of characters, cut short where they are full.
#ifndef WEND_VIEW_TEXT_H
#define WEND_VIEW_TEXT_H

#include <stdio.h>
#include <string.h>

#define WRITE(array, ...) (void)snprintf(array, sizeof(array), __VA_ARGS__)
#define APPEND(array, ...) (void)snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

#endif
