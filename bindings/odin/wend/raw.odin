// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The C functions, and the structs that have slices in Odin as C lays them out.
package wend

// The library to link: its name after `system:`, or its path from this folder.
WEND_LIB :: #config(WEND_LIB, "system:wend")

foreign import library {WEND_LIB}

Raw_Area_Def :: struct {
	points: [^]Vec3,
	point_count: u32,
	kind: u32,
	min_y: f32,
	max_y: f32,
	_: [6]u64,
}

area_def_to_raw :: proc(value: Area_Def) -> Raw_Area_Def {
	return {
		points = pointer_to(value.points),
		point_count = u32(len(value.points)),
		kind = value.kind,
		min_y = value.min_y,
		max_y = value.max_y,
	}
}

area_def_from_raw :: proc(raw: Raw_Area_Def) -> Area_Def {
	return {
		points = slice_of(raw.points, raw.point_count),
		kind = raw.kind,
		min_y = raw.min_y,
		max_y = raw.max_y,
	}
}

Raw_Allocator :: struct {
	allocate: proc "c" (size: int, user_data: rawptr) -> rawptr,
	release: proc "c" (block: rawptr, size: int, user_data: rawptr),
	user_data: rawptr,
	_: [2]u64,
}

Raw_Door_Def :: struct {
	name: cstring,
	shapes: Raw_Shapes,
	open: bool,
	wait: bool,
	opens_for: [^]Filter,
	opens_for_count: u32,
	opens_for_all: bool,
	open_time: f32,
	_: [3]u64,
}

door_def_to_raw :: proc(value: Door_Def) -> Raw_Door_Def {
	return {
		name = value.name,
		shapes = shapes_to_raw(value.shapes),
		open = value.open,
		wait = value.wait,
		opens_for = pointer_to(value.opens_for),
		opens_for_count = u32(len(value.opens_for)),
		opens_for_all = value.opens_for_all,
		open_time = value.open_time,
	}
}

door_def_from_raw :: proc(raw: Raw_Door_Def) -> Door_Def {
	return {
		name = raw.name,
		shapes = shapes_from_raw(raw.shapes),
		open = raw.open,
		wait = raw.wait,
		opens_for = slice_of(raw.opens_for, raw.opens_for_count),
		opens_for_all = raw.opens_for_all,
		open_time = raw.open_time,
	}
}

Raw_Events :: struct {
	items: [^]Event,
	count: u32,
}

Raw_Explain_Options :: struct {
	allocator: Raw_Allocator,
	jobs: Jobs,
	_: [4]u64,
}

explain_options_to_raw :: proc(value: Explain_Options) -> Raw_Explain_Options {
	return {
		jobs = value.jobs,
	}
}

explain_options_from_raw :: proc(raw: Raw_Explain_Options) -> Explain_Options {
	return {
		jobs = raw.jobs,
	}
}

Raw_Level_Def :: struct {
	allocator: Raw_Allocator,
	_: [4]u64,
}

level_def_to_raw :: proc(value: Level_Def) -> Raw_Level_Def {
	return {
	}
}

level_def_from_raw :: proc(raw: Raw_Level_Def) -> Level_Def {
	return {
	}
}

Raw_Convex :: struct {
	points: [^]Vec3,
	point_count: u32,
	id: u32,
	no_ground: bool,
	_: [1]u64,
}

convex_to_raw :: proc(value: Convex) -> Raw_Convex {
	return {
		points = pointer_to(value.points),
		point_count = u32(len(value.points)),
		id = value.id,
		no_ground = value.no_ground,
	}
}

convex_from_raw :: proc(raw: Raw_Convex) -> Convex {
	return {
		points = slice_of(raw.points, raw.point_count),
		id = raw.id,
		no_ground = raw.no_ground,
	}
}

Raw_Navgrid_Def :: struct {
	body: Body,
	cell: f32,
	bounds: Bounds,
	allocator: Raw_Allocator,
	jobs: Jobs,
	progress: Progress,
	progress_context: rawptr,
	max_tiles: u64,
	places: [^]Vec3,
	place_count: u32,
	tables: Tables,
	_: [3]u64,
}

navgrid_def_to_raw :: proc(value: Navgrid_Def) -> Raw_Navgrid_Def {
	return {
		body = value.body,
		cell = value.cell,
		bounds = value.bounds,
		jobs = value.jobs,
		progress = value.progress,
		progress_context = value.progress_context,
		max_tiles = value.max_tiles,
		places = pointer_to(value.places),
		place_count = u32(len(value.places)),
		tables = value.tables,
	}
}

navgrid_def_from_raw :: proc(raw: Raw_Navgrid_Def) -> Navgrid_Def {
	return {
		body = raw.body,
		cell = raw.cell,
		bounds = raw.bounds,
		jobs = raw.jobs,
		progress = raw.progress,
		progress_context = raw.progress_context,
		max_tiles = raw.max_tiles,
		places = slice_of(raw.places, raw.place_count),
		tables = raw.tables,
	}
}

Raw_Shapes :: struct {
	boxes: [^]Box,
	convexes: [^]Raw_Convex,
	meshes: [^]Mesh,
	box_count: u32,
	convex_count: u32,
	mesh_count: u32,
	_: [5]u32,
}

