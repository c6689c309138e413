#include "io/scenes.h"

#include "wend/audit.h"

wend_scene* build_scene(const char* text) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(write_file("play.yaml", text), wend_scene_build_world, &scene));
    return scene;
}

void step_scene(wend_scene* scene, double seconds) {
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(seconds), &last_error));
}

wend_entity_state npc_state(wend_scene* scene, uint64_t npc) {
    wend_entity_state state;
    assert_ok(
        wend_entity_get_state(wend_scene_get_world(scene), wend_scene_get_entity(scene, npc), &state, &last_error));
    return state;
}

wend_vec3 npc_position(wend_scene* scene, uint64_t npc) {
    return npc_state(scene, npc).position;
}

static void audit_npc(wend_scene* scene, uint32_t npc) {
    const wend_world* world = wend_scene_get_world(scene);
    const wend_entity_state state = npc_state(scene, npc);
    const bool flies = state.link.id != 0 || state.activity == WEND_ACTIVITY_PUSHED;
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(wend_world_get_level(world), &state.body, &state.position, 1, faults, 2, &count,
                                  &last_error));
    for (uint32_t i = 0; i < count; i++) {
        if (faults[i].kind == WEND_FAULT_OVERLAP || !flies) {
            fail_msg("at %g s NPC %u is at (%g, %g, %g): %s by %g", wend_ticks_to_seconds(wend_world_get_time(world)),
                     npc, state.position.x, state.position.y, state.position.z, wend_fault_kind_name(faults[i].kind),
                     faults[i].amount);
        }
    }
}

wend_event_kinds play_scene(wend_scene* scene, double seconds, uint32_t npc) {
    const wend_world* world = wend_scene_get_world(scene);
    wend_event_kinds kinds = 0;
    while (wend_world_get_time(world) < wend_ticks_from_seconds(seconds)) {
        assert_ok(wend_scene_step_to(scene, wend_world_get_time(world) + WEND_TICKS_PER_SECOND / 20, &last_error));
        const wend_events events = wend_scene_get_events(scene);
        for (uint32_t i = 0; i < events.count; i++) {
            kinds |= wend_scene_find_npc(scene, events.items[i].entity) == npc ? events.items[i].kind : 0;
        }
        for (uint32_t i = 0; i < wend_scene_get_info(scene).npc_count; i++) {
            if (wend_entity_is_valid(world, wend_scene_get_entity(scene, i))) {
                audit_npc(scene, i);
            }
        }
    }
    return kinds;
}

void check_refusals(const Refusal* refusals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wend_scene* scene = NULL;
        if (stage_scene(write_file("bad.yaml", refusals[i].text), wend_scene_build_world, &scene) == WEND_OK) {
            fail_msg("accepted:\n%s", refusals[i].text);
        }
        assert_message_has("bad.yaml:");
        assert_message_has(refusals[i].message);
        wend_scene_destroy(scene);
    }
}
