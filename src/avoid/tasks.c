// Sharing the decisions of a pass among threads.
//
// An NPC writes only to its own agent, and to the pass's notes. Each task has its own stretch of the notes, with room
// for one of each kind from every NPC, so no task allocates. The notes are sorted before they are used, so the result
// does not depend on the tasks. The few NPCs that need the world's search decide afterwards, on one thread.
#include "avoid/pass.h"
#include "base/jobs.h"

enum {
    DECISION_GRAIN = 64 // NPCs that make a task worth starting
};

typedef struct NoteCounts {
    uint32_t mode_changes, stalled, squeezes, detours;
} NoteCounts;

typedef struct Deciding {
    const Pass* pass;
    Considering* consider;
    uint32_t task_count;
    NoteCounts counts[MAX_TASKS];
} Deciding;

static bool neighbour_decides(const Neighbour* neighbour) {
    return neighbour->presence == PRESENCE_YIELDS && !neighbour->coasts;
}

// Narrows an empty array to the items from `first` to `end`.
#define NOTES_NARROW(array, first, end) ((array).items += (first), (array).capacity = (end) - (first))

// Moves a task's notes down to follow those of the tasks before it.
#define NOTES_JOIN(array, first, more)                                                                                 \
    (memmove((array).items + (array).count, (array).items + (first), (more) * sizeof *(array).items),                  \
     (array).count += (more))

// Has an NPC decide. If it needs the search, this undoes the decision and lists the NPC's index in `detours`.
static void task_consider(const Deciding* deciding, Pass* pass, uint32_t index) {
    const Neighbour* self = &pass->neighbourhood.all[index];
    Avoidance* notes = pass->notes;
    Agent* agent = !self->is_fast ? entity_agent(pass->world, self->slot) : NULL;
    const AvoidState before = agent != NULL ? agent->avoid : (AvoidState){0};
    const wend_vec3 wanted = agent != NULL ? agent->wanted : (wend_vec3){0};
    const NoteCounts counts = {notes->mode_changes.count, notes->stalled.count, notes->squeezes.count, 0};
    deciding->consider(pass, self);
    if (pass->needs_search) {
        pass->needs_search = false;
        notes->mode_changes.count = counts.mode_changes;
        notes->stalled.count = counts.stalled;
        notes->squeezes.count = counts.squeezes;
        notes->detours.items[notes->detours.count++] = index;
        if (agent != NULL) {
            agent->avoid = before;
            agent->wanted = wanted;
        }
    }
}

static void deciding_task(uint32_t task, void* data) {
    Deciding* deciding = data;
    Pass pass = *deciding->pass;
    const uint32_t first = jobs_task_start(pass.neighbourhood.count, task, deciding->task_count);
    const uint32_t end = jobs_task_start(pass.neighbourhood.count, task + 1, deciding->task_count);
    Avoidance notes = *pass.notes;
    NOTES_NARROW(notes.mode_changes, first, end);
    NOTES_NARROW(notes.stalled, first, end);
    NOTES_NARROW(notes.squeezes, first, end);
    NOTES_NARROW(notes.detours, first, end);
    notes.locations.count = first; // an agent keeps its index among all the locations
    notes.locations.capacity = end;
    pass.notes = &notes;
    pass.search = NULL;
    for (uint32_t i = first; i < end; i++) {
        if (neighbour_decides(&pass.neighbourhood.all[i])) {
            task_consider(deciding, &pass, i);
        }
    }
    WEND_ASSERT(pass.ok);
    deciding->counts[task] =
        (NoteCounts){notes.mode_changes.count, notes.stalled.count, notes.squeezes.count, notes.detours.count};
}

static void pass_consider_in_tasks(Pass* pass, Considering* consider, uint32_t task_count) {
    const wend_allocator* allocator = &pass->world->allocator;
    Avoidance* notes = pass->notes;
    const uint32_t count = pass->neighbourhood.count;
    pass->ok = ARRAY_RESERVE(allocator, notes->mode_changes, count) &&
               ARRAY_RESERVE(allocator, notes->stalled, count) && ARRAY_RESERVE(allocator, notes->squeezes, count) &&
               ARRAY_RESERVE(allocator, notes->detours, count) && ARRAY_RESERVE(allocator, notes->locations, count);
    if (!pass->ok) {
        return;
    }
    Deciding deciding = {.pass = pass, .consider = consider, .task_count = task_count};
    jobs_run(&pass->world->jobs, deciding_task, &deciding, task_count);
    for (uint32_t task = 0; task < task_count; task++) {
        const uint32_t first = jobs_task_start(count, task, task_count);
        NOTES_JOIN(notes->mode_changes, first, deciding.counts[task].mode_changes);
        NOTES_JOIN(notes->stalled, first, deciding.counts[task].stalled);
        NOTES_JOIN(notes->squeezes, first, deciding.counts[task].squeezes);
        NOTES_JOIN(notes->detours, first, deciding.counts[task].detours);
    }
    notes->locations.count = count;
    for (uint32_t i = 0; i < notes->detours.count && pass->ok; i++) {
        consider(pass, &pass->neighbourhood.all[notes->detours.items[i]]);
    }
    notes->detours.count = 0;
}

void wend__pass_consider_all(Pass* pass, Considering* consider) {
    const uint32_t task_count = jobs_task_count(&pass->world->jobs, pass->neighbourhood.count, DECISION_GRAIN);
    if (task_count > 1 && pass->ok) {
        pass_consider_in_tasks(pass, consider, task_count);
        return;
    }
    for (uint32_t i = 0; pass->ok && i < pass->neighbourhood.count; i++) {
        if (neighbour_decides(&pass->neighbourhood.all[i])) {
            consider(pass, &pass->neighbourhood.all[i]);
        }
    }
}
