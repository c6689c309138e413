#include "common/progress.h"

#include "common/report.h"

#include <stdio.h>
#include <unistd.h>

// Seconds. A terminal rewrites one line; a log keeps every one, so it gets fewer.
static const double FIRST_DELAY = 1;
static const double TERMINAL_INTERVAL = 0.1;
static const double LOG_INTERVAL = 3;

static bool show_progress(uint32_t done, uint32_t total, void* context) {
    Progress* progress = context;
    const double now = stopwatch();
    const bool ended = done == total;
    if (ended ? progress->shown : now >= progress->next_time) {
        (void)fprintf(stderr, "wend: baking, %3u%% of %u tiles%c", (uint32_t)(100 * (uint64_t)done / total), total,
                      progress->on_terminal && !ended ? '\r' : '\n');
        progress->shown = true;
        progress->next_time = now + (progress->on_terminal ? TERMINAL_INTERVAL : LOG_INTERVAL);
    }
    if (ended) {
        progress->shown = false;
        progress->next_time = now + FIRST_DELAY;
    }
    return true;
}

void progress_attach(Progress* progress, wend_scene_def* def) {
    *progress = (Progress){.next_time = stopwatch() + FIRST_DELAY, .on_terminal = isatty(STDERR_FILENO) != 0};
    def->progress = show_progress;
    def->progress_context = progress;
}
