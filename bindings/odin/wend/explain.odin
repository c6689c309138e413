// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Why a body cannot stand somewhere or get somewhere, and what would fix that.
//
// Every value is measured in the level's shapes. Explaining a missing path bakes the part of the level round it several
// times, so these functions are for tools and messages, and not for every frame.
package wend

// Bytes of an explanation's sentence, its terminator included.
SENTENCE_CAPACITY :: 256

// What is wrong. Each value's comment says what an explanation's `measured` is, in metres unless it says otherwise.
Cause :: enum u32 {
	// Nothing is wrong.
	None = 0,
	// The width between walls or drops.
	Too_Narrow = 1,
	// The headroom.
	Too_Low = 2,
	// The slope of the ground, or the pitch of stairs, in degrees.
	Too_Steep = 3,
	// The height of the riser.
	Step_Too_High = 4,
	// The width of a gap, or the distance to the ground: 0 where there is none at all.
	No_Ground = 5,
	// A shape is in the way. How deep the body is in it; 0 for a wall between two places.
	Blocked = 6,
}

Explanation :: struct {
	cause: Cause,
	// Where it is wrong.
	position: Vec3,
	// What the level has there.
	measured: f32,
	// The limit: a minimum for width or headroom, and a maximum for the other causes.
	needed: f32,
	// The shape at fault, or 0 where there is none.
	id: u32,
	// What is wrong, with the measures but without the place or the shape.
	problem: [256]u8,
	// What would fix the problem.
	remedy: [256]u8,
	_: [9]u32,
}

// Settings for the bakes that an explanation runs. Zero is the default for every field.
Explain_Options :: struct {
	jobs: Jobs,
}

// Says why a point does not snap to walkable ground within 1 m. The cause is NONE if it does.
explain_point :: proc(navgrid: ^Navgrid, point: Vec3) -> (explanation: Explanation, status: Status) {
	status = wend_explain_point(navgrid, point, &explanation, &last_error)
	return
}

// Says why no path joins two points. The cause is NONE if a path exists. If an end is off the navgrid, the explanation
// is about that end. Otherwise it describes the first obstruction on the path of a body that is slightly thinner, lower
// or better at climbing. If no such body gets through, it describes what lies where the two connected parts come
// nearest. Other obstructions may lie beyond the one described.
explain_path :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3, options: Maybe(Explain_Options) = nil, allocator := context.allocator) -> (explanation: Explanation, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	raw_options := explain_options_to_raw(options.? or_else {})
	raw_options.allocator = loan
	status = wend_explain_path(navgrid, from, to, &raw_options, &explanation, &last_error)
	return
}

// Explains a fault that audit_polyline found, given the same level, body and points.
explain_fault :: proc(level: ^Level, body: Body, points: []Vec3, fault: Fault) -> (explanation: Explanation, status: Status) {
	raw_body := body
	raw_fault := fault
	status = wend_explain_fault(level, &raw_body, raw_data(points), u32(len(points)), &raw_fault, &explanation, &last_error)
	return
}

// A cause in words: "none", "too-narrow", "too-low", "too-steep", "step-too-high", "no-ground" or "blocked".
cause_name :: proc(cause: Cause) -> cstring {
	return wend_cause_name(cause)
}