shapes_to_raw :: proc(value: Shapes) -> Raw_Shapes {
	return {
		boxes = pointer_to(value.boxes),
		convexes = pointer_to(value.convexes),
		meshes = pointer_to(value.meshes),
		box_count = u32(len(value.boxes)),
		convex_count = u32(len(value.convexes)),
		mesh_count = u32(len(value.meshes)),
	}
}

shapes_from_raw :: proc(raw: Raw_Shapes) -> Shapes {
	return {
		boxes = slice_of(raw.boxes, raw.box_count),
		convexes = slice_of(raw.convexes, raw.convex_count),
		meshes = slice_of(raw.meshes, raw.mesh_count),
	}
}

Raw_Obstacle_Def :: struct {
	name: cstring,
	shapes: Raw_Shapes,
	position: Vec3,
	rotation: Vec3,
	_: [6]u64,
}

obstacle_def_to_raw :: proc(value: Obstacle_Def) -> Raw_Obstacle_Def {
	return {
		name = value.name,
		shapes = shapes_to_raw(value.shapes),
		position = value.position,
		rotation = value.rotation,
	}
}

obstacle_def_from_raw :: proc(raw: Raw_Obstacle_Def) -> Obstacle_Def {
	return {
		name = raw.name,
		shapes = shapes_from_raw(raw.shapes),
		position = raw.position,
		rotation = raw.rotation,
	}
}

Raw_Path :: struct {
	status: Path_Status,
	waypoint_count: u32,
	waypoints: [^]Vec3,
	length: f64,
	links: [^]Link,
	sector: u32,
	_: [3]u64,
}

path_to_raw :: proc(value: Path) -> Raw_Path {
	return {
		status = value.status,
		waypoint_count = u32(len(value.waypoints)),
		waypoints = pointer_to(value.waypoints),
		length = value.length,
		links = pointer_to(value.links),
		sector = value.sector,
	}
}

path_from_raw :: proc(raw: Raw_Path) -> Path {
	return {
		status = raw.status,
		waypoints = slice_of(raw.waypoints, raw.waypoint_count),
		length = raw.length,
		links = slice_of(raw.links, raw.waypoint_count),
		sector = raw.sector,
	}
}

Raw_Platform_Def :: struct {
	name: cstring,
	size: Vec3,
	shapes: Raw_Shapes,
	stops: [^]Platform_Stop,
	stop_count: u32,
	speed: f32,
	area_kind: u32,
	value: u64,
	_: [6]u64,
}

platform_def_to_raw :: proc(value: Platform_Def) -> Raw_Platform_Def {
	return {
		name = value.name,
		size = value.size,
		shapes = shapes_to_raw(value.shapes),
		stops = pointer_to(value.stops),
		stop_count = u32(len(value.stops)),
		speed = value.speed,
		area_kind = value.area_kind,
		value = value.value,
	}
}

platform_def_from_raw :: proc(raw: Raw_Platform_Def) -> Platform_Def {
	return {
		name = raw.name,
		size = raw.size,
		shapes = shapes_from_raw(raw.shapes),
		stops = slice_of(raw.stops, raw.stop_count),
		speed = raw.speed,
		area_kind = raw.area_kind,
		value = raw.value,
	}
}

Raw_Route_Def :: struct {
	name: cstring,
	stops: [^]Stop,
	stop_count: u32,
	mode: Route_Mode,
	loop_from: u32,
	plan: bool,
	navgrid: ^Navgrid,
	hours: Hours,
	lane_count: u32,
	lane_spacing: f32,
	filter: Filter,
	deferred: bool,
	_: [7]u64,
}

route_def_to_raw :: proc(value: Route_Def) -> Raw_Route_Def {
	return {
		name = value.name,
		stops = pointer_to(value.stops),
		stop_count = u32(len(value.stops)),
		mode = value.mode,
		loop_from = value.loop_from,
		plan = value.plan,
		navgrid = value.navgrid,
		hours = value.hours,
		lane_count = value.lane_count,
		lane_spacing = value.lane_spacing,
		filter = value.filter,
		deferred = value.deferred,
	}
}

route_def_from_raw :: proc(raw: Raw_Route_Def) -> Route_Def {
	return {
		name = raw.name,
		stops = slice_of(raw.stops, raw.stop_count),
		mode = raw.mode,
		loop_from = raw.loop_from,
		plan = raw.plan,
		navgrid = raw.navgrid,
		hours = raw.hours,
		lane_count = raw.lane_count,
		lane_spacing = raw.lane_spacing,
		filter = raw.filter,
		deferred = raw.deferred,
	}
}

Raw_Route_Info :: struct {
	name: cstring,
	navgrid: ^Navgrid,
	waypoints: [^]Vec3,
	stops: [^]Vec3,
	waypoint_count: u32,
	stop_count: u32,
	mode: Route_Mode,
	loop_from: u32,
	length: f64,
	lap_length: f64,
	lane_count: u32,
	proven: bool,
	barred: bool,
	links: [^]Link,
	filter: Filter,
	pending: bool,
	no_path: bool,
	_: [3]u64,
}

route_info_to_raw :: proc(value: Route_Info) -> Raw_Route_Info {
	return {
		name = value.name,
		navgrid = value.navgrid,
		waypoints = pointer_to(value.waypoints),
		stops = pointer_to(value.stops),
		waypoint_count = u32(len(value.waypoints)),
		stop_count = u32(len(value.stops)),
		mode = value.mode,
		loop_from = value.loop_from,
		length = value.length,
		lap_length = value.lap_length,
		lane_count = value.lane_count,
		proven = value.proven,
		barred = value.barred,
		links = pointer_to(value.links),
		filter = value.filter,
		pending = value.pending,
		no_path = value.no_path,
	}
}

