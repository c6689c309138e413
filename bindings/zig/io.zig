//! The second library, wend::io: levels, scenes and query lists from files. It needs the libraries that docs/install.md
//! lists.
//!
//! A message about a file starts with "file:line:column: ", or with "file: " where the format has no lines. Text may be
//! UTF-8 or UTF-16, with any line ends. The allocator of a definition is used for everything except what those
//! libraries allocate.

// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

const std = @import("std");
const wend = @import("wend");
const support = wend.support;

// check.h: Everything that is wrong with a scene's links, routes and schedules, as a list. Part of wend::io.

pub const Check = opaque {
    /// Frees the findings.
    pub fn destroy(check: *Check) void {
        return c.wend_check_destroy(check);
    }

    /// How many findings there are.
    pub fn getCount(check: *const Check) u32 {
        return c.wend_check_get_count(check);
    }

    /// A finding, or null past the last. Findings about links come first, then those about routes, schedules, NPCs,
    /// barred ways and the script.
    pub fn getFinding(check: *const Check, index: u32) ?Finding {
        const found = c.wend_check_get_finding(check, index) orelse return null;
        return found.*;
    }
};

pub const FindingKind = enum(u32) {
    /// `stop` is not within 1 m of walkable ground, or `filter` bans it.
    stop_off_ground = 0,
    /// No path leads to `stop` from `from_stop`.
    stop_unreachable = 1,
    /// On a plain polyline, the line from `from_stop` to `stop` fails the audit.
    line_faulty = 2,
    /// The NPC `group` starts too far from walkable ground to join its route.
    start_off_ground = 3,
    /// No walkable path leads to `stop` from where the NPC `group` starts.
    route_unreachable = 4,
    /// The place of `slot`, or a place that `group` is sent to, is off the ground.
    place_off_ground = 5,
    /// No path leads to `slot` from the slot before.
    slot_unreachable = 6,
    /// The slowest NPC of `group` needs `measured` seconds to reach `slot`, which lasts `needed`. The cause is NONE.
    slot_late = 7,
    /// None of the bodies can use `link`. The cause is NONE.
    link_unusable = 8,
    /// A path to `stop` or `slot`, or for `group`, exists. But at the start the shut `door` or the `obstacle` bars it,
    /// and there is no other path that an NPC would take.
    way_barred = 9,
    /// The legs that were planned for `route` fail the audit, which is a bug in wend.
    route_faulty = 10,
    /// On its way to `stop`, the cart `group` turns at a radius of `measured` metres, and its gait allows `needed`. It
    /// is a warning, and the cause is NONE.
    turn_tight = 11,
    /// A seat or a place in a queue is too far from walkable ground. The cause is NONE. Routes lead to seats, so a
    /// check that finds this looks for nothing else.
    seat_off_ground = 12,
    _,

    /// A kind in words, such as "stop-off-ground" or "slot-late".
    pub fn name(kind: FindingKind) [:0]const u8 {
        return std.mem.span(c.wend_finding_kind_name(kind));
    }
};

pub const Finding = extern struct {
    kind: FindingKind,
    /// The scene file or, for a map's patrol, the map file.
    file: ?[*:0]const u8,
    /// Where the stop, the slot, the action or the NPC is in that file.
    source: Source,
    /// Index among the scene's routes, or no_index.
    route: u32,
    /// Index among the scene's bodies.
    body: u32,
    /// Index among the scene's groups, or no_index where it is not about one NPC.
    group: u32,
    /// From 0, or no_index without a route.
    stop: u32,
    /// From 0, or no_index.
    from_stop: u32,
    /// The ends of the leg as the file gives them. They are equal for a single point.
    from: wend.Vec3,
    /// The ends of the leg as the file gives them. They are equal for a single point.
    to: wend.Vec3,
    /// The place, the cause and the remedy. Its `id` is for Scene.getShape.
    explanation: wend.Explanation,
    /// Index among the scene's schedules, or no_index.
    schedule: u32,
    /// Index among that schedule's slots, or no_index.
    slot: u32,
    /// Index among the scene's filters, or no_index.
    filter: u32,
    /// Index among the scene's doors, or no_index.
    door: u32,
    /// Index among the scene's obstacles, or no_index.
    obstacle: u32,
    /// Index among the scene's links, or no_index.
    link: u32,
    /// Not a fault: a tight turn, or a path that the script clears later.
    warning: bool,
    reserved: [3]u64 = @splat(0),
};

// level_file.h: Level files: glTF, GLB, OBJ and whatever else assimp reads; TrenchBroom and Moving AI maps; heightmaps
// and wall maps. Part of wend::io. Several threads may read files at once.

/// In place of an index, such as among a file's doors or a scene's routes, where there is none.
pub const no_index = 4294967295;

/// The geometry of one file, in metres with Y up.
pub const LevelFile = opaque {
    /// Reads a file's geometry. Materials, textures, lines and points are ignored.
    pub fn read(allocator: std.mem.Allocator, def: LevelFileDef) wend.Error!*LevelFile {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var file: *LevelFile = undefined;
        try wend.toError(c.wend_level_file_read(&raw_def, &file, &support.last_error));
        return file;
    }

    /// Frees a file's geometry.
    pub fn destroy(file: *LevelFile) void {
        return c.wend_level_file_destroy(file);
    }

    /// How many meshes a file has.
    pub fn getMeshCount(file: *const LevelFile) u32 {
        return c.wend_level_file_get_mesh_count(file);
    }

    /// A mesh, or null past the last.
    pub fn getMesh(file: *const LevelFile, index: u32) ?NamedMesh {
        const found = c.wend_level_file_get_mesh(file, index) orelse return null;
        return found.*;
    }

    /// A solid, or null past the last. A map's shapes are its solids, and then its curved patches as meshes.
    pub fn getSolid(file: *const LevelFile, index: u32) ?NamedSolid {
        const found = c.wend_level_file_get_solid(file, index) orelse return null;
        return found.toNative();
    }

    /// A door, or null past the last.
    pub fn getDoor(file: *const LevelFile, index: u32) ?NamedDoor {
        const found = c.wend_level_file_get_door(file, index) orelse return null;
        return found.toNative();
    }

    /// A marker, or null past the last.
    pub fn getMarker(file: *const LevelFile, index: u32) ?Marker {
        const found = c.wend_level_file_get_marker(file, index) orelse return null;
        return found.*;
    }

    /// How many shape ids a file uses: one for each mesh or solid. A heightmap uses one, for "ground". A map of tiles
    /// uses one for "ground" and one for "walls".
    pub fn getShapeCount(file: *const LevelFile) u32 {
        return c.wend_level_file_get_shape_count(file);
    }

    /// The name of a shape, or null past the last.
    pub fn getShapeName(file: *const LevelFile, index: u32) ?[:0]const u8 {
        return std.mem.span(c.wend_level_file_get_shape_name(file, index));
    }

    /// A sentence about something that was left out or assumed, or null past the last.
    pub fn getNote(file: *const LevelFile, index: u32) ?[:0]const u8 {
        return std.mem.span(c.wend_level_file_get_note(file, index));
    }

    /// The paths that were read: the file's own, then those of such files as a glTF's buffers. Null past the last.
    pub fn getInput(file: *const LevelFile, index: u32) ?[:0]const u8 {
        return std.mem.span(c.wend_level_file_get_input(file, index));
    }
};

