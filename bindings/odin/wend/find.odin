// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Finding entities by where their feet are.
//
// Each query looks at every entity, unless the world was created with `index_entities`. The results are the same.
package wend

// Returns how many entities have their feet in a box, and writes the first `len(out)`, in storage order.
world_find_in_box :: proc(world: ^World, box: Bounds, out: []Entity) -> u32 {
	return wend_world_find_in_box(world, box, raw_data(out), u32(len(out)))
}

// As world_find_in_box, for a sphere.
world_find_in_sphere :: proc(world: ^World, center: Vec3, radius: f32, out: []Entity) -> u32 {
	return wend_world_find_in_sphere(world, center, radius, raw_data(out), u32(len(out)))
}

// Writes the `len(out)` entities that are nearest to a point, nearest first, and returns how many it wrote. It leaves
// out those that are further than `radius`, which may be infinite. Equally near entities come in storage order.
world_find_nearest :: proc(world: ^World, center: Vec3, radius: f32, out: []Entity) -> []Entity {
	return out[:wend_world_find_nearest(world, center, radius, raw_data(out), u32(len(out)))]
}

Find_Kind :: enum u32 {
	In_Sphere = 0,
	In_Box = 1,
	Nearest = 2,
}

// One query of a batch: the arguments and the result of the function that `kind` names. Start from all zero.
Find :: struct {
	kind: Find_Kind,
	// Not for a box.
	center: Vec3,
	// Not for a box.
	radius: f32,
	// Only for a box.
	box: Bounds,
	capacity: u32,
	// Room for `capacity` entities, which no other query of the batch shares.
	out: [^]Entity,
	// The result.
	count: u32,
	_: u32,
	_: [2]u64,
}

// Answers many queries, on the world's job hook if it has one. A call that is refused answers none.
world_find_many :: proc(world: ^World, finds: []Find) -> Status {
	return wend_world_find_many(world, raw_data(finds), u32(len(finds)), &last_error)
}
