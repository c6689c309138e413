// wend path: one query, a file of them, or random ones.
#include "commands.h"

#include "common/format.h"
#include "common/level_flags.h"
#include "common/stages.h"
#include "wend/io.h"
#include "wend/path.h"

enum {
    FROM,
    TO,
    QUERIES,
    RANDOM,
    SEED,
    PARTIAL,
    BODY,
    FILTER,
    AT,
    THREADS,
    JSON,
    FLAG_COUNT
};

typedef struct PathJob {
    const Option* flags;
    wend_queries* queries;
    Stages stages;
    const wend_navgrid* navgrid;
    bool in_world; // The navgrid is that of the scene's world, with its doors and the like.
    wend_filter filter;
    wend_search* search;
    Output* out;
} PathJob;

static void write_point(Output* out, wend_vec3 point, const char* separator) {
    write_fixed(out, point.x, METRE_DECIMALS);
    write_text(out, separator);
    write_fixed(out, point.y, METRE_DECIMALS);
    write_text(out, separator);
    write_fixed(out, point.z, METRE_DECIMALS);
}

// The name of the link or the platform that leads to a waypoint, or null.
static const char* link_name(const PathJob* job, const wend_path* path, uint32_t waypoint) {
    const uint64_t id = path->links != NULL ? path->links[waypoint].id : 0;
    const wend_scene_link* link = NULL;
    for (uint32_t i = 0; id != 0 && (link = wend_scene_get_link(job->stages.scene, i)) != NULL; i++) {
        if (link->handle.id == id) {
            return link->name;
        }
    }
    const wend_world* world = wend_scene_get_world(job->stages.scene);
    wend_link_def ride;
    wend_platform_info platform;
    if (wend_link_get_def(world, (wend_link){id}, &ride, NULL) == WEND_OK &&
        wend_platform_get_info(world, ride.platform, &platform, NULL) == WEND_OK) {
        return platform.name;
    }
    return wend_link_is_ledge((wend_link){id}) ? "ledge" : NULL;
}

static void write_json(const PathJob* job, const wend_path* path) {
    Output* out = job->out;
    write_text(out, "{\"status\": \"");
    write_text(out, wend_path_status_name(path->status));
    write_text(out, "\", \"length\": ");
    write_fixed(out, path->length, METRE_DECIMALS);
    write_text(out, ", \"points\": [");
    for (uint32_t i = 0; i < path->waypoint_count; i++) {
        write_text(out, i == 0 ? "[" : ", [");
        write_point(out, path->waypoints[i], ", ");
        write_text(out, "]");
    }
    for (uint32_t i = 0; path->links != NULL && i < path->waypoint_count; i++) {
        write_text(out, i == 0 ? "], \"links\": [" : ", ");
        write_json_text(out, link_name(job, path, i));
    }
    write_text(out, "]}\n");
}

static void write_plain(const PathJob* job, const wend_path* path) {
    Output* out = job->out;
    write_text(out, wend_path_status_name(path->status));
    if (path->waypoint_count != 0) {
        write_text(out, " ");
        write_fixed(out, path->length, METRE_DECIMALS);
        write_text(out, " m");
    }
    for (uint32_t i = 0; i < path->waypoint_count; i++) {
        write_text(out, "\n  ");
        write_point(out, path->waypoints[i], " ");
        const char* link = link_name(job, path, i);
        if (link != NULL) {
            write_text(out, " by link ");
            write_name(out, link);
        }
    }
    write_text(out, "\n");
}

// False if the search has failed. That there is no path is an answer.
static bool search(const PathJob* job, wend_vec3 from, wend_vec3 to, wend_path* path) {
    wend_path_options options = wend_path_options_default();
    options.partial = job->flags[PARTIAL].given;
    options.filter = job->filter;
    wend_error error;
    return wend_search_path(job->search, job->navgrid, from, to, &options, path, &error) == WEND_OK ||
           REFUSE("%s", error.message);
}

static bool write_path(const PathJob* job, const wend_path* path) {
    (job->flags[JSON].given ? write_json : write_plain)(job, path);
    return !output_failed(job->out) || output_finish(job->out);
}

static bool answer(const PathJob* job, wend_vec3 from, wend_vec3 to, wend_path* path) {
    return search(job, from, to, path) && write_path(job, path);
}

static void explain_off_grid(const PathJob* job, const Option* flag) {
    const float far = 50;
    wend_place place;
    if (wend_navgrid_nearest(job->navgrid, flag->point, far, &place)) {
        report("%s is not within 1 m of walkable ground; the nearest in reach is %.2f,%.2f,%.2f", flag->name,
               place.position.x, place.position.y, place.position.z);
    } else {
        report("%s is not within 1 m of walkable ground, or is inside something", flag->name);
    }
}

