const std = @import("std");

/// How many functions a module has. Zig compiles only what is used, and this uses them all.
pub fn count(comptime Container: type) usize {
    @setEvalBranchQuota(100_000);
    var found: usize = 0;
    inline for (comptime std.meta.declarations(Container)) |declaration| {
        const item = @field(Container, declaration.name);
        if (@typeInfo(@TypeOf(item)) == .@"fn") {
            std.mem.doNotOptimizeAway(&item);
            found += 1;
        } else if (@TypeOf(item) == type and comptime !std.mem.eql(u8, declaration.name, "support")) {
            found += switch (@typeInfo(item)) {
                .@"struct", .@"enum", .@"opaque" => count(item),
                else => 0,
            };
        }
    }
    return found;
}
