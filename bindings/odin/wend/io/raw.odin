// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The C functions, and the structs that have slices in Odin as C lays them out.
package wend_io

import wend ".."

// The library to link: its name after `system:`, or its path from this folder.
WEND_IO_LIB :: #config(WEND_IO_LIB, "system:wend_io")

foreign import library {WEND_IO_LIB}

Raw_Level_Options :: struct {
	scale: f64,
	up: Up,
	exclude_count: u32,
	exclude: [^]cstring,
	image: Image_Kind,
	size: wend.Vec3,
	with: Level_Features,
	_: [3]u64,
}

level_options_to_raw :: proc(value: Level_Options) -> Raw_Level_Options {
	return {
		scale = value.scale,
		up = value.up,
		exclude_count = u32(len(value.exclude)),
		exclude = wend.pointer_to(value.exclude),
		image = value.image,
		size = value.size,
		with = value.with,
	}
}

level_options_from_raw :: proc(raw: Raw_Level_Options) -> Level_Options {
	return {
		scale = raw.scale,
		up = raw.up,
		exclude = wend.slice_of(raw.exclude, raw.exclude_count),
		image = raw.image,
		size = raw.size,
		with = raw.with,
	}
}

Raw_Level_File_Def :: struct {
	path: cstring,
	options: Raw_Level_Options,
	allocator: wend.Raw_Allocator,
	_: [4]u64,
}

level_file_def_to_raw :: proc(value: Level_File_Def) -> Raw_Level_File_Def {
	return {
		path = value.path,
		options = level_options_to_raw(value.options),
	}
}

level_file_def_from_raw :: proc(raw: Raw_Level_File_Def) -> Level_File_Def {
	return {
		path = raw.path,
		options = level_options_from_raw(raw.options),
	}
}

Raw_Named_Solid :: struct {
	name: cstring,
	convex: wend.Raw_Convex,
	source: Source,
	door: u32,
	_: [4]u64,
}

named_solid_to_raw :: proc(value: Named_Solid) -> Raw_Named_Solid {
	return {
		name = value.name,
		convex = wend.convex_to_raw(value.convex),
		source = value.source,
		door = value.door,
	}
}

named_solid_from_raw :: proc(raw: Raw_Named_Solid) -> Named_Solid {
	return {
		name = raw.name,
		convex = wend.convex_from_raw(raw.convex),
		source = raw.source,
		door = raw.door,
	}
}

Raw_Named_Door :: struct {
	name: cstring,
	shapes: wend.Raw_Shapes,
	source: Source,
	_: [4]u64,
}

named_door_to_raw :: proc(value: Named_Door) -> Raw_Named_Door {
	return {
		name = value.name,
		shapes = wend.shapes_to_raw(value.shapes),
		source = value.source,
	}
}

named_door_from_raw :: proc(raw: Raw_Named_Door) -> Named_Door {
	return {
		name = raw.name,
		shapes = wend.shapes_from_raw(raw.shapes),
		source = raw.source,
	}
}

Raw_Scene_Def :: struct {
	path: cstring,
	level: Raw_Level_Options,
	body: Body_Overrides,
	allocator: wend.Raw_Allocator,
	jobs: wend.Jobs,
	progress: wend.Progress,
	progress_context: rawptr,
	without_npcs: bool,
	places: [^]wend.Vec3,
	place_count: u32,
	_: [6]u64,
}

scene_def_to_raw :: proc(value: Scene_Def) -> Raw_Scene_Def {
	return {
		path = value.path,
		level = level_options_to_raw(value.level),
		body = value.body,
		jobs = value.jobs,
		progress = value.progress,
		progress_context = value.progress_context,
		without_npcs = value.without_npcs,
		places = wend.pointer_to(value.places),
		place_count = u32(len(value.places)),
	}
}

