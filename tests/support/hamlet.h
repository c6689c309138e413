// The village, peopled with one of everything, and seeded orders to give its people.
#ifndef WEND_TESTS_HAMLET_H
#define WEND_TESTS_HAMLET_H

#include "support/routines.h"

// Seconds. The day is short, so that a test sees many slots.
#define HAMLET_DAY 120.0

enum {
    HAMLET_ROUTES = 5,
    HAMLET_SCHEDULES = 3,
    HAMLET_NPCS = 16,
};

typedef struct Hamlet {
    wend_route routes[HAMLET_ROUTES];
    wend_schedule schedules[HAMLET_SCHEDULES];
    wend_entity npcs[HAMLET_NPCS]; // each on a route or a schedule, and on the fast path
} Hamlet;

wend_world_def hamlet_def(void);

// Fills an empty world on the village. Every world gets the same.
Hamlet hamlet_populate(Scene* scene);

// Adds the village to an empty scene, bakes it, and fills a world.
Hamlet hamlet_start(Scene* scene, wend_world_def def);

typedef enum OrderKind {
    ORDER_GO_TO,
    ORDER_WANDER,
    ORDER_PAUSE,
    ORDER_RESUME,
    ORDER_REVERSE,
    ORDER_TELEPORT,
    ORDER_FLAGS,
    ORDER_SPEED,
    ORDER_ROUTE,
    ORDER_SCHEDULE,
    ORDER_UPDATE_ROUTE,
    ORDER_KIND_COUNT
} OrderKind;

// The same order does the same in any copy of a world.
typedef struct Order {
    OrderKind kind;
    uint32_t npc;
    uint64_t seed;
} Order;

Order order_draw(uint64_t* seed);

// A reversal that is refused, as it is without a plain route, counts as done.
wend_status order_give(const Scene* scene, const Hamlet* hamlet, Order order);

// Gives some orders, with a short step after each.
void hamlet_stir(Scene* scene, const Hamlet* hamlet, uint64_t seed, uint32_t order_count);

#endif
