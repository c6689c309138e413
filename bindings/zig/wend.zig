//! wend moves NPCs through 3D levels: level -> navgrid -> path -> route -> world -> positions and events.

// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

const std = @import("std");
pub const support = @import("support.zig");
pub const errorMessage = support.errorMessage;

// area.h: Areas and filters: what kind of ground is where, and what each kind costs an NPC to cross.
//
// Routes, schedules, entities and searches each take a filter. Without a filter, all ground costs the same.

/// A handle to an area of one world. Zero is null.
pub const Area = enum(u64) {
    none = 0,
    _,

    /// Adds an area. The tiles that it touches are rebaked, and routes that have a filter are planned anew. An NPC that
    /// is then in an area that its filter bans walks out.
    pub fn create(world: *World, def: AreaDef) Error!Area {
        var area: Area = undefined;
        try toError(c.wend_area_create(world, &def.toRaw(), &area, &support.last_error));
        return area;
    }

    /// Takes an area away. Its handle goes stale.
    pub fn destroy(area: Area, world: *World) Error!void {
        return toError(c.wend_area_destroy(world, area, &support.last_error));
    }
};

/// Kind 0 is the ground outside every area. The others mean what you like.
pub const area_kinds = 32;

/// In one world.
pub const max_areas = 16384;

/// Corners of one area's outline.
pub const max_area_points = 4096;

/// In one world.
pub const max_filters = 255;

/// The highest cost of a metre.
pub const max_cost = 1000;

/// The ground within an outline and between two heights. An area includes every cell that it touches.
pub const AreaDef = struct {
    /// The outline, convex or not. Y is ignored. The points are copied. At least 3.
    points: []const Vec3 = &.{},
    /// From 1 to 31. Where areas overlap, the highest kind applies. Default 1.
    kind: u32 = 1,
    /// The range of heights. By default it is unlimited.
    min_y: f32 = -16384,
    /// The range of heights. By default it is unlimited.
    max_y: f32 = 16384,

    pub fn toRaw(self: AreaDef) Raw {
        return .{
            .points = support.pointerTo(self.points),
            .point_count = @intCast(self.points.len),
            .kind = self.kind,
            .min_y = self.min_y,
            .max_y = self.max_y,
        };
    }

    pub const Raw = extern struct {
        points: ?[*]const Vec3 = null,
        point_count: u32 = 0,
        kind: u32 = 1,
        min_y: f32 = -16384,
        max_y: f32 = 16384,
        reserved: [6]u64 = @splat(0),

        pub fn toNative(self: Raw) AreaDef {
            return .{
                .points = support.sliceOf(self.points, self.point_count),
                .kind = self.kind,
                .min_y = self.min_y,
                .max_y = self.max_y,
            };
        }
    };
};

pub const FilterDef = extern struct {
    /// The cost of a metre in each kind of area, from 1 to max_cost. Default 1.
    costs: [32]f32 = @splat(1),
    /// The feet never enter these kinds.
    banned: [32]bool = @splat(false),
    /// The NPC waits at any shut door even where it could go round. Default false.
    wait_at_doors: bool = false,
    reserved: [6]u64 = @splat(0),
};

// audit.h: The audit checks wend's promise, that a body on a path is clear of every shape and on the ground, against
// the level's raw shapes.
//
// The audit has its own double-precision geometry and never reads a navgrid, so it cannot share a mistake with the
// bake. It is slow and thorough: use it in tests and tools.

pub const FaultKind = enum(u32) {
    /// The capsule overlaps a shape by more than 1 cm.
    overlap = 0,
    /// The feet are above their support.
    floating = 1,
    /// The feet are below their support.
    sunk = 2,
    /// The only surface at the feet is steeper than the body's slope.
    too_steep = 3,
    /// Nothing is within a step of the feet.
    no_ground = 4,
    _,

    /// A fault's kind in words: "overlap", "floating", "sunk", "too-steep" or "no-ground".
    pub fn name(kind: FaultKind) [:0]const u8 {
        return std.mem.span(c.wend_fault_kind_name(kind));
    }
};

/// The place on one segment where the body overlaps a shape most, or where it is furthest from being grounded.
pub const Fault = extern struct {
    kind: FaultKind = .overlap,
    /// The index of the polyline's point at which the segment starts.
    segment: u32 = 0,
    /// The feet.
    position: Vec3 = .{},
    /// Metres of overlap, or from the feet to the support; degrees if too steep; else 0.
    amount: f32 = 0,
    /// The shape at fault, or 0 where there is none.
    id: u32 = 0,
    reserved: [3]u32 = @splat(0),
};

/// Checks that a body whose feet follow a polyline is clear and grounded all the way. A polyline of one point checks
/// that place. Sets `fault_count` to the number of faults, at most two a segment, and writes the first `faults.len` of
/// them.
pub fn auditPolyline(level: *const Level, body: Body, points: []const Vec3, faults: []Fault) Error!u32 {
    var fault_count: u32 = undefined;
    try toError(c.wend_audit_polyline(level, &body, points.ptr, @intCast(points.len), faults.ptr, @intCast(faults.len), &fault_count, &support.last_error));
    return fault_count;
}

/// As auditPolyline, for the quadratic Bézier curve that a leg with an acceleration follows. For a Leg that lasts `t`
/// seconds, `control` is `end - velocity * t / 2`. The curve is checked as chords that are within 0.5 mm of it, and a
/// fault's `segment` is that of its chord.
pub fn auditCurve(level: *const Level, body: Body, from: Vec3, control: Vec3, to: Vec3, faults: []Fault) Error!u32 {
    var fault_count: u32 = undefined;
    try toError(c.wend_audit_curve(level, &body, from, control, to, faults.ptr, @intCast(faults.len), &fault_count, &support.last_error));
    return fault_count;
}

// avoid.h: Avoidance. NPCs with .avoid steer round one another, and round every entity that has neither WAYPOINTS nor
// NOCLIP: the players. They also steer round an entity that has .avoid without WAYPOINTS.
//
// Such an NPC follows the legs of its route until another entity is in its way. It then steers, constrained to the
// navgrid so that it is still clear and grounded, and returns to its legs once the way is free. An NPC that stands
// steps aside, and then returns to its place. NPCs take turns on links.
//
// An NPC never passes through a player. If players plug its way it takes another, or else stands still and reports
// .blocked until the way opens. It passes through another NPC only in a deadlock, and reports .squeezed. NPCs do not
// avoid in a step longer than 0.25 s. See also Entity.setPriority.

/// Points of interest in one world.
pub const max_interests = 4096;

// base.h: What every other header uses: vectors, errors, time, and the hooks for memory and threads.
//
// Y is up, lengths are metres, and an entity's position is its feet.
//
// What later releases keep, and what they may change:
//
// - A struct with a `reserved` member can gain fields there, and zero will keep today's behaviour. Start such a struct
// from its `_default()` function, or from zero where it has none. A call that returns a status refuses a struct whose
//   `reserved` is not zero. The other structs are plain values and never grow.
// - Enums, which are all 32 bits, may gain values, so give a switch a default. Masks may gain bits. Limits may rise. -
// Messages may be reworded, and paths, bakes and hashes may come out differently. Within one release the same calls
// give the same bits.
//
// Definitions (the `_def` structs) are copied, but a hook's context must outlive the object that the hook is given to.
// A hook must not call into the object that called it. Text is UTF-8. Two handles are the same if their ids are, and
// wend may not notice that a handle is from another world. A creation that fails gives a null object or handle.

/// The version of these headers.
pub const version_major = 1;

pub const version_minor = 1;

pub const version_patch = 0;

/// Chosen so that a frame at any usual rate is a whole number of ticks.
pub const ticks_per_second = 705600000;

/// The library's version, as "major.minor.patch".
pub fn version() [:0]const u8 {
    return std.mem.span(c.wend_version());
}

/// A point or a direction: three packed floats, laid out like raylib's Vector3 and cglm's vec3.
pub const Vec3 = extern struct {
    x: f32 = 0,
    y: f32 = 0,
    z: f32 = 0,
};

/// An axis-aligned box.
pub const Bounds = extern struct {
    min: Vec3 = .{},
    max: Vec3 = .{},
};

/// Metres from the origin, along each axis.
pub const max_coordinate = 16384;

/// Bytes of an error's message, its terminator included.
pub const error_capacity = 992;

/// Simulated time, in units of 1 / ticks_per_second seconds.
pub const Ticks = i64;

/// Seconds as the nearest tick. NaN gives 0, and the result is clamped to a century either side of 0.
pub fn ticksFromSeconds(seconds: f64) Ticks {
    return c.wend_ticks_from_seconds(seconds);
}

/// Ticks as seconds.
pub fn ticksToSeconds(ticks: Ticks) f64 {
    return c.wend_ticks_to_seconds(ticks);
}

/// How a call ended. A call that fails leaves its object as it was.
pub const Status = enum(u32) {
    ok = 0,
    /// An argument, or the data behind it, makes no sense.
    invalid = 1,
    /// The allocator returned null.
    memory = 2,
    /// The input is past a stated limit.
    limit = 3,
    /// The handle is null, or what it named has been destroyed.
    handle = 4,
    /// A stop is off the navgrid, or cannot be reached.
    no_path = 5,
    /// A file cannot be read or written.
    file = 6,
    /// A progress hook asked to stop.
    cancelled = 7,
    /// Stored data is of a format that this release does not read.
    version = 8,
    /// A snapshot is of another level, body or scene.
    mismatch = 9,
    /// A body does not fit where its entity stands.
    no_room = 10,
    /// The call needs a sector that the world does not hold yet. See sector.h.
    absent = 11,
    _,
};

/// Why a call failed. `errorMessage` says more.
pub const Error = error{
    /// An argument, or the data behind it, makes no sense.
    Invalid,
    /// The allocator returned null.
    OutOfMemory,
    /// The input is past a stated limit.
    Limit,
    /// The handle is null, or what it named has been destroyed.
    Handle,
    /// A stop is off the navgrid, or cannot be reached.
    NoPath,
    /// A file cannot be read or written.
    File,
    /// A progress hook asked to stop.
    Cancelled,
    /// Stored data is of a format that this release does not read.
    Version,
    /// A snapshot is of another level, body or scene.
    Mismatch,
    /// A body does not fit where its entity stands.
    NoRoom,
    /// The call needs a sector that the world does not hold yet. See sector.h.
    Absent,
};

pub fn toError(status: Status) Error!void {
    return switch (status) {
        .ok => {},
        .invalid => error.Invalid,
        .memory => error.OutOfMemory,
        .limit => error.Limit,
        .handle => error.Handle,
        .no_path => error.NoPath,
        .file => error.File,
        .cancelled => error.Cancelled,
        .version => error.Version,
        .mismatch => error.Mismatch,
        .no_room => error.NoRoom,
        .absent => error.Absent,
        _ => error.Invalid,
    };
}

/// Why a call failed. Every `Diagnostic*` parameter may be null, and is written only on failure.
pub const Diagnostic = extern struct {
    status: Status,
    /// UTF-8, for people.
    message: [991:0]u8,
    /// With error.Absent, the sector that is wanted.
    sector: u32,
    reserved: [6]u32 = @splat(0),
};

/// Where an object gets its memory. All zero means malloc and free. A bake calls it from the job hook's threads.
pub const RawAllocator = extern struct {
    /// Returns `size` bytes (never 0) aligned to 16, or null.
    allocate: ?*const fn (size: usize, context: ?*anyopaque) callconv(.c) ?*anyopaque = null,
    /// Frees a block (never null), with the size that it was allocated with.
    release: ?*const fn (block: ?*anyopaque, size: usize, context: ?*anyopaque) callconv(.c) void = null,
    context: ?*anyopaque = null,
    reserved: [2]u64 = @splat(0),
};

/// One piece of parallel work.
pub const Task = *const fn (index: u32, data: ?*anyopaque) callconv(.c) void;

/// The engine's threads. All zero means the calling thread alone. Results never depend on the threads.
pub const Jobs = extern struct {
    /// Calls `task(i, data)` once for each i below `count`, on any threads, and returns when all have ended. If several
    /// threads make bulk reads of one world, each of those threads calls this hook.
    run: ?*const fn (task: Task, data: ?*anyopaque, count: u32, context: ?*anyopaque) callconv(.c) void = null,
    context: ?*anyopaque = null,
    /// How many tasks are worth running at once. `count` never exceeds it.
    thread_count: u32 = 0,
    reserved: [5]u32 = @splat(0),
};

// behaviour.h: Behaviours: a behaviour takes an NPC off its route for a time. The NPC remembers where it left the
// route, and afterwards returns there by a planned path.
//
// Chasing, fleeing and following need WAYPOINTS and a navgrid, and the NPC stays on that navgrid. Each of the three
// replaces the others, and is ended by a new route, schedule, stop or wander. Giving the same behaviour again only
// changes its settings, so it may be done every frame. A skip leaves these NPCs where they are.

pub const ChaseDef = extern struct {
    /// Null means `point`.
    target: Entity = .none,
    point: Vec3 = .{},
    /// Metres a second. 0, the default, means the entity's own.
    speed: f32 = 0,
    /// Metres from the target at which the NPC stops and reports .reached. Default 1.
    distance: f32 = 1,
    /// Metres from the target at which the NPC reports .lost and returns to its route. 0, the default, means never.
    give_up: f32 = 0,
    /// The NPC returns to its route as soon as it has reached the target. Default false.
    once: bool = false,
    reserved: [4]u64 = @splat(0),
    /// The place that `leash` is measured from. It is ignored without a leash.
    home: Vec3 = .{},
    /// Metres from `home` beyond which the NPC reports .lost and returns to its route. An NPC without a route walks to
    /// `home`. 0, the default, means no leash.
    leash: f32 = 0,
};

pub const FleeDef = extern struct {
    /// Null means `point`.
    target: Entity = .none,
    point: Vec3 = .{},
    /// Metres a second. 0, the default, means the entity's own.
    speed: f32 = 0,
    /// Metres from the target at which the NPC is safe, stops, and reports .reached. Default 10.
    distance: f32 = 10,
    /// The NPC returns to its route as soon as it is safe. Default false: it keeps its distance.
    once: bool = false,
    reserved: [6]u64 = @splat(0),
};

pub const FollowDef = extern struct {
    leader: Entity = .none,
    /// Metres back along the way that the leader came, from 0 to 100. Default 1.5.
    behind: f32 = 1.5,
    /// Metres to the leader's right, up to 100; negative is left. Default 0.
    right: f32 = 0,
    /// The follower's top speed, in metres a second. 0, the default, is 1.5 times its own speed.
    speed: f32 = 0,
    reserved: [6]u64 = @splat(0),
};

// body.h: The size and the abilities of an NPC or a player.

/// A body collides as an upright capsule of its radius, whose axis runs from `step + radius` to `max(step + radius,
/// height - radius)` above the feet. The body steps onto anything lower than `step`.
pub const Body = extern struct {
    /// Metres, from 0.01 to 50. Default 0.3.
    radius: f32 = 0.3,
    /// Metres, up to 200. Default 1.8.
    height: f32 = 1.8,
    /// The highest riser that it climbs, in metres. Default 0.4.
    step: f32 = 0.4,
    /// The steepest ground that it stands on, in degrees, up to 85. Default 45.
    slope: f32 = 45,
    /// How far the feet may be from the ground, in metres, from 0.001. Default 0.05.
    ground_tolerance: f32 = 0.05,
    /// The steepest pitch of stairs that it climbs, in degrees, up to 85. 0, the default, means `slope`.
    stair_slope: f32 = 0,
    /// The height of a ledge that it may step off, in metres, up to 200. 0, the default, means none.
    drop: f32 = 0,
    reserved: [5]u32 = @splat(0),

    /// Refuses a body that is out of range, or whose capsule could touch its steepest slope. The message then gives the
    /// step that it needs.
    pub fn check(body: Body) Error!void {
        return toError(c.wend_body_check(&body, &support.last_error));
    }
};

// debug.h: Debug drawing: lines, spheres and triangles for any renderer, in batches.
//
// Levels, navgrids and routes seldom change, so draw them once into a buffer of your own and keep it. Only entities
// need drawing every frame. Each call costs in proportion to what is in the culling box, and allocates nothing.

/// sRGB with straight alpha, laid out like raylib's Color.
pub const Color = extern struct {
    r: u8 = 0,
    g: u8 = 0,
    b: u8 = 0,
    a: u8 = 0,
};

pub const DebugLine = extern struct {
    a: Vec3,
    b: Vec3,
    color: Color,
};

pub const DebugSphere = extern struct {
    center: Vec3,
    /// Metres.
    radius: f32,
    color: Color,
};

pub const DebugTriangle = extern struct {
    /// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
    a: Vec3,
    /// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
    b: Vec3,
    /// Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
    c: Vec3,
    color: Color,
    /// The shape's id, the connected part's number on a navgrid, or an area's kind.
    id: u32,
};

/// What to draw.
pub const DebugLayers = packed struct(u32) {
    /// Level: grey lines.
    shape_edges: bool = false,
    /// Level: grey triangles.
    shape_faces: bool = false,
    /// Navgrid: lines where it ends, coloured by connected part.
    navgrid_edges: bool = false,
    /// Navgrid: see-through triangles, coloured by connected part.
    navgrid_faces: bool = false,
    /// Routes and paths: small yellow spheres, and larger orange ones at stops.
    waypoints: bool = false,
    /// Routes and paths: blue lines, or magenta where unproven or barred.
    legs: bool = false,
    /// Entities: green wireframe capsules.
    bodies: bool = false,
    /// Entities: white arrows.
    facing: bool = false,
    /// Audit faults: the body in red, on a red sphere.
    faults: bool = false,
    /// Changes: a shut door's brown triangles, and an open one's green lines.
    doors: bool = false,
    /// Changes: tan triangles.
    obstacles: bool = false,
    /// Changes: cyan lines with an arrow, or red where no body can use the link.
    links: bool = false,
    /// Changes: see-through triangles on the first navgrid, coloured by kind.
    areas: bool = false,
    reserved: u19 = 0,
};

/// Your renderer. Each hook is called with some hundreds of items at a time, which are valid only during the call.
/// Leave a hook null to skip that kind of item.
pub const DebugDraw = extern struct {
    lines: ?*const fn (lines: [*]const DebugLine, count: u32, context: ?*anyopaque) callconv(.c) void = null,
    spheres: ?*const fn (spheres: [*]const DebugSphere, count: u32, context: ?*anyopaque) callconv(.c) void = null,
    triangles: ?*const fn (triangles: [*]const DebugTriangle, count: u32, context: ?*anyopaque) callconv(.c) void = null,
    context: ?*anyopaque = null,
    /// What lies wholly outside this box is left out. Default everywhere.
    cull: Bounds = .{ .min = .{ .x = -65536, .y = -65536, .z = -65536 }, .max = .{ .x = 65536, .y = 65536, .z = 65536 } },
    /// Default all but .shape_faces.
    layers: DebugLayers = .{ .shape_edges = true, .navgrid_edges = true, .navgrid_faces = true, .waypoints = true, .legs = true, .bodies = true, .facing = true, .faults = true, .doors = true, .obstacles = true, .links = true, .areas = true },
    /// Metres by which navgrids and legs are raised off the ground. Default 0.05.
    lift: f32 = 0.05,
    reserved: [8]u64 = @splat(0),

    /// Draws a built level's shapes.
    pub fn level(draw: DebugDraw, level_: *const Level) void {
        return c.wend_debug_draw_level(&draw, level_);
    }

    /// Draws a navgrid's walkable ground.
    pub fn navgrid(draw: DebugDraw, navgrid_: *const Navgrid) void {
        return c.wend_debug_draw_navgrid(&draw, navgrid_);
    }

    /// Draws a search's answer.
    pub fn path(draw: DebugDraw, path_: Path) void {
        return c.wend_debug_draw_path(&draw, &path_.toRaw());
    }

    /// Draws one route. A stale handle draws nothing.
    pub fn route(draw: DebugDraw, world: *const World, route_: Route) void {
        return c.wend_debug_draw_route(&draw, world, route_);
    }

    /// Draws every route, and the places of schedules. The drawing stays correct until `routes_version` changes (see
    /// WorldInfo).
    pub fn routes(draw: DebugDraw, world: *const World) void {
        return c.wend_debug_draw_routes(&draw, world);
    }

    /// Draws the doors, obstacles, links and areas. The drawing stays correct until `changes_version` changes (see
    /// WorldInfo).
    pub fn changes(draw: DebugDraw, world: *const World) void {
        return c.wend_debug_draw_changes(&draw, world);
    }

    /// Draws one entity, and the way that it takes to its route if it is not on it yet.
    pub fn entity(draw: DebugDraw, world: *const World, entity_: Entity) void {
        return c.wend_debug_draw_entity(&draw, world, entity_);
    }

    /// Draws every entity's body and facing. An entity outside the culling box costs no more than reading its position.
    pub fn entities(draw: DebugDraw, world: *const World) void {
        return c.wend_debug_draw_entities(&draw, world);
    }

    /// Draws what the audit found for a body.
    pub fn faults(draw: DebugDraw, body: Body, faults_: []const Fault) void {
        return c.wend_debug_draw_faults(&draw, &body, faults_.ptr, @intCast(faults_.len));
    }
};

// door.h: Doors: shapes that open and shut at once and without a rebake, for paths and for collision.
//
// An open door has no shape. A shut door is a wall, and paths never use it as ground. Routes are planned as if every
// door were open. An NPC whose path a shut door bars goes round and reports .rerouted, or else walks up to the door,
// waits, and reports .blocked.
//
// A shut door may open for some NPCs. Such an NPC halts before it for `open_time`, walks through, and the door shuts
// behind the last one. To every other NPC it is a wall all the while, but a player may slip through.

/// A handle to a door of one world. Zero is null.
pub const Door = enum(u64) {
    none = 0,
    _,

    /// Adds a door to a world that has a level. The tiles that it touches are rebaked once, as for an obstacle.
    pub fn create(world: *World, def: DoorDef) Error!Door {
        var door: Door = undefined;
        try toError(c.wend_door_create(world, &def.toRaw(), &door, &support.last_error));
        return door;
    }

    /// Takes a door away. Its handle goes stale.
    pub fn destroy(door: Door, world: *World) Error!void {
        return toError(c.wend_door_destroy(world, door, &support.last_error));
    }

    /// Opens or shuts a door. A door shuts even on an entity in the doorway, which is moved aside at once, as by an
    /// obstacle.
    pub fn setOpen(door: Door, world: *World, open: bool) Error!void {
        return toError(c.wend_door_set_open(world, door, open, &support.last_error));
    }

    /// Describes a door.
    pub fn getInfo(door: Door, world: *const World) Error!DoorInfo {
        var info: DoorInfo = undefined;
        try toError(c.wend_door_get_info(world, door, &info, &support.last_error));
        return info;
    }
};

