#include "avoid/trial.h"

#include "avoid/referee.h"
#include "measure.h"

#include <math.h>
#include <stdlib.h>

// Headway, as a share of the crowd's speed.
static const double least_pace = 0.25;
static const double most_pace = 1.1;

// The audit is slow, so each frame's takes every tenth NPC, by turns.
enum {
    AUDIT_STRIDE = 10
};

typedef struct Entrant {
    const Contender* contender;
    bool audited;
    void* state;
    wend_vec3* feet; // for each frame of the last second, of every NPC
    Headway* headways;
    double* samples; // for each second that counts, the seconds that it took
    uint64_t overlaps;
    double settled_metres; // made good before that counts
} Entrant;

static const Patrol* patrol_of(const Trial* trial, uint32_t npc) {
    return &trial->workload->patrols[workload_walker(trial->workload, npc).patrol];
}

// The positions are judged afterwards, so that the judging does not cool the caches between frames.
static double time_second(const Trial* trial, const Entrant* entrant) {
    double seconds = 0;
    for (size_t frame = 0; frame < FRAME_RATE; frame++) {
        const double start = thread_seconds();
        entrant->contender->frame(entrant->state);
        seconds += thread_seconds() - start;
        entrant->contender->locate(entrant->state, entrant->feet + frame * trial->npc_count);
    }
    return seconds;
}

static void follow_npc(const Trial* trial, const Entrant* entrant, uint32_t npc, bool starting) {
    const Patrol* patrol = patrol_of(trial, npc);
    if (starting) {
        entrant->headways[npc] = headway_start(patrol, entrant->feet[npc]);
    }
    for (size_t frame = 0; frame < FRAME_RATE; frame++) {
        const wend_vec3* feet = &entrant->feet[frame * trial->npc_count + npc];
        headway_advance(&entrant->headways[npc], patrol, *feet);
        if (entrant->audited && (frame + npc) % AUDIT_STRIDE == 0) {
            require_promise(trial->workload->site.level, wend_body_default(), (Polyline){feet, 1},
                            "an NPC that avoids");
        }
    }
}

static double metres_made_good(const Trial* trial, const Entrant* entrant) {
    double metres = 0;
    for (uint32_t npc = 0; npc < trial->npc_count; npc++) {
        metres += entrant->headways[npc].metres;
    }
    return metres;
}

static void play_second(const Trial* trial, Entrant* entrant, uint32_t second) {
    const double seconds = time_second(trial, entrant);
    for (uint32_t npc = 0; npc < trial->npc_count; npc++) {
        follow_npc(trial, entrant, npc, second == 0);
    }
    if (second < trial->settling_seconds) {
        entrant->settled_metres = metres_made_good(trial, entrant);
        return;
    }
    entrant->samples[second - trial->settling_seconds] = seconds;
    for (size_t frame = 0; frame < FRAME_RATE; frame++) {
        entrant->overlaps += count_overlaps(entrant->feet + frame * trial->npc_count, trial->npc_count);
    }
}

static Entrant enter(const Trial* trial, const Contender* contender, bool audited) {
    return (Entrant){.contender = contender,
                     .audited = audited,
                     .state = contender->create(trial->workload, trial->npc_count),
                     .feet = allocate((size_t)FRAME_RATE * trial->npc_count, sizeof(wend_vec3)),
                     .headways = allocate(trial->npc_count, sizeof(Headway)),
                     .samples = allocate(trial->seconds, sizeof(double))};
}

static double mean_speed(const Trial* trial) {
    double sum = 0;
    for (uint32_t npc = 0; npc < trial->npc_count; npc++) {
        sum += workload_walker(trial->workload, npc).speed;
    }
    return sum / trial->npc_count;
}

// Frees the entrant.
static Score finish(const Trial* trial, const Entrant* entrant) {
    const double npc_seconds = (double)trial->npc_count * trial->seconds;
    const Score score = {.seconds = median(entrant->samples, trial->seconds) / FRAME_RATE / trial->npc_count,
                         .overlaps = (double)entrant->overlaps / FRAME_RATE / npc_seconds,
                         .headway = (metres_made_good(trial, entrant) - entrant->settled_metres) / npc_seconds};
    const double pace = score.headway / mean_speed(trial);
    if (!(pace >= least_pace && pace <= most_pace)) {
        die(EXIT_NEGATIVE, "%s: the crowd gets on at %.1f%% of its speed", entrant->contender->name, 100 * pace);
    }
    entrant->contender->destroy(entrant->state);
    free(entrant->feet);
    free(entrant->headways);
    free(entrant->samples);
    return score;
}

Scores run_trial(const Trial* trial, const Contender* ours, const Contender* theirs) {
    Entrant first = enter(trial, ours, true);
    Entrant other = theirs ? enter(trial, theirs, false) : (Entrant){0};
    for (uint32_t second = 0; second < trial->settling_seconds + trial->seconds; second++) {
        play_second(trial, &first, second);
        if (theirs) {
            play_second(trial, &other, second);
        }
    }
    return (Scores){finish(trial, &first), theirs ? finish(trial, &other) : (Score){NAN, NAN, NAN}};
}
