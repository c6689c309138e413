#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_help(void) {
    puts("Usage: wend-bench [OPTION]...\n"
         "Times ways of moving NPCs on the same patrols through a seeded town.\n"
         "\n"
         "  --rows NAME,...    the rows to run (default: all)\n"
         "  --npcs N,...       the sizes of crowd (default: 100,10000,1000000)\n"
         "  --batches N        timed batches of each row, of about 20 ms (default: 21)\n"
         "  --town METRES      the side of the town (default: 256)\n"
         "  --seed K           for the town, the patrols and the NPCs (default: 1)\n"
         "  --write-town FILE  write the town as OBJ, and time nothing\n"
         "  --json             print the results as JSON\n"
         "  --help, --version\n"
         "\n"
         "Rows:");
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        printf("  %-10s %s", contenders[i]->name, contenders[i]->description);
        if (contenders[i]->most_npcs < WEND_MAX_ENTITIES) {
            printf(", up to %u NPCs", contenders[i]->most_npcs);
        }
        putchar('\n');
    }
    puts("\nExit 0 is success, 1 a row whose NPCs did not walk their patrols, and 2 bad usage.");
}

static uint32_t parse_number(const char* flag, const char* text, uint32_t least, uint32_t most) {
    char* end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || value < least || value > most) {
        die(EXIT_USAGE, "%s takes a whole number from %u to %u, not \"%s\"", flag, least, most, text);
    }
    return (uint32_t)value;
}

// Cuts the first item off a list with commas. The list is null after its last.
static const char* take_item(char** list) {
    const char* item = *list;
    *list = strchr(*list, ',');
    if (*list) {
        *(*list)++ = '\0';
    }
    return item;
}

static uint32_t find_row(const char* name) {
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        if (strcmp(name, contenders[i]->name) == 0) {
            return i;
        }
    }
    die(EXIT_USAGE, "there is no row \"%s\"; --help lists them", name);
}

static void parse_rows(Options* options, char* list) {
    memset(options->rows, 0, sizeof options->rows);
    while (list) {
        options->rows[find_row(take_item(&list))] = true;
    }
}

static void parse_crowds(Options* options, char* list) {
    for (options->crowd_count = 0; list; options->crowd_count++) {
        if (options->crowd_count == MOST_CROWDS) {
            die(EXIT_USAGE, "--npcs takes at most %d sizes", MOST_CROWDS);
        }
        options->crowds[options->crowd_count] = parse_number("--npcs", take_item(&list), 1, WEND_MAX_ENTITIES);
    }
}

static void apply_flag(Options* options, int flag, char* value) {
    switch (flag) {
    case 'r':
        parse_rows(options, value);
        break;
    case 'n':
        parse_crowds(options, value);
        break;
    case 'b':
        options->batch_count = parse_number("--batches", value, 1, 10000);
        break;
    case 't':
        options->town_size = parse_number("--town", value, 32, 4096);
        break;
    case 's':
        options->seed = parse_number("--seed", value, 0, UINT32_MAX);
        break;
    case 'w':
        options->town_path = value;
        break;
    case 'j':
        options->json = true;
        break;
    case 'h':
        print_help();
        exit(EXIT_SUCCESS);
    case 'v':
        printf("wend-bench %s\n", wend_version());
        exit(EXIT_SUCCESS);
    default: // getopt has said what is wrong
        die(EXIT_USAGE, "--help lists the options");
    }
}

Options options_parse(int argc, char** argv) {
    static const struct option flags[] = {
        {"rows", required_argument, NULL, 'r'},    {"npcs", required_argument, NULL, 'n'},
        {"batches", required_argument, NULL, 'b'}, {"town", required_argument, NULL, 't'},
        {"seed", required_argument, NULL, 's'},    {"write-town", required_argument, NULL, 'w'},
        {"json", no_argument, NULL, 'j'},          {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},       {0},
    };
    Options options = {
        .crowds = {100, 10000, 1000000}, .crowd_count = 3, .batch_count = 21, .town_size = 256, .seed = 1};
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        options.rows[i] = true;
    }
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        apply_flag(&options, flag, optarg);
    }
    if (optind < argc) {
        die(EXIT_USAGE, "\"%s\" is not an option; --help lists them", argv[optind]);
    }
    return options;
}
