// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The size and the abilities of an NPC or a player.
package wend

// A body collides as an upright capsule of its radius, whose axis runs from `step + radius` to `max(step + radius,
// height - radius)` above the feet. The body steps onto anything lower than `step`.
Body :: struct {
	// Metres, from 0.01 to 50. Default 0.3.
	radius: f32,
	// Metres, up to 200. Default 1.8.
	height: f32,
	// The highest riser that it climbs, in metres. Default 0.4.
	step: f32,
	// The steepest ground that it stands on, in degrees, up to 85. Default 45.
	slope: f32,
	// How far the feet may be from the ground, in metres, from 0.001. Default 0.05.
	ground_tolerance: f32,
	// The steepest pitch of stairs that it climbs, in degrees, up to 85. 0, the default, means `slope`.
	stair_slope: f32,
	// The height of a ledge that it may step off, in metres, up to 200. 0, the default, means none.
	drop: f32,
	_: [5]u32,
}

// The body of a person.
body_default :: proc() -> Body {
	return wend_body_default()
}

// Refuses a body that is out of range, or whose capsule could touch its steepest slope. The message then gives the step
// that it needs.
body_check :: proc(body: Body) -> Status {
	raw_body := body
	return wend_body_check(&raw_body, &last_error)
}
