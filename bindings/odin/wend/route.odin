// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Routes: stops that a designer chose, compiled once to legs that any number of NPCs share. A leg is the stretch
// between two waypoints of the planned path. It is straight, unless a gait rounds it.
package wend

// A handle to a route of one world. Zero is null.
Route :: distinct u64

// Of one route.
MAX_LANES :: 16

// Of one route, which may be up to 1,000 km long.
MAX_STOPS :: 1048576

Route_Mode :: enum u32 {
	// From the last stop on to `loop_from`, for ever.
	Loop = 0,
	// From the last stop back through the others to `loop_from`, for ever.
	Ping_Pong = 1,
	// Stays at the last stop.
	Once = 2,
}

// A part of every day, in hours from 0 to 24. It may cross midnight, as from 22 to 6. Two equal hours mean all day.
Hours :: struct {
	from: f32,
	to: f32,
}

// A place to visit. Zero is the default for every field.
Stop :: struct {
	position: Vec3,
	// Seconds to stand there.
	wait: f32,
	// Optional: the name of an event to fire on arrival. It is copied.
	event: cstring,
	// Yours; that event carries it.
	value: u64,
	// Optional: plays from the arrival, while an entity stands there.
	animation: Animation,
	// Optional: the way to look while standing there. Y is ignored.
	facing: Vec3,
	// When the stop is active. At other times the route leaves the stop out.
	hours: Hours,
	// Metres, up to 100, within which each NPC gets a place of its own, in sight of `position`. No other NPC whose stop
	// has a spread is given the same place, while there is room. Each such NPC has its own copy of the route.
	spread: f32,
	// Optional: the NPC takes one of these seats. `position` and `spread` are then ignored.
	seats: Seats,
	_: [4]u32,
}

Route_Def :: struct {
	// Optional, for messages. It is copied.
	name: cstring,
	// At least 1.
	stops: []Stop,
	mode: Route_Mode,
	// The stops before this one are a lead-in, walked once.
	loop_from: u32,
	// Default true. False follows the stops as a plain polyline, which is unproven.
	plan: bool,
	// One of the world's navgrids, which gives the body to plan for. Null means the world's first.
	navgrid: ^Navgrid,
	// When the route is active. At other times, and while no stop is active, its NPCs stand at the first stop.
	hours: Hours,
	// Parallel paths, each proven, which merge where there is no room. Default 1.
	lane_count: u32,
	// Metres between two lanes, up to 10. Default 0.6.
	lane_spacing: f32,
	// Optional.
	filter: Filter,
	// True leaves the planning to the next steps, within the world's `work_budget`. The route's NPCs wait meanwhile.
	deferred: bool,
}

// Definition of a planned loop without stops.
route_def_default :: proc() -> Route_Def {
	return route_def_from_raw(wend_route_def_default())
}

// Snaps each stop to walkable ground within 1 m, and plans every leg, including the legs that close a lap. A stop that
// is off the navgrid or cannot be reached gives .No_Path, and a message that names it. Tiles that wait for a rebake are
// rebaked first.
//
// With `deferred` the call only snaps the stops, and rebakes no tile but theirs. A stop that cannot be reached then
// shows as `no_path` in Route_Info, and an NPC that is bound for it reports .Blocked.
route_create :: proc(world: ^World, def: Route_Def) -> (route: Route, status: Status) {
	raw_def := route_def_to_raw(def)
	status = wend_route_create(world, &raw_def, &route, &last_error)
	return
}

// Replaces a route under the same handle. Each of its NPCs goes on to the stop with the same index, or else the last
// stop, without a jump. Schedules keep the route as it was when they were created. If the new route is not planned, its
// NPCs stop investigating and leave their seats.
route_update :: proc(world: ^World, route: Route, def: Route_Def) -> Status {
	raw_def := route_def_to_raw(def)
	return wend_route_update(world, route, &raw_def, &last_error)
}

// Gives up the handle. NPCs that are on the route keep to it until they are given another.
route_destroy :: proc(world: ^World, route: Route) -> Status {
	return wend_route_destroy(world, route, &last_error)
}

// The first route with this name, or null.
world_find_route :: proc(world: ^World, name: cstring) -> Route {
	return wend_world_find_route(world, name)
}

// A compiled route. The pointers are valid until `routes_version` changes (see World_Info), as it does in a restore.
Route_Info :: struct {
	// Never null.
	name: cstring,
	// What it was planned on; null for a plain polyline.
	navgrid: ^Navgrid,
	// From the first stop to the end of the first lap.
	waypoints: []Vec3,
	// Where the stops are, after snapping.
	stops: []Vec3,
	mode: Route_Mode,
	loop_from: u32,
	// Metres along the waypoints.
	length: f64,
	// Metres of the part that repeats; 0 for a route that ends.
	lap_length: f64,
	lane_count: u32,
	// Whether it was planned, so that a body that follows it is sure to be clear and grounded.
	proven: bool,
	// A shut door or a change bars the route, and its NPCs stop before that place.
	barred: bool,
	// For each waypoint, the link that leads to it, or a null handle. The array is nil if the route uses no link.
	links: []Link,
	filter: Filter,
	// Its planning was deferred, and has not ended. Until then, straight lines stand in for its paths.
	pending: bool,
	// Its deferred planning found no path to some stop. It is tried again whenever a way may open.
	no_path: bool,
}

// Describes a route with all of its stops active, along its centre line.
route_get_info :: proc(world: ^World, route: Route) -> (info: Route_Info, status: Status) {
	raw_info: Raw_Route_Info
	status = wend_route_get_info(world, route, &raw_info, &last_error)
	info = route_info_from_raw(raw_info)
	return
}

// Describes one lane of a route, as it is at this hour.
route_get_lane :: proc(world: ^World, route: Route, lane: u32) -> (info: Route_Info, status: Status) {
	raw_info: Raw_Route_Info
	status = wend_route_get_lane(world, route, lane, &raw_info, &last_error)
	info = route_info_from_raw(raw_info)
	return
}
