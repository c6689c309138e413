// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// What every other header uses: vectors, errors, time, and the hooks for memory and threads.
//
// Y is up, lengths are metres, and an entity's position is its feet.
//
// What later releases keep, and what they may change:
//
// - A struct with a `reserved` member can gain fields there, and zero will keep today's behaviour. Start such a struct
// from its `_default()` function, or from zero where it has none. A call that returns a status refuses a struct whose
//   `reserved` is not zero. The other structs are plain values and never grow.
// - Enums, which are all 32 bits, may gain values, so give a switch a default. Masks may gain bits. Limits may rise. -
// Messages may be reworded, and paths, bakes and hashes may come out differently. Within one release the same calls
// give the same bits.
//
// Definitions (the `_def` structs) are copied, but a hook's context must outlive the object that the hook is given to.
// A hook must not call into the object that called it. Text is UTF-8. Two handles are the same if their ids are, and
// wend may not notice that a handle is from another world. A creation that fails gives a null object or handle.
package wend

// The version of these headers.
VERSION_MAJOR :: 1

VERSION_MINOR :: 1

VERSION_PATCH :: 0

// Chosen so that a frame at any usual rate is a whole number of ticks.
TICKS_PER_SECOND :: 705600000

// The library's version, as "major.minor.patch".
version :: proc() -> cstring {
	return wend_version()
}

// A point or a direction: three packed floats, laid out like raylib's Vector3 and cglm's vec3.
Vec3 :: [3]f32

// An axis-aligned box.
Bounds :: struct {
	min: Vec3,
	max: Vec3,
}

// Metres from the origin, along each axis.
MAX_COORDINATE :: 16384

// Bytes of an error's message, its terminator included.
ERROR_CAPACITY :: 992

// Simulated time, in units of 1 / TICKS_PER_SECOND seconds.
Ticks :: i64

// Seconds as the nearest tick. NaN gives 0, and the result is clamped to a century either side of 0.
ticks_from_seconds :: proc(seconds: f64) -> Ticks {
	return wend_ticks_from_seconds(seconds)
}

// Ticks as seconds.
ticks_to_seconds :: proc(ticks: Ticks) -> f64 {
	return wend_ticks_to_seconds(ticks)
}

// How a call ended. A call that fails leaves its object as it was.
Status :: enum u32 {
	Ok = 0,
	// An argument, or the data behind it, makes no sense.
	Invalid = 1,
	// The allocator returned null.
	Memory = 2,
	// The input is past a stated limit.
	Limit = 3,
	// The handle is null, or what it named has been destroyed.
	Handle = 4,
	// A stop is off the navgrid, or cannot be reached.
	No_Path = 5,
	// A file cannot be read or written.
	File = 6,
	// A progress hook asked to stop.
	Cancelled = 7,
	// Stored data is of a format that this release does not read.
	Version = 8,
	// A snapshot is of another level, body or scene.
	Mismatch = 9,
	// A body does not fit where its entity stands.
	No_Room = 10,
	// The call needs a sector that the world does not hold yet. See sector.odin.
	Absent = 11,
}

// Why a call failed. Every `Error*` parameter may be null, and is written only on failure.
Error :: struct {
	status: Status,
	// UTF-8, for people.
	message: [992]u8,
	// With .Absent, the sector that is wanted.
	sector: u32,
	_: [6]u32,
}

// One piece of parallel work.
Task :: #type proc "c" (index: u32, data: rawptr)

// The engine's threads. All zero means the calling thread alone. Results never depend on the threads.
Jobs :: struct {
	// Calls `task(i, data)` once for each i below `count`, on any threads, and returns when all have ended. If several
	// threads make bulk reads of one world, each of those threads calls this hook.
	run: proc "c" (task: Task, data: rawptr, count: u32, user_data: rawptr),
	user_data: rawptr,
	// How many tasks are worth running at once. `count` never exceeds it.
	thread_count: u32,
	_: [5]u32,
}
