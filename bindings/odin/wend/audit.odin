// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The audit checks wend's promise, that a body on a path is clear of every shape and on the ground, against the level's
// raw shapes.
//
// The audit has its own double-precision geometry and never reads a navgrid, so it cannot share a mistake with the
// bake. It is slow and thorough: use it in tests and tools.
package wend

Fault_Kind :: enum u32 {
	// The capsule overlaps a shape by more than 1 cm.
	Overlap = 0,
	// The feet are above their support.
	Floating = 1,
	// The feet are below their support.
	Sunk = 2,
	// The only surface at the feet is steeper than the body's slope.
	Too_Steep = 3,
	// Nothing is within a step of the feet.
	No_Ground = 4,
}

// The place on one segment where the body overlaps a shape most, or where it is furthest from being grounded.
Fault :: struct {
	kind: Fault_Kind,
	// The index of the polyline's point at which the segment starts.
	segment: u32,
	// The feet.
	position: Vec3,
	// Metres of overlap, or from the feet to the support; degrees if too steep; else 0.
	amount: f32,
	// The shape at fault, or 0 where there is none.
	id: u32,
	_: [3]u32,
}

// Checks that a body whose feet follow a polyline is clear and grounded all the way. A polyline of one point checks
// that place. Sets `fault_count` to the number of faults, at most two a segment, and writes the first `len(faults)` of
// them.
audit_polyline :: proc(level: ^Level, body: Body, points: []Vec3, faults: []Fault) -> (fault_count: u32, status: Status) {
	raw_body := body
	status = wend_audit_polyline(level, &raw_body, raw_data(points), u32(len(points)), raw_data(faults), u32(len(faults)), &fault_count, &last_error)
	return
}

// As audit_polyline, for the quadratic Bézier curve that a leg with an acceleration follows. For a Leg that lasts `t`
// seconds, `control` is `end - velocity * t / 2`. The curve is checked as chords that are within 0.5 mm of it, and a
// fault's `segment` is that of its chord.
audit_curve :: proc(level: ^Level, body: Body, from: Vec3, control: Vec3, to: Vec3, faults: []Fault) -> (fault_count: u32, status: Status) {
	raw_body := body
	status = wend_audit_curve(level, &raw_body, from, control, to, raw_data(faults), u32(len(faults)), &fault_count, &last_error)
	return
}

// A fault's kind in words: "overlap", "floating", "sunk", "too-steep" or "no-ground".
fault_kind_name :: proc(kind: Fault_Kind) -> cstring {
	return wend_fault_kind_name(kind)
}
