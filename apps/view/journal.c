#include "view/journal.h"

#include <stdio.h>
#include <string.h>

static const wend_event_kinds ALL_EVENTS = WEND_EVENT_ARRIVED | WEND_EVENT_NAMED | WEND_EVENT_LAP |
                                           WEND_EVENT_SCHEDULE | WEND_EVENT_DEPARTED | WEND_EVENT_FINISHED |
                                           WEND_EVENT_BLOCKED;

void journal_follow(Journal* journal, const Stage* stage, wend_entity npc) {
    wend_entity_state state;
    if (wend_entity_get_state(stage->world, journal->npc, &state, NULL) == WEND_OK) {
        const wend_scene_group* group = wend_scene_find_group(stage->scene, state.user);
        wend_entity_set_events(stage->world, journal->npc, group != NULL ? group->events : 0, NULL);
    }
    *journal = (Journal){.npc = npc};
    wend_entity_set_events(stage->world, npc, ALL_EVENTS, NULL);
}

// As text, since an event's name does not outlast a restore.
static Entry entry_for(const wend_event* event) {
    Entry entry = {.time = event->time};
    if (event->kind == WEND_EVENT_SCHEDULE) {
        (void)snprintf(entry.text, sizeof entry.text, "set out for slot %u", (uint32_t)event->value);
    } else {
        (void)snprintf(entry.text, sizeof entry.text, event->kind == WEND_EVENT_NAMED ? "'%s', stop %u" : "%s, stop %u",
                       event->name, event->stop);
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
        journal->entries[journal->count++] = entry_for(&events.items[i]);
    }
}