route_info_from_raw :: proc(raw: Raw_Route_Info) -> Route_Info {
	return {
		name = raw.name,
		navgrid = raw.navgrid,
		waypoints = slice_of(raw.waypoints, raw.waypoint_count),
		stops = slice_of(raw.stops, raw.stop_count),
		mode = raw.mode,
		loop_from = raw.loop_from,
		length = raw.length,
		lap_length = raw.lap_length,
		lane_count = raw.lane_count,
		proven = raw.proven,
		barred = raw.barred,
		links = slice_of(raw.links, raw.waypoint_count),
		filter = raw.filter,
		pending = raw.pending,
		no_path = raw.no_path,
	}
}

Raw_Schedule_Def :: struct {
	name: cstring,
	slots: [^]Slot,
	slot_count: u32,
	navgrid: ^Navgrid,
	filter: Filter,
	deferred: bool,
	_: [7]u64,
}

schedule_def_to_raw :: proc(value: Schedule_Def) -> Raw_Schedule_Def {
	return {
		name = value.name,
		slots = pointer_to(value.slots),
		slot_count = u32(len(value.slots)),
		navgrid = value.navgrid,
		filter = value.filter,
		deferred = value.deferred,
	}
}

schedule_def_from_raw :: proc(raw: Raw_Schedule_Def) -> Schedule_Def {
	return {
		name = raw.name,
		slots = slice_of(raw.slots, raw.slot_count),
		navgrid = raw.navgrid,
		filter = raw.filter,
		deferred = raw.deferred,
	}
}

Raw_Seats_Def :: struct {
	name: cstring,
	places: [^]Seat,
	queue: [^]Vec3,
	place_count: u32,
	queue_count: u32,
	patience: f32,
	_: [4]u64,
}

seats_def_to_raw :: proc(value: Seats_Def) -> Raw_Seats_Def {
	return {
		name = value.name,
		places = pointer_to(value.places),
		queue = pointer_to(value.queue),
		place_count = u32(len(value.places)),
		queue_count = u32(len(value.queue)),
		patience = value.patience,
	}
}

seats_def_from_raw :: proc(raw: Raw_Seats_Def) -> Seats_Def {
	return {
		name = raw.name,
		places = slice_of(raw.places, raw.place_count),
		queue = slice_of(raw.queue, raw.queue_count),
		patience = raw.patience,
	}
}

Raw_Directory_Def :: struct {
	level: ^Level,
	bounds: Bounds,
	identity: u64,
	bodies: [^]Body,
	body_count: u32,
	cell: f32,
	sector_size: f32,
	allocator: Raw_Allocator,
	_: [6]u64,
}

directory_def_to_raw :: proc(value: Directory_Def) -> Raw_Directory_Def {
	return {
		level = value.level,
		bounds = value.bounds,
		identity = value.identity,
		bodies = pointer_to(value.bodies),
		body_count = u32(len(value.bodies)),
		cell = value.cell,
		sector_size = value.sector_size,
	}
}

directory_def_from_raw :: proc(raw: Raw_Directory_Def) -> Directory_Def {
	return {
		level = raw.level,
		bounds = raw.bounds,
		identity = raw.identity,
		bodies = slice_of(raw.bodies, raw.body_count),
		cell = raw.cell,
		sector_size = raw.sector_size,
	}
}

Raw_Adaptations :: struct {
	items: [^]Adaptation,
	count: u32,
}

Raw_Animation_Def :: struct {
	frames: [^]Frame,
	frame_count: u32,
	loop: bool,
	_: [3]u64,
	by_distance: bool,
}

animation_def_to_raw :: proc(value: Animation_Def) -> Raw_Animation_Def {
	return {
		frames = pointer_to(value.frames),
		frame_count = u32(len(value.frames)),
		loop = value.loop,
		by_distance = value.by_distance,
	}
}

animation_def_from_raw :: proc(raw: Raw_Animation_Def) -> Animation_Def {
	return {
		frames = slice_of(raw.frames, raw.frame_count),
		loop = raw.loop,
		by_distance = raw.by_distance,
	}
}

Raw_World_Def :: struct {
	navgrid: ^Navgrid,
	level: ^Level,
	gravity: f32,
	friction: f32,
	turn_time: f32,
	capacity: u32,
	kernel: Kernel,
	day_length: f64,
	start_hour: f64,
	work_budget: u32,
	allocator: Raw_Allocator,
	jobs: Jobs,
	index_entities: bool,
	interpolate: bool,
	_: [11]u64,
}

world_def_to_raw :: proc(value: World_Def) -> Raw_World_Def {
	return {
		navgrid = value.navgrid,
		level = value.level,
		gravity = value.gravity,
		friction = value.friction,
		turn_time = value.turn_time,
		capacity = value.capacity,
		kernel = value.kernel,
		day_length = value.day_length,
		start_hour = value.start_hour,
		work_budget = value.work_budget,
		jobs = value.jobs,
		index_entities = value.index_entities,
		interpolate = value.interpolate,
	}
}

