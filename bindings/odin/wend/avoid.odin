// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Avoidance. NPCs with .Avoid steer round one another, and round every entity that has neither WAYPOINTS nor NOCLIP:
// the players. They also steer round an entity that has .Avoid without WAYPOINTS.
//
// Such an NPC follows the legs of its route until another entity is in its way. It then steers, constrained to the
// navgrid so that it is still clear and grounded, and returns to its legs once the way is free. An NPC that stands
// steps aside, and then returns to its place. NPCs take turns on links.
//
// An NPC never passes through a player. If players plug its way it takes another, or else stands still and reports
// .Blocked until the way opens. It passes through another NPC only in a deadlock, and reports .Squeezed. NPCs do not
// avoid in a step longer than 0.25 s. See also entity_set_priority.
package wend

// Points of interest in one world.
MAX_INTERESTS :: 4096

// Limits avoidance to within `distance` metres of some points, such as the players, until the next call. Avoidance then
// considers only the NPCs whose routes pass within that distance. A distance of 0, as in a new world, lifts the limit.
// The points are copied.
world_set_interest :: proc(world: ^World, points: []Vec3, distance: f32) -> Status {
	return wend_world_set_interest(world, raw_data(points), u32(len(points)), distance, &last_error)
}
