#include "print.h"

#include "machine.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Text {
    char chars[32];
} Text;

// To three figures, and never with an exponent.
static Text number_text(double value, const char* suffix) {
    Text text = {"-"};
    if (isfinite(value)) {
        const int decimals = value > 0 ? (int)fmin(fmax(2 - floor(log10(value)), 0), 4) : 0;
        (void)snprintf(text.chars, sizeof text.chars, "%.*f%s", decimals, value, suffix);
    }
    return text;
}

// In the largest of four units, each 1,000 of the last, that leaves a whole part.
static Text scaled_text(double value, const char* const suffixes[4]) {
    int unit = 0;
    for (; unit < 3 && value >= 1000; unit++) {
        value /= 1000;
    }
    return number_text(value, suffixes[unit]);
}

static Text figure_text(double value, Unit unit) {
    switch (unit) {
    case UNIT_SECONDS:
        return scaled_text(value * 1e9, (const char*[]){" ns", " us", " ms", " s"});
    case UNIT_BYTES:
        return scaled_text(value, (const char*[]){" B", " kB", " MB", " GB"});
    case UNIT_METRES:
        return number_text(value, " m");
    case UNIT_COUNT:
        return number_text(value, "");
    default:
        return number_text(value * 100, "%");
    }
}

// NaN where there is nothing to compare.
static double row_ratio(const Row* row) {
    if (row->unit == UNIT_SHARE) {
        return NAN;
    }
    if (row->wend == row->peer) { // both may be 0
        return 1;
    }
    return row->goal == GOAL_FASTER ? row->peer / row->wend : row->wend / row->peer;
}

static Text ratio_text(const Row* row) {
    if (row->unit == UNIT_METRES && isfinite(row->peer)) { // lengths differ by parts in a thousand
        Text text;
        (void)snprintf(text.chars, sizeof text.chars, "%.3fx", row_ratio(row));
        return text;
    }
    return number_text(row_ratio(row), row->goal == GOAL_FASTER ? "x as fast" : "x");
}

static bool is_target_a_floor(const Row* row) {
    return row->goal == GOAL_FASTER || row->goal == GOAL_AS_MUCH;
}

static Text target_text(const Row* row) {
    Text text = {"-"};
    if (row->target > 0 && row->goal == GOAL_UNDER) {
        (void)snprintf(text.chars, sizeof text.chars, "<= %.20s", figure_text(row->target, row->unit).chars);
    } else if (row->target > 0) {
        (void)snprintf(text.chars, sizeof text.chars, "%s %gx", is_target_a_floor(row) ? ">=" : "<=", row->target);
    }
    return text;
}

// The targets are for the full sizes, so a quick run has no verdicts.
static const char* verdict(const Bench* bench, const Row* row) {
    const double figure = row->goal == GOAL_UNDER ? row->wend : row_ratio(row);
    if (bench->quick || row->target == 0 || isnan(figure)) {
        return "-";
    }
    return (is_target_a_floor(row) ? figure >= row->target : figure <= row->target) ? "met" : "missed";
}

static uint32_t count_verdicts(const Bench* bench, const char* wanted) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < bench->row_count; i++) {
        count += strcmp(verdict(bench, &bench->rows[i]), wanted) == 0;
    }
    return count;
}

void print_table(const Bench* bench) {
    static const char layout[] = "%-28s %9s %9s %15s %10s  %-7s %s%s%s\n";
    const Machine machine = machine_describe();
    printf("wend %s, %s kernel, %s\n%s, %ld cores, %s\n\n", wend_version(), machine.kernel, machine.compiler,
           machine.processor, machine.cores, machine.system);
    printf(layout, "row", "wend", "peer", "ratio", "target", "verdict", "work", "", "");
    for (const Row* row = bench->rows; row < bench->rows + bench->row_count; row++) {
        printf(layout, row->name, figure_text(row->wend, row->unit).chars, figure_text(row->peer, row->unit).chars,
               ratio_text(row).chars, target_text(row).chars, verdict(bench, row), row->work,
               *row->against ? "; peer: " : "", row->against);
    }
    if (bench->quick) {
        puts("\nEvery result checked out. A quick run is too small to judge by the targets.");
    } else {
        printf("\nTargets: %u met, %u missed.\n", count_verdicts(bench, "met"), count_verdicts(bench, "missed"));
    }
}

static void print_json_number(const char* key, double value) {
    if (isfinite(value)) {
        printf("\"%s\": %.6g, ", key, value);
    } else {
        printf("\"%s\": null, ", key);
    }
}

static void print_json_row(const Bench* bench, const Row* row) {
    static const char* const units[] = {[UNIT_SECONDS] = "seconds",
                                        [UNIT_BYTES] = "bytes",
                                        [UNIT_METRES] = "metres",
                                        [UNIT_SHARE] = "share",
                                        [UNIT_COUNT] = "count"};
    static const char* const goals[] = {
        [GOAL_FASTER] = "faster", [GOAL_WITHIN] = "within", [GOAL_AS_MUCH] = "as-much", [GOAL_UNDER] = "under"};
    printf("    {\"name\": \"%s\", \"work\": \"%s\", \"against\": \"%s\", \"unit\": \"%s\", \"goal\": \"%s\", ",
           row->name, row->work, row->against, units[row->unit], goals[row->goal]);
    print_json_number("wend", row->wend);
    print_json_number("peer", row->peer);
    print_json_number("ratio", row_ratio(row));
    print_json_number("target", row->target > 0 ? row->target : NAN);
    printf("\"wend_text\": \"%s\", \"peer_text\": \"%s\", ", figure_text(row->wend, row->unit).chars,
           figure_text(row->peer, row->unit).chars);
    printf("\"ratio_text\": \"%s\", \"target_text\": \"%s\", \"verdict\": \"%s\"}", ratio_text(row).chars,
           target_text(row).chars, verdict(bench, row));
}

void print_json(const Bench* bench) {
    const Machine machine = machine_describe();
    printf("{\n  \"version\": \"%s\", \"kernel\": \"%s\", \"compiler\": \"%s\", \"processor\": \"%s\", ",
           wend_version(), machine.kernel, machine.compiler, machine.processor);
    printf("\"cores\": %ld, \"system\": \"%s\", \"seed\": %" PRIu64 ", \"quick\": %s,\n  \"rows\": [\n", machine.cores,
           machine.system, bench->seed, bench->quick ? "true" : "false");
    for (uint32_t i = 0; i < bench->row_count; i++) {
        print_json_row(bench, &bench->rows[i]);
        puts(i + 1 < bench->row_count ? "," : "");
    }
    puts("  ]\n}");
}
