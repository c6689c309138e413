// The same NPCs without noclip, steered through move-and-slide against the town.
#include "contender.h"
#include "crowd.h"

static void* create(const Workload* workload, uint32_t count) {
    return crowd_create(workload, count, WEND_WAYPOINTS);
}

const Contender collision_contender = {
    .name = "collision",
    .description = "(c) the collision mover: a step and the bulk read of every position",
    .most_npcs = 10000,
    .create = create,
    .frame = crowd_frame,
    .locate = crowd_locate,
    .destroy = crowd_destroy,
};
