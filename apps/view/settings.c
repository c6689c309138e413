#include "view/settings.h"

#include "view/render/layers.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

enum {
    SCREENSHOT,
    AT,
    SIZE,
    TARGET,
    ORBIT,
    CUT,
    LAYERS,
    FROM,
    TO,
    SELECT,
    PLAYER,
    EYES,
    COLLIDE,
    NO_HUD,
    FLAG_COUNT
};

enum {
    MIN_PIXELS = 16,
    MAX_PIXELS = 8192
};

static bool parse_pixels(const char* text, size_t length, int* pixels) {
    double number = 0;
    if (!wend_text_to_number(text, length, &number) || number < MIN_PIXELS || number > MAX_PIXELS) {
        return false;
    }
    *pixels = (int)number;
    return *pixels == number;
}

static bool read_size(Settings* settings, const CommandLine* command, const char* text) {
    const char* cross = strchr(text, 'x');
    return (cross != NULL && parse_pixels(text, (size_t)(cross - text), &settings->width) &&
            parse_pixels(cross + 1, strlen(cross + 1), &settings->height)) ||
           refuse_usage(command, "--size needs WIDTHxHEIGHT, each from %d to %d, not '%s'", MIN_PIXELS, MAX_PIXELS,
                        text);
}

static bool read_cut(Settings* settings, const CommandLine* command, const char* text) {
    double height = INFINITY;
    if (strcmp(text, "none") != 0 &&
        (!wend_text_to_number(text, strlen(text), &height) || fabs(height) > WEND_MAX_COORDINATE)) {
        return refuse_usage(command, "--cut needs a height in metres, or none, not '%s'", text);
    }
    settings->cut = (float)height;
    return true;
}

static bool read_orbit(Settings* settings, const CommandLine* command, wend_vec3 orbit) {
    settings->yaw = orbit.x;
    settings->pitch = orbit.y;
    settings->distance = orbit.z;
    return (fabsf(orbit.y) <= 90 && orbit.z >= 0) ||
           refuse_usage(command, "--orbit needs a pitch from -90 to 90, and a distance from 0");
}

static bool read_flags(Settings* settings, const CommandLine* command, const Option* flags) {
    settings->screenshot = flags[SCREENSHOT].given ? flags[SCREENSHOT].text : NULL;
    settings->selected = flags[SELECT].given ? flags[SELECT].text : NULL;
    settings->start_time = flags[AT].number;
    settings->has_target = flags[TARGET].given;
    settings->has_orbit = flags[ORBIT].given;
    settings->has_cut = flags[CUT].given;
    settings->has_layers = flags[LAYERS].given;
    settings->has_path = flags[FROM].given;
    settings->target = flags[TARGET].point;
    settings->from = flags[FROM].point;
    settings->to = flags[TO].point;
    settings->collide = flags[COLLIDE].given;
    settings->hide_hud = flags[NO_HUD].given;
    settings->has_player = flags[PLAYER].given;
    settings->player = flags[PLAYER].point;
    settings->through_eyes = flags[EYES].given;
    if (flags[EYES].given && !flags[PLAYER].given) {
        return refuse_usage(command, "--eyes needs --player");
    }
    if (flags[FROM].given != flags[TO].given) {
        return refuse_usage(command, "--from and --to go together");
    }
    if (flags[LAYERS].given && !layers_parse(flags[LAYERS].text, &settings->layers)) {
        return refuse_usage(command, "--layers needs %s, not '%s'", flags[LAYERS].help, flags[LAYERS].text);
    }
    return read_size(settings, command, flags[SIZE].given ? flags[SIZE].text : "1280x800") &&
           (!flags[CUT].given || read_cut(settings, command, flags[CUT].text)) &&
           read_orbit(settings, command, flags[ORBIT].point);
}

bool settings_parse(Settings* settings, int count, char** arguments, ExitCode* code) {
    Option flags[FLAG_COUNT + 1] = {
        [SCREENSHOT] = {"--screenshot", "FILE.png", "write one picture and end; needs no display", .kind = OPTION_TEXT},
        [AT] = {"--at", "SECONDS", "start at this time (0)", 0, 1e7, .kind = OPTION_NUMBER},
        [SIZE] = {"--size", "WxH", "the window or the picture in pixels (1280x800)", .kind = OPTION_TEXT},
        [TARGET] = {"--target", "X,Y,Z", "the point that the camera looks at", .kind = OPTION_POINT},
        [ORBIT] = {"--orbit", "YAW,PITCH,M", "the camera's angles in degrees, and its distance (0 fits the level in)",
                   .kind = OPTION_POINT},
        [CUT] = {"--cut", "Y|none", "hide the level above this height (chosen for interiors)", .kind = OPTION_TEXT},
        [LAYERS] = {"--layers", "NAME,...",
                    "any of navgrid, routes, bodies, facing, edges, faults, links and areas, or all or none",
                    .kind = OPTION_TEXT},
        [FROM] = {"--from", "X,Y,Z", "show the path from here, or why there is none", .kind = OPTION_POINT},
        [TO] = {"--to", "X,Y,Z", "to here", .kind = OPTION_POINT},
        [SELECT] = {"--select", "NPC", "show this NPC's route, state and latest events", .kind = OPTION_TEXT},
        [PLAYER] = {"--player", "X,Y,Z", "put the player here", .kind = OPTION_POINT},
        [EYES] = {"--eyes", NULL, "see through the player's eyes, at the angles of --orbit", .kind = OPTION_SWITCH},
        [COLLIDE] = {"--collide", NULL, "start with every NPC in the collision mover", .kind = OPTION_SWITCH},
        [NO_HUD] = {"--no-hud", NULL, "show no text but errors", .kind = OPTION_SWITCH},
    };
    *settings = (Settings){0};
    CommandLine command = {
        .name = "wend-view",
        .usage = "LEVEL [--screenshot FILE.png] [--at SECONDS]",
        .about = "Shows a level or a scene, and lets you walk among its NPCs. In the window, H lists the keys.",
        .operand_name = "LEVEL",
        .tables = {flags},
    };
    return parse_level_command(&command, &settings->level_flags, count, arguments, &settings->scene, code) &&
           read_flags(settings, &command, flags);
}
