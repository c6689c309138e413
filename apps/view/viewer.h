// All that the viewer knows, apart from how it is drawn.
#ifndef WEND_VIEW_VIEWER_H
#define WEND_VIEW_VIEWER_H

#include "view/camera/pick.h"
#include "view/controls/timeline.h"
#include "view/settings.h"
#include "view/sim/clock.h"
#include "view/sim/event_log.h"
#include "view/sim/faults.h"
#include "view/sim/path_query.h"
#include "view/sim/player.h"
#include "view/sim/watch.h"

// Whom the camera goes with.
typedef enum Following {
    FOLLOWING_NOBODY,
    FOLLOWING_SELECTED,
    FOLLOWING_PLAYER,
    FOLLOWING_EYES, // The camera is in the player's head.
} Following;

typedef struct Viewer {
    const Settings* settings;
    wend_scene_def scene_def; // A copy of the settings' definition, with threads and a progress hook.

    // What a load replaces.
    Sim sim;
    Crowd crowd;
    Faults faults;
    Player player;
    Timeline timeline;
    uint32_t load_count;    // How many loads have replaced `sim`.
    uint32_t restore_count; // Snapshots restored. A restore may make the world's counters repeat.
    wend_error error;       // Of the last load or step, until a load succeeds.
    Watch watch;

    Clock clock;
    bool collide; // Every NPC has been put in the collision mover.

    Camera camera;
    int width, height; // Of the picture, in pixels.
    Following following;
    float cut; // Nothing is shown above this height. Infinite for no cut.
    wend_debug_layers layers;

    PathQuery path_query;
    Prop hovered; // Under the pointer.
    wend_entity selected;
    bool found_named_npc;    // The NPC that --select names was found, though it may be gone since.
    EventLog event_log;      // Of the selected NPC.
    bool aiming;             // The next click sends the selected NPC somewhere.
    uint32_t follower_count; // How many have been told to follow the player.
    uint32_t mark_count;     // Grows whenever the path query or the selection changes.

    bool show_hud, show_help;
    char notice[256]; // A passing remark.
    double notice_end;
    bool wants_screenshot, wants_to_quit;
} Viewer;

// Starts a viewer with nothing loaded.
void viewer_init(Viewer* viewer, const Settings* settings);
void viewer_release(Viewer* viewer);

// Reads the scene, for the first time or again. A failure goes to `error` and to stderr, and a scene that loaded well
// before stays.
void viewer_load(Viewer* viewer);

// Moves the world on by a frame that took `elapsed` real seconds.
void viewer_advance(Viewer* viewer, double elapsed, Stride stride);

// Takes one step. A failure halts the viewer.
bool viewer_step_to(Viewer* viewer, wend_ticks time);

// Reports `error`, and pauses.
void viewer_halt(Viewer* viewer);

// Catches up with whatever changed the world outside a step.
void viewer_catch_up(Viewer* viewer);

uint32_t viewer_count_npcs(const Viewer* viewer);
Camera viewer_camera(const Viewer* viewer);
View viewer_view(const Viewer* viewer);
Pick viewer_pick(const Viewer* viewer, vec2s pixel);

// Shows the whole level again.
void viewer_reframe(Viewer* viewer);

void viewer_set_collide(Viewer* viewer, bool collide);
void viewer_toggle_avoidance(Viewer* viewer);
void viewer_select(Viewer* viewer, wend_entity npc);
void viewer_add_path_end(Viewer* viewer, wend_vec3 point);
void viewer_place_player(Viewer* viewer, wend_vec3 feet);

// Shows a remark for a few seconds.
void viewer_say(Viewer* viewer, const char* format, ...) PRINTF_LIKE(2);

#endif