pub const DoorDef = struct {
    /// Optional. It is copied.
    name: ?[*:0]const u8 = null,
    /// The door's shapes, placed as they are while it is shut.
    shapes: Shapes = .{},
    /// Default true.
    open: bool = true,
    /// NPCs wait for it even where they could go round. Default false. See also FilterDef.
    wait: bool = false,
    /// The filters of the NPCs that open the door while it is shut. They are copied. A null filter among them stands
    /// for the NPCs that have none.
    opens_for: []const Filter = &.{},
    /// Every NPC opens the door, with any filter or none.
    opens_for_all: bool = false,
    /// Seconds, up to 60, that an NPC takes to open the door. A search counts them as a walk at 1.4 m/s. Default 0.5.
    open_time: f32 = 0.5,

    pub fn toRaw(self: DoorDef) Raw {
        return .{
            .name = self.name,
            .shapes = self.shapes.toRaw(),
            .open = self.open,
            .wait = self.wait,
            .opens_for = support.pointerTo(self.opens_for),
            .opens_for_count = @intCast(self.opens_for.len),
            .opens_for_all = self.opens_for_all,
            .open_time = self.open_time,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        shapes: Shapes.Raw,
        open: bool = true,
        wait: bool = false,
        opens_for: ?[*]const Filter = null,
        opens_for_count: u32 = 0,
        opens_for_all: bool = false,
        open_time: f32 = 0.5,
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) DoorDef {
            return .{
                .name = self.name,
                .shapes = self.shapes.toNative(),
                .open = self.open,
                .wait = self.wait,
                .opens_for = support.sliceOf(self.opens_for, self.opens_for_count),
                .opens_for_all = self.opens_for_all,
                .open_time = self.open_time,
            };
        }
    };
};

pub const DoorInfo = extern struct {
    /// Never null. Valid until the door is destroyed, or the world restored.
    name: [*:0]const u8,
    bounds: Bounds,
    /// It was opened with Door.setOpen, or created so.
    open: bool,
    wait: bool,
    /// How far open to draw it, from 0 to 1. It takes `open_time` to swing for an NPC, and to swing back.
    swing: f64,
    /// An NPC holds the door open, so nothing collides with it.
    held: bool,
    reserved: [2]u64 = @splat(0),
};

// edit.h: Editing the baked level while a world runs. The level itself stays as it is, and other worlds see no change.
//
// Shapes go and come back as an obstacle does: see obstacle.h. To add ground, add an obstacle.

// entity.h: Entities: players and NPCs, one at a time. For all of them at once see read.h.
//
// An entity that needs a planned path joins the search queue. Each step serves that queue first, within the world's
// `work_budget`: pursuits, then errands, then wanders. The entity stands still until its path is found, and is not
// delayed if that is in the next step. A straight walk is planned at once.

/// A handle to an entity of one world. Zero is null.
pub const Entity = enum(u64) {
    none = 0,
    _,

    /// Gives an entity a velocity, in metres a second, on top of any other push. The entity leaves its route and moves
    /// with collision, even if it is paused, until walls and the world's `friction` have brought it to rest. A seated
    /// NPC takes no notice.
    pub fn push(entity: Entity, world: *World, velocity: Vec3) Error!void {
        return toError(c.wend_entity_push(world, entity, velocity, &support.last_error));
    }

    /// Makes an NPC go after a target. A target that is within `distance` and in sight is reached, whatever it stands
    /// on. Where there is no path, the NPC waits at the nearest place on its own side, and reports .blocked once. If
    /// the target is destroyed, the NPC reports .lost and returns to its route.
    ///
    /// An NPC that is far from its target looks at it less often. Where 128 or more have the same target, or the very
    /// same point, they share one search.
    pub fn chase(entity: Entity, world: *World, def: ChaseDef) Error!void {
        return toError(c.wend_entity_chase(world, entity, &def, &support.last_error));
    }

    /// Makes an NPC keep away from a target. A cornered NPC reports .blocked. If the target is destroyed, the NPC
    /// reports .lost and returns to its route.
    pub fn flee(entity: Entity, world: *World, def: FleeDef) Error!void {
        return toError(c.wend_entity_flee(world, entity, &def, &support.last_error));
    }

    /// Makes an NPC keep a place in a formation, which narrows to a single file where there is no room. If the leader
    /// is destroyed, the foremost follower takes over its route, schedule or stop, and becomes the leader of the rest.
    /// Each follower then reports .lost, with the new leader in `other`.
    pub fn follow(entity: Entity, world: *World, def: FollowDef) Error!void {
        return toError(c.wend_entity_follow(world, entity, &def, &support.last_error));
    }

    /// Ends an entity's chasing, fleeing, following or investigating, if any. The entity goes back to where it left its
    /// route.
    pub fn goBack(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_return(world, entity, &support.last_error));
    }

    /// Adds an entity. An entity that would start inside a wall, a door or an obstacle starts at the nearest free place
    /// instead, and reports .displaced, or .trapped if there is none. That does not apply to an entity with NOCLIP that
    /// moves by its velocity or follows a plain polyline.
    pub fn create(world: *World, def: EntityDef) Error!Entity {
        var entity: Entity = undefined;
        try toError(c.wend_entity_create(world, &def, &entity, &support.last_error));
        return entity;
    }

    /// Removes an entity. Its handle goes stale.
    pub fn destroy(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_destroy(world, entity, &support.last_error));
    }

    /// Whether a handle names a living entity.
    pub fn isValid(entity: Entity, world: *const World) bool {
        return c.wend_entity_is_valid(world, entity);
    }

    /// Reads all of an entity's state.
    pub fn getState(entity: Entity, world: *const World) Error!EntityState {
        var state: EntityState = undefined;
        try toError(c.wend_entity_get_state(world, entity, &state, &support.last_error));
        return state;
    }

    /// An entity's feet, with the same bits as the bulk read. A stale handle gives the origin.
    pub fn getPosition(entity: Entity, world: *const World) Vec3 {
        return c.wend_entity_get_position(world, entity);
    }

    /// An entity's `user` value. A stale handle gives 0.
    pub fn getUser(entity: Entity, world: *const World) u64 {
        return c.wend_entity_get_user(world, entity);
    }

    /// Changes an entity's `user` value.
    pub fn setUser(entity: Entity, world: *World, user: u64) Error!void {
        return toError(c.wend_entity_set_user(world, entity, user, &support.last_error));
    }

    /// The metres that an entity has walked, as in World.readDistances. A stale handle gives 0.
    pub fn getDistance(entity: Entity, world: *const World) f64 {
        return c.wend_entity_get_distance(world, entity);
    }

    /// The solid entity that a player touched in the last step, or null.
    pub fn getContact(entity: Entity, world: *const World) Entity {
        return c.wend_entity_get_contact(world, entity);
    }

    /// Switches systems on and off. The entity stays where it is. An entity that loses WAYPOINTS stops until it is
    /// given a velocity, and remembers its place on its route. An entity that regains WAYPOINTS, or regains NOCLIP
    /// while it has WAYPOINTS, returns to that place by a planned path. If it stands off the navgrid, it first walks
    /// back to the navgrid with collision. An entity that had NOCLIP alone and is inside a shape is moved aside, as in
    /// Entity.create.
    pub fn setFlags(entity: Entity, world: *World, flags: Flags) Error!void {
        return toError(c.wend_entity_set_flags(world, entity, flags, &support.last_error));
    }

    /// Changes an entity's own body, as for a crouch. If a shape would be in the way of the new body, it gives
    /// error.NoRoom.
    pub fn setBody(entity: Entity, world: *World, body: Body) Error!void {
        return toError(c.wend_entity_set_body(world, entity, &body, &support.last_error));
    }

    /// Gives an entity another gait, or none. It goes on to the same stop.
    pub fn setGait(entity: Entity, world: *World, gait: Gait) Error!void {
        return toError(c.wend_entity_set_gait(world, entity, gait, &support.last_error));
    }

    /// Returns how many tight turns an entity's route or schedule has, and writes the first `out.len`.
    pub fn findTightTurns(entity: Entity, world: *const World, out: []TightTurn) u32 {
        return c.wend_entity_find_tight_turns(world, entity, out.ptr, @intCast(out.len));
    }

    /// Changes the speed along a route, from now on. Below 1 mm a second the entity stands still. An NPC with a gait
    /// eases to the new speed. If that is higher than its legs were shaped for, or much lower, they are shaped again.
    pub fn setSpeed(entity: Entity, world: *World, speed: f32) Error!void {
        return toError(c.wend_entity_set_speed(world, entity, speed, &support.last_error));
    }

    /// Sets the velocity of an entity without WAYPOINTS, in metres a second. Without NOCLIP, gravity controls the
    /// vertical speed, and an upward value is a jump.
    pub fn setVelocity(entity: Entity, world: *World, velocity: Vec3) Error!void {
        return toError(c.wend_entity_set_velocity(world, entity, velocity, &support.last_error));
    }

    /// Sets the vertical speed of a player that is in the air, in metres a second, up or down. Use it to cut a jump
    /// short, or to dive. On the ground, an upward speed is a jump and a downward speed does nothing.
    pub fn setVerticalSpeed(entity: Entity, world: *World, speed: f32) Error!void {
        return toError(c.wend_entity_set_vertical_speed(world, entity, speed, &support.last_error));
    }

    /// Sends an entity from where it stands, by a planned path, to a stop of a route. A null route takes its route
    /// away.
    pub fn setRoute(entity: Entity, world: *World, route: Route, stop: u32) Error!void {
        return toError(c.wend_entity_set_route(world, entity, route, stop, &support.last_error));
    }

    /// Sends an entity from where it stands, by a planned path, to the present slot of a schedule.
    pub fn setSchedule(entity: Entity, world: *World, schedule: Schedule) Error!void {
        return toError(c.wend_entity_set_schedule(world, entity, schedule, &support.last_error));
    }

    /// Sets the filter, or none, for an entity's later Entity.goTo orders, wandering and behaviours.
    pub fn setFilter(entity: Entity, world: *World, filter: Filter) Error!void {
        return toError(c.wend_entity_set_filter(world, entity, filter, &support.last_error));
    }

    /// Sets an entity's right of way in avoidance, from 0, the default, to max_priority. An NPC keeps its line among
    /// NPCs of lower priority, which get out of its way. While it stands, it gives way to no entity of lower priority.
    /// In the search queue, each point of priority counts for its later requests as having waited for 10 s.
    pub fn setPriority(entity: Entity, world: *World, priority: u32) Error!void {
        return toError(c.wend_entity_set_priority(world, entity, priority, &support.last_error));
    }

    /// Chooses what an entity reports from now on.
    pub fn setEvents(entity: Entity, world: *World, events: EventKinds) Error!void {
        return toError(c.wend_entity_set_events(world, entity, events, &support.last_error));
    }

    /// Plays an animation, or none, from `offset` seconds into it.
    pub fn setAnimation(entity: Entity, world: *World, animation: Animation, offset: f32) Error!void {
        return toError(c.wend_entity_set_animation(world, entity, animation, offset, &support.last_error));
    }

    /// Sets what plays while the entity stands still, or none.
    pub fn setIdleAnimation(entity: Entity, world: *World, animation: Animation) Error!void {
        return toError(c.wend_entity_set_idle_animation(world, entity, animation, &support.last_error));
    }

    /// Reads an entity's present leg. It works with the feed off.
    pub fn getLeg(entity: Entity, world: *const World) Error!Leg {
        var leg: Leg = undefined;
        try toError(c.wend_entity_get_leg(world, entity, &leg, &support.last_error));
        return leg;
    }

    /// Replaces an entity's route or schedule with one stop, to which it walks if it has WAYPOINTS. A stop that is more
    /// than 1 m from walkable ground gives error.NoPath. In a world without a navgrid it walks straight there. For a
    /// goal that moves, Entity.chase is smoother and cheaper. A straight walk is planned within the call, unless memory
    /// runs out; any other joins the search queue.
    pub fn goTo(entity: Entity, world: *World, stop: Stop) Error!void {
        return toError(c.wend_entity_go_to(world, entity, &stop, &support.last_error));
    }

    /// Like Entity.goTo, but where there is no path to the stop the entity goes as near as it can, and arrives there.
    /// The stop may be anywhere, such as on a roof, inside a wall or behind a shut door. This suits a player's click.
    pub fn goNear(entity: Entity, world: *World, stop: Stop) Error!void {
        return toError(c.wend_entity_go_near(world, entity, &stop, &support.last_error));
    }

    /// Replaces an entity's route or schedule with one random stop after another, until it is given something else. It
    /// keeps only stops that it can reach by a walk that stays within 1.25 times `radius` of the centre.
    pub fn wander(entity: Entity, world: *World, def: WanderDef) Error!void {
        return toError(c.wend_entity_wander(world, entity, &def, &support.last_error));
    }

    /// A temporary order: the NPC goes to look at a place, and reports .reached. It keeps its route or schedule, which
    /// Entity.goBack resumes. An NPC without either returns to where it stood. The order needs WAYPOINTS and a navgrid.
    /// It replaces a behaviour, and any other order or behaviour replaces it.
    pub fn investigate(entity: Entity, world: *World, def: InvestigateDef) Error!void {
        return toError(c.wend_entity_investigate(world, entity, &def, &support.last_error));
    }

    /// Turns an entity to a horizontal direction, at its rate of turn or `at_once`. It keeps that facing until it
    /// moves.
    pub fn setFacing(entity: Entity, world: *World, facing: Vec3, at_once: bool) Error!void {
        return toError(c.wend_entity_set_facing(world, entity, facing, at_once, &support.last_error));
    }

    /// Has an entity face a point, whichever way it moves, until Entity.lookAway. A look that begins during a pause
    /// also ends with the pause, so a pause, a look and a resume make a conversation.
    pub fn lookAtPoint(entity: Entity, world: *World, point: Vec3) Error!void {
        return toError(c.wend_entity_look_at_point(world, entity, point, &support.last_error));
    }

    /// As Entity.lookAtPoint, for a target that may move. The look also ends when the target is destroyed.
    pub fn lookAt(entity: Entity, world: *World, target: Entity) Error!void {
        return toError(c.wend_entity_look_at(world, entity, target, &support.last_error));
    }

    /// Ends an entity's look, if any. It turns back to the facing that it would have had.
    pub fn lookAway(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_look_away(world, entity, &support.last_error));
    }

    /// Stops an entity where it is, or as soon as its gait allows, and pauses any wait at a stop. Orders that it is
    /// given meanwhile take effect when it resumes. With .avoid it still steps aside for others, and then returns.
    pub fn pause(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_pause(world, entity, &support.last_error));
    }

    /// Lets a paused entity go on. On a schedule it may now be late.
    pub fn unpause(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_resume(world, entity, &support.last_error));
    }

    /// Turns an entity back to the stop that it came from, and on through its route in the other order. The route must
    /// have no hours. The first time that an entity reverses on a route, the route is planned backward. That gives
    /// error.NoPath if an obstacle or a one-way link leaves no backward path. The call plans only as much as
    /// `work_budget` allows, unless the route uses a link. The next steps plan the rest, and there an NPC that has no
    /// path reports .blocked.
    pub fn reverse(entity: Entity, world: *World) Error!void {
        return toError(c.wend_entity_reverse(world, entity, &support.last_error));
    }

    /// Puts an entity somewhere else at once. With WAYPOINTS it returns from there to its route, by a planned path. An
    /// entity that would be inside a shape is moved aside, as in Entity.create.
    pub fn teleport(entity: Entity, world: *World, position: Vec3) Error!void {
        return toError(c.wend_entity_teleport(world, entity, position, &support.last_error));
    }

    /// Where World.skip would leave an entity at a time that is not in the past. An entity that waits for a search, or
    /// is steering to avoid another, is predicted to stay where it is. Routes are taken as they are now, without any
    /// pending mending.
    pub fn predict(entity: Entity, world: *const World, time: Ticks) Error!Vec3 {
        var position: Vec3 = .{};
        try toError(c.wend_entity_predict(world, entity, time, &position, &support.last_error));
        return position;
    }

    /// Whether a target is within an observer's range and cone, with no shape between the observer's eyes and the
    /// target's head or its middle. Shut doors and obstacles hide, and other entities do not. A stale handle sees
    /// nothing, and is not seen.
    pub fn sees(observer: Entity, world: *const World, target: Entity, sight: SightDef) bool {
        return c.wend_entity_sees(world, observer, target, &sight);
    }

    /// Returns how many entities an observer sees, and writes some as World.overlapCapsule does.
    pub fn findSeen(observer: Entity, world: *const World, sight: SightDef, selection: Selection, out: []Entity) u32 {
        return c.wend_entity_find_seen(world, observer, &sight, &selection, out.ptr, @intCast(out.len));
    }

    /// Returns the bytes that one entity takes as a .went, and writes them if they fit in `buffer.len`. 0 for a stale
    /// handle. They hold its body, flags, speed, gait, filter, animations, place and pause, and its orders: its route
    /// or schedule, its goal, its wandering, or its chase, flight or following. They hold no look or investigation, and
    /// no seat that it has taken.
    pub fn save(entity: Entity, world: *const World, buffer: []u8) usize {
        return c.wend_entity_export(world, entity, buffer.ptr, buffer.len);
    }

    /// As `save`, into bytes that the caller must free.
    pub fn saveAlloc(entity: Entity, world: *const World, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, save(entity, world, &.{}));
        _ = save(entity, world, data);
        return data;
    }

    /// Creates an entity from a .went of any world. It goes on to the same stop, by a planned path. If it was waiting
    /// there, it arrives again and waits in full. A stop keeps its seats if this world has seats in the same place.
    ///
    /// It uses the world's own gaits, filters, animations, routes and schedules where they are identical, and adds the
    /// rest. Of several identical filters it takes the one with the same handle, so create the filters that doors open
    /// for in the same order in each world. A call that fails creates no entity, but may have added those.
    pub fn load(world: *World, data: []const u8, def: ImportDef) Error!Imported {
        var imported: Imported = undefined;
        try toError(c.wend_entity_import(world, data.ptr, data.len, &def, &imported, &support.last_error));
        return imported;
    }
};

/// The systems that an entity opts into.
///
///     none                  moves by its velocity, through move-and-slide: the player
///     WAYPOINTS             steers along its route, through move-and-slide
///     NOCLIP                moves by its velocity, with no tests
///     WAYPOINTS | NOCLIP    follows its route by the clock: the fast path
pub const Flags = packed struct(u32) {
    sprite: bool = false,
    waypoints: bool = false,
    noclip: bool = false,
    /// With WAYPOINTS the entity steers round others; without, they steer round it. See avoid.h.
    avoid: bool = false,
    /// Players slide round the entity, and it nudges them aside. Players have neither WAYPOINTS nor NOCLIP.
    solid: bool = false,
    /// The entity counts the distance that it walks. See World.readDistances.
    odometer: bool = false,
    reserved: u26 = 0,
};

/// What an entity can report. Events at the same stop and time come in this order. See event.h.
pub const EventKind = enum(u32) {
    arrived = 1,
    named = 2,
    lap = 4,
    schedule = 8,
    departed = 16,
    finished = 32,
    blocked = 64,
    rerouted = 128,
    displaced = 256,
    trapped = 512,
    link_left = 1024,
    link_entered = 2048,
    reached = 4096,
    lost = 8192,
    squeezed = 16384,
    door_opening = 32768,
    door_shutting = 65536,
    touched = 131072,
    queued = 262144,
    passed_on = 524288,
    _,

    /// A kind in words: "arrived", "named", "lap", "schedule", "departed", "finished", "blocked", "rerouted",
    /// "displaced", "trapped", "link-left", "link-entered", "reached", "lost", "squeezed", "door-opening",
    /// "door-shutting", "touched", "queued" or "passed-on".
    pub fn name(kind: EventKind) [:0]const u8 {
        return std.mem.span(c.wend_event_kind_name(kind));
    }
};

/// What an entity can report. Events at the same stop and time come in this order. See event.h.
pub const EventKinds = packed struct(u32) {
    /// The entity reached a stop, or was created at one.
    arrived: bool = false,
    /// The stop that the entity reached names an event.
    named: bool = false,
    /// An arrival ended a lap.
    lap: bool = false,
    /// The entity set out for another slot of its schedule.
    schedule: bool = false,
    /// The entity left a stop.
    departed: bool = false,
    /// The route has ended, the last wait included. A schedule never ends.
    finished: bool = false,
    /// The entity cannot continue, or cannot reach its route.
    blocked: bool = false,
    /// The world changed, and the entity's path changed too.
    rerouted: bool = false,
    /// The entity was put into a shape, or one appeared on it, and it was moved aside.
    displaced: bool = false,
    /// The entity is inside a shape, with no way out.
    trapped: bool = false,
    /// The entity came to the end of a link.
    link_left: bool = false,
    /// The entity set out on a link.
    link_entered: bool = false,
    /// The entity came to what it chases or investigates, or is safe from a threat.
    reached: bool = false,
    /// Its target or leader is gone, or its chase passed `give_up` or `leash`.
    lost: bool = false,
    /// In a deadlock, the entity began to pass through another NPC. See avoid.h.
    squeezed: bool = false,
    /// The entity began to open a door, which takes the door's `open_time`.
    door_opening: bool = false,
    /// The door that the entity was the last to open began to shut.
    door_shutting: bool = false,
    /// The player came into contact with a solid entity.
    touched: bool = false,
    /// The entity found no free seat at its stop. See seats.h.
    queued: bool = false,
    /// The entity gave up waiting for a seat.
    passed_on: bool = false,
    reserved: u12 = 0,
};

/// The kinds of release 1.0, up to .lost. Its value never changes.
pub const all_events: EventKinds = @bitCast(@as(u32, 16383));

/// Every EventKind of this release. It grows with later releases.
pub const known_events: EventKinds = @bitCast(@as(u32, 1048575));

/// In one world.
pub const max_entities = 67108864;

/// Different bodies in one world.
pub const max_bodies = 1024;

/// See Entity.setPriority.
pub const max_priority = 255;

/// Metres a second.
pub const max_speed = 10000;

pub const EntityDef = extern struct {
    /// Default WAYPOINTS | NOCLIP.
    flags: Flags = .{ .waypoints = true, .noclip = true },
    /// The events that it reports. Default none, which costs nothing.
    events: EventKinds = .{},
    /// Optional. Without a route, an entity with WAYPOINTS stands still.
    route: Route = .none,
    /// The stop at which it starts on the route.
    start_stop: u32 = 0,
    /// Metres a second: along the leg with NOCLIP, else horizontally. Default 1.4.
    speed: f32 = 1.4,
    /// Metres further along the route from that stop, to spread a crowd.
    start_distance: f64 = 0,
    /// True starts it at `position`, from where a planned path leads to `start_stop`.
    join: bool = false,
    /// Where it starts with `join`, or without a route.
    position: Vec3 = .{},
    /// Metres a second, for an entity without WAYPOINTS.
    velocity: Vec3 = .{},
    /// For collision. On a proven route the route's body is used instead.
    body: Body = .{},
    /// Seconds of the animation already played, to keep a crowd out of step.
    animation_offset: f32 = 0,
    /// Optional. It plays with SPRITE.
    animation: Animation = .none,
    /// Optional. It plays instead while the entity stands still.
    idle_animation: Animation = .none,
    /// Yours.
    user: u64 = 0,
    /// Optional, in place of a route. Without `join` the entity starts where the schedule puts it at the present time.
    schedule: Schedule = .none,
    /// Seconds by which the entity runs behind the hours of its schedule or route, up to a day. Use it to spread a
    /// crowd.
    delay: f32 = 0,
    /// The lane that it walks in, modulo the route's `lane_count`.
    lane: u32 = 0,
    /// Picks its speed within `speed_spread`.
    seed: u64 = 0,
    /// Its speed is `speed` times a factor from 1 - this to 1 + this. Less than 1.
    speed_spread: f32 = 0,
    /// Optional: for Entity.goTo, wandering and behaviours. On a route, the route's filter is used.
    filter: Filter = .none,
    /// Its right of way in avoidance, up to max_priority. See Entity.setPriority.
    priority: u32 = 0,
    /// Optional. It shapes all of the entity's paths, on its route or schedule too.
    gait: Gait = .none,
    /// Optional: the way that it faces until it moves. Y is ignored.
    facing: Vec3 = .{},
    reserved: [4]u64 = @splat(0),
};

