// The parsers under test. Each target takes any bytes, and uses whatever is accepted. It ends the program on a fault.
#ifndef WEND_FUZZ_TARGETS_H
#define WEND_FUZZ_TARGETS_H

#include "wend/world.h"

typedef struct Bytes {
    uint8_t* data;
    size_t size;
} Bytes;

// Takes a seed, and frees it.
typedef void SeedSink(Bytes seed, void* context);

// Returns whether the input was accepted.
typedef bool Parser(const uint8_t* data, size_t size);

typedef struct Target {
    const char* name; // Null ends the table. Also that of its folder in inputs/, and of its dictionary in words/.
    Parser* run;
    void (*sow)(SeedSink* sink, void* context); // Of a stored format: makes its seeds.
} Target;

extern const Target targets[];

Parser try_wnav, try_snapshot, try_scene, try_quake, try_moving_ai, try_obj, try_gltf, try_png, try_queries;
Parser try_text, try_flags, try_adapt, try_entity, try_directory, try_sector, try_roster;
void sow_wnavs(SeedSink* sink, void* context);
void sow_snapshots(SeedSink* sink, void* context);
void sow_entities(SeedSink* sink, void* context);
void sow_directories(SeedSink* sink, void* context);
void sow_sectors(SeedSink* sink, void* context);
void sow_rosters(SeedSink* sink, void* context);

// A floor across two tiles with a wall on it. Each grade of `detail` adds to that: a step, a ramp, a bent sheet,
// and a mound, whose heights need residuals of many bits and several bands.
wend_level* make_yard(uint32_t detail);

// Null if memory ran out.
wend_world* make_world(const wend_navgrid* navgrid, uint32_t work_budget);

#define REQUIRE(condition) require_that(condition, #condition, __FILE__, __LINE__)
void require_that(bool holds, const char* what, const char* file, int line);

// Whether a call succeeded. One that did not must have said why in `last_error`.
bool succeeded(wend_status status);

// Refuses to hold more than 256 MB, so that an input which rightly needs more is an error and not a finding.
wend_allocator capped_allocator(void);

// Runs a target, and requires that it gives back all that it took from that allocator.
bool run_target(const Target* target, const uint8_t* data, size_t size);

// A copy with the size and the checksum that its envelope should have, for the caller to free.
Bytes mend_envelope(const uint8_t* data, size_t size);

// What picks the uses of an input, so that each is used in its own way, and always alike.
uint64_t seed_of(const uint8_t* data, size_t size);

#endif