world_def_from_raw :: proc(raw: Raw_World_Def) -> World_Def {
	return {
		navgrid = raw.navgrid,
		level = raw.level,
		gravity = raw.gravity,
		friction = raw.friction,
		turn_time = raw.turn_time,
		capacity = raw.capacity,
		kernel = raw.kernel,
		day_length = raw.day_length,
		start_hour = raw.start_hour,
		work_budget = raw.work_budget,
		jobs = raw.jobs,
		index_entities = raw.index_entities,
		interpolate = raw.interpolate,
	}
}

@(private, default_calling_convention = "c")
foreign library {
	wend_area_def_default :: proc() -> Raw_Area_Def ---
	wend_area_create :: proc(world: ^World, def: ^Raw_Area_Def, area: ^Area, error: ^Error) -> Status ---
	wend_area_destroy :: proc(world: ^World, area: Area, error: ^Error) -> Status ---
	wend_world_list_areas :: proc(world: ^World, out: [^]Area, capacity: u32) -> u32 ---
	wend_filter_def_default :: proc() -> Filter_Def ---
	wend_filter_create :: proc(world: ^World, def: ^Filter_Def, filter: ^Filter, error: ^Error) -> Status ---
	wend_audit_polyline :: proc(level: ^Level, body: ^Body, points: [^]Vec3, point_count: u32, faults: [^]Fault, capacity: u32, fault_count: ^u32, error: ^Error) -> Status ---
	wend_audit_curve :: proc(level: ^Level, body: ^Body, from: Vec3, control: Vec3, to: Vec3, faults: [^]Fault, capacity: u32, fault_count: ^u32, error: ^Error) -> Status ---
	wend_fault_kind_name :: proc(kind: Fault_Kind) -> cstring ---
	wend_world_set_interest :: proc(world: ^World, points: [^]Vec3, count: u32, distance: f32, error: ^Error) -> Status ---
	wend_version :: proc() -> cstring ---
	wend_ticks_from_seconds :: proc(seconds: f64) -> Ticks ---
	wend_ticks_to_seconds :: proc(ticks: Ticks) -> f64 ---
	wend_entity_push :: proc(world: ^World, entity: Entity, velocity: Vec3, error: ^Error) -> Status ---
	wend_chase_def_default :: proc() -> Chase_Def ---
	wend_entity_chase :: proc(world: ^World, entity: Entity, def: ^Chase_Def, error: ^Error) -> Status ---
	wend_flee_def_default :: proc() -> Flee_Def ---
	wend_entity_flee :: proc(world: ^World, entity: Entity, def: ^Flee_Def, error: ^Error) -> Status ---
	wend_follow_def_default :: proc() -> Follow_Def ---
	wend_entity_follow :: proc(world: ^World, entity: Entity, def: ^Follow_Def, error: ^Error) -> Status ---
	wend_entity_return :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_body_default :: proc() -> Body ---
	wend_body_check :: proc(body: ^Body, error: ^Error) -> Status ---
	wend_debug_draw_default :: proc() -> Debug_Draw ---
	wend_debug_draw_level :: proc(draw: ^Debug_Draw, level: ^Level) ---
	wend_debug_draw_navgrid :: proc(draw: ^Debug_Draw, navgrid: ^Navgrid) ---
	wend_debug_draw_path :: proc(draw: ^Debug_Draw, path: ^Raw_Path) ---
	wend_debug_draw_route :: proc(draw: ^Debug_Draw, world: ^World, route: Route) ---
	wend_debug_draw_routes :: proc(draw: ^Debug_Draw, world: ^World) ---
	wend_debug_draw_changes :: proc(draw: ^Debug_Draw, world: ^World) ---
	wend_debug_draw_entity :: proc(draw: ^Debug_Draw, world: ^World, entity: Entity) ---
	wend_debug_draw_entities :: proc(draw: ^Debug_Draw, world: ^World) ---
	wend_debug_draw_faults :: proc(draw: ^Debug_Draw, body: ^Body, faults: [^]Fault, count: u32) ---
	wend_door_def_default :: proc() -> Raw_Door_Def ---
	wend_door_create :: proc(world: ^World, def: ^Raw_Door_Def, door: ^Door, error: ^Error) -> Status ---
	wend_door_destroy :: proc(world: ^World, door: Door, error: ^Error) -> Status ---
	wend_door_set_open :: proc(world: ^World, door: Door, open: bool, error: ^Error) -> Status ---
	wend_door_get_info :: proc(world: ^World, door: Door, info: ^Door_Info, error: ^Error) -> Status ---
	wend_world_find_door :: proc(world: ^World, name: cstring) -> Door ---
	wend_world_list_doors :: proc(world: ^World, out: [^]Door, capacity: u32) -> u32 ---
	wend_world_remove_shapes :: proc(world: ^World, id: u32, error: ^Error) -> Status ---
	wend_world_restore_shapes :: proc(world: ^World, id: u32, error: ^Error) -> Status ---
	wend_world_list_removed_shapes :: proc(world: ^World, out: [^]u32, capacity: u32) -> u32 ---
	wend_world_extend :: proc(world: ^World, bounds: Bounds, error: ^Error) -> Status ---
	wend_entity_def_default :: proc() -> Entity_Def ---
	wend_entity_create :: proc(world: ^World, def: ^Entity_Def, entity: ^Entity, error: ^Error) -> Status ---
	wend_entity_destroy :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_entity_is_valid :: proc(world: ^World, entity: Entity) -> bool ---
	wend_entity_get_state :: proc(world: ^World, entity: Entity, state: ^Entity_State, error: ^Error) -> Status ---
	wend_entity_get_position :: proc(world: ^World, entity: Entity) -> Vec3 ---
	wend_entity_get_user :: proc(world: ^World, entity: Entity) -> u64 ---
	wend_entity_set_user :: proc(world: ^World, entity: Entity, user: u64, error: ^Error) -> Status ---
	wend_entity_get_distance :: proc(world: ^World, entity: Entity) -> f64 ---
	wend_entity_get_contact :: proc(world: ^World, entity: Entity) -> Entity ---
	wend_seats_get_holder :: proc(world: ^World, seats: Seats, place: u32) -> Entity ---
	wend_entity_set_flags :: proc(world: ^World, entity: Entity, flags: Flags, error: ^Error) -> Status ---
	wend_entity_set_body :: proc(world: ^World, entity: Entity, body: ^Body, error: ^Error) -> Status ---
	wend_entity_set_gait :: proc(world: ^World, entity: Entity, gait: Gait, error: ^Error) -> Status ---
	wend_entity_find_tight_turns :: proc(world: ^World, entity: Entity, out: [^]Tight_Turn, capacity: u32) -> u32 ---
	wend_entity_set_speed :: proc(world: ^World, entity: Entity, speed: f32, error: ^Error) -> Status ---
	wend_entity_set_velocity :: proc(world: ^World, entity: Entity, velocity: Vec3, error: ^Error) -> Status ---
	wend_entity_set_vertical_speed :: proc(world: ^World, entity: Entity, speed: f32, error: ^Error) -> Status ---
	wend_entity_set_route :: proc(world: ^World, entity: Entity, route: Route, stop: u32, error: ^Error) -> Status ---
	wend_entity_set_schedule :: proc(world: ^World, entity: Entity, schedule: Schedule, error: ^Error) -> Status ---
	wend_entity_set_filter :: proc(world: ^World, entity: Entity, filter: Filter, error: ^Error) -> Status ---
	wend_entity_set_priority :: proc(world: ^World, entity: Entity, priority: u32, error: ^Error) -> Status ---
	wend_entity_set_events :: proc(world: ^World, entity: Entity, events: Event_Kinds, error: ^Error) -> Status ---
	wend_entity_set_animation :: proc(world: ^World, entity: Entity, animation: Animation, offset: f32, error: ^Error) -> Status ---
	wend_entity_set_idle_animation :: proc(world: ^World, entity: Entity, animation: Animation, error: ^Error) -> Status ---
	wend_world_get_events :: proc(world: ^World) -> Raw_Events ---
	wend_event_kind_name :: proc(kind: Event_Kind) -> cstring ---
	wend_explain_point :: proc(navgrid: ^Navgrid, point: Vec3, explanation: ^Explanation, error: ^Error) -> Status ---
	wend_explain_path :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3, options: ^Raw_Explain_Options, explanation: ^Explanation, error: ^Error) -> Status ---
	wend_explain_fault :: proc(level: ^Level, body: ^Body, points: [^]Vec3, point_count: u32, fault: ^Fault, explanation: ^Explanation, error: ^Error) -> Status ---
	wend_cause_name :: proc(cause: Cause) -> cstring ---
	wend_leg_get_position :: proc(leg: ^Leg, time: Ticks) -> Vec3 ---
	wend_entity_get_leg :: proc(world: ^World, entity: Entity, leg: ^Leg, error: ^Error) -> Status ---
	wend_world_read_legs :: proc(world: ^World, first: u32, count: u32, out: [^]Leg) -> u32 ---
	wend_world_set_leg_feed :: proc(world: ^World, on: bool, error: ^Error) -> Status ---
	wend_world_take_legs :: proc(world: ^World, out: [^]Leg, capacity: u32) -> u32 ---
	wend_world_find_in_box :: proc(world: ^World, box: Bounds, out: [^]Entity, capacity: u32) -> u32 ---
	wend_world_find_in_sphere :: proc(world: ^World, center: Vec3, radius: f32, out: [^]Entity, capacity: u32) -> u32 ---
	wend_world_find_nearest :: proc(world: ^World, center: Vec3, radius: f32, out: [^]Entity, capacity: u32) -> u32 ---
	wend_world_find_many :: proc(world: ^World, finds: [^]Find, count: u32, error: ^Error) -> Status ---
	wend_gait_def_default :: proc() -> Gait_Def ---
	wend_gait_create :: proc(world: ^World, def: ^Gait_Def, gait: ^Gait, error: ^Error) -> Status ---
	wend_level_def_default :: proc() -> Raw_Level_Def ---
	wend_level_create :: proc(def: ^Raw_Level_Def, level: ^^Level, error: ^Error) -> Status ---
	wend_level_destroy :: proc(level: ^Level) ---
	wend_level_add_box :: proc(level: ^Level, box: ^Box, error: ^Error) -> Status ---
	wend_level_add_convex :: proc(level: ^Level, convex: ^Raw_Convex, error: ^Error) -> Status ---
	wend_level_add_mesh :: proc(level: ^Level, mesh: ^Mesh, error: ^Error) -> Status ---
	wend_level_build :: proc(level: ^Level, error: ^Error) -> Status ---
	wend_level_get_info :: proc(level: ^Level) -> Level_Info ---
	wend_level_cast_ray :: proc(level: ^Level, from: Vec3, to: Vec3, hit: ^Hit) -> bool ---
	wend_level_cast_capsule :: proc(level: ^Level, capsule: Capsule, translation: Vec3, hit: ^Hit) -> bool ---
	wend_level_overlap_capsule :: proc(level: ^Level, capsule: Capsule, contacts: [^]Contact, capacity: u32) -> u32 ---
	wend_level_sample_ground :: proc(level: ^Level, point: Vec3, above: f32, below: f32, slope: f32, hit: ^Hit) -> bool ---
	wend_link_def_default :: proc() -> Link_Def ---
	wend_link_create :: proc(world: ^World, def: ^Link_Def, link: ^Link, error: ^Error) -> Status ---
	wend_link_destroy :: proc(world: ^World, link: Link, error: ^Error) -> Status ---
	wend_link_get_def :: proc(world: ^World, link: Link, def: ^Link_Def, error: ^Error) -> Status ---
	wend_link_get_way :: proc(world: ^World, link: Link, navgrid: ^Navgrid, out: [^]Vec3, capacity: u32) -> u32 ---
	wend_world_list_links :: proc(world: ^World, out: [^]Link, capacity: u32) -> u32 ---
	wend_link_is_ledge :: proc(link: Link) -> bool ---
	wend_link_kind_name :: proc(kind: Link_Kind) -> cstring ---
	wend_navgrid_def_default :: proc() -> Raw_Navgrid_Def ---
	wend_navgrid_bake :: proc(level: ^Level, def: ^Raw_Navgrid_Def, navgrid: ^^Navgrid, error: ^Error) -> Status ---
	wend_navgrid_destroy :: proc(navgrid: ^Navgrid) ---
	wend_navgrid_get_level :: proc(navgrid: ^Navgrid) -> ^Level ---
	wend_navgrid_get_info :: proc(navgrid: ^Navgrid) -> Navgrid_Info ---
	wend_navgrid_nearest :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32, place: ^Place) -> bool ---
	wend_navgrid_ground :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32, place: ^Place) -> bool ---
	wend_navgrid_walk_straight :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3, reached: ^Place) -> bool ---
	wend_navgrid_random :: proc(navgrid: ^Navgrid, seed: ^u64, place: ^Place) -> bool ---
	wend_navgrid_random_reachable :: proc(navgrid: ^Navgrid, from: Vec3, seed: ^u64, place: ^Place) -> bool ---
	wend_obstacle_def_default :: proc() -> Raw_Obstacle_Def ---
	wend_obstacle_create :: proc(world: ^World, def: ^Raw_Obstacle_Def, obstacle: ^Obstacle, error: ^Error) -> Status ---
	wend_obstacle_move :: proc(world: ^World, obstacle: Obstacle, position: Vec3, rotation: Vec3, error: ^Error) -> Status ---
	wend_obstacle_carry :: proc(world: ^World, obstacle: Obstacle, position: Vec3, rotation: Vec3, error: ^Error) -> Status ---
	wend_obstacle_destroy :: proc(world: ^World, obstacle: Obstacle, error: ^Error) -> Status ---
	wend_obstacle_get_info :: proc(world: ^World, obstacle: Obstacle, info: ^Obstacle_Info, error: ^Error) -> Status ---
	wend_world_find_obstacle :: proc(world: ^World, name: cstring) -> Obstacle ---
	wend_world_list_obstacles :: proc(world: ^World, out: [^]Obstacle, capacity: u32) -> u32 ---
	wend_entity_go_to :: proc(world: ^World, entity: Entity, stop: ^Stop, error: ^Error) -> Status ---
	wend_entity_go_near :: proc(world: ^World, entity: Entity, stop: ^Stop, error: ^Error) -> Status ---
	wend_wander_def_default :: proc() -> Wander_Def ---
	wend_entity_wander :: proc(world: ^World, entity: Entity, def: ^Wander_Def, error: ^Error) -> Status ---
	wend_investigate_def_default :: proc() -> Investigate_Def ---
	wend_entity_investigate :: proc(world: ^World, entity: Entity, def: ^Investigate_Def, error: ^Error) -> Status ---
	wend_entity_set_facing :: proc(world: ^World, entity: Entity, facing: Vec3, at_once: bool, error: ^Error) -> Status ---
	wend_entity_look_at_point :: proc(world: ^World, entity: Entity, point: Vec3, error: ^Error) -> Status ---
	wend_entity_look_at :: proc(world: ^World, entity: Entity, target: Entity, error: ^Error) -> Status ---
	wend_entity_look_away :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_entity_pause :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_entity_resume :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_entity_reverse :: proc(world: ^World, entity: Entity, error: ^Error) -> Status ---
	wend_entity_teleport :: proc(world: ^World, entity: Entity, position: Vec3, error: ^Error) -> Status ---
	wend_entity_predict :: proc(world: ^World, entity: Entity, time: Ticks, position: ^Vec3, error: ^Error) -> Status ---
	wend_path_options_default :: proc() -> Path_Options ---
	wend_search_create :: proc(allocator: ^Raw_Allocator, search: ^^Search, error: ^Error) -> Status ---
	wend_search_destroy :: proc(search: ^Search) ---
	wend_search_path :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: Vec3, options: ^Path_Options, path: ^Raw_Path, error: ^Error) -> Status ---
	wend_search_distance :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: Vec3, options: ^Path_Options, distance: ^f32, error: ^Error) -> Status ---
	wend_search_distances :: proc(search: ^Search, navgrid: ^Navgrid, from: Vec3, to: [^]Vec3, count: u32, options: ^Path_Options, distances: [^]f32, error: ^Error) -> Status ---
	wend_path_status_name :: proc(status: Path_Status) -> cstring ---
	wend_navgrid_nearest_filtered :: proc(navgrid: ^Navgrid, point: Vec3, reach: f32, filter: Filter, place: ^Place) -> bool ---
	wend_navgrid_walk_straight_filtered :: proc(navgrid: ^Navgrid, from: Vec3, to: Vec3, filter: Filter, reached: ^Place) -> bool ---
	wend_navgrid_random_filtered :: proc(navgrid: ^Navgrid, filter: Filter, seed: ^u64, place: ^Place) -> bool ---
	wend_search_random_in_circle :: proc(search: ^Search, navgrid: ^Navgrid, center: Vec3, radius: f32, filter: Filter, seed: ^u64, place: ^Place, error: ^Error) -> Status ---
	wend_platform_def_default :: proc() -> Raw_Platform_Def ---
	wend_platform_create :: proc(world: ^World, def: ^Raw_Platform_Def, platform: ^Platform, error: ^Error) -> Status ---
	wend_platform_destroy :: proc(world: ^World, platform: Platform, error: ^Error) -> Status ---
	wend_platform_get_info :: proc(world: ^World, platform: Platform, info: ^Platform_Info, error: ^Error) -> Status ---
	wend_world_find_platform :: proc(world: ^World, name: cstring) -> Platform ---
	wend_world_list_platforms :: proc(world: ^World, out: [^]Platform, capacity: u32) -> u32 ---
	wend_world_read_entities :: proc(world: ^World, first: u32, count: u32, out: [^]Entity) -> u32 ---
	wend_world_read_positions :: proc(world: ^World, first: u32, count: u32, out: [^]Vec3) -> u32 ---
	wend_world_read_positions_at :: proc(world: ^World, time: Ticks, first: u32, count: u32, out: [^]Vec3) -> u32 ---
	wend_world_read_distances :: proc(world: ^World, first: u32, count: u32, out: [^]f64) -> u32 ---
	wend_world_read_directions :: proc(world: ^World, camera: Vec3, direction_count: u32, first: u32, count: u32, out: [^]u32) -> u32 ---
	wend_world_read_velocities :: proc(world: ^World, first: u32, count: u32, out: [^]Vec3) -> u32 ---
	wend_world_read_facings :: proc(world: ^World, first: u32, count: u32, out: [^]Vec3) -> u32 ---
	wend_world_read_speeds :: proc(world: ^World, first: u32, count: u32, out: [^]f32) -> u32 ---
	wend_world_read_waypoints :: proc(world: ^World, first: u32, count: u32, out: [^]u32) -> u32 ---
	wend_world_read_frames :: proc(world: ^World, first: u32, count: u32, out: [^]u32) -> u32 ---
	wend_world_read_flags :: proc(world: ^World, first: u32, count: u32, out: [^]Flags) -> u32 ---
	wend_world_read_users :: proc(world: ^World, first: u32, count: u32, out: [^]u64) -> u32 ---
	wend_route_def_default :: proc() -> Raw_Route_Def ---
	wend_route_create :: proc(world: ^World, def: ^Raw_Route_Def, route: ^Route, error: ^Error) -> Status ---
	wend_route_update :: proc(world: ^World, route: Route, def: ^Raw_Route_Def, error: ^Error) -> Status ---
	wend_route_destroy :: proc(world: ^World, route: Route, error: ^Error) -> Status ---
	wend_world_find_route :: proc(world: ^World, name: cstring) -> Route ---
	wend_route_get_info :: proc(world: ^World, route: Route, info: ^Raw_Route_Info, error: ^Error) -> Status ---
	wend_route_get_lane :: proc(world: ^World, route: Route, lane: u32, info: ^Raw_Route_Info, error: ^Error) -> Status ---
	wend_schedule_def_default :: proc() -> Raw_Schedule_Def ---
	wend_schedule_create :: proc(world: ^World, def: ^Raw_Schedule_Def, schedule: ^Schedule, error: ^Error) -> Status ---
	wend_schedule_destroy :: proc(world: ^World, schedule: Schedule, error: ^Error) -> Status ---
	wend_schedule_get_slot :: proc(world: ^World, schedule: Schedule, slot: u32, info: ^Slot_Info, error: ^Error) -> Status ---
	wend_seats_def_default :: proc() -> Raw_Seats_Def ---
	wend_seats_create :: proc(world: ^World, def: ^Raw_Seats_Def, seats: ^Seats, error: ^Error) -> Status ---
	wend_directory_def_default :: proc() -> Raw_Directory_Def ---
	wend_directory_create :: proc(def: ^Raw_Directory_Def, directory: ^^Directory, error: ^Error) -> Status ---
	wend_directory_destroy :: proc(directory: ^Directory) ---
	wend_directory_save :: proc(directory: ^Directory, buffer: rawptr, capacity: int) -> int ---
	wend_directory_load :: proc(data: rawptr, size: int, allocator: ^Raw_Allocator, directory: ^^Directory, error: ^Error) -> Status ---
	wend_directory_get_info :: proc(directory: ^Directory) -> Directory_Info ---
	wend_directory_get_navgrid :: proc(directory: ^Directory, body: u32) -> ^Navgrid ---
	wend_directory_get_bounds :: proc(directory: ^Directory, index: u32) -> Bounds ---
	wend_directory_find_sectors :: proc(directory: ^Directory, point: Vec3, radius: f32, out: [^]u32, capacity: u32) -> u32 ---
	wend_sector_bake :: proc(directory: ^Directory, index: u32, level: ^Level, sector: ^^Sector, error: ^Error) -> Status ---
	wend_sector_save :: proc(sector: ^Sector, buffer: rawptr, capacity: int) -> int ---
	wend_sector_load :: proc(directory: ^Directory, data: rawptr, size: int, sector: ^^Sector, error: ^Error) -> Status ---
	wend_sector_destroy :: proc(sector: ^Sector) ---
	wend_sector_get_info :: proc(sector: ^Sector) -> Sector_Info ---
	wend_world_add_sector :: proc(world: ^World, sector: ^Sector, error: ^Error) -> Status ---
	wend_world_remove_sector :: proc(world: ^World, index: u32, error: ^Error) -> Status ---
	wend_world_has_sector :: proc(world: ^World, index: u32) -> bool ---
	wend_world_list_sectors :: proc(world: ^World, out: [^]u32, capacity: u32) -> u32 ---
	wend_world_list_wanted_sectors :: proc(world: ^World, out: [^]u32, capacity: u32) -> u32 ---
	wend_world_cast_ray :: proc(world: ^World, from: Vec3, to: Vec3, selection: ^Selection, hit: ^Hit, entity: ^Entity) -> bool ---
	wend_world_overlap_capsule :: proc(world: ^World, capsule: Capsule, selection: ^Selection, out: [^]Entity, capacity: u32) -> u32 ---
	wend_sight_def_default :: proc() -> Sight_Def ---
	wend_entity_sees :: proc(world: ^World, observer: Entity, target: Entity, sight: ^Sight_Def) -> bool ---
	wend_entity_find_seen :: proc(world: ^World, observer: Entity, sight: ^Sight_Def, selection: ^Selection, out: [^]Entity, capacity: u32) -> u32 ---
	wend_world_save :: proc(world: ^World, buffer: rawptr, capacity: int) -> int ---
	wend_world_restore :: proc(world: ^World, data: rawptr, size: int, error: ^Error) -> Status ---
	wend_world_set_user_bytes :: proc(world: ^World, data: rawptr, size: int, error: ^Error) -> Status ---
	wend_world_get_user_bytes :: proc(world: ^World, buffer: rawptr, capacity: int) -> int ---
	wend_world_adapt :: proc(world: ^World, data: rawptr, size: int, report: ^Raw_Adaptations, error: ^Error) -> Status ---
	wend_adaptation_kind_name :: proc(kind: Adaptation_Kind) -> cstring ---
	wend_entity_export :: proc(world: ^World, entity: Entity, buffer: rawptr, capacity: int) -> int ---
	wend_import_def_default :: proc() -> Import_Def ---
	wend_entity_import :: proc(world: ^World, data: rawptr, size: int, def: ^Import_Def, imported: ^Imported, error: ^Error) -> Status ---
	wend_world_copy :: proc(to: ^World, from: ^World, error: ^Error) -> Status ---
	wend_world_get_hash :: proc(world: ^World) -> u64 ---
	wend_animation_def_default :: proc() -> Raw_Animation_Def ---
	wend_animation_create :: proc(world: ^World, def: ^Raw_Animation_Def, animation: ^Animation, error: ^Error) -> Status ---
	wend_sprite_direction :: proc(facing: Vec3, to_camera: Vec3, count: u32) -> u32 ---
	wend_level_add_heightmap :: proc(level: ^Level, heightmap: ^Heightmap, error: ^Error) -> Status ---
	wend_level_add_wall_map :: proc(level: ^Level, wall_map: ^Wall_Map, error: ^Error) -> Status ---
	wend_navgrid_save :: proc(navgrid: ^Navgrid, buffer: rawptr, capacity: int) -> int ---
	wend_navgrid_load :: proc(data: rawptr, size: int, allocator: ^Raw_Allocator, navgrid: ^^Navgrid, error: ^Error) -> Status ---
	wend_kernel_is_available :: proc(kernel: Kernel) -> bool ---
	wend_kernel_name :: proc(kernel: Kernel) -> cstring ---
	wend_world_def_default :: proc() -> Raw_World_Def ---
	wend_world_create :: proc(def: ^Raw_World_Def, world: ^^World, error: ^Error) -> Status ---
	wend_world_destroy :: proc(world: ^World) ---
	wend_world_add_navgrid :: proc(world: ^World, navgrid: ^Navgrid, error: ^Error) -> Status ---
	wend_world_get_level :: proc(world: ^World) -> ^Level ---
	wend_world_get_navgrid :: proc(world: ^World, navgrid: ^Navgrid) -> ^Navgrid ---
	wend_world_catch_up :: proc(world: ^World, error: ^Error) -> Status ---
	wend_world_step :: proc(world: ^World, seconds: f64, error: ^Error) -> Status ---
	wend_world_step_to :: proc(world: ^World, time: Ticks, error: ^Error) -> Status ---
	wend_world_skip :: proc(world: ^World, seconds: f64, error: ^Error) -> Status ---
	wend_world_get_day_time :: proc(world: ^World) -> Day_Time ---
	wend_world_get_time :: proc(world: ^World) -> Ticks ---
	wend_world_get_info :: proc(world: ^World) -> World_Info ---
}