/// A place in a text file, in lines and characters from 1. Zero for something that is not written in the file.
pub const Source = extern struct {
    line: u32,
    column: u32,
};

/// Which of a file's axes points up.
pub const Up = enum(u32) {
    /// What the file declares, or else what is usual for the format.
    default = 0,
    y = 1,
    /// (x, y, z) becomes (x, z, -y).
    z = 2,
    _,
};

/// What a picture shows. See terrain.h.
pub const ImageKind = enum(u32) {
    /// Walls if it is mostly black and white and has no grey, or else a heightmap.
    default = 0,
    heightmap = 1,
    walls = 2,
    _,
};

/// What is read from a level file only on request, since it changes the level or its paths. A scene makes use of all of
/// them; levelAddFile only leaves out the shapes that would move.
pub const LevelFeature = enum(u32) {
    engine_names = 1,
    lifts = 2,
    teleporters = 4,
    liquids = 8,
    double_doors = 16,
    floor_doors = 32,
    all = 63,
    _,

    /// A feature as `--with` takes it, such as "double-doors". .all is "all".
    pub fn name(feature: LevelFeature) [:0]const u8 {
        return std.mem.span(c.wend_level_feature_name(feature));
    }
};

/// What is read from a level file only on request, since it changes the level or its paths. A scene makes use of all of
/// them; levelAddFile only leaves out the shapes that would move.
pub const LevelFeatures = packed struct(u64) {
    /// Godot's and Unreal's names say which meshes are solid.
    engine_names: bool = false,
    /// A map's `func_plat` is a platform.
    lifts: bool = false,
    /// A map's `trigger_teleport` is a link.
    teleporters: bool = false,
    /// A map's water, slime and lava are areas, even if no filter names them.
    liquids: bool = false,
    /// A map's doors that touch are one door.
    double_doors: bool = false,
    /// A map's doors that lie flat are obstacles, and so are ground.
    floor_doors: bool = false,
    reserved: u58 = 0,
};

/// How to read a level file. Zero is the default for every field.
pub const LevelOptions = struct {
    /// Metres in one unit of the file. 0 means what the file declares, or else what is usual for the format. If this or
    /// `up` is given, an FBX file's own unit and axes are not used.
    scale: f64 = 0,
    up: Up = .default,
    /// Names of nodes (with all beneath them), meshes, or OBJ objects and groups to leave out; in a TrenchBroom map, of
    /// classes, targets, layers and groups. `*` and `?` are wildcards. A name that matches nothing is an error.
    exclude: []const [*:0]const u8 = &.{},
    /// For a PNG file.
    image: ImageKind = .default,
    /// For a PNG or RAW file, before scaling: the size of a whole heightmap, or of one tile of a wall map.
    size: wend.Vec3 = .{},
    with: LevelFeatures = .{},

    pub fn toRaw(self: LevelOptions) Raw {
        return .{
            .scale = self.scale,
            .up = self.up,
            .exclude_count = @intCast(self.exclude.len),
            .exclude = support.pointerTo(self.exclude),
            .image = self.image,
            .size = self.size,
            .with = self.with,
        };
    }

    pub const Raw = extern struct {
        scale: f64 = 0,
        up: Up = .default,
        exclude_count: u32 = 0,
        exclude: ?[*]const [*:0]const u8 = null,
        image: ImageKind = .default,
        size: wend.Vec3 = .{},
        with: LevelFeatures = .{},
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) LevelOptions {
            return .{
                .scale = self.scale,
                .up = self.up,
                .exclude = support.sliceOf(self.exclude, self.exclude_count),
                .image = self.image,
                .size = self.size,
                .with = self.with,
            };
        }
    };
};

pub const LevelFileDef = struct {
    /// The extension, in upper or lower case, gives the format. The content tells the two kinds of .map apart.
    path: ?[*:0]const u8 = null,
    options: LevelOptions = .{},

    pub fn toRaw(self: LevelFileDef) Raw {
        return .{
            .path = self.path,
            .options = self.options.toRaw(),
        };
    }

    pub const Raw = extern struct {
        path: ?[*:0]const u8 = null,
        options: LevelOptions.Raw,
        allocator: wend.RawAllocator = .{},
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) LevelFileDef {
            return .{
                .path = self.path,
                .options = self.options.toNative(),
            };
        }
    };
};

/// One mesh at one place. A mesh that the file instances appears once for each instance.
pub const NamedMesh = extern struct {
    /// The name of its node, or else of the mesh, or else of the file. Never null.
    name: [*:0]const u8,
    /// Packed vertices that need no transform, and 32-bit indices.
    mesh: wend.Mesh,
    reserved: [4]u64 = @splat(0),
};

/// One brush of a TrenchBroom map.
pub const NamedSolid = struct {
    /// Its door's name, its entity's target name, or else its group's name or its class. Never null.
    name: [*:0]const u8,
    convex: wend.Convex,
    source: Source,
    /// Index among the file's doors, or no_index.
    door: u32,

    pub fn toRaw(self: NamedSolid) Raw {
        return .{
            .name = self.name,
            .convex = self.convex.toRaw(),
            .source = self.source,
            .door = self.door,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        convex: wend.Convex.Raw,
        source: Source,
        door: u32,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) NamedSolid {
            return .{
                .name = self.name,
                .convex = self.convex.toNative(),
                .source = self.source,
                .door = self.door,
            };
        }
    };
};

/// The brushes of a `func_door` or a `func_door_secret`, or of all those that share a target name.
pub const NamedDoor = struct {
    /// The target name, or else the class and the line, as in "func_door:120". No two are the same.
    name: [*:0]const u8,
    /// For a wend.DoorDef. Each shape's id is its index among the file's shapes, plus 1.
    shapes: wend.Shapes,
    source: Source,

    pub fn toRaw(self: NamedDoor) Raw {
        return .{
            .name = self.name,
            .shapes = self.shapes.toRaw(),
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        shapes: wend.Shapes.Raw,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) NamedDoor {
            return .{
                .name = self.name,
                .shapes = self.shapes.toNative(),
                .source = self.source,
            };
        }
    };
};

