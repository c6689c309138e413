const std = @import("std");

pub fn build(b: *std.Build) void {
    const target = b.standardTargetOptions(.{});
    const optimize = b.standardOptimizeOption(.{});
    const wend = b.dependency("wend", .{ .target = target, .optimize = optimize });
    const first = b.addExecutable(.{ .name = "first", .root_module = b.createModule(.{
        .root_source_file = b.path("first.zig"),
        .target = target,
        .optimize = optimize,
        .imports = &.{.{ .name = "wend", .module = wend.module("wend") }},
    }) });
    b.installArtifact(first);
    b.step("run", "Run the program").dependOn(&b.addRunArtifact(first).step);
}
