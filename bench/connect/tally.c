#include "connect/tally.h"

#include <stdio.h>

// Metres.
static const double cluster_radius = 3;

static const struct {
    const char* name;
    const char* unit; // of a finding's amount, or null
} causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {"unexplained", NULL},      [CAUSE_SOLID] = {"in a solid", NULL},
    [CAUSE_STEEP] = {"steep face", "degrees"}, [CAUSE_STAIRS] = {"steep steps", NULL},
    [CAUSE_RISER] = {"high riser", "m"},       [CAUSE_GAP] = {"gap", NULL},
    [CAUSE_HEADROOM] = {"low ceiling", "m"},   [CAUSE_NARROW] = {"narrow", "m"},
    [CAUSE_BEVEL] = {"wide bevel", "m"},
};

void tally_add(Tally* tally, Finding finding, Ends ends) {
    tally->exceptions[finding.cause]++;
    for (Cluster* cluster = tally->clusters; cluster < tally->clusters + tally->cluster_count; cluster++) {
        if (cluster->finding.cause == finding.cause &&
            distance(cluster->finding.place, finding.place) < cluster_radius) {
            cluster->pair_count++;
            return;
        }
    }
    tally->clusters[tally->cluster_count++] = (Cluster){finding, ends, 1};
}

static uint32_t count_connected(const Tally* tally) {
    uint32_t connected = tally->pair_count;
    for (Cause cause = CAUSE_NONE; cause < CAUSE_COUNT; cause++) {
        connected -= tally->exceptions[cause];
    }
    return connected;
}

static void print_table_row(const Tally* tally) {
    printf("| `%s` | %u of %u | ", tally->level, count_connected(tally), tally->pair_count);
    const char* separator = "";
    for (Cause cause = CAUSE_NONE + 1; cause < CAUSE_COUNT; cause++) {
        if (tally->exceptions[cause] > 0) {
            printf("%s%s %u", separator, causes[cause].name, tally->exceptions[cause]);
            separator = ", ";
        }
    }
    printf("%s | %u |\n", *separator ? "" : "none", tally->exceptions[CAUSE_NONE]);
}

static void print_point(const char* before, wend_vec3 point, const char* after) {
    printf("%s%.3f,%.3f,%.3f%s", before, point.x, point.y, point.z, after);
}

static void print_cluster(const char* level, const Cluster* cluster) {
    const Finding* finding = &cluster->finding;
    printf("%s: %s", level, causes[finding->cause].name);
    if (causes[finding->cause].unit) {
        printf(" of %.3g %s", finding->amount, causes[finding->cause].unit);
    }
    print_point(" at ", finding->place, "");
    printf(" (pairs: %u), as for", cluster->pair_count);
    print_point(" --from ", cluster->example.from, "");
    print_point(" --to ", cluster->example.to, "\n");
}

void tallies_print(const Tally* tallies, uint32_t count) {
    for (const Tally* tally = tallies; tally < tallies + count; tally++) {
        for (uint32_t i = 0; i < tally->cluster_count; i++) {
            print_cluster(tally->level, &tally->clusters[i]);
        }
    }
    puts("\n| Level | Connected by wend | Exceptions, by measured cause | Unexplained |\n|---|--:|---|--:|");
    for (uint32_t i = 0; i < count; i++) {
        print_table_row(&tallies[i]);
    }
}

static void print_json_cluster(const Cluster* cluster) {
    const Finding* finding = &cluster->finding;
    printf("{\"cause\": \"%s\", \"pairs\": %u", causes[finding->cause].name, cluster->pair_count);
    if (causes[finding->cause].unit) {
        printf(", \"amount\": %.4g", finding->amount);
    }
    print_point(", \"at\": [", finding->place, "]");
    print_point(", \"from\": [", cluster->example.from, "]");
    print_point(", \"to\": [", cluster->example.to, "]}");
}

void tallies_print_json(const Tally* tallies, uint32_t count) {
    for (const Tally* tally = tallies; tally < tallies + count; tally++) {
        printf("{\"level\": \"%s\", \"pairs\": %u, \"connected\": %u, \"places\": [", tally->level, tally->pair_count,
               count_connected(tally));
        for (uint32_t i = 0; i < tally->cluster_count; i++) {
            (void)fputs(i > 0 ? ", " : "", stdout);
            print_json_cluster(&tally->clusters[i]);
        }
        puts("]}");
    }
}
