// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Platforms: lifts and ferries, which go to and fro between their stops by the clock.
//
// A platform needs no rebake as it moves. Paths keep out of the space that it moves through, and use it by links from
// each stop to every other, whose cost counts the wait. An NPC waits at the landing, walks aboard, rides at a place of
// its own and walks off. It is on the link from when it boards.
//
// Players, and NPCs that were pushed aboard, are carried. An entity that the platform runs into is moved aside and
// reports .Displaced, or else reports .Trapped until the platform has passed. Nothing stops a platform, and NPCs take
// no ride that crosses another platform's way.
package wend

// In one world. Each also counts as two obstacles, and has its links.
MAX_PLATFORMS :: 4096

// Of one platform.
MAX_PLATFORM_STOPS :: 16

// Of one wait, and of the way from one stop to the next.
MAX_PLATFORM_SECONDS :: 3600

// A place at which a platform halts. Zero is the default for every field.
Platform_Stop :: struct {
	position: Vec3,
	// Seconds. NPCs use the stop only if that is time enough to hurry aboard, at up to 3 m a second.
	wait: f32,
	// True has NPCs get on and off at `landing`. Otherwise the landing is the largest ground beside the deck.
	has_landing: bool,
	landing: Vec3,
	_: [4]u32,
}

Platform_Def :: struct {
	// Optional. It is copied.
	name: cstring,
	// Of a box with its centre at the platform's position, if there are no `shapes`.
	size: Vec3,
	// Relative to the platform's position. Riders stand at the height that has the most level ground.
	shapes: Shapes,
	// It starts at the first, goes to the last, and comes back by the others. From 2 to MAX_PLATFORM_STOPS.
	stops: []Platform_Stop,
	// Metres a second. Default 1.
	speed: f32,
	// The kind of area that its links count as, for filters.
	area_kind: u32,
	// Yours; the events of its links carry it.
	value: u64,
}

// Definition of a platform without shapes or stops.
platform_def_default :: proc() -> Platform_Def {
	return platform_def_from_raw(wend_platform_def_default())
}

// Adds a platform to a world that has a level, and has every route searched again for a better path. It begins its wait
// at the first stop now.
platform_create :: proc(world: ^World, def: Platform_Def) -> (platform: Platform, status: Status) {
	raw_def := platform_def_to_raw(def)
	status = wend_platform_create(world, &raw_def, &platform, &last_error)
	return
}

// Takes a platform away with its links. Its riders fall, and its handle goes stale.
platform_destroy :: proc(world: ^World, platform: Platform) -> Status {
	return wend_platform_destroy(world, platform, &last_error)
}

Platform_Info :: struct {
	// Never null. Valid until the platform is destroyed, or the world restored.
	name: cstring,
	position: Vec3,
	// Metres a second.
	velocity: Vec3,
	// Of its shapes, where they are now.
	bounds: Bounds,
	// The stop that it is at, or heads for.
	stop: u32,
	stop_count: u32,
	// Seconds until it leaves the stop; 0 while it moves.
	wait: f32,
	// Seconds in which it goes there and back.
	period: f32,
	// A bit for each stop at which some body of the world can get on or off, as the navgrids now are.
	served_stops: u32,
	_: [4]u64,
}

// Describes a platform at the world's time.
platform_get_info :: proc(world: ^World, platform: Platform) -> (info: Platform_Info, status: Status) {
	status = wend_platform_get_info(world, platform, &info, &last_error)
	return
}

// The first platform with this name, or null.
world_find_platform :: proc(world: ^World, name: cstring) -> Platform {
	return wend_world_find_platform(world, name)
}

// Returns how many platforms a world has, and writes the first `len(out)`.
world_list_platforms :: proc(world: ^World, out: []Platform) -> u32 {
	return wend_world_list_platforms(world, raw_data(out), u32(len(out)))
}
