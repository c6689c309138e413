#include "common/options.h"

#include "wend/text.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TABLE_COUNT = sizeof((CommandLine*)NULL)->tables / sizeof(Option*),
    HELP_COLUMN = 23,
    FOUND_OPERAND = 1, // What getopt returns for an argument that is not a flag.
};

bool refuse_usage(const CommandLine* command, const char* format, ...) {
    char message[WEND_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report("%s", message);
    (void)fprintf(stderr, "See '%s --help'.\n", command->name);
    return false;
}

ExitCode finish_printing(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("cannot write to standard output: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    return EXIT_OK;
}

ExitCode print_version(void) {
    printf("wend %s\n", wend_version());
    return finish_printing();
}

static void print_flag(const char* name, const char* value_name, const char* help) {
    printf("  %s %-*s%s\n", name, HELP_COLUMN - (int)strlen(name), value_name != NULL ? value_name : "", help);
}

// A command's own flag hides one of the level's that has the same name.
static bool is_hidden(const CommandLine* command, const Option* flag) {
    for (const Option* own = command->tables[0]; own->name != NULL; own++) {
        if (strcmp(own->name, flag->name) == 0) {
            return own != flag;
        }
    }
    return false;
}

static ExitCode print_help(const CommandLine* command) {
    printf("Usage: %s %s\n\n%s\n", command->name, command->usage, command->about);
    for (int i = 0; i < TABLE_COUNT && command->tables[i] != NULL; i++) {
        printf("\n");
        for (const Option* flag = command->tables[i]; flag->name != NULL; flag++) {
            if (!is_hidden(command, flag)) {
                print_flag(flag->name, flag->value_name, flag->help);
            }
        }
    }
    printf("\n");
    print_flag("--help", NULL, "print this help");
    print_flag("--version", NULL, "print the version");
    return finish_printing();
}

static bool parse_whole(const CommandLine* command, Option* flag) {
    const char* text = flag->text;
    errno = 0;
    flag->whole = strtoull(text, NULL, 10);
    if (errno != 0 || text[strspn(text, "0123456789")] != '\0') {
        return refuse_usage(command, "%s needs a whole number from %.0f, not '%s'", flag->name, flag->least, text);
    }
    if (flag->most != 0 && ((double)flag->whole < flag->least || (double)flag->whole > flag->most)) {
        return refuse_usage(command, "%s must be from %.0f to %.0f, not %s", flag->name, flag->least, flag->most, text);
    }
    return true;
}

static bool parse_number(const CommandLine* command, Option* flag) {
    const char* text = flag->text;
    if (!wend_text_to_number(text, strlen(text), &flag->number)) {
        return refuse_usage(command, "%s needs a finite number, not '%s'", flag->name, text);
    }
    if (flag->number < flag->least || flag->number > flag->most) {
        return refuse_usage(command, "%s must be from %g to %g, not %s", flag->name, flag->least, flag->most, text);
    }
    return true;
}

static bool parse_point(const CommandLine* command, Option* flag) {
    double values[3] = {0};
    const char* at = flag->text;
    for (int i = 0; i < 3; i++) {
        at += strspn(at, " ");
        const size_t length = strcspn(at, ", ");
        const char* end = at + length + strspn(at + length, " ");
        if (!wend_text_to_number(at, length, &values[i]) || *end != (i < 2 ? ',' : '\0')) {
            return refuse_usage(command, "%s needs three finite numbers, X,Y,Z, not '%s'", flag->name, flag->text);
        }
        if (fabs(values[i]) > WEND_MAX_COORDINATE) {
            return refuse_usage(command, "%s is more than %d m from the origin", flag->name, WEND_MAX_COORDINATE);
        }
        at = end + 1;
    }
    flag->point = (wend_vec3){(float)values[0], (float)values[1], (float)values[2]};
    return true;
}

static bool parse_value(const CommandLine* command, Option* flag) {
    switch (flag->kind) {
    case OPTION_NUMBER:
        return parse_number(command, flag);
    case OPTION_WHOLE:
        return parse_whole(command, flag);
    case OPTION_POINT:
        return parse_point(command, flag);
    case OPTION_POINTS:
    case OPTION_LIST:
        if (flag->count == MAX_LIST_ITEMS) {
            return refuse_usage(command, "%s is given more than %d times", flag->name, MAX_LIST_ITEMS);
        }
        if (flag->kind == OPTION_POINTS) {
            const bool parsed = parse_point(command, flag);
            flag->points[flag->count++] = flag->point;
            return parsed;
        }
        flag->items[flag->count++] = flag->text;
        return true;
    default:
        return true;
    }
}

// The flag that an argument names in full. Reports an unknown flag, and gives null. An abbreviation is unknown too,
// though getopt takes it: a script that relied on one would break when a flag is added.
static Option* find_flag(const CommandLine* command, const char* argument) {
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    // Without the dashes, which would make any two short flags look alike.
    wend_suggestion suggestion = {.word = name + strspn(name, "-")};
    for (int i = 0; i < TABLE_COUNT && command->tables[i] != NULL; i++) {
        for (Option* flag = command->tables[i]; flag->name != NULL; flag++) {
            if (strcmp(flag->name, name) == 0 || (flag->alias != NULL && strcmp(flag->alias, name) == 0)) {
                return flag;
            }
            wend_suggestion_offer(&suggestion, (flag->alias != NULL ? flag->alias : flag->name) + 2);
        }
    }
    if (suggestion.best != NULL) {
        refuse_usage(command, "there is no flag %s; did you mean --%s?", name, suggestion.best);
    } else {
        refuse_usage(command, "there is no flag %s", name);
    }
    return NULL;
}

// `argument` is the flag as it was typed, and `value` is what getopt took for its value, or null.
static bool parse_flag(const CommandLine* command, const char* argument, const char* value) {
    Option* flag = find_flag(command, argument);
    if (flag == NULL) {
        return false;
    }
    const bool has_equals = strchr(argument, '=') != NULL;
    flag->given = true;
    if (flag->kind == OPTION_SWITCH) {
        return !has_equals || refuse_usage(command, "%s takes no value", flag->name);
    }
    // A value may start with one dash, as -2,0,8 does. With two it is the next flag.
    if (value == NULL || value[0] == '\0' || (!has_equals && strncmp(value, "--", 2) == 0)) {
        return refuse_usage(command, "%s needs a value: %s", flag->name, flag->value_name);
    }
    flag->text = value;
    return parse_value(command, flag);
}

static bool parse_operand(CommandLine* command, const char* argument) {
    if (command->operand_name == NULL || command->operand != NULL) {
        return refuse_usage(command, "unexpected argument '%s'", argument);
    }
    command->operand = argument;
    return true;
}

// Writes getopt's entry for each name and alias of a command's flags, unless `entries` is null. Returns their count.
static size_t list_flags(const CommandLine* command, struct option* entries) {
    size_t count = 0;
    for (int i = 0; i < TABLE_COUNT && command->tables[i] != NULL; i++) {
        for (const Option* flag = command->tables[i]; flag->name != NULL; flag++) {
            const char* const names[] = {flag->name, flag->alias, NULL};
            for (const char* const* name = names; *name != NULL; name++, count++) {
                if (entries != NULL) {
                    entries[count].name = *name + strspn(*name, "-");
                    entries[count].has_arg = flag->kind == OPTION_SWITCH ? no_argument : required_argument;
                }
            }
        }
    }
    return count;
}

// getopt_long_only reads -o as it does --output, so -o=FILE names FILE, and a mistyped -output does not name "utput".
// The "-" keeps the arguments in their order, and the ":" leaves the messages to this file.
static bool parse_arguments(CommandLine* command, int argc, char** argv, const struct option* entries) {
    optind = 0; // Makes getopt start afresh, at argv[1].
    bool ok = true;
    for (int at = 1, found; ok && (found = getopt_long_only(argc, argv, "-:", entries, NULL)) != -1; at = optind) {
        ok = found == FOUND_OPERAND ? parse_operand(command, optarg)
                                    : parse_flag(command, argv[at], found == 0 ? optarg : NULL);
    }
    // Whatever follows "--" is an operand.
    for (int at = optind; ok && at < argc; at++) {
        ok = parse_operand(command, argv[at]);
    }
    return ok;
}

// --help and --version win over any mistake beside them.
static bool answer_help_or_version(const CommandLine* command, int count, char** arguments, ExitCode* code) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            *code = print_help(command);
            return true;
        }
        if (strcmp(arguments[i], "--version") == 0) {
            *code = print_version();
            return true;
        }
    }
    return false;
}

bool parse_command_line(CommandLine* command, int count, char** arguments, ExitCode* code) {
    if (answer_help_or_version(command, count, arguments, code)) {
        return false;
    }
    *code = EXIT_TROUBLE;
    // getopt skips a first argument, the program's name, and wants both lists to end with a null.
    char** argv = calloc((size_t)count + 2, sizeof *argv);
    struct option* entries = calloc(list_flags(command, NULL) + 1, sizeof *entries);
    bool ok = (argv != NULL && entries != NULL) || REFUSE("out of memory");
    if (ok) {
        argv[0] = "wend";
        memcpy(argv + 1, arguments, (size_t)count * sizeof *argv);
        list_flags(command, entries);
        ok = parse_arguments(command, count + 1, argv, entries);
    }
    free(argv);
    free(entries);
    if (ok && command->operand_name != NULL && command->operand == NULL) {
        return refuse_usage(command, "%s is missing", command->operand_name);
    }
    return ok;
}
