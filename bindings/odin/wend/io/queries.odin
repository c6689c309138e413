// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Lists of path queries, from text files. Part of wend::io.
//
// A line has six numbers, the start and the goal, separated by spaces, tabs, commas or semicolons. Blank lines,
// comments from # on, and a first line that names the columns (x, y, z, x, y, z, with any prefix or suffix) are
// skipped. If that line has such names as x1 and x2, or "start x" and "goal x", the columns may be in any order and
// other columns are ignored.
//
// A file that starts with "version" is a Moving AI scenario, whose queries run between the middles of tiles.
package wend_io

import wend ".."

Queries :: struct {}

Query :: struct {
	from: wend.Vec3,
	to: wend.Vec3,
	// In the file, from 1.
	line: u32,
	_: [5]u32,
}

// Reads a file of queries.
queries_read :: proc(path: cstring, allocator := context.allocator) -> (queries: ^Queries, status: wend.Status) {
	loan := wend.lend(allocator) or_return
	defer wend.end_loan(loan)
	status = wend_queries_read(path, &loan, &queries, &wend.last_error)
	return
}

// Frees a list.
queries_destroy :: proc(queries: ^Queries) {
	wend_queries_destroy(queries)
}

// How many queries a list has.
queries_get_count :: proc(queries: ^Queries) -> u32 {
	return wend_queries_get_count(queries)
}

// A query, in the file's order, or null past the last.
queries_get :: proc(queries: ^Queries, index: u32) -> (result: Query, ok: bool) {
	if found := wend_queries_get(queries, index); found != nil {
		result, ok = found^, true
	}
	return
}
