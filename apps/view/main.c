// wend-view: shows a level or a scene in a window, or writes one picture of it.
#include "common/output.h"
#include "common/threads.h"
#include "view/controls/input.h"
#include "view/hud/state.h"
#include "view/render/renderer.h"
#include "view/window.h"

#include <SDL_cpuinfo.h>
#include <SDL_events.h>
#include <SDL_timer.h>
#include <stdio.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_PROGRESS = 0.25;

// Where nothing waits for the display, this keeps the loop from spinning.
static const double SHORTEST_FRAME = 1.0 / 250;

typedef struct App {
    Window window;
    Viewer viewer;
    Renderer renderer;
    double next_progress;
} App;

static bool show_frame(App* app) {
    if (!renderer_draw(&app->renderer, &app->viewer)) {
        return false;
    }
    canvas_present(&app->renderer.canvas);
    SDL_GL_SwapWindow(app->window.handle);
    return true;
}

// Keeps the window alive during a long load. Keys and clicks wait in the queue.
static bool show_progress(uint32_t done, uint32_t total, void* context) {
    App* app = context;
    if (stopwatch() < app->next_progress) {
        return true;
    }
    viewer_say(&app->viewer, "Loading: %.0f%%", 100.0 * done / fmax(total, 1));
    const bool shown = show_frame(app);
    app->viewer.notice_end = 0;
    app->next_progress = stopwatch() + SECONDS_BETWEEN_PROGRESS;
    return shown && !SDL_QuitRequested();
}

static void load(App* app) {
    app->next_progress = stopwatch() + SECONDS_BETWEEN_PROGRESS;
    viewer_load(&app->viewer);
}

static bool load_first(App* app) {
    Viewer* viewer = &app->viewer;
    load(app);
    if (viewer->sim.world == NULL) {
        return false;
    }
    const char* name = viewer->settings->selected;
    if (name != NULL && viewer->sim.complete) {
        return viewer->found_named_npc || REFUSE("%s has no NPC called '%s'", viewer->scene_def.path, name);
    }
    return true;
}

static ExitCode take_screenshot(App* app) {
    Viewer* viewer = &app->viewer;
    const char* path = viewer->settings->screenshot;
    if (!load_first(app) || !output_spares_scene(viewer->sim.scene, path) || !renderer_draw(&app->renderer, viewer) ||
        !canvas_save(&app->renderer.canvas, path)) {
        return EXIT_TROUBLE;
    }
    if (!output_is_standard(path)) {
        print_state(viewer);
    }
    return viewer->error.status == WEND_OK ? finish_printing() : EXIT_TROUBLE;
}

static void save_numbered_screenshot(App* app) {
    char path[64];
    unsigned number = 1;
    do {
        (void)snprintf(path, sizeof path, "wend-view-%u.png", number++);
    } while (access(path, F_OK) == 0);
    viewer_say(&app->viewer, canvas_save(&app->renderer.canvas, path) ? "Saved %s" : "Cannot save %s", path);
    app->viewer.wants_screenshot = false;
}

static void reload_if_saved(App* app) {
    Viewer* viewer = &app->viewer;
    if (watch_poll(&viewer->watch, viewer->sim.scene)) {
        load(app);
        if (viewer->error.status == WEND_OK) {
            viewer_say(viewer, "Reloaded");
        }
    }
}

static ExitCode run_window(App* app) {
    Viewer* viewer = &app->viewer;
    viewer->scene_def.progress = show_progress;
    viewer->scene_def.progress_context = app;
    window_measure(&app->window, &viewer->width, &viewer->height);
    if (!load_first(app)) {
        return viewer->error.status == WEND_ERROR_CANCELLED ? EXIT_OK : EXIT_TROUBLE;
    }
    Input input = {0};
    for (double before = stopwatch(); !viewer->wants_to_quit;) {
        const double now = stopwatch();
        input_handle_events(&input, viewer, window_measure(&app->window, &viewer->width, &viewer->height));
        reload_if_saved(app);
        viewer_advance(viewer, now - before, input_read_held_keys(viewer, now - before));
        if (!show_frame(app)) {
            return EXIT_TROUBLE;
        }
        if (viewer->wants_screenshot) {
            save_numbered_screenshot(app);
        }
        SDL_Delay((Uint32)(1000 * fmax(now + SHORTEST_FRAME - stopwatch(), 0)));
        before = now;
    }
    return EXIT_OK;
}

int main(int argc, char** argv) {
    output_handle_signals();
    Settings settings;
    ExitCode code = EXIT_TROUBLE;
    if (!settings_parse(&settings, argc - 1, argv + 1, &code)) {
        return (int)code;
    }
    App app = {0};
    viewer_init(&app.viewer, &settings);
    ThreadPool* pool = pool_create((uint32_t)SDL_min(SDL_GetCPUCount(), MAX_THREADS));
    if (pool != NULL) {
        app.viewer.scene_def.jobs = pool_jobs(pool);
    }
    if (window_open(&app.window, &settings) && renderer_create(&app.renderer)) {
        code = settings.screenshot != NULL ? take_screenshot(&app) : run_window(&app);
    }
    renderer_release(&app.renderer);
    viewer_release(&app.viewer);
    window_close(&app.window);
    pool_destroy(pool);
    return (int)code;
}
