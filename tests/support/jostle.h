// What the tests of avoidance measure on a stage, and the levels that they share.
#ifndef WEND_TESTS_JOSTLE_H
#define WEND_TESTS_JOSTLE_H

#include "support/play.h"

enum {
    AVOIDER = FAST_PATH | WEND_AVOID
};

// How near the entities of a stage came to one another.
typedef struct Jostle {
    double nearest;    // metres
    uint32_t overlaps; // pairs that were more than a tenth into each other, summed over the frames
    uint32_t most_off_legs;
    uint32_t most_on_links;
} Jostle;

Jostle play_jostling(Stage* stage, double seconds);

// Plays until every entity that has a route has finished it, which must be within some seconds. No two may overlap.
void play_until_all_finish(Stage* stage, double most_seconds);

// Requires that for some seconds no entity moves, turns or reports anything.
void assert_all_at_rest(Stage* stage, double seconds);

// How often any entity has reported a kind.
uint32_t heard_from_all(Stage* stage, wend_event_kind kind);

// An NPC that goes once from one point to another.
wend_entity enter_crosser(Stage* stage, wend_vec3 from, wend_vec3 to, wend_flags flags, double speed);

// Draws the width of the next stage's narrow ways, in which two bodies cannot pass. They are 3.5 to 3.9 radii wide.
void draw_narrow_width(Scene* scene);

// Like add_one_doorway and add_two_doorways, with narrow doorways; and with a narrow corridor from x = -3 to 3.
void add_narrow_doorway(Scene* scene);
void add_two_narrow_doorways(Scene* scene);
void add_narrow_corridor(Scene* scene);

#endif