/// A named node with no mesh, such as an empty from Blender. One with children counts only if its name has a number.
pub const Marker = extern struct {
    name: [*:0]const u8,
    position: wend.Vec3,
    /// The level direction of its front, which in Blender is -Y.
    facing: wend.Vec3,
    reserved: [2]u32 = @splat(0),
};

/// Copies every shape but those of doors, obstacles and platforms to a level that is not yet built. Shape i gets the id
/// `first_id + i`. After a failure the level keeps the shapes that were added before the failure.
pub fn levelAddFile(level: *wend.Level, file: *const LevelFile, first_id: u32) wend.Error!void {
    return wend.toError(c.wend_level_add_file(level, file, first_id, &support.last_error));
}

// queries.h: Lists of path queries, from text files. Part of wend::io.
//
// A line has six numbers, the start and the goal, separated by spaces, tabs, commas or semicolons. Blank lines,
// comments from # on, and a first line that names the columns (x, y, z, x, y, z, with any prefix or suffix) are
// skipped. If that line has such names as x1 and x2, or "start x" and "goal x", the columns may be in any order and
// other columns are ignored.
//
// A file that starts with "version" is a Moving AI scenario, whose queries run between the middles of tiles.

pub const Queries = opaque {
    /// Reads a file of queries.
    pub fn read(allocator: std.mem.Allocator, path: [:0]const u8) wend.Error!*Queries {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var queries: *Queries = undefined;
        try wend.toError(c.wend_queries_read(path, &loan, &queries, &support.last_error));
        return queries;
    }

    /// Frees a list.
    pub fn destroy(queries: *Queries) void {
        return c.wend_queries_destroy(queries);
    }

    /// How many queries a list has.
    pub fn getCount(queries: *const Queries) u32 {
        return c.wend_queries_get_count(queries);
    }

    /// A query, in the file's order, or null past the last.
    pub fn get(queries: *const Queries, index: u32) ?Query {
        const found = c.wend_queries_get(queries, index) orelse return null;
        return found.*;
    }
};

pub const Query = extern struct {
    from: wend.Vec3,
    to: wend.Vec3,
    /// In the file, from 1.
    line: u32,
    reserved: [5]u32 = @splat(0),
};

// scene.h: Scenes: a level, its doors and the like, routes, NPCs and a script from one YAML or JSON file. Part of
// wend::io.
//
// A scene is built in stages: description -> level -> navgrids -> world. Each stage first runs the stages before it,
// and no stage runs twice. A stage that fails leaves the earlier stages usable, so a tool can show the level and the
// stops of a route that cannot be planned. The scene owns all that it builds, and every pointer is valid until the
// scene is destroyed.