/// What an entity is doing.
pub const Activity = enum(u32) {
    /// It follows no route.
    free = 0,
    /// It is on its route, between stops.
    walking = 1,
    /// It waits at a stop.
    waiting = 2,
    /// It is on its way to its route.
    joining = 3,
    /// Its route has ended.
    finished = 4,
    /// It cannot continue, or cannot get back to its route.
    blocked = 5,
    /// It stands until the search that it asked for is done.
    searching = 6,
    /// See Entity.pause.
    paused = 7,
    /// It is on a link.
    crossing = 8,
    /// It was pushed, and has not yet come to rest.
    pushed = 9,
    /// See behaviour.h for chasing, fleeing and following.
    chasing = 10,
    fleeing = 11,
    following = 12,
    /// It sits down, sits, or gets up. See seats.h.
    seated = 13,
    /// It waits for a seat.
    queueing = 14,
    /// See Entity.investigate.
    investigating = 15,
    /// It waits for a sector. See sector.h.
    stalled = 16,
    _,
};

/// Everything about one entity at the world's present time.
pub const EntityState = extern struct {
    position: Vec3,
    /// Metres a second.
    velocity: Vec3,
    /// A horizontal unit vector. It turns smoothly to the direction in which the entity moves.
    facing: Vec3,
    /// The speed that was set, in metres a second.
    speed: f32,
    flags: Flags,
    events: EventKinds,
    activity: Activity,
    /// Null without one.
    route: Route,
    /// The waypoint of its route that it heads for, or stands at. With a gait or a spread, that of its stop.
    waypoint: u32,
    /// The stop that it heads for, or stands at.
    stop: u32,
    /// Null without one. With a schedule, `route` is the slot's route, or null for a place.
    schedule: Schedule,
    /// The animation that is playing.
    animation: Animation,
    /// The slot of its schedule that it is in, or on its way to.
    slot: u32,
    lane: u32,
    /// The `image` of its present frame; 0 without SPRITE or an animation.
    frame: u32,
    /// An animation that plays once has ended.
    animation_done: bool,
    /// It stands on something. Never set for NOCLIP off a proven route.
    grounded: bool,
    /// It has left the legs of its route, or its place, because of another entity.
    avoiding: bool,
    body: Body,
    user: u64,
    /// Its own filter, or else its route's.
    filter: Filter,
    /// The entity that it chases, flees or follows, or null.
    target: Entity,
    /// The door that it waits at, or null.
    door: Door,
    /// The link that it is on, or null.
    link: Link,
    /// See Entity.setPriority.
    priority: u32,
    /// Its own body is wider or taller than that of the navgrid it walks on, which `body` then shows.
    too_large: bool,
    gait: Gait,
    /// The stop, seat or target that it heads for or is at. Its own position if it has none.
    goal: Vec3,
    /// Seconds that remain of its wait at a stop or in a seat. Infinite if that does not end.
    wait: f32,
    /// For a camera: the height of the feet, smoothed over stairs and kerbs. Only a player's differs from `position.y`.
    smooth_y: f32,
    reserved: [3]u64 = @splat(0),
};

/// A place where a cart turns more tightly than its gait's `least_turn_radius`.
pub const TightTurn = extern struct {
    position: Vec3,
    /// Metres. 0 is a turn on the spot.
    radius: f32,
    /// The stop that the cart heads for.
    stop: u32,
    reserved: [3]u32 = @splat(0),
};

// event.h: Events: what happened during the last step.

/// In one step. A step that would fire more is refused.
pub const max_events = 33554432;

pub const Event = extern struct {
    /// When it happened, which is usually between two frames.
    time: Ticks,
    entity: Entity,
    route: Route,
    /// The stop's event for .named, else the kind in words. Never null.
    name: [*:0]const u8,
    kind: EventKind,
    /// The stop that the entity is at, or heads for.
    stop: u32,
    /// The stop's `value` for .named, the new slot for .schedule, or the link's `value`.
    value: u64,
    /// The door that blocked, rerouted, displaced or trapped the entity, or that it moved.
    door: Door,
    /// The obstacle that displaced or trapped the entity, or null.
    obstacle: Obstacle,
    /// The link that the entity entered or left, or null.
    link: Link,
    /// The target reached or lost, the new leader, the entity passed or touched, or null.
    other: Entity,
    /// The platform that displaced or trapped the entity, or that its link rides; or null.
    platform: Platform,
    reserved: [3]u64 = @splat(0),
};

// explain.h: Why a body cannot stand somewhere or get somewhere, and what would fix that.
//
// Every value is measured in the level's shapes. Explaining a missing path bakes the part of the level round it several
// times, so these functions are for tools and messages, and not for every frame.

/// Bytes of an explanation's sentence, its terminator included.
pub const sentence_capacity = 256;

/// What is wrong. Each value's comment says what an explanation's `measured` is, in metres unless it says otherwise.
pub const Cause = enum(u32) {
    /// Nothing is wrong.
    none = 0,
    /// The width between walls or drops.
    too_narrow = 1,
    /// The headroom.
    too_low = 2,
    /// The slope of the ground, or the pitch of stairs, in degrees.
    too_steep = 3,
    /// The height of the riser.
    step_too_high = 4,
    /// The width of a gap, or the distance to the ground: 0 where there is none at all.
    no_ground = 5,
    /// A shape is in the way. How deep the body is in it; 0 for a wall between two places.
    blocked = 6,
    _,

    /// A cause in words: "none", "too-narrow", "too-low", "too-steep", "step-too-high", "no-ground" or "blocked".
    pub fn name(cause: Cause) [:0]const u8 {
        return std.mem.span(c.wend_cause_name(cause));
    }
};

pub const Explanation = extern struct {
    cause: Cause,
    /// Where it is wrong.
    position: Vec3,
    /// What the level has there.
    measured: f32,
    /// The limit: a minimum for width or headroom, and a maximum for the other causes.
    needed: f32,
    /// The shape at fault, or 0 where there is none.
    id: u32,
    /// What is wrong, with the measures but without the place or the shape.
    problem: [255:0]u8,
    /// What would fix the problem.
    remedy: [255:0]u8,
    reserved: [9]u32 = @splat(0),
};

/// Settings for the bakes that an explanation runs. Zero is the default for every field.
pub const ExplainOptions = struct {
    jobs: Jobs = .{},

    pub fn toRaw(self: ExplainOptions) Raw {
        return .{
            .jobs = self.jobs,
        };
    }

    pub const Raw = extern struct {
        allocator: RawAllocator = .{},
        jobs: Jobs = .{},
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) ExplainOptions {
            return .{
                .jobs = self.jobs,
            };
        }
    };
};

/// Says why a point does not snap to walkable ground within 1 m. The cause is NONE if it does.
pub fn explainPoint(navgrid: *const Navgrid, point: Vec3) Error!Explanation {
    var explanation: Explanation = undefined;
    try toError(c.wend_explain_point(navgrid, point, &explanation, &support.last_error));
    return explanation;
}

/// Says why no path joins two points. The cause is NONE if a path exists. If an end is off the navgrid, the explanation
/// is about that end. Otherwise it describes the first obstruction on the path of a body that is slightly thinner,
/// lower or better at climbing. If no such body gets through, it describes what lies where the two connected parts come
/// nearest. Other obstructions may lie beyond the one described.
pub fn explainPath(allocator: std.mem.Allocator, navgrid: *const Navgrid, from: Vec3, to: Vec3, options: ExplainOptions) Error!Explanation {
    const loan = try support.lend(allocator);
    defer support.endLoan(loan);
    var raw_options = options.toRaw();
    raw_options.allocator = loan;
    var explanation: Explanation = undefined;
    try toError(c.wend_explain_path(navgrid, from, to, &raw_options, &explanation, &support.last_error));
    return explanation;
}

/// Explains a fault that auditPolyline found, given the same level, body and points.
pub fn explainFault(level: *const Level, body: Body, points: []const Vec3, fault: Fault) Error!Explanation {
    var explanation: Explanation = undefined;
    try toError(c.wend_explain_fault(level, &body, points.ptr, @intCast(points.len), &fault, &explanation, &support.last_error));
    return explanation;
}

// feed.h: The leg feed: each entity's motion as a formula, and which formulas have changed.
//
// An NPC on the fast path keeps one leg for seconds. So a server need send, and a renderer need upload, only the legs
// that change, and the far side works out positions for itself. examples/replicate.c does that.

/// The `end_time` of a leg that does not end.
pub const forever = 9223372036854775807;

pub const LegKind = enum(u32) {
    /// The entity is on the fast path. Its leg tells where it will be until `end_time`, unless something intervenes.
    clocked = 0,
    /// The entity is moved step by step. Its leg is its last step, and ends where it is now.
    stepped = 1,
    /// The entity no longer exists. Only `entity` and `index` are set.
    gone = 2,
    _,
};

/// A stretch of an entity's motion. At `t` seconds after `end_time`, where `t` is 0 or negative, the feet are at `end +
/// velocity * t + acceleration * t * t / 2`. A link comes as a few legs, one after the other.
pub const Leg = extern struct {
    entity: Entity = .none,
    end_time: Ticks = 0,
    end: Vec3 = .{},
    /// At the end, in metres a second.
    velocity: Vec3 = .{},
    /// Metres a second squared. It is zero for an NPC without a gait.
    acceleration: Vec3 = .{},
    kind: LegKind = .clocked,
    /// The entity's `user` value.
    user: u64 = 0,
    /// A place for the entity in an array of your own. It is the entity's for life, and is then used again. It is less
    /// than the most entities that the world has held at once.
    index: u32 = 0,
    padding: u32 = 0,
    reserved: [3]u64 = @splat(0),

    /// Where a leg has the feet at a time. After `end_time` that is the leg's end. It needs no world. For an entity's
    /// present leg and the world's time, it differs from Entity.getPosition only by rounding. Null gives the origin.
    pub fn getPosition(leg: Leg, time: Ticks) Vec3 {
        return c.wend_leg_get_position(&leg, time);
    }
};

// find.h: Finding entities by where their feet are.
//
// Each query looks at every entity, unless the world was created with `index_entities`. The results are the same.

pub const FindKind = enum(u32) {
    in_sphere = 0,
    in_box = 1,
    nearest = 2,
    _,
};

/// One query of a batch: the arguments and the result of the function that `kind` names. Start from all zero.
pub const Find = extern struct {
    kind: FindKind = .in_sphere,
    /// Not for a box.
    center: Vec3 = .{},
    /// Not for a box.
    radius: f32 = 0,
    /// Only for a box.
    box: Bounds = .{},
    capacity: u32 = 0,
    /// Room for `capacity` entities, which no other query of the batch shares.
    out: ?[*]Entity = null,
    /// The result.
    count: u32 = 0,
    padding: u32 = 0,
    reserved: [2]u64 = @splat(0),
};

// gait.h: Gaits: how an NPC walks. Without a gait, an NPC goes from corner to corner at one speed.
//
// With a gait, its paths keep a margin from walls and drops, round their corners, and start and stop smoothly. On level
// ground its velocity is continuous, and it faces the way that it moves. The paths are still proven once and walked by
// the clock. An NPC that chases or avoids keeps to the gait's acceleration and rate of turn, unless it would then run
// into someone. Give an entity its gait in EntityDef, or with Entity.setGait.

/// A handle to a gait of one world, which lasts as long as the world. Zero is null.
pub const Gait = enum(u64) {
    none = 0,
    _,

    /// Adds a gait.
    pub fn create(world: *World, def: GaitDef) Error!Gait {
        var gait: Gait = undefined;
        try toError(c.wend_gait_create(world, &def, &gait, &support.last_error));
        return gait;
    }
};

/// In one world.
pub const max_gaits = 255;

pub const GaitDef = extern struct {
    /// Metres to keep between the body and walls or drops, up to 10. Where there is less room, the path keeps to the
    /// middle, so a margin never closes a doorway. Default 0.4.
    margin: f32 = 0.4,
    /// Metres, up to 50, at which corners are rounded where there is room. Default 0.8.
    turn_radius: f32 = 0.8,
    /// The most metres a second squared, in any direction, from 0.01 to 1000. Default 2.
    acceleration: f32 = 2,
    /// The most degrees a second at which the facing turns, from 6 to 36000. Default 360.
    turn_rate: f32 = 360,
    /// Metres, up to 50. Above 0 it makes the NPC a cart, which swings wide so as not to turn more tightly or on the
    /// spot. Where there is no room for that it still does, slowly; see Entity.findTightTurns. Default 0.
    least_turn_radius: f32 = 0,
    /// Metres, up to 10, to walk to the right of the middle of the way. Default 0.
    keep_right: f32 = 0,
    reserved: [6]u64 = @splat(0),
};

// level.h: The level: static shapes, and geometric queries against them.
//
// Create a level, add shapes, then build it. A built level never changes, and any number of threads, navgrids and
// worlds may share it. Queries find nothing until it is built, and nothing for arguments that are not finite.
//
// A shape with `no_ground` set, such as a wall's top, a roof or furniture, gives a navgrid no ground. Paths keep the
// body's radius from it, however low it is. Collision and the queries here take no notice of the mark, so a player may
// step or land on the shape and walk about on it.

pub const Level = opaque {
    /// Creates an empty level.
    pub fn create(allocator: std.mem.Allocator, def: LevelDef) Error!*Level {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var level: *Level = undefined;
        try toError(c.wend_level_create(&raw_def, &level, &support.last_error));
        return level;
    }

    /// Frees a level. Destroy the navgrids and worlds that use it first.
    pub fn destroy(level: *Level) void {
        return c.wend_level_destroy(level);
    }

    /// Adds a box to a level that is not yet built.
    pub fn addBox(level: *Level, box: Box) Error!void {
        return toError(c.wend_level_add_box(level, &box, &support.last_error));
    }

    /// Adds a convex solid to a level that is not yet built. The points are copied.
    pub fn addConvex(level: *Level, convex: Convex) Error!void {
        return toError(c.wend_level_add_convex(level, &convex.toRaw(), &support.last_error));
    }

    /// Adds triangles to a level that is not yet built. They are copied.
    pub fn addMesh(level: *Level, mesh: Mesh) Error!void {
        return toError(c.wend_level_add_mesh(level, &mesh, &support.last_error));
    }

    /// Indexes the shapes for queries, and closes the level to further shapes.
    pub fn build(level: *Level) Error!void {
        return toError(c.wend_level_build(level, &support.last_error));
    }

    /// What a level holds.
    pub fn getInfo(level: *const Level) LevelInfo {
        return c.wend_level_get_info(level);
    }

    /// Finds the first surface between two points. A ray that starts inside a solid does not hit that solid.
    pub fn castRay(level: *const Level, from: Vec3, to: Vec3) ?Hit {
        var hit: Hit = undefined;
        return if (c.wend_level_cast_ray(level, from, to, &hit)) hit else null;
    }

    /// Moves a capsule by `translation` and finds what stops it. A shape that the capsule already overlaps stops it at
    /// fraction 0, unless the capsule is moving out of that shape.
    pub fn castCapsule(level: *const Level, capsule: Capsule, translation: Vec3) ?Hit {
        var hit: Hit = undefined;
        return if (c.wend_level_cast_capsule(level, capsule, translation, &hit)) hit else null;
    }

    /// Returns how many shapes a capsule overlaps, and writes the deepest `contacts.len` contacts, deepest first.
    pub fn overlapCapsule(level: *const Level, capsule: Capsule, contacts: []Contact) u32 {
        return c.wend_level_overlap_capsule(level, capsule, contacts.ptr, @intCast(contacts.len));
    }

    /// Finds the highest surface no steeper than `slope` degrees on the vertical through `point`, from `above` metres
    /// over it to `below` metres under it.
    pub fn sampleGround(level: *const Level, point: Vec3, above: f32, below: f32, slope: f32) ?Hit {
        var hit: Hit = undefined;
        return if (c.wend_level_sample_ground(level, point, above, below, slope, &hit)) hit else null;
    }

    /// Adds a heightmap to a level that is not yet built, as two triangles between every four pixels.
    pub fn addHeightmap(level: *Level, heightmap: Heightmap) Error!void {
        return toError(c.wend_level_add_heightmap(level, &heightmap, &support.last_error));
    }

    /// Adds a wall map to a level that is not yet built. Tiles are merged into few solid boxes, and there is no
    /// ceiling.
    pub fn addWallMap(level: *Level, map: WallMap) Error!void {
        return toError(c.wend_level_add_wall_map(level, &map, &support.last_error));
    }
};

/// Triangles in one mesh, or in one file of meshes.
pub const max_shapes = 16777216;

/// Boxes, convex solids and triangles in one level, with its heightmaps.
pub const max_level_shapes = 67108864;

/// Points of one convex solid.
pub const max_convex_points = 255;

pub const LevelDef = struct {
    pub fn toRaw(self: LevelDef) Raw {
        _ = self;
        return .{};
    }

    pub const Raw = extern struct {
        allocator: RawAllocator = .{},
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) LevelDef {
            _ = self;
            return .{};
        }
    };
};

/// A solid box. Zero is the default for every field but `size`.
pub const Box = extern struct {
    center: Vec3 = .{},
    /// The whole extent along the box's own axes. One of the three may be 0.
    size: Vec3 = .{},
    /// Degrees about the world's X, then Y, then Z, by the right-hand rule.
    rotation: Vec3 = .{},
    /// Yours; hits and faults report it.
    id: u32 = 0,
    /// Paths go round it, and never onto it.
    no_ground: bool = false,
    reserved: [5]u32 = @splat(0),
};

/// A solid: the convex hull of some points, which must not all lie in one plane.
pub const Convex = struct {
    /// From 4 to max_convex_points.
    points: []const Vec3 = &.{},
    /// Yours; hits and faults report it.
    id: u32 = 0,
    /// Paths go round it, and never onto it.
    no_ground: bool = false,

    pub fn toRaw(self: Convex) Raw {
        return .{
            .points = support.pointerTo(self.points),
            .point_count = @intCast(self.points.len),
            .id = self.id,
            .no_ground = self.no_ground,
        };
    }

    pub const Raw = extern struct {
        points: ?[*]const Vec3 = null,
        point_count: u32 = 0,
        id: u32 = 0,
        no_ground: bool = false,
        reserved: [1]u64 = @splat(0),

        pub fn toNative(self: Raw) Convex {
            return .{
                .points = support.sliceOf(self.points, self.point_count),
                .id = self.id,
                .no_ground = self.no_ground,
            };
        }
    };
};

/// Two-sided triangles, hollow inside. Winding does not matter, and triangles without area are dropped.
pub const Mesh = extern struct {
    /// x, y, z of the first vertex.
    vertices: ?[*]const f32 = null,
    /// Vertices, not floats.
    vertex_count: u32 = 0,
    /// Bytes from one vertex to the next; 0 means packed.
    vertex_stride: u32 = 0,
    /// Or give `indices32`. With neither, every three vertices are a triangle.
    indices16: ?[*]const u16 = null,
    indices32: ?[*]const u32 = null,
    /// Three for each triangle.
    index_count: u32 = 0,
    /// Yours; hits and faults on any of the triangles report it.
    id: u32 = 0,
    /// Optional: a 4 x 4 affine matrix, column by column, as in OpenGL and glTF.
    transform: ?[*]const f32 = null,
    /// Paths go round it, and never onto it.
    no_ground: bool = false,
    reserved: [1]u64 = @splat(0),
};

pub const LevelInfo = extern struct {
    /// Of all shapes; all zero for an empty level.
    bounds: Bounds,
    /// Boxes and convex solids.
    solid_count: u32,
    /// Triangles of meshes.
    triangle_count: u32,
    /// Memory held.
    bytes: u64,
    reserved: [4]u64 = @splat(0),
};

/// All points within `radius` of the segment from `a` to `b`. With `a` equal to `b` it is a sphere.
pub const Capsule = extern struct {
    a: Vec3 = .{},
    b: Vec3 = .{},
    radius: f32 = 0,
};

/// Where a ray or a moving capsule first meets the level.
pub const Hit = extern struct {
    /// On the shape.
    point: Vec3,
    /// A unit vector, out of the shape.
    normal: Vec3,
    /// The share of the distance that was travelled before the hit, from 0 to 1.
    fraction: f32,
    /// The shape's id.
    id: u32,
    reserved: [4]u32 = @splat(0),
};

/// How a capsule overlaps one shape.
pub const Contact = extern struct {
    /// On the shape.
    point: Vec3,
    /// A unit vector: the shortest way out for the capsule.
    normal: Vec3,
    /// Metres that the capsule must move along the normal.
    depth: f32,
    /// The shape's id.
    id: u32,
    reserved: [4]u32 = @splat(0),
};

// link.h: Links are off-mesh connections: jumps, drops, ladders and teleports between two walkable places.
//
// A link is proven like a leg: a body uses it only while both ends are on its navgrid and its capsule is clear all the
// way. An NPC on a link finishes the link before obeying a new order, unless the NPC is pushed or teleported, or a
// shape appears in its way.

/// In one world.
pub const max_links = 16384;

/// The longest duration of a link.
pub const max_link_seconds = 60;

/// A handle to a platform of one world; see platform.h. Zero is null.
pub const Platform = enum(u64) {
    none = 0,
    _,

    /// Adds a platform to a world that has a level, and has every route searched again for a better path. It begins its
    /// wait at the first stop now.
    pub fn create(world: *World, def: PlatformDef) Error!Platform {
        var platform: Platform = undefined;
        try toError(c.wend_platform_create(world, &def.toRaw(), &platform, &support.last_error));
        return platform;
    }

    /// Takes a platform away with its links. Its riders fall, and its handle goes stale.
    pub fn destroy(platform: Platform, world: *World) Error!void {
        return toError(c.wend_platform_destroy(world, platform, &support.last_error));
    }

    /// Describes a platform at the world's time.
    pub fn getInfo(platform: Platform, world: *const World) Error!PlatformInfo {
        var info: PlatformInfo = undefined;
        try toError(c.wend_platform_get_info(world, platform, &info, &support.last_error));
        return info;
    }
};

/// How the feet move along a link.
pub const LinkKind = enum(u32) {
    /// An arc.
    jump = 0,
    /// Horizontally at the upper end's height, and vertically above the lower end.
    drop = 1,
    /// As for a drop, but at a climber's pace.
    ladder = 2,
    /// The NPC stands at one end for the duration, and is then at the other.
    teleport = 3,
    /// On a platform. Only Platform.create makes such a link.
    ride = 4,
    _,

    /// A kind in words: "jump", "drop", "ladder", "teleport" or "ride".
    pub fn name(kind: LinkKind) [:0]const u8 {
        return std.mem.span(c.wend_link_kind_name(kind));
    }
};

