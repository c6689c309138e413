// Other people's libraries, behind a C interface. Each is optional in the build.
#ifndef WEND_BENCH_PEERS_H
#define WEND_BENCH_PEERS_H

#include "change/changer.h"
#include "horde/hunt.h"
#include "move/contender.h"
#include "site.h"

typedef struct Navmesh Navmesh;
typedef struct NavmeshQuery NavmeshQuery;

typedef struct NavmeshDef {
    const Soup* soup;
    wend_body body;
    float cell;     // metres
    bool tiled;     // one piece is limited to 65,535 vertices
    wend_jobs jobs; // optional, for the tiles
    bool monotone;  // regions by monotone partitioning, which bakes faster than watershed and gives thinner polygons
} NavmeshDef;

typedef struct NavmeshInfo {
    uint32_t polygon_count;
    uint64_t bytes;
} NavmeshInfo;

typedef struct Ends {
    wend_vec3 from, to;
} Ends;

// What Detour's searches have room for.
typedef enum Buffers {
    BUFFERS_AMPLE,
    BUFFERS_DEFAULT, // its demo's: 2,048 nodes, and 256 polygons in a path
} Buffers;

typedef struct CrowdRush {
    double frame_seconds;  // the mean
    double answered_count; // agents whose search had ended by the last frame, even in a partial path
} CrowdRush;

typedef struct Recast {
    // From triangles to ready to search.
    Navmesh* (*bake)(const NavmeshDef* def);
    void (*destroy)(Navmesh* navmesh);
    NavmeshInfo (*get_info)(const Navmesh* navmesh);

    NavmeshQuery* (*create_query)(const Navmesh* navmesh, Buffers buffers);
    void (*destroy_query)(NavmeshQuery* query);
    // The nearest place within 1 m along each axis.
    bool (*nearest)(NavmeshQuery* query, wend_vec3 point, wend_vec3* place);
    // The corners of a path, which hold until the query's next use. Empty unless it reaches the goal.
    Polyline (*find_path)(NavmeshQuery* query, wend_vec3 from, wend_vec3 to);
    // The same, with a point on the ground at least every `spacing` metres.
    Polyline (*find_draped_path)(NavmeshQuery* query, wend_vec3 from, wend_vec3 to, float spacing);
    // Middles of polygons in one connected part. Each polygon is as likely, so intricate places get the most pairs.
    void (*draw_connected_pairs)(const NavmeshQuery* query, uint64_t seed, Ends* pairs, uint32_t count);

    // All that a dtCrowd with room for this many agents allocates.
    uint64_t (*measure_crowd_bytes)(uint32_t count);
    // Asks a dtCrowd, without steering, to take an agent along each trip, and runs it for some frames.
    CrowdRush (*time_rush)(Navmesh* navmesh, const Ends* trips, uint32_t count, uint32_t frame_count);

    // The level in a DetourTileCache. Its tiles are small, whatever `tiled` says.
    Changer (*create_tile_cache)(const NavmeshDef* def);
} Recast;

// Null for what is not there.
typedef struct Peers {
    const Recast* recast;
    const Contender *surface, *crowd, *tuned_crowd, *avoiding_crowd, *lean_avoiding_crowd, *bullet;
    const Hunter* horde;
} Peers;

extern const Peers built_peers;

extern const Recast recast_peer;
extern const Hunter detour_horde_peer;
extern const Contender detour_surface_peer, detour_crowd_peer, detour_tuned_crowd_peer, detour_avoiding_crowd_peer,
    detour_lean_avoiding_crowd_peer, bullet_peer;

#endif
