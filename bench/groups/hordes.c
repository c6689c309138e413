// 10,000 NPCs that chase one player, beside dtCrowd.
#include "groups/groups.h"
#include "horde/hunt.h"
#include "peers/peers.h"

#include <math.h>
#include <stdio.h>

enum {
    HUNT_SECONDS = 15,
    PEER_SECONDS = 2, // dtCrowd is slower than real time
};

// Four times the default budget, at 0.1 microseconds a unit.
static const double most_excess_seconds = 1.6e-3;

static void measure_hunt(Bench* bench, const Hunt* hunt, const char* name, bool avoids) {
    progress("Chasing: %s", name);
    const HuntScore ours = run_hunt(hunt, &wend_hunter, avoids, bench_size(bench, HUNT_SECONDS, 3));
    if (isnan(ours.last_start) || ours.closed <= 0) {
        die(EXIT_NEGATIVE, "a horde does not close on its target");
    }
    const double theirs =
        bench->peers->horde != NULL
            ? run_hunt(hunt, bench->peers->horde, avoids, bench_size(bench, PEER_SECONDS, 1)).frame_seconds
            : NAN;
    const Row rows[] = {
        {"time", "Frame", avoids ? "dtCrowd, lean" : "dtCrowd at contact range", UNIT_SECONDS, ours.frame_seconds,
         theirs, GOAL_FASTER, 0},
        {"start", "Game time until the last sets out", "", UNIT_SECONDS, ours.last_start, NAN, GOAL_UNDER, 2},
        {"worst", "Dearest frame, over the median", "", UNIT_SECONDS, ours.excess_seconds, NAN, GOAL_UNDER,
         avoids ? 0 : most_excess_seconds},
        {"closed", "Mean distance closed in 15 s", "", UNIT_METRES, ours.closed, NAN, GOAL_AS_MUCH, 0}};
    for (const Row* part = rows; part < rows + COUNT_OF(rows); part++) {
        Row row = *part;
        (void)snprintf(row.name, sizeof row.name, "horde.%s.%.16s", name, part->name);
        (void)snprintf(row.work, sizeof row.work, "%.40s, 10,000 chasers%s", part->work, avoids ? " that avoid" : "");
        bench_add(bench, &row);
    }
}

void measure_hordes(Bench* bench) {
    if (!bench_wants(bench, "horde")) {
        return;
    }
    Hunt hunt = hunt_create(bench_size(bench, 16, 6), bench_size(bench, 10000, 200), bench->seed);
    if (bench_wants(bench, "horde.plain")) {
        measure_hunt(bench, &hunt, "plain", false);
    }
    if (bench_wants(bench, "horde.avoiding")) {
        measure_hunt(bench, &hunt, "avoiding", true);
    }
    hunt_free(&hunt);
}
