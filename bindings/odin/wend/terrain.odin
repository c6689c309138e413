// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Levels from pictures in memory: heightmaps and wall maps, laid out as raylib's GenMeshHeightmap and GenMeshCubicmap
// lay them out. Columns run along X, and rows along Z.
package wend

// How one channel of a pixel is stored, in the machine's byte order.
Sample_Type :: enum u32 {
	// White is 255.
	Uint8 = 0,
	// White is 65535.
	Uint16 = 1,
	// White is 1. A heightmap may go beyond black and white.
	Float = 2,
}

// The caller's pixels, row by row. They need not be aligned.
Image :: struct {
	pixels: rawptr,
	width: u32,
	height: u32,
	// 1 is grey, 2 grey and alpha, 3 red, green and blue, and 4 adds alpha.
	channels: u32,
	sample_type: Sample_Type,
	// Bytes from one row to the next; 0 means packed.
	row_stride: u32,
	_: [3]u32,
}

// Ground with a vertex for each pixel. Its height is the mean of red, green and blue; alpha is ignored.
Heightmap :: struct {
	// At least 2 x 2.
	image: Image,
	// Where the first pixel's vertex would be if the pixel were black.
	position: Vec3,
	// Metres from the first column to the last, from black to white, and from first row to last.
	size: Vec3,
	// Yours; hits and faults report it.
	id: u32,
	_: [5]u32,
}

// A tile for each pixel: opaque white is a wall, opaque black is floor, and any other colour is a hole.
Wall_Map :: struct {
	image: Image,
	// The middle of the first tile, at the height of the floor.
	position: Vec3,
	// Metres: a tile's width, the height of the walls, and a tile's depth.
	tile_size: Vec3,
	// Yours; hits and faults report them.
	floor_id: u32,
	// Yours; hits and faults report them.
	wall_id: u32,
	// Marks the walls as `no_ground`; see level.odin.
	no_ground_on_walls: bool,
	_: [3]u32,
}

// Adds a heightmap to a level that is not yet built, as two triangles between every four pixels.
level_add_heightmap :: proc(level: ^Level, heightmap: Heightmap) -> Status {
	raw_heightmap := heightmap
	return wend_level_add_heightmap(level, &raw_heightmap, &last_error)
}

// Adds a wall map to a level that is not yet built. Tiles are merged into few solid boxes, and there is no ceiling.
level_add_wall_map :: proc(level: ^Level, wall_map: Wall_Map) -> Status {
	raw_wall_map := wall_map
	return wend_level_add_wall_map(level, &raw_wall_map, &last_error)
}
