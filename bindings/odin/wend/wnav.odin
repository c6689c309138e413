// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The .wnav format: a navgrid and its level as one versioned, checksummed block, the same on every platform.
package wend

// Returns the bytes that a navgrid takes as a .wnav, and writes them if they fit in `len(buffer)`. 0 for null, and for
// what world_get_navgrid or directory_get_navgrid gives.
navgrid_save :: proc(navgrid: ^Navgrid, buffer: []byte) -> int {
	return wend_navgrid_save(navgrid, raw_data(buffer), len(buffer))
}

// As navgrid_save, into bytes that the caller must delete.
navgrid_save_alloc :: proc(navgrid: ^Navgrid, allocator := context.allocator) -> (data: []byte, status: Status) {
	data = allocate_bytes(navgrid_save(navgrid, nil), allocator) or_return
	navgrid_save(navgrid, data)
	return
}

// Reads a .wnav from memory, which need not be aligned and is not kept. The navgrid owns the level that comes with it.
navgrid_load :: proc(data: []byte, allocator := context.allocator) -> (navgrid: ^Navgrid, status: Status) {
	loan := lend(allocator) or_return
	defer end_loan(loan)
	status = wend_navgrid_load(raw_data(data), len(data), &loan, &navgrid, &last_error)
	return
}
