// Makes a call over and over, each time with one of its arguments spoilt.
//
// A call is written once, with good arguments, and each is wrapped in a function that says how it may be bad. The call
// must succeed as written. A spoilt call must be refused where the value can mean nothing. If it is refused it must say
// why and change nothing, and if it is not, what it made or changed must still work.
#ifndef WEND_TESTS_SWEEP_H
#define WEND_TESTS_SWEEP_H

#include "robust/sweep/fixture.h"

// A call that takes a wend_error last, which is left out here.
#define SWEEP(function, ...)                                                                                           \
    for (sweep_begin(#function); sweep_next();) {                                                                      \
        judge_status(function(__VA_ARGS__, sweep_error()));                                                            \
    }

// Any other call. With `test` after it, it is true where it has an answer and false where it refuses.
#define SWEEP_QUERY(function, arguments, test)                                                                         \
    for (sweep_begin(#function); sweep_next();) {                                                                      \
        judge_answer(function arguments test);                                                                         \
    }

// A call that has nothing to spoil, counted as swept.
#define CALL(function, arguments) (sweep_note(#function), function arguments)

void sweep_note(const char* function);
bool was_swept(const char* function);

void sweep_begin(const char* function);
bool sweep_next(void);
wend_error* sweep_error(void);
void judge_status(wend_status status);
void judge_answer(bool answered);

// Fails the test if any call since the last time has misbehaved. Each has been printed.
void assert_swept_clean(void);

// NaN and the infinities must be refused. Negative, zero, tiny and huge values may be.
float number(float good);
double seconds(double good);

// Likewise, but none need be refused.
float any_number(float good);
wend_vec3 any_point(float x, float y, float z);

// Each coordinate is in turn not finite, which must be refused, and huge.
wend_vec3 point(float x, float y, float z);

// Three of number().
wend_vec3 extent(float x, float y, float z);

// Times in the past and centuries ahead must be refused.
wend_ticks ticks(wend_ticks good);

// An index, a count or an enum: huge values must be refused, and zero may be.
uint32_t whole(uint32_t good);

// Likewise, but none need be refused.
uint32_t any_whole(uint32_t good);

// Only NaN must be refused.
float unbounded(float good);

// Anything but zero in a struct's `reserved` must be refused.
#define RESERVE(item) ((item).reserved[COUNT_OF((item).reserved) - 1] = is_spoilt_now(true))

// Where a call puts what it creates, in the fixture's `made`. It starts as rubbish, which a refusal must make null.
#define MADE(object) scribble(NEED(&fixture.made.object), sizeof(void*))
#define MADE_HANDLE(kind) scribble(MAY(&fixture.made.handles.kind), sizeof(wend_##kind))
void* scribble(void* out, size_t size);

// A pointer that must be refused if it is null, and one that need not be.
#define NEED(pointer) (is_spoilt_now(true) ? NULL : (pointer))
#define MAY(pointer) (is_spoilt_now(false) ? NULL : (pointer))
bool is_spoilt_now(bool needed);

// A handle from the fixture. A stale one, and ones that only a larger world gives out, must be refused, and with
// HANDLE so must a null one.
#define HANDLE(kind) ((wend_##kind){handle_id(fixture.live.kind.id, fixture.stale.kind.id, true)})
#define MAY_HANDLE(kind) ((wend_##kind){handle_id(fixture.live.kind.id, fixture.stale.kind.id, false)})
uint64_t handle_id(uint64_t good, uint64_t stale, bool needed);

// The world's navgrid, or null. One of another level must be refused.
const wend_navgrid* own_navgrid(void);

#define WORLD NEED(fixture.world)
#define LEVEL NEED(fixture.level)
#define NAVGRID NEED(fixture.navgrid)
#define SCENE NEED(fixture.scene)

// The tests.
void sweep_levels(void** state);
void sweep_navgrids(void** state);
void sweep_explanations(void** state);
void sweep_worlds(void** state);
void sweep_routes(void** state);
void sweep_entities(void** state);
void sweep_orders(void** state);
void sweep_gaits_and_seats(void** state);
void sweep_looks_and_bodies(void** state);
void sweep_senses(void** state);
void sweep_reads(void** state);
void sweep_props(void** state);
void sweep_links_and_areas(void** state);
void sweep_platforms_and_edits(void** state);
void sweep_sectors(void** state);
void sweep_adapting(void** state);
void sweep_drawing(void** state);
void sweep_words(void** state);
void sweep_level_files(void** state);
void sweep_scenes(void** state);

#endif