pub const LinkDef = extern struct {
    /// Each snaps to walkable ground within 1 m.
    from: Vec3 = .{},
    /// Each snaps to walkable ground within 1 m.
    to: Vec3 = .{},
    kind: LinkKind = .jump,
    /// Default false.
    both_ways: bool = false,
    /// What it costs a search, in metres of walking. 0 means its length, or 1 for a teleport.
    cost: f32 = 0,
    /// Seconds, whatever the NPC's speed. 0 picks a time from the link's kind and length.
    duration: f32 = 0,
    /// The height of a jump's arc above the straight line, in metres up to 30, rounded up to eighths of a metre. 0
    /// picks a low arc that is clear.
    height: f32 = 0,
    /// The kind of area that it counts as, so that a filter can ban it or weigh its cost.
    area_kind: u32 = 0,
    /// Yours; its events carry it.
    value: u64 = 0,
    /// Of a ride, as Link.getDef gives it. Leave this and the next two zero.
    platform: Platform = .none,
    from_stop: u32 = 0,
    to_stop: u32 = 0,
    reserved: [4]u64 = @splat(0),
};

// navgrid.h: The navgrid is wend's navmesh: where one body can stand in one level, proven once so that walking needs no
// collision test.
//
// A navgrid never changes, and any number of threads and worlds may share it.

pub const Navgrid = opaque {
    /// Bakes a built level, which must outlive the navgrid.
    pub fn bake(allocator: std.mem.Allocator, level: *const Level, def: NavgridDef) Error!*Navgrid {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var navgrid: *Navgrid = undefined;
        try toError(c.wend_navgrid_bake(level, &raw_def, &navgrid, &support.last_error));
        return navgrid;
    }

    /// Frees a navgrid. Destroy the worlds that use it first.
    pub fn destroy(navgrid: *Navgrid) void {
        return c.wend_navgrid_destroy(navgrid);
    }

    /// The level that a navgrid was baked from.
    pub fn getLevel(navgrid: *const Navgrid) *const Level {
        return c.wend_navgrid_get_level(navgrid);
    }

    /// What a navgrid holds.
    pub fn getInfo(navgrid: *const Navgrid) NavgridInfo {
        return c.wend_navgrid_get_info(navgrid);
    }

    /// Finds the nearest walkable place within `reach` metres, never through a wall or a floor. A connected part that
    /// is smaller than the body's footprint counts only if the point is over it, or nothing else is within reach. A
    /// point in the air takes the ground up to 1 m beneath it before higher ground that is nearer, such as a table's
    /// top.
    pub fn nearest(navgrid: *const Navgrid, point: Vec3, reach: f32) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_nearest(navgrid, point, reach, &place)) place else null;
    }

    /// Finds the walkable place straight above or below a point that is nearest to it, within `reach` metres.
    pub fn ground(navgrid: *const Navgrid, point: Vec3, reach: f32) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_ground(navgrid, point, reach, &place)) place else null;
    }

    /// Whether the body can walk from one point to another in a line that is straight seen from above, like Detour's
    /// raycast. `from` snaps within 1 m, and the line must end within 1 m of the height of `to`. `reached`, if given,
    /// receives the place where the line ends or is stopped. It is not written if `from` is off the navgrid.
    pub fn walkStraight(navgrid: *const Navgrid, from: Vec3, to: Vec3) struct { reached: Place, is_clear: bool } {
        var reached: Place = std.mem.zeroes(Place);
        const is_clear = c.wend_navgrid_walk_straight(navgrid, from, to, &reached);
        return .{ .reached = reached, .is_clear = is_clear };
    }

    /// Picks a random walkable place, evenly by area, and advances `seed`. False if nothing is walkable.
    pub fn random(navgrid: *const Navgrid, seed: *u64) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_random(navgrid, seed, &place)) place else null;
    }

    /// Picks a random place that can be reached from `from`, evenly by area, and advances `seed`. False if `from` is
    /// more than 1 m from walkable ground.
    pub fn randomReachable(navgrid: *const Navgrid, from: Vec3, seed: *u64) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_random_reachable(navgrid, from, seed, &place)) place else null;
    }

    /// As Navgrid.nearest, on ground that a filter does not ban. A filter needs its world's navgrid; with any other,
    /// this and the next two functions are false. A null filter bans nothing.
    pub fn nearestFiltered(navgrid: *const Navgrid, point: Vec3, reach: f32, filter: Filter) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_nearest_filtered(navgrid, point, reach, filter, &place)) place else null;
    }

    /// As Navgrid.walkStraight, but ground that a filter bans stops the line. A line may leave such ground.
    pub fn walkStraightFiltered(navgrid: *const Navgrid, from: Vec3, to: Vec3, filter: Filter) struct { reached: Place, is_clear: bool } {
        var reached: Place = std.mem.zeroes(Place);
        const is_clear = c.wend_navgrid_walk_straight_filtered(navgrid, from, to, filter, &reached);
        return .{ .reached = reached, .is_clear = is_clear };
    }

    /// As Navgrid.random, on ground that a filter does not ban. If it bans nearly all, the call visits every region.
    pub fn randomFiltered(navgrid: *const Navgrid, filter: Filter, seed: *u64) ?Place {
        var place: Place = undefined;
        return if (c.wend_navgrid_random_filtered(navgrid, filter, seed, &place)) place else null;
    }

    /// Returns the bytes that a navgrid takes as a .wnav, and writes them if they fit in `buffer.len`. 0 for null, and
    /// for what World.getNavgrid or Directory.getNavgrid gives.
    pub fn save(navgrid: *const Navgrid, buffer: []u8) usize {
        return c.wend_navgrid_save(navgrid, buffer.ptr, buffer.len);
    }

    /// As `save`, into bytes that the caller must free.
    pub fn saveAlloc(navgrid: *const Navgrid, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, save(navgrid, &.{}));
        _ = save(navgrid, data);
        return data;
    }

    /// Reads a .wnav from memory, which need not be aligned and is not kept. The navgrid owns the level that comes with
    /// it.
    pub fn load(allocator: std.mem.Allocator, data: []const u8) Error!*Navgrid {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var navgrid: *Navgrid = undefined;
        try toError(c.wend_navgrid_load(data.ptr, data.len, &loan, &navgrid, &support.last_error));
        return navgrid;
    }
};

/// In one bake: 48 square kilometres for the default body.
pub const default_max_tiles = 524288;

/// Reports that `done` of `total` tiles are baked. It is called on the thread that called the bake. Returning false
/// cancels the bake.
pub const Progress = *const fn (done: u32, total: u32, context: ?*anyopaque) callconv(.c) bool;

/// Whether a navgrid has distance tables. With them a long search takes a few times less, and far less in a maze, but
/// the navgrid takes 1 to 11 kB more for each tile. A level of more than 65,536 tiles, seen from above, never has them.
pub const Tables = enum(u32) {
    /// If it has at least 1,000 regions, and at least two for each tile.
    auto = 0,
    always = 1,
    never = 2,
    _,
};

pub const NavgridDef = struct {
    body: Body = .{},
    /// The side of a cell in metres. 0, the default, and anything coarser mean half the radius.
    cell: f32 = 0,
    /// Optional: bakes only the tiles, 64 cells square, that this box touches, seen from above. All zero bakes the
    /// whole level.
    bounds: Bounds = .{},
    jobs: Jobs = .{},
    /// Optional.
    progress: ?Progress = null,
    progress_context: ?*anyopaque = null,
    /// A bake that is estimated at more tiles than this is refused at once, with error.Limit. Each storey counts, and a
    /// level floor counts an eighth. 0 means default_max_tiles.
    max_tiles: u64 = 0,
    /// Optional: keeps only the connected parts that these places snap to, within 1 m, and frees the rest. Give a place
    /// in every part that NPCs reach by a link or an obstacle. A place without ground is passed over, but the bake
    /// fails with error.NoPath if none has any. A tile that a world rebakes has all its ground for as long as an
    /// obstacle, a door or an area is near it.
    places: []const Vec3 = &.{},
    /// Default .auto. A .wnav remembers it.
    tables: Tables = .auto,

    pub fn toRaw(self: NavgridDef) Raw {
        return .{
            .body = self.body,
            .cell = self.cell,
            .bounds = self.bounds,
            .jobs = self.jobs,
            .progress = self.progress,
            .progress_context = self.progress_context,
            .max_tiles = self.max_tiles,
            .places = support.pointerTo(self.places),
            .place_count = @intCast(self.places.len),
            .tables = self.tables,
        };
    }

    pub const Raw = extern struct {
        body: Body = .{},
        cell: f32 = 0,
        bounds: Bounds = .{},
        allocator: RawAllocator = .{},
        jobs: Jobs = .{},
        progress: ?Progress = null,
        progress_context: ?*anyopaque = null,
        max_tiles: u64 = 0,
        places: ?[*]const Vec3 = null,
        place_count: u32 = 0,
        tables: Tables = .auto,
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) NavgridDef {
            return .{
                .body = self.body,
                .cell = self.cell,
                .bounds = self.bounds,
                .jobs = self.jobs,
                .progress = self.progress,
                .progress_context = self.progress_context,
                .max_tiles = self.max_tiles,
                .places = support.sliceOf(self.places, self.place_count),
                .tables = self.tables,
            };
        }
    };
};

pub const NavgridInfo = extern struct {
    body: Body,
    /// Metres.
    cell: f32,
    /// Tiles with anything walkable.
    tile_count: u32,
    /// The convex regions that the search runs over.
    region_count: u32,
    /// Connected parts. No path leads from one to another.
    part_count: u32,
    /// Walkable square metres, seen from above.
    area: f64,
    /// Square metres.
    largest_part_area: f64,
    /// Memory held, not counting the level.
    bytes: u64,
    reserved: [4]u64 = @splat(0),
};

/// A place where the body can stand.
pub const Place = extern struct {
    position: Vec3,
    /// Its connected part. Parts are numbered from 0, largest first.
    part: u32,
    reserved: [4]u32 = @splat(0),
};

// obstacle.h: Obstacles: shapes that come, move and go while a world runs. They are walls and ground like the level's
// own.
//
// Collision sees a change at once, and the legs of routes near the change at once stop being proven. The steps that
// follow rebake the touched tiles and plan those legs again, within the world's `work_budget`. Meanwhile no NPC walks
// on those legs.
//
// An entity that stands where a shape appears is moved aside at once, a little beyond the nearest free place that it
// could have walked to, and reports .displaced. If there is no such place, the entity stays and reports .trapped. An
// entity whose ground is taken away falls. A stop that an obstacle covers moves aside, by up to 3 m plus the body's
// width, until the obstacle is gone.

/// A handle to an obstacle of one world. Zero is null.
pub const Obstacle = enum(u64) {
    none = 0,
    _,

    /// Adds an obstacle to a world that has a level. It gives ground beyond the level only after World.extend.
    pub fn create(world: *World, def: ObstacleDef) Error!Obstacle {
        var obstacle: Obstacle = undefined;
        try toError(c.wend_obstacle_create(world, &def.toRaw(), &obstacle, &support.last_error));
        return obstacle;
    }

    /// Puts an obstacle somewhere else at once. Entities on top of it are not carried along.
    pub fn move(obstacle: Obstacle, world: *World, position: Vec3, rotation: Vec3) Error!void {
        return toError(c.wend_obstacle_move(world, obstacle, position, rotation, &support.last_error));
    }

    /// As Obstacle.move, but the entities that stand on the obstacle go with it, where there is room for them.
    pub fn carry(obstacle: Obstacle, world: *World, position: Vec3, rotation: Vec3) Error!void {
        return toError(c.wend_obstacle_carry(world, obstacle, position, rotation, &support.last_error));
    }

    /// Takes an obstacle away, and routes go back to what they were. Its handle goes stale.
    pub fn destroy(obstacle: Obstacle, world: *World) Error!void {
        return toError(c.wend_obstacle_destroy(world, obstacle, &support.last_error));
    }

    /// Describes an obstacle.
    pub fn getInfo(obstacle: Obstacle, world: *const World) Error!ObstacleInfo {
        var info: ObstacleInfo = undefined;
        try toError(c.wend_obstacle_get_info(world, obstacle, &info, &support.last_error));
        return info;
    }
};

/// Obstacles and doors together, in one world.
pub const max_obstacles = 16384;

/// Boxes, convex solids and triangles of one obstacle or door.
pub const max_obstacle_shapes = 65536;

/// A set of shapes, at least one. They are copied. Zero is the default for every field.
pub const Shapes = struct {
    boxes: []const Box = &.{},
    convexes: []const Convex.Raw = &.{},
    meshes: []const Mesh = &.{},

    pub fn toRaw(self: Shapes) Raw {
        return .{
            .boxes = support.pointerTo(self.boxes),
            .convexes = support.pointerTo(self.convexes),
            .meshes = support.pointerTo(self.meshes),
            .box_count = @intCast(self.boxes.len),
            .convex_count = @intCast(self.convexes.len),
            .mesh_count = @intCast(self.meshes.len),
        };
    }

    pub const Raw = extern struct {
        boxes: ?[*]const Box = null,
        convexes: ?[*]const Convex.Raw = null,
        meshes: ?[*]const Mesh = null,
        box_count: u32 = 0,
        convex_count: u32 = 0,
        mesh_count: u32 = 0,
        reserved: [5]u32 = @splat(0),

        pub fn toNative(self: Raw) Shapes {
            return .{
                .boxes = support.sliceOf(self.boxes, self.box_count),
                .convexes = support.sliceOf(self.convexes, self.convex_count),
                .meshes = support.sliceOf(self.meshes, self.mesh_count),
            };
        }
    };
};

pub const ObstacleDef = struct {
    /// Optional. It is copied.
    name: ?[*:0]const u8 = null,
    /// Relative to the obstacle.
    shapes: Shapes = .{},
    position: Vec3 = .{},
    /// About its position, in degrees, as for a Box.
    rotation: Vec3 = .{},

    pub fn toRaw(self: ObstacleDef) Raw {
        return .{
            .name = self.name,
            .shapes = self.shapes.toRaw(),
            .position = self.position,
            .rotation = self.rotation,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        shapes: Shapes.Raw,
        position: Vec3 = .{},
        rotation: Vec3 = .{},
        reserved: [6]u64 = @splat(0),

        pub fn toNative(self: Raw) ObstacleDef {
            return .{
                .name = self.name,
                .shapes = self.shapes.toNative(),
                .position = self.position,
                .rotation = self.rotation,
            };
        }
    };
};

pub const ObstacleInfo = extern struct {
    /// Never null. Valid until the obstacle is destroyed, or the world restored.
    name: [*:0]const u8,
    position: Vec3,
    rotation: Vec3,
    bounds: Bounds,
    reserved: [4]u64 = @splat(0),
};

// orders.h: Orders given to one entity on the fly, and asking where it will be.
//
// An order that needs a path is planned on the navgrid of the entity's route, or else on the world's smallest navgrid
// that holds its body. If none does, it is planned on the world's first, and the entity's state says `too_large`. Where
// there is no path the entity stays, and reports .blocked.

pub const WanderDef = extern struct {
    center: Vec3 = .{},
    /// Metres from the centre, horizontally and vertically, within which stops lie. Default 10.
    radius: f32 = 10,
    /// The shortest wait at a stop, in seconds. Default 1.
    min_wait: f32 = 1,
    /// The longest wait at a stop, in seconds. Default 5.
    max_wait: f32 = 5,
    seed: u64 = 0,
    reserved: [4]u64 = @splat(0),
};

pub const InvestigateDef = extern struct {
    /// Where to go. It may be anywhere, as in Entity.goNear.
    point: Vec3 = .{},
    /// Metres, up to 100, within which the NPC then searches about. 0, the default, has it stand.
    radius: f32 = 0,
    /// Seconds for which it stands at each place of its search. Default 2.
    wait: f32 = 2,
    /// Seconds from reaching the point until the NPC returns by itself. 0, the default, means never.
    duration: f32 = 0,
    seed: u64 = 0,
    reserved: [4]u64 = @splat(0),
};

// path.h: Paths: proven polylines between two points of a navgrid.

/// The working memory of path searches, on any navgrid. Keep one for each thread: it allocates only to grow.
pub const Search = opaque {
    /// Creates a search.
    pub fn create(allocator: std.mem.Allocator) Error!*Search {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var search: *Search = undefined;
        try toError(c.wend_search_create(&loan, &search, &support.last_error));
        return search;
    }

    /// Frees a search and its last path.
    pub fn destroy(search: *Search) void {
        return c.wend_search_destroy(search);
    }

    /// Finds a path, of any length. If there is no path the call still succeeds, and `path->status` says why. An end
    /// that does not stand on walkable ground snaps to ground that connects, if any is within reach. The path goes
    /// round a table or a bench where that is about as short.
    pub fn path(search: *Search, navgrid: *const Navgrid, from: Vec3, to: Vec3, options: PathOptions) Error!Path {
        var path_: Path.Raw = undefined;
        try toError(c.wend_search_path(search, navgrid, from, to, &options, &path_, &support.last_error));
        return path_.toNative();
    }

    /// How far it is to walk from one place to another, without the path: metres seen from above, times the filter's
    /// costs, with each link at its own cost. It is INFINITY if there is no path. On a navgrid with distance tables a
    /// long distance is far quicker to find than its path, but may be up to a fifth more. `options->partial` is
    /// ignored. The search's last path is lost. In a streamed level it may give error.Absent.
    pub fn distance(search: *Search, navgrid: *const Navgrid, from: Vec3, to: Vec3, options: PathOptions) Error!f32 {
        var distance_: f32 = undefined;
        try toError(c.wend_search_distance(search, navgrid, from, to, &options, &distance_, &support.last_error));
        return distance_;
    }

    /// As Search.distance, to each of `to.len` places. With distance tables they share most of the work.
    pub fn distances(search: *Search, navgrid: *const Navgrid, from: Vec3, to: []const Vec3, options: PathOptions, distances_: []f32) Error!void {
        std.debug.assert(distances_.len == to.len);
        return toError(c.wend_search_distances(search, navgrid, from, to.ptr, @intCast(to.len), &options, distances_.ptr, &support.last_error));
    }

    /// Picks a random place within `radius` metres of `center`, seen from above, evenly by area, and advances `seed`.
    /// The body can walk there from `center` without leaving the circle, and without links, shut doors or ground that
    /// `filter` bans. `center` snaps within 1 m. Fails with error.NoPath if there is no such place. The time taken
    /// follows the ground in the circle. The search's last path stays valid.
    pub fn randomInCircle(search: *Search, navgrid: *const Navgrid, center: Vec3, radius: f32, filter: Filter, seed: *u64) Error!Place {
        var place: Place = undefined;
        try toError(c.wend_search_random_in_circle(search, navgrid, center, radius, filter, seed, &place, &support.last_error));
        return place;
    }
};

/// A handle to a filter of one world; see area.h. Zero is null.
pub const Filter = enum(u64) {
    none = 0,
    _,

    /// Adds a filter, which lasts as long as the world.
    pub fn create(world: *World, def: FilterDef) Error!Filter {
        var filter: Filter = undefined;
        try toError(c.wend_filter_create(world, &def, &filter, &support.last_error));
        return filter;
    }
};

/// A handle to a link of one world; see link.h. Zero is null.
pub const Link = enum(u64) {
    none = 0,
    _,

    /// Adds a link, and has every route searched again for a better path. If none of the world's bodies can use the
    /// link, even with every door open, the call gives error.NoPath and says why. Tiles at its ends that wait for a
    /// rebake are rebaked first.
    pub fn create(world: *World, def: LinkDef) Error!Link {
        var link: Link = undefined;
        try toError(c.wend_link_create(world, &def, &link, &support.last_error));
        return link;
    }

    /// Takes a link away. Its handle goes stale. A ride goes only with its platform.
    pub fn destroy(link: Link, world: *World) Error!void {
        return toError(c.wend_link_destroy(world, link, &support.last_error));
    }

    /// A link's definition, with its cost and duration worked out.
    pub fn getDef(link: Link, world: *const World) Error!LinkDef {
        var def: LinkDef = undefined;
        try toError(c.wend_link_get_def(world, link, &def, &support.last_error));
        return def;
    }

    /// Returns how many points the feet's path along a link has, from `from` to `to`, and writes the first `out.len`.
    /// The path is for the body of `navgrid`, which is one of the world's navgrids, or null for its first. Returns 0 if
    /// that body cannot use the link now.
    pub fn getWay(link: Link, world: *const World, navgrid: ?*const Navgrid, out: []Vec3) u32 {
        return c.wend_link_get_way(world, link, navgrid, out.ptr, @intCast(out.len));
    }

    /// Whether the link of a path, an entity or an event is a ledge: a way down that the bake found for a body with a
    /// `drop`. The feet move as on .drop. All ledges share one handle, which the other functions here refuse.
    pub fn isLedge(link: Link) bool {
        return c.wend_link_is_ledge(link);
    }
};

pub const PathStatus = enum(u32) {
    ok = 0,
    /// Both ends are walkable, but nothing connects them.
    @"unreachable" = 1,
    /// No walkable ground is within reach of the start.
    start_off_grid = 2,
    /// No walkable ground is within reach of the goal.
    goal_off_grid = 3,
    /// On request: the path ends at the reachable place that is nearest the goal.
    partial = 4,
    /// On a world's navgrid: the path leads over a tile that waits for its rebake.
    pending = 5,
    /// In a streamed level: the answer depends on a sector that is not there yet.
    absent = 6,
    _,

    /// A status in words: "ok", "unreachable", "start-off-grid", "goal-off-grid", "partial", "pending" or "absent".
    pub fn name(status: PathStatus) [:0]const u8 {
        return std.mem.span(c.wend_path_status_name(status));
    }
};

/// A search's answer. A body that follows the waypoints in straight lines is clear and grounded all the way.
pub const Path = struct {
    status: PathStatus = .ok,
    /// From start to goal. The search owns them until its next use. 0 where there is no path, and 1 where the start is
    /// the goal.
    waypoints: []const Vec3 = &.{},
    /// Metres along the waypoints.
    length: f64 = 0,
    /// For each waypoint, the link that leads to it, or a null handle. The array is null if the path uses no link.
    links: []const Link = &.{},
    /// With .absent, the sector that is wanted.
    sector: u32 = 0,

    pub fn toRaw(self: Path) Raw {
        return .{
            .status = self.status,
            .waypoint_count = @intCast(self.waypoints.len),
            .waypoints = support.pointerTo(self.waypoints),
            .length = self.length,
            .links = support.pointerTo(self.links),
            .sector = self.sector,
        };
    }

    pub const Raw = extern struct {
        status: PathStatus = .ok,
        waypoint_count: u32 = 0,
        waypoints: ?[*]const Vec3 = null,
        length: f64 = 0,
        links: ?[*]const Link = null,
        sector: u32 = 0,
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) Path {
            return .{
                .status = self.status,
                .waypoints = support.sliceOf(self.waypoints, self.waypoint_count),
                .length = self.length,
                .links = support.sliceOf(self.links, self.waypoint_count),
                .sector = self.sector,
            };
        }
    };
};

pub const PathOptions = extern struct {
    /// How far the start and the goal may snap to walkable ground, in metres. Default 1.
    reach: f32 = 1,
    /// Where the goal is off the navgrid or unreachable, go as near as possible. Default false.
    partial: bool = false,
    /// Optional, on a world's navgrid.
    filter: Filter = .none,
    reserved: [6]u64 = @splat(0),
};

