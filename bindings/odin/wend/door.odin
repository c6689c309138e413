// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Doors: shapes that open and shut at once and without a rebake, for paths and for collision.
//
// An open door has no shape. A shut door is a wall, and paths never use it as ground. Routes are planned as if every
// door were open. An NPC whose path a shut door bars goes round and reports .Rerouted, or else walks up to the door,
// waits, and reports .Blocked.
//
// A shut door may open for some NPCs. Such an NPC halts before it for `open_time`, walks through, and the door shuts
// behind the last one. To every other NPC it is a wall all the while, but a player may slip through.
package wend

// A handle to a door of one world. Zero is null.
Door :: distinct u64

Door_Def :: struct {
	// Optional. It is copied.
	name: cstring,
	// The door's shapes, placed as they are while it is shut.
	shapes: Shapes,
	// Default true.
	open: bool,
	// NPCs wait for it even where they could go round. Default false. See also Filter_Def.
	wait: bool,
	// The filters of the NPCs that open the door while it is shut. They are copied. A null filter among them stands for
	// the NPCs that have none.
	opens_for: []Filter,
	// Every NPC opens the door, with any filter or none.
	opens_for_all: bool,
	// Seconds, up to 60, that an NPC takes to open the door. A search counts them as a walk at 1.4 m/s. Default 0.5.
	open_time: f32,
}

// Definition of an open door without shapes.
door_def_default :: proc() -> Door_Def {
	return door_def_from_raw(wend_door_def_default())
}

// Adds a door to a world that has a level. The tiles that it touches are rebaked once, as for an obstacle.
door_create :: proc(world: ^World, def: Door_Def) -> (door: Door, status: Status) {
	raw_def := door_def_to_raw(def)
	status = wend_door_create(world, &raw_def, &door, &last_error)
	return
}

// Takes a door away. Its handle goes stale.
door_destroy :: proc(world: ^World, door: Door) -> Status {
	return wend_door_destroy(world, door, &last_error)
}

// Opens or shuts a door. A door shuts even on an entity in the doorway, which is moved aside at once, as by an
// obstacle.
door_set_open :: proc(world: ^World, door: Door, open: bool) -> Status {
	return wend_door_set_open(world, door, open, &last_error)
}

Door_Info :: struct {
	// Never null. Valid until the door is destroyed, or the world restored.
	name: cstring,
	bounds: Bounds,
	// It was opened with door_set_open, or created so.
	open: bool,
	wait: bool,
	// How far open to draw it, from 0 to 1. It takes `open_time` to swing for an NPC, and to swing back.
	swing: f64,
	// An NPC holds the door open, so nothing collides with it.
	held: bool,
	_: [2]u64,
}

// Describes a door.
door_get_info :: proc(world: ^World, door: Door) -> (info: Door_Info, status: Status) {
	status = wend_door_get_info(world, door, &info, &last_error)
	return
}

// The first door with this name, or null.
world_find_door :: proc(world: ^World, name: cstring) -> Door {
	return wend_world_find_door(world, name)
}

// Returns how many doors a world has, and writes the first `len(out)`.
world_list_doors :: proc(world: ^World, out: []Door) -> u32 {
	return wend_world_list_doors(world, raw_data(out), u32(len(out)))
}
