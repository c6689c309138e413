// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Scenes: a level, its doors and the like, routes, NPCs and a script from one YAML or JSON file. Part of wend::io.
//
// A scene is built in stages: description -> level -> navgrids -> world. Each stage first runs the stages before it,
// and no stage runs twice. A stage that fails leaves the earlier stages usable, so a tool can show the level and the
// stops of a route that cannot be planned. The scene owns all that it builds, and every pointer is valid until the
// scene is destroyed.
package wend_io

import wend ".."

Scene :: struct {}

// Values that replace those of every body in a scene. NaN, the default, replaces nothing.
Body_Overrides :: struct {
	// Metres.
	radius: f32,
	// Metres.
	height: f32,
	// Metres.
	step: f32,
	// Degrees.
	slope: f32,
	// Metres.
	cell: f32,
	// As in wend.Navgrid_Def. For this field, 0 replaces nothing.
	max_tiles: u32,
	// Degrees. For this field too, 0 replaces nothing.
	stair_slope: f32,
	_: [1]u32,
}

Scene_Def :: struct {
	// A scene (.yaml, .yml or .json), or a level file or a .wnav, which reads as a scene with nothing but that level
	// and all that is marked in it.
	path: cstring,
	// Each field that is not zero replaces the scene's. The names are copied.
	level: Level_Options,
	body: Body_Overrides,
	// For bakes and the world. The threads must outlive the scene.
	jobs: wend.Jobs,
	// Optional: reports the progress of each bake.
	progress: wend.Progress,
	progress_context: rawptr,
	// Leaves out the NPCs and all that the script does to them. The world is then for searches and other queries, on
	// the navgrids that were baked before the world was built. A link that none of those navgrids can use gives a note
	// and not an error.
	without_npcs: bool,
	// Optional: bakes keep only the ground that these places reach, or those of the scene's `reachable_from`, or its
	// own stops, NPCs and links. The places are copied.
	places: []wend.Vec3,
}

// Definition that overrides nothing, and has no path yet.
scene_def_default :: proc() -> Scene_Def {
	return scene_def_from_raw(wend_scene_def_default())
}

// Reads and checks a scene's description. It builds nothing yet, but reads the level file, which may have a say in the
// description. What the level file marks has a `source` with a line of 0.
scene_read :: proc(def: Scene_Def, allocator := context.allocator) -> (scene: ^Scene, status: wend.Status) {
	loan := wend.lend(allocator) or_return
	defer wend.end_loan(loan)
	raw_def := scene_def_to_raw(def)
	raw_def.allocator = loan
	status = wend_scene_read(&raw_def, &scene, &wend.last_error)
	return
}

// Frees a scene with its world, navgrids and level.
scene_destroy :: proc(scene: ^Scene) {
	wend_scene_destroy(scene)
}

// Reads the level file, adds the boxes and builds the level. A scene that has neither succeeds, with no level.
scene_build_level :: proc(scene: ^Scene) -> wend.Status {
	return wend_scene_build_level(scene, &wend.last_error)
}

// Bakes the navgrid of one body, or takes the navgrid of a .wnav if it is for the same body. Refuses a level that seems
// to be in a unit smaller than metres, and would take long to bake, unless a scale is given.
scene_bake :: proc(scene: ^Scene, body: u32) -> wend.Status {
	return wend_scene_bake(scene, body, &wend.last_error)
}

// Bakes a navgrid for each body whose NPCs need one. If no NPC needs a navgrid but the scene has links, it bakes the
// default body's.
scene_bake_used :: proc(scene: ^Scene) -> wend.Status {
	return wend_scene_bake_used(scene, &wend.last_error)
}

// Creates the world with its areas, doors, obstacles and links, compiles each route and schedule for each body and
// filter that follows it, adds the NPCs, and applies the script's actions of time 0. An entity's `user` is the NPC's
// number, from 0 in the file's order.
scene_build_world :: proc(scene: ^Scene) -> wend.Status {
	return wend_scene_build_world(scene, &wend.last_error)
}

