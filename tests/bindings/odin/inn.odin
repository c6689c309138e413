// The calls of ../inn.c. It must print the same, and leak nothing.
package inn

import "core:fmt"
import "core:mem"
import "core:os"
import "libs:wend"
import wend_io "libs:wend/io"

add_shapes :: proc(level: ^wend.Level) -> wend.Status {
	wend.level_add_box(level, {center = {0, -0.5, 0}, size = {20, 1, 20}, id = 1}) or_return
	wend.level_add_box(level, {center = {0, 1, -5.5}, size = {0.5, 2, 9}, id = 2}) or_return
	wend.level_add_box(level, {center = {0, 1, 5.5}, size = {0.5, 2, 9}, id = 3}) or_return
	wend.level_add_convex(level, {points = {{4, 0, 4}, {6, 0, 4}, {5, 0, 6}, {5, 3, 5}}, no_ground = true}) or_return
	return wend.level_build(level)
}

populate :: proc(world: ^wend.World) -> (last: wend.Entity, status: wend.Status) {
	door := wend.door_def_default()
	door.name = "gate"
	door.shapes.boxes = {{center = {0, 1, 0}, size = {0.2, 2, 2}}}
	door.open = false
	door.opens_for_all = true
	wend.door_create(world, door) or_return
	bench := wend.seats_create(world, {places = {{position = {7, 0, -5}}}, queue = {{6, 0, -5}, {5, 0, -5}}}) or_return
	route := wend.route_def_default()
	route.stops = {{position = {-6, 0, 3}, event = "bell", value = 7}, {seats = bench, wait = 3}}

	npc := wend.entity_def_default()
	npc.flags += {.Avoid, .Solid}
	npc.events = wend.KNOWN_EVENTS
	npc.gait = wend.gait_create(world, wend.gait_def_default()) or_return
	npc.route = wend.route_create(world, route) or_return
	for i in 0 ..< 3 {
		npc.start_distance = 2 * f64(i)
		last = wend.entity_create(world, npc) or_return
	}
	return
}

play :: proc(world: ^wend.World) -> wend.Status {
	guard := populate(world) or_return
	openings, values: u64
	for _ in 0 ..< 400 {
		wend.world_step(world, 0.125) or_return
		for event in wend.world_get_events(world) {
			openings += u64(event.kind == .Door_Opening)
			values += event.value
		}
	}
	fmt.printfln("openings %d, values %d", openings, values)

	saved := wend.world_save_alloc(world) or_return
	defer delete(saved)
	wend.entity_destroy(world, guard) or_return
	fmt.println("stale", int(wend.entity_pause(world, guard) == .Handle))
	fmt.println(wend.error_message())
	wend.world_restore(world, saved) or_return

	chase := wend.chase_def_default()
	chase.point = {8, 0, 8}
	wend.entity_chase(world, guard, chase) or_return
	wend.world_step(world, 0.25) or_return
	state := wend.entity_get_state(world, guard) or_return
	feet: [8][3]f32
	read := wend.world_read_positions(world, 0, feet[:])
	fmt.printfln("chasing %d, solid %d, read %d", int(state.activity == .Chasing), int(.Solid in state.flags), len(read))
	fmt.printfln("hash %016x", wend.world_get_hash(world))
	return .Ok
}

ask :: proc(navgrid: ^wend.Navgrid) -> wend.Status {
	search := wend.search_create() or_return
	defer wend.search_destroy(search)
	path := wend.search_path(search, navgrid, {-5, 0, 8}, {8, 0, 8}) or_return
	hit, _ := wend.level_cast_ray(wend.navgrid_get_level(navgrid), {-5, 1, 8}, {8, 1, 8})
	reached, _ := wend.navgrid_walk_straight(navgrid, {-5, 0, 8}, {8, 0, 8})
	name := wend.path_status_name(path.status)
	fmt.printfln("%s by %d, hit %d, reached %d", name, len(path.waypoints), hit.id, int(100 * reached.position.x))
	return .Ok
}

run_scene :: proc(path: string) -> wend.Status {
	def := wend_io.scene_def_default()
	def.path = fmt.ctprint(path)
	def.body.height = 1.75
	scene := wend_io.scene_read(def) or_return
	defer wend_io.scene_destroy(scene)
	wend_io.scene_build_world(scene) or_return
	wend_io.scene_step_to(scene, wend.ticks_from_seconds(20)) or_return
	for i: u32; ; i += 1 {
		route := wend_io.scene_get_route(scene, i) or_break
		fmt.printfln("%s has %d stops, from line %d", route.def.name, len(route.def.stops), route.stop_sources[0].line)
	}
	fmt.printfln("hash %016x", wend.world_get_hash(wend_io.scene_get_world(scene)))
	return .Ok
}

run :: proc() -> wend.Status {
	if len(os.args) > 1 {
		return run_scene(os.args[1])
	}
	_, refusal := wend.level_create(allocator = mem.nil_allocator())
	assert(refusal == .Memory && wend.error_message() == "out of memory")
	level := wend.level_create() or_return
	defer wend.level_destroy(level)
	add_shapes(level) or_return
	navgrid := wend.navgrid_bake(level) or_return
	defer wend.navgrid_destroy(navgrid)
	def := wend.world_def_default()
	def.navgrid = navgrid
	world := wend.world_create(def) or_return
	defer wend.world_destroy(world)
	play(world) or_return
	return ask(navgrid)
}

main :: proc() {
	tracking: mem.Tracking_Allocator
	mem.tracking_allocator_init(&tracking, context.allocator)
	context.allocator = mem.tracking_allocator(&tracking)
	if run() != .Ok {
		fmt.println(wend.error_message())
	}
	assert(tracking.total_allocation_count > 10 && len(tracking.allocation_map) == 0)
}
