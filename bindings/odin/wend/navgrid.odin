// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The navgrid is wend's navmesh: where one body can stand in one level, proven once so that walking needs no collision
// test.
//
// A navgrid never changes, and any number of threads and worlds may share it.
package wend

Navgrid :: struct {}

// In one bake: 48 square kilometres for the default body.
DEFAULT_MAX_TILES :: 524288

// Reports that `done` of `total` tiles are baked. It is called on the thread that called the bake. Returning false
// cancels the bake.
Progress :: #type proc "c" (done: u32, total: u32, user_data: rawptr) -> bool

// Whether a navgrid has distance tables. With them a long search takes a few times less, and far less in a maze, but
// the navgrid takes 1 to 11 kB more for each tile. A level of more than 65,536 tiles, seen from above, never has them.
Tables :: enum u32 {
	// If it has at least 1,000 regions, and at least two for each tile.
	Auto = 0,
	Always = 1,
	Never = 2,
}

Navgrid_Def :: struct {
	body: Body,
	// The side of a cell in metres. 0, the default, and anything coarser mean half the radius.
	cell: f32,
	// Optional: bakes only the tiles, 64 cells square, that this box touches, seen from above. All zero bakes the whole
	// level.
	bounds: Bounds,
	jobs: Jobs,
	// Optional.
	progress: Progress,
	progress_context: rawptr,
	// A bake that is estimated at more tiles than this is refused at once, with .Limit. Each storey counts, and a level
	// floor counts an eighth. 0 means DEFAULT_MAX_TILES.
	max_tiles: u64,
	// Optional: keeps only the connected parts that these places snap to, within 1 m, and frees the rest. Give a place
	// in every part that NPCs reach by a link or an obstacle. A place without ground is passed over, but the bake fails
	// with .No_Path if none has any. A tile that a world rebakes has all its ground for as long as an obstacle, a door
	// or an area is near it.
	places: []Vec3,
	// Default .Auto. A .wnav remembers it.
	tables: Tables,
}

// Definition for the default body.
navgrid_def_default :: proc() -> Navgrid_Def {
	return navgrid_def_from_raw(wend_navgrid_def_default())
}

// Bakes a built level, which must outlive the navgrid.
navgrid_bake :: proc(level: ^Level, def: Maybe(Navgrid_Def) = nil, allocator := context.allocator) -> (navgrid: ^Navgrid, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	raw_def := navgrid_def_to_raw(def.? or_else navgrid_def_default())
	raw_def.allocator = loan
	status = wend_navgrid_bake(level, &raw_def, &navgrid, &last_error)
	return
}

// Frees a navgrid. Destroy the worlds that use it first.
navgrid_destroy :: proc(navgrid: ^Navgrid) {
	wend_navgrid_destroy(navgrid)
}

// The level that a navgrid was baked from.
navgrid_get_level :: proc(navgrid: ^Navgrid) -> ^Level {
	return wend_navgrid_get_level(navgrid)
}

Navgrid_Info :: struct {
	body: Body,
	// Metres.
	cell: f32,
	// Tiles with anything walkable.
	tile_count: u32,
	// The convex regions that the search runs over.
	region_count: u32,
	// Connected parts. No path leads from one to another.
	part_count: u32,
	// Walkable square metres, seen from above.
	area: f64,
	// Square metres.
	largest_part_area: f64,
	// Memory held, not counting the level.
	bytes: u64,
	_: [4]u64,
}

// What a navgrid holds.
navgrid_get_info :: proc(navgrid: ^Navgrid) -> Navgrid_Info {
	return wend_navgrid_get_info(navgrid)
}

// A place where the body can stand.
Place :: struct {
	position: Vec3,
	// Its connected part. Parts are numbered from 0, largest first.
	part: u32,
	_: [4]u32,
}

// Finds the nearest walkable place within `reach` metres, never through a wall or a floor. A connected part that is
// smaller than the body's footprint counts only if the point is over it, or nothing else is within reach. A point in
// the air takes the ground up to 1 m beneath it before higher ground that is nearer, such as a table's top.
navgrid_nearest :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32) -> (place: Place, ok: bool) {
	ok = wend_navgrid_nearest(navgrid, point, reach, &place)
	return
}

// Finds the walkable place straight above or below a point that is nearest to it, within `reach` metres.
navgrid_ground :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32) -> (place: Place, ok: bool) {
	ok = wend_navgrid_ground(navgrid, point, reach, &place)
	return
}

// Whether the body can walk from one point to another in a line that is straight seen from above, like Detour's
// raycast. `from` snaps within 1 m, and the line must end within 1 m of the height of `to`. `reached`, if given,
// receives the place where the line ends or is stopped. It is not written if `from` is off the navgrid.
navgrid_walk_straight :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3) -> (reached: Place, ok: bool) {
	ok = wend_navgrid_walk_straight(navgrid, from, to, &reached)
	return
}

// Picks a random walkable place, evenly by area, and advances `seed`. False if nothing is walkable.
navgrid_random :: proc(navgrid: ^Navgrid, seed: ^u64) -> (place: Place, ok: bool) {
	ok = wend_navgrid_random(navgrid, seed, &place)
	return
}

// Picks a random place that can be reached from `from`, evenly by area, and advances `seed`. False if `from` is more
// than 1 m from walkable ground.
navgrid_random_reachable :: proc(navgrid: ^Navgrid, from: Vec3, seed: ^u64) -> (place: Place, ok: bool) {
	ok = wend_navgrid_random_reachable(navgrid, from, seed, &place)
	return
}
