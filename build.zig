//! Makes the whole tree a Zig package, for `zig fetch`. The work is done in bindings/zig.
const std = @import("std");

pub fn build(b: *std.Build) !void {
    try @import("bindings/zig/build.zig").addModules(b, ".", "bindings/zig");
}
