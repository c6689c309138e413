#include "wend/base.h"

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

_Static_assert(sizeof(wend_status) == 4, "wend's enums must be 32 bits; do not build it with -fshort-enums");

const char* wend_version(void) {
    return VERSION_TEXT(WEND_VERSION_MAJOR, WEND_VERSION_MINOR, WEND_VERSION_PATCH);
}
