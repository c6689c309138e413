#include "commands.h"

#include "common/options.h"
#include "common/output.h"
#include "wend/text.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char* name;
    const char* about;
    ExitCode (*run)(int count, char** arguments);
} commands[] = {
    {"path", "find paths through a level", path_command},
    {"bake", "save a level's navgrid as a .wnav", bake_command},
    {"check", "say why a scene's routes cannot be walked", check_command},
    {"run", "step a scene's NPCs, and record where they go", run_command},
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof commands[0]
};

static void print_usage(FILE* stream) {
    (void)fprintf(stream, "Usage: wend COMMAND FILE [FLAGS]\n\nwend moves NPCs through 3D levels.\n\n");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        (void)fprintf(stream, "  %-6s%s\n", commands[i].name, commands[i].about);
    }
    (void)fprintf(stream, "\nSee 'wend COMMAND --help' for its flags, and 'wend --version' for the version.\n");
}

static ExitCode dispatch(const char* name, int count, char** arguments) {
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return finish_printing();
    }
    if (strcmp(name, "--version") == 0) {
        return print_version();
    }
    wend_suggestion suggestion = {.word = name};
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(count, arguments);
        }
        wend_suggestion_offer(&suggestion, commands[i].name);
    }
    const CommandLine program = {.name = "wend"};
    if (suggestion.best != NULL) {
        refuse_usage(&program, "there is no command '%s'; did you mean '%s'?", name, suggestion.best);
    } else {
        refuse_usage(&program, "there is no command '%s'", name);
    }
    return EXIT_TROUBLE;
}

int main(int argc, char** argv) {
    output_handle_signals();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    return (int)dispatch(argv[1], argc - 2, argv + 2);
}
