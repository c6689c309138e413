#include "wend/base.h"

const char* wend_version(void) {
    return "1.0.0";
}
