// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Orders given to one entity on the fly, and asking where it will be.
//
// An order that needs a path is planned on the navgrid of the entity's route, or else on the world's smallest navgrid
// that holds its body. If none does, it is planned on the world's first, and the entity's state says `too_large`. Where
// there is no path the entity stays, and reports .Blocked.
package wend

// Replaces an entity's route or schedule with one stop, to which it walks if it has WAYPOINTS. A stop that is more than
// 1 m from walkable ground gives .No_Path. In a world without a navgrid it walks straight there. For a goal that moves,
// entity_chase is smoother and cheaper. A straight walk is planned within the call, unless memory runs out; any other
// joins the search queue.
entity_go_to :: proc(world: ^World, entity: Entity, stop: Stop) -> Status {
	raw_stop := stop
	return wend_entity_go_to(world, entity, &raw_stop, &last_error)
}

// Like entity_go_to, but where there is no path to the stop the entity goes as near as it can, and arrives there. The
// stop may be anywhere, such as on a roof, inside a wall or behind a shut door. This suits a player's click.
entity_go_near :: proc(world: ^World, entity: Entity, stop: Stop) -> Status {
	raw_stop := stop
	return wend_entity_go_near(world, entity, &raw_stop, &last_error)
}

Wander_Def :: struct {
	center: Vec3,
	// Metres from the centre, horizontally and vertically, within which stops lie. Default 10.
	radius: f32,
	// The shortest wait at a stop, in seconds. Default 1.
	min_wait: f32,
	// The longest wait at a stop, in seconds. Default 5.
	max_wait: f32,
	seed: u64,
	_: [4]u64,
}

// Definition of a stroll round the origin.
wander_def_default :: proc() -> Wander_Def {
	return wend_wander_def_default()
}

// Replaces an entity's route or schedule with one random stop after another, until it is given something else. It keeps
// only stops that it can reach by a walk that stays within 1.25 times `radius` of the centre.
entity_wander :: proc(world: ^World, entity: Entity, def: Wander_Def) -> Status {
	raw_def := def
	return wend_entity_wander(world, entity, &raw_def, &last_error)
}

Investigate_Def :: struct {
	// Where to go. It may be anywhere, as in entity_go_near.
	point: Vec3,
	// Metres, up to 100, within which the NPC then searches about. 0, the default, has it stand.
	radius: f32,
	// Seconds for which it stands at each place of its search. Default 2.
	wait: f32,
	// Seconds from reaching the point until the NPC returns by itself. 0, the default, means never.
	duration: f32,
	seed: u64,
	_: [4]u64,
}

// Definition that goes to the origin, and stays.
investigate_def_default :: proc() -> Investigate_Def {
	return wend_investigate_def_default()
}

// A temporary order: the NPC goes to look at a place, and reports .Reached. It keeps its route or schedule, which
// entity_return resumes. An NPC without either returns to where it stood. The order needs WAYPOINTS and a navgrid. It
// replaces a behaviour, and any other order or behaviour replaces it.
entity_investigate :: proc(world: ^World, entity: Entity, def: Investigate_Def) -> Status {
	raw_def := def
	return wend_entity_investigate(world, entity, &raw_def, &last_error)
}

// Turns an entity to a horizontal direction, at its rate of turn or `at_once`. It keeps that facing until it moves.
entity_set_facing :: proc(world: ^World, entity: Entity, facing: Vec3, at_once: bool) -> Status {
	return wend_entity_set_facing(world, entity, facing, at_once, &last_error)
}

// Has an entity face a point, whichever way it moves, until entity_look_away. A look that begins during a pause also
// ends with the pause, so a pause, a look and a resume make a conversation.
entity_look_at_point :: proc(world: ^World, entity: Entity, point: Vec3) -> Status {
	return wend_entity_look_at_point(world, entity, point, &last_error)
}

// As entity_look_at_point, for a target that may move. The look also ends when the target is destroyed.
entity_look_at :: proc(world: ^World, entity: Entity, target: Entity) -> Status {
	return wend_entity_look_at(world, entity, target, &last_error)
}

// Ends an entity's look, if any. It turns back to the facing that it would have had.
entity_look_away :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_look_away(world, entity, &last_error)
}

// Stops an entity where it is, or as soon as its gait allows, and pauses any wait at a stop. Orders that it is given
// meanwhile take effect when it resumes. With .Avoid it still steps aside for others, and then returns.
entity_pause :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_pause(world, entity, &last_error)
}

// Lets a paused entity go on. On a schedule it may now be late.
entity_resume :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_resume(world, entity, &last_error)
}

// Turns an entity back to the stop that it came from, and on through its route in the other order. The route must have
// no hours. The first time that an entity reverses on a route, the route is planned backward. That gives .No_Path if an
// obstacle or a one-way link leaves no backward path. The call plans only as much as `work_budget` allows, unless the
// route uses a link. The next steps plan the rest, and there an NPC that has no path reports .Blocked.
entity_reverse :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_reverse(world, entity, &last_error)
}

// Puts an entity somewhere else at once. With WAYPOINTS it returns from there to its route, by a planned path. An
// entity that would be inside a shape is moved aside, as in entity_create.
entity_teleport :: proc(world: ^World, entity: Entity, position: Vec3) -> Status {
	return wend_entity_teleport(world, entity, position, &last_error)
}

// Where world_skip would leave an entity at a time that is not in the past. An entity that waits for a search, or is
// steering to avoid another, is predicted to stay where it is. Routes are taken as they are now, without any pending
// mending.
entity_predict :: proc(world: ^World, entity: Entity, time: Ticks) -> (position: Vec3, status: Status) {
	status = wend_entity_predict(world, entity, time, &position, &last_error)
	return
}
