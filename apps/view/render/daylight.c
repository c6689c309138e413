#include "view/render/daylight.h"

static const float SUNRISE = 5.5F;
static const float SUNSET = 20.5F;
static const float SUN_STEPS_AN_HOUR = 12;

static const vec3s HIGH_SUN = {{1.12F, 0.96F, 0.70F}};
static const vec3s LOW_SUN = {{1.50F, 0.72F, 0.30F}};
static const vec3s MOON = {{0.10F, 0.14F, 0.24F}};

// Never quite on the horizon, where its shadows would hide everything.
static vec3s toward_sun(float hour) {
    const float stepped = roundf(hour * SUN_STEPS_AN_HOUR) / SUN_STEPS_AN_HOUR;
    const float angle = GLM_PIf * (stepped - SUNRISE) / (SUNSET - SUNRISE);
    return glms_vec3_normalize(xyz(cosf(angle), 0.25F + 0.7F * sinf(angle), 0.55F * sinf(angle)));
}

Daylight daylight_at(double hour) {
    // Hours from the nearer end of the day, negative at night. Both lights are out at 0, so no shadow jumps.
    const float depth = fminf((float)hour - SUNRISE, SUNSET - (float)hour);
    const float night = 1 - glm_smoothstep(-1, 1.2F, depth);
    if (depth < 0) {
        const vec3s toward_moon = glms_vec3_normalize(xyz(0.45F, 0.75F, 0.48F));
        return (Daylight){toward_moon, glms_vec3_scale(MOON, glm_smoothstep(0, 1, -depth)), night};
    }
    const vec3s color = glms_vec3_lerp(LOW_SUN, HIGH_SUN, glm_smoothstep(0.5F, 3.5F, depth));
    return (Daylight){toward_sun((float)hour), glms_vec3_scale(color, glm_smoothstep(0, 0.8F, depth)), night};
}

Daylight daylight_of(const Sim* sim) {
    if (sim->has_clock) {
        return daylight_at(wend_world_get_day_time(sim->world).hour);
    }
    return (Daylight){glms_vec3_normalize(xyz(-0.62F, 0.64F, 0.45F)), HIGH_SUN, 0};
}
