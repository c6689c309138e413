// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Streaming: a level that is cut into square sectors, which a world takes in and out.
//
// A directory says how the level is cut, and gives the navgrids to create a world on. Those are empty at first. Each
// sector holds the shapes and the walkable ground of its square.
//
// NPCs on proven routes and schedules need no geometry, so they keep walking through absent sectors. Whatever does need
// one waits for it, and world_list_wanted_sectors says which. A player stops at the border of an absent sector, and
// never falls. Snapshots do not hold sectors.
package wend

// Sectors are numbered from 0, along X and then along Z. This stands for none.
NO_SECTOR :: 4294967295

// How a level is cut into sectors. It never changes, and any number of threads and worlds may share it.
Directory :: struct {}

// The shapes and the walkable ground of one square. It never changes, and any number of worlds may share it.
Sector :: struct {}

// In one directory.
MAX_SECTORS :: 1048576

// In one world at once.
MAX_HELD_SECTORS :: 4096

// Boxes, convex solids and triangles in and just around one sector.
MAX_SECTOR_SHAPES :: 131072

// In one directory.
MAX_SECTOR_BODIES :: 8

Directory_Def :: struct {
	// The whole level, built, if you have it. The directory then knows each sector's shapes, and refuses a sector with
	// any others. The level is not kept.
	level: ^Level,
	// Without `level`: what the sectors are to cover, seen from above.
	bounds: Bounds,
	// Without `level`: any number that tells this world from your others, such as its seed. Sectors and snapshots of
	// another are refused. A sector must have the same shapes whenever it is baked.
	identity: u64,
	// Each gets a navgrid. Null means the default body. Up to MAX_SECTOR_BODIES.
	bodies: []Body,
	// Metres, for every body. 0, the default, means half the smallest radius.
	cell: f32,
	// Metres along a side, rounded to from 1 to 64 whole tiles of 64 cells. Default 76.8.
	sector_size: f32,
}

// Definition for the default body, without a level.
directory_def_default :: proc() -> Directory_Def {
	return directory_def_from_raw(wend_directory_def_default())
}

// Cuts a level into sectors. It bakes nothing.
directory_create :: proc(def: Directory_Def, allocator := context.allocator) -> (directory: ^Directory, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	raw_def := directory_def_to_raw(def)
	raw_def.allocator = loan
	status = wend_directory_create(&raw_def, &directory, &last_error)
	return
}

// Frees a directory. Destroy the worlds that use it first.
directory_destroy :: proc(directory: ^Directory) {
	wend_directory_destroy(directory)
}

// Returns the bytes that a directory takes as a .wdir, and writes them if they fit in `len(buffer)`.
directory_save :: proc(directory: ^Directory, buffer: []byte) -> int {
	return wend_directory_save(directory, raw_data(buffer), len(buffer))
}

// As directory_save, into bytes that the caller must delete.
directory_save_alloc :: proc(directory: ^Directory, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(directory_save(directory, nil), allocator) or_return
	directory_save(directory, data)
	return
}

// Reads a .wdir from memory, which is not kept.
directory_load :: proc(data: []byte, allocator := context.allocator) -> (directory: ^Directory, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	status = wend_directory_load(raw_data(data), len(data), &loan, &directory, &last_error)
	return
}

Directory_Info :: struct {
	// Of all the sectors, seen from above.
	bounds: Bounds,
	// `columns` times `rows`.
	sector_count: u32,
	// Along X.
	columns: u32,
	// Along Z.
	rows: u32,
	body_count: u32,
	// Metres along a side.
	sector_size: f32,
	// Metres round its square within which a sector needs the shapes too.
	margin: f32,
	// Memory held.
	bytes: u64,
	_: [4]u64,
}

// What a directory holds.
directory_get_info :: proc(directory: ^Directory) -> Directory_Info {
	return wend_directory_get_info(directory)
}

