// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Asking about entities' bodies: what a ray hits, what a capsule overlaps, and who sees whom.
//
// Here a body is an upright capsule from the feet to its height. Each query looks at every entity, unless the world was
// created with `index_entities`. The results are the same.
package wend

// Which entities a query looks at. All zero is every entity.
Selection :: struct {
	// Optional: an entity to leave out, such as the one that shoots.
	except: Entity,
	// Only the entities that have all of these flags, such as .Solid.
	flags: Flags,
	_: [3]u32,
}

// Finds the first thing between two points: a shape of the level as it stands, or an entity. `entity` gets null for a
// shape, and the hit's `id` is 0 for an entity. A ray that starts inside a body does not hit it.
world_cast_ray :: proc(world: ^World, from: Vec3, to: Vec3, selection: Maybe(Selection) = nil) -> (hit: Hit, entity: Entity, ok: bool) {
	raw_selection := selection.? or_else {}
	ok = wend_world_cast_ray(world, from, to, &raw_selection, &hit, &entity)
	return
}

// Returns how many entities a capsule overlaps, and writes the `len(out)` of them that have the lowest `index` (see
// Leg), in that order.
world_overlap_capsule :: proc(world: ^World, capsule: Capsule, selection: Maybe(Selection) = nil, out: []Entity) -> u32 {
	raw_selection := selection.? or_else {}
	return wend_world_overlap_capsule(world, capsule, &raw_selection, raw_data(out), u32(len(out)))
}

Sight_Def :: struct {
	// Metres from feet to feet. Default 15.
	range: f32,
	// The whole horizontal angle about the facing, in degrees, up to 360. Default 120.
	cone: f32,
	_: [4]u64,
}

// Definition of a guard's sight.
sight_def_default :: proc() -> Sight_Def {
	return wend_sight_def_default()
}

// Whether a target is within an observer's range and cone, with no shape between the observer's eyes and the target's
// head or its middle. Shut doors and obstacles hide, and other entities do not. A stale handle sees nothing, and is not
// seen.
entity_sees :: proc(world: ^World, observer: Entity, target: Entity, sight: Maybe(Sight_Def) = nil) -> bool {
	raw_sight := sight.? or_else sight_def_default()
	return wend_entity_sees(world, observer, target, &raw_sight)
}

// Returns how many entities an observer sees, and writes some as world_overlap_capsule does.
entity_find_seen :: proc(world: ^World, observer: Entity, sight: Maybe(Sight_Def) = nil, selection: Maybe(Selection) = nil, out: []Entity) -> u32 {
	raw_sight := sight.? or_else sight_def_default()
	raw_selection := selection.? or_else {}
	return wend_entity_find_seen(world, observer, &raw_sight, &raw_selection, raw_data(out), u32(len(out)))
}
