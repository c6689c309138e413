// Days, schedules, skips and snapshots in a scene's world, with every status checked.
#ifndef WEND_TESTS_ROUTINES_H
#define WEND_TESTS_ROUTINES_H

#include "support/npcs.h"

// Seconds, in a day of the default length.
#define HOUR 60.0
#define DAY (24 * HOUR)

enum {
    EVERY_KIND = EVERY_EVENT | WEND_EVENT_LAP | WEND_EVENT_SCHEDULE | WEND_EVENT_DEPARTED,
};

// Replaces the world with one that starts at this hour.
void start_day(Scene* scene, double hour);
double seconds_now(const Scene* scene);

wend_slot place_at(const Scene* scene, double hour, double x, double y, double z);
wend_schedule make_schedule(Scene* scene, const wend_slot* slots, uint32_t count);

// These entities report every kind of event.
wend_entity_def resident_def(const Scene* scene, wend_schedule schedule, wend_flags flags, double speed);
wend_entity spawn_resident(Scene* scene, wend_schedule schedule, wend_flags flags, double speed);
wend_entity spawn_reporter(Scene* scene, wend_route route, wend_flags flags, double speed);

// A loop of the images `first` and `first + 1`, for half a second each.
wend_animation make_flicker(Scene* scene, uint32_t first);

void skip_ahead(Scene* scene, double seconds);
void send_to(Scene* scene, wend_entity npc, wend_vec3 goal);

// Runs as run_watching does, until the NPC has this activity. Returns the seconds that it took.
double run_until(Scene* scene, wend_entity npc, wend_activity activity, double most_seconds, EventLog* log);

// The `index`-th event of a kind, which must be there.
const wend_event* nth_event(const EventLog* log, wend_event_kind kind, uint32_t index);
#define assert_time(event, seconds, tolerance) assert_near(wend_ticks_to_seconds((event)->time), seconds, tolerance)

// The scene with a second, empty world, for the caller to destroy. The rest stays the scene's.
Scene twin_of(Scene* scene, wend_world_def def);

// Free its bytes when done.
typedef struct Snapshot {
    uint8_t* bytes;
    size_t size;
} Snapshot;

Snapshot take_snapshot(const Scene* scene);
void restore(Scene* scene, Snapshot snapshot);

// Two worlds have the same clock, and entities with the same handles and, bit for bit, the same state.
void assert_same_entities(const Scene* a, const Scene* b);
void assert_same_last_events(const Scene* a, const Scene* b);

#endif
