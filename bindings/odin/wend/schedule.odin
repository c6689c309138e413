// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Schedules: where to be at which hour, compiled once to a daily timetable that any number of NPCs share.
//
// A schedule is a list of slots, each a route to walk or a place to stand. An NPC leaves a slot when the slot ends, and
// always from a stop, so it does not set out for a stop that it could not reach before then. The transfers, which are
// the paths from every stop to the next slot, are planned beforehand. A transfer that takes longer than the next slot
// lasts continues into the slot after. If every slot is a route, NPCs wait briefly at the start of the first slot, so
// that every day runs the same. A route with hours works in the same way.
package wend

// A handle to a schedule of one world. Zero is null.
Schedule :: distinct u64

// Times a day that a schedule changes, counting the hours of its routes and their stops.
MAX_SLOTS :: 256

// What to do from one hour until the next slot's. Zero is the default for every field.
Slot :: struct {
	// A route to walk, from its first stop. It is copied. Null for a place.
	route: Route,
	// Where to stand, without a route. Its `wait` and `hours` are ignored.
	place: Stop,
	// From 0 up to 24.
	hour: f32,
	_: [5]u32,
}

Schedule_Def :: struct {
	// Optional, for messages. It is copied.
	name: cstring,
	// In any order, each with its own hour. The last slot lasts until the next day's first. At least 1.
	slots: []Slot,
	// The world's navgrid on which the slots' routes were planned. Null means the world's first.
	navgrid: ^Navgrid,
	// Optional: for all of the schedule's paths, in place of its routes' filters.
	filter: Filter,
	// True leaves the planning to the next steps, as for a route.
	deferred: bool,
}

// Definition of a schedule without slots.
schedule_def_default :: proc() -> Schedule_Def {
	return schedule_def_from_raw(wend_schedule_def_default())
}

// Creates a schedule, and plans every path from each slot to the next. A path that does not exist gives .No_Path, and a
// message that names the slot. With `deferred` it shows as `no_path` in Slot_Info instead.
schedule_create :: proc(world: ^World, def: Schedule_Def) -> (schedule: Schedule, status: Status) {
	raw_def := schedule_def_to_raw(def)
	status = wend_schedule_create(world, &raw_def, &schedule, &last_error)
	return
}

// Gives up the handle. NPCs that are on the schedule keep to it until they are given something else.
schedule_destroy :: proc(world: ^World, schedule: Schedule) -> Status {
	return wend_schedule_destroy(world, schedule, &last_error)
}

// An NPC can be late for a slot if `transfer / speed` is more than `seconds`.
Slot_Info :: struct {
	// How long the slot lasts.
	seconds: f64,
	// Metres of the longest path to the slot from the slot before.
	transfer: f64,
	// The schedule's planning was deferred, and has not ended. Until then, `transfer` is a straight line.
	pending: bool,
	// Its deferred planning found no path to the slot, or to one of the slot's stops.
	no_path: bool,
	_: [3]u64,
}

// Describes a slot, numbered as in the definition.
schedule_get_slot :: proc(world: ^World, schedule: Schedule, slot: u32) -> (info: Slot_Info, status: Status) {
	status = wend_schedule_get_slot(world, schedule, slot, &info, &last_error)
	return
}
