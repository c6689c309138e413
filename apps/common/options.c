#include "common/options.h"

#include "wend/text.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TABLE_COUNT = sizeof((CommandLine*)NULL)->tables / sizeof(Option*),
    HELP_COLUMN = 22
};

bool refuse_usage(const CommandLine* command, const char* format, ...) {
    char message[WEND_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return REFUSE("%s\nSee '%s --help'.", message, command->name);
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
    case OPTION_LIST:
        if (flag->count == MAX_LIST_ITEMS) {
            return refuse_usage(command, "%s is given more than %d times", flag->name, MAX_LIST_ITEMS);
        }
        flag->items[flag->count++] = flag->text;
        return true;
    default:
        return true;
    }
}

// Reports a flag that is unknown, and gives null.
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

// Parses the flag at `*index`, and moves past its value if that is the next argument.
static bool parse_flag(const CommandLine* command, int count, char** arguments, int* index) {
    Option* flag = find_flag(command, arguments[*index]);
    if (flag == NULL) {
        return false;
    }
    const char* equals = strchr(arguments[*index], '=');
    flag->given = true;
    if (flag->kind == OPTION_SWITCH) {
        return equals == NULL || refuse_usage(command, "%s takes no value", flag->name);
    }
    // A value may start with one dash, as -2,0,8 does. With two it is the next flag.
    flag->text = "";
    if (equals != NULL) {
        flag->text = equals + 1;
    } else if (*index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0) {
        flag->text = arguments[++*index];
    }
    if (flag->text[0] == '\0') {
        return refuse_usage(command, "%s needs a value: %s", flag->name, flag->value_name);
    }
    return parse_value(command, flag);
}

static bool parse_operand(CommandLine* command, const char* argument) {
    if (command->operand_name == NULL || command->operand != NULL) {
        return refuse_usage(command, "unexpected argument '%s'", argument);
    }
    command->operand = argument;
    return true;
}

// These two win over any mistake beside them.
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
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        const bool is_flag = !flags_ended && arguments[i][0] == '-' && arguments[i][1] != '\0';
        if (is_flag && strcmp(arguments[i], "--") == 0) {
            flags_ended = true;
        } else if (is_flag ? !parse_flag(command, count, arguments, &i) : !parse_operand(command, arguments[i])) {
            return false;
        }
    }
    if (command->operand_name != NULL && command->operand == NULL) {
        return refuse_usage(command, "%s is missing", command->operand_name);
    }
    return true;
}
