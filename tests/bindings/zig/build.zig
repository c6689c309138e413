const std = @import("std");

pub fn build(b: *std.Build) void {
    const target = b.standardTargetOptions(.{});
    const io = b.option(bool, "io", "Build scene.zig on an installed wend") orelse false;
    const wend = b.dependency("wend", .{ .target = target, .io = io });
    const module = b.createModule(.{ .root_source_file = b.path(if (io) "scene.zig" else "inn.zig"), .target = target });
    module.addImport("wend", wend.module("wend"));
    if (io) module.addImport("wend_io", wend.module("wend_io"));
    b.installArtifact(b.addExecutable(.{ .name = if (io) "scene" else "inn", .root_module = module }));
}
