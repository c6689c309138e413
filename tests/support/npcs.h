// Routes, entities and steps in a scene's world, with every status checked. Points are in world coordinates.
#ifndef WEND_TESTS_NPCS_H
#define WEND_TESTS_NPCS_H

#include "support/scene.h"

#define FRAME (1.0 / 60)

enum {
    FAST_PATH = WEND_WAYPOINTS | WEND_NOCLIP,
    EVERY_EVENT = WEND_EVENT_ARRIVED | WEND_EVENT_NAMED | WEND_EVENT_FINISHED | WEND_EVENT_BLOCKED,
    LOG_CAPACITY = 2048,
};

// The events of any number of steps.
typedef struct EventLog {
    wend_event items[LOG_CAPACITY];
    uint32_t count;
} EventLog;

wend_stop stop_at(const Scene* scene, double x, double y, double z);

// Planned if the scene has a navgrid, and a plain polyline otherwise.
wend_route_def route_def(const Scene* scene, wend_route_mode mode, const wend_stop* stops, uint32_t count);
wend_route make_route(Scene* scene, wend_route_mode mode, const wend_stop* stops, uint32_t count);
wend_route make_route_from(Scene* scene, const wend_route_def* def);
wend_route_info route_info(const Scene* scene, wend_route route);

// Loops with four stops: a square from (-5, -5) by (5, -5), and one that crosses the village's deck.
wend_route make_square_route(Scene* scene);
wend_route make_village_route(Scene* scene);

// These entities report every event.
wend_entity_def npc_def(const Scene* scene, wend_route route, wend_flags flags, double speed);
wend_entity spawn(Scene* scene, const wend_entity_def* def);
wend_entity spawn_npc(Scene* scene, wend_route route, wend_flags flags, double speed);
wend_entity spawn_free(Scene* scene, wend_flags flags, wend_vec3 position, wend_vec3 velocity);

wend_entity_state state_of(const Scene* scene, wend_entity entity);
wend_vec3 position_of(const Scene* scene, wend_entity entity);

// One step; and frames of 1/60 s for a time. `log` may be null.
void step(Scene* scene, double seconds, EventLog* log);
void run(Scene* scene, double seconds, EventLog* log);

// Runs, and after every frame requires of an NPC on a route that it has not jumped and is clear. On the fast path it
// must be grounded too.
void run_watching(Scene* scene, wend_entity npc, double seconds, EventLog* log);

uint32_t count_events(const EventLog* log, wend_event_kind kind);

// The stops of the log's first arrivals are these digits.
#define assert_arrivals(log, digits) check_arrivals(log, digits, __FILE__, __LINE__)
void check_arrivals(const EventLog* log, const char* digits, const char* file, int line);

// The same kinds, stops and times, in the same order.
void assert_same_events(const EventLog* a, const EventLog* b);

#endif
