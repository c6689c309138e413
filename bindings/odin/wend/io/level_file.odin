// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Level files: glTF, GLB, OBJ and whatever else assimp reads; TrenchBroom and Moving AI maps; heightmaps and wall maps.
// Part of wend::io. Several threads may read files at once.
package wend_io

import wend ".."

// In place of an index, such as among a file's doors or a scene's routes, where there is none.
NO_INDEX :: 4294967295

// The geometry of one file, in metres with Y up.
Level_File :: struct {}

// A place in a text file, in lines and characters from 1. Zero for something that is not written in the file.
Source :: struct {
	line: u32,
	column: u32,
}

// Which of a file's axes points up.
Up :: enum u32 {
	// What the file declares, or else what is usual for the format.
	Default = 0,
	Y = 1,
	// (x, y, z) becomes (x, z, -y).
	Z = 2,
}

// What a picture shows. See terrain.odin.
Image_Kind :: enum u32 {
	// Walls if it is mostly black and white and has no grey, or else a heightmap.
	Default = 0,
	Heightmap = 1,
	Walls = 2,
}

// What is read from a level file only on request, since it changes the level or its paths. A scene makes use of all of
// them; level_add_file only leaves out the shapes that would move.
Level_Feature :: enum u32 {
	// Godot's and Unreal's names say which meshes are solid.
	Engine_Names = 1,
	// A map's `func_plat` is a platform.
	Lifts = 2,
	// A map's `trigger_teleport` is a link.
	Teleporters = 4,
	// A map's water, slime and lava are areas, even if no filter names them.
	Liquids = 8,
	// A map's doors that touch are one door.
	Double_Doors = 16,
	// A map's doors that lie flat are obstacles, and so are ground.
	Floor_Doors = 32,
	All = 63,
}

Level_Features :: bit_set[Level_Feature_Bit; u64]

Level_Feature_Bit :: enum u32 {
	Engine_Names = 0,
	Lifts = 1,
	Teleporters = 2,
	Liquids = 3,
	Double_Doors = 4,
	Floor_Doors = 5,
}

// A feature as `--with` takes it, such as "double-doors". .All is "all".
level_feature_name :: proc(feature: Level_Feature) -> cstring {
	return wend_level_feature_name(feature)
}

// How to read a level file. Zero is the default for every field.
Level_Options :: struct {
	// Metres in one unit of the file. 0 means what the file declares, or else what is usual for the format. If this or
	// `up` is given, an FBX file's own unit and axes are not used.
	scale: f64,
	up: Up,
	// Names of nodes (with all beneath them), meshes, or OBJ objects and groups to leave out; in a TrenchBroom map, of
	// classes, targets, layers and groups. `*` and `?` are wildcards. A name that matches nothing is an error.
	exclude: []cstring,
	// For a PNG file.
	image: Image_Kind,
	// For a PNG or RAW file, before scaling: the size of a whole heightmap, or of one tile of a wall map.
	size: wend.Vec3,
	with: Level_Features,
}

Level_File_Def :: struct {
	// The extension, in upper or lower case, gives the format. The content tells the two kinds of .map apart.
	path: cstring,
	options: Level_Options,
}

// Definition with malloc and free, and no path yet.
level_file_def_default :: proc() -> Level_File_Def {
	return level_file_def_from_raw(wend_level_file_def_default())
}

// Reads a file's geometry. Materials, textures, lines and points are ignored.
level_file_read :: proc(def: Level_File_Def, allocator := context.allocator) -> (file: ^Level_File, status: wend.Status) {
	loan := wend.lend(allocator) or_return
	defer wend.end_loan(loan)
	raw_def := level_file_def_to_raw(def)
	raw_def.allocator = loan
	status = wend_level_file_read(&raw_def, &file, &wend.last_error)
	return
}

// Frees a file's geometry.
level_file_destroy :: proc(file: ^Level_File) {
	wend_level_file_destroy(file)
}

// One mesh at one place. A mesh that the file instances appears once for each instance.
Named_Mesh :: struct {
	// The name of its node, or else of the mesh, or else of the file. Never null.
	name: cstring,
	// Packed vertices that need no transform, and 32-bit indices.
	mesh: wend.Mesh,
	_: [4]u64,
}

// How many meshes a file has.
level_file_get_mesh_count :: proc(file: ^Level_File) -> u32 {
	return wend_level_file_get_mesh_count(file)
}

// A mesh, or null past the last.
level_file_get_mesh :: proc(file: ^Level_File, index: u32) -> (result: Named_Mesh, ok: bool) {
	if found := wend_level_file_get_mesh(file, index); found != nil {
		result, ok = found^, true
	}
	return
}

// One brush of a TrenchBroom map.
Named_Solid :: struct {
	// Its door's name, its entity's target name, or else its group's name or its class. Never null.
	name: cstring,
	convex: wend.Convex,
	source: Source,
	// Index among the file's doors, or NO_INDEX.
	door: u32,
}

// A solid, or null past the last. A map's shapes are its solids, and then its curved patches as meshes.
level_file_get_solid :: proc(file: ^Level_File, index: u32) -> (result: Named_Solid, ok: bool) {
	if found := wend_level_file_get_solid(file, index); found != nil {
		result, ok = named_solid_from_raw(found^), true
	}
	return
}

// The brushes of a `func_door` or a `func_door_secret`, or of all those that share a target name.
Named_Door :: struct {
	// The target name, or else the class and the line, as in "func_door:120". No two are the same.
	name: cstring,
	// For a wend.Door_Def. Each shape's id is its index among the file's shapes, plus 1.
	shapes: wend.Shapes,
	source: Source,
}

// A door, or null past the last.
level_file_get_door :: proc(file: ^Level_File, index: u32) -> (result: Named_Door, ok: bool) {
	if found := wend_level_file_get_door(file, index); found != nil {
		result, ok = named_door_from_raw(found^), true
	}
	return
}

// A named node with no mesh, such as an empty from Blender. One with children counts only if its name has a number.
Marker :: struct {
	name: cstring,
	position: wend.Vec3,
	// The level direction of its front, which in Blender is -Y.
	facing: wend.Vec3,
	_: [2]u32,
}

// A marker, or null past the last.
level_file_get_marker :: proc(file: ^Level_File, index: u32) -> (result: Marker, ok: bool) {
	if found := wend_level_file_get_marker(file, index); found != nil {
		result, ok = found^, true
	}
	return
}

// How many shape ids a file uses: one for each mesh or solid. A heightmap uses one, for "ground". A map of tiles uses
// one for "ground" and one for "walls".
level_file_get_shape_count :: proc(file: ^Level_File) -> u32 {
	return wend_level_file_get_shape_count(file)
}

// The name of a shape, or null past the last.
level_file_get_shape_name :: proc(file: ^Level_File, index: u32) -> cstring {
	return wend_level_file_get_shape_name(file, index)
}

// A sentence about something that was left out or assumed, or null past the last.
level_file_get_note :: proc(file: ^Level_File, index: u32) -> cstring {
	return wend_level_file_get_note(file, index)
}

// The paths that were read: the file's own, then those of such files as a glTF's buffers. Null past the last.
level_file_get_input :: proc(file: ^Level_File, index: u32) -> cstring {
	return wend_level_file_get_input(file, index)
}

// Copies every shape but those of doors, obstacles and platforms to a level that is not yet built. Shape i gets the id
// `first_id + i`. After a failure the level keeps the shapes that were added before the failure.
level_add_file :: proc(level: ^wend.Level, file: ^Level_File, first_id: u32) -> wend.Status {
	return wend_level_add_file(level, file, first_id, &wend.last_error)
}
