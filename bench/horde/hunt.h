// A horde that chases one player, who jogs round a suburb.
#ifndef WEND_BENCH_HUNT_H
#define WEND_BENCH_HUNT_H

#include "site.h"

enum {
    HUNT_RATE = 60, // frames a second
};

// Metres a second.
#define HUNT_SPEED 3.0F

typedef struct Hunt {
    Site site;
    wend_navgrid* navgrid;
    wend_vec3* starts;
    uint32_t count;
} Hunt;

// One library's horde.
typedef struct Hunter {
    void* (*create)(const Hunt* hunt, bool avoids);
    // Takes a frame, at whose start the player is at `quarry`, and reads every position.
    void (*frame)(void* state, wend_vec3 quarry);
    // In the order of the hunt's `starts`.
    void (*locate)(void* state, wend_vec3* positions);
    void (*destroy)(void* state);
} Hunter;

extern const Hunter wend_hunter;

Hunt hunt_create(uint32_t plots, uint32_t count, uint64_t seed);
void hunt_free(Hunt* hunt);

typedef struct HuntScore {
    double frame_seconds;
    double excess_seconds; // of the dearest frame after the first, over the median frame
    double last_start;     // game seconds until the last NPC had set out; NaN if one never did
    double closed;         // the mean metres by which the NPCs have come nearer to where the player ends
} HuntScore;

HuntScore run_hunt(const Hunt* hunt, const Hunter* hunter, bool avoids, uint32_t seconds);

#endif
