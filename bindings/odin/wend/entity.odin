// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Entities: players and NPCs, one at a time. For all of them at once see read.odin.
//
// An entity that needs a planned path joins the search queue. Each step serves that queue first, within the world's
// `work_budget`: pursuits, then errands, then wanders. The entity stands still until its path is found, and is not
// delayed if that is in the next step. A straight walk is planned at once.
package wend

// A handle to an entity of one world. Zero is null.
Entity :: distinct u64

// The systems that an entity opts into.
//
//     none                  moves by its velocity, through move-and-slide: the player
//     WAYPOINTS             steers along its route, through move-and-slide
//     NOCLIP                moves by its velocity, with no tests
//     WAYPOINTS | NOCLIP    follows its route by the clock: the fast path
Flag :: enum u32 {
	Sprite = 0,
	Waypoints = 1,
	Noclip = 2,
	// With WAYPOINTS the entity steers round others; without, they steer round it. See avoid.odin.
	Avoid = 3,
	// Players slide round the entity, and it nudges them aside. Players have neither WAYPOINTS nor NOCLIP.
	Solid = 4,
	// The entity counts the distance that it walks. See world_read_distances.
	Odometer = 5,
}

Flags :: bit_set[Flag; u32]

// What an entity can report. Events at the same stop and time come in this order. See event.odin.
Event_Kind :: enum u32 {
	// The entity reached a stop, or was created at one.
	Arrived = 1,
	// The stop that the entity reached names an event.
	Named = 2,
	// An arrival ended a lap.
	Lap = 4,
	// The entity set out for another slot of its schedule.
	Schedule = 8,
	// The entity left a stop.
	Departed = 16,
	// The route has ended, the last wait included. A schedule never ends.
	Finished = 32,
	// The entity cannot continue, or cannot reach its route.
	Blocked = 64,
	// The world changed, and the entity's path changed too.
	Rerouted = 128,
	// The entity was put into a shape, or one appeared on it, and it was moved aside.
	Displaced = 256,
	// The entity is inside a shape, with no way out.
	Trapped = 512,
	// The entity came to the end of a link.
	Link_Left = 1024,
	// The entity set out on a link.
	Link_Entered = 2048,
	// The entity came to what it chases or investigates, or is safe from a threat.
	Reached = 4096,
	// Its target or leader is gone, or its chase passed `give_up` or `leash`.
	Lost = 8192,
	// In a deadlock, the entity began to pass through another NPC. See avoid.odin.
	Squeezed = 16384,
	// The entity began to open a door, which takes the door's `open_time`.
	Door_Opening = 32768,
	// The door that the entity was the last to open began to shut.
	Door_Shutting = 65536,
	// The player came into contact with a solid entity.
	Touched = 131072,
	// The entity found no free seat at its stop. See seats.odin.
	Queued = 262144,
	// The entity gave up waiting for a seat.
	Passed_On = 524288,
}

Event_Kinds :: bit_set[Event_Kind_Bit; u32]

Event_Kind_Bit :: enum u32 {
	Arrived = 0,
	Named = 1,
	Lap = 2,
	Schedule = 3,
	Departed = 4,
	Finished = 5,
	Blocked = 6,
	Rerouted = 7,
	Displaced = 8,
	Trapped = 9,
	Link_Left = 10,
	Link_Entered = 11,
	Reached = 12,
	Lost = 13,
	Squeezed = 14,
	Door_Opening = 15,
	Door_Shutting = 16,
	Touched = 17,
	Queued = 18,
	Passed_On = 19,
}

// The kinds of release 1.0, up to .Lost. Its value never changes.
ALL_EVENTS :: transmute(Event_Kinds)u32(16383)

// Every Event_Kind of this release. It grows with later releases.
KNOWN_EVENTS :: transmute(Event_Kinds)u32(1048575)

// In one world.
MAX_ENTITIES :: 67108864

// Different bodies in one world.
MAX_BODIES :: 1024

// See entity_set_priority.
MAX_PRIORITY :: 255

// Metres a second.
MAX_SPEED :: 10000

