// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The leg feed: each entity's motion as a formula, and which formulas have changed.
//
// An NPC on the fast path keeps one leg for seconds. So a server need send, and a renderer need upload, only the legs
// that change, and the far side works out positions for itself. examples/replicate.c does that.
package wend

// The `end_time` of a leg that does not end.
FOREVER :: 9223372036854775807

Leg_Kind :: enum u32 {
	// The entity is on the fast path. Its leg tells where it will be until `end_time`, unless something intervenes.
	Clocked = 0,
	// The entity is moved step by step. Its leg is its last step, and ends where it is now.
	Stepped = 1,
	// The entity no longer exists. Only `entity` and `index` are set.
	Gone = 2,
}

// A stretch of an entity's motion. At `t` seconds after `end_time`, where `t` is 0 or negative, the feet are at `end +
// velocity * t + acceleration * t * t / 2`. A link comes as a few legs, one after the other.
Leg :: struct {
	entity: Entity,
	end_time: Ticks,
	end: Vec3,
	// At the end, in metres a second.
	velocity: Vec3,
	// Metres a second squared. It is zero for an NPC without a gait.
	acceleration: Vec3,
	kind: Leg_Kind,
	// The entity's `user` value.
	user: u64,
	// A place for the entity in an array of your own. It is the entity's for life, and is then used again. It is less
	// than the most entities that the world has held at once.
	index: u32,
	_: u32,
	_: [3]u64,
}

// Where a leg has the feet at a time. After `end_time` that is the leg's end. It needs no world. For an entity's
// present leg and the world's time, it differs from entity_get_position only by rounding. Null gives the origin.
leg_get_position :: proc(leg: Leg, time: Ticks) -> Vec3 {
	raw_leg := leg
	return wend_leg_get_position(&raw_leg, time)
}

// Reads an entity's present leg. It works with the feed off.
entity_get_leg :: proc(world: ^World, entity: Entity) -> (leg: Leg, status: Status) {
	status = wend_entity_get_leg(world, entity, &leg, &last_error)
	return
}

// The present legs, as a bulk read in storage order; see read.odin. It works with the feed off.
world_read_legs :: proc(world: ^World, first: u32, out: []Leg) -> []Leg {
	return out[:wend_world_read_legs(world, first, u32(len(out)), raw_data(out))]
}

// Starts or stops noting whose leg changes. The feed is off in a new world, and then costs nothing. When it starts,
// every entity counts as changed. It is not part of a snapshot or of the hash, and goes on through a restore or a copy.
world_set_leg_feed :: proc(world: ^World, on: bool) -> Status {
	return wend_world_set_leg_feed(world, on, &last_error)
}

// Takes up to `len(out)` changes off the feed, in the order of `index`, and returns how many it wrote. Fewer than
// `len(out)` means that none is left. Emptied after each step, the feed gives the changes of that step and of the calls
// before it. It may also be left for any number of steps.
//
// A change is the present leg of an entity that is new, or whose leg has changed since it was last taken, by a step, a
// call, a skip or a restore. A leg that was laid again as it had been may come too. An entity that has been taken and
// no longer exists comes once as .Gone, before any other that has its `index`.
world_take_legs :: proc(world: ^World, out: []Leg) -> []Leg {
	return out[:wend_world_take_legs(world, raw_data(out), u32(len(out)))]
}
