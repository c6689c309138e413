#include "wend/base.h"

const char* wend_version(void) {
    return "0.1.0";
}
