// Noclip NPCs on proven legs, through the public API.
#include "contender.h"
#include "crowd.h"

static void* create(const Workload* workload, uint32_t count) {
    return crowd_create(workload, count, WEND_WAYPOINTS | WEND_NOCLIP);
}

const Contender fast_path_contender = {
    .name = "fast",
    .description = "(a) the fast path: a step and the bulk read of every position",
    .most_npcs = WEND_MAX_ENTITIES,
    .create = create,
    .frame = crowd_frame,
    .locate = crowd_locate,
    .destroy = crowd_destroy,
};
