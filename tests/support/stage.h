// A scene's world under watch. The stage keeps a level of its own, from the layout and its list of props, and after
// every step requires of every entity that:
//
//   - it is clear, unless it is seated or has been trapped ever since it said so;
//   - it is grounded if it says that it is, and is not on a link;
//   - it has gone no further than its speed allows, and through nothing;
//   - between steps only a prop has moved it, not through a wall, and it has reported that.
#ifndef WEND_TESTS_STAGE_H
#define WEND_TESTS_STAGE_H

#include "support/layouts.h"
#include "support/props.h"
#include "support/routines.h"

enum {
    STAGE_PROPS = 12,
    STAGE_ENTITIES = 64,
    EVENT_KIND_COUNT = 20,
};

// The extremes of an entity's motion in plan, from step to step.
typedef struct Motion {
    double acceleration; // metres a second squared
    double turn_rate;    // of its facing, in degrees a second
    double askew;        // degrees between its facing and its way, at more than half its speed
    double curvature;    // of its way, in radians a metre
    double walked;       // metres in all, in space
} Motion;

// What has been seen of one entity.
typedef struct Record {
    wend_entity entity;
    wend_entity_state state; // when it was last looked at
    bool inside;             // something, and with good reason
    wend_event_kinds owed;   // by the next step
    double shove;            // metres a second that pushes have added, until it is at rest
    // The rest is since stage_forget.
    uint32_t counts[EVENT_KIND_COUNT];
    wend_event latest[EVENT_KIND_COUNT];
    char arrivals[64]; // the first stops that it came to, as digits
    wend_bounds trail; // round its places, in scene coordinates
    Motion motion;
} Record;

typedef struct Stage {
    Scene* scene;
    Layout* layout;
    Prop props[STAGE_PROPS];
    Scene reference; // whose level is the layout with the solid props
    Record records[STAGE_ENTITIES];
    uint32_t record_count;
    double haste;            // metres a second that anyone may do, for behaviours with a speed of their own
    uint32_t walking_count;  // looks at an NPC that was not on a link
    uint32_t grounded_count; // of those, where it said that it was grounded
} Stage;

// Describes and bakes an empty scene, and gives it a world. The stage lasts until the next starts.
Stage* stage_start(Scene* scene, Layout* layout);
Stage* stage_start_with(Scene* scene, Layout* layout, wend_world_def def);

// Describes the level as it now stands to an empty scene.
void stage_describe(const Stage* stage, Scene* scene);

// Call it after changing one of the props.
void stage_notice_props(Stage* stage);

// Call it after creating an entity. One that starts inside something must report that it is trapped.
void stage_notice_entity(Stage* stage, wend_entity entity);

// Call it after what may move entities anywhere: a teleport or a skip.
void stage_allow_jumps(Stage* stage);

void stage_step(Stage* stage, double seconds);

// Starts the counts and the trails again.
void stage_forget(Stage* stage);

// It holds until an entity is destroyed.
Record* record_of(Stage* stage, wend_entity entity);

// How often an entity has reported a kind; and the latest such event, which must be there.
uint32_t heard(Stage* stage, wend_entity entity, wend_event_kind kind);
wend_event last_heard(Stage* stage, wend_entity entity, wend_event_kind kind);

#endif