pub const Scene = opaque {
    /// Checks each route and schedule for each body and filter that follows it, or for the default body if no NPC does.
    /// Also checks each NPC's path to its route or schedule, the links, and the script's places. It builds the level
    /// and bakes what it needs, but not the scene's world. Findings do not make the call fail. The scene must outlive
    /// the result.
    pub fn check(scene: *Scene) wend.Error!*Check {
        var check_: *Check = undefined;
        try wend.toError(c.wend_scene_check(scene, &check_, &support.last_error));
        return check_;
    }

    /// Reads and checks a scene's description. It builds nothing yet, but reads the level file, which may have a say in
    /// the description. What the level file marks has a `source` with a line of 0.
    pub fn read(allocator: std.mem.Allocator, def: SceneDef) wend.Error!*Scene {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var scene: *Scene = undefined;
        try wend.toError(c.wend_scene_read(&raw_def, &scene, &support.last_error));
        return scene;
    }

    /// Frees a scene with its world, navgrids and level.
    pub fn destroy(scene: *Scene) void {
        return c.wend_scene_destroy(scene);
    }

    /// Reads the level file, adds the boxes and builds the level. A scene that has neither succeeds, with no level.
    pub fn buildLevel(scene: *Scene) wend.Error!void {
        return wend.toError(c.wend_scene_build_level(scene, &support.last_error));
    }

    /// Bakes the navgrid of one body, or takes the navgrid of a .wnav if it is for the same body. Refuses a level that
    /// seems to be in a unit smaller than metres, and would take long to bake, unless a scale is given.
    pub fn bake(scene: *Scene, body: u32) wend.Error!void {
        return wend.toError(c.wend_scene_bake(scene, body, &support.last_error));
    }

    /// Bakes a navgrid for each body whose NPCs need one. If no NPC needs a navgrid but the scene has links, it bakes
    /// the default body's.
    pub fn bakeUsed(scene: *Scene) wend.Error!void {
        return wend.toError(c.wend_scene_bake_used(scene, &support.last_error));
    }

    /// Creates the world with its areas, doors, obstacles and links, compiles each route and schedule for each body and
    /// filter that follows it, adds the NPCs, and applies the script's actions of time 0. An entity's `user` is the
    /// NPC's number, from 0 in the file's order.
    pub fn buildWorld(scene: *Scene) wend.Error!void {
        return wend.toError(c.wend_scene_build_world(scene, &support.last_error));
    }

    /// The level without doors and obstacles, or null if it is not built or there is none.
    pub fn getLevel(scene: *const Scene) ?*const wend.Level {
        return c.wend_scene_get_level(scene);
    }

    /// The world, or null if it is not built.
    pub fn getWorld(scene: *Scene) ?*wend.World {
        return c.wend_scene_get_world(scene);
    }

    /// Steps the world to a time that is not in the past, and applies the script's actions at their exact times on the
    /// way. At the end, the NPCs that `watch` for players begin or end their looks. An action that skips may leave the
    /// clock beyond `time`. An action that fails ends the call at that time, with an error that names its line. The
    /// clock alone says how far the script has got, so this stays right after a snapshot is restored.
    pub fn stepTo(scene: *Scene, time: wend.Ticks) wend.Error!void {
        return wend.toError(c.wend_scene_step_to(scene, time, &support.last_error));
    }

    /// As wend.World.skip, and applies the actions that it passes over, each at its time.
    pub fn skip(scene: *Scene, seconds: f64) wend.Error!void {
        return wend.toError(c.wend_scene_skip(scene, seconds, &support.last_error));
    }

    /// All the events of the last Scene.stepTo, in order, which may have taken several steps of the world. They are
    /// valid until the world is next stepped, skipped or restored.
    pub fn getEvents(scene: *const Scene) []const wend.Event {
        return c.wend_scene_get_events(scene).slice();
    }

    /// As wend.World.restore, and also refuses a snapshot that lacks any of this scene's routes, schedules or doors, or
    /// an NPC that the script had not destroyed by then.
    pub fn restore(scene: *Scene, data: []const u8) wend.Error!void {
        return wend.toError(c.wend_scene_restore(scene, data.ptr, data.len, &support.last_error));
    }

    /// As Scene.restore, but by wend.World.adapt, and for a scene that may have been edited too. Its things are matched
    /// with the snapshot's by name. Those that are new are added, and NPCs that it no longer has are destroyed. The
    /// rest stay as they were saved. It refuses areas in another order, and a snapshot of release 1.0 that lacks
    /// anything.
    pub fn adapt(scene: *Scene, data: []const u8) wend.Error![]const wend.Adaptation {
        var report: support.List(wend.Adaptation) = undefined;
        try wend.toError(c.wend_scene_adapt(scene, data.ptr, data.len, &report, &support.last_error));
        return report.slice();
    }

    /// The entity of the NPC with a number. Null if there is no such NPC, or the world is not built, and stale once the
    /// script has destroyed it.
    pub fn getEntity(scene: *const Scene, npc: u64) wend.Entity {
        return c.wend_scene_get_entity(scene, npc);
    }

    /// The NPC number of an entity, even after the script has destroyed it. no_index for an entity that is not one of
    /// the scene's NPCs.
    pub fn findNpc(scene: *const Scene, entity: wend.Entity) u32 {
        return c.wend_scene_find_npc(scene, entity);
    }

    /// What a scene holds.
    pub fn getInfo(scene: *const Scene) SceneInfo {
        return c.wend_scene_get_info(scene);
    }

    /// The paths of the files that the scene is made from, its own first. Null past the last. Files that a level file
    /// refers to are known once the level is built.
    pub fn getInput(scene: *const Scene, index: u32) ?[:0]const u8 {
        return std.mem.span(c.wend_scene_get_input(scene, index));
    }

    /// A sentence for the user about something that was left out, assumed or looks wrong, or null past the last. Each
    /// stage may add some.
    pub fn getNote(scene: *const Scene, index: u32) ?[:0]const u8 {
        return std.mem.span(c.wend_scene_get_note(scene, index));
    }

    /// The shape with an id that a hit or a fault reported, or null if there is none. A .wnav names no shapes.
    pub fn getShape(scene: *const Scene, id: u32) ?SceneShape {
        const found = c.wend_scene_get_shape(scene, id) orelse return null;
        return found.*;
    }

    /// A door, or null past the last. No two have the same name.
    pub fn getDoor(scene: *const Scene, index: u32) ?SceneDoor {
        const found = c.wend_scene_get_door(scene, index) orelse return null;
        return found.toNative();
    }

    /// An obstacle, or null past the last. No two have the same name.
    pub fn getObstacle(scene: *const Scene, index: u32) ?SceneObstacle {
        const found = c.wend_scene_get_obstacle(scene, index) orelse return null;
        return found.toNative();
    }

    /// A platform, or null past the last. No two have the same name.
    pub fn getPlatform(scene: *const Scene, index: u32) ?ScenePlatform {
        const found = c.wend_scene_get_platform(scene, index) orelse return null;
        return found.toNative();
    }

    /// A link, or null past the last.
    pub fn getLink(scene: *const Scene, index: u32) ?SceneLink {
        const found = c.wend_scene_get_link(scene, index) orelse return null;
        return found.*;
    }

    /// A kind of area, or null past the last.
    pub fn getArea(scene: *const Scene, index: u32) ?SceneArea {
        const found = c.wend_scene_get_area(scene, index) orelse return null;
        return found.toNative();
    }

    /// A filter, or null past the last.
    pub fn getFilter(scene: *const Scene, index: u32) ?SceneFilter {
        const found = c.wend_scene_get_filter(scene, index) orelse return null;
        return found.*;
    }

    /// A body, or null past the last.
    pub fn getBody(scene: *const Scene, index: u32) ?SceneBody {
        const found = c.wend_scene_get_body(scene, index) orelse return null;
        return found.*;
    }

    /// A route, or null past the last.
    pub fn getRoute(scene: *const Scene, index: u32) ?SceneRoute {
        const found = c.wend_scene_get_route(scene, index) orelse return null;
        return found.toNative();
    }

    /// An animation, or null past the last.
    pub fn getAnimation(scene: *const Scene, index: u32) ?SceneAnimation {
        const found = c.wend_scene_get_animation(scene, index) orelse return null;
        return found.toNative();
    }

    /// A gait, or null past the last.
    pub fn getGait(scene: *const Scene, index: u32) ?SceneGait {
        const found = c.wend_scene_get_gait(scene, index) orelse return null;
        return found.*;
    }

    /// A group of seats, or null past the last.
    pub fn getSeats(scene: *const Scene, index: u32) ?SceneSeats {
        const found = c.wend_scene_get_seats(scene, index) orelse return null;
        return found.toNative();
    }

    /// A schedule, or null past the last.
    pub fn getSchedule(scene: *const Scene, index: u32) ?SceneSchedule {
        const found = c.wend_scene_get_schedule(scene, index) orelse return null;
        return found.toNative();
    }

    /// A group, or null past the last.
    pub fn getGroup(scene: *const Scene, index: u32) ?SceneGroup {
        const found = c.wend_scene_get_group(scene, index) orelse return null;
        return found.*;
    }

    /// The group of the NPC with a number, or null if there is no such NPC.
    pub fn findGroup(scene: *const Scene, npc: u64) ?SceneGroup {
        const found = c.wend_scene_find_group(scene, npc) orelse return null;
        return found.*;
    }

    /// Writes an NPC's name as snprintf would, and returns its full length in bytes: 0 if there is no such NPC.
    pub fn getNpcName(scene: *const Scene, npc: u64, name: []u8) usize {
        return c.wend_scene_get_npc_name(scene, npc, name.ptr, name.len);
    }

    /// A compiled route, or null past the last.
    pub fn getWalk(scene: *const Scene, index: u32) ?SceneWalk {
        const found = c.wend_scene_get_walk(scene, index) orelse return null;
        return found.*;
    }

    /// A compiled schedule, or null past the last.
    pub fn getTimetable(scene: *const Scene, index: u32) ?SceneTimetable {
        const found = c.wend_scene_get_timetable(scene, index) orelse return null;
        return found.*;
    }
};

