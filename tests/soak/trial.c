#include "soak/trial.h"

#include "soak/draw.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HANG_SECONDS = 120 // thousands of times what a play takes
};

Trial* trial_create(void) {
    Trial* trial = mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(trial != MAP_FAILED);
    return trial;
}

void trial_destroy(Trial* trial) {
    assert_int_equal(munmap(trial, sizeof *trial), 0);
}

// Returns true in the child, which must end with leave_child, and false in the parent once the child has ended.
static bool enter_child(Trial* trial) {
    trial->verdict = (Verdict){0};
    (void)fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        assert_true(!trial->is_muted || freopen("/dev/null", "w", stderr) != NULL);
        return true;
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0) {
        const bool hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
        trial->verdict = hung ? (Verdict){"hang", "a call did not return"} : (Verdict){"crash", "the process ended"};
    }
    return false;
}

static void leave_child(void) {
    (void)fflush(NULL);
    _exit(0);
}

static void play_begin(Game* game, Trial* trial) {
    alarm(HANG_SECONDS);
    game_begin(game, trial->site, &trial->verdict, &trial->tally);
    game->without = trial->without;
    game->narration = trial->narration;
}

bool trial_find_fault(Trial* trial, uint64_t last, uint64_t stride) {
    (void)snprintf(trial->script.level, sizeof trial->script.level, "%s", trial->site->name);
    if (enter_child(trial)) {
        for (; trial->seed <= last; trial->seed += stride) {
            Game game;
            play_begin(&game, trial);
            play_seed(&game, trial->seed, &trial->script);
            game_end(&game);
            if (game_is_over(&game)) {
                break;
            }
        }
        leave_child();
    }
    return trial->verdict.kind[0] != '\0';
}

bool trial_replay(Trial* trial) {
    Script* script = &trial->script;
    const uint32_t count = script->count;
    if (enter_child(trial)) {
        Game game;
        play_begin(&game, trial);
        for (script->count = 0; script->count < count && !game_is_over(&game);) {
            game_play(&game, &script->ops[script->count++]);
        }
        game_end(&game);
        leave_child();
    }
    return trial->verdict.kind[0] != '\0';
}
