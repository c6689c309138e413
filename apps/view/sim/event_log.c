#include "view/sim/event_log.h"

#include "view/sim/props.h"
#include "view/support/text.h"

#include <string.h>

void event_log_follow(EventLog* event_log, const Sim* sim, wend_entity npc) {
    wend_entity_state state;
    if (wend_entity_get_state(sim->world, event_log->npc, &state, NULL) == WEND_OK) {
        const wend_scene_group* group = wend_scene_find_group(sim->scene, state.user);
        wend_entity_set_events(sim->world, event_log->npc, group != NULL ? group->events : 0, NULL);
    }
    *event_log = (EventLog){.npc = npc};
    wend_entity_set_events(sim->world, npc, WEND_KNOWN_EVENTS, NULL);
}

// As text, since names do not outlast a restore.
static Entry entry_for(const Sim* sim, const wend_event* event) {
    Entry entry = {.time = event->time};
    PropInfo prop;
    const wend_scene_link* link = sim_find_link(sim, event->link);
    if (event->kind == WEND_EVENT_SCHEDULE) {
        WRITE(entry.text, "set out for slot %u", (uint32_t)event->value);
    } else if (prop_get_info(sim->world, (Prop){event->door, event->obstacle}, &prop)) {
        WRITE(entry.text, "%s by '%s'", event->name, prop.name);
    } else if (link != NULL) {
        WRITE(entry.text, "%s the %s '%s'", event->kind == WEND_EVENT_LINK_ENTERED ? "entered" : "left",
              wend_link_kind_name(link->def.kind), link->name);
    } else if (wend_link_is_ledge(event->link)) {
        WRITE(entry.text, "%s", event->kind == WEND_EVENT_LINK_ENTERED ? "stepped off a ledge" : "landed");
    } else if (event->kind == WEND_EVENT_REACHED) {
        WRITE(entry.text, "reached its distance from %s", sim_name_entity(sim, event->other).text);
    } else if (event->kind == WEND_EVENT_LOST) {
        WRITE(entry.text, "lost its target or leader");
    } else {
        WRITE(entry.text, event->kind == WEND_EVENT_NAMED ? "'%s', stop %u" : "%s, stop %u", event->name, event->stop);
    }
    return entry;
}

void event_log_listen(EventLog* event_log, const Sim* sim) {
    const wend_events events = event_log->npc.id != 0 ? wend_scene_get_events(sim->scene) : (wend_events){0};
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].entity.id != event_log->npc.id) {
            continue;
        }
        if (event_log->count == EVENT_LOG_LENGTH) {
            memmove(event_log->entries, event_log->entries + 1, --event_log->count * sizeof(Entry));
        }
        event_log->entries[event_log->count++] = entry_for(sim, &events.items[i]);
    }
}
