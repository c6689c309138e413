// wend bake: a level's navgrid, saved with the level as a .wnav, or in sectors.
#include "commands.h"

#include "common/level_flags.h"
#include "common/output.h"
#include "common/stages.h"
#include "sectors.h"
#include "wend/wnav.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    OUTPUT,
    BODY,
    REACHABLE_FROM,
    SECTOR_SIZE,
    THREADS,
    JSON,
    FLAG_COUNT
};

typedef struct BakeJob {
    const Option* flags;
    Stages stages;
    Output* out;
    const wend_navgrid* navgrid;
    size_t file_bytes;
} BakeJob;

static bool open_output(BakeJob* job) {
    const char* path = job->flags[OUTPUT].text;
    job->out = output_spares_scene(job->stages.scene, path) ? output_open(path) : NULL;
    return job->out != NULL;
}

static bool write_navgrid(BakeJob* job) {
    if (wend_navgrid_get_info(job->navgrid).area == 0) {
        return REFUSE("%s is not written, since nothing is walkable", job->flags[OUTPUT].text);
    }
    job->file_bytes = wend_navgrid_save(job->navgrid, NULL, 0);
    char* bytes = malloc(job->file_bytes);
    if (bytes == NULL) {
        return REFUSE("out of memory");
    }
    wend_navgrid_save(job->navgrid, bytes, job->file_bytes);
    output_bytes(job->out, bytes, job->file_bytes);
    free(bytes);
    return true;
}

static void print_json(const BakeJob* job, FILE* stream) {
    const wend_navgrid_info info = wend_navgrid_get_info(job->navgrid);
    (void)fprintf(stream,
                  "{\"area\": %.2f, \"largest_part_area\": %.2f, \"parts\": %u, \"tiles\": %u, \"regions\": %u, "
                  "\"bytes\": %zu, \"radius\": %g, \"height\": %g, \"step\": %g, \"slope\": %g, \"cell\": %g, "
                  "\"bake_ms\": %.3f}\n",
                  info.area, info.largest_part_area, info.part_count, info.tile_count, info.region_count,
                  job->file_bytes, info.body.radius, info.body.height, info.body.step, info.body.slope, info.cell,
                  1e3 * job->stages.seconds);
}

static void print_plain(const BakeJob* job, FILE* stream) {
    const wend_navgrid_info info = wend_navgrid_get_info(job->navgrid);
    (void)fprintf(stream, "body      radius %g m, height %g m, step %g m, slope %g degrees; cells of %g m\n",
                  info.body.radius, info.body.height, info.body.step, info.body.slope, info.cell);
    (void)fprintf(stream, "walkable  %.1f square metres\n", info.area);
    (void)fprintf(stream, "parts     %u, the largest of %.1f square metres\n", info.part_count, info.largest_part_area);
    (void)fprintf(stream, "size      %zu bytes, with the level\n", job->file_bytes);
    (void)fprintf(stream, "time      %.1f ms for %u tiles\n", 1e3 * job->stages.seconds, info.tile_count);
}

static bool has_extension(const char* path, const char* extension) {
    const char* dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

// Commands know a baked level by its extension.
static void note_extension(const char* path) {
    if (!output_is_standard(path) && !has_extension(path, ".wnav")) {
        report("note: %s must end in .wnav for wend to read it as a level", path);
    }
}

static void note_left_out(const wend_scene* scene) {
    const wend_scene_info info = wend_scene_get_info(scene);
    if (info.door_count != 0 || info.obstacle_count != 0 || info.link_count != 0 || info.area_count != 0 ||
        info.platform_count != 0) {
        report("note: a .wnav keeps no doors, obstacles, platforms, links or areas, so its doorways are open; a scene "
               "that has it "
               "as its level file can add them");
    }
}

// The file is opened before the bake, so that a bad path does not wait for it.
static ExitCode bake_level(const Option* flags, const wend_scene_def* def) {
    BakeJob job = {.flags = flags};
    const bool written = stages_load(&job.stages, *def, (uint32_t)flags[THREADS].whole) && open_output(&job) &&
                         stages_bake(&job.stages, flags[BODY].text, &job.navgrid) && write_navgrid(&job);
    FILE* summary = output_is_standard(flags[OUTPUT].text) ? stderr : stdout;
    ExitCode code = EXIT_TROUBLE;
    if (output_close(job.out, written)) {
        note_extension(flags[OUTPUT].text);
        note_left_out(job.stages.scene);
        (flags[JSON].given ? print_json : print_plain)(&job, summary);
        code = finish_printing();
    }
    stages_destroy(&job.stages);
    return code;
}

static ExitCode bake_sectors(const Option* flags, const wend_scene_def* def) {
    Stages stages = {0};
    const SectorJob job = {&stages, flags[OUTPUT].text, flags[BODY].text, (float)flags[SECTOR_SIZE].number,
                           flags[JSON].given};
    const bool written = stages_load(&stages, *def, (uint32_t)flags[THREADS].whole) && write_sectors(&job);
    stages_destroy(&stages);
    return written ? finish_printing() : EXIT_TROUBLE;
}

ExitCode bake_command(int count, char** arguments) {
    wend_vec3 places[MAX_LIST_ITEMS];
    Option flags[FLAG_COUNT + 1] = {
        [OUTPUT] = {"-o", "FILE.wnav", "where to write it (also --output); - is standard output", .kind = OPTION_TEXT,
                    .alias = "--output"},
        [BODY] = {"--body", "NAME", "which of a scene's bodies (default)", .kind = OPTION_TEXT},
        [REACHABLE_FROM] = {"--reachable-from", "X,Y,Z", "keep only the ground that a place reaches; repeatable",
                            .kind = OPTION_POINTS, .points = places},
        [SECTOR_SIZE] = {"--sector-size", "M", "with -o FILE.wdir, the side of a sector (76.8)", 1e-3,
                         WEND_MAX_COORDINATE, .kind = OPTION_NUMBER},
        [THREADS] = threads_flag("threads to work on (1); the file is the same"),
        [JSON] = {"--json", NULL, "print the summary as JSON", .kind = OPTION_SWITCH},
    };
    CommandLine command = {
        .name = "wend bake",
        .usage = "LEVEL -o FILE.wnav [--threads 1] [--json]",
        .about = "Bakes a level's navgrid for one body, and saves both in a file that any command takes as its LEVEL.\n"
                 "With -o FILE.wdir it writes a directory for streaming, and beside it each sector as FILE.N.wsec.",
        .operand_name = "LEVEL",
        .tables = {flags},
    };
    LevelFlags level;
    wend_scene_def def;
    ExitCode code;
    if (!parse_level_command(&command, &level, count, arguments, &def, &code)) {
        return code;
    }
    if (!flags[OUTPUT].given) {
        refuse_usage(&command, "-o FILE.wnav is missing");
        return code;
    }
    const bool in_sectors = has_extension(flags[OUTPUT].text, ".wdir");
    if (in_sectors ? flags[REACHABLE_FROM].given : flags[SECTOR_SIZE].given) {
        refuse_usage(&command, in_sectors ? "sectors keep all their ground, so --reachable-from needs -o FILE.wnav"
                                          : "--sector-size needs -o FILE.wdir");
        return code;
    }
    def.places = places;
    def.place_count = flags[REACHABLE_FROM].count;
    return (in_sectors ? bake_sectors : bake_level)(flags, &def);
}
