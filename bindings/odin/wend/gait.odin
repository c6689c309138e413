// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Gaits: how an NPC walks. Without a gait, an NPC goes from corner to corner at one speed.
//
// With a gait, its paths keep a margin from walls and drops, round their corners, and start and stop smoothly. On level
// ground its velocity is continuous, and it faces the way that it moves. The paths are still proven once and walked by
// the clock. An NPC that chases or avoids keeps to the gait's acceleration and rate of turn, unless it would then run
// into someone. Give an entity its gait in Entity_Def, or with entity_set_gait.
package wend

// A handle to a gait of one world, which lasts as long as the world. Zero is null.
Gait :: distinct u64

// In one world.
MAX_GAITS :: 255

Gait_Def :: struct {
	// Metres to keep between the body and walls or drops, up to 10. Where there is less room, the path keeps to the
	// middle, so a margin never closes a doorway. Default 0.4.
	margin: f32,
	// Metres, up to 50, at which corners are rounded where there is room. Default 0.8.
	turn_radius: f32,
	// The most metres a second squared, in any direction, from 0.01 to 1000. Default 2.
	acceleration: f32,
	// The most degrees a second at which the facing turns, from 6 to 36000. Default 360.
	turn_rate: f32,
	// Metres, up to 50. Above 0 it makes the NPC a cart, which swings wide so as not to turn more tightly or on the
	// spot. Where there is no room for that it still does, slowly; see entity_find_tight_turns. Default 0.
	least_turn_radius: f32,
	// Metres, up to 10, to walk to the right of the middle of the way. Default 0.
	keep_right: f32,
	_: [6]u64,
}

// Definition of a person's walk.
gait_def_default :: proc() -> Gait_Def {
	return wend_gait_def_default()
}

// Adds a gait.
gait_create :: proc(world: ^World, def: Gait_Def) -> (gait: Gait, status: Status) {
	raw_def := def
	status = wend_gait_create(world, &raw_def, &gait, &last_error)
	return
}
