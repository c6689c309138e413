// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Everything that is wrong with a scene's links, routes and schedules, as a list. Part of wend::io.
package wend_io

import wend ".."

Check :: struct {}

Finding_Kind :: enum u32 {
	// `stop` is not within 1 m of walkable ground, or `filter` bans it.
	Stop_Off_Ground = 0,
	// No path leads to `stop` from `from_stop`.
	Stop_Unreachable = 1,
	// On a plain polyline, the line from `from_stop` to `stop` fails the audit.
	Line_Faulty = 2,
	// The NPC `group` starts too far from walkable ground to join its route.
	Start_Off_Ground = 3,
	// No walkable path leads to `stop` from where the NPC `group` starts.
	Route_Unreachable = 4,
	// The place of `slot`, or a place that `group` is sent to, is off the ground.
	Place_Off_Ground = 5,
	// No path leads to `slot` from the slot before.
	Slot_Unreachable = 6,
	// The slowest NPC of `group` needs `measured` seconds to reach `slot`, which lasts `needed`. The cause is NONE.
	Slot_Late = 7,
	// None of the bodies can use `link`. The cause is NONE.
	Link_Unusable = 8,
	// A path to `stop` or `slot`, or for `group`, exists. But at the start the shut `door` or the `obstacle` bars it,
	// and there is no other path that an NPC would take.
	Way_Barred = 9,
	// The legs that were planned for `route` fail the audit, which is a bug in wend.
	Route_Faulty = 10,
	// On its way to `stop`, the cart `group` turns at a radius of `measured` metres, and its gait allows `needed`. It
	// is a warning, and the cause is NONE.
	Turn_Tight = 11,
	// A seat or a place in a queue is too far from walkable ground. The cause is NONE. Routes lead to seats, so a check
	// that finds this looks for nothing else.
	Seat_Off_Ground = 12,
}

Finding :: struct {
	kind: Finding_Kind,
	// The scene file or, for a map's patrol, the map file.
	file: cstring,
	// Where the stop, the slot, the action or the NPC is in that file.
	source: Source,
	// Index among the scene's routes, or NO_INDEX.
	route: u32,
	// Index among the scene's bodies.
	body: u32,
	// Index among the scene's groups, or NO_INDEX where it is not about one NPC.
	group: u32,
	// From 0, or NO_INDEX without a route.
	stop: u32,
	// From 0, or NO_INDEX.
	from_stop: u32,
	// The ends of the leg as the file gives them. They are equal for a single point.
	from: wend.Vec3,
	// The ends of the leg as the file gives them. They are equal for a single point.
	to: wend.Vec3,
	// The place, the cause and the remedy. Its `id` is for scene_get_shape.
	explanation: wend.Explanation,
	// Index among the scene's schedules, or NO_INDEX.
	schedule: u32,
	// Index among that schedule's slots, or NO_INDEX.
	slot: u32,
	// Index among the scene's filters, or NO_INDEX.
	filter: u32,
	// Index among the scene's doors, or NO_INDEX.
	door: u32,
	// Index among the scene's obstacles, or NO_INDEX.
	obstacle: u32,
	// Index among the scene's links, or NO_INDEX.
	link: u32,
	// Not a fault: a tight turn, or a path that the script clears later.
	warning: bool,
	_: [3]u64,
}

// Checks each route and schedule for each body and filter that follows it, or for the default body if no NPC does. Also
// checks each NPC's path to its route or schedule, the links, and the script's places. It builds the level and bakes
// what it needs, but not the scene's world. Findings do not make the call fail. The scene must outlive the result.
scene_check :: proc(scene: ^Scene) -> (check: ^Check, status: wend.Status) {
	status = wend_scene_check(scene, &check, &wend.last_error)
	return
}

// Frees the findings.
check_destroy :: proc(check: ^Check) {
	wend_check_destroy(check)
}

// How many findings there are.
check_get_count :: proc(check: ^Check) -> u32 {
	return wend_check_get_count(check)
}

// A finding, or null past the last. Findings about links come first, then those about routes, schedules, NPCs, barred
// ways and the script.
check_get_finding :: proc(check: ^Check, index: u32) -> (result: Finding, ok: bool) {
	if found := wend_check_get_finding(check, index); found != nil {
		result, ok = found^, true
	}
	return
}

// A kind in words, such as "stop-off-ground" or "slot-late".
finding_kind_name :: proc(kind: Finding_Kind) -> cstring {
	return wend_finding_kind_name(kind)
}