static ExitCode answer_one(const PathJob* job) {
    wend_path path;
    if (!answer(job, job->flags[FROM].point, job->flags[TO].point, &path)) {
        return EXIT_TROUBLE;
    }
    if (path.status == WEND_PATH_START_OFF_GRID || path.status == WEND_PATH_GOAL_OFF_GRID) {
        explain_off_grid(job, &job->flags[path.status == WEND_PATH_START_OFF_GRID ? FROM : TO]);
    }
    return path.status == WEND_PATH_OK ? EXIT_OK : EXIT_NEGATIVE;
}

static ExitCode answer_list(const PathJob* job) {
    if (wend_queries_get_count(job->queries) == 0) {
        report("note: %s has no queries", job->flags[QUERIES].text);
    }
    const wend_query* query = NULL;
    for (uint32_t i = 0; (query = wend_queries_get(job->queries, i)) != NULL; i++) {
        wend_path path;
        if (!answer(job, query->from, query->to, &path)) {
            return EXIT_TROUBLE;
        }
    }
    return EXIT_OK;
}

typedef struct PairDraw {
    const wend_navgrid* navgrid;
    uint64_t seed;
    float top;     // Metres: what is above this lies on the very top of the level.
    bool top_only; // Nothing else has turned up, so the level is one flat floor.
    wend_place from, to;
} PairDraw;

// The tops of a tile map's walls are ground too, and may be most of it. But they are not what anybody means, so a pair
// that is wholly on the top of the level is drawn again. False if nothing is walkable.
static bool draw_pair(PairDraw* draw) {
    const int most_tries = 10000;
    for (int i = 0; i < most_tries; i++) {
        if (!wend_navgrid_random(draw->navgrid, &draw->seed, &draw->from) ||
            !wend_navgrid_random_reachable(draw->navgrid, draw->from.position, &draw->seed, &draw->to)) {
            return false;
        }
        if (draw->top_only || draw->from.position.y < draw->top || draw->to.position.y < draw->top) {
            return true;
        }
    }
    draw->top_only = true;
    return true;
}

// A shut door, a ban or a one-way link may lie between two places of one part, and they are then drawn again.
static bool draw_path(const PathJob* job, PairDraw* draw, wend_path* path) {
    const int most_tries = 10000;
    for (int i = 0; i < most_tries; i++) {
        if (!draw_pair(draw)) {
            return REFUSE("no pair can be drawn, since nothing is walkable");
        }
        if (!search(job, draw->from.position, draw->to.position, path)) {
            return false;
        }
        if (path->status == WEND_PATH_OK || !job->in_world) {
            return true;
        }
    }
    return REFUSE("none of %d pairs is connected, past the scene's shut doors and the filter's bans", most_tries);
}

static ExitCode answer_random(const PathJob* job) {
    const wend_bounds bounds = wend_level_get_info(wend_navgrid_get_level(job->navgrid)).bounds;
    PairDraw draw = {.navgrid = job->navgrid, .seed = job->flags[SEED].whole, .top = bounds.max.y - 0.05F};
    for (uint64_t i = 0; i < job->flags[RANDOM].whole; i++) {
        wend_path path;
        if (!draw_path(job, &draw, &path) || !write_path(job, &path)) {
            return EXIT_TROUBLE;
        }
    }
    return EXIT_OK;
}

// Doors that stay open change no path, so a map needs no world.
static bool needs_world(const wend_scene* scene) {
    const wend_scene_info info = wend_scene_get_info(scene);
    bool needs = info.obstacle_count != 0 || info.link_count != 0 || info.filter_count != 0 ||
                 info.platform_count != 0 || info.action_count != 0;
    for (uint32_t i = 0; i < info.door_count && !needs; i++) {
        needs = !wend_scene_get_door(scene, i)->def.open;
    }
    return needs;
}

// Plays the script up to --at, and takes the navgrid as it then stands.
static bool enter_world(PathJob* job, uint32_t filter) {
    wend_scene* scene = job->stages.scene;
    if (!stages_run(&job->stages, wend_scene_build_world)) {
        return false;
    }
    wend_world* world = wend_scene_get_world(scene);
    const double ahead = job->flags[AT].number - wend_ticks_to_seconds(wend_world_get_time(world));
    if (!stages_skip(&job->stages, ahead > 0 ? ahead : 0)) {
        return false;
    }
    wend_error error;
    if (wend_world_catch_up(world, &error) != WEND_OK) {
        return REFUSE("%s", error.message);
    }
    job->navgrid = wend_world_get_navgrid(world, job->navgrid);
    job->in_world = true;
    if (filter != WEND_NO_INDEX) {
        job->filter = wend_scene_get_filter(scene, filter)->handle;
    }
    return true;
}

