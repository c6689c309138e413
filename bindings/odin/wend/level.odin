// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The level: static shapes, and geometric queries against them.
//
// Create a level, add shapes, then build it. A built level never changes, and any number of threads, navgrids and
// worlds may share it. Queries find nothing until it is built, and nothing for arguments that are not finite.
//
// A shape with `no_ground` set, such as a wall's top, a roof or furniture, gives a navgrid no ground. Paths keep the
// body's radius from it, however low it is. Collision and the queries here take no notice of the mark, so a player may
// step or land on the shape and walk about on it.
package wend

Level :: struct {}

// Triangles in one mesh, or in one file of meshes.
MAX_SHAPES :: 16777216

// Boxes, convex solids and triangles in one level, with its heightmaps.
MAX_LEVEL_SHAPES :: 67108864

// Points of one convex solid.
MAX_CONVEX_POINTS :: 255

Level_Def :: struct {}

// A solid box. Zero is the default for every field but `size`.
Box :: struct {
	center: Vec3,
	// The whole extent along the box's own axes. One of the three may be 0.
	size: Vec3,
	// Degrees about the world's X, then Y, then Z, by the right-hand rule.
	rotation: Vec3,
	// Yours; hits and faults report it.
	id: u32,
	// Paths go round it, and never onto it.
	no_ground: bool,
	_: [5]u32,
}

// A solid: the convex hull of some points, which must not all lie in one plane.
Convex :: struct {
	// From 4 to MAX_CONVEX_POINTS.
	points: []Vec3,
	// Yours; hits and faults report it.
	id: u32,
	// Paths go round it, and never onto it.
	no_ground: bool,
}

// Two-sided triangles, hollow inside. Winding does not matter, and triangles without area are dropped.
Mesh :: struct {
	// x, y, z of the first vertex.
	vertices: [^]f32,
	// Vertices, not floats.
	vertex_count: u32,
	// Bytes from one vertex to the next; 0 means packed.
	vertex_stride: u32,
	// Or give `indices32`. With neither, every three vertices are a triangle.
	indices16: [^]u16,
	indices32: [^]u32,
	// Three for each triangle.
	index_count: u32,
	// Yours; hits and faults on any of the triangles report it.
	id: u32,
	// Optional: a 4 x 4 affine matrix, column by column, as in OpenGL and glTF.
	transform: [^]f32,
	// Paths go round it, and never onto it.
	no_ground: bool,
	_: [1]u64,
}

// Definition with malloc and free.
level_def_default :: proc() -> Level_Def {
	return level_def_from_raw(wend_level_def_default())
}

// Creates an empty level.
level_create :: proc(def: Maybe(Level_Def) = nil, allocator := context.allocator) -> (level: ^Level, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	raw_def := level_def_to_raw(def.? or_else level_def_default())
	raw_def.allocator = loan
	status = wend_level_create(&raw_def, &level, &last_error)
	return
}

// Frees a level. Destroy the navgrids and worlds that use it first.
level_destroy :: proc(level: ^Level) {
	wend_level_destroy(level)
}

// Adds a box to a level that is not yet built.
level_add_box :: proc(level: ^Level, box: Box) -> Status {
	raw_box := box
	return wend_level_add_box(level, &raw_box, &last_error)
}

// Adds a convex solid to a level that is not yet built. The points are copied.
level_add_convex :: proc(level: ^Level, convex: Convex) -> Status {
	raw_convex := convex_to_raw(convex)
	return wend_level_add_convex(level, &raw_convex, &last_error)
}

// Adds triangles to a level that is not yet built. They are copied.
level_add_mesh :: proc(level: ^Level, mesh: Mesh) -> Status {
	raw_mesh := mesh
	return wend_level_add_mesh(level, &raw_mesh, &last_error)
}

// Indexes the shapes for queries, and closes the level to further shapes.
level_build :: proc(level: ^Level) -> Status {
	return wend_level_build(level, &last_error)
}

Level_Info :: struct {
	// Of all shapes; all zero for an empty level.
	bounds: Bounds,
	// Boxes and convex solids.
	solid_count: u32,
	// Triangles of meshes.
	triangle_count: u32,
	// Memory held.
	bytes: u64,
	_: [4]u64,
}

// What a level holds.
level_get_info :: proc(level: ^Level) -> Level_Info {
	return wend_level_get_info(level)
}

// All points within `radius` of the segment from `a` to `b`. With `a` equal to `b` it is a sphere.
Capsule :: struct {
	a: Vec3,
	b: Vec3,
	radius: f32,
}

// Where a ray or a moving capsule first meets the level.
Hit :: struct {
	// On the shape.
	point: Vec3,
	// A unit vector, out of the shape.
	normal: Vec3,
	// The share of the distance that was travelled before the hit, from 0 to 1.
	fraction: f32,
	// The shape's id.
	id: u32,
	_: [4]u32,
}

// How a capsule overlaps one shape.
Contact :: struct {
	// On the shape.
	point: Vec3,
	// A unit vector: the shortest way out for the capsule.
	normal: Vec3,
	// Metres that the capsule must move along the normal.
	depth: f32,
	// The shape's id.
	id: u32,
	_: [4]u32,
}

// Finds the first surface between two points. A ray that starts inside a solid does not hit that solid.
level_cast_ray :: proc(level: ^Level, from: Vec3, to: Vec3) -> (hit: Hit, ok: bool) {
	ok = wend_level_cast_ray(level, from, to, &hit)
	return
}

// Moves a capsule by `translation` and finds what stops it. A shape that the capsule already overlaps stops it at
// fraction 0, unless the capsule is moving out of that shape.
level_cast_capsule :: proc(level: ^Level, capsule: Capsule, translation: Vec3) -> (hit: Hit, ok: bool) {
	ok = wend_level_cast_capsule(level, capsule, translation, &hit)
	return
}

// Returns how many shapes a capsule overlaps, and writes the deepest `len(contacts)` contacts, deepest first.
level_overlap_capsule :: proc(level: ^Level, capsule: Capsule, contacts: []Contact) -> u32 {
	return wend_level_overlap_capsule(level, capsule, raw_data(contacts), u32(len(contacts)))
}

// Finds the highest surface no steeper than `slope` degrees on the vertical through `point`, from `above` metres over
// it to `below` metres under it.
level_sample_ground :: proc(level: ^Level, point: Vec3, above: f32, below: f32, slope: f32) -> (hit: Hit, ok: bool) {
	ok = wend_level_sample_ground(level, point, above, below, slope, &hit)
	return
}
