// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Areas and filters: what kind of ground is where, and what each kind costs an NPC to cross.
//
// Routes, schedules, entities and searches each take a filter. Without a filter, all ground costs the same.
package wend

// A handle to an area of one world. Zero is null.
Area :: distinct u64

// Kind 0 is the ground outside every area. The others mean what you like.
AREA_KINDS :: 32

// In one world.
MAX_AREAS :: 16384

// Corners of one area's outline.
MAX_AREA_POINTS :: 4096

// In one world.
MAX_FILTERS :: 255

// The highest cost of a metre.
MAX_COST :: 1000

// The ground within an outline and between two heights. An area includes every cell that it touches.
Area_Def :: struct {
	// The outline, convex or not. Y is ignored. The points are copied. At least 3.
	points: []Vec3,
	// From 1 to 31. Where areas overlap, the highest kind applies. Default 1.
	kind: u32,
	// The range of heights. By default it is unlimited.
	min_y: f32,
	// The range of heights. By default it is unlimited.
	max_y: f32,
}

// Definition of an area of kind 1, without an outline.
area_def_default :: proc() -> Area_Def {
	return area_def_from_raw(wend_area_def_default())
}

// Adds an area. The tiles that it touches are rebaked, and routes that have a filter are planned anew. An NPC that is
// then in an area that its filter bans walks out.
area_create :: proc(world: ^World, def: Area_Def) -> (area: Area, status: Status) {
	raw_def := area_def_to_raw(def)
	status = wend_area_create(world, &raw_def, &area, &last_error)
	return
}

// Takes an area away. Its handle goes stale.
area_destroy :: proc(world: ^World, area: Area) -> Status {
	return wend_area_destroy(world, area, &last_error)
}

// Returns how many areas a world has, and writes the first `len(out)`.
world_list_areas :: proc(world: ^World, out: []Area) -> u32 {
	return wend_world_list_areas(world, raw_data(out), u32(len(out)))
}

Filter_Def :: struct {
	// The cost of a metre in each kind of area, from 1 to MAX_COST. Default 1.
	costs: [32]f32,
	// The feet never enter these kinds.
	banned: [32]bool,
	// The NPC waits at any shut door even where it could go round. Default false.
	wait_at_doors: bool,
	_: [6]u64,
}

// Definition of a filter that changes nothing.
filter_def_default :: proc() -> Filter_Def {
	return wend_filter_def_default()
}

// Adds a filter, which lasts as long as the world.
filter_create :: proc(world: ^World, def: Filter_Def) -> (filter: Filter, status: Status) {
	raw_def := def
	status = wend_filter_create(world, &raw_def, &filter, &last_error)
	return
}