// platform.h: Platforms: lifts and ferries, which go to and fro between their stops by the clock.
//
// A platform needs no rebake as it moves. Paths keep out of the space that it moves through, and use it by links from
// each stop to every other, whose cost counts the wait. An NPC waits at the landing, walks aboard, rides at a place of
// its own and walks off. It is on the link from when it boards.
//
// Players, and NPCs that were pushed aboard, are carried. An entity that the platform runs into is moved aside and
// reports .displaced, or else reports .trapped until the platform has passed. Nothing stops a platform, and NPCs take
// no ride that crosses another platform's way.

/// In one world. Each also counts as two obstacles, and has its links.
pub const max_platforms = 4096;

/// Of one platform.
pub const max_platform_stops = 16;

/// Of one wait, and of the way from one stop to the next.
pub const max_platform_seconds = 3600;

/// A place at which a platform halts. Zero is the default for every field.
pub const PlatformStop = extern struct {
    position: Vec3 = .{},
    /// Seconds. NPCs use the stop only if that is time enough to hurry aboard, at up to 3 m a second.
    wait: f32 = 0,
    /// True has NPCs get on and off at `landing`. Otherwise the landing is the largest ground beside the deck.
    has_landing: bool = false,
    landing: Vec3 = .{},
    reserved: [4]u32 = @splat(0),
};