// The level without doors and obstacles, or null if it is not built or there is none.
scene_get_level :: proc(scene: ^Scene) -> ^wend.Level {
	return wend_scene_get_level(scene)
}

// The world, or null if it is not built.
scene_get_world :: proc(scene: ^Scene) -> ^wend.World {
	return wend_scene_get_world(scene)
}

// Steps the world to a time that is not in the past, and applies the script's actions at their exact times on the way.
// At the end, the NPCs that `watch` for players begin or end their looks. An action that skips may leave the clock
// beyond `time`. An action that fails ends the call at that time, with an error that names its line. The clock alone
// says how far the script has got, so this stays right after a snapshot is restored.
scene_step_to :: proc(scene: ^Scene, time: wend.Ticks) -> wend.Status {
	return wend_scene_step_to(scene, time, &wend.last_error)
}

// As wend.world_skip, and applies the actions that it passes over, each at its time.
scene_skip :: proc(scene: ^Scene, seconds: f64) -> wend.Status {
	return wend_scene_skip(scene, seconds, &wend.last_error)
}

// All the events of the last scene_step_to, in order, which may have taken several steps of the world. They are valid
// until the world is next stepped, skipped or restored.
scene_get_events :: proc(scene: ^Scene) -> (result: []wend.Event) {
	list := wend_scene_get_events(scene)
	result = list.items[:list.count]
	return
}

// As wend.world_restore, and also refuses a snapshot that lacks any of this scene's routes, schedules or doors, or an
// NPC that the script had not destroyed by then.
scene_restore :: proc(scene: ^Scene, data: []byte) -> wend.Status {
	return wend_scene_restore(scene, raw_data(data), len(data), &wend.last_error)
}

// As scene_restore, but by wend.world_adapt, and for a scene that may have been edited too. Its things are matched with
// the snapshot's by name. Those that are new are added, and NPCs that it no longer has are destroyed. The rest stay as
// they were saved. It refuses areas in another order, and a snapshot of release 1.0 that lacks anything.
scene_adapt :: proc(scene: ^Scene, data: []byte) -> (report: []wend.Adaptation, status: wend.Status) {
	raw_report: wend.Raw_Adaptations
	status = wend_scene_adapt(scene, raw_data(data), len(data), &raw_report, &wend.last_error)
	report = raw_report.items[:raw_report.count]
	return
}

// The entity of the NPC with a number. Null if there is no such NPC, or the world is not built, and stale once the
// script has destroyed it.
scene_get_entity :: proc(scene: ^Scene, npc: u64) -> wend.Entity {
	return wend_scene_get_entity(scene, npc)
}

// The NPC number of an entity, even after the script has destroyed it. NO_INDEX for an entity that is not one of the
// scene's NPCs.
scene_find_npc :: proc(scene: ^Scene, entity: wend.Entity) -> u32 {
	return wend_scene_find_npc(scene, entity)
}

Scene_Info :: struct {
	path: cstring,
	// No shape id is above this. A level file's shapes are counted once the level is built.
	shape_count: u32,
	// At least 1: body 0 is the one called "default".
	body_count: u32,
	route_count: u32,
	group_count: u32,
	npc_count: u32,
	// 0 until the world is built.
	walk_count: u32,
	schedule_count: u32,
	animation_count: u32,
	// Actions in the script.
	action_count: u32,
	// The file has a `clock`, a schedule or `hours`, so the time of day matters.
	has_clock: bool,
	// Including a map's own doors.
	door_count: u32,
	// Including obstacles that are absent at the start.
	obstacle_count: u32,
	link_count: u32,
	// Kinds of area, without "ground".
	area_count: u32,
	filter_count: u32,
	_: [3]u64,
	platform_count: u32,
}

// What a scene holds.
scene_get_info :: proc(scene: ^Scene) -> Scene_Info {
	return wend_scene_get_info(scene)
}

