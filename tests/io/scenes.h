// Scenes for tests to play.
#ifndef WEND_TESTS_SCENES_H
#define WEND_TESTS_SCENES_H

#include "io/files.h"

// A floor from x = -8 to 8 and z = -6 to 6, and a wall along x = 0 with doorways at z = 0 and z = 4. Six lines.
#define HALL                                                                                                           \
    "level:\n  boxes:\n    - {center: [0, -0.5, 0], size: [16, 1, 12]}\n"                                              \
    "    - {center: [0, 1.5, -3.5], size: [0.4, 3, 5]}\n"                                                              \
    "    - {center: [0, 1.5, 2], size: [0.4, 3, 2]}\n"                                                                 \
    "    - {center: [0, 1.5, 5.5], size: [0.4, 3, 1]}\n"

// The keys of a box that fills each doorway.
#define IN_GATE "center: [0, 1.5, 0], size: [0.3, 3, 2]"
#define IN_POSTERN "center: [0, 1.5, 4], size: [0.3, 3, 2]"

// Ten metres through the first doorway, at 1 m/s. Two lines.
#define CROSSING                                                                                                       \
    "routes: {cross: {mode: once, stops: [[-5, 0, 0], [5, 0, 0]]}}\nnpcs: [{name: a, route: cross, speed: 1}]\n"

// Two floors with a gap of 2 m between them, across x = 0. One line.
#define BANKS "level: {boxes: [{center: [-4, -0.5, 0], size: [6, 1, 6]}, {center: [4, -0.5, 0], size: [6, 1, 6]}]}\n"

// Writes a text to play.yaml, and builds its world.
wend_scene* build_scene(const char* text);

// In one step.
void step_scene(wend_scene* scene, double seconds);

// Steps to a time at 20 Hz, and requires that every NPC is clear of the level as it stands, and grounded unless it is
// on a link or pushed. Returns the kinds of event that one NPC has reported.
wend_event_kinds play_scene(wend_scene* scene, double seconds, uint32_t npc);

wend_entity_state npc_state(wend_scene* scene, uint64_t npc);
wend_vec3 npc_position(wend_scene* scene, uint64_t npc);

// Requires that each text is refused, by reading it or else by building its world.
void check_refusals(const Refusal* refusals, uint32_t count);

#endif
