// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Snapshots: a whole world as one versioned, checksummed block, the same on every platform. For saved games and
// rollback.
//
// A snapshot holds the clock, the settings, routes, schedules, animations, entities, doors, obstacles, platforms,
// areas, links, edits, rebaked tiles and all pending work, with their handles. It does not hold the level, the
// navgrids, sectors or the last step's events. Later releases can restore it on the same level and bodies, even if
// their bakes come out differently.
package wend

// Returns the bytes that a world takes as a snapshot, and writes them if they fit in `len(buffer)`.
world_save :: proc(world: ^World, buffer: []byte) -> int {
	return wend_world_save(world, raw_data(buffer), len(buffer))
}

// As world_save, into bytes that the caller must delete.
world_save_alloc :: proc(world: ^World, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(world_save(world, nil), allocator) or_return
	world_save(world, data)
	return
}

// Replaces all that a world holds with a snapshot. The world must have the same level, and navgrids for the same bodies
// in the same order, as the world that was saved, or the call gives .Mismatch. A failure leaves the world untouched. A
// streamed world keeps the sectors that it holds.
world_restore :: proc(world: ^World, data: []byte) -> Status {
	return wend_world_restore(world, raw_data(data), len(data), &last_error)
}

// In one world.
MAX_USER_BYTES :: 1073741824

// Gives a world a copy of some bytes of yours, in place of any that it had. They go into its snapshots, its copies and
// its hash. A scene keeps the names of its things there, so leave those of a scene's world alone.
world_set_user_bytes :: proc(world: ^World, data: []byte) -> Status {
	return wend_world_set_user_bytes(world, raw_data(data), len(data), &last_error)
}

// Returns how many bytes of yours a world has, and writes them if they fit in `len(buffer)`.
world_get_user_bytes :: proc(world: ^World, buffer: []byte) -> int {
	return wend_world_get_user_bytes(world, raw_data(buffer), len(buffer))
}

// As world_get_user_bytes, into bytes that the caller must delete.
world_get_user_bytes_alloc :: proc(world: ^World, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(world_get_user_bytes(world, nil), allocator) or_return
	world_get_user_bytes(world, data)
	return
}

// What world_adapt had to do.
Adaptation_Kind :: enum u32 {
	// The entity's ground had gone or moved, and it was put on the nearest.
	Snapped = 0,
	// A shape stood where the entity was, and it was moved aside.
	Displaced = 1,
	// The entity has no ground to go to. It stays, and falls or is trapped.
	Stranded = 2,
	// The entity's own path, or some of the route or schedule, is planned again.
	Replanned = 3,
	// A stop of the route, the schedule or the entity's order has moved.
	Moved_Stop = 4,
	// The route, the schedule or the entity's order now has no path to some stop.
	Blocked = 5,
	// The shapes that had been removed between `from` and `to` were not found.
	Lost_Edit = 6,
}

Adaptation :: struct {
	kind: Adaptation_Kind,
	// With .Moved_Stop.
	stop: u32,
	// Null unless it concerns one entity.
	entity: Entity,
	route: Route,
	schedule: Schedule,
	// Where the entity or the stop was, or where the first leg that had to go began.
	from: Vec3,
	// Where the entity or the stop is now, or where that leg ended.
	to: Vec3,
	_: [4]u64,
}

// As world_restore, but the level may have changed since the snapshot was saved, and the world may have more navgrids
// or have them in another order. Each navgrid of the snapshot needs one whose body is at least as large.
//
// Handles, the clock, routes, schedules and orders are kept. Every leg is checked against the level's shapes, and an
// NPC whose legs still hold goes on exactly as it would have. The rest is put right and planned again within the call,
// and `report` lists that. `report` may be null, and is valid until the world is next restored or destroyed. Where
// nothing has changed, the call is a plain restore.
//
// Removed shapes are found again by their bounds, or else by their id if they have moved by up to 2 m. In a streamed
// level they are known by their id alone. Seats rise and sink with their ground, and otherwise stay where they were.
world_adapt :: proc(world: ^World, data: []byte) -> (report: []Adaptation, status: Status) {
	raw_report: Raw_Adaptations
	status = wend_world_adapt(world, raw_data(data), len(data), &raw_report, &last_error)
	report = raw_report.items[:raw_report.count]
	return
}

// A kind in words: "snapped", "displaced", "stranded", "replanned", "moved-stop", "blocked" or "lost-edit".
adaptation_kind_name :: proc(kind: Adaptation_Kind) -> cstring {
	return wend_adaptation_kind_name(kind)
}

// Returns the bytes that one entity takes as a .went, and writes them if they fit in `len(buffer)`. 0 for a stale
// handle. They hold its body, flags, speed, gait, filter, animations, place and pause, and its orders: its route or
// schedule, its goal, its wandering, or its chase, flight or following. They hold no look or investigation, and no seat
// that it has taken.
entity_export :: proc(world: ^World, entity: Entity, buffer: []byte) -> int {
	return wend_entity_export(world, entity, raw_data(buffer), len(buffer))
}

// As entity_export, into bytes that the caller must delete.
entity_export_alloc :: proc(world: ^World, entity: Entity, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(entity_export(world, entity, nil), allocator) or_return
	entity_export(world, entity, data)
	return
}

Import_Def :: struct {
	// True puts the entity at `position`, and not where it was.
	moves: bool,
	position: Vec3,
	// Whom it is to chase, flee or follow in this world, if it did so to an entity. With null it stops doing so.
	target: Entity,
	_: [6]u64,
}

// Definition that puts the entity where it was.
import_def_default :: proc() -> Import_Def {
	return wend_import_def_default()
}

Imported :: struct {
	entity: Entity,
	// Some of its orders cannot be followed in this world. It stands, and has forgotten them.
	lost_orders: bool,
	_: [4]u64,
}

// Creates an entity from a .went of any world. It goes on to the same stop, by a planned path. If it was waiting there,
// it arrives again and waits in full. A stop keeps its seats if this world has seats in the same place.
//
// It uses the world's own gaits, filters, animations, routes and schedules where they are identical, and adds the rest.
// Of several identical filters it takes the one with the same handle, so create the filters that doors open for in the
// same order in each world. A call that fails creates no entity, but may have added those.
entity_import :: proc(world: ^World, data: []byte, def: Maybe(Import_Def) = nil) -> (imported: Imported, status: Status) {
	raw_def := def.? or_else import_def_default()
	status = wend_entity_import(world, raw_data(data), len(data), &raw_def, &imported, &last_error)
	return
}

// Makes `to` equal to `from`, as saving and restoring would, but many times faster. Both worlds must have the same
// level, and the very same navgrid objects in the same order, or the call gives .Mismatch. `to` keeps its allocator,
// its jobs and its kernel, and has no events until its next step. A failure leaves `to` untouched.
//
// The worlds may then be stepped on different threads, and destroyed in any order. If they have the same allocator,
// they share their rebaked tiles and the shapes of their doors and obstacles. `to` uses its memory again, so copies
// stop allocating once it has held as much as `from` does.
world_copy :: proc(to: ^World, from: ^World) -> Status {
	return wend_world_copy(to, from, &last_error)
}

// A hash of all that a snapshot would hold, for lockstep games. It is the same on every platform, kernel and number of
// threads, given the same calls to the same release.
world_get_hash :: proc(world: ^World) -> u64 {
	return wend_world_get_hash(world)
}