pub const PlatformDef = struct {
    /// Optional. It is copied.
    name: ?[*:0]const u8 = null,
    /// Of a box with its centre at the platform's position, if there are no `shapes`.
    size: Vec3 = .{},
    /// Relative to the platform's position. Riders stand at the height that has the most level ground.
    shapes: Shapes = .{},
    /// It starts at the first, goes to the last, and comes back by the others. From 2 to max_platform_stops.
    stops: []const PlatformStop = &.{},
    /// Metres a second. Default 1.
    speed: f32 = 1,
    /// The kind of area that its links count as, for filters.
    area_kind: u32 = 0,
    /// Yours; the events of its links carry it.
    value: u64 = 0,

    pub fn toRaw(self: PlatformDef) Raw {
        return .{
            .name = self.name,
            .size = self.size,
            .shapes = self.shapes.toRaw(),
            .stops = support.pointerTo(self.stops),
            .stop_count = @intCast(self.stops.len),
            .speed = self.speed,
            .area_kind = self.area_kind,
            .value = self.value,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        size: Vec3 = .{},
        shapes: Shapes.Raw,
        stops: ?[*]const PlatformStop = null,
        stop_count: u32 = 0,
        speed: f32 = 1,
        area_kind: u32 = 0,
        value: u64 = 0,
        reserved: [6]u64 = @splat(0),

        pub fn toNative(self: Raw) PlatformDef {
            return .{
                .name = self.name,
                .size = self.size,
                .shapes = self.shapes.toNative(),
                .stops = support.sliceOf(self.stops, self.stop_count),
                .speed = self.speed,
                .area_kind = self.area_kind,
                .value = self.value,
            };
        }
    };
};

pub const PlatformInfo = extern struct {
    /// Never null. Valid until the platform is destroyed, or the world restored.
    name: [*:0]const u8,
    position: Vec3,
    /// Metres a second.
    velocity: Vec3,
    /// Of its shapes, where they are now.
    bounds: Bounds,
    /// The stop that it is at, or heads for.
    stop: u32,
    stop_count: u32,
    /// Seconds until it leaves the stop; 0 while it moves.
    wait: f32,
    /// Seconds in which it goes there and back.
    period: f32,
    /// A bit for each stop at which some body of the world can get on or off, as the navgrids now are.
    served_stops: u32,
    reserved: [4]u64 = @splat(0),
};

// read.h: Bulk reads: one property of many entities, into the caller's array.
//
// Entities have a storage order, from 0 to `entity_count`, which stays the same until `order_version` changes (see
// WorldInfo). Each function writes the entities from `first` on, at most `count` of them, and returns how many it
// wrote. Values are worked out on demand, so entities that are never read cost almost nothing.

// route.h: Routes: stops that a designer chose, compiled once to legs that any number of NPCs share. A leg is the
// stretch between two waypoints of the planned path. It is straight, unless a gait rounds it.

/// A handle to a route of one world. Zero is null.
pub const Route = enum(u64) {
    none = 0,
    _,

    /// Snaps each stop to walkable ground within 1 m, and plans every leg, including the legs that close a lap. A stop
    /// that is off the navgrid or cannot be reached gives error.NoPath, and a message that names it. Tiles that wait
    /// for a rebake are rebaked first.
    ///
    /// With `deferred` the call only snaps the stops, and rebakes no tile but theirs. A stop that cannot be reached
    /// then shows as `no_path` in RouteInfo, and an NPC that is bound for it reports .blocked.
    pub fn create(world: *World, def: RouteDef) Error!Route {
        var route: Route = undefined;
        try toError(c.wend_route_create(world, &def.toRaw(), &route, &support.last_error));
        return route;
    }

    /// Replaces a route under the same handle. Each of its NPCs goes on to the stop with the same index, or else the
    /// last stop, without a jump. Schedules keep the route as it was when they were created. If the new route is not
    /// planned, its NPCs stop investigating and leave their seats.
    pub fn update(route: Route, world: *World, def: RouteDef) Error!void {
        return toError(c.wend_route_update(world, route, &def.toRaw(), &support.last_error));
    }

    /// Gives up the handle. NPCs that are on the route keep to it until they are given another.
    pub fn destroy(route: Route, world: *World) Error!void {
        return toError(c.wend_route_destroy(world, route, &support.last_error));
    }

    /// Describes a route with all of its stops active, along its centre line.
    pub fn getInfo(route: Route, world: *const World) Error!RouteInfo {
        var info: RouteInfo.Raw = undefined;
        try toError(c.wend_route_get_info(world, route, &info, &support.last_error));
        return info.toNative();
    }

    /// Describes one lane of a route, as it is at this hour.
    pub fn getLane(route: Route, world: *const World, lane: u32) Error!RouteInfo {
        var info: RouteInfo.Raw = undefined;
        try toError(c.wend_route_get_lane(world, route, lane, &info, &support.last_error));
        return info.toNative();
    }
};

/// Of one route.
pub const max_lanes = 16;

/// Of one route, which may be up to 1,000 km long.
pub const max_stops = 1048576;

pub const RouteMode = enum(u32) {
    /// From the last stop on to `loop_from`, for ever.
    loop = 0,
    /// From the last stop back through the others to `loop_from`, for ever.
    ping_pong = 1,
    /// Stays at the last stop.
    once = 2,
    _,
};

/// A part of every day, in hours from 0 to 24. It may cross midnight, as from 22 to 6. Two equal hours mean all day.
pub const Hours = extern struct {
    from: f32 = 0,
    to: f32 = 0,
};

/// A place to visit. Zero is the default for every field.
pub const Stop = extern struct {
    position: Vec3 = .{},
    /// Seconds to stand there.
    wait: f32 = 0,
    /// Optional: the name of an event to fire on arrival. It is copied.
    event: ?[*:0]const u8 = null,
    /// Yours; that event carries it.
    value: u64 = 0,
    /// Optional: plays from the arrival, while an entity stands there.
    animation: Animation = .none,
    /// Optional: the way to look while standing there. Y is ignored.
    facing: Vec3 = .{},
    /// When the stop is active. At other times the route leaves the stop out.
    hours: Hours = .{},
    /// Metres, up to 100, within which each NPC gets a place of its own, in sight of `position`. No other NPC whose
    /// stop has a spread is given the same place, while there is room. Each such NPC has its own copy of the route.
    spread: f32 = 0,
    /// Optional: the NPC takes one of these seats. `position` and `spread` are then ignored.
    seats: Seats = .none,
    reserved: [4]u32 = @splat(0),
};

pub const RouteDef = struct {
    /// Optional, for messages. It is copied.
    name: ?[*:0]const u8 = null,
    /// At least 1.
    stops: []const Stop = &.{},
    mode: RouteMode = .loop,
    /// The stops before this one are a lead-in, walked once.
    loop_from: u32 = 0,
    /// Default true. False follows the stops as a plain polyline, which is unproven.
    plan: bool = true,
    /// One of the world's navgrids, which gives the body to plan for. Null means the world's first.
    navgrid: ?*const Navgrid = null,
    /// When the route is active. At other times, and while no stop is active, its NPCs stand at the first stop.
    hours: Hours = .{},
    /// Parallel paths, each proven, which merge where there is no room. Default 1.
    lane_count: u32 = 1,
    /// Metres between two lanes, up to 10. Default 0.6.
    lane_spacing: f32 = 0.6,
    /// Optional.
    filter: Filter = .none,
    /// True leaves the planning to the next steps, within the world's `work_budget`. The route's NPCs wait meanwhile.
    deferred: bool = false,

    pub fn toRaw(self: RouteDef) Raw {
        return .{
            .name = self.name,
            .stops = support.pointerTo(self.stops),
            .stop_count = @intCast(self.stops.len),
            .mode = self.mode,
            .loop_from = self.loop_from,
            .plan = self.plan,
            .navgrid = self.navgrid,
            .hours = self.hours,
            .lane_count = self.lane_count,
            .lane_spacing = self.lane_spacing,
            .filter = self.filter,
            .deferred = self.deferred,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        stops: ?[*]const Stop = null,
        stop_count: u32 = 0,
        mode: RouteMode = .loop,
        loop_from: u32 = 0,
        plan: bool = true,
        navgrid: ?*const Navgrid = null,
        hours: Hours = .{},
        lane_count: u32 = 1,
        lane_spacing: f32 = 0.6,
        filter: Filter = .none,
        deferred: bool = false,
        reserved: [7]u64 = @splat(0),

        pub fn toNative(self: Raw) RouteDef {
            return .{
                .name = self.name,
                .stops = support.sliceOf(self.stops, self.stop_count),
                .mode = self.mode,
                .loop_from = self.loop_from,
                .plan = self.plan,
                .navgrid = self.navgrid,
                .hours = self.hours,
                .lane_count = self.lane_count,
                .lane_spacing = self.lane_spacing,
                .filter = self.filter,
                .deferred = self.deferred,
            };
        }
    };
};

/// A compiled route. The pointers are valid until `routes_version` changes (see WorldInfo), as it does in a restore.
pub const RouteInfo = struct {
    /// Never null.
    name: [*:0]const u8,
    /// What it was planned on; null for a plain polyline.
    navgrid: ?*const Navgrid,
    /// From the first stop to the end of the first lap.
    waypoints: []const Vec3 = &.{},
    /// Where the stops are, after snapping.
    stops: []const Vec3 = &.{},
    mode: RouteMode,
    loop_from: u32,
    /// Metres along the waypoints.
    length: f64,
    /// Metres of the part that repeats; 0 for a route that ends.
    lap_length: f64,
    lane_count: u32,
    /// Whether it was planned, so that a body that follows it is sure to be clear and grounded.
    proven: bool,
    /// A shut door or a change bars the route, and its NPCs stop before that place.
    barred: bool,
    /// For each waypoint, the link that leads to it, or a null handle. The array is null if the route uses no link.
    links: []const Link = &.{},
    filter: Filter,
    /// Its planning was deferred, and has not ended. Until then, straight lines stand in for its paths.
    pending: bool,
    /// Its deferred planning found no path to some stop. It is tried again whenever a way may open.
    no_path: bool,

    pub fn toRaw(self: RouteInfo) Raw {
        return .{
            .name = self.name,
            .navgrid = self.navgrid,
            .waypoints = support.pointerTo(self.waypoints),
            .stops = support.pointerTo(self.stops),
            .waypoint_count = @intCast(self.waypoints.len),
            .stop_count = @intCast(self.stops.len),
            .mode = self.mode,
            .loop_from = self.loop_from,
            .length = self.length,
            .lap_length = self.lap_length,
            .lane_count = self.lane_count,
            .proven = self.proven,
            .barred = self.barred,
            .links = support.pointerTo(self.links),
            .filter = self.filter,
            .pending = self.pending,
            .no_path = self.no_path,
        };
    }

    pub const Raw = extern struct {
        name: [*:0]const u8,
        navgrid: ?*const Navgrid,
        waypoints: ?[*]const Vec3,
        stops: ?[*]const Vec3,
        waypoint_count: u32,
        stop_count: u32,
        mode: RouteMode,
        loop_from: u32,
        length: f64,
        lap_length: f64,
        lane_count: u32,
        proven: bool,
        barred: bool,
        links: ?[*]const Link,
        filter: Filter,
        pending: bool,
        no_path: bool,
        reserved: [3]u64 = @splat(0),

        pub fn toNative(self: Raw) RouteInfo {
            return .{
                .name = self.name,
                .navgrid = self.navgrid,
                .waypoints = support.sliceOf(self.waypoints, self.waypoint_count),
                .stops = support.sliceOf(self.stops, self.stop_count),
                .mode = self.mode,
                .loop_from = self.loop_from,
                .length = self.length,
                .lap_length = self.lap_length,
                .lane_count = self.lane_count,
                .proven = self.proven,
                .barred = self.barred,
                .links = support.sliceOf(self.links, self.waypoint_count),
                .filter = self.filter,
                .pending = self.pending,
                .no_path = self.no_path,
            };
        }
    };
};

// schedule.h: Schedules: where to be at which hour, compiled once to a daily timetable that any number of NPCs share.
//
// A schedule is a list of slots, each a route to walk or a place to stand. An NPC leaves a slot when the slot ends, and
// always from a stop, so it does not set out for a stop that it could not reach before then. The transfers, which are
// the paths from every stop to the next slot, are planned beforehand. A transfer that takes longer than the next slot
// lasts continues into the slot after. If every slot is a route, NPCs wait briefly at the start of the first slot, so
// that every day runs the same. A route with hours works in the same way.

/// A handle to a schedule of one world. Zero is null.
pub const Schedule = enum(u64) {
    none = 0,
    _,

    /// Creates a schedule, and plans every path from each slot to the next. A path that does not exist gives
    /// error.NoPath, and a message that names the slot. With `deferred` it shows as `no_path` in SlotInfo instead.
    pub fn create(world: *World, def: ScheduleDef) Error!Schedule {
        var schedule: Schedule = undefined;
        try toError(c.wend_schedule_create(world, &def.toRaw(), &schedule, &support.last_error));
        return schedule;
    }

    /// Gives up the handle. NPCs that are on the schedule keep to it until they are given something else.
    pub fn destroy(schedule: Schedule, world: *World) Error!void {
        return toError(c.wend_schedule_destroy(world, schedule, &support.last_error));
    }

    /// Describes a slot, numbered as in the definition.
    pub fn getSlot(schedule: Schedule, world: *const World, slot: u32) Error!SlotInfo {
        var info: SlotInfo = undefined;
        try toError(c.wend_schedule_get_slot(world, schedule, slot, &info, &support.last_error));
        return info;
    }
};

/// Times a day that a schedule changes, counting the hours of its routes and their stops.
pub const max_slots = 256;

/// What to do from one hour until the next slot's. Zero is the default for every field.
pub const Slot = extern struct {
    /// A route to walk, from its first stop. It is copied. Null for a place.
    route: Route = .none,
    /// Where to stand, without a route. Its `wait` and `hours` are ignored.
    place: Stop = .{},
    /// From 0 up to 24.
    hour: f32 = 0,
    reserved: [5]u32 = @splat(0),
};

pub const ScheduleDef = struct {
    /// Optional, for messages. It is copied.
    name: ?[*:0]const u8 = null,
    /// In any order, each with its own hour. The last slot lasts until the next day's first. At least 1.
    slots: []const Slot = &.{},
    /// The world's navgrid on which the slots' routes were planned. Null means the world's first.
    navgrid: ?*const Navgrid = null,
    /// Optional: for all of the schedule's paths, in place of its routes' filters.
    filter: Filter = .none,
    /// True leaves the planning to the next steps, as for a route.
    deferred: bool = false,

    pub fn toRaw(self: ScheduleDef) Raw {
        return .{
            .name = self.name,
            .slots = support.pointerTo(self.slots),
            .slot_count = @intCast(self.slots.len),
            .navgrid = self.navgrid,
            .filter = self.filter,
            .deferred = self.deferred,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        slots: ?[*]const Slot = null,
        slot_count: u32 = 0,
        navgrid: ?*const Navgrid = null,
        filter: Filter = .none,
        deferred: bool = false,
        reserved: [7]u64 = @splat(0),

        pub fn toNative(self: Raw) ScheduleDef {
            return .{
                .name = self.name,
                .slots = support.sliceOf(self.slots, self.slot_count),
                .navgrid = self.navgrid,
                .filter = self.filter,
                .deferred = self.deferred,
            };
        }
    };
};

/// An NPC can be late for a slot if `transfer / speed` is more than `seconds`.
pub const SlotInfo = extern struct {
    /// How long the slot lasts.
    seconds: f64,
    /// Metres of the longest path to the slot from the slot before.
    transfer: f64,
    /// The schedule's planning was deferred, and has not ended. Until then, `transfer` is a straight line.
    pending: bool,
    /// Its deferred planning found no path to the slot, or to one of the slot's stops.
    no_path: bool,
    reserved: [3]u64 = @splat(0),
};

// seats.h: Seats: places that one NPC holds at a time, and a queue for the others. A stop or a slot's place names them.
//
// An NPC that comes within 6 m of its stop takes the nearest free seat. It walks there, reports .arrived, sits down,
// and stays for the stop's wait or until its slot ends. If no seat is free it reports .queued, takes the next place in
// the queue, and moves up in order. NPCs for whom the queue has no place stand apart near its end.
//
// An NPC that sits gets up if its ground goes. An obstacle that comes onto the seat displaces it only once it is up.
//
// A skip takes no account of the time spent queueing. An NPC that is at the stop when the skip ends is put straight
// into a seat or into the queue. A skip of 0 s does that for NPCs that have just been created. A seat that is held
// throughout stays held.

/// A handle to a group of seats of one world, which lasts as long as the world. Zero is null.
pub const Seats = enum(u64) {
    none = 0,
    _,

    /// The entity that holds a seat, or null. An NPC holds its seat from when it chooses it until it has got up.
    pub fn getHolder(seats: Seats, world: *const World, place: u32) Entity {
        return c.wend_seats_get_holder(world, seats, place);
    }

    /// Adds a group of seats to a world that has a navgrid. A world holds up to 65,535. A place that is too far from
    /// the ground of the world's first navgrid gives error.NoPath.
    pub fn create(world: *World, def: SeatsDef) Error!Seats {
        var seats: Seats = undefined;
        try toError(c.wend_seats_create(world, &def.toRaw(), &seats, &support.last_error));
        return seats;
    }
};

/// Places in one group of seats, and places in its queue.
pub const max_seats = 4096;

/// Zero is the default for every field.
pub const Seat = extern struct {
    /// Where the feet are. It may be off the navgrid, as on a bench, but within 1.5 m of it. The NPC then glides from
    /// the nearest ground onto the seat, and back. That move is not proven clear.
    position: Vec3 = .{},
    /// Optional: the way to look. Y is ignored.
    facing: Vec3 = .{},
    /// Optional: plays in place of the stop's.
    animation: Animation = .none,
    reserved: [2]u64 = @splat(0),
};

pub const SeatsDef = struct {
    /// Optional, for messages.
    name: ?[*:0]const u8 = null,
    /// They are copied. At least 1.
    places: []const Seat = &.{},
    /// Optional: where the others wait, the front first. They are copied.
    queue: []const Vec3 = &.{},
    /// Seconds after which an NPC that has no seat reports .passed_on, and goes on to its next stop. If there is no
    /// next stop, it stands apart. 0, the default, means never.
    patience: f32 = 0,

    pub fn toRaw(self: SeatsDef) Raw {
        return .{
            .name = self.name,
            .places = support.pointerTo(self.places),
            .queue = support.pointerTo(self.queue),
            .place_count = @intCast(self.places.len),
            .queue_count = @intCast(self.queue.len),
            .patience = self.patience,
        };
    }

    pub const Raw = extern struct {
        name: ?[*:0]const u8 = null,
        places: ?[*]const Seat = null,
        queue: ?[*]const Vec3 = null,
        place_count: u32 = 0,
        queue_count: u32 = 0,
        patience: f32 = 0,
        reserved: [4]u64 = @splat(0),

        pub fn toNative(self: Raw) SeatsDef {
            return .{
                .name = self.name,
                .places = support.sliceOf(self.places, self.place_count),
                .queue = support.sliceOf(self.queue, self.queue_count),
                .patience = self.patience,
            };
        }
    };
};

// sector.h: Streaming: a level that is cut into square sectors, which a world takes in and out.
//
// A directory says how the level is cut, and gives the navgrids to create a world on. Those are empty at first. Each
// sector holds the shapes and the walkable ground of its square.
//
// NPCs on proven routes and schedules need no geometry, so they keep walking through absent sectors. Whatever does need
// one waits for it, and World.listWantedSectors says which. A player stops at the border of an absent sector, and never
// falls. Snapshots do not hold sectors.

/// Sectors are numbered from 0, along X and then along Z. This stands for none.
pub const no_sector = 4294967295;

/// How a level is cut into sectors. It never changes, and any number of threads and worlds may share it.
pub const Directory = opaque {
    /// Cuts a level into sectors. It bakes nothing.
    pub fn create(allocator: std.mem.Allocator, def: DirectoryDef) Error!*Directory {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var directory: *Directory = undefined;
        try toError(c.wend_directory_create(&raw_def, &directory, &support.last_error));
        return directory;
    }

    /// Frees a directory. Destroy the worlds that use it first.
    pub fn destroy(directory: *Directory) void {
        return c.wend_directory_destroy(directory);
    }

    /// Returns the bytes that a directory takes as a .wdir, and writes them if they fit in `buffer.len`.
    pub fn save(directory: *const Directory, buffer: []u8) usize {
        return c.wend_directory_save(directory, buffer.ptr, buffer.len);
    }

    /// As `save`, into bytes that the caller must free.
    pub fn saveAlloc(directory: *const Directory, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, save(directory, &.{}));
        _ = save(directory, data);
        return data;
    }

    /// Reads a .wdir from memory, which is not kept.
    pub fn load(allocator: std.mem.Allocator, data: []const u8) Error!*Directory {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var directory: *Directory = undefined;
        try toError(c.wend_directory_load(data.ptr, data.len, &loan, &directory, &support.last_error));
        return directory;
    }

    /// What a directory holds.
    pub fn getInfo(directory: *const Directory) DirectoryInfo {
        return c.wend_directory_get_info(directory);
    }

    /// The navgrid of one of the bodies, to give to a world. The directory owns it. Null if there is no such body.
    pub fn getNavgrid(directory: *const Directory, body: u32) ?*const Navgrid {
        return c.wend_directory_get_navgrid(directory, body);
    }

    /// A sector's square, at every height. All zero if there is no such sector.
    pub fn getBounds(directory: *const Directory, index: u32) Bounds {
        return c.wend_directory_get_bounds(directory, index);
    }

    /// Returns how many sectors come within `radius` metres of a point, seen from above, and writes the first
    /// `out.len`.
    pub fn findSectors(directory: *const Directory, point: Vec3, radius: f32, out: []u32) u32 {
        return c.wend_directory_find_sectors(directory, point, radius, out.ptr, @intCast(out.len));
    }
};

/// The shapes and the walkable ground of one square. It never changes, and any number of worlds may share it.
pub const Sector = opaque {
    /// Bakes one sector, on any thread. `level` must be built, and hold every shape within the directory's `margin` of
    /// the sector's square. It may hold more, and is not kept.
    pub fn bake(directory: *const Directory, index: u32, level: *const Level) Error!*Sector {
        var sector: *Sector = undefined;
        try toError(c.wend_sector_bake(directory, index, level, &sector, &support.last_error));
        return sector;
    }

    /// Returns the bytes that a sector takes as a .wsec, and writes them if they fit in `buffer.len`.
    pub fn save(sector: *const Sector, buffer: []u8) usize {
        return c.wend_sector_save(sector, buffer.ptr, buffer.len);
    }

    /// As `save`, into bytes that the caller must free.
    pub fn saveAlloc(sector: *const Sector, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, save(sector, &.{}));
        _ = save(sector, data);
        return data;
    }

    /// Reads and checks a .wsec from memory, which is not kept, on any thread. Damage gives error.Invalid, and a sector
    /// of another level or body gives error.Mismatch.
    pub fn load(directory: *const Directory, data: []const u8) Error!*Sector {
        var sector: *Sector = undefined;
        try toError(c.wend_sector_load(directory, data.ptr, data.len, &sector, &support.last_error));
        return sector;
    }

    /// Gives up a sector. It is freed once no world holds it, on whichever thread that happens.
    pub fn destroy(sector: *Sector) void {
        return c.wend_sector_destroy(sector);
    }

    /// What a sector holds.
    pub fn getInfo(sector: *const Sector) SectorInfo {
        return c.wend_sector_get_info(sector);
    }
};

/// In one directory.
pub const max_sectors = 1048576;

/// In one world at once.
pub const max_held_sectors = 4096;

/// Boxes, convex solids and triangles in and just around one sector.
pub const max_sector_shapes = 131072;

/// In one directory.
pub const max_sector_bodies = 8;

pub const DirectoryDef = struct {
    /// The whole level, built, if you have it. The directory then knows each sector's shapes, and refuses a sector with
    /// any others. The level is not kept.
    level: ?*const Level = null,
    /// Without `level`: what the sectors are to cover, seen from above.
    bounds: Bounds = .{},
    /// Without `level`: any number that tells this world from your others, such as its seed. Sectors and snapshots of
    /// another are refused. A sector must have the same shapes whenever it is baked.
    identity: u64 = 0,
    /// Each gets a navgrid. Null means the default body. Up to max_sector_bodies.
    bodies: []const Body = &.{},
    /// Metres, for every body. 0, the default, means half the smallest radius.
    cell: f32 = 0,
    /// Metres along a side, rounded to from 1 to 64 whole tiles of 64 cells. Default 76.8.
    sector_size: f32 = 76.8,

    pub fn toRaw(self: DirectoryDef) Raw {
        return .{
            .level = self.level,
            .bounds = self.bounds,
            .identity = self.identity,
            .bodies = support.pointerTo(self.bodies),
            .body_count = @intCast(self.bodies.len),
            .cell = self.cell,
            .sector_size = self.sector_size,
        };
    }

    pub const Raw = extern struct {
        level: ?*const Level = null,
        bounds: Bounds = .{},
        identity: u64 = 0,
        bodies: ?[*]const Body = null,
        body_count: u32 = 0,
        cell: f32 = 0,
        sector_size: f32 = 76.8,
        allocator: RawAllocator = .{},
        reserved: [6]u64 = @splat(0),

        pub fn toNative(self: Raw) DirectoryDef {
            return .{
                .level = self.level,
                .bounds = self.bounds,
                .identity = self.identity,
                .bodies = support.sliceOf(self.bodies, self.body_count),
                .cell = self.cell,
                .sector_size = self.sector_size,
            };
        }
    };
};

pub const DirectoryInfo = extern struct {
    /// Of all the sectors, seen from above.
    bounds: Bounds,
    /// `columns` times `rows`.
    sector_count: u32,
    /// Along X.
    columns: u32,
    /// Along Z.
    rows: u32,
    body_count: u32,
    /// Metres along a side.
    sector_size: f32,
    /// Metres round its square within which a sector needs the shapes too.
    margin: f32,
    /// Memory held.
    bytes: u64,
    reserved: [4]u64 = @splat(0),
};

pub const SectorInfo = extern struct {
    index: u32,
    shape_count: u32,
    /// Tiles with anything walkable, for all the bodies together.
    tile_count: u32,
    /// Memory that its shapes hold.
    level_bytes: u64,
    /// Memory that its walkable ground holds. A world that takes it in needs as much again.
    navgrid_bytes: u64,
    reserved: [4]u64 = @splat(0),
};

// sense.h: Asking about entities' bodies: what a ray hits, what a capsule overlaps, and who sees whom.
//
// Here a body is an upright capsule from the feet to its height. Each query looks at every entity, unless the world was
// created with `index_entities`. The results are the same.

/// Which entities a query looks at. All zero is every entity.
pub const Selection = extern struct {
    /// Optional: an entity to leave out, such as the one that shoots.
    except: Entity = .none,
    /// Only the entities that have all of these flags, such as .solid.
    flags: Flags = .{},
    reserved: [3]u32 = @splat(0),
};

pub const SightDef = extern struct {
    /// Metres from feet to feet. Default 15.
    range: f32 = 15,
    /// The whole horizontal angle about the facing, in degrees, up to 360. Default 120.
    cone: f32 = 120,
    reserved: [4]u64 = @splat(0),
};

// snapshot.h: Snapshots: a whole world as one versioned, checksummed block, the same on every platform. For saved games
// and rollback.
//
// A snapshot holds the clock, the settings, routes, schedules, animations, entities, doors, obstacles, platforms,
// areas, links, edits, rebaked tiles and all pending work, with their handles. It does not hold the level, the
// navgrids, sectors or the last step's events. Later releases can restore it on the same level and bodies, even if
// their bakes come out differently.

/// In one world.
pub const max_user_bytes = 1073741824;

/// What World.adapt had to do.
pub const AdaptationKind = enum(u32) {
    /// The entity's ground had gone or moved, and it was put on the nearest.
    snapped = 0,
    /// A shape stood where the entity was, and it was moved aside.
    displaced = 1,
    /// The entity has no ground to go to. It stays, and falls or is trapped.
    stranded = 2,
    /// The entity's own path, or some of the route or schedule, is planned again.
    replanned = 3,
    /// A stop of the route, the schedule or the entity's order has moved.
    moved_stop = 4,
    /// The route, the schedule or the entity's order now has no path to some stop.
    blocked = 5,
    /// The shapes that had been removed between `from` and `to` were not found.
    lost_edit = 6,
    _,

    /// A kind in words: "snapped", "displaced", "stranded", "replanned", "moved-stop", "blocked" or "lost-edit".
    pub fn name(kind: AdaptationKind) [:0]const u8 {
        return std.mem.span(c.wend_adaptation_kind_name(kind));
    }
};

pub const Adaptation = extern struct {
    kind: AdaptationKind,
    /// With .moved_stop.
    stop: u32,
    /// Null unless it concerns one entity.
    entity: Entity,
    route: Route,
    schedule: Schedule,
    /// Where the entity or the stop was, or where the first leg that had to go began.
    from: Vec3,
    /// Where the entity or the stop is now, or where that leg ended.
    to: Vec3,
    reserved: [4]u64 = @splat(0),
};

pub const ImportDef = extern struct {
    /// True puts the entity at `position`, and not where it was.
    moves: bool = false,
    position: Vec3 = .{},
    /// Whom it is to chase, flee or follow in this world, if it did so to an entity. With null it stops doing so.
    target: Entity = .none,
    reserved: [6]u64 = @splat(0),
};

pub const Imported = extern struct {
    entity: Entity,
    /// Some of its orders cannot be followed in this world. It stands, and has forgotten them.
    lost_orders: bool,
    reserved: [4]u64 = @splat(0),
};

// sprite.h: Sprite animations: frames and durations that any number of entities share.

/// A handle to an animation of one world, which lasts as long as the world. Zero is null.
pub const Animation = enum(u64) {
    none = 0,
    _,

    /// Adds an animation. A world holds up to 65,535.
    pub fn create(world: *World, def: AnimationDef) Error!Animation {
        var animation: Animation = undefined;
        try toError(c.wend_animation_create(world, &def.toRaw(), &animation, &support.last_error));
        return animation;
    }
};

pub const Frame = extern struct {
    /// Yours: a cell of a sprite sheet, say.
    image: u32 = 0,
    /// Seconds, more than 0. Metres in an animation that plays `by_distance`.
    duration: f32 = 0,
    reserved: [2]u32 = @splat(0),
};

pub const AnimationDef = struct {
    /// They are copied. At least 1.
    frames: []const Frame = &.{},
    /// Default true. False plays once and holds the last frame.
    loop: bool = true,
    /// True advances the frames by the distance that the entity has walked, so that its feet do not slide. An entity
    /// that is given such an animation gets .odometer.
    by_distance: bool = false,

    pub fn toRaw(self: AnimationDef) Raw {
        return .{
            .frames = support.pointerTo(self.frames),
            .frame_count = @intCast(self.frames.len),
            .loop = self.loop,
            .by_distance = self.by_distance,
        };
    }

    pub const Raw = extern struct {
        frames: ?[*]const Frame = null,
        frame_count: u32 = 0,
        loop: bool = true,
        reserved: [3]u64 = @splat(0),
        by_distance: bool = false,

        pub fn toNative(self: Raw) AnimationDef {
            return .{
                .frames = support.sliceOf(self.frames, self.frame_count),
                .loop = self.loop,
                .by_distance = self.by_distance,
            };
        }
    };
};

/// Which of `count` pictures of a sprite to show, usually of 4 or 8. The camera sees the front in picture 0. The later
/// pictures go round the sprite, so that with 4 they show it heading for the screen's right, its back, and it heading
/// for the screen's left. `to_camera` is the direction from the sprite to the camera. Y is ignored.
pub fn spriteDirection(facing: Vec3, to_camera: Vec3, count: u32) u32 {
    return c.wend_sprite_direction(facing, to_camera, count);
}

// terrain.h: Levels from pictures in memory: heightmaps and wall maps, laid out as raylib's GenMeshHeightmap and
// GenMeshCubicmap lay them out. Columns run along X, and rows along Z.

/// How one channel of a pixel is stored, in the machine's byte order.
pub const SampleType = enum(u32) {
    /// White is 255.
    uint8 = 0,
    /// White is 65535.
    uint16 = 1,
    /// White is 1. A heightmap may go beyond black and white.
    float = 2,
    _,
};

/// The caller's pixels, row by row. They need not be aligned.
pub const Image = extern struct {
    pixels: ?*const anyopaque = null,
    width: u32 = 0,
    height: u32 = 0,
    /// 1 is grey, 2 grey and alpha, 3 red, green and blue, and 4 adds alpha.
    channels: u32 = 0,
    sample_type: SampleType = .uint8,
    /// Bytes from one row to the next; 0 means packed.
    row_stride: u32 = 0,
    reserved: [3]u32 = @splat(0),
};

/// Ground with a vertex for each pixel. Its height is the mean of red, green and blue; alpha is ignored.
pub const Heightmap = extern struct {
    /// At least 2 x 2.
    image: Image = .{},
    /// Where the first pixel's vertex would be if the pixel were black.
    position: Vec3 = .{},
    /// Metres from the first column to the last, from black to white, and from first row to last.
    size: Vec3 = .{},
    /// Yours; hits and faults report it.
    id: u32 = 0,
    reserved: [5]u32 = @splat(0),
};

/// A tile for each pixel: opaque white is a wall, opaque black is floor, and any other colour is a hole.
pub const WallMap = extern struct {
    image: Image = .{},
    /// The middle of the first tile, at the height of the floor.
    position: Vec3 = .{},
    /// Metres: a tile's width, the height of the walls, and a tile's depth.
    tile_size: Vec3 = .{},
    /// Yours; hits and faults report them.
    floor_id: u32 = 0,
    /// Yours; hits and faults report them.
    wall_id: u32 = 0,
    /// Marks the walls as `no_ground`; see level.h.
    no_ground_on_walls: bool = false,
    reserved: [3]u32 = @splat(0),
};

// wnav.h: The .wnav format: a navgrid and its level as one versioned, checksummed block, the same on every platform.

// world.h: The world: a clock, and the routes and entities that move by it.
//
// One thread at a time may change a world. Functions that take it as const may run on many at once.

pub const World = opaque {
    /// Returns how many areas a world has, and writes the first `out.len`.
    pub fn listAreas(world: *const World, out: []Area) u32 {
        return c.wend_world_list_areas(world, out.ptr, @intCast(out.len));
    }

    /// Limits avoidance to within `distance` metres of some points, such as the players, until the next call. Avoidance
    /// then considers only the NPCs whose routes pass within that distance. A distance of 0, as in a new world, lifts
    /// the limit. The points are copied.
    pub fn setInterest(world: *World, points: []const Vec3, distance: f32) Error!void {
        return toError(c.wend_world_set_interest(world, points.ptr, @intCast(points.len), distance, &support.last_error));
    }

    /// The first door with this name, or null.
    pub fn findDoor(world: *const World, name: [:0]const u8) Door {
        return c.wend_world_find_door(world, name);
    }

    /// Returns how many doors a world has, and writes the first `out.len`.
    pub fn listDoors(world: *const World, out: []Door) u32 {
        return c.wend_world_list_doors(world, out.ptr, @intCast(out.len));
    }

    /// Takes every shape with an id out of the world's level, unless they are gone already. It gives error.Invalid if
    /// the id is 0, or the level has no such shape. In a streamed level, the world must hold every sector that has one.
    pub fn removeShapes(world: *World, id: u32) Error!void {
        return toError(c.wend_world_remove_shapes(world, id, &support.last_error));
    }

    /// Brings back the shapes with an id, if they are gone. It fails as World.removeShapes does.
    pub fn restoreShapes(world: *World, id: u32) Error!void {
        return toError(c.wend_world_restore_shapes(world, id, &support.last_error));
    }

    /// Returns how many ids a world has removed, and writes the first `out.len`, in rising order.
    pub fn listRemovedShapes(world: *const World, out: []u32) u32 {
        return c.wend_world_list_removed_shapes(world, out.ptr, @intCast(out.len));
    }

    /// Makes the world's navgrids cover a box too, seen from above, so that obstacles give ground beyond the baked
    /// level. If a navgrid grows, the next steps make its distance tables anew. So extend it once and generously.
    pub fn extend(world: *World, bounds: Bounds) Error!void {
        return toError(c.wend_world_extend(world, bounds, &support.last_error));
    }

    /// The events of the last step, sorted by time, then by entity, then in the order in which they happened. They are
    /// valid until the next step. They include what calls caused before that step, such as a door that shut on an
    /// entity.
    pub fn getEvents(world: *const World) []const Event {
        return c.wend_world_get_events(world).slice();
    }

    /// The present legs, as a bulk read in storage order; see read.h. It works with the feed off.
    pub fn readLegs(world: *const World, first: u32, out: []Leg) []Leg {
        return out[0..c.wend_world_read_legs(world, first, @intCast(out.len), out.ptr)];
    }

    /// Starts or stops noting whose leg changes. The feed is off in a new world, and then costs nothing. When it
    /// starts, every entity counts as changed. It is not part of a snapshot or of the hash, and goes on through a
    /// restore or a copy.
    pub fn setLegFeed(world: *World, on: bool) Error!void {
        return toError(c.wend_world_set_leg_feed(world, on, &support.last_error));
    }

    /// Takes up to `out.len` changes off the feed, in the order of `index`, and returns how many it wrote. Fewer than
    /// `out.len` means that none is left. Emptied after each step, the feed gives the changes of that step and of the
    /// calls before it. It may also be left for any number of steps.
    ///
    /// A change is the present leg of an entity that is new, or whose leg has changed since it was last taken, by a
    /// step, a call, a skip or a restore. A leg that was laid again as it had been may come too. An entity that has
    /// been taken and no longer exists comes once as .gone, before any other that has its `index`.
    pub fn takeLegs(world: *World, out: []Leg) []Leg {
        return out[0..c.wend_world_take_legs(world, out.ptr, @intCast(out.len))];
    }

    /// Returns how many entities have their feet in a box, and writes the first `out.len`, in storage order.
    pub fn findInBox(world: *const World, box: Bounds, out: []Entity) u32 {
        return c.wend_world_find_in_box(world, box, out.ptr, @intCast(out.len));
    }

    /// As World.findInBox, for a sphere.
    pub fn findInSphere(world: *const World, center: Vec3, radius: f32, out: []Entity) u32 {
        return c.wend_world_find_in_sphere(world, center, radius, out.ptr, @intCast(out.len));
    }

    /// Writes the `out.len` entities that are nearest to a point, nearest first, and returns how many it wrote. It
    /// leaves out those that are further than `radius`, which may be infinite. Equally near entities come in storage
    /// order.
    pub fn findNearest(world: *const World, center: Vec3, radius: f32, out: []Entity) []Entity {
        return out[0..c.wend_world_find_nearest(world, center, radius, out.ptr, @intCast(out.len))];
    }

    /// Answers many queries, on the world's job hook if it has one. A call that is refused answers none.
    pub fn findMany(world: *const World, finds: []Find) Error!void {
        return toError(c.wend_world_find_many(world, finds.ptr, @intCast(finds.len), &support.last_error));
    }

    /// Returns how many links a world has, and writes the first `out.len`.
    pub fn listLinks(world: *const World, out: []Link) u32 {
        return c.wend_world_list_links(world, out.ptr, @intCast(out.len));
    }

    /// The first obstacle with this name, or null.
    pub fn findObstacle(world: *const World, name: [:0]const u8) Obstacle {
        return c.wend_world_find_obstacle(world, name);
    }

    /// Returns how many obstacles a world has, and writes the first `out.len`.
    pub fn listObstacles(world: *const World, out: []Obstacle) u32 {
        return c.wend_world_list_obstacles(world, out.ptr, @intCast(out.len));
    }

    /// The first platform with this name, or null.
    pub fn findPlatform(world: *const World, name: [:0]const u8) Platform {
        return c.wend_world_find_platform(world, name);
    }

    /// Returns how many platforms a world has, and writes the first `out.len`.
    pub fn listPlatforms(world: *const World, out: []Platform) u32 {
        return c.wend_world_list_platforms(world, out.ptr, @intCast(out.len));
    }

    /// The handles, which say which entity each of the other values belongs to.
    pub fn readEntities(world: *const World, first: u32, out: []Entity) []Entity {
        return out[0..c.wend_world_read_entities(world, first, @intCast(out.len), out.ptr)];
    }

    /// The positions of the feet. This read uses SIMD, and large reads use the world's job hook.
    pub fn readPositions(world: *const World, first: u32, out: []Vec3) []Vec3 {
        return out[0..c.wend_world_read_positions(world, first, @intCast(out.len), out.ptr)];
    }

    /// The positions at a time within the last step, for drawing between two steps. Any other time counts as the nearer
    /// end of that step. It writes nothing unless the world was created with `interpolate`.
    pub fn readPositionsAt(world: *const World, time: Ticks, first: u32, out: []Vec3) []Vec3 {
        return out[0..c.wend_world_read_positions_at(world, time, first, @intCast(out.len), out.ptr)];
    }

    /// The metres that each entity has walked while it had .odometer. Links and teleports do not count.
    pub fn readDistances(world: *const World, first: u32, out: []f64) []f64 {
        return out[0..c.wend_world_read_distances(world, first, @intCast(out.len), out.ptr)];
    }

    /// The spriteDirection of each entity, of `direction_count`, for a camera at a point.
    pub fn readDirections(world: *const World, camera: Vec3, direction_count: u32, first: u32, out: []u32) []u32 {
        return out[0..c.wend_world_read_directions(world, camera, direction_count, first, @intCast(out.len), out.ptr)];
    }

    /// The velocities, in metres a second.
    pub fn readVelocities(world: *const World, first: u32, out: []Vec3) []Vec3 {
        return out[0..c.wend_world_read_velocities(world, first, @intCast(out.len), out.ptr)];
    }

    /// The facings, as horizontal unit vectors.
    pub fn readFacings(world: *const World, first: u32, out: []Vec3) []Vec3 {
        return out[0..c.wend_world_read_facings(world, first, @intCast(out.len), out.ptr)];
    }

    /// The speeds as set, in metres a second.
    pub fn readSpeeds(world: *const World, first: u32, out: []f32) []f32 {
        return out[0..c.wend_world_read_speeds(world, first, @intCast(out.len), out.ptr)];
    }

    /// The waypoint of its route that each entity heads for, or stands at.
    pub fn readWaypoints(world: *const World, first: u32, out: []u32) []u32 {
        return out[0..c.wend_world_read_waypoints(world, first, @intCast(out.len), out.ptr)];
    }

    /// The `image` of each present sprite frame; 0 without SPRITE or an animation.
    pub fn readFrames(world: *const World, first: u32, out: []u32) []u32 {
        return out[0..c.wend_world_read_frames(world, first, @intCast(out.len), out.ptr)];
    }

    /// The flags.
    pub fn readFlags(world: *const World, first: u32, out: []Flags) []Flags {
        return out[0..c.wend_world_read_flags(world, first, @intCast(out.len), out.ptr)];
    }

    /// The `user` values.
    pub fn readUsers(world: *const World, first: u32, out: []u64) []u64 {
        return out[0..c.wend_world_read_users(world, first, @intCast(out.len), out.ptr)];
    }

    /// The first route with this name, or null.
    pub fn findRoute(world: *const World, name: [:0]const u8) Route {
        return c.wend_world_find_route(world, name);
    }

    /// Takes a sector in, unless the world holds it already. Collision sees its shapes at once. The next steps join its
    /// tiles to the navgrids, within the world's `work_budget`, and then whatever waited for it goes on. The world
    /// keeps the sector, so you may destroy yours. A sector of another level or body gives error.Mismatch.
    pub fn addSector(world: *World, sector: *Sector) Error!void {
        return toError(c.wend_world_add_sector(world, sector, &support.last_error));
    }

    /// Takes a sector out at once, if the world holds it. Routes through it stay proven. Its doors, obstacles and
    /// removed shapes are remembered.
    pub fn removeSector(world: *World, index: u32) Error!void {
        return toError(c.wend_world_remove_sector(world, index, &support.last_error));
    }

    /// Whether a world holds a sector.
    pub fn hasSector(world: *const World, index: u32) bool {
        return c.wend_world_has_sector(world, index);
    }

    /// Returns how many sectors a world holds, and writes the first `out.len`, in rising order.
    pub fn listSectors(world: *const World, out: []u32) u32 {
        return c.wend_world_list_sectors(world, out.ptr, @intCast(out.len));
    }

    /// Returns how many absent sectors some entity or route waits for, and writes the first `out.len`, in rising order.
    /// A long path asks for one after another, so keep those that you add until none is wanted and no work is pending.
    /// A goal with no nearby way may ask for very many.
    pub fn listWantedSectors(world: *const World, out: []u32) u32 {
        return c.wend_world_list_wanted_sectors(world, out.ptr, @intCast(out.len));
    }

    /// Finds the first thing between two points: a shape of the level as it stands, or an entity. `entity` gets null
    /// for a shape, and the hit's `id` is 0 for an entity. A ray that starts inside a body does not hit it.
    pub fn castRay(world: *const World, from: Vec3, to: Vec3, selection: Selection) ?struct { hit: Hit, entity: Entity } {
        var hit: Hit = undefined;
        var entity: Entity = undefined;
        return if (c.wend_world_cast_ray(world, from, to, &selection, &hit, &entity)) .{ .hit = hit, .entity = entity } else null;
    }

    /// Returns how many entities a capsule overlaps, and writes the `out.len` of them that have the lowest `index` (see
    /// Leg), in that order.
    pub fn overlapCapsule(world: *const World, capsule: Capsule, selection: Selection, out: []Entity) u32 {
        return c.wend_world_overlap_capsule(world, capsule, &selection, out.ptr, @intCast(out.len));
    }

    /// Returns the bytes that a world takes as a snapshot, and writes them if they fit in `buffer.len`.
    pub fn save(world: *const World, buffer: []u8) usize {
        return c.wend_world_save(world, buffer.ptr, buffer.len);
    }

    /// As `save`, into bytes that the caller must free.
    pub fn saveAlloc(world: *const World, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, save(world, &.{}));
        _ = save(world, data);
        return data;
    }

    /// Replaces all that a world holds with a snapshot. The world must have the same level, and navgrids for the same
    /// bodies in the same order, as the world that was saved, or the call gives error.Mismatch. A failure leaves the
    /// world untouched. A streamed world keeps the sectors that it holds.
    pub fn restore(world: *World, data: []const u8) Error!void {
        return toError(c.wend_world_restore(world, data.ptr, data.len, &support.last_error));
    }

    /// Gives a world a copy of some bytes of yours, in place of any that it had. They go into its snapshots, its copies
    /// and its hash. A scene keeps the names of its things there, so leave those of a scene's world alone.
    pub fn setUserBytes(world: *World, data: []const u8) Error!void {
        return toError(c.wend_world_set_user_bytes(world, data.ptr, data.len, &support.last_error));
    }

    /// Returns how many bytes of yours a world has, and writes them if they fit in `buffer.len`.
    pub fn getUserBytes(world: *const World, buffer: []u8) usize {
        return c.wend_world_get_user_bytes(world, buffer.ptr, buffer.len);
    }

    /// As `getUserBytes`, into bytes that the caller must free.
    pub fn getUserBytesAlloc(world: *const World, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {
        const data = try allocator.alloc(u8, getUserBytes(world, &.{}));
        _ = getUserBytes(world, data);
        return data;
    }

    /// As World.restore, but the level may have changed since the snapshot was saved, and the world may have more
    /// navgrids or have them in another order. Each navgrid of the snapshot needs one whose body is at least as large.
    ///
    /// Handles, the clock, routes, schedules and orders are kept. Every leg is checked against the level's shapes, and
    /// an NPC whose legs still hold goes on exactly as it would have. The rest is put right and planned again within
    /// the call, and `report` lists that. `report` may be null, and is valid until the world is next restored or
    /// destroyed. Where nothing has changed, the call is a plain restore.
    ///
    /// Removed shapes are found again by their bounds, or else by their id if they have moved by up to 2 m. In a
    /// streamed level they are known by their id alone. Seats rise and sink with their ground, and otherwise stay where
    /// they were.
    pub fn adapt(world: *World, data: []const u8) Error![]const Adaptation {
        var report: support.List(Adaptation) = undefined;
        try toError(c.wend_world_adapt(world, data.ptr, data.len, &report, &support.last_error));
        return report.slice();
    }

    /// Makes `to` equal to `from`, as saving and restoring would, but many times faster. Both worlds must have the same
    /// level, and the very same navgrid objects in the same order, or the call gives error.Mismatch. `to` keeps its
    /// allocator, its jobs and its kernel, and has no events until its next step. A failure leaves `to` untouched.
    ///
    /// The worlds may then be stepped on different threads, and destroyed in any order. If they have the same
    /// allocator, they share their rebaked tiles and the shapes of their doors and obstacles. `to` uses its memory
    /// again, so copies stop allocating once it has held as much as `from` does.
    pub fn copy(to: *World, from: *const World) Error!void {
        return toError(c.wend_world_copy(to, from, &support.last_error));
    }

    /// A hash of all that a snapshot would hold, for lockstep games. It is the same on every platform, kernel and
    /// number of threads, given the same calls to the same release.
    pub fn getHash(world: *const World) u64 {
        return c.wend_world_get_hash(world);
    }

    /// Creates a world at time 0. The level and the navgrid must outlive it.
    pub fn create(allocator: std.mem.Allocator, def: WorldDef) Error!*World {
        const loan = try support.lend(allocator);
        defer support.endLoan(loan);
        var raw_def = def.toRaw();
        raw_def.allocator = loan;
        var world: *World = undefined;
        try toError(c.wend_world_create(&raw_def, &world, &support.last_error));
        return world;
    }

    /// Frees a world with its routes, animations and entities.
    pub fn destroy(world: *World) void {
        return c.wend_world_destroy(world);
    }

    /// Lets routes be planned for another body. The navgrid must outlive the world, and be of its level or of one with
    /// the same shapes, as in another .wnav.
    pub fn addNavgrid(world: *World, navgrid: *const Navgrid) Error!void {
        return toError(c.wend_world_add_navgrid(world, navgrid, &support.last_error));
    }

    /// The level as it now stands, with the obstacles and the shut doors, for any query or audit. Null without a level.
    /// It reflects every change, and is valid until the world is restored.
    pub fn getLevel(world: *const World) ?*const Level {
        return c.wend_world_get_level(world);
    }

    /// The world's current view of one of its navgrids, with doors, obstacles, areas and links, for any query or
    /// search. A null `navgrid` means the world's first. Returns null if the navgrid is not the world's. The view
    /// cannot be saved, or given to another world. It reflects each change once the tiles are rebaked, and is valid
    /// until the world is restored.
    pub fn getNavgrid(world: *const World, navgrid: ?*const Navgrid) ?*const Navgrid {
        return c.wend_world_get_navgrid(world, navgrid);
    }

    /// Does all pending work, whatever the budget: rebakes, mending routes, and searches. It moves no entity.
    pub fn catchUp(world: *World) Error!void {
        return toError(c.wend_world_catch_up(world, &support.last_error));
    }

    /// Advances the clock by `seconds` (0 or more), moves every entity, and replaces the events. A step that fails has
    /// moved nothing, but keeps the paths that it had planned. So a retry may not give exactly the result of a step
    /// that never failed.
    pub fn step(world: *World, seconds: f64) Error!void {
        return toError(c.wend_world_step(world, seconds, &support.last_error));
    }

    /// As World.step, to an exact time that is not in the past.
    pub fn stepTo(world: *World, time: Ticks) Error!void {
        return toError(c.wend_world_step_to(world, time, &support.last_error));
    }

    /// Jumps the clock forward, at a cost that is bounded however long the skip, and fires none of the events of the
    /// skipped time: to get them, step instead. NPCs on routes and schedules go to where stepping would have put them
    /// with NOCLIP, but stop before a shut door or anything else that they cannot go round. All other entities stay
    /// where they are, and so do NPCs that are paused, blocked, wandering, investigating or sent to a point. For seats,
    /// see seats.h. The call first does what World.catchUp does, and that work stays done even if the skip then fails.
    pub fn skip(world: *World, seconds: f64) Error!void {
        return toError(c.wend_world_skip(world, seconds, &support.last_error));
    }

    /// The time of day now.
    pub fn getDayTime(world: *const World) DayTime {
        return c.wend_world_get_day_time(world);
    }

    /// The clock.
    pub fn getTime(world: *const World) Ticks {
        return c.wend_world_get_time(world);
    }

    /// What a world holds.
    pub fn getInfo(world: *const World) WorldInfo {
        return c.wend_world_get_info(world);
    }
};

/// The instructions that the fast path uses. All give the same bits.
pub const Kernel = enum(u32) {
    /// The fastest kernel that this processor has.
    best = 0,
    scalar = 1,
    sse2 = 2,
    avx2 = 3,
    neon = 4,
    _,

    /// Whether this build can run a kernel on this processor.
    pub fn isAvailable(kernel: Kernel) bool {
        return c.wend_kernel_is_available(kernel);
    }

    /// A kernel in words: "best", "scalar", "sse2", "avx2" or "neon".
    pub fn name(kernel: Kernel) [:0]const u8 {
        return std.mem.span(c.wend_kernel_name(kernel));
    }
};

pub const WorldDef = struct {
    /// The navgrid for routes that name no other. Optional.
    navgrid: ?*const Navgrid = null,
    /// What entities collide with. Null means the navgrid's level, or else nothing.
    level: ?*const Level = null,
    /// Metres a second squared, downward. Default 9.81.
    gravity: f32 = 9.81,
    /// Metres a second squared by which a push dies away, from 0.01. Default 8.
    friction: f32 = 8,
    /// Seconds in which facing makes a half turn; 0 turns at once. Default 0.6.
    turn_time: f32 = 0.6,
    /// Noclip NPCs to make room for at once. The world grows past it when it must.
    capacity: u32 = 0,
    kernel: Kernel = .best,
    /// Seconds in a day of 24 hours, from 1 to 1e7. Default 1440: a minute an hour.
    day_length: f64 = 1440,
    /// The time of day at time 0, from 0 to 24. Default 0.
    start_hour: f64 = 0,
    /// How much searching and rebaking a step may do, in units of about 0.1 microseconds. It counts work and not time,
    /// so results repeat. One search for a route, or one stage of a tile's rebake, is never split across steps. If that
    /// overruns the budget, later steps do less. Default 4000.
    work_budget: u32 = 4000,
    jobs: Jobs = .{},
    /// Keeps an index of the entities by place, so that the queries of find.h look only at those nearby. It takes about
    /// 80 bytes an entity, and a little time whenever a leg changes. A snapshot neither holds nor changes it.
    index_entities: bool = false,
    /// Remembers where the entities were before the last step, for World.readPositionsAt. It takes about 24 bytes an
    /// entity. A snapshot neither holds nor changes it.
    interpolate: bool = false,

    pub fn toRaw(self: WorldDef) Raw {
        return .{
            .navgrid = self.navgrid,
            .level = self.level,
            .gravity = self.gravity,
            .friction = self.friction,
            .turn_time = self.turn_time,
            .capacity = self.capacity,
            .kernel = self.kernel,
            .day_length = self.day_length,
            .start_hour = self.start_hour,
            .work_budget = self.work_budget,
            .jobs = self.jobs,
            .index_entities = self.index_entities,
            .interpolate = self.interpolate,
        };
    }

    pub const Raw = extern struct {
        navgrid: ?*const Navgrid = null,
        level: ?*const Level = null,
        gravity: f32 = 9.81,
        friction: f32 = 8,
        turn_time: f32 = 0.6,
        capacity: u32 = 0,
        kernel: Kernel = .best,
        day_length: f64 = 1440,
        start_hour: f64 = 0,
        work_budget: u32 = 4000,
        allocator: RawAllocator = .{},
        jobs: Jobs = .{},
        index_entities: bool = false,
        interpolate: bool = false,
        reserved: [11]u64 = @splat(0),

        pub fn toNative(self: Raw) WorldDef {
            return .{
                .navgrid = self.navgrid,
                .level = self.level,
                .gravity = self.gravity,
                .friction = self.friction,
                .turn_time = self.turn_time,
                .capacity = self.capacity,
                .kernel = self.kernel,
                .day_length = self.day_length,
                .start_hour = self.start_hour,
                .work_budget = self.work_budget,
                .jobs = self.jobs,
                .index_entities = self.index_entities,
                .interpolate = self.interpolate,
            };
        }
    };
};

/// The time of day.
pub const DayTime = extern struct {
    /// Midnights since time 0.
    day: i64,
    /// From 0 up to 24.
    hour: f64,
    /// Seconds.
    day_length: f64,
    reserved: [2]u64 = @splat(0),
};

pub const WorldInfo = extern struct {
    entity_count: u32,
    /// NPCs on the fast path. They come first in storage order.
    fast_count: u32,
    /// Routes that have a handle.
    route_count: u32,
    /// The kernel in use.
    kernel: Kernel,
    /// Changes whenever the storage order of the entities does.
    order_version: u64,
    /// Changes whenever a route or a schedule is created, updated, mended or destroyed.
    routes_version: u64,
    /// Changes whenever a door, an obstacle, an area, a link or a tile does.
    changes_version: u64,
    /// Tiles that have been rebaked since the world was created or restored.
    rebaked_count: u64,
    /// Tiles that wait for a rebake.
    stale_count: u32,
    /// Routes and schedules that wait to be planned anew.
    mending_count: u32,
    /// Entities that wait for a search.
    searching_count: u32,
    /// NPCs that the last step had steering to avoid another entity.
    avoiding_count: u32,
    /// How much of `work_budget` the last step used.
    work_done: u32,
    reserved: [6]u64 = @splat(0),
};

const c = struct {
    extern fn wend_area_create(*World, *const AreaDef.Raw, *Area, *Diagnostic) Status;
    extern fn wend_area_destroy(*World, Area, *Diagnostic) Status;
    extern fn wend_world_list_areas(*const World, [*]Area, u32) u32;
    extern fn wend_filter_create(*World, *const FilterDef, *Filter, *Diagnostic) Status;
    extern fn wend_audit_polyline(*const Level, *const Body, [*]const Vec3, u32, [*]Fault, u32, *u32, *Diagnostic) Status;
    extern fn wend_audit_curve(*const Level, *const Body, Vec3, Vec3, Vec3, [*]Fault, u32, *u32, *Diagnostic) Status;
    extern fn wend_fault_kind_name(FaultKind) [*:0]const u8;
    extern fn wend_world_set_interest(*World, [*]const Vec3, u32, f32, *Diagnostic) Status;
    extern fn wend_version() [*:0]const u8;
    extern fn wend_ticks_from_seconds(f64) Ticks;
    extern fn wend_ticks_to_seconds(Ticks) f64;
    extern fn wend_entity_push(*World, Entity, Vec3, *Diagnostic) Status;
    extern fn wend_entity_chase(*World, Entity, *const ChaseDef, *Diagnostic) Status;
    extern fn wend_entity_flee(*World, Entity, *const FleeDef, *Diagnostic) Status;
    extern fn wend_entity_follow(*World, Entity, *const FollowDef, *Diagnostic) Status;
    extern fn wend_entity_return(*World, Entity, *Diagnostic) Status;
    extern fn wend_body_check(*const Body, *Diagnostic) Status;
    extern fn wend_debug_draw_level(*const DebugDraw, *const Level) void;
    extern fn wend_debug_draw_navgrid(*const DebugDraw, *const Navgrid) void;
    extern fn wend_debug_draw_path(*const DebugDraw, *const Path.Raw) void;
    extern fn wend_debug_draw_route(*const DebugDraw, *const World, Route) void;
    extern fn wend_debug_draw_routes(*const DebugDraw, *const World) void;
    extern fn wend_debug_draw_changes(*const DebugDraw, *const World) void;
    extern fn wend_debug_draw_entity(*const DebugDraw, *const World, Entity) void;
    extern fn wend_debug_draw_entities(*const DebugDraw, *const World) void;
    extern fn wend_debug_draw_faults(*const DebugDraw, *const Body, [*]const Fault, u32) void;
    extern fn wend_door_create(*World, *const DoorDef.Raw, *Door, *Diagnostic) Status;
    extern fn wend_door_destroy(*World, Door, *Diagnostic) Status;
    extern fn wend_door_set_open(*World, Door, bool, *Diagnostic) Status;
    extern fn wend_door_get_info(*const World, Door, *DoorInfo, *Diagnostic) Status;
    extern fn wend_world_find_door(*const World, [*:0]const u8) Door;
    extern fn wend_world_list_doors(*const World, [*]Door, u32) u32;
    extern fn wend_world_remove_shapes(*World, u32, *Diagnostic) Status;
    extern fn wend_world_restore_shapes(*World, u32, *Diagnostic) Status;
    extern fn wend_world_list_removed_shapes(*const World, [*]u32, u32) u32;
    extern fn wend_world_extend(*World, Bounds, *Diagnostic) Status;
    extern fn wend_entity_create(*World, *const EntityDef, *Entity, *Diagnostic) Status;
    extern fn wend_entity_destroy(*World, Entity, *Diagnostic) Status;
    extern fn wend_entity_is_valid(*const World, Entity) bool;
    extern fn wend_entity_get_state(*const World, Entity, *EntityState, *Diagnostic) Status;
    extern fn wend_entity_get_position(*const World, Entity) Vec3;
    extern fn wend_entity_get_user(*const World, Entity) u64;
    extern fn wend_entity_set_user(*World, Entity, u64, *Diagnostic) Status;
    extern fn wend_entity_get_distance(*const World, Entity) f64;
    extern fn wend_entity_get_contact(*const World, Entity) Entity;
    extern fn wend_seats_get_holder(*const World, Seats, u32) Entity;
    extern fn wend_entity_set_flags(*World, Entity, Flags, *Diagnostic) Status;
    extern fn wend_entity_set_body(*World, Entity, *const Body, *Diagnostic) Status;
    extern fn wend_entity_set_gait(*World, Entity, Gait, *Diagnostic) Status;
    extern fn wend_entity_find_tight_turns(*const World, Entity, [*]TightTurn, u32) u32;
    extern fn wend_entity_set_speed(*World, Entity, f32, *Diagnostic) Status;
    extern fn wend_entity_set_velocity(*World, Entity, Vec3, *Diagnostic) Status;
    extern fn wend_entity_set_vertical_speed(*World, Entity, f32, *Diagnostic) Status;
    extern fn wend_entity_set_route(*World, Entity, Route, u32, *Diagnostic) Status;
    extern fn wend_entity_set_schedule(*World, Entity, Schedule, *Diagnostic) Status;
    extern fn wend_entity_set_filter(*World, Entity, Filter, *Diagnostic) Status;
    extern fn wend_entity_set_priority(*World, Entity, u32, *Diagnostic) Status;
    extern fn wend_entity_set_events(*World, Entity, EventKinds, *Diagnostic) Status;
    extern fn wend_entity_set_animation(*World, Entity, Animation, f32, *Diagnostic) Status;
    extern fn wend_entity_set_idle_animation(*World, Entity, Animation, *Diagnostic) Status;
    extern fn wend_world_get_events(*const World) support.List(Event);
    extern fn wend_event_kind_name(EventKind) [*:0]const u8;
    extern fn wend_explain_point(*const Navgrid, Vec3, *Explanation, *Diagnostic) Status;
    extern fn wend_explain_path(*const Navgrid, Vec3, Vec3, *const ExplainOptions.Raw, *Explanation, *Diagnostic) Status;
    extern fn wend_explain_fault(*const Level, *const Body, [*]const Vec3, u32, *const Fault, *Explanation, *Diagnostic) Status;
    extern fn wend_cause_name(Cause) [*:0]const u8;
    extern fn wend_leg_get_position(*const Leg, Ticks) Vec3;
    extern fn wend_entity_get_leg(*const World, Entity, *Leg, *Diagnostic) Status;
    extern fn wend_world_read_legs(*const World, u32, u32, [*]Leg) u32;
    extern fn wend_world_set_leg_feed(*World, bool, *Diagnostic) Status;
    extern fn wend_world_take_legs(*World, [*]Leg, u32) u32;
    extern fn wend_world_find_in_box(*const World, Bounds, [*]Entity, u32) u32;
    extern fn wend_world_find_in_sphere(*const World, Vec3, f32, [*]Entity, u32) u32;
    extern fn wend_world_find_nearest(*const World, Vec3, f32, [*]Entity, u32) u32;
    extern fn wend_world_find_many(*const World, [*]Find, u32, *Diagnostic) Status;
    extern fn wend_gait_create(*World, *const GaitDef, *Gait, *Diagnostic) Status;
    extern fn wend_level_create(*const LevelDef.Raw, **Level, *Diagnostic) Status;
    extern fn wend_level_destroy(*Level) void;
    extern fn wend_level_add_box(*Level, *const Box, *Diagnostic) Status;
    extern fn wend_level_add_convex(*Level, *const Convex.Raw, *Diagnostic) Status;
    extern fn wend_level_add_mesh(*Level, *const Mesh, *Diagnostic) Status;
    extern fn wend_level_build(*Level, *Diagnostic) Status;
    extern fn wend_level_get_info(*const Level) LevelInfo;
    extern fn wend_level_cast_ray(*const Level, Vec3, Vec3, *Hit) bool;
    extern fn wend_level_cast_capsule(*const Level, Capsule, Vec3, *Hit) bool;
    extern fn wend_level_overlap_capsule(*const Level, Capsule, [*]Contact, u32) u32;
    extern fn wend_level_sample_ground(*const Level, Vec3, f32, f32, f32, *Hit) bool;
    extern fn wend_link_create(*World, *const LinkDef, *Link, *Diagnostic) Status;
    extern fn wend_link_destroy(*World, Link, *Diagnostic) Status;
    extern fn wend_link_get_def(*const World, Link, *LinkDef, *Diagnostic) Status;
    extern fn wend_link_get_way(*const World, Link, ?*const Navgrid, [*]Vec3, u32) u32;
    extern fn wend_world_list_links(*const World, [*]Link, u32) u32;
    extern fn wend_link_is_ledge(Link) bool;
    extern fn wend_link_kind_name(LinkKind) [*:0]const u8;
    extern fn wend_navgrid_bake(*const Level, *const NavgridDef.Raw, **Navgrid, *Diagnostic) Status;
    extern fn wend_navgrid_destroy(*Navgrid) void;
    extern fn wend_navgrid_get_level(*const Navgrid) *const Level;
    extern fn wend_navgrid_get_info(*const Navgrid) NavgridInfo;
    extern fn wend_navgrid_nearest(*const Navgrid, Vec3, f32, *Place) bool;
    extern fn wend_navgrid_ground(*const Navgrid, Vec3, f32, *Place) bool;
    extern fn wend_navgrid_walk_straight(*const Navgrid, Vec3, Vec3, *Place) bool;
    extern fn wend_navgrid_random(*const Navgrid, *u64, *Place) bool;
    extern fn wend_navgrid_random_reachable(*const Navgrid, Vec3, *u64, *Place) bool;
    extern fn wend_obstacle_create(*World, *const ObstacleDef.Raw, *Obstacle, *Diagnostic) Status;
    extern fn wend_obstacle_move(*World, Obstacle, Vec3, Vec3, *Diagnostic) Status;
    extern fn wend_obstacle_carry(*World, Obstacle, Vec3, Vec3, *Diagnostic) Status;
    extern fn wend_obstacle_destroy(*World, Obstacle, *Diagnostic) Status;
    extern fn wend_obstacle_get_info(*const World, Obstacle, *ObstacleInfo, *Diagnostic) Status;
    extern fn wend_world_find_obstacle(*const World, [*:0]const u8) Obstacle;
    extern fn wend_world_list_obstacles(*const World, [*]Obstacle, u32) u32;
    extern fn wend_entity_go_to(*World, Entity, *const Stop, *Diagnostic) Status;
    extern fn wend_entity_go_near(*World, Entity, *const Stop, *Diagnostic) Status;
    extern fn wend_entity_wander(*World, Entity, *const WanderDef, *Diagnostic) Status;
    extern fn wend_entity_investigate(*World, Entity, *const InvestigateDef, *Diagnostic) Status;
    extern fn wend_entity_set_facing(*World, Entity, Vec3, bool, *Diagnostic) Status;
    extern fn wend_entity_look_at_point(*World, Entity, Vec3, *Diagnostic) Status;
    extern fn wend_entity_look_at(*World, Entity, Entity, *Diagnostic) Status;
    extern fn wend_entity_look_away(*World, Entity, *Diagnostic) Status;
    extern fn wend_entity_pause(*World, Entity, *Diagnostic) Status;
    extern fn wend_entity_resume(*World, Entity, *Diagnostic) Status;
    extern fn wend_entity_reverse(*World, Entity, *Diagnostic) Status;
    extern fn wend_entity_teleport(*World, Entity, Vec3, *Diagnostic) Status;
    extern fn wend_entity_predict(*const World, Entity, Ticks, *Vec3, *Diagnostic) Status;
    extern fn wend_search_create(*const RawAllocator, **Search, *Diagnostic) Status;
    extern fn wend_search_destroy(*Search) void;
    extern fn wend_search_path(*Search, *const Navgrid, Vec3, Vec3, *const PathOptions, *Path.Raw, *Diagnostic) Status;
    extern fn wend_search_distance(*Search, *const Navgrid, Vec3, Vec3, *const PathOptions, *f32, *Diagnostic) Status;
    extern fn wend_search_distances(*Search, *const Navgrid, Vec3, [*]const Vec3, u32, *const PathOptions, [*]f32, *Diagnostic) Status;
    extern fn wend_path_status_name(PathStatus) [*:0]const u8;
    extern fn wend_navgrid_nearest_filtered(*const Navgrid, Vec3, f32, Filter, *Place) bool;
    extern fn wend_navgrid_walk_straight_filtered(*const Navgrid, Vec3, Vec3, Filter, *Place) bool;
    extern fn wend_navgrid_random_filtered(*const Navgrid, Filter, *u64, *Place) bool;
    extern fn wend_search_random_in_circle(*Search, *const Navgrid, Vec3, f32, Filter, *u64, *Place, *Diagnostic) Status;
    extern fn wend_platform_create(*World, *const PlatformDef.Raw, *Platform, *Diagnostic) Status;
    extern fn wend_platform_destroy(*World, Platform, *Diagnostic) Status;
    extern fn wend_platform_get_info(*const World, Platform, *PlatformInfo, *Diagnostic) Status;
    extern fn wend_world_find_platform(*const World, [*:0]const u8) Platform;
    extern fn wend_world_list_platforms(*const World, [*]Platform, u32) u32;
    extern fn wend_world_read_entities(*const World, u32, u32, [*]Entity) u32;
    extern fn wend_world_read_positions(*const World, u32, u32, [*]Vec3) u32;
    extern fn wend_world_read_positions_at(*const World, Ticks, u32, u32, [*]Vec3) u32;
    extern fn wend_world_read_distances(*const World, u32, u32, [*]f64) u32;
    extern fn wend_world_read_directions(*const World, Vec3, u32, u32, u32, [*]u32) u32;
    extern fn wend_world_read_velocities(*const World, u32, u32, [*]Vec3) u32;
    extern fn wend_world_read_facings(*const World, u32, u32, [*]Vec3) u32;
    extern fn wend_world_read_speeds(*const World, u32, u32, [*]f32) u32;
    extern fn wend_world_read_waypoints(*const World, u32, u32, [*]u32) u32;
    extern fn wend_world_read_frames(*const World, u32, u32, [*]u32) u32;
    extern fn wend_world_read_flags(*const World, u32, u32, [*]Flags) u32;
    extern fn wend_world_read_users(*const World, u32, u32, [*]u64) u32;
    extern fn wend_route_create(*World, *const RouteDef.Raw, *Route, *Diagnostic) Status;
    extern fn wend_route_update(*World, Route, *const RouteDef.Raw, *Diagnostic) Status;
    extern fn wend_route_destroy(*World, Route, *Diagnostic) Status;
    extern fn wend_world_find_route(*const World, [*:0]const u8) Route;
    extern fn wend_route_get_info(*const World, Route, *RouteInfo.Raw, *Diagnostic) Status;
    extern fn wend_route_get_lane(*const World, Route, u32, *RouteInfo.Raw, *Diagnostic) Status;
    extern fn wend_schedule_create(*World, *const ScheduleDef.Raw, *Schedule, *Diagnostic) Status;
    extern fn wend_schedule_destroy(*World, Schedule, *Diagnostic) Status;
    extern fn wend_schedule_get_slot(*const World, Schedule, u32, *SlotInfo, *Diagnostic) Status;
    extern fn wend_seats_create(*World, *const SeatsDef.Raw, *Seats, *Diagnostic) Status;
    extern fn wend_directory_create(*const DirectoryDef.Raw, **Directory, *Diagnostic) Status;
    extern fn wend_directory_destroy(*Directory) void;
    extern fn wend_directory_save(*const Directory, [*]u8, usize) usize;
    extern fn wend_directory_load([*]const u8, usize, *const RawAllocator, **Directory, *Diagnostic) Status;
    extern fn wend_directory_get_info(*const Directory) DirectoryInfo;
    extern fn wend_directory_get_navgrid(*const Directory, u32) ?*const Navgrid;
    extern fn wend_directory_get_bounds(*const Directory, u32) Bounds;
    extern fn wend_directory_find_sectors(*const Directory, Vec3, f32, [*]u32, u32) u32;
    extern fn wend_sector_bake(*const Directory, u32, *const Level, **Sector, *Diagnostic) Status;
    extern fn wend_sector_save(*const Sector, [*]u8, usize) usize;
    extern fn wend_sector_load(*const Directory, [*]const u8, usize, **Sector, *Diagnostic) Status;
    extern fn wend_sector_destroy(*Sector) void;
    extern fn wend_sector_get_info(*const Sector) SectorInfo;
    extern fn wend_world_add_sector(*World, *Sector, *Diagnostic) Status;
    extern fn wend_world_remove_sector(*World, u32, *Diagnostic) Status;
    extern fn wend_world_has_sector(*const World, u32) bool;
    extern fn wend_world_list_sectors(*const World, [*]u32, u32) u32;
    extern fn wend_world_list_wanted_sectors(*const World, [*]u32, u32) u32;
    extern fn wend_world_cast_ray(*const World, Vec3, Vec3, *const Selection, *Hit, *Entity) bool;
    extern fn wend_world_overlap_capsule(*const World, Capsule, *const Selection, [*]Entity, u32) u32;
    extern fn wend_entity_sees(*const World, Entity, Entity, *const SightDef) bool;
    extern fn wend_entity_find_seen(*const World, Entity, *const SightDef, *const Selection, [*]Entity, u32) u32;
    extern fn wend_world_save(*const World, [*]u8, usize) usize;
    extern fn wend_world_restore(*World, [*]const u8, usize, *Diagnostic) Status;
    extern fn wend_world_set_user_bytes(*World, [*]const u8, usize, *Diagnostic) Status;
    extern fn wend_world_get_user_bytes(*const World, [*]u8, usize) usize;
    extern fn wend_world_adapt(*World, [*]const u8, usize, *support.List(Adaptation), *Diagnostic) Status;
    extern fn wend_adaptation_kind_name(AdaptationKind) [*:0]const u8;
    extern fn wend_entity_export(*const World, Entity, [*]u8, usize) usize;
    extern fn wend_entity_import(*World, [*]const u8, usize, *const ImportDef, *Imported, *Diagnostic) Status;
    extern fn wend_world_copy(*World, *const World, *Diagnostic) Status;
    extern fn wend_world_get_hash(*const World) u64;
    extern fn wend_animation_create(*World, *const AnimationDef.Raw, *Animation, *Diagnostic) Status;
    extern fn wend_sprite_direction(Vec3, Vec3, u32) u32;
    extern fn wend_level_add_heightmap(*Level, *const Heightmap, *Diagnostic) Status;
    extern fn wend_level_add_wall_map(*Level, *const WallMap, *Diagnostic) Status;
    extern fn wend_navgrid_save(*const Navgrid, [*]u8, usize) usize;
    extern fn wend_navgrid_load([*]const u8, usize, *const RawAllocator, **Navgrid, *Diagnostic) Status;
    extern fn wend_kernel_is_available(Kernel) bool;
    extern fn wend_kernel_name(Kernel) [*:0]const u8;
    extern fn wend_world_create(*const WorldDef.Raw, **World, *Diagnostic) Status;
    extern fn wend_world_destroy(*World) void;
    extern fn wend_world_add_navgrid(*World, *const Navgrid, *Diagnostic) Status;
    extern fn wend_world_get_level(*const World) ?*const Level;
    extern fn wend_world_get_navgrid(*const World, ?*const Navgrid) ?*const Navgrid;
    extern fn wend_world_catch_up(*World, *Diagnostic) Status;
    extern fn wend_world_step(*World, f64, *Diagnostic) Status;
    extern fn wend_world_step_to(*World, Ticks, *Diagnostic) Status;
    extern fn wend_world_skip(*World, f64, *Diagnostic) Status;
    extern fn wend_world_get_day_time(*const World) DayTime;
    extern fn wend_world_get_time(*const World) Ticks;
    extern fn wend_world_get_info(*const World) WorldInfo;
};

comptime {
    support.checkLayout(Area, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(AreaDef.Raw, &.{ 0, 8, 12, 16, 20, 24, 72 }, &.{ 0, 4, 8, 12, 16, 24, 72 });
    support.checkLayout(FilterDef, &.{ 0, 128, 160, 168, 216 }, &.{ 0, 128, 160, 168, 216 });
    support.checkLayout(Fault, &.{ 0, 4, 8, 20, 24, 28, 40 }, &.{ 0, 4, 8, 20, 24, 28, 40 });
    support.checkLayout(Vec3, &.{ 0, 4, 8, 12 }, &.{ 0, 4, 8, 12 });
    support.checkLayout(Bounds, &.{ 0, 12, 24 }, &.{ 0, 12, 24 });
    support.checkLayout(Diagnostic, &.{ 0, 4, 996, 1000, 1024 }, &.{ 0, 4, 996, 1000, 1024 });
    support.checkLayout(RawAllocator, &.{ 0, 8, 16, 24, 40 }, &.{ 0, 4, 8, 16, 32 });
    support.checkLayout(Jobs, &.{ 0, 8, 16, 20, 40 }, &.{ 0, 4, 8, 12, 32 });
    support.checkLayout(ChaseDef, &.{ 0, 8, 20, 24, 28, 32, 40, 72, 84, 88 }, &.{ 0, 8, 20, 24, 28, 32, 40, 72, 84, 88 });
    support.checkLayout(FleeDef, &.{ 0, 8, 20, 24, 28, 32, 80 }, &.{ 0, 8, 20, 24, 28, 32, 80 });
    support.checkLayout(FollowDef, &.{ 0, 8, 12, 16, 24, 72 }, &.{ 0, 8, 12, 16, 24, 72 });
    support.checkLayout(Body, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 48 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 48 });
    support.checkLayout(Color, &.{ 0, 1, 2, 3, 4 }, &.{ 0, 1, 2, 3, 4 });
    support.checkLayout(DebugLine, &.{ 0, 12, 24, 28 }, &.{ 0, 12, 24, 28 });
    support.checkLayout(DebugSphere, &.{ 0, 12, 16, 20 }, &.{ 0, 12, 16, 20 });
    support.checkLayout(DebugTriangle, &.{ 0, 12, 24, 36, 40, 44 }, &.{ 0, 12, 24, 36, 40, 44 });
    support.checkLayout(DebugDraw, &.{ 0, 8, 16, 24, 32, 56, 60, 64, 128 }, &.{ 0, 4, 8, 12, 16, 40, 44, 48, 112 });
    support.checkLayout(Door, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(DoorDef.Raw, &.{ 0, 8, 64, 65, 72, 80, 84, 88, 96, 120 }, &.{ 0, 4, 48, 49, 52, 56, 60, 64, 72, 96 });
    support.checkLayout(DoorInfo, &.{ 0, 8, 32, 33, 40, 48, 56, 72 }, &.{ 0, 4, 28, 29, 32, 40, 48, 64 });
    support.checkLayout(Entity, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(EntityDef, &.{ 0, 4, 8, 16, 20, 24, 32, 36, 48, 60, 108, 112, 120, 128, 136, 144, 148, 152, 160, 168, 176, 184, 192, 208, 240 }, &.{ 0, 4, 8, 16, 20, 24, 32, 36, 48, 60, 108, 112, 120, 128, 136, 144, 148, 152, 160, 168, 176, 184, 192, 208, 240 });
    support.checkLayout(EntityState, &.{ 0, 12, 24, 36, 40, 44, 48, 56, 64, 68, 72, 80, 88, 92, 96, 100, 101, 102, 104, 152, 160, 168, 176, 184, 192, 196, 200, 208, 220, 224, 232, 256 }, &.{ 0, 12, 24, 36, 40, 44, 48, 56, 64, 68, 72, 80, 88, 92, 96, 100, 101, 102, 104, 152, 160, 168, 176, 184, 192, 196, 200, 208, 220, 224, 232, 256 });
    support.checkLayout(TightTurn, &.{ 0, 12, 16, 20, 32 }, &.{ 0, 12, 16, 20, 32 });
    support.checkLayout(Event, &.{ 0, 8, 16, 24, 32, 36, 40, 48, 56, 64, 72, 80, 88, 112 }, &.{ 0, 8, 16, 24, 28, 32, 40, 48, 56, 64, 72, 80, 88, 112 });
    support.checkLayout(support.List(Event), &.{ 0, 8, 16 }, &.{ 0, 4, 8 });
    support.checkLayout(Explanation, &.{ 0, 4, 16, 20, 24, 28, 284, 540, 576 }, &.{ 0, 4, 16, 20, 24, 28, 284, 540, 576 });
    support.checkLayout(ExplainOptions.Raw, &.{ 0, 40, 80, 112 }, &.{ 0, 32, 64, 96 });
    support.checkLayout(Leg, &.{ 0, 8, 16, 28, 40, 52, 56, 64, 68, 72, 96 }, &.{ 0, 8, 16, 28, 40, 52, 56, 64, 68, 72, 96 });
    support.checkLayout(Find, &.{ 0, 4, 16, 20, 44, 48, 56, 60, 64, 80 }, &.{ 0, 4, 16, 20, 44, 48, 52, 56, 64, 80 });
    support.checkLayout(Gait, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(GaitDef, &.{ 0, 4, 8, 12, 16, 20, 24, 72 }, &.{ 0, 4, 8, 12, 16, 20, 24, 72 });
    support.checkLayout(LevelDef.Raw, &.{ 0, 40, 72 }, &.{ 0, 32, 64 });
    support.checkLayout(Box, &.{ 0, 12, 24, 36, 40, 44, 64 }, &.{ 0, 12, 24, 36, 40, 44, 64 });
    support.checkLayout(Convex.Raw, &.{ 0, 8, 12, 16, 24, 32 }, &.{ 0, 4, 8, 12, 16, 24 });
    support.checkLayout(Mesh, &.{ 0, 8, 12, 16, 24, 32, 36, 40, 48, 56, 64 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32, 40, 48 });
    support.checkLayout(LevelInfo, &.{ 0, 24, 28, 32, 40, 72 }, &.{ 0, 24, 28, 32, 40, 72 });
    support.checkLayout(Capsule, &.{ 0, 12, 24, 28 }, &.{ 0, 12, 24, 28 });
    support.checkLayout(Hit, &.{ 0, 12, 24, 28, 32, 48 }, &.{ 0, 12, 24, 28, 32, 48 });
    support.checkLayout(Contact, &.{ 0, 12, 24, 28, 32, 48 }, &.{ 0, 12, 24, 28, 32, 48 });
    support.checkLayout(Platform, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(LinkDef, &.{ 0, 12, 24, 28, 32, 36, 40, 44, 48, 56, 64, 68, 72, 104 }, &.{ 0, 12, 24, 28, 32, 36, 40, 44, 48, 56, 64, 68, 72, 104 });
    support.checkLayout(NavgridDef.Raw, &.{ 0, 48, 52, 80, 120, 160, 168, 176, 184, 192, 196, 200, 224 }, &.{ 0, 48, 52, 80, 112, 144, 148, 152, 160, 164, 168, 176, 200 });
    support.checkLayout(NavgridInfo, &.{ 0, 48, 52, 56, 60, 64, 72, 80, 88, 120 }, &.{ 0, 48, 52, 56, 60, 64, 72, 80, 88, 120 });
    support.checkLayout(Place, &.{ 0, 12, 16, 32 }, &.{ 0, 12, 16, 32 });
    support.checkLayout(Obstacle, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Shapes.Raw, &.{ 0, 8, 16, 24, 28, 32, 36, 56 }, &.{ 0, 4, 8, 12, 16, 20, 24, 44 });
    support.checkLayout(ObstacleDef.Raw, &.{ 0, 8, 64, 76, 88, 136 }, &.{ 0, 4, 48, 60, 72, 120 });
    support.checkLayout(ObstacleInfo, &.{ 0, 8, 20, 32, 56, 88 }, &.{ 0, 4, 16, 28, 56, 88 });
    support.checkLayout(WanderDef, &.{ 0, 12, 16, 20, 24, 32, 64 }, &.{ 0, 12, 16, 20, 24, 32, 64 });
    support.checkLayout(InvestigateDef, &.{ 0, 12, 16, 20, 24, 32, 64 }, &.{ 0, 12, 16, 20, 24, 32, 64 });
    support.checkLayout(Filter, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Link, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Path.Raw, &.{ 0, 4, 8, 16, 24, 32, 40, 64 }, &.{ 0, 4, 8, 16, 24, 28, 32, 56 });
    support.checkLayout(PathOptions, &.{ 0, 4, 8, 16, 64 }, &.{ 0, 4, 8, 16, 64 });
    support.checkLayout(PlatformStop, &.{ 0, 12, 16, 20, 32, 48 }, &.{ 0, 12, 16, 20, 32, 48 });
    support.checkLayout(PlatformDef.Raw, &.{ 0, 8, 24, 80, 88, 92, 96, 104, 112, 160 }, &.{ 0, 4, 16, 60, 64, 68, 72, 80, 88, 136 });
    support.checkLayout(PlatformInfo, &.{ 0, 8, 20, 32, 56, 60, 64, 68, 72, 80, 112 }, &.{ 0, 4, 16, 28, 52, 56, 60, 64, 68, 72, 104 });
    support.checkLayout(Route, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Hours, &.{ 0, 4, 8 }, &.{ 0, 4, 8 });
    support.checkLayout(Stop, &.{ 0, 12, 16, 24, 32, 40, 52, 60, 64, 72, 88 }, &.{ 0, 12, 16, 24, 32, 40, 52, 60, 64, 72, 88 });
    support.checkLayout(RouteDef.Raw, &.{ 0, 8, 16, 20, 24, 28, 32, 40, 48, 52, 56, 64, 72, 128 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 36, 40, 48, 56, 64, 120 });
    support.checkLayout(RouteInfo.Raw, &.{ 0, 8, 16, 24, 32, 36, 40, 44, 48, 56, 64, 68, 69, 72, 80, 88, 89, 96, 120 }, &.{ 0, 4, 8, 12, 16, 20, 24, 28, 32, 40, 48, 52, 53, 56, 64, 72, 73, 80, 104 });
    support.checkLayout(Schedule, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Slot, &.{ 0, 8, 96, 100, 120 }, &.{ 0, 8, 96, 100, 120 });
    support.checkLayout(ScheduleDef.Raw, &.{ 0, 8, 16, 24, 32, 40, 48, 104 }, &.{ 0, 4, 8, 12, 16, 24, 32, 88 });
    support.checkLayout(SlotInfo, &.{ 0, 8, 16, 17, 24, 48 }, &.{ 0, 8, 16, 17, 24, 48 });
    support.checkLayout(Seats, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Seat, &.{ 0, 12, 24, 32, 48 }, &.{ 0, 12, 24, 32, 48 });
    support.checkLayout(SeatsDef.Raw, &.{ 0, 8, 16, 24, 28, 32, 40, 72 }, &.{ 0, 4, 8, 12, 16, 20, 24, 56 });
    support.checkLayout(DirectoryDef.Raw, &.{ 0, 8, 32, 40, 48, 52, 56, 64, 104, 152 }, &.{ 0, 4, 32, 40, 44, 48, 52, 56, 88, 136 });
    support.checkLayout(DirectoryInfo, &.{ 0, 24, 28, 32, 36, 40, 44, 48, 56, 88 }, &.{ 0, 24, 28, 32, 36, 40, 44, 48, 56, 88 });
    support.checkLayout(SectorInfo, &.{ 0, 4, 8, 16, 24, 32, 64 }, &.{ 0, 4, 8, 16, 24, 32, 64 });
    support.checkLayout(Selection, &.{ 0, 8, 12, 24 }, &.{ 0, 8, 12, 24 });
    support.checkLayout(SightDef, &.{ 0, 4, 8, 40 }, &.{ 0, 4, 8, 40 });
    support.checkLayout(Adaptation, &.{ 0, 4, 8, 16, 24, 32, 44, 56, 88 }, &.{ 0, 4, 8, 16, 24, 32, 44, 56, 88 });
    support.checkLayout(support.List(Adaptation), &.{ 0, 8, 16 }, &.{ 0, 4, 8 });
    support.checkLayout(ImportDef, &.{ 0, 4, 16, 24, 72 }, &.{ 0, 4, 16, 24, 72 });
    support.checkLayout(Imported, &.{ 0, 8, 16, 48 }, &.{ 0, 8, 16, 48 });
    support.checkLayout(Animation, &.{ 0, 8 }, &.{ 0, 8 });
    support.checkLayout(Frame, &.{ 0, 4, 8, 16 }, &.{ 0, 4, 8, 16 });
    support.checkLayout(AnimationDef.Raw, &.{ 0, 8, 12, 16, 40, 48 }, &.{ 0, 4, 8, 16, 40, 48 });
    support.checkLayout(Image, &.{ 0, 8, 12, 16, 20, 24, 28, 40 }, &.{ 0, 4, 8, 12, 16, 20, 24, 36 });
    support.checkLayout(Heightmap, &.{ 0, 40, 52, 64, 68, 88 }, &.{ 0, 36, 48, 60, 64, 84 });
    support.checkLayout(WallMap, &.{ 0, 40, 52, 64, 68, 72, 76, 88 }, &.{ 0, 36, 48, 60, 64, 68, 72, 84 });
    support.checkLayout(WorldDef.Raw, &.{ 0, 8, 16, 20, 24, 28, 32, 40, 48, 56, 64, 104, 144, 145, 152, 240 }, &.{ 0, 4, 8, 12, 16, 20, 24, 32, 40, 48, 56, 88, 120, 121, 128, 216 });
    support.checkLayout(DayTime, &.{ 0, 8, 16, 24, 40 }, &.{ 0, 8, 16, 24, 40 });
    support.checkLayout(WorldInfo, &.{ 0, 4, 8, 12, 16, 24, 32, 40, 48, 52, 56, 60, 64, 72, 120 }, &.{ 0, 4, 8, 12, 16, 24, 32, 40, 48, 52, 56, 60, 64, 72, 120 });
}