// The navgrid of one of the bodies, to give to a world. The directory owns it. Null if there is no such body.
directory_get_navgrid :: proc(directory: ^Directory, body: u32) -> ^Navgrid {
	return wend_directory_get_navgrid(directory, body)
}

// A sector's square, at every height. All zero if there is no such sector.
directory_get_bounds :: proc(directory: ^Directory, index: u32) -> Bounds {
	return wend_directory_get_bounds(directory, index)
}

// Returns how many sectors come within `radius` metres of a point, seen from above, and writes the first `len(out)`.
directory_find_sectors :: proc(directory: ^Directory, point: Vec3, radius: f32, out: []u32) -> u32 {
	return wend_directory_find_sectors(directory, point, radius, raw_data(out), u32(len(out)))
}

// Bakes one sector, on any thread. `level` must be built, and hold every shape within the directory's `margin` of the
// sector's square. It may hold more, and is not kept.
sector_bake :: proc(directory: ^Directory, index: u32, level: ^Level) -> (sector: ^Sector, status: Status) {
	status = wend_sector_bake(directory, index, level, &sector, &last_error)
	return
}

// Returns the bytes that a sector takes as a .wsec, and writes them if they fit in `len(buffer)`.
sector_save :: proc(sector: ^Sector, buffer: []byte) -> int {
	return wend_sector_save(sector, raw_data(buffer), len(buffer))
}

// As sector_save, into bytes that the caller must delete.
sector_save_alloc :: proc(sector: ^Sector, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(sector_save(sector, nil), allocator) or_return
	sector_save(sector, data)
	return
}

// Reads and checks a .wsec from memory, which is not kept, on any thread. Damage gives .Invalid, and a sector of
// another level or body gives .Mismatch.
sector_load :: proc(directory: ^Directory, data: []byte) -> (sector: ^Sector, status: Status) {
	status = wend_sector_load(directory, raw_data(data), len(data), &sector, &last_error)
	return
}

// Gives up a sector. It is freed once no world holds it, on whichever thread that happens.
sector_destroy :: proc(sector: ^Sector) {
	wend_sector_destroy(sector)
}

Sector_Info :: struct {
	index: u32,
	shape_count: u32,
	// Tiles with anything walkable, for all the bodies together.
	tile_count: u32,
	// Memory that its shapes hold.
	level_bytes: u64,
	// Memory that its walkable ground holds. A world that takes it in needs as much again.
	navgrid_bytes: u64,
	_: [4]u64,
}

// What a sector holds.
sector_get_info :: proc(sector: ^Sector) -> Sector_Info {
	return wend_sector_get_info(sector)
}

// Takes a sector in, unless the world holds it already. Collision sees its shapes at once. The next steps join its
// tiles to the navgrids, within the world's `work_budget`, and then whatever waited for it goes on. The world keeps the
// sector, so you may destroy yours. A sector of another level or body gives .Mismatch.
world_add_sector :: proc(world: ^World, sector: ^Sector) -> Status {
	return wend_world_add_sector(world, sector, &last_error)
}

// Takes a sector out at once, if the world holds it. Routes through it stay proven. Its doors, obstacles and removed
// shapes are remembered.
world_remove_sector :: proc(world: ^World, index: u32) -> Status {
	return wend_world_remove_sector(world, index, &last_error)
}

// Whether a world holds a sector.
world_has_sector :: proc(world: ^World, index: u32) -> bool {
	return wend_world_has_sector(world, index)
}

// Returns how many sectors a world holds, and writes the first `len(out)`, in rising order.
world_list_sectors :: proc(world: ^World, out: []u32) -> u32 {
	return wend_world_list_sectors(world, raw_data(out), u32(len(out)))
}

// Returns how many absent sectors some entity or route waits for, and writes the first `len(out)`, in rising order. A
// long path asks for one after another, so keep those that you add until none is wanted and no work is pending. A goal
// with no nearby way may ask for very many.
world_list_wanted_sectors :: proc(world: ^World, out: []u32) -> u32 {
	return wend_world_list_wanted_sectors(world, raw_data(out), u32(len(out)))
}
