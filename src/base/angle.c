#include "base/angle.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

Vec2 wend__angle_direction(double degrees) {
    WEND_ASSERT(isfinite(degrees));
    const double turn = fabs(degrees) <= 360 ? degrees : fmod(degrees, 360);
    const int32_t quarters = floor_i(turn / 90 + 0.5);
    const double x = (turn - 90.0 * quarters) * RADIANS_PER_DEGREE;

    // Taylor series by Horner's rule. Within 45 degrees the first term left out is below 1e-14.
    static const double inverse_products[][2] = {{1.0 / (14 * 15), 1.0 / (13 * 14)}, {1.0 / (12 * 13), 1.0 / (11 * 12)},
                                                 {1.0 / (10 * 11), 1.0 / (9 * 10)},  {1.0 / (8 * 9), 1.0 / (7 * 8)},
                                                 {1.0 / (6 * 7), 1.0 / (5 * 6)},     {1.0 / (4 * 5), 1.0 / (3 * 4)},
                                                 {1.0 / (2 * 3), 1.0 / (1 * 2)}};
    double sine = 1;
    double cosine = 1;
    for (size_t i = 0; i < sizeof inverse_products / sizeof *inverse_products; i++) {
        sine = 1 - x * x * inverse_products[i][0] * sine;
        cosine = 1 - x * x * inverse_products[i][1] * cosine;
    }
    sine *= x;

    switch ((uint32_t)quarters % 4) {
    case 0:
        return (Vec2){cosine, sine};
    case 1:
        return (Vec2){-sine, cosine};
    case 2:
        return (Vec2){-cosine, -sine};
    default:
        return (Vec2){sine, -cosine};
    }
}

double wend__angle_of(Vec2 direction) {
    const double across = fabs(direction.x);
    const double up = fabs(direction.z);
    if (across == 0 && up == 0) {
        return 0;
    }
    // Within an octant, and then within 22.5 degrees of one of its ends, where the Taylor series is quick.
    const double ratio = min_d(across, up) / max_d(across, up);
    const bool far_half = ratio > 0.4142;
    const double t = far_half ? (ratio - 1) / (ratio + 1) : ratio;
    const double s = t * t;
    const double radians = t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9)))));
    double degrees = radians * (1 / RADIANS_PER_DEGREE) + (far_half ? 45 : 0);
    degrees = up > across ? 90 - degrees : degrees;
    degrees = direction.x < 0 ? 180 - degrees : degrees;
    return direction.z < 0 ? -degrees : degrees;
}

Vec wend__angle_rotate(Vec v, wend_vec3 degrees) {
    const Vec2 x = wend__angle_direction(degrees.x);
    const Vec2 y = wend__angle_direction(degrees.y);
    const Vec2 z = wend__angle_direction(degrees.z);
    v = (Vec){v.x, v.y * x.x - v.z * x.z, v.y * x.z + v.z * x.x};
    v = (Vec){v.x * y.x + v.z * y.z, v.y, v.z * y.x - v.x * y.z};
    return (Vec){v.x * z.x - v.y * z.z, v.x * z.z + v.y * z.x, v.z};
}
