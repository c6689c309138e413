// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The world: a clock, and the routes and entities that move by it.
//
// One thread at a time may change a world. Functions that take it as const may run on many at once.
package wend

World :: struct {}

// The instructions that the fast path uses. All give the same bits.
Kernel :: enum u32 {
	// The fastest kernel that this processor has.
	Best = 0,
	Scalar = 1,
	Sse2 = 2,
	Avx2 = 3,
	Neon = 4,
}

// Whether this build can run a kernel on this processor.
kernel_is_available :: proc(kernel: Kernel) -> bool {
	return wend_kernel_is_available(kernel)
}

// A kernel in words: "best", "scalar", "sse2", "avx2" or "neon".
kernel_name :: proc(kernel: Kernel) -> cstring {
	return wend_kernel_name(kernel)
}

World_Def :: struct {
	// The navgrid for routes that name no other. Optional.
	navgrid: ^Navgrid,
	// What entities collide with. Null means the navgrid's level, or else nothing.
	level: ^Level,
	// Metres a second squared, downward. Default 9.81.
	gravity: f32,
	// Metres a second squared by which a push dies away, from 0.01. Default 8.
	friction: f32,
	// Seconds in which facing makes a half turn; 0 turns at once. Default 0.6.
	turn_time: f32,
	// Noclip NPCs to make room for at once. The world grows past it when it must.
	capacity: u32,
	kernel: Kernel,
	// Seconds in a day of 24 hours, from 1 to 1e7. Default 1440: a minute an hour.
	day_length: f64,
	// The time of day at time 0, from 0 to 24. Default 0.
	start_hour: f64,
	// How much searching and rebaking a step may do, in units of about 0.1 microseconds. It counts work and not time,
	// so results repeat. One search for a route, or one stage of a tile's rebake, is never split across steps. If that
	// overruns the budget, later steps do less. Default 4000.
	work_budget: u32,
	jobs: Jobs,
	// Keeps an index of the entities by place, so that the queries of find.odin look only at those nearby. It takes
	// about 80 bytes an entity, and a little time whenever a leg changes. A snapshot neither holds nor changes it.
	index_entities: bool,
	// Remembers where the entities were before the last step, for world_read_positions_at. It takes about 24 bytes an
	// entity. A snapshot neither holds nor changes it.
	interpolate: bool,
}

// Definition of a world without a level.
world_def_default :: proc() -> World_Def {
	return world_def_from_raw(wend_world_def_default())
}

// Creates a world at time 0. The level and the navgrid must outlive it.
world_create :: proc(def: Maybe(World_Def) = nil, allocator := context.allocator) -> (world: ^World, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	raw_def := world_def_to_raw(def.? or_else world_def_default())
	raw_def.allocator = loan
	status = wend_world_create(&raw_def, &world, &last_error)
	return
}

// Frees a world with its routes, animations and entities.
world_destroy :: proc(world: ^World) {
	wend_world_destroy(world)
}

// Lets routes be planned for another body. The navgrid must outlive the world, and be of its level or of one with the
// same shapes, as in another .wnav.
world_add_navgrid :: proc(world: ^World, navgrid: ^Navgrid) -> Status {
	return wend_world_add_navgrid(world, navgrid, &last_error)
}

// The level as it now stands, with the obstacles and the shut doors, for any query or audit. Null without a level. It
// reflects every change, and is valid until the world is restored.
world_get_level :: proc(world: ^World) -> ^Level {
	return wend_world_get_level(world)
}

// The world's current view of one of its navgrids, with doors, obstacles, areas and links, for any query or search. A
// null `navgrid` means the world's first. Returns null if the navgrid is not the world's. The view cannot be saved, or
// given to another world. It reflects each change once the tiles are rebaked, and is valid until the world is restored.
world_get_navgrid :: proc(world: ^World, navgrid: ^Navgrid = nil) -> ^Navgrid {
	return wend_world_get_navgrid(world, navgrid)
}

// Does all pending work, whatever the budget: rebakes, mending routes, and searches. It moves no entity.
world_catch_up :: proc(world: ^World) -> Status {
	return wend_world_catch_up(world, &last_error)
}

// Advances the clock by `seconds` (0 or more), moves every entity, and replaces the events. A step that fails has moved
// nothing, but keeps the paths that it had planned. So a retry may not give exactly the result of a step that never
// failed.
world_step :: proc(world: ^World, seconds: f64) -> Status {
	return wend_world_step(world, seconds, &last_error)
}

// As world_step, to an exact time that is not in the past.
world_step_to :: proc(world: ^World, time: Ticks) -> Status {
	return wend_world_step_to(world, time, &last_error)
}

// Jumps the clock forward, at a cost that is bounded however long the skip, and fires none of the events of the skipped
// time: to get them, step instead. NPCs on routes and schedules go to where stepping would have put them with NOCLIP,
// but stop before a shut door or anything else that they cannot go round. All other entities stay where they are, and
// so do NPCs that are paused, blocked, wandering, investigating or sent to a point. For seats, see seats.odin. The call
// first does what world_catch_up does, and that work stays done even if the skip then fails.
world_skip :: proc(world: ^World, seconds: f64) -> Status {
	return wend_world_skip(world, seconds, &last_error)
}

// The time of day.
Day_Time :: struct {
	// Midnights since time 0.
	day: i64,
	// From 0 up to 24.
	hour: f64,
	// Seconds.
	day_length: f64,
	_: [2]u64,
}

// The time of day now.
world_get_day_time :: proc(world: ^World) -> Day_Time {
	return wend_world_get_day_time(world)
}

// The clock.
world_get_time :: proc(world: ^World) -> Ticks {
	return wend_world_get_time(world)
}

World_Info :: struct {
	entity_count: u32,
	// NPCs on the fast path. They come first in storage order.
	fast_count: u32,
	// Routes that have a handle.
	route_count: u32,
	// The kernel in use.
	kernel: Kernel,
	// Changes whenever the storage order of the entities does.
	order_version: u64,
	// Changes whenever a route or a schedule is created, updated, mended or destroyed.
	routes_version: u64,
	// Changes whenever a door, an obstacle, an area, a link or a tile does.
	changes_version: u64,
	// Tiles that have been rebaked since the world was created or restored.
	rebaked_count: u64,
	// Tiles that wait for a rebake.
	stale_count: u32,
	// Routes and schedules that wait to be planned anew.
	mending_count: u32,
	// Entities that wait for a search.
	searching_count: u32,
	// NPCs that the last step had steering to avoid another entity.
	avoiding_count: u32,
	// How much of `work_budget` the last step used.
	work_done: u32,
	_: [6]u64,
}

// What a world holds.
world_get_info :: proc(world: ^World) -> World_Info {
	return wend_world_get_info(world)
}