Entity_Def :: struct {
	// Default WAYPOINTS | NOCLIP.
	flags: Flags,
	// The events that it reports. Default none, which costs nothing.
	events: Event_Kinds,
	// Optional. Without a route, an entity with WAYPOINTS stands still.
	route: Route,
	// The stop at which it starts on the route.
	start_stop: u32,
	// Metres a second: along the leg with NOCLIP, else horizontally. Default 1.4.
	speed: f32,
	// Metres further along the route from that stop, to spread a crowd.
	start_distance: f64,
	// True starts it at `position`, from where a planned path leads to `start_stop`.
	join: bool,
	// Where it starts with `join`, or without a route.
	position: Vec3,
	// Metres a second, for an entity without WAYPOINTS.
	velocity: Vec3,
	// For collision. On a proven route the route's body is used instead.
	body: Body,
	// Seconds of the animation already played, to keep a crowd out of step.
	animation_offset: f32,
	// Optional. It plays with SPRITE.
	animation: Animation,
	// Optional. It plays instead while the entity stands still.
	idle_animation: Animation,
	// Yours.
	user: u64,
	// Optional, in place of a route. Without `join` the entity starts where the schedule puts it at the present time.
	schedule: Schedule,
	// Seconds by which the entity runs behind the hours of its schedule or route, up to a day. Use it to spread a
	// crowd.
	delay: f32,
	// The lane that it walks in, modulo the route's `lane_count`.
	lane: u32,
	// Picks its speed within `speed_spread`.
	seed: u64,
	// Its speed is `speed` times a factor from 1 - this to 1 + this. Less than 1.
	speed_spread: f32,
	// Optional: for entity_go_to, wandering and behaviours. On a route, the route's filter is used.
	filter: Filter,
	// Its right of way in avoidance, up to MAX_PRIORITY. See entity_set_priority.
	priority: u32,
	// Optional. It shapes all of the entity's paths, on its route or schedule too.
	gait: Gait,
	// Optional: the way that it faces until it moves. Y is ignored.
	facing: Vec3,
	_: [4]u64,
}

// Definition of an NPC on the fast path, at walking speed, that reports no events.
entity_def_default :: proc() -> Entity_Def {
	return wend_entity_def_default()
}

// Adds an entity. An entity that would start inside a wall, a door or an obstacle starts at the nearest free place
// instead, and reports .Displaced, or .Trapped if there is none. That does not apply to an entity with NOCLIP that
// moves by its velocity or follows a plain polyline.
entity_create :: proc(world: ^World, def: Entity_Def) -> (entity: Entity, status: Status) {
	raw_def := def
	status = wend_entity_create(world, &raw_def, &entity, &last_error)
	return
}

// Removes an entity. Its handle goes stale.
entity_destroy :: proc(world: ^World, entity: Entity) -> Status {
	return wend_entity_destroy(world, entity, &last_error)
}

// Whether a handle names a living entity.
entity_is_valid :: proc(world: ^World, entity: Entity) -> bool {
	return wend_entity_is_valid(world, entity)
}

// What an entity is doing.
Activity :: enum u32 {
	// It follows no route.
	Free = 0,
	// It is on its route, between stops.
	Walking = 1,
	// It waits at a stop.
	Waiting = 2,
	// It is on its way to its route.
	Joining = 3,
	// Its route has ended.
	Finished = 4,
	// It cannot continue, or cannot get back to its route.
	Blocked = 5,
	// It stands until the search that it asked for is done.
	Searching = 6,
	// See entity_pause.
	Paused = 7,
	// It is on a link.
	Crossing = 8,
	// It was pushed, and has not yet come to rest.
	Pushed = 9,
	// See behaviour.odin for chasing, fleeing and following.
	Chasing = 10,
	Fleeing = 11,
	Following = 12,
	// It sits down, sits, or gets up. See seats.odin.
	Seated = 13,
	// It waits for a seat.
	Queueing = 14,
	// See entity_investigate.
	Investigating = 15,
	// It waits for a sector. See sector.odin.
	Stalled = 16,
}

