//! The package's modules: `wend`, which compiles the core, and with the option `io` also `wend_io`.
const std = @import("std");

pub fn build(b: *std.Build) !void {
    try addModules(b, "../..", ".");
}

/// `root` is the top of wend's tree, and `folder` is this one, both as seen from the package.
pub fn addModules(b: *std.Build, root: []const u8, folder: []const u8) !void {
    const target = b.standardTargetOptions(.{});
    const optimize = b.standardOptimizeOption(.{});
    const io = b.option(bool, "io", "Add wend_io. Both modules then link an installed wend, by pkg-config") orelse false;

    const wend = b.addModule("wend", .{
        .root_source_file = b.path(b.pathJoin(&.{ folder, "wend.zig" })),
        .target = target,
        .optimize = optimize,
        .link_libc = true,
    });
    if (!io) {
        const core = try compileCore(b, b.pathJoin(&.{ root, "src" }), target);
        core.root_module.addIncludePath(b.path(b.pathJoin(&.{ root, "include" })));
        b.installArtifact(core);
        return wend.linkLibrary(core);
    }

    // Zig's C++ library is not the one that the system's assimp and Draco were built with, so io is not compiled here.
    _ = b.addModule("wend_io", .{
        .root_source_file = b.path(b.pathJoin(&.{ folder, "io.zig" })),
        .target = target,
        .optimize = optimize,
        .imports = &.{.{ .name = "wend", .module = wend }},
    });
    wend.linkSystemLibrary("wend-io", .{ .use_pkg_config = .force });
}

/// The core is optimised in a game's debug build too, where it would otherwise take the frame's time.
fn compileCore(b: *std.Build, src: []const u8, target: std.Build.ResolvedTarget) !*std.Build.Step.Compile {
    var folder = try b.build_root.handle.openDir(src, .{ .iterate = true });
    defer folder.close();
    var walker = try folder.walk(b.allocator);
    defer walker.deinit();
    var files: std.ArrayList([]const u8) = .empty;
    while (try walker.next()) |entry| {
        if (std.mem.endsWith(u8, entry.path, ".c")) try files.append(b.allocator, b.dupe(entry.path));
    }

    const module = b.createModule(.{ .target = target, .optimize = .ReleaseFast, .link_libc = true });
    module.addIncludePath(b.path(src));
    module.addCSourceFiles(.{
        .root = b.path(src),
        .files = files.items,
        // A fused multiply-add rounds differently, and results must be the same bits everywhere.
        .flags = &.{ "-std=c17", "-ffp-contract=off", "-fno-math-errno" },
    });
    return b.addLibrary(.{ .name = "wend", .root_module = module });
}
