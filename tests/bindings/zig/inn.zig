//! The calls of ../inn.c. It must print the same, and leak nothing.
const std = @import("std");
const wend = @import("wend");
const Allocator = std.mem.Allocator;
const print = std.debug.print;

fn at(x: f32, y: f32, z: f32) wend.Vec3 {
    return .{ .x = x, .y = y, .z = z };
}

fn addShapes(level: *wend.Level) !void {
    try level.addBox(.{ .center = at(0, -0.5, 0), .size = at(20, 1, 20), .id = 1 });
    try level.addBox(.{ .center = at(0, 1, -5.5), .size = at(0.5, 2, 9), .id = 2 });
    try level.addBox(.{ .center = at(0, 1, 5.5), .size = at(0.5, 2, 9), .id = 3 });
    try level.addConvex(.{ .points = &.{ at(4, 0, 4), at(6, 0, 4), at(5, 0, 6), at(5, 3, 5) }, .no_ground = true });
    try level.build();
}

fn populate(world: *wend.World) !wend.Entity {
    _ = try wend.Door.create(world, .{
        .name = "gate",
        .shapes = .{ .boxes = &.{.{ .center = at(0, 1, 0), .size = at(0.2, 2, 2) }} },
        .open = false,
        .opens_for_all = true,
    });
    const bench = try wend.Seats.create(world, .{
        .places = &.{.{ .position = at(7, 0, -5) }},
        .queue = &.{ at(6, 0, -5), at(5, 0, -5) },
    });
    var npc: wend.EntityDef = .{
        .flags = .{ .waypoints = true, .noclip = true, .avoid = true, .solid = true },
        .events = wend.known_events,
        .gait = try wend.Gait.create(world, .{}),
        .route = try wend.Route.create(world, .{
            .stops = &.{ .{ .position = at(-6, 0, 3), .event = "bell", .value = 7 }, .{ .seats = bench, .wait = 3 } },
        }),
    };
    var last: wend.Entity = .none;
    for ([_]f64{ 0, 2, 4 }) |distance| {
        npc.start_distance = distance;
        last = try wend.Entity.create(world, npc);
    }
    return last;
}

fn play(allocator: Allocator, world: *wend.World) !void {
    const guard = try populate(world);
    var openings: u64 = 0;
    var values: u64 = 0;
    for (0..400) |_| {
        try world.step(0.125);
        for (world.getEvents()) |event| {
            openings += @intFromBool(event.kind == .door_opening);
            values += event.value;
        }
    }
    print("openings {}, values {}\n", .{ openings, values });

    const saved = try world.saveAlloc(allocator);
    defer allocator.free(saved);
    try guard.destroy(world);
    print("stale {}\n", .{@intFromBool(guard.pause(world) == error.Handle)});
    print("{s}\n", .{wend.errorMessage()});
    try world.restore(saved);

    try guard.chase(world, .{ .point = at(8, 0, 8) });
    try world.step(0.25);
    const state = try guard.getState(world);
    var feet: [8]wend.Vec3 = undefined;
    print("chasing {}, solid {}, read {}\n", .{
        @intFromBool(state.activity == .chasing),
        @intFromBool(state.flags.solid),
        world.readPositions(0, &feet).len,
    });
    print("hash {x:016}\n", .{world.getHash()});
}

fn ask(allocator: Allocator, navgrid: *const wend.Navgrid) !void {
    const search = try wend.Search.create(allocator);
    defer search.destroy();
    const path = try search.path(navgrid, at(-5, 0, 8), at(8, 0, 8), .{});
    const hit = navgrid.getLevel().castRay(at(-5, 1, 8), at(8, 1, 8)).?;
    const reached: i32 = @intFromFloat(100 * navgrid.walkStraight(at(-5, 0, 8), at(8, 0, 8)).reached.position.x);
    print("{s} by {}, hit {}, reached {}\n", .{ path.status.name(), path.waypoints.len, hit.id, reached });
}

fn bakeSmall(allocator: Allocator) !void {
    const level = try wend.Level.create(allocator, .{});
    defer level.destroy();
    try level.addBox(.{ .size = at(2, 1, 2) });
    try level.build();
    (try wend.Navgrid.bake(allocator, level, .{})).destroy();
}

pub fn main() !void {
    std.debug.assert(@import("declarations.zig").count(wend) > 200);
    var debug: std.heap.DebugAllocator(.{}) = .init;
    defer std.debug.assert(debug.deinit() == .ok);
    const allocator = debug.allocator();
    try std.testing.checkAllAllocationFailures(allocator, bakeSmall, .{});

    const level = try wend.Level.create(allocator, .{});
    defer level.destroy();
    try addShapes(level);
    const navgrid = try wend.Navgrid.bake(allocator, level, .{});
    defer navgrid.destroy();
    const world = try wend.World.create(allocator, .{ .navgrid = navgrid });
    defer world.destroy();
    try play(allocator, world);
    try ask(allocator, navgrid);
}
