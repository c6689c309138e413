#include "contender.h"

const Contender* const contenders[CONTENDER_COUNT] = {
    &fast_path_contender,
    &plain_loop_contender,
    &collision_contender,
};
