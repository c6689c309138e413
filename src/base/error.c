#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wend_error_write(wend_error* error, wend_status status, const char* format, ...) {
    if (error == NULL) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
