// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Editing the baked level while a world runs. The level itself stays as it is, and other worlds see no change.
//
// Shapes go and come back as an obstacle does: see obstacle.odin. To add ground, add an obstacle.
package wend

// Takes every shape with an id out of the world's level, unless they are gone already. It gives .Invalid if the id is
// 0, or the level has no such shape. In a streamed level, the world must hold every sector that has one.
world_remove_shapes :: proc(world: ^World, id: u32) -> Status {
	return wend_world_remove_shapes(world, id, &last_error)
}

// Brings back the shapes with an id, if they are gone. It fails as world_remove_shapes does.
world_restore_shapes :: proc(world: ^World, id: u32) -> Status {
	return wend_world_restore_shapes(world, id, &last_error)
}

// Returns how many ids a world has removed, and writes the first `len(out)`, in rising order.
world_list_removed_shapes :: proc(world: ^World, out: []u32) -> u32 {
	return wend_world_list_removed_shapes(world, raw_data(out), u32(len(out)))
}

// Makes the world's navgrids cover a box too, seen from above, so that obstacles give ground beyond the baked level. If
// a navgrid grows, the next steps make its distance tables anew. So extend it once and generously.
world_extend :: proc(world: ^World, bounds: Bounds) -> Status {
	return wend_world_extend(world, bounds, &last_error)
}
