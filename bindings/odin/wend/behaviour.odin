// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Behaviours: a behaviour takes an NPC off its route for a time. The NPC remembers where it left the route, and
// afterwards returns there by a planned path.
//
// Chasing, fleeing and following need WAYPOINTS and a navgrid, and the NPC stays on that navgrid. Each of the three
// replaces the others, and is ended by a new route, schedule, stop or wander. Giving the same behaviour again only
// changes its settings, so it may be done every frame. A skip leaves these NPCs where they are.
package wend

// Gives an entity a velocity, in metres a second, on top of any other push. The entity leaves its route and moves with
// collision, even if it is paused, until walls and the world's `friction` have brought it to rest. A seated NPC takes
// no notice.
entity_push :: proc(world: ^World, entity: Entity, velocity: Vec3) -> Status {
	return wend_entity_push(world, entity, velocity, &last_error)
}

Chase_Def :: struct {
	// Null means `point`.
	target: Entity,
	point: Vec3,
	// Metres a second. 0, the default, means the entity's own.
	speed: f32,
	// Metres from the target at which the NPC stops and reports .Reached. Default 1.
	distance: f32,
	// Metres from the target at which the NPC reports .Lost and returns to its route. 0, the default, means never.
	give_up: f32,
	// The NPC returns to its route as soon as it has reached the target. Default false.
	once: bool,
	_: [4]u64,
	// The place that `leash` is measured from. It is ignored without a leash.
	home: Vec3,
	// Metres from `home` beyond which the NPC reports .Lost and returns to its route. An NPC without a route walks to
	// `home`. 0, the default, means no leash.
	leash: f32,
}

// Definition of a chase without end.
chase_def_default :: proc() -> Chase_Def {
	return wend_chase_def_default()
}

// Makes an NPC go after a target. A target that is within `distance` and in sight is reached, whatever it stands on.
// Where there is no path, the NPC waits at the nearest place on its own side, and reports .Blocked once. If the target
// is destroyed, the NPC reports .Lost and returns to its route.
//
// An NPC that is far from its target looks at it less often. Where 128 or more have the same target, or the very same
// point, they share one search.
entity_chase :: proc(world: ^World, entity: Entity, def: Chase_Def) -> Status {
	raw_def := def
	return wend_entity_chase(world, entity, &raw_def, &last_error)
}

Flee_Def :: struct {
	// Null means `point`.
	target: Entity,
	point: Vec3,
	// Metres a second. 0, the default, means the entity's own.
	speed: f32,
	// Metres from the target at which the NPC is safe, stops, and reports .Reached. Default 10.
	distance: f32,
	// The NPC returns to its route as soon as it is safe. Default false: it keeps its distance.
	once: bool,
	_: [6]u64,
}

// Definition that flees without end.
flee_def_default :: proc() -> Flee_Def {
	return wend_flee_def_default()
}

// Makes an NPC keep away from a target. A cornered NPC reports .Blocked. If the target is destroyed, the NPC reports
// .Lost and returns to its route.
entity_flee :: proc(world: ^World, entity: Entity, def: Flee_Def) -> Status {
	raw_def := def
	return wend_entity_flee(world, entity, &raw_def, &last_error)
}

Follow_Def :: struct {
	leader: Entity,
	// Metres back along the way that the leader came, from 0 to 100. Default 1.5.
	behind: f32,
	// Metres to the leader's right, up to 100; negative is left. Default 0.
	right: f32,
	// The follower's top speed, in metres a second. 0, the default, is 1.5 times its own speed.
	speed: f32,
	_: [6]u64,
}

// Definition of a place right behind the leader. Set `leader` before use.
follow_def_default :: proc() -> Follow_Def {
	return wend_follow_def_default()
}

// Makes an NPC keep a place in a formation, which narrows to a single file where there is no room. If the leader is
// destroyed, the foremost follower takes over its route, schedule or stop, and becomes the leader of the rest. Each
// follower then reports .Lost, with the new leader in `other`.
entity_follow :: proc(world: ^World, entity: Entity, def: Follow_Def) -> Status {
	raw_def := def
	return wend_entity_follow(world, entity, &raw_def, &last_error)
}

// Ends an entity's chasing, fleeing, following or investigating, if any. The entity goes back to where it left its
// route.
entity_return :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_return(world, entity, &last_error)
}
