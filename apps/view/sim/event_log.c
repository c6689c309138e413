#include "view/sim/event_log.h"

#include "view/sim/props.h"
#include "view/support/text.h"

#include <string.h>

void journal_follow(Journal* journal, const Stage* stage, wend_entity npc) {
    wend_entity_state state;
    if (wend_entity_get_state(stage->world, journal->npc, &state, NULL) == WEND_OK) {
        const wend_scene_group* group = wend_scene_find_group(stage->scene, state.user);
        wend_entity_set_events(stage->world, journal->npc, group != NULL ? group->events : 0, NULL);
    }
    *journal = (Journal){.npc = npc};
    wend_entity_set_events(stage->world, npc, WEND_ALL_EVENTS, NULL);
}

// As text, since names do not outlast a restore.
static Entry entry_for(const Stage* stage, const wend_event* event) {
    Entry entry = {.time = event->time};
    PropInfo prop;
    const wend_scene_link* link = stage_find_link(stage, event->link);
    if (event->kind == WEND_EVENT_SCHEDULE) {
        WRITE(entry.text, "set out for slot %u", (uint32_t)event->value);
    } else if (prop_get_info(stage->world, (Prop){event->door, event->obstacle}, &prop)) {
        WRITE(entry.text, "%s by '%s'", event->name, prop.name);
    } else if (link != NULL) {
        WRITE(entry.text, "%s the %s '%s'", event->kind == WEND_EVENT_LINK_ENTERED ? "entered" : "left",
              wend_link_kind_name(link->def.kind), link->name);
    } else if (event->kind == WEND_EVENT_REACHED) {
        WRITE(entry.text, "reached its distance from %s", stage_name_entity(stage, event->other).text);
    } else if (event->kind == WEND_EVENT_LOST) {
        WRITE(entry.text, "lost its target or leader");
    } else {
        WRITE(entry.text, event->kind == WEND_EVENT_NAMED ? "'%s', stop %u" : "%s, stop %u", event->name, event->stop);
    }
    return entry;
}

void journal_listen(Journal* journal, const Stage* stage) {
    const wend_events events = journal->npc.id != 0 ? wend_scene_get_events(stage->scene) : (wend_events){0};
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].entity.id != journal->npc.id) {
            continue;
        }
        if (journal->count == JOURNAL_LENGTH) {
            memmove(journal->entries, journal->entries + 1, --journal->count * sizeof(Entry));
        }
        journal->entries[journal->count++] = entry_for(stage, &events.items[i]);
    }
}
