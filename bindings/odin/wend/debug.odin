// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Debug drawing: lines, spheres and triangles for any renderer, in batches.
//
// Levels, navgrids and routes seldom change, so draw them once into a buffer of your own and keep it. Only entities
// need drawing every frame. Each call costs in proportion to what is in the culling box, and allocates nothing.
package wend

// sRGB with straight alpha, laid out like raylib's Color.
Color :: [4]u8

Debug_Line :: struct {
	a: Vec3,
	b: Vec3,
	color: Color,
}

Debug_Sphere :: struct {
	center: Vec3,
	// Metres.
	radius: f32,
	color: Color,
}

Debug_Triangle :: struct {
	// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
	a: Vec3,
	// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
	b: Vec3,
	// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
	c: Vec3,
	color: Color,
	// The shape's id, the connected part's number on a navgrid, or an area's kind.
	id: u32,
}

// What to draw.
Debug_Layer :: enum u32 {
	// Level: grey lines.
	Shape_Edges = 0,
	// Level: grey triangles.
	Shape_Faces = 1,
	// Navgrid: lines where it ends, coloured by connected part.
	Navgrid_Edges = 2,
	// Navgrid: see-through triangles, coloured by connected part.
	Navgrid_Faces = 3,
	// Routes and paths: small yellow spheres, and larger orange ones at stops.
	Waypoints = 4,
	// Routes and paths: blue lines, or magenta where unproven or barred.
	Legs = 5,
	// Entities: green wireframe capsules.
	Bodies = 6,
	// Entities: white arrows.
	Facing = 7,
	// Audit faults: the body in red, on a red sphere.
	Faults = 8,
	// Changes: a shut door's brown triangles, and an open one's green lines.
	Doors = 9,
	// Changes: tan triangles.
	Obstacles = 10,
	// Changes: cyan lines with an arrow, or red where no body can use the link.
	Links = 11,
	// Changes: see-through triangles on the first navgrid, coloured by kind.
	Areas = 12,
}

Debug_Layers :: bit_set[Debug_Layer; u32]

// Your renderer. Each hook is called with some hundreds of items at a time, which are valid only during the call. Leave
// a hook null to skip that kind of item.
Debug_Draw :: struct {
	lines: proc "c" (lines: [^]Debug_Line, count: u32, user_data: rawptr),
	spheres: proc "c" (spheres: [^]Debug_Sphere, count: u32, user_data: rawptr),
	triangles: proc "c" (triangles: [^]Debug_Triangle, count: u32, user_data: rawptr),
	user_data: rawptr,
	// What lies wholly outside this box is left out. Default everywhere.
	cull: Bounds,
	// Default all but .Shape_Faces.
	layers: Debug_Layers,
	// Metres by which navgrids and legs are raised off the ground. Default 0.05.
	lift: f32,
	_: [8]u64,
}

// A renderer with no hooks yet.
debug_draw_default :: proc() -> Debug_Draw {
	return wend_debug_draw_default()
}

// Draws a built level's shapes.
debug_draw_level :: proc(draw: Debug_Draw, level: ^Level) {
	raw_draw := draw
	wend_debug_draw_level(&raw_draw, level)
}

// Draws a navgrid's walkable ground.
debug_draw_navgrid :: proc(draw: Debug_Draw, navgrid: ^Navgrid) {
	raw_draw := draw
	wend_debug_draw_navgrid(&raw_draw, navgrid)
}

// Draws a search's answer.
debug_draw_path :: proc(draw: Debug_Draw, path: Path) {
	raw_draw := draw
	raw_path := path_to_raw(path)
	wend_debug_draw_path(&raw_draw, &raw_path)
}

// Draws one route. A stale handle draws nothing.
debug_draw_route :: proc(draw: Debug_Draw, world: ^World, route: Route) {
	raw_draw := draw
	wend_debug_draw_route(&raw_draw, world, route)
}

// Draws every route, and the places of schedules. The drawing stays correct until `routes_version` changes (see
// World_Info).
debug_draw_routes :: proc(draw: Debug_Draw, world: ^World) {
	raw_draw := draw
	wend_debug_draw_routes(&raw_draw, world)
}

// Draws the doors, obstacles, links and areas. The drawing stays correct until `changes_version` changes (see
// World_Info).
debug_draw_changes :: proc(draw: Debug_Draw, world: ^World) {
	raw_draw := draw
	wend_debug_draw_changes(&raw_draw, world)
}

// Draws one entity, and the way that it takes to its route if it is not on it yet.
debug_draw_entity :: proc(draw: Debug_Draw, world: ^World, entity: Entity) {
	raw_draw := draw
	wend_debug_draw_entity(&raw_draw, world, entity)
}

// Draws every entity's body and facing. An entity outside the culling box costs no more than reading its position.
debug_draw_entities :: proc(draw: Debug_Draw, world: ^World) {
	raw_draw := draw
	wend_debug_draw_entities(&raw_draw, world)
}

// Draws what the audit found for a body.
debug_draw_faults :: proc(draw: Debug_Draw, body: Body, faults: []Fault) {
	raw_draw := draw
	raw_body := body
	wend_debug_draw_faults(&raw_draw, &raw_body, raw_data(faults), u32(len(faults)))
}
