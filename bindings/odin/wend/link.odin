// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Links are off-mesh connections: jumps, drops, ladders and teleports between two walkable places.
//
// A link is proven like a leg: a body uses it only while both ends are on its navgrid and its capsule is clear all the
// way. An NPC on a link finishes the link before obeying a new order, unless the NPC is pushed or teleported, or a
// shape appears in its way.
package wend

// In one world.
MAX_LINKS :: 16384

// The longest duration of a link.
MAX_LINK_SECONDS :: 60

// A handle to a platform of one world; see platform.odin. Zero is null.
Platform :: distinct u64

// How the feet move along a link.
Link_Kind :: enum u32 {
	// An arc.
	Jump = 0,
	// Horizontally at the upper end's height, and vertically above the lower end.
	Drop = 1,
	// As for a drop, but at a climber's pace.
	Ladder = 2,
	// The NPC stands at one end for the duration, and is then at the other.
	Teleport = 3,
	// On a platform. Only platform_create makes such a link.
	Ride = 4,
}

Link_Def :: struct {
	// Each snaps to walkable ground within 1 m.
	from: Vec3,
	// Each snaps to walkable ground within 1 m.
	to: Vec3,
	kind: Link_Kind,
	// Default false.
	both_ways: bool,
	// What it costs a search, in metres of walking. 0 means its length, or 1 for a teleport.
	cost: f32,
	// Seconds, whatever the NPC's speed. 0 picks a time from the link's kind and length.
	duration: f32,
	// The height of a jump's arc above the straight line, in metres up to 30, rounded up to eighths of a metre. 0 picks
	// a low arc that is clear.
	height: f32,
	// The kind of area that it counts as, so that a filter can ban it or weigh its cost.
	area_kind: u32,
	// Yours; its events carry it.
	value: u64,
	// Of a ride, as link_get_def gives it. Leave this and the next two zero.
	platform: Platform,
	from_stop: u32,
	to_stop: u32,
	_: [4]u64,
}

// Definition of a one-way jump.
link_def_default :: proc() -> Link_Def {
	return wend_link_def_default()
}

// Adds a link, and has every route searched again for a better path. If none of the world's bodies can use the link,
// even with every door open, the call gives .No_Path and says why. Tiles at its ends that wait for a rebake are rebaked
// first.
link_create :: proc(world: ^World, def: Link_Def) -> (link: Link, status: Status) {
	raw_def := def
	status = wend_link_create(world, &raw_def, &link, &last_error)
	return
}

// Takes a link away. Its handle goes stale. A ride goes only with its platform.
link_destroy :: proc(world: ^World, link: Link) -> Status {
	return wend_link_destroy(world, link, &last_error)
}

// A link's definition, with its cost and duration worked out.
link_get_def :: proc(world: ^World, link: Link) -> (def: Link_Def, status: Status) {
	status = wend_link_get_def(world, link, &def, &last_error)
	return
}

// Returns how many points the feet's path along a link has, from `from` to `to`, and writes the first `len(out)`. The
// path is for the body of `navgrid`, which is one of the world's navgrids, or null for its first. Returns 0 if that
// body cannot use the link now.
link_get_way :: proc(world: ^World, link: Link, navgrid: ^Navgrid = nil, out: []Vec3) -> u32 {
	return wend_link_get_way(world, link, navgrid, raw_data(out), u32(len(out)))
}

// Returns how many links a world has, and writes the first `len(out)`.
world_list_links :: proc(world: ^World, out: []Link) -> u32 {
	return wend_world_list_links(world, raw_data(out), u32(len(out)))
}

// Whether the link of a path, an entity or an event is a ledge: a way down that the bake found for a body with a
// `drop`. The feet move as on .Drop. All ledges share one handle, which the other functions here refuse.
link_is_ledge :: proc(link: Link) -> bool {
	return wend_link_is_ledge(link)
}

// A kind in words: "jump", "drop", "ladder", "teleport" or "ride".
link_kind_name :: proc(kind: Link_Kind) -> cstring {
	return wend_link_kind_name(kind)
}
