// The points of interest, which limit avoidance to the NPCs near them.
#include "base/error.h"
#include "wend/avoid.h"
#include "world/state.h"

wend_status wend_world_set_interest(wend_world* world, const wend_vec3* points, uint32_t count, float distance,
                                    wend_error* error) {
    if (world == NULL || (points == NULL && count > 0)) {
        return FAIL_NULL(error);
    }
    if (count > WEND_MAX_INTERESTS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world has at most %d points of interest", WEND_MAX_INTERESTS);
    }
    bool valid = distance >= 0 && distance <= 4 * WEND_MAX_COORDINATE;
    for (uint32_t i = 0; i < count; i++) {
        valid &= vec_in_range(points[i]);
    }
    if (!valid) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "points of interest must be within %d m of the origin, and their distance from 0 to %d m",
                    WEND_MAX_COORDINATE, 4 * WEND_MAX_COORDINATE);
    }
    Avoidance* avoidance = &world->avoidance;
    if (!ARRAY_RESERVE(&world->allocator, avoidance->interests, count)) {
        return FAIL_MEMORY(error);
    }
    for (avoidance->interests.count = 0; avoidance->interests.count < count; avoidance->interests.count++) {
        avoidance->interests.items[avoidance->interests.count] = points[avoidance->interests.count];
    }
    avoidance->distance = distance;
    return WEND_OK;
}