scene_def_from_raw :: proc(raw: Raw_Scene_Def) -> Scene_Def {
	return {
		path = raw.path,
		level = level_options_from_raw(raw.level),
		body = raw.body,
		jobs = raw.jobs,
		progress = raw.progress,
		progress_context = raw.progress_context,
		without_npcs = raw.without_npcs,
		places = wend.slice_of(raw.places, raw.place_count),
	}
}

Raw_Scene_Door :: struct {
	def: wend.Raw_Door_Def,
	handle: wend.Door,
	source: Source,
	path: cstring,
	_: [4]u64,
}

scene_door_to_raw :: proc(value: Scene_Door) -> Raw_Scene_Door {
	return {
		def = wend.door_def_to_raw(value.def),
		handle = value.handle,
		source = value.source,
		path = value.path,
	}
}

scene_door_from_raw :: proc(raw: Raw_Scene_Door) -> Scene_Door {
	return {
		def = wend.door_def_from_raw(raw.def),
		handle = raw.handle,
		source = raw.source,
		path = raw.path,
	}
}

Raw_Scene_Obstacle :: struct {
	def: wend.Raw_Obstacle_Def,
	present: bool,
	source: Source,
	_: [4]u64,
}

scene_obstacle_to_raw :: proc(value: Scene_Obstacle) -> Raw_Scene_Obstacle {
	return {
		def = wend.obstacle_def_to_raw(value.def),
		present = value.present,
		source = value.source,
	}
}

scene_obstacle_from_raw :: proc(raw: Raw_Scene_Obstacle) -> Scene_Obstacle {
	return {
		def = wend.obstacle_def_from_raw(raw.def),
		present = raw.present,
		source = raw.source,
	}
}

Raw_Scene_Platform :: struct {
	def: wend.Raw_Platform_Def,
	source: Source,
	_: [4]u64,
}

scene_platform_to_raw :: proc(value: Scene_Platform) -> Raw_Scene_Platform {
	return {
		def = wend.platform_def_to_raw(value.def),
		source = value.source,
	}
}

scene_platform_from_raw :: proc(raw: Raw_Scene_Platform) -> Scene_Platform {
	return {
		def = wend.platform_def_from_raw(raw.def),
		source = raw.source,
	}
}

Raw_Scene_Area :: struct {
	name: cstring,
	parts: [^]wend.Raw_Area_Def,
	handles: [^]wend.Area,
	part_count: u32,
	source: Source,
	_: [4]u64,
}

scene_area_to_raw :: proc(value: Scene_Area) -> Raw_Scene_Area {
	return {
		name = value.name,
		parts = wend.pointer_to(value.parts),
		handles = wend.pointer_to(value.handles),
		part_count = u32(len(value.parts)),
		source = value.source,
	}
}

scene_area_from_raw :: proc(raw: Raw_Scene_Area) -> Scene_Area {
	return {
		name = raw.name,
		parts = wend.slice_of(raw.parts, raw.part_count),
		handles = wend.slice_of(raw.handles, raw.part_count),
		source = raw.source,
	}
}

Raw_Scene_Route :: struct {
	def: wend.Raw_Route_Def,
	stop_sources: [^]Source,
	source: Source,
	path: cstring,
	_: [3]u64,
}

scene_route_to_raw :: proc(value: Scene_Route) -> Raw_Scene_Route {
	return {
		def = wend.route_def_to_raw(value.def),
		stop_sources = wend.pointer_to(value.stop_sources),
		source = value.source,
		path = value.path,
	}
}

scene_route_from_raw :: proc(raw: Raw_Scene_Route) -> Scene_Route {
	return {
		def = wend.route_def_from_raw(raw.def),
		stop_sources = wend.slice_of(raw.stop_sources, raw.def.stop_count),
		source = raw.source,
		path = raw.path,
	}
}

Raw_Scene_Animation :: struct {
	name: cstring,
	def: wend.Raw_Animation_Def,
	handle: wend.Animation,
	source: Source,
	_: [4]u64,
}

scene_animation_to_raw :: proc(value: Scene_Animation) -> Raw_Scene_Animation {
	return {
		name = value.name,
		def = wend.animation_def_to_raw(value.def),
		handle = value.handle,
		source = value.source,
	}
}

