// Trigonometry from exact operations alone. libm's differs in the last bit from one platform to the next.
#ifndef WEND_BASE_ANGLE_H
#define WEND_BASE_ANGLE_H

#include "base/vec.h"

// The cosine in x and the sine in z. Exact at multiples of 90 degrees. The angle must be finite.
Vec2 wend__angle_direction(double degrees);

// The angle of a direction, from -180 to 180, to about a thousandth of a degree. The direction may have any length.
double wend__angle_of(Vec2 direction);

// Turns about X, then Y, then Z.
Vec wend__angle_rotate(Vec v, wend_vec3 degrees);

#endif
