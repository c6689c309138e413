// Shrinking, after Zeller and Hildebrandt's delta debugging: leave some operations out, and keep the shorter script if
// it has the same kind of fault.
#include "soak/trial.h"

#include <time.h>

enum {
    SHRINK_SECONDS = 40 // after which the best script so far will do
};

typedef struct Shrinker {
    Trial* trial;
    Script best;
    Verdict verdict;
    time_t deadline;
} Shrinker;

// Plays the trial's script, and makes it the best if it has the fault.
static bool attempt(Shrinker* shrinker) {
    Trial* trial = shrinker->trial;
    if (time(NULL) > shrinker->deadline || !trial_replay(trial) ||
        strcmp(trial->verdict.kind, shrinker->verdict.kind) != 0) {
        return false;
    }
    shrinker->best = trial->script;
    shrinker->verdict = trial->verdict;
    return true;
}

// The operations from `first` up to `end`: those of one kind or one entity if that is given, and steps only on request.
typedef struct Cut {
    uint32_t first, end;
    const OpKind* kind;
    uint32_t who;
    bool spares_steps;
} Cut;

static bool attempt_without(Shrinker* shrinker, Cut cut) {
    Script* script = &shrinker->trial->script;
    script->count = 0;
    for (uint32_t i = 0; i < shrinker->best.count; i++) {
        const Op* op = &shrinker->best.ops[i];
        const bool is_cut = i >= cut.first && i < cut.end && (cut.kind == NULL || op->kind == cut.kind) &&
                            (cut.who == 0 || op->who == cut.who) && !(cut.spares_steps && op->kind->direct != NULL);
        if (!is_cut) {
            script->ops[script->count++] = *op;
        }
    }
    return script->count < shrinker->best.count && attempt(shrinker);
}

static void cut_runs(Shrinker* shrinker, bool spares_steps) {
    for (uint32_t run = (shrinker->best.count + 1) / 2; run > 0; run /= 2) {
        for (uint32_t end = shrinker->best.count; end > 0; end -= end < run ? end : run) {
            attempt_without(shrinker, (Cut){end < run ? 0 : end - run, end, .spares_steps = spares_steps});
        }
    }
}

// Makes each run of steps one operation, of about the same time in steps of one length.
static void merge_steps(Shrinker* shrinker) {
    const OpKind* step = op_kind_named("step");
    Script* script = &shrinker->trial->script;
    for (uint32_t i = shrinker->best.count; i-- > 1;) {
        *script = shrinker->best;
        Op* ops = &script->ops[i - 1];
        if (i < script->count && ops[0].kind == step && ops[1].kind == step && ops[1].seconds > 0.01F) {
            ops[0].count = ops[1].count + (uint32_t)lroundf((float)ops[0].count * ops[0].seconds / ops[1].seconds);
            ops[0].seconds = ops[1].seconds;
            memmove(ops + 1, ops + 2, (--script->count - i) * sizeof *ops);
            attempt(shrinker);
        }
    }
}

void trial_shrink(Trial* trial) {
    const Tally tally = trial->tally;
    const uint32_t narration = trial->narration;
    trial->narration = 0;
    trial->is_muted = true;
    Shrinker shrinker = {trial, trial->script, trial->verdict, time(NULL) + SHRINK_SECONDS};
    for (uint32_t before = MOST_OPS + 1; shrinker.best.count < before;) {
        before = shrinker.best.count;
        for (uint32_t who = 1; who < ENTITIES; who++) {
            attempt_without(&shrinker, (Cut){.end = MOST_OPS, .who = who});
        }
        for (uint32_t i = 0; op_kind_at(i) != NULL; i++) {
            attempt_without(&shrinker, (Cut){.end = MOST_OPS, .kind = op_kind_at(i)});
        }
        cut_runs(&shrinker, true);
        cut_runs(&shrinker, false);
        merge_steps(&shrinker);
    }
    trial->script = shrinker.best;
    trial->verdict = shrinker.verdict;
    trial->tally = tally;
    trial->narration = narration;
    trial->is_muted = false;
}
