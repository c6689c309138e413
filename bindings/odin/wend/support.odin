// What the generated calls rest on: the last error, slices, and Odin's allocators as wend's.
package wend

import "base:intrinsics"
import "base:runtime"

// Why the last call on this thread that gave a Status other than .Ok failed.
@(thread_local)
last_error: Error

// The message of last_error. It is valid until the next failure on this thread.
error_message :: proc() -> string {
	return string(cstring(&last_error.message[0]))
}

// C takes a null array for one that was not given.
pointer_to :: proc(items: []$T) -> [^]T {
	return raw_data(items) if len(items) > 0 else nil
}

slice_of :: proc(items: [^]$T, count: u32) -> []T {
	return items[:count] if items != nil else nil
}

// An allocator is two words, and wend keeps one. So the allocator is kept in a block of its own memory, which is freed
// with the last of the blocks that wend took from it.
@(private = "file")
Loan :: struct {
	allocator: runtime.Allocator,
	holders:   int, // The call that made the loan, and each block.
}

// An allocator as wend takes it. Call end_loan once wend has been given it.
lend :: proc(allocator: runtime.Allocator) -> (raw: Raw_Allocator, status: Status) {
	loan, failure := new_clone(Loan{allocator, 1}, allocator)
	if failure != nil || loan == nil {
		return {}, out_of_memory()
	}
	return {allocate = loan_allocate, release = loan_release, user_data = loan}, .Ok
}

end_loan :: proc(raw: Raw_Allocator) {
	loan := (^Loan)(raw.user_data)
	if intrinsics.atomic_sub(&loan.holders, 1) == 1 {
		free(loan, loan.allocator)
	}
}

@(private = "file")
loan_allocate :: proc "c" (size: int, user_data: rawptr) -> rawptr {
	context = runtime.default_context()
	loan := (^Loan)(user_data)
	block, _ := runtime.mem_alloc_non_zeroed(size, 16, loan.allocator)
	if block != nil {
		intrinsics.atomic_add(&loan.holders, 1)
	}
	return raw_data(block)
}

@(private = "file")
loan_release :: proc "c" (block: rawptr, size: int, user_data: rawptr) {
	context = runtime.default_context()
	runtime.mem_free_with_size(block, size, (^Loan)(user_data).allocator)
	end_loan({user_data = user_data})
}

@(private)
allocate_bytes :: proc(size: int, allocator: runtime.Allocator) -> ([]byte, Status) {
	data, failure := make([]byte, size, allocator)
	return data, .Ok if failure == nil && len(data) == size else out_of_memory()
}

@(private = "file")
out_of_memory :: proc() -> Status {
	last_error = {status = .Memory}
	copy(last_error.message[:], "out of memory")
	return .Memory
}