// Everything about one entity at the world's present time.
Entity_State :: struct {
	position: Vec3,
	// Metres a second.
	velocity: Vec3,
	// A horizontal unit vector. It turns smoothly to the direction in which the entity moves.
	facing: Vec3,
	// The speed that was set, in metres a second.
	speed: f32,
	flags: Flags,
	events: Event_Kinds,
	activity: Activity,
	// Null without one.
	route: Route,
	// The waypoint of its route that it heads for, or stands at. With a gait or a spread, that of its stop.
	waypoint: u32,
	// The stop that it heads for, or stands at.
	stop: u32,
	// Null without one. With a schedule, `route` is the slot's route, or null for a place.
	schedule: Schedule,
	// The animation that is playing.
	animation: Animation,
	// The slot of its schedule that it is in, or on its way to.
	slot: u32,
	lane: u32,
	// The `image` of its present frame; 0 without SPRITE or an animation.
	frame: u32,
	// An animation that plays once has ended.
	animation_done: bool,
	// It stands on something. Never set for NOCLIP off a proven route.
	grounded: bool,
	// It has left the legs of its route, or its place, because of another entity.
	avoiding: bool,
	body: Body,
	user: u64,
	// Its own filter, or else its route's.
	filter: Filter,
	// The entity that it chases, flees or follows, or null.
	target: Entity,
	// The door that it waits at, or null.
	door: Door,
	// The link that it is on, or null.
	link: Link,
	// See entity_set_priority.
	priority: u32,
	// Its own body is wider or taller than that of the navgrid it walks on, which `body` then shows.
	too_large: bool,
	gait: Gait,
	// The stop, seat or target that it heads for or is at. Its own position if it has none.
	goal: Vec3,
	// Seconds that remain of its wait at a stop or in a seat. Infinite if that does not end.
	wait: f32,
	// For a camera: the height of the feet, smoothed over stairs and kerbs. Only a player's differs from `position.y`.
	smooth_y: f32,
	_: [3]u64,
}

// Reads all of an entity's state.
entity_get_state :: proc(world: ^World, entity: Entity) -> (state: Entity_State, status: Status) {
	status = wend_entity_get_state(world, entity, &state, &last_error)
	return
}

// An entity's feet, with the same bits as the bulk read. A stale handle gives the origin.
entity_get_position :: proc(world: ^World, entity: Entity) -> Vec3 {
	return wend_entity_get_position(world, entity)
}

// An entity's `user` value. A stale handle gives 0.
entity_get_user :: proc(world: ^World, entity: Entity) -> u64 {
	return wend_entity_get_user(world, entity)
}

// Changes an entity's `user` value.
entity_set_user :: proc(world: ^World, entity: Entity, user: u64) -> Status {
	return wend_entity_set_user(world, entity, user, &last_error)
}

// The metres that an entity has walked, as in world_read_distances. A stale handle gives 0.
entity_get_distance :: proc(world: ^World, entity: Entity) -> f64 {
	return wend_entity_get_distance(world, entity)
}

// The solid entity that a player touched in the last step, or null.
entity_get_contact :: proc(world: ^World, entity: Entity) -> Entity {
	return wend_entity_get_contact(world, entity)
}

// The entity that holds a seat, or null. An NPC holds its seat from when it chooses it until it has got up.
seats_get_holder :: proc(world: ^World, seats: Seats, place: u32) -> Entity {
	return wend_seats_get_holder(world, seats, place)
}

// Switches systems on and off. The entity stays where it is. An entity that loses WAYPOINTS stops until it is given a
// velocity, and remembers its place on its route. An entity that regains WAYPOINTS, or regains NOCLIP while it has
// WAYPOINTS, returns to that place by a planned path. If it stands off the navgrid, it first walks back to the navgrid
// with collision. An entity that had NOCLIP alone and is inside a shape is moved aside, as in entity_create.
entity_set_flags :: proc(world: ^World, entity: Entity, flags: Flags) -> Status {
	return wend_entity_set_flags(world, entity, flags, &last_error)
}