/// Values that replace those of every body in a scene. NaN, the default, replaces nothing.
pub const BodyOverrides = extern struct {
    /// Metres.
    radius: f32 = std.math.nan(f32),
    /// Metres.
    height: f32 = std.math.nan(f32),
    /// Metres.
    step: f32 = std.math.nan(f32),
    /// Degrees.
    slope: f32 = std.math.nan(f32),
    /// Metres.
    cell: f32 = std.math.nan(f32),
    /// As in wend.NavgridDef. For this field, 0 replaces nothing.
    max_tiles: u32 = 0,
    /// Degrees. For this field too, 0 replaces nothing.
    stair_slope: f32 = 0,
    reserved: [1]u32 = @splat(0),
};

pub const SceneDef = struct {
    /// A scene (.yaml, .yml or .json), or a level file or a .wnav, which reads as a scene with nothing but that level
    /// and all that is marked in it.
    path: ?[*:0]const u8 = null,
    /// Each field that is not zero replaces the scene's. The names are copied.
    level: LevelOptions = .{},
    body: BodyOverrides = .{},
    /// For bakes and the world. The threads must outlive the scene.
    jobs: wend.Jobs = .{},
    /// Optional: reports the progress of each bake.
    progress: ?wend.Progress = null,
    progress_context: ?*anyopaque = null,
    /// Leaves out the NPCs and all that the script does to them. The world is then for searches and other queries, on
    /// the navgrids that were baked before the world was built. A link that none of those navgrids can use gives a note
    /// and not an error.
    without_npcs: bool = false,
    /// Optional: bakes keep only the ground that these places reach, or those of the scene's `reachable_from`, or its
    /// own stops, NPCs and links. The places are copied.
    places: []const wend.Vec3 = &.{},

    pub fn toRaw(self: SceneDef) Raw {
        return .{
            .path = self.path,
            .level = self.level.toRaw(),
            .body = self.body,
            .jobs = self.jobs,
            .progress = self.progress,
            .progress_context = self.progress_context,
            .without_npcs = self.without_npcs,
            .places = support.pointerTo(self.places),
            .place_count = @intCast(self.places.len),
        };
    }

    pub const Raw = extern struct {
        path: ?[*:0]const u8 = null,
        level: LevelOptions.Raw,
        body: BodyOverrides = .{},
        allocator: wend.RawAllocator = .{},
        jobs: wend.Jobs = .{},
        progress: ?wend.Progress = null,
        progress_context: ?*anyopaque = null,
        without_npcs: bool = false,
        places: ?[*]const wend.Vec3 = null,
        place_count: u32 = 0,
        reserved: [6]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneDef {
            return .{
                .path = self.path,
                .level = self.level.toNative(),
                .body = self.body,
                .jobs = self.jobs,
                .progress = self.progress,
                .progress_context = self.progress_context,
                .without_npcs = self.without_npcs,
                .places = support.sliceOf(self.places, self.place_count),
            };
        }
    };
};

pub const SceneInfo = extern struct {
    path: ?[*:0]const u8,
    /// No shape id is above this. A level file's shapes are counted once the level is built.
    shape_count: u32,
    /// At least 1: body 0 is the one called "default".
    body_count: u32,
    route_count: u32,
    group_count: u32,
    npc_count: u32,
    /// 0 until the world is built.
    walk_count: u32,
    schedule_count: u32,
    animation_count: u32,
    /// Actions in the script.
    action_count: u32,
    /// The file has a `clock`, a schedule or `hours`, so the time of day matters.
    has_clock: bool,
    /// Including a map's own doors.
    door_count: u32,
    /// Including obstacles that are absent at the start.
    obstacle_count: u32,
    link_count: u32,
    /// Kinds of area, without "ground".
    area_count: u32,
    filter_count: u32,
    reserved: [3]u64 = @splat(0),
    platform_count: u32,
};

/// What a shape id stands for: a part of the level, of a door, of an obstacle or of a platform.
pub const SceneShape = extern struct {
    /// The name of the box, of its door or of its obstacle, or a default such as "boxes[3]", or the name in the level
    /// file.
    name: [*:0]const u8,
    /// Null unless it is a box. An obstacle's box is relative to the obstacle.
    box: ?*const wend.Box,
    /// Null unless it is a mesh.
    mesh: ?*const wend.Mesh,
    has_color: bool,
    /// 0xRRGGBB, in sRGB.
    color: u32,
    source: Source,
    /// Null unless it is a brush. Its source is in the level file.
    solid: ?*const NamedSolid.Raw,
    /// Index among the scene's doors, or no_index.
    door: u32,
    /// Index among the scene's obstacles, or no_index.
    obstacle: u32,
    /// Index among the scene's platforms, or no_index.
    platform: u32,
    reserved: [2]u64 = @splat(0),
};

pub const SceneDoor = struct {
    /// Its name, how it starts, and its shapes, whose ids are for Scene.getShape.
    def: wend.DoorDef,
    /// Null until the world is built.
    handle: wend.Door,
    source: Source,
    /// The file that `source` is in: the scene or, for a map's door, the map.
    path: ?[*:0]const u8,

    pub fn toRaw(self: SceneDoor) Raw {
        return .{
            .def = self.def.toRaw(),
            .handle = self.handle,
            .source = self.source,
            .path = self.path,
        };
    }

    pub const Raw = extern struct {
        def: wend.DoorDef.Raw,
        handle: wend.Door,
        source: Source,
        path: ?[*:0]const u8,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneDoor {
            return .{
                .def = self.def.toNative(),
                .handle = self.handle,
                .source = self.source,
                .path = self.path,
            };
        }
    };
};

