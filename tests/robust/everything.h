// A small scene with one of everything.
#ifndef WEND_TESTS_EVERYTHING_H
#define WEND_TESTS_EVERYTHING_H

// A floor from x = 1 to 8 and z = 1 to 6, which is within one tile, and a ledge beyond x = 7.
#define EVERYTHING                                                                                                     \
    "level:\n"                                                                                                         \
    "  boxes: [{center: [4.5, -0.5, 3.5], size: [7, 1, 5]}, {center: [7.25, 0.5, 5.25], size: [1.5, 1, 1.5]},\n"       \
    "          {name: post, center: [1.2, 1, 4], size: [0.1, 2, 0.1]}]\n"                                              \
    "platforms: {lift: {size: [1, 0.1, 1], stops: [{at: [7.5, 0, 3.95], wait: 1}, {at: [7.5, 0.95, 3.95], wait: "      \
    "1}]}}\n"                                                                                                          \
    "bodies: {default: {radius: 0.4, step: 0.5}}\n"                                                                    \
    "doors: {gate: {center: [5, 1, 1.5], size: [0.2, 2, 1], open: false, opens_for: clean}}\n"                         \
    "obstacles: {crate: {center: [2, 0.5, 5.5], size: [0.6, 1, 0.6]}}\n"                                               \
    "links: {leap: {from: [5.5, 0, 5.2], to: [7.25, 1, 5.25], both_ways: true}}\n"                                     \
    "areas: {mud: {center: [4, 0, 5], size: [1, 1, 1]}}\n"                                                             \
    "filters: {clean: {costs: {mud: 5}}}\n"                                                                            \
    "animations: {walk: {frames: [1, 2]}}\n"                                                                           \
    "gaits: {stroll: {margin: 0.2}, cart: {least_turn_radius: 3}}\n"                                                   \
    "seats: {bench: {places: [{at: [2, 0, 1.6], facing: 0, animation: walk}], queue: [[3, 0, 2.5]]}}\n"                \
    "avoid: {distance: 20, points: [[4, 0, 3]]}\n"                                                                     \
    "routes:\n"                                                                                                        \
    "  beat: {lanes: 2, stops: [[2, 0, 3], {at: [6, 0, 3], wait: 1, event: halt, animation: walk}]}\n"                 \
    "  climb: {stops: [[4, 0, 4], [7.25, 1, 5.25]]}\n"                                                                 \
    "schedules: {day: {0: beat, 12: {at: [3, 0, 2], spread: 1}}, rest: {0: {seats: bench}}}\n"                         \
    "npcs:\n"                                                                                                          \
    "  - {name: guard, route: beat, animation: walk, events: all}\n"                                                   \
    "  - {name: baker, schedule: day, avoid: true}\n"                                                                  \
    "  - {name: climber, route: climb, filter: clean, noclip: false}\n"                                                \
    "  - {name: cat, wander: {center: [4, 0, 3], radius: 2}}\n"                                                        \
    "  - {name: dog, position: [7, 0, 2], chase: cat}\n"                                                               \
    "  - {name: mouse, position: [3, 0, 4], flee: cat}\n"                                                              \
    "  - {name: page, follow: guard}\n"                                                                                \
    "  - {name: elder, schedule: rest, gait: stroll, solid: true, watch: 3}\n"                                         \
    "  - {name: carter, route: beat, gait: cart}\n"                                                                    \
    "script: [{at: 0.2, npc: climber, push: [1, 0, 0]}, {at: 0.3, move: crate, to: [3, 0.5, 5.5]},\n"                  \
    "         {at: 0.3, demolish: post}]\n"

#endif
