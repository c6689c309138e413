// What the tests do on a stage, with every status checked. Points are in scene coordinates.
#ifndef WEND_TESTS_PLAY_H
#define WEND_TESTS_PLAY_H

#include "support/stage.h"

// The default world, with a work budget so small that a rebake or a search takes many steps.
wend_world_def slow_world(void);

// The flags of a noclip NPC, or of one that collides.
static inline wend_flags draw_mover(Scene* scene) {
    return draw_chance(scene, 0.6) ? FAST_PATH : WEND_WAYPOINTS;
}

// Frames of 1/60 s, for a time; or until an entity next reports a kind, which returns the seconds that it took.
void play(Stage* stage, double seconds);
#define play_until(stage, entity, kind, most_seconds) await_event(stage, entity, kind, most_seconds, __FILE__, __LINE__)
double await_event(Stage* stage, wend_entity entity, wend_event_kind kind, double most_seconds, const char* file,
                   int line);

void skip_watching(Stage* stage, double seconds);
void catch_up(Stage* stage);

// Props last as long as the stage. A door is open, and fills a doorway in the wall at x = 0.
Prop* add_door(Stage* stage, double z, bool wait);
Prop* add_house_door(Stage* stage, double z,
                     wend_filter opens_for); // shut; it opens for a filter, or with null for all
void set_open(Stage* stage, Prop* door, bool open);
Prop* drop_prop(Stage* stage, Prop crate);
Prop* drop_crate(Stage* stage, wend_vec3 foot, wend_vec3 size);
// A deck 0.2 m thick, whose top is at each of the stops in turn.
Prop* add_platform(Stage* stage, double side, const wend_vec3* stops, uint32_t count, double speed, double wait);
void move_crate(Stage* stage, Prop* crate, wend_vec3 foot, double yaw);
void take_away(Stage* stage, Prop* prop);

// A route with two stops.
wend_route make_line(Stage* stage, wend_route_mode mode, wend_vec3 from, wend_vec3 to);

// These entities report every kind of event. A patroller loops between two stops.
wend_entity enter_with(Stage* stage, wend_entity_def def);
wend_entity enter_on(Stage* stage, wend_route route, wend_flags flags, double speed);
wend_entity enter_patroller(Stage* stage, wend_vec3 from, wend_vec3 to, wend_flags flags, double speed);
wend_entity enter_at(Stage* stage, wend_vec3 feet, wend_flags flags, double speed);

wend_gait make_gait(Stage* stage, wend_gait_def def);

// Gives an entity the default gait, and returns it.
wend_entity with_gait(Stage* stage, wend_entity entity);

// Requires that an entity has kept to the default gait since stage_forget.
#define assert_smooth(stage, entity) check_smooth(stage, entity, __FILE__, __LINE__)
void check_smooth(Stage* stage, wend_entity entity, const char* file, int line);

void set_velocity(Stage* stage, wend_entity entity, wend_vec3 velocity);
void push(Stage* stage, wend_entity entity, wend_vec3 velocity);
void chase(Stage* stage, wend_entity npc, wend_entity target);
void flee(Stage* stage, wend_entity npc, wend_entity target);

wend_link_def link_def(const Scene* scene, wend_link_kind kind, wend_vec3 from, wend_vec3 to, bool both_ways);
wend_link make_link(Stage* stage, wend_link_def def);

// Over a rectangle in plan.
wend_status area_create(const Scene* scene, wend_vec3 min, wend_vec3 max, uint32_t kind, wend_area* area);
wend_area make_area(Stage* stage, wend_vec3 min, wend_vec3 max, uint32_t kind);

// A filter that bans one kind of area; and one that makes it dear.
wend_filter make_ban(Stage* stage, uint32_t kind);
wend_filter make_toll(Stage* stage, uint32_t kind, double cost);

wend_vec3 place_of(const Stage* stage, wend_entity entity);
wend_activity activity_of(const Stage* stage, wend_entity entity);
double gap_between(const Stage* stage, wend_entity a, wend_entity b);
wend_world_info world_info(const Stage* stage);

// A search on the world's navgrid as it now stands. It holds until the next.
wend_path live_path(Stage* stage, wend_vec3 from, wend_vec3 to, wend_filter filter);

// Requires such a path, without links, that passes the audit.
wend_path good_live_path(Stage* stage, wend_vec3 from, wend_vec3 to, wend_filter filter);

// For a number that is out of range, which may count as invalid or as past a limit.
#define assert_out_of_range(call) check_out_of_range((last_error = (wend_error){0}, (call)), __FILE__, __LINE__)
#define assert_invalid(call) assert_refused(call, WEND_ERROR_INVALID)
#define assert_stale(call) assert_refused(call, WEND_ERROR_HANDLE)
void check_out_of_range(wend_status status, const char* file, int line);

#define NO_FILTER ((wend_filter){0})

#endif
