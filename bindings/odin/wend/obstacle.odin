// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Obstacles: shapes that come, move and go while a world runs. They are walls and ground like the level's own.
//
// Collision sees a change at once, and the legs of routes near the change at once stop being proven. The steps that
// follow rebake the touched tiles and plan those legs again, within the world's `work_budget`. Meanwhile no NPC walks
// on those legs.
//
// An entity that stands where a shape appears is moved aside at once, a little beyond the nearest free place that it
// could have walked to, and reports .Displaced. If there is no such place, the entity stays and reports .Trapped. An
// entity whose ground is taken away falls. A stop that an obstacle covers moves aside, by up to 3 m plus the body's
// width, until the obstacle is gone.
package wend

// A handle to an obstacle of one world. Zero is null.
Obstacle :: distinct u64

// Obstacles and doors together, in one world.
MAX_OBSTACLES :: 16384

// Boxes, convex solids and triangles of one obstacle or door.
MAX_OBSTACLE_SHAPES :: 65536

// A set of shapes, at least one. They are copied. Zero is the default for every field.
Shapes :: struct {
	boxes: []Box,
	convexes: []Raw_Convex,
	meshes: []Mesh,
}

Obstacle_Def :: struct {
	// Optional. It is copied.
	name: cstring,
	// Relative to the obstacle.
	shapes: Shapes,
	position: Vec3,
	// About its position, in degrees, as for a Box.
	rotation: Vec3,
}

// Definition of an obstacle at the origin, without shapes.
obstacle_def_default :: proc() -> Obstacle_Def {
	return obstacle_def_from_raw(wend_obstacle_def_default())
}

// Adds an obstacle to a world that has a level. It gives ground beyond the level only after world_extend.
obstacle_create :: proc(world: ^World, def: Obstacle_Def) -> (obstacle: Obstacle, status: Status) {
	raw_def := obstacle_def_to_raw(def)
	status = wend_obstacle_create(world, &raw_def, &obstacle, &last_error)
	return
}

// Puts an obstacle somewhere else at once. Entities on top of it are not carried along.
obstacle_move :: proc(world: ^World, obstacle: Obstacle, position: Vec3, rotation: Vec3) -> Status {
	return wend_obstacle_move(world, obstacle, position, rotation, &last_error)
}

// As obstacle_move, but the entities that stand on the obstacle go with it, where there is room for them.
obstacle_carry :: proc(world: ^World, obstacle: Obstacle, position: Vec3, rotation: Vec3) -> Status {
	return wend_obstacle_carry(world, obstacle, position, rotation, &last_error)
}

// Takes an obstacle away, and routes go back to what they were. Its handle goes stale.
obstacle_destroy :: proc(world: ^World, obstacle: Obstacle) -> Status {
	return wend_obstacle_destroy(world, obstacle, &last_error)
}

Obstacle_Info :: struct {
	// Never null. Valid until the obstacle is destroyed, or the world restored.
	name: cstring,
	position: Vec3,
	rotation: Vec3,
	bounds: Bounds,
	_: [4]u64,
}

// Describes an obstacle.
obstacle_get_info :: proc(world: ^World, obstacle: Obstacle) -> (info: Obstacle_Info, status: Status) {
	status = wend_obstacle_get_info(world, obstacle, &info, &last_error)
	return
}

// The first obstacle with this name, or null.
world_find_obstacle :: proc(world: ^World, name: cstring) -> Obstacle {
	return wend_world_find_obstacle(world, name)
}

// Returns how many obstacles a world has, and writes the first `len(out)`.
world_list_obstacles :: proc(world: ^World, out: []Obstacle) -> u32 {
	return wend_world_list_obstacles(world, raw_data(out), u32(len(out)))
}
