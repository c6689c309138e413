// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Seats: places that one NPC holds at a time, and a queue for the others. A stop or a slot's place names them.
//
// An NPC that comes within 6 m of its stop takes the nearest free seat. It walks there, reports .Arrived, sits down,
// and stays for the stop's wait or until its slot ends. If no seat is free it reports .Queued, takes the next place in
// the queue, and moves up in order. NPCs for whom the queue has no place stand apart near its end.
//
// An NPC that sits gets up if its ground goes. An obstacle that comes onto the seat displaces it only once it is up.
//
// A skip takes no account of the time spent queueing. An NPC that is at the stop when the skip ends is put straight
// into a seat or into the queue. A skip of 0 s does that for NPCs that have just been created. A seat that is held
// throughout stays held.
package wend

// A handle to a group of seats of one world, which lasts as long as the world. Zero is null.
Seats :: distinct u64

// Places in one group of seats, and places in its queue.
MAX_SEATS :: 4096

// Zero is the default for every field.
Seat :: struct {
	// Where the feet are. It may be off the navgrid, as on a bench, but within 1.5 m of it. The NPC then glides from
	// the nearest ground onto the seat, and back. That move is not proven clear.
	position: Vec3,
	// Optional: the way to look. Y is ignored.
	facing: Vec3,
	// Optional: plays in place of the stop's.
	animation: Animation,
	_: [2]u64,
}

Seats_Def :: struct {
	// Optional, for messages.
	name: cstring,
	// They are copied. At least 1.
	places: []Seat,
	// Optional: where the others wait, the front first. They are copied.
	queue: []Vec3,
	// Seconds after which an NPC that has no seat reports .Passed_On, and goes on to its next stop. If there is no next
	// stop, it stands apart. 0, the default, means never.
	patience: f32,
}

// Definition of a group without places.
seats_def_default :: proc() -> Seats_Def {
	return seats_def_from_raw(wend_seats_def_default())
}

// Adds a group of seats to a world that has a navgrid. A world holds up to 65,535. A place that is too far from the
// ground of the world's first navgrid gives .No_Path.
seats_create :: proc(world: ^World, def: Seats_Def) -> (seats: Seats, status: Status) {
	raw_def := seats_def_to_raw(def)
	status = wend_seats_create(world, &raw_def, &seats, &last_error)
	return
}
