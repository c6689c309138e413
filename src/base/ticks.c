#include "base/vec.h"

wend_ticks wend_ticks_from_seconds(double seconds) {
    const double century = 100 * 365.25 * 86400;
    if (isnan(seconds)) {
        return 0;
    }
    const double ticks = clamp_d(seconds, -century, century) * WEND_TICKS_PER_SECOND;
    return (wend_ticks)(ticks < 0 ? ticks - 0.5 : ticks + 0.5);
}

double wend_ticks_to_seconds(wend_ticks ticks) {
    return (double)ticks / WEND_TICKS_PER_SECOND;
}
