//! The calls that ../inn.c makes with a scene.
const std = @import("std");
const wend = @import("wend");
const io = @import("wend_io");

pub fn main() !void {
    std.debug.assert(@import("declarations.zig").count(io) > 50);
    var debug: std.heap.DebugAllocator(.{}) = .init;
    defer std.debug.assert(debug.deinit() == .ok);

    const scene = try io.Scene.read(debug.allocator(), .{ .path = std.os.argv[1], .body = .{ .height = 1.75 } });
    defer scene.destroy();
    try scene.buildWorld();
    try scene.stepTo(wend.ticksFromSeconds(20));
    var index: u32 = 0;
    while (scene.getRoute(index)) |route| : (index += 1) {
        std.debug.print("{s} has {} stops, from line {}\n", .{
            route.def.name.?,
            route.def.stops.len,
            route.stop_sources[0].line,
        });
    }
    std.debug.print("hash {x:016}\n", .{scene.getWorld().?.getHash()});
}