// The queries are read first, so that a mistake in them does not wait for a bake.
static bool prepare(PathJob* job, const wend_scene_def* def) {
    const Option* queries = &job->flags[QUERIES];
    wend_error error;
    if ((queries->given && wend_queries_read(queries->text, NULL, &job->queries, &error) != WEND_OK) ||
        wend_search_create(NULL, &job->search, &error) != WEND_OK) {
        return REFUSE("%s", error.message);
    }
    uint32_t filter = WEND_NO_INDEX;
    if (!stages_load(&job->stages, *def, (uint32_t)job->flags[THREADS].whole) ||
        (job->flags[FILTER].given && !stages_find_filter(&job->stages, job->flags[FILTER].text, &filter)) ||
        !stages_bake(&job->stages, job->flags[BODY].text, &job->navgrid) ||
        (needs_world(job->stages.scene) && !enter_world(job, filter))) {
        return false;
    }
    job->out = output_open("-");
    return job->out != NULL;
}

static ExitCode answer_all(const PathJob* job) {
    if (job->flags[QUERIES].given) {
        return answer_list(job);
    }
    return job->flags[RANDOM].given ? answer_random(job) : answer_one(job);
}

static bool check_flags(const CommandLine* command, const Option* flags) {
    if (flags[FROM].given != flags[TO].given) {
        return refuse_usage(command, "--from and --to go together");
    }
    if (flags[FROM].given + flags[QUERIES].given + flags[RANDOM].given != 1) {
        return refuse_usage(command, "give one of --from with --to, --queries and --random");
    }
    return !flags[SEED].given || flags[RANDOM].given || refuse_usage(command, "--seed goes with --random");
}

ExitCode path_command(int count, char** arguments) {
    Option flags[FLAG_COUNT + 1] = {
        [FROM] = {"--from", "X,Y,Z", "where one path starts", .kind = OPTION_POINT},
        [TO] = {"--to", "X,Y,Z", "where it ends", .kind = OPTION_POINT},
        [QUERIES] = {"--queries", "FILE", "a path for each line of six numbers", .kind = OPTION_TEXT},
        [RANDOM] = {"--random", "N", "paths between N connected pairs of random places", .kind = OPTION_WHOLE},
        [SEED] = {"--seed", "K", "which random pairs (1)", .kind = OPTION_WHOLE, .whole = 1},
        [PARTIAL] = {"--partial", NULL, "where the goal cannot be reached, go as near as possible",
                     .kind = OPTION_SWITCH},
        [BODY] = {"--body", "NAME", "which of a scene's bodies (default)", .kind = OPTION_TEXT},
        [FILTER] = {"--filter", "NAME", "which of a scene's filters (none)", .kind = OPTION_TEXT},
        [AT] = {"--at", "SECONDS", "with the level as the script has it by then (0)", 0, 1e9, .kind = OPTION_NUMBER},
        [THREADS] = threads_flag("threads to bake on (1)"),
        [JSON] = {"--json", NULL, "print a line of JSON for each path", .kind = OPTION_SWITCH},
    };
    CommandLine command = {
        .name = "wend path",
        .usage = "LEVEL (--from X,Y,Z --to X,Y,Z | --queries FILE | --random N [--seed K]) [--partial] [--json]",
        .about =
            "Finds paths through a level file, a .wnav, or a scene with its doors, obstacles, links and platforms.\n"
            "A point snaps to walkable ground within 1 m. Exits 1 if a single path is not found.",
        .operand_name = "LEVEL",
        .tables = {flags},
    };
    LevelFlags level;
    wend_scene_def def;
    ExitCode code;
    if (!parse_level_command(&command, &level, count, arguments, &def, &code) || !check_flags(&command, flags)) {
        return code;
    }
    def.without_npcs = true;
    PathJob job = {.flags = flags};
    code = prepare(&job, &def) ? answer_all(&job) : EXIT_TROUBLE;
    if (!output_close(job.out, code != EXIT_TROUBLE)) {
        code = EXIT_TROUBLE;
    }
    wend_search_destroy(job.search);
    stages_destroy(&job.stages);
    wend_queries_destroy(job.queries);
    return code;
}
