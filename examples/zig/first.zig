//! A guard patrols between two stops, and finds his own way round the wall between them.
const std = @import("std");
const wend = @import("wend");

pub fn main() !void {
    const allocator = std.heap.smp_allocator;
    errdefer std.debug.print("{s}\n", .{wend.errorMessage()});

    const level = try wend.Level.create(allocator, .{});
    defer level.destroy();
    try level.addBox(.{ .center = .{ .y = -0.5 }, .size = .{ .x = 20, .y = 1, .z = 20 } });
    try level.addBox(.{ .center = .{ .y = 1 }, .size = .{ .x = 0.5, .y = 2, .z = 6 } });
    try level.build();
    const navgrid = try wend.Navgrid.bake(allocator, level, .{});
    defer navgrid.destroy();
    const world = try wend.World.create(allocator, .{ .navgrid = navgrid });
    defer world.destroy();

    const patrol = try wend.Route.create(world, .{ .stops = &.{
        .{ .position = .{ .x = -4, .z = 1 } },
        .{ .position = .{ .x = 4, .z = 1 }, .wait = 2 },
    } });
    const guard = try wend.Entity.create(world, .{ .route = patrol });
    for (0..17) |second| {
        const feet = guard.getPosition(world);
        std.debug.print("{d:2} s: {d:5.2} {d:5.2} {d:5.2}\n", .{ second, feet.x, feet.y, feet.z });
        try world.step(1);
    }
}
