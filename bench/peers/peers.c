#include "peers/peers.h"

const Peers built_peers = {
#ifdef WEND_BENCH_RECAST
    .recast = &recast_peer,
#else
    .recast = NULL,
#endif
};