scene_animation_from_raw :: proc(raw: Raw_Scene_Animation) -> Scene_Animation {
	return {
		name = raw.name,
		def = wend.animation_def_from_raw(raw.def),
		handle = raw.handle,
		source = raw.source,
	}
}

Raw_Scene_Seats :: struct {
	def: wend.Raw_Seats_Def,
	handle: wend.Seats,
	source: Source,
	_: [4]u64,
}

scene_seats_to_raw :: proc(value: Scene_Seats) -> Raw_Scene_Seats {
	return {
		def = wend.seats_def_to_raw(value.def),
		handle = value.handle,
		source = value.source,
	}
}

scene_seats_from_raw :: proc(raw: Raw_Scene_Seats) -> Scene_Seats {
	return {
		def = wend.seats_def_from_raw(raw.def),
		handle = raw.handle,
		source = raw.source,
	}
}

Raw_Scene_Schedule :: struct {
	name: cstring,
	slots: [^]Scene_Slot,
	slot_count: u32,
	source: Source,
	_: [4]u64,
}

scene_schedule_to_raw :: proc(value: Scene_Schedule) -> Raw_Scene_Schedule {
	return {
		name = value.name,
		slots = wend.pointer_to(value.slots),
		slot_count = u32(len(value.slots)),
		source = value.source,
	}
}

scene_schedule_from_raw :: proc(raw: Raw_Scene_Schedule) -> Scene_Schedule {
	return {
		name = raw.name,
		slots = wend.slice_of(raw.slots, raw.slot_count),
		source = raw.source,
	}
}