// The paths of the files that the scene is made from, its own first. Null past the last. Files that a level file refers
// to are known once the level is built.
scene_get_input :: proc(scene: ^Scene, index: u32) -> cstring {
	return wend_scene_get_input(scene, index)
}

// A sentence for the user about something that was left out, assumed or looks wrong, or null past the last. Each stage
// may add some.
scene_get_note :: proc(scene: ^Scene, index: u32) -> cstring {
	return wend_scene_get_note(scene, index)
}

// What a shape id stands for: a part of the level, of a door, of an obstacle or of a platform.
Scene_Shape :: struct {
	// The name of the box, of its door or of its obstacle, or a default such as "boxes[3]", or the name in the level
	// file.
	name: cstring,
	// Null unless it is a box. An obstacle's box is relative to the obstacle.
	box: ^wend.Box,
	// Null unless it is a mesh.
	mesh: ^wend.Mesh,
	has_color: bool,
	// 0xRRGGBB, in sRGB.
	color: u32,
	source: Source,
	// Null unless it is a brush. Its source is in the level file.
	solid: ^Raw_Named_Solid,
	// Index among the scene's doors, or NO_INDEX.
	door: u32,
	// Index among the scene's obstacles, or NO_INDEX.
	obstacle: u32,
	// Index among the scene's platforms, or NO_INDEX.
	platform: u32,
	_: [2]u64,
}

// The shape with an id that a hit or a fault reported, or null if there is none. A .wnav names no shapes.
scene_get_shape :: proc(scene: ^Scene, id: u32) -> (result: Scene_Shape, ok: bool) {
	if found := wend_scene_get_shape(scene, id); found != nil {
		result, ok = found^, true
	}
	return
}

Scene_Door :: struct {
	// Its name, how it starts, and its shapes, whose ids are for scene_get_shape.
	def: wend.Door_Def,
	// Null until the world is built.
	handle: wend.Door,
	source: Source,
	// The file that `source` is in: the scene or, for a map's door, the map.
	path: cstring,
}

// A door, or null past the last. No two have the same name.
scene_get_door :: proc(scene: ^Scene, index: u32) -> (result: Scene_Door, ok: bool) {
	if found := wend_scene_get_door(scene, index); found != nil {
		result, ok = scene_door_from_raw(found^), true
	}
	return
}

// An obstacle gets a new handle each time that it is added, so find it by name, with wend.world_find_obstacle.
Scene_Obstacle :: struct {
	// Its name, where it starts, and its shapes, whose ids are for scene_get_shape.
	def: wend.Obstacle_Def,
	// At the start.
	present: bool,
	source: Source,
}

// An obstacle, or null past the last. No two have the same name.
scene_get_obstacle :: proc(scene: ^Scene, index: u32) -> (result: Scene_Obstacle, ok: bool) {
	if found := wend_scene_get_obstacle(scene, index); found != nil {
		result, ok = scene_obstacle_from_raw(found^), true
	}
	return
}

// Find a platform's handle by its name, with wend.world_find_platform.
Scene_Platform :: struct {
	// Shapes of the level file lie where they are drawn, so the stops of a platform that has them are offsets.
	def: wend.Platform_Def,
	source: Source,
}

// A platform, or null past the last. No two have the same name.
scene_get_platform :: proc(scene: ^Scene, index: u32) -> (result: Scene_Platform, ok: bool) {
	if found := wend_scene_get_platform(scene, index); found != nil {
		result, ok = scene_platform_from_raw(found^), true
	}
	return
}

Scene_Link :: struct {
	name: cstring,
	def: wend.Link_Def,
	// Null until the world is built.
	handle: wend.Link,
	source: Source,
	_: [4]u64,
}

