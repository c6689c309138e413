// A small level, and a play on it with every kind of entity, order and change. Plain C on the public headers.
#ifndef WEND_TESTS_YARD_H
#define WEND_TESTS_YARD_H

#include "wend/wend.h"

enum {
    YARD_NPCS = 203, // leaves every kernel a part of a vector
    YARD_STEPS = 900,
    YARD_BUSY_STEP = 521, // just after a change, so that work is waiting
};

// Each ends the program unless the call succeeded, or the claim holds.
#define MUST(function, ...)                                                                                            \
    do {                                                                                                               \
        wend_error failure;                                                                                            \
        yard_require(function(__VA_ARGS__, &failure) == WEND_OK, #function, failure.message);                          \
    } while (0)
#define REQUIRE(claim) yard_require(claim, "this is false", #claim)

void yard_require(bool holds, const char* what, const char* why);

// A block from malloc.
typedef struct Bytes {
    void* data;
    size_t size;
} Bytes;

Bytes bytes_of_navgrid(const wend_navgrid* navgrid);
Bytes bytes_of_world(const wend_world* world);

uint64_t hash_bytes(uint64_t hash, const void* data, size_t size);

// The state of the play outside the world. Handles outlast a snapshot, so a copy can go on in a restored world.
typedef struct Play {
    uint32_t step;
    uint64_t hash;          // of all that was read from the world after each step
    wend_event_kinds heard; // so far
    uint32_t most_avoiding;
    wend_entity npcs[YARD_NPCS];
    wend_entity player;
    wend_route route;
    wend_schedule schedule;
    wend_door door;
    wend_obstacle crate;
    wend_link ladder;
    wend_area road;
} Play;

wend_level* yard_make_level(void);

// Fills `world` with a new one. The length of its day is the play's, whatever `def` says.
Play yard_begin(wend_world_def def, wend_world** world);

// Plays on until `step` steps have been taken.
void yard_play_to(wend_world* world, Play* play, uint32_t step);

// Hashes the answers to searches and other queries from random places.
uint64_t yard_query(const wend_navgrid* navgrid, uint64_t seed, uint32_t count);

// Hashes what the audit and the explanations find.
uint64_t yard_diagnose(const wend_navgrid* navgrid);

// Hashes the bulk reads.
uint64_t yard_read(const wend_world* world);

// Hashes the lines and triangles of every debug picture.
uint64_t yard_draw(const wend_world* world);

#endif
