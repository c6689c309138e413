#include "peers/peers.h"

const Peers built_peers = {
#ifdef WEND_BENCH_RECAST
    .recast = &recast_peer,
    .horde = &detour_horde_peer,
    .surface = &detour_surface_peer,
    .crowd = &detour_crowd_peer,
    .tuned_crowd = &detour_tuned_crowd_peer,
    .avoiding_crowd = &detour_avoiding_crowd_peer,
    .lean_avoiding_crowd = &detour_lean_avoiding_crowd_peer,
#endif
#ifdef WEND_BENCH_BULLET
    .bullet = &bullet_peer,
#else
    .bullet = NULL, // C allows no empty list
#endif
};
