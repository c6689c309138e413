// The classic lesson, on raylib: sprites that patrol five waypoints. Space switches them all between collision and
// noclip. Their route is proven, so they walk the same way with either, and only the time differs.
package waypoints

import "core:fmt"
import "core:os"
import "core:time"
import "libs:wend"
import rl "vendor:raylib"

GUARD_COUNT :: 100
FRAME_COUNT :: 4
PATROLLER :: wend.Flags{.Sprite, .Waypoints, .Noclip}

WAYPOINTS := [5]rl.Vector3{{-16, 0, -12}, {15, 0, -14}, {17, 0, 9}, {0, 0, 3}, {-15, 0, 14}}
BOXES := [?]wend.Box {
	{center = {0, -0.5, 0}, size = {44, 1, 38}},
	{center = {0, 1, -12}, size = {1, 2, 9}},
	{center = {15, 1, -3}, size = {7, 2, 2}},
	{center = {8, 1, 7}, size = {2, 2, 6}},
	{center = {-15, 1, 1}, size = {6, 2, 3}},
}

post_guards :: proc(world: ^wend.World, guards: []wend.Entity) -> wend.Status {
	stops: [len(WAYPOINTS)]wend.Stop
	for waypoint, i in WAYPOINTS {
		stops[i].position = waypoint
	}
	route := wend.route_def_default()
	route.stops = stops[:]
	walk := wend.animation_def_default()
	walk.frames = {{image = 0, duration = 0.2}, {image = 1, duration = 0.2}, {image = 2, duration = 0.2}, {image = 3, duration = 0.2}}

	def := wend.entity_def_default()
	def.flags = PATROLLER
	def.route = wend.route_create(world, route) or_return
	def.animation = wend.animation_create(world, walk) or_return
	lap := (wend.route_get_info(world, def.route) or_return).lap_length
	for &guard, i in guards {
		def.start_distance = lap * f64(i) / f64(len(guards))
		def.animation_offset = 0.13 * f32(i)
		guard = wend.entity_create(world, def) or_return
	}
	return .Ok
}

// A sheet of stick figures, whose legs part and close.
paint_sprites :: proc() -> rl.Texture {
	sheet := rl.GenImageColor(16 * FRAME_COUNT, 32, rl.BLANK)
	defer rl.UnloadImage(sheet)
	for stride, frame in ([FRAME_COUNT]i32{0, 3, 5, 3}) {
		x := 16 * i32(frame) + 8
		rl.ImageDrawCircle(&sheet, x, 5, 4, rl.BEIGE)
		rl.ImageDrawRectangle(&sheet, x - 4, 10, 8, 11, rl.RED)
		rl.ImageDrawRectangle(&sheet, x - 2 - stride, 21, 3, 11, rl.LIGHTGRAY)
		rl.ImageDrawRectangle(&sheet, x - 1 + stride, 21, 3, 11, rl.LIGHTGRAY)
	}
	return rl.LoadTextureFromImage(sheet)
}

draw :: proc(camera: rl.Camera, sheet: rl.Texture, feet: []rl.Vector3, frames: []u32) {
	rl.ClearBackground({24, 28, 38, 255})
	rl.BeginMode3D(camera)
	for box, i in BOXES {
		rl.DrawCubeV(box.center, box.size, {52, 58, 70, 255} if i == 0 else rl.GRAY)
		rl.DrawCubeWiresV(box.center, box.size, rl.DARKGRAY)
	}
	for waypoint in WAYPOINTS {
		rl.DrawSphere(waypoint + {0, 0.3, 0}, 0.5, rl.YELLOW)
	}
	for position in feet {
		rl.DrawCubeWiresV(position + {0, 0.9, 0}, {0.6, 1.8, 0.6}, rl.GREEN)
	}
	for position, i in feet {
		rl.DrawBillboardRec(camera, sheet, {16 * f32(frames[i]), 0, 16, 32}, position + {0, 0.9, 0}, {0.9, 1.8}, rl.WHITE)
	}
	rl.EndMode3D()
}

play :: proc(world: ^wend.World) -> wend.Status {
	guards: [GUARD_COUNT]wend.Entity
	post_guards(world, guards[:]) or_return
	rl.SetTraceLogLevel(.WARNING)
	rl.InitWindow(1024, 640, "Waypoints")
	defer rl.CloseWindow()
	rl.SetTargetFPS(60)
	sheet := paint_sprites()
	defer rl.UnloadTexture(sheet)
	camera := rl.Camera{position = {0, 24, 36}, target = {0, 0, 3}, up = {0, 1, 0}, fovy = 45}

	flags := PATROLLER
	microseconds: f64
	for !rl.WindowShouldClose() {
		if rl.IsKeyPressed(.SPACE) {
			flags ~= {.Noclip}
			for guard in guards {
				wend.entity_set_flags(world, guard, flags) or_return
			}
		}
		feet: [GUARD_COUNT]rl.Vector3
		frames: [GUARD_COUNT]u32
		start := time.tick_now()
		wend.world_step(world, f64(rl.GetFrameTime())) or_return
		wend.world_read_positions(world, 0, feet[:])
		microseconds += (time.duration_microseconds(time.tick_since(start)) - microseconds) / 10
		wend.world_read_frames(world, 0, frames[:])

		rl.BeginDrawing()
		draw(camera, sheet, feet[:], frames[:])
		mode := "noclip" if .Noclip in flags else "collision"
		rl.DrawText(fmt.ctprintf("%d guards with %s: %.1f us a frame", GUARD_COUNT, mode, microseconds), 12, 12, 20, rl.WHITE)
		rl.DrawText("Space switches", 12, 38, 20, rl.GRAY)
		rl.EndDrawing()
		free_all(context.temp_allocator)
	}
	return .Ok
}

run :: proc() -> wend.Status {
	level := wend.level_create() or_return
	defer wend.level_destroy(level)
	for box in BOXES {
		wend.level_add_box(level, box) or_return
	}
	wend.level_build(level) or_return
	navgrid := wend.navgrid_bake(level) or_return
	defer wend.navgrid_destroy(navgrid)
	def := wend.world_def_default()
	def.navgrid = navgrid
	world := wend.world_create(def) or_return
	defer wend.world_destroy(world)
	return play(world)
}

main :: proc() {
	if run() != .Ok {
		fmt.eprintln(wend.error_message())
		os.exit(1)
	}
}
