// The commands of the wend program. Each takes the arguments that follow its name.
#ifndef WEND_APPS_COMMANDS_H
#define WEND_APPS_COMMANDS_H

#include "common/report.h"

ExitCode path_command(int count, char** arguments);
ExitCode bake_command(int count, char** arguments);
ExitCode check_command(int count, char** arguments);
ExitCode run_command(int count, char** arguments);

#endif
