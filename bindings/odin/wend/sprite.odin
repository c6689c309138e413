// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Sprite animations: frames and durations that any number of entities share.
package wend

// A handle to an animation of one world, which lasts as long as the world. Zero is null.
Animation :: distinct u64

Frame :: struct {
	// Yours: a cell of a sprite sheet, say.
	image: u32,
	// Seconds, more than 0. Metres in an animation that plays `by_distance`.
	duration: f32,
	_: [2]u32,
}

Animation_Def :: struct {
	// They are copied. At least 1.
	frames: []Frame,
	// Default true. False plays once and holds the last frame.
	loop: bool,
	// True advances the frames by the distance that the entity has walked, so that its feet do not slide. An entity
	// that is given such an animation gets .Odometer.
	by_distance: bool,
}

// Definition of a looping animation without frames.
animation_def_default :: proc() -> Animation_Def {
	return animation_def_from_raw(wend_animation_def_default())
}

// Adds an animation. A world holds up to 65,535.
animation_create :: proc(world: ^World, def: Animation_Def) -> (animation: Animation, status: Status) {
	raw_def := animation_def_to_raw(def)
	status = wend_animation_create(world, &raw_def, &animation, &last_error)
	return
}

// Which of `count` pictures of a sprite to show, usually of 4 or 8. The camera sees the front in picture 0. The later
// pictures go round the sprite, so that with 4 they show it heading for the screen's right, its back, and it heading
// for the screen's left. `to_camera` is the direction from the sprite to the camera. Y is ignored.
sprite_direction :: proc(facing: Vec3, to_camera: Vec3, count: u32) -> u32 {
	return wend_sprite_direction(facing, to_camera, count)
}