@(private, default_calling_convention = "c")
foreign library {
	wend_scene_check :: proc(scene: ^Scene, check: ^^Check, error: ^wend.Error) -> wend.Status ---
	wend_check_destroy :: proc(check: ^Check) ---
	wend_check_get_count :: proc(check: ^Check) -> u32 ---
	wend_check_get_finding :: proc(check: ^Check, index: u32) -> ^Finding ---
	wend_finding_kind_name :: proc(kind: Finding_Kind) -> cstring ---
	wend_level_feature_name :: proc(feature: Level_Feature) -> cstring ---
	wend_level_file_def_default :: proc() -> Raw_Level_File_Def ---
	wend_level_file_read :: proc(def: ^Raw_Level_File_Def, file: ^^Level_File, error: ^wend.Error) -> wend.Status ---
	wend_level_file_destroy :: proc(file: ^Level_File) ---
	wend_level_file_get_mesh_count :: proc(file: ^Level_File) -> u32 ---
	wend_level_file_get_mesh :: proc(file: ^Level_File, index: u32) -> ^Named_Mesh ---
	wend_level_file_get_solid :: proc(file: ^Level_File, index: u32) -> ^Raw_Named_Solid ---
	wend_level_file_get_door :: proc(file: ^Level_File, index: u32) -> ^Raw_Named_Door ---
	wend_level_file_get_marker :: proc(file: ^Level_File, index: u32) -> ^Marker ---
	wend_level_file_get_shape_count :: proc(file: ^Level_File) -> u32 ---
	wend_level_file_get_shape_name :: proc(file: ^Level_File, index: u32) -> cstring ---
	wend_level_file_get_note :: proc(file: ^Level_File, index: u32) -> cstring ---
	wend_level_file_get_input :: proc(file: ^Level_File, index: u32) -> cstring ---
	wend_level_add_file :: proc(level: ^wend.Level, file: ^Level_File, first_id: u32, error: ^wend.Error) -> wend.Status ---
	wend_queries_read :: proc(path: cstring, allocator: ^wend.Raw_Allocator, queries: ^^Queries, error: ^wend.Error) -> wend.Status ---
	wend_queries_destroy :: proc(queries: ^Queries) ---
	wend_queries_get_count :: proc(queries: ^Queries) -> u32 ---
	wend_queries_get :: proc(queries: ^Queries, index: u32) -> ^Query ---
	wend_scene_def_default :: proc() -> Raw_Scene_Def ---
	wend_scene_read :: proc(def: ^Raw_Scene_Def, scene: ^^Scene, error: ^wend.Error) -> wend.Status ---
	wend_scene_destroy :: proc(scene: ^Scene) ---
	wend_scene_build_level :: proc(scene: ^Scene, error: ^wend.Error) -> wend.Status ---
	wend_scene_bake :: proc(scene: ^Scene, body: u32, error: ^wend.Error) -> wend.Status ---
	wend_scene_bake_used :: proc(scene: ^Scene, error: ^wend.Error) -> wend.Status ---
	wend_scene_build_world :: proc(scene: ^Scene, error: ^wend.Error) -> wend.Status ---
	wend_scene_get_level :: proc(scene: ^Scene) -> ^wend.Level ---
	wend_scene_get_world :: proc(scene: ^Scene) -> ^wend.World ---
	wend_scene_step_to :: proc(scene: ^Scene, time: wend.Ticks, error: ^wend.Error) -> wend.Status ---
	wend_scene_skip :: proc(scene: ^Scene, seconds: f64, error: ^wend.Error) -> wend.Status ---
	wend_scene_get_events :: proc(scene: ^Scene) -> wend.Raw_Events ---
	wend_scene_restore :: proc(scene: ^Scene, data: rawptr, size: int, error: ^wend.Error) -> wend.Status ---
	wend_scene_adapt :: proc(scene: ^Scene, data: rawptr, size: int, report: ^wend.Raw_Adaptations, error: ^wend.Error) -> wend.Status ---
	wend_scene_get_entity :: proc(scene: ^Scene, npc: u64) -> wend.Entity ---
	wend_scene_find_npc :: proc(scene: ^Scene, entity: wend.Entity) -> u32 ---
	wend_scene_get_info :: proc(scene: ^Scene) -> Scene_Info ---
	wend_scene_get_input :: proc(scene: ^Scene, index: u32) -> cstring ---
	wend_scene_get_note :: proc(scene: ^Scene, index: u32) -> cstring ---
	wend_scene_get_shape :: proc(scene: ^Scene, id: u32) -> ^Scene_Shape ---
	wend_scene_get_door :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Door ---
	wend_scene_get_obstacle :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Obstacle ---
	wend_scene_get_platform :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Platform ---
	wend_scene_get_link :: proc(scene: ^Scene, index: u32) -> ^Scene_Link ---
	wend_scene_get_area :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Area ---
	wend_scene_get_filter :: proc(scene: ^Scene, index: u32) -> ^Scene_Filter ---
	wend_scene_get_body :: proc(scene: ^Scene, index: u32) -> ^Scene_Body ---
	wend_scene_get_route :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Route ---
	wend_scene_get_animation :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Animation ---
	wend_scene_get_gait :: proc(scene: ^Scene, index: u32) -> ^Scene_Gait ---
	wend_scene_get_seats :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Seats ---
	wend_scene_get_schedule :: proc(scene: ^Scene, index: u32) -> ^Raw_Scene_Schedule ---
	wend_scene_get_group :: proc(scene: ^Scene, index: u32) -> ^Scene_Group ---
	wend_scene_find_group :: proc(scene: ^Scene, npc: u64) -> ^Scene_Group ---
	wend_scene_get_npc_name :: proc(scene: ^Scene, npc: u64, name: [^]u8, capacity: int) -> int ---
	wend_scene_get_walk :: proc(scene: ^Scene, index: u32) -> ^Scene_Walk ---
	wend_scene_get_timetable :: proc(scene: ^Scene, index: u32) -> ^Scene_Timetable ---
	wend_text_to_number :: proc(text: [^]u8, length: int, number: ^f64) -> bool ---
	wend_text_to_hour :: proc(text: cstring, hour: ^f64) -> bool ---
	wend_suggestion_offer :: proc(suggestion: ^Suggestion, candidate: cstring) ---
}