// Changes an entity's own body, as for a crouch. If a shape would be in the way of the new body, it gives .No_Room.
entity_set_body :: proc(world: ^World, entity: Entity, body: Body) -> Status {
	raw_body := body
	return wend_entity_set_body(world, entity, &raw_body, &last_error)
}

// Gives an entity another gait, or none. It goes on to the same stop.
entity_set_gait :: proc(world: ^World, entity: Entity, gait: Gait) -> Status {
	return wend_entity_set_gait(world, entity, gait, &last_error)
}

// A place where a cart turns more tightly than its gait's `least_turn_radius`.
Tight_Turn :: struct {
	position: Vec3,
	// Metres. 0 is a turn on the spot.
	radius: f32,
	// The stop that the cart heads for.
	stop: u32,
	_: [3]u32,
}

// Returns how many tight turns an entity's route or schedule has, and writes the first `len(out)`.
entity_find_tight_turns :: proc(world: ^World, entity: Entity, out: []Tight_Turn) -> u32 {
	return wend_entity_find_tight_turns(world, entity, raw_data(out), u32(len(out)))
}

// Changes the speed along a route, from now on. Below 1 mm a second the entity stands still. An NPC with a gait eases
// to the new speed. If that is higher than its legs were shaped for, or much lower, they are shaped again.
entity_set_speed :: proc(world: ^World, entity: Entity, speed: f32) -> Status {
	return wend_entity_set_speed(world, entity, speed, &last_error)
}

// Sets the velocity of an entity without WAYPOINTS, in metres a second. Without NOCLIP, gravity controls the vertical
// speed, and an upward value is a jump.
entity_set_velocity :: proc(world: ^World, entity: Entity, velocity: Vec3) -> Status {
	return wend_entity_set_velocity(world, entity, velocity, &last_error)
}

// Sets the vertical speed of a player that is in the air, in metres a second, up or down. Use it to cut a jump short,
// or to dive. On the ground, an upward speed is a jump and a downward speed does nothing.
entity_set_vertical_speed :: proc(world: ^World, entity: Entity, speed: f32) -> Status {
	return wend_entity_set_vertical_speed(world, entity, speed, &last_error)
}

// Sends an entity from where it stands, by a planned path, to a stop of a route. A null route takes its route away.
entity_set_route :: proc(world: ^World, entity: Entity, route: Route, stop: u32) -> Status {
	return wend_entity_set_route(world, entity, route, stop, &last_error)
}

// Sends an entity from where it stands, by a planned path, to the present slot of a schedule.
entity_set_schedule :: proc(world: ^World, entity: Entity, schedule: Schedule) -> Status {
	return wend_entity_set_schedule(world, entity, schedule, &last_error)
}

// Sets the filter, or none, for an entity's later entity_go_to orders, wandering and behaviours.
entity_set_filter :: proc(world: ^World, entity: Entity, filter: Filter) -> Status {
	return wend_entity_set_filter(world, entity, filter, &last_error)
}

// Sets an entity's right of way in avoidance, from 0, the default, to MAX_PRIORITY. An NPC keeps its line among NPCs of
// lower priority, which get out of its way. While it stands, it gives way to no entity of lower priority. In the search
// queue, each point of priority counts for its later requests as having waited for 10 s.
entity_set_priority :: proc(world: ^World, entity: Entity, priority: u32) -> Status {
	return wend_entity_set_priority(world, entity, priority, &last_error)
}

// Chooses what an entity reports from now on.
entity_set_events :: proc(world: ^World, entity: Entity, events: Event_Kinds) -> Status {
	return wend_entity_set_events(world, entity, events, &last_error)
}

// Plays an animation, or none, from `offset` seconds into it.
entity_set_animation :: proc(world: ^World, entity: Entity, animation: Animation, offset: f32) -> Status {
	return wend_entity_set_animation(world, entity, animation, offset, &last_error)
}

// Sets what plays while the entity stands still, or none.
entity_set_idle_animation :: proc(world: ^World, entity: Entity, animation: Animation) -> Status {
	return wend_entity_set_idle_animation(world, entity, animation, &last_error)
}
