// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Events: what happened during the last step.
package wend

// In one step. A step that would fire more is refused.
MAX_EVENTS :: 33554432

Event :: struct {
	// When it happened, which is usually between two frames.
	time: Ticks,
	entity: Entity,
	route: Route,
	// The stop's event for .Named, else the kind in words. Never null.
	name: cstring,
	kind: Event_Kind,
	// The stop that the entity is at, or heads for.
	stop: u32,
	// The stop's `value` for .Named, the new slot for .Schedule, or the link's `value`.
	value: u64,
	// The door that blocked, rerouted, displaced or trapped the entity, or that it moved.
	door: Door,
	// The obstacle that displaced or trapped the entity, or null.
	obstacle: Obstacle,
	// The link that the entity entered or left, or null.
	link: Link,
	// The target reached or lost, the new leader, the entity passed or touched, or null.
	other: Entity,
	// The platform that displaced or trapped the entity, or that its link rides; or null.
	platform: Platform,
	_: [3]u64,
}

// The events of the last step, sorted by time, then by entity, then in the order in which they happened. They are valid
// until the next step. They include what calls caused before that step, such as a door that shut on an entity.
world_get_events :: proc(world: ^World) -> (result: []Event) {
	list := wend_world_get_events(world)
	result = list.items[:list.count]
	return
}

// A kind in words: "arrived", "named", "lap", "schedule", "departed", "finished", "blocked", "rerouted", "displaced",
// "trapped", "link-left", "link-entered", "reached", "lost", "squeezed", "door-opening", "door-shutting", "touched",
// "queued" or "passed-on".
event_kind_name :: proc(kind: Event_Kind) -> cstring {
	return wend_event_kind_name(kind)
}
