// wend check: what is wrong with a scene's links, routes and schedules.
#include "commands.h"
#include "findings.h"

#include "common/level_flags.h"
#include "common/stages.h"
#include "wend/check.h"

enum {
    THREADS,
    JSON,
    FLAG_COUNT
};

static ExitCode check_scene(const Option* flags, const wend_scene_def* def) {
    Stages stages = {0};
    wend_check* check = NULL;
    ExitCode code = EXIT_TROUBLE;
    if (stages_load(&stages, *def, (uint32_t)flags[THREADS].whole) && stages_check(&stages, &check)) {
        if (wend_scene_get_level(stages.scene) == NULL) {
            report("note: %s has no level to check its routes against", def->path);
        }
        Output* out = output_open("-");
        if (out != NULL) {
            write_findings(out, stages.scene, check, flags[JSON].given);
        }
        if (out != NULL && output_close(out, true)) {
            code = count_faults(check) == 0 ? EXIT_OK : EXIT_NEGATIVE;
        }
    }
    wend_check_destroy(check);
    stages_destroy(&stages);
    return code;
}

ExitCode check_command(int count, char** arguments) {
    Option flags[FLAG_COUNT + 1] = {
        [THREADS] = threads_flag("threads to bake on (1); the findings are the same"),
        [JSON] = {"--json", NULL, "print the findings as JSON", .kind = OPTION_SWITCH},
    };
    CommandLine command = {
        .name = "wend check",
        .usage = "SCENE [--threads 1] [--json]",
        .about =
            "Lists every link, stop, leg and slot that cannot be walked, or not in time, with the cause and a remedy.",
        .operand_name = "SCENE",
        .tables = {flags},
    };
    LevelFlags level;
    wend_scene_def def;
    ExitCode code;
    if (!parse_level_command(&command, &level, count, arguments, &def, &code)) {
        return code;
    }
    return check_scene(flags, &def);
}