// A link, or null past the last.
scene_get_link :: proc(scene: ^Scene, index: u32) -> (result: Scene_Link, ok: bool) {
	if found := wend_scene_get_link(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

// One kind of area, and all the ground that is of it. The area at index i is kind i + 1; kind 0 is called "ground".
Scene_Area :: struct {
	name: cstring,
	// 0 for a kind that only links have.
	parts: []wend.Raw_Area_Def,
	// One for each part. Each is null until the world is built.
	handles: []wend.Area,
	source: Source,
}

// A kind of area, or null past the last.
scene_get_area :: proc(scene: ^Scene, index: u32) -> (result: Scene_Area, ok: bool) {
	if found := wend_scene_get_area(scene, index); found != nil {
		result, ok = scene_area_from_raw(found^), true
	}
	return
}

Scene_Filter :: struct {
	name: cstring,
	def: wend.Filter_Def,
	// Null until the world is built.
	handle: wend.Filter,
	source: Source,
	_: [4]u64,
}

// A filter, or null past the last.
scene_get_filter :: proc(scene: ^Scene, index: u32) -> (result: Scene_Filter, ok: bool) {
	if found := wend_scene_get_filter(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

Scene_Body :: struct {
	name: cstring,
	// With the overrides.
	body: wend.Body,
	// Metres, as asked for; 0 means half the radius.
	cell: f32,
	// Null until it is baked.
	navgrid: ^wend.Navgrid,
	source: Source,
	// As in wend.Navgrid_Def.
	max_tiles: u64,
	// As in wend.Navgrid_Def.
	tables: wend.Tables,
	_: [2]u64,
}

// A body, or null past the last.
scene_get_body :: proc(scene: ^Scene, index: u32) -> (result: Scene_Body, ok: bool) {
	if found := wend_scene_get_body(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

Scene_Route :: struct {
	// The route's name and stops, and no navgrid. The stops of a map's patrol drop to the ground once the level is
	// built.
	def: wend.Route_Def,
	// One for each stop.
	stop_sources: []Source,
	source: Source,
	// The file that the sources are in: the scene or, for a map's patrol, the map.
	path: cstring,
}

// A route, or null past the last.
scene_get_route :: proc(scene: ^Scene, index: u32) -> (result: Scene_Route, ok: bool) {
	if found := wend_scene_get_route(scene, index); found != nil {
		result, ok = scene_route_from_raw(found^), true
	}
	return
}

Scene_Animation :: struct {
	name: cstring,
	def: wend.Animation_Def,
	// Null until the world is built. So are the handles in the stops and places that play it.
	handle: wend.Animation,
	source: Source,
}

// An animation, or null past the last.
scene_get_animation :: proc(scene: ^Scene, index: u32) -> (result: Scene_Animation, ok: bool) {
	if found := wend_scene_get_animation(scene, index); found != nil {
		result, ok = scene_animation_from_raw(found^), true
	}
	return
}

Scene_Gait :: struct {
	name: cstring,
	def: wend.Gait_Def,
	// Null until the world is built.
	handle: wend.Gait,
	source: Source,
	_: [4]u64,
}

// A gait, or null past the last.
scene_get_gait :: proc(scene: ^Scene, index: u32) -> (result: Scene_Gait, ok: bool) {
	if found := wend_scene_get_gait(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

Scene_Seats :: struct {
	def: wend.Seats_Def,
	// Null until the world is built, and in a world without a navgrid.
	handle: wend.Seats,
	source: Source,
}

// A group of seats, or null past the last.
scene_get_seats :: proc(scene: ^Scene, index: u32) -> (result: Scene_Seats, ok: bool) {
	if found := wend_scene_get_seats(scene, index); found != nil {
		result, ok = scene_seats_from_raw(found^), true
	}
	return
}

Scene_Slot :: struct {
	// From 0 up to 24.
	hour: f32,
	// Index among the scene's routes, or NO_INDEX for a place.
	route: u32,
	// Where to stand, if the slot has no route.
	place: wend.Stop,
	source: Source,
	_: [2]u64,
}

Scene_Schedule :: struct {
	name: cstring,
	// By hour, and numbered as an entity's `slot` is.
	slots: []Scene_Slot,
	source: Source,
}

// A schedule, or null past the last.
scene_get_schedule :: proc(scene: ^Scene, index: u32) -> (result: Scene_Schedule, ok: bool) {
	if found := wend_scene_get_schedule(scene, index); found != nil {
		result, ok = scene_schedule_from_raw(found^), true
	}
	return
}

// One entry of `npcs`: a single NPC, or a crowd. It starts with a route, a schedule or a wander, or else stands.
Scene_Group :: struct {
	name: cstring,
	// It has a `count`, so its NPCs are called NAME.0, NAME.1 and so on.
	numbered: bool,
	// The number of its first NPC.
	first: u32,
	// How many NPCs it has.
	count: u32,
	// Index among the scene's routes, or NO_INDEX.
	route: u32,
	// Index among the scene's bodies.
	body: u32,
	// From 0.
	start_stop: u32,
	// Metres a second.
	speed: f32,
	// What its entities start with.
	flags: wend.Flags,
	// What they report.
	events: wend.Event_Kinds,
	// It starts at `position`, off its route.
	join: bool,
	position: wend.Vec3,
	source: Source,
	// The file that `source` is in: the scene or, for a map's monster, the map.
	path: cstring,
	// Index among the scene's schedules, or NO_INDEX.
	schedule: u32,
	// Index among the scene's animations, or NO_INDEX.
	animation: u32,
	// Index among the scene's animations, or NO_INDEX.
	idle_animation: u32,
	// The lane of its first NPC. The others take the next lanes in turn.
	lane: u32,
	// Seconds. A crowd is spread evenly from 0 to this.
	delay: f32,
	speed_spread: f32,
	seed: u32,
	wanders: bool,
	// Each NPC has a seed of its own.
	wander: wend.Wander_Def,
	// Index among the scene's filters, or NO_INDEX.
	filter: u32,
	_: [2]u64,
	// See wend.entity_set_priority.
	priority: u32,
	// Index among the scene's gaits, or NO_INDEX.
	gait: u32,
	// Metres within which its NPCs look at a player that they see. 0 for never.
	watch: f32,
	// The way that they face at first, or zero.
	facing: wend.Vec3,
}

// A group, or null past the last.
scene_get_group :: proc(scene: ^Scene, index: u32) -> (result: Scene_Group, ok: bool) {
	if found := wend_scene_get_group(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

// The group of the NPC with a number, or null if there is no such NPC.
scene_find_group :: proc(scene: ^Scene, npc: u64) -> (result: Scene_Group, ok: bool) {
	if found := wend_scene_find_group(scene, npc); found != nil {
		result, ok = found^, true
	}
	return
}

// Writes an NPC's name as snprintf would, and returns its full length in bytes: 0 if there is no such NPC.
scene_get_npc_name :: proc(scene: ^Scene, npc: u64, name: []u8) -> int {
	return wend_scene_get_npc_name(scene, npc, raw_data(name), len(name))
}

// One route, compiled for one body and filter.
Scene_Walk :: struct {
	// Index among the scene's routes.
	route: u32,
	// Index among the scene's bodies.
	body: u32,
	// In the scene's world. Null if scene_adapt could not plan it there.
	handle: wend.Route,
	// Index among the scene's filters, or NO_INDEX.
	filter: u32,
	_: [2]u64,
}

// A compiled route, or null past the last.
scene_get_walk :: proc(scene: ^Scene, index: u32) -> (result: Scene_Walk, ok: bool) {
	if found := wend_scene_get_walk(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}

// One schedule, compiled for one body and filter.
Scene_Timetable :: struct {
	// Index among the scene's schedules.
	schedule: u32,
	// Index among the scene's bodies.
	body: u32,
	// In the scene's world. Null if scene_adapt could not plan it there.
	handle: wend.Schedule,
	// Index among the scene's filters, or NO_INDEX.
	filter: u32,
	_: [2]u64,
}

// A compiled schedule, or null past the last.
scene_get_timetable :: proc(scene: ^Scene, index: u32) -> (result: Scene_Timetable, ok: bool) {
	if found := wend_scene_get_timetable(scene, index); found != nil {
		result, ok = found^, true
	}
	return
}
