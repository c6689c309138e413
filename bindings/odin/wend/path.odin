// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Paths: proven polylines between two points of a navgrid.
package wend

// The working memory of path searches, on any navgrid. Keep one for each thread: it allocates only to grow.
Search :: struct {}

// A handle to a filter of one world; see area.odin. Zero is null.
Filter :: distinct u64

// A handle to a link of one world; see link.odin. Zero is null.
Link :: distinct u64

Path_Status :: enum u32 {
	Ok = 0,
	// Both ends are walkable, but nothing connects them.
	Unreachable = 1,
	// No walkable ground is within reach of the start.
	Start_Off_Grid = 2,
	// No walkable ground is within reach of the goal.
	Goal_Off_Grid = 3,
	// On request: the path ends at the reachable place that is nearest the goal.
	Partial = 4,
	// On a world's navgrid: the path leads over a tile that waits for its rebake.
	Pending = 5,
	// In a streamed level: the answer depends on a sector that is not there yet.
	Absent = 6,
}

// A search's answer. A body that follows the waypoints in straight lines is clear and grounded all the way.
Path :: struct {
	status: Path_Status,
	// From start to goal. The search owns them until its next use. 0 where there is no path, and 1 where the start is
	// the goal.
	waypoints: []Vec3,
	// Metres along the waypoints.
	length: f64,
	// For each waypoint, the link that leads to it, or a null handle. The array is nil if the path uses no link.
	links: []Link,
	// With .Absent, the sector that is wanted.
	sector: u32,
}

Path_Options :: struct {
	// How far the start and the goal may snap to walkable ground, in metres. Default 1.
	reach: f32,
	// Where the goal is off the navgrid or unreachable, go as near as possible. Default false.
	partial: bool,
	// Optional, on a world's navgrid.
	filter: Filter,
	_: [6]u64,
}

// The default options, which a null `options` also gives.
path_options_default :: proc() -> Path_Options {
	return wend_path_options_default()
}

// Creates a search.
search_create :: proc(allocator := context.allocator) -> (search: ^Search, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	status = wend_search_create(&loan, &search, &last_error)
	return
}

// Frees a search and its last path.
search_destroy :: proc(search: ^Search) {
	wend_search_destroy(search)
}

// Finds a path, of any length. If there is no path the call still succeeds, and `path->status` says why. An end that
// does not stand on walkable ground snaps to ground that connects, if any is within reach. The path goes round a table
// or a bench where that is about as short.
search_path :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: Vec3, options: Maybe(Path_Options) = nil) -> (path: Path, status: Status) {
	raw_options := options.? or_else path_options_default()
	raw_path: Raw_Path
	status = wend_search_path(search, navgrid, from, to, &raw_options, &raw_path, &last_error)
	path = path_from_raw(raw_path)
	return
}

// How far it is to walk from one place to another, without the path: metres seen from above, times the filter's costs,
// with each link at its own cost. It is INFINITY if there is no path. On a navgrid with distance tables a long distance
// is far quicker to find than its path, but may be up to a fifth more. `options->partial` is ignored. The search's last
// path is lost. In a streamed level it may give .Absent.
search_distance :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: Vec3, options: Maybe(Path_Options) = nil) -> (distance: f32, status: Status) {
	raw_options := options.? or_else path_options_default()
	status = wend_search_distance(search, navgrid, from, to, &raw_options, &distance, &last_error)
	return
}

// As search_distance, to each of `len(to)` places. With distance tables they share most of the work.
search_distances :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: []Vec3, options: Maybe(Path_Options) = nil, distances: []f32) -> Status {
	assert(len(distances) == len(to))
	raw_options := options.? or_else path_options_default()
	return wend_search_distances(search, navgrid, from, raw_data(to), u32(len(to)), &raw_options, raw_data(distances), &last_error)
}

// A status in words: "ok", "unreachable", "start-off-grid", "goal-off-grid", "partial", "pending" or "absent".
path_status_name :: proc(status: Path_Status) -> cstring {
	return wend_path_status_name(status)
}

// As navgrid_nearest, on ground that a filter does not ban. A filter needs its world's navgrid; with any other, this
// and the next two functions are false. A null filter bans nothing.
navgrid_nearest_filtered :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32, filter: Filter) -> (place: Place, ok: bool) {
	ok = wend_navgrid_nearest_filtered(navgrid, point, reach, filter, &place)
	return
}

// As navgrid_walk_straight, but ground that a filter bans stops the line. A line may leave such ground.
navgrid_walk_straight_filtered :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3, filter: Filter) -> (reached: Place, ok: bool) {
	ok = wend_navgrid_walk_straight_filtered(navgrid, from, to, filter, &reached)
	return
}

// As navgrid_random, on ground that a filter does not ban. If it bans nearly all, the call visits every region.
navgrid_random_filtered :: proc(navgrid: ^Navgrid, filter: Filter, seed: ^u64) -> (place: Place, ok: bool) {
	ok = wend_navgrid_random_filtered(navgrid, filter, seed, &place)
	return
}

// Picks a random place within `radius` metres of `center`, seen from above, evenly by area, and advances `seed`. The
// body can walk there from `center` without leaving the circle, and without links, shut doors or ground that `filter`
// bans. `center` snaps within 1 m. Fails with .No_Path if there is no such place. The time taken follows the ground in
// the circle. The search's last path stays valid.
search_random_in_circle :: proc(search: ^Search, navgrid: ^Navgrid, center: Vec3, radius: f32, filter: Filter, seed: ^u64) -> (place: Place, status: Status) {
	status = wend_search_random_in_circle(search, navgrid, center, radius, filter, seed, &place, &last_error)
	return
}
