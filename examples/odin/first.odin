// A guard patrols between two stops, and finds his own way round the wall between them.
package first

import "core:fmt"
import "core:os"
import "libs:wend"

patrol :: proc() -> wend.Status {
	level := wend.level_create() or_return
	defer wend.level_destroy(level)
	wend.level_add_box(level, {center = {0, -0.5, 0}, size = {20, 1, 20}}) or_return
	wend.level_add_box(level, {center = {0, 1, 0}, size = {0.5, 2, 6}}) or_return
	wend.level_build(level) or_return
	navgrid := wend.navgrid_bake(level) or_return
	defer wend.navgrid_destroy(navgrid)
	world_def := wend.world_def_default()
	world_def.navgrid = navgrid
	world := wend.world_create(world_def) or_return
	defer wend.world_destroy(world)

	route := wend.route_def_default()
	route.stops = {{position = {-4, 0, 1}}, {position = {4, 0, 1}, wait = 2}}
	npc := wend.entity_def_default()
	npc.route = wend.route_create(world, route) or_return
	guard := wend.entity_create(world, npc) or_return
	for second in 0 ..= 16 {
		feet := wend.entity_get_position(world, guard)
		fmt.printfln("% 2d s: % 5.2f % 5.2f % 5.2f", second, feet.x, feet.y, feet.z)
		wend.world_step(world, 1) or_return
	}
	return .Ok
}

main :: proc() {
	if patrol() != .Ok {
		fmt.eprintln(wend.error_message())
		os.exit(1)
	}
}
