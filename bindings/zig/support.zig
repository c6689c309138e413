//! What the generated calls rest on: the last error, slices, Zig's allocators as wend's, and the check of layouts.
const std = @import("std");
const wend = @import("wend.zig");

/// Why the last call on this thread that returned an error failed.
pub threadlocal var last_error = std.mem.zeroes(wend.Diagnostic);

/// The message of `last_error`. It is valid until the next failure on this thread.
pub fn errorMessage() [:0]const u8 {
    return std.mem.sliceTo(&last_error.message, 0);
}

/// C takes a null array for one that was not given.
pub fn pointerTo(items: anytype) ?@TypeOf(items.ptr) {
    return if (items.len > 0) items.ptr else null;
}

pub fn sliceOf(items: anytype, count: u32) @TypeOf(items.?[0..count]) {
    return if (items) |first| first[0..count] else &.{};
}

/// An array as a C function returns it.
pub fn List(comptime Item: type) type {
    return extern struct {
        items: ?[*]const Item,
        count: u32,

        pub fn slice(self: @This()) []const Item {
            return sliceOf(self.items, self.count);
        }
    };
}

/// An allocator is two words, and wend keeps one. So the allocator is kept in a block of its own memory, which is freed
/// with the last of the blocks that wend took from it.
const Loan = struct {
    allocator: std.mem.Allocator,
    /// The call that made the loan, and each block.
    holders: std.atomic.Value(usize) = .init(1),

    const alignment = std.mem.Alignment.@"16";

    fn of(context: ?*anyopaque) *Loan {
        return @ptrCast(@alignCast(context));
    }

    fn allocate(size: usize, context: ?*anyopaque) callconv(.c) ?*anyopaque {
        const block = of(context).allocator.rawAlloc(size, alignment, @returnAddress()) orelse return null;
        _ = of(context).holders.fetchAdd(1, .monotonic);
        return block;
    }

    fn release(block: ?*anyopaque, size: usize, context: ?*anyopaque) callconv(.c) void {
        of(context).allocator.rawFree(@as([*]u8, @ptrCast(block))[0..size], alignment, @returnAddress());
        endLoan(.{ .context = context });
    }
};

/// An allocator as wend takes it. Call `endLoan` once wend has been given it.
pub fn lend(allocator: std.mem.Allocator) error{OutOfMemory}!wend.RawAllocator {
    const loan = allocator.create(Loan) catch |failure| {
        last_error = std.mem.zeroInit(wend.Diagnostic, .{ .status = .memory });
        std.mem.copyForwards(u8, &last_error.message, "out of memory");
        return failure;
    };
    loan.* = .{ .allocator = allocator };
    return .{ .allocate = Loan.allocate, .release = Loan.release, .context = loan };
}

pub fn endLoan(raw: wend.RawAllocator) void {
    const loan = Loan.of(raw.context);
    if (loan.holders.fetchSub(1, .acq_rel) == 1) {
        const allocator = loan.allocator;
        allocator.destroy(loan);
    }
}

/// Stops the build unless a type is laid out as a C compiler does it. `wide` is for pointers of 8 bytes, and `narrow`
/// for those of 4. Each has the offsets of the fields, and then the size.
pub fn checkLayout(comptime Type: type, comptime wide: []const usize, comptime narrow: []const usize) void {
    @setEvalBranchQuota(100_000);
    // 32-bit x86 packs 64-bit numbers more tightly than any target that the figures were taken on.
    if (@alignOf(u64) != 8) return;
    const expected = if (@sizeOf(usize) == 8) wide else narrow;
    var same = @sizeOf(Type) == expected[expected.len - 1];
    if (@typeInfo(Type) == .@"struct") {
        for (std.meta.fields(Type), expected[0 .. expected.len - 1]) |field, offset| {
            same = same and @offsetOf(Type, field.name) == offset;
        }
    }
    if (!same) @compileError(@typeName(Type) ++ " is not laid out as in C");
}
