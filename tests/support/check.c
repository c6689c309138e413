#include "support/check.h"

wend_error last_error;

void check_status(wend_status status, wend_status expected, const char* file, int line) {
    const bool explained = status == WEND_OK || (last_error.status == status && last_error.message[0] != '\0');
    if (status != expected || !explained) {
        print_error("status %d, expected %d: \"%s\"\n", status, expected, status == WEND_OK ? "" : last_error.message);
        _fail(file, line);
    }
}

void check_message(const char* text, const char* file, int line) {
    if (!strstr(last_error.message, text)) {
        print_error("\"%s\" is not in \"%s\"\n", text, last_error.message);
        _fail(file, line);
    }
}

void check_between(double value, double low, double high, const char* what, const char* file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_at(wend_vec3 point, wend_vec3 expected, double tolerance, const char* what, const char* file, int line) {
    if (!(distance(point, expected) <= tolerance)) {
        print_error("%s is (%.5f, %.5f, %.5f), not within %g of (%.5f, %.5f, %.5f)\n", what, point.x, point.y, point.z,
                    tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}
