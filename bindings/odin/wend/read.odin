// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Bulk reads: one property of many entities, into the caller's array.
//
// Entities have a storage order, from 0 to `entity_count`, which stays the same until `order_version` changes (see
// World_Info). Each function writes the entities from `first` on, at most `count` of them, and returns how many it
// wrote. Values are worked out on demand, so entities that are never read cost almost nothing.
package wend

// The handles, which say which entity each of the other values belongs to.
world_read_entities :: proc(world: ^World, first: u32, out: []Entity) -> []Entity {
	return out[:wend_world_read_entities(world, first, u32(len(out)), raw_data(out))]
}

// The positions of the feet. This read uses SIMD, and large reads use the world's job hook.
world_read_positions :: proc(world: ^World, first: u32, out: []Vec3) -> []Vec3 {
	return out[:wend_world_read_positions(world, first, u32(len(out)), raw_data(out))]
}

// The positions at a time within the last step, for drawing between two steps. Any other time counts as the nearer end
// of that step. It writes nothing unless the world was created with `interpolate`.
world_read_positions_at :: proc(world: ^World, time: Ticks, first: u32, out: []Vec3) -> []Vec3 {
	return out[:wend_world_read_positions_at(world, time, first, u32(len(out)), raw_data(out))]
}

// The metres that each entity has walked while it had .Odometer. Links and teleports do not count.
world_read_distances :: proc(world: ^World, first: u32, out: []f64) -> []f64 {
	return out[:wend_world_read_distances(world, first, u32(len(out)), raw_data(out))]
}

// The sprite_direction of each entity, of `direction_count`, for a camera at a point.
world_read_directions :: proc(world: ^World, camera: Vec3, direction_count: u32, first: u32, out: []u32) -> []u32 {
	return out[:wend_world_read_directions(world, camera, direction_count, first, u32(len(out)), raw_data(out))]
}

// The velocities, in metres a second.
world_read_velocities :: proc(world: ^World, first: u32, out: []Vec3) -> []Vec3 {
	return out[:wend_world_read_velocities(world, first, u32(len(out)), raw_data(out))]
}

// The facings, as horizontal unit vectors.
world_read_facings :: proc(world: ^World, first: u32, out: []Vec3) -> []Vec3 {
	return out[:wend_world_read_facings(world, first, u32(len(out)), raw_data(out))]
}

// The speeds as set, in metres a second.
world_read_speeds :: proc(world: ^World, first: u32, out: []f32) -> []f32 {
	return out[:wend_world_read_speeds(world, first, u32(len(out)), raw_data(out))]
}

// The waypoint of its route that each entity heads for, or stands at.
world_read_waypoints :: proc(world: ^World, first: u32, out: []u32) -> []u32 {
	return out[:wend_world_read_waypoints(world, first, u32(len(out)), raw_data(out))]
}

// The `image` of each present sprite frame; 0 without SPRITE or an animation.
world_read_frames :: proc(world: ^World, first: u32, out: []u32) -> []u32 {
	return out[:wend_world_read_frames(world, first, u32(len(out)), raw_data(out))]
}

// The flags.
world_read_flags :: proc(world: ^World, first: u32, out: []Flags) -> []Flags {
	return out[:wend_world_read_flags(world, first, u32(len(out)), raw_data(out))]
}

// The `user` values.
world_read_users :: proc(world: ^World, first: u32, out: []u64) -> []u64 {
	return out[:wend_world_read_users(world, first, u32(len(out)), raw_data(out))]
}