/// An obstacle gets a new handle each time that it is added, so find it by name, with wend.World.findObstacle.
pub const SceneObstacle = struct {
    /// Its name, where it starts, and its shapes, whose ids are for Scene.getShape.
    def: wend.ObstacleDef,
    /// At the start.
    present: bool,
    source: Source,

    pub fn toRaw(self: SceneObstacle) Raw {
        return .{
            .def = self.def.toRaw(),
            .present = self.present,
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        def: wend.ObstacleDef.Raw,
        present: bool,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneObstacle {
            return .{
                .def = self.def.toNative(),
                .present = self.present,
                .source = self.source,
            };
        }
    };
};

/// Find a platform's handle by its name, with wend.World.findPlatform.
pub const ScenePlatform = struct {
    /// Shapes of the level file lie where they are drawn, so the stops of a platform that has them are offsets.
    def: wend.PlatformDef,
    source: Source,

    pub fn toRaw(self: ScenePlatform) Raw {
        return .{
            .def = self.def.toRaw(),
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        def: wend.PlatformDef.Raw,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) ScenePlatform {
            return .{
                .def = self.def.toNative(),
                .source = self.source,
            };
        }
    };
};

pub const SceneLink = extern struct {
    name: [*:0]const u8,
    def: wend.LinkDef,
    /// Null until the world is built.
    handle: wend.Link,
    source: Source,
    reserved: [4]u64 = @splat(0),
};

/// One kind of area, and all the ground that is of it. The area at index i is kind i + 1; kind 0 is called "ground".
pub const SceneArea = struct {
    name: [*:0]const u8,
    /// 0 for a kind that only links have.
    parts: []const wend.AreaDef.Raw = &.{},
    /// One for each part. Each is null until the world is built.
    handles: []const wend.Area = &.{},
    source: Source,

    pub fn toRaw(self: SceneArea) Raw {
        return .{
            .name = self.name,
            .parts = support.pointerTo(self.parts),
            .handles = support.pointerTo(self.handles),
            .part_count = @intCast(self.parts.len),
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        parts: ?[*]const wend.AreaDef.Raw,
        handles: ?[*]const wend.Area,
        part_count: u32,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneArea {
            return .{
                .name = self.name,
                .parts = support.sliceOf(self.parts, self.part_count),
                .handles = support.sliceOf(self.handles, self.part_count),
                .source = self.source,
            };
        }
    };
};

pub const SceneFilter = extern struct {
    name: [*:0]const u8,
    def: wend.FilterDef,
    /// Null until the world is built.
    handle: wend.Filter,
    source: Source,
    reserved: [4]u64 = @splat(0),
};

pub const SceneBody = extern struct {
    name: [*:0]const u8,
    /// With the overrides.
    body: wend.Body,
    /// Metres, as asked for; 0 means half the radius.
    cell: f32,
    /// Null until it is baked.
    navgrid: ?*const wend.Navgrid,
    source: Source,
    /// As in wend.NavgridDef.
    max_tiles: u64,
    /// As in wend.NavgridDef.
    tables: wend.Tables,
    reserved: [2]u64 = @splat(0),
};

pub const SceneRoute = struct {
    /// The route's name and stops, and no navgrid. The stops of a map's patrol drop to the ground once the level is
    /// built.
    def: wend.RouteDef,
    /// One for each stop.
    stop_sources: []const Source = &.{},
    source: Source,
    /// The file that the sources are in: the scene or, for a map's patrol, the map.
    path: ?[*:0]const u8,

    pub fn toRaw(self: SceneRoute) Raw {
        return .{
            .def = self.def.toRaw(),
            .stop_sources = support.pointerTo(self.stop_sources),
            .source = self.source,
            .path = self.path,
        };
    }

    pub const Raw = extern struct {
        def: wend.RouteDef.Raw,
        stop_sources: ?[*]const Source,
        source: Source,
        path: ?[*:0]const u8,
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneRoute {
            return .{
                .def = self.def.toNative(),
                .stop_sources = support.sliceOf(self.stop_sources, self.def.stop_count),
                .source = self.source,
                .path = self.path,
            };
        }
    };
};

pub const SceneAnimation = struct {
    name: [*:0]const u8,
    def: wend.AnimationDef,
    /// Null until the world is built. So are the handles in the stops and places that play it.
    handle: wend.Animation,
    source: Source,

    pub fn toRaw(self: SceneAnimation) Raw {
        return .{
            .name = self.name,
            .def = self.def.toRaw(),
            .handle = self.handle,
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        def: wend.AnimationDef.Raw,
        handle: wend.Animation,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneAnimation {
            return .{
                .name = self.name,
                .def = self.def.toNative(),
                .handle = self.handle,
                .source = self.source,
            };
        }
    };
};

pub const SceneGait = extern struct {
    name: [*:0]const u8,
    def: wend.GaitDef,
    /// Null until the world is built.
    handle: wend.Gait,
    source: Source,
    reserved: [4]u64 = @splat(0),
};

pub const SceneSeats = struct {
    def: wend.SeatsDef,
    /// Null until the world is built, and in a world without a navgrid.
    handle: wend.Seats,
    source: Source,

    pub fn toRaw(self: SceneSeats) Raw {
        return .{
            .def = self.def.toRaw(),
            .handle = self.handle,
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        def: wend.SeatsDef.Raw,
        handle: wend.Seats,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneSeats {
            return .{
                .def = self.def.toNative(),
                .handle = self.handle,
                .source = self.source,
            };
        }
    };
};

pub const SceneSlot = extern struct {
    /// From 0 up to 24.
    hour: f32,
    /// Index among the scene's routes, or no_index for a place.
    route: u32,
    /// Where to stand, if the slot has no route.
    place: wend.Stop,
    source: Source,
    reserved: [2]u64 = @splat(0),
};

pub const SceneSchedule = struct {
    name: [*:0]const u8,
    /// By hour, and numbered as an entity's `slot` is.
    slots: []const SceneSlot = &.{},
    source: Source,

    pub fn toRaw(self: SceneSchedule) Raw {
        return .{
            .name = self.name,
            .slots = support.pointerTo(self.slots),
            .slot_count = @intCast(self.slots.len),
            .source = self.source,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        slots: ?[*]const SceneSlot,
        slot_count: u32,
        source: Source,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SceneSchedule {
            return .{
                .name = self.name,
                .slots = support.sliceOf(self.slots, self.slot_count),
                .source = self.source,
            };
        }
    };
};

/// One entry of `npcs`: a single NPC, or a crowd. It starts with a route, a schedule or a wander, or else stands.
pub const SceneGroup = extern struct {
    name: [*:0]const u8,
    /// It has a `count`, so its NPCs are called NAME.0, NAME.1 and so on.
    numbered: bool,
    /// The number of its first NPC.
    first: u32,
    /// How many NPCs it has.
    count: u32,
    /// Index among the scene's routes, or no_index.
    route: u32,
    /// Index among the scene's bodies.
    body: u32,
    /// From 0.
    start_stop: u32,
    /// Metres a second.
    speed: f32,
    /// What its entities start with.
    flags: wend.Flags,
    /// What they report.
    events: wend.EventKinds,
    /// It starts at `position`, off its route.
    join: bool,
    position: wend.Vec3,
    source: Source,
    /// The file that `source` is in: the scene or, for a map's monster, the map.
    path: ?[*:0]const u8,
    /// Index among the scene's schedules, or no_index.
    schedule: u32,
    /// Index among the scene's animations, or no_index.
    animation: u32,
    /// Index among the scene's animations, or no_index.
    idle_animation: u32,
    /// The lane of its first NPC. The others take the next lanes in turn.
    lane: u32,
    /// Seconds. A crowd is spread evenly from 0 to this.
    delay: f32,
    speed_spread: f32,
    seed: u32,
    wanders: bool,
    /// Each NPC has a seed of its own.
    wander: wend.WanderDef,
    /// Index among the scene's filters, or no_index.
    filter: u32,
    reserved: [2]u64 = @splat(0),
    /// See wend.Entity.setPriority.
    priority: u32,
    /// Index among the scene's gaits, or no_index.
    gait: u32,
    /// Metres within which its NPCs look at a player that they see. 0 for never.
    watch: f32,
    /// The way that they face at first, or zero.
    facing: wend.Vec3,
};

/// One route, compiled for one body and filter.
pub const SceneWalk = extern struct {
    /// Index among the scene's routes.
    route: u32,
    /// Index among the scene's bodies.
    body: u32,
    /// In the scene's world. Null if Scene.adapt could not plan it there.
    handle: wend.Route,
    /// Index among the scene's filters, or no_index.
    filter: u32,
    reserved: [2]u64 = @splat(0),
};

/// One schedule, compiled for one body and filter.
pub const SceneTimetable = extern struct {
    /// Index among the scene's schedules.
    schedule: u32,
    /// Index among the scene's bodies.
    body: u32,
    /// In the scene's world. Null if Scene.adapt could not plan it there.
    handle: wend.Schedule,
    /// Index among the scene's filters, or no_index.
    filter: u32,
    reserved: [2]u64 = @splat(0),
};

// text.h: Numbers and names as people type them, so that a program's flags can read like the files do. Part of
// wend::io.

/// Reads `text.len` bytes as one finite decimal number, such as -1, .5 or 2e3. The locale makes no difference.
pub fn textToNumber(text: []const u8) ?f64 {
    var number: f64 = undefined;
    return if (c.wend_text_to_number(text.ptr, text.len, &number)) number else null;
}

/// Reads a time of day as hours from 0 to 24: 6, 6.5, 6:30, 06:30:15, 24:00 or 6:30 pm. Refuses the likes of 6.30,
/// which some write for 6:30.
pub fn textToHour(text: [:0]const u8) ?f64 {
    var hour: f64 = undefined;
    return if (c.wend_text_to_hour(text, &hour)) hour else null;
}

/// The search for what a mistyped word was meant to be. Set `word`, and leave the rest zero.
pub const Suggestion = extern struct {
    /// What was typed.
    word: ?[*:0]const u8 = null,
    /// The nearest candidate so far, or null while none is near enough.
    best: ?[*:0]const u8 = null,
    /// The edit distance between `word` and `best`, ignoring case.
    distance: u32 = 0,
    reserved: [3]u32 = @splat(0),

    /// Keeps `candidate`, without copying it, if it is a likely meaning of the word and nearer than earlier candidates.
    pub fn offer(suggestion: *Suggestion, candidate: [:0]const u8) void {
        return c.wend_suggestion_offer(suggestion, candidate);
    }
};

const c = struct {
    extern fn wend_scene_check(*Scene, **Check, *wend.Diagnostic) wend.Status;
    extern fn wend_check_destroy(*Check) void;
    extern fn wend_check_get_count(*const Check) u32;
    extern fn wend_check_get_finding(*const Check, u32) ?*const Finding;
    extern fn wend_finding_kind_name(FindingKind) [*:0]const u8;
    extern fn wend_level_feature_name(LevelFeature) [*:0]const u8;
    extern fn wend_level_file_read(*const LevelFileDef.Raw, **LevelFile, *wend.Diagnostic) wend.Status;
    extern fn wend_level_file_destroy(*LevelFile) void;
    extern fn wend_level_file_get_mesh_count(*const LevelFile) u32;
    extern fn wend_level_file_get_mesh(*const LevelFile, u32) ?*const NamedMesh;
    extern fn wend_level_file_get_solid(*const LevelFile, u32) ?*const NamedSolid.Raw;
    extern fn wend_level_file_get_door(*const LevelFile, u32) ?*const NamedDoor.Raw;
    extern fn wend_level_file_get_marker(*const LevelFile, u32) ?*const Marker;
    extern fn wend_level_file_get_shape_count(*const LevelFile) u32;
    extern fn wend_level_file_get_shape_name(*const LevelFile, u32) ?[*:0]const u8;
    extern fn wend_level_file_get_note(*const LevelFile, u32) ?[*:0]const u8;
    extern fn wend_level_file_get_input(*const LevelFile, u32) ?[*:0]const u8;
    extern fn wend_level_add_file(*wend.Level, *const LevelFile, u32, *wend.Diagnostic) wend.Status;
    extern fn wend_queries_read([*:0]const u8, *const wend.RawAllocator, **Queries, *wend.Diagnostic) wend.Status;
    extern fn wend_queries_destroy(*Queries) void;
    extern fn wend_queries_get_count(*const Queries) u32;
    extern fn wend_queries_get(*const Queries, u32) ?*const Query;
    extern fn wend_scene_read(*const SceneDef.Raw, **Scene, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_destroy(*Scene) void;
    extern fn wend_scene_build_level(*Scene, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_bake(*Scene, u32, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_bake_used(*Scene, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_build_world(*Scene, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_get_level(*const Scene) ?*const wend.Level;
    extern fn wend_scene_get_world(*Scene) ?*wend.World;
    extern fn wend_scene_step_to(*Scene, wend.Ticks, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_skip(*Scene, f64, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_get_events(*const Scene) support.List(wend.Event);
    extern fn wend_scene_restore(*Scene, [*]const u8, usize, *wend.Diagnostic) wend.Status;
    extern fn wend_scene_adapt(*Scene, [*]const u8, usize, *support.List(wend.Adaptation), *wend.Diagnostic) wend.Status;
    extern fn wend_scene_get_entity(*const Scene, u64) wend.Entity;
    extern fn wend_scene_find_npc(*const Scene, wend.Entity) u32;
    extern fn wend_scene_get_info(*const Scene) SceneInfo;
    extern fn wend_scene_get_input(*const Scene, u32) ?[*:0]const u8;
    extern fn wend_scene_get_note(*const Scene, u32) ?[*:0]const u8;
    extern fn wend_scene_get_shape(*const Scene, u32) ?*const SceneShape;
    extern fn wend_scene_get_door(*const Scene, u32) ?*const SceneDoor.Raw;
    extern fn wend_scene_get_obstacle(*const Scene, u32) ?*const SceneObstacle.Raw;
    extern fn wend_scene_get_platform(*const Scene, u32) ?*const ScenePlatform.Raw;
    extern fn wend_scene_get_link(*const Scene, u32) ?*const SceneLink;
    extern fn wend_scene_get_area(*const Scene, u32) ?*const SceneArea.Raw;
    extern fn wend_scene_get_filter(*const Scene, u32) ?*const SceneFilter;
    extern fn wend_scene_get_body(*const Scene, u32) ?*const SceneBody;
    extern fn wend_scene_get_route(*const Scene, u32) ?*const SceneRoute.Raw;
    extern fn wend_scene_get_animation(*const Scene, u32) ?*const SceneAnimation.Raw;
    extern fn wend_scene_get_gait(*const Scene, u32) ?*const SceneGait;
    extern fn wend_scene_get_seats(*const Scene, u32) ?*const SceneSeats.Raw;
    extern fn wend_scene_get_schedule(*const Scene, u32) ?*const SceneSchedule.Raw;
    extern fn wend_scene_get_group(*const Scene, u32) ?*const SceneGroup;
    extern fn wend_scene_find_group(*const Scene, u64) ?*const SceneGroup;
    extern fn wend_scene_get_npc_name(*const Scene, u64, [*]u8, usize) usize;
    extern fn wend_scene_get_walk(*const Scene, u32) ?*const SceneWalk;
    extern fn wend_scene_get_timetable(*const Scene, u32) ?*const SceneTimetable;
    extern fn wend_text_to_number([*]const u8, usize, *f64) bool;
    extern fn wend_text_to_hour([*:0]const u8, *f64) bool;
    extern fn wend_suggestion_offer(*Suggestion, [*:0]const u8) void;
};

comptime {
    support.checkLayout(Finding, &.{ 0, 8, 16, 24, 28, 32, 36, 40, 44, 56, 68, 644, 648, 652, 656, 660, 664, 668, 672, 696 }, &.{ 0, 4, 8, 16, 20, 24, 28, 32, 36, 48, 60, 636, 640, 644, 648, 652, 656, 660, 664, 688 });
    support.checkLayout(Source, &.{ 0, 4, 8 }, &.{ 0, 4, 8 });
    support.checkLayout(LevelOptions.Raw, &.{ 0, 8, 12, 16, 24, 28, 40, 48, 72 }, &.{ 0, 8, 12, 16, 20, 24, 40, 48, 72 });
    support.checkLayout(LevelFileDef.Raw, &.{ 0, 8, 80, 120, 152 }, &.{ 0, 8, 80, 112, 144 });
    support.checkLayout(NamedMesh, &.{ 0, 8, 72, 104 }, &.{ 0, 8, 56, 88 });
    support.checkLayout(NamedSolid.Raw, &.{ 0, 8, 40, 48, 56, 88 }, &.{ 0, 8, 32, 40, 48, 80 });
    support.checkLayout(NamedDoor.Raw, &.{ 0, 8, 64, 72, 104 }, &.{ 0, 4, 48, 56, 88 });
    support.checkLayout(Marker, &.{ 0, 8, 20, 32, 40 }, &.{ 0, 4, 16, 28, 36 });
    support.checkLayout(Query, &.{ 0, 12, 24, 28, 48 }, &.{ 0, 12, 24, 28, 48 });
    support.checkLayout(BodyOverrides, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32 });
    support.checkLayout(SceneDef.Raw, &.{ 0, 8, 80, 112, 152, 192, 200, 208, 216, 224, 232, 280 }, &.{ 0, 8, 80, 112, 144, 176, 180, 184, 188, 192, 200, 248 });
    support.checkLayout(SceneInfo, &.{ 0, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 72, 96, 104 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 88, 96 });
    support.checkLayout(SceneShape, &.{ 0, 8, 16, 24, 28, 32, 40, 48, 52, 56, 64, 80 }, &.{ 0, 4, 8, 12, 16, 20, 28, 32, 36, 40, 48, 64 });
    support.checkLayout(SceneDoor.Raw, &.{ 0, 120, 128, 136, 144, 176 }, &.{ 0, 96, 104, 112, 120, 152 });
    support.checkLayout(SceneObstacle.Raw, &.{ 0, 136, 140, 152, 184 }, &.{ 0, 120, 124, 136, 168 });
    support.checkLayout(ScenePlatform.Raw, &.{ 0, 160, 168, 200 }, &.{ 0, 136, 144, 176 });
    support.checkLayout(SceneLink, &.{ 0, 8, 112, 120, 128, 160 }, &.{ 0, 8, 112, 120, 128, 160 });
    support.checkLayout(SceneArea.Raw, &.{ 0, 8, 16, 24, 28, 40, 72 }, &.{ 0, 4, 8, 12, 16, 24, 56 });
    support.checkLayout(SceneFilter, &.{ 0, 8, 224, 232, 240, 272 }, &.{ 0, 8, 224, 232, 240, 272 });
    support.checkLayout(SceneBody, &.{ 0, 8, 56, 64, 72, 80, 88, 96, 112 }, &.{ 0, 4, 52, 56, 60, 72, 80, 88, 104 });
    support.checkLayout(SceneRoute.Raw, &.{ 0, 128, 136, 144, 152, 176 }, &.{ 0, 120, 124, 132, 136, 160 });
    support.checkLayout(SceneAnimation.Raw, &.{ 0, 8, 56, 64, 72, 104 }, &.{ 0, 8, 56, 64, 72, 104 });
    support.checkLayout(SceneGait, &.{ 0, 8, 80, 88, 96, 128 }, &.{ 0, 8, 80, 88, 96, 128 });
    support.checkLayout(SceneSeats.Raw, &.{ 0, 72, 80, 88, 120 }, &.{ 0, 56, 64, 72, 104 });
    support.checkLayout(SceneSlot, &.{ 0, 4, 8, 96, 104, 120 }, &.{ 0, 4, 8, 96, 104, 120 });
    support.checkLayout(SceneSchedule.Raw, &.{ 0, 8, 16, 20, 32, 64 }, &.{ 0, 4, 8, 12, 24, 56 });
    support.checkLayout(SceneGroup, &.{ 0, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 60, 72, 80, 84, 88, 92, 96, 100, 104, 108, 112, 176, 184, 200, 204, 208, 212, 224 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 56, 64, 68, 72, 76, 80, 84, 88, 92, 96, 104, 168, 176, 192, 196, 200, 204, 216 });
    support.checkLayout(SceneWalk, &.{ 0, 4, 8, 16, 24, 40 }, &.{ 0, 4, 8, 16, 24, 40 });
    support.checkLayout(SceneTimetable, &.{ 0, 4, 8, 16, 24, 40 }, &.{ 0, 4, 8, 16, 24, 40 });
    support.checkLayout(Suggestion, &.{ 0, 8, 16, 20, 32 }, &.{ 0, 4, 8, 12, 24 });
}
