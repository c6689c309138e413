#include "support/fail.h"

#include <stdio.h>
#include <string.h>

// Ends a message that did not fit with an ellipsis, between two characters.
static void mark_cut(char* message) {
    size_t end = WEND_ERROR_CAPACITY - sizeof "...";
    while (end > 0 && ((unsigned char)message[end] & 0xC0U) == 0x80U) {
        end--;
    }
    memcpy(message + end, "...", sizeof "...");
}

// Messages quote files, whose control characters would otherwise reach a terminal.
static void blank_controls(char* message) {
    for (char* at = message; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            *at = ' ';
        } else if (*at == '\xC2' && (unsigned char)at[1] >= 0x80 && (unsigned char)at[1] < 0xA0) {
            at[0] = at[1] = ' ';
        }
    }
}

void wend__io_report_list(wend_error* error, wend_status status, const char* path, wend_source source,
                          const char* format, va_list arguments) {
    if (error == NULL) {
        return;
    }
    char cause[WEND_ERROR_CAPACITY + 1];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    char place[32] = "";
    if (path != NULL && source.line != 0) {
        (void)snprintf(place, sizeof place, ":%u:%u", source.line, source.column);
    }
    const int length = snprintf(error->message, sizeof error->message, "%s%s%s%s", path != NULL ? path : "", place,
                                path != NULL ? ": " : "", cause);
    if (length >= WEND_ERROR_CAPACITY) {
        mark_cut(error->message);
    }
    blank_controls(error->message);
    error->status = status;
}

void wend__io_report(wend_error* error, wend_status status, const char* path, wend_source source, const char* format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    wend__io_report_list(error, status, path, source, format, arguments);
    va_end(arguments);
}

void wend__io_locate(wend_error* error, const char* path, wend_source source) {
    if (error != NULL) {
        wend__io_report(error, error->status, path, source, "%s", error->message);
    }
}
