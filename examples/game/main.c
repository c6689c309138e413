// The window, the keys, and the saved game.
#include "game.h"

#include <math.h>
#include <raylib.h>
#include <raymath.h>

#define SAVE_FILE "village.save"

static void save(Game* game) {
    const size_t size = wend_world_save(game->world, NULL, 0);
    void* data = MemAlloc((unsigned)size);
    const bool saved = data != NULL && SaveFileData(SAVE_FILE, data, (int)wend_world_save(game->world, data, size));
    MemFree(data);
    say(game, saved ? "Saved." : "Cannot write " SAVE_FILE ".");
}

// An adapted save opens even after you have moved the village's walls. A refused one leaves the world as it was.
static void load(Game* game) {
    int size = 0;
    unsigned char* data = LoadFileData(SAVE_FILE, &size);
    if (data == NULL) {
        say(game, "There is no " SAVE_FILE ".");
        return;
    }
    say(game, wend_world_adapt(game->world, data, (size_t)size, NULL, &error) == WEND_OK ? "Loaded." : error.message);
    UnloadFileData(data);
}

static float axis(KeyboardKey less, KeyboardKey more) {
    return (float)IsKeyDown((int)more) - (float)IsKeyDown((int)less);
}

static Input read_input(float yaw) {
    const Vector2 look = {cosf(yaw), sinf(yaw)};
    const Vector2 move = Vector2Rotate(Vector2Normalize((Vector2){axis(KEY_S, KEY_W), axis(KEY_A, KEY_D)}), yaw);
    return (Input){.move = {move.x, 0, move.y},
                   .look = {look.x, 0, look.y},
                   .jump = IsKeyPressed(KEY_SPACE),
                   .crouch = IsKeyDown(KEY_C),
                   .use = IsKeyPressed(KEY_E)};
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(1024, 640, "The village");
    if (!IsWindowReady()) {
        return 1;
    }
    SetTargetFPS(60);
    static Game game;
    game_create(&game);
    say(&game, "Drag the mouse, or use the arrow keys, to look about.");
    float yaw = -PI / 2;
    float pitch = 0.45F;
    while (!WindowShouldClose()) {
        const float seconds = fminf(GetFrameTime(), 0.1F);
        const Vector2 drag = Vector2Scale(GetMouseDelta(), IsMouseButtonDown(MOUSE_BUTTON_LEFT) ? 0.006F : 0);
        yaw += drag.x + 2 * seconds * axis(KEY_LEFT, KEY_RIGHT);
        pitch = Clamp(pitch + drag.y + seconds * axis(KEY_UP, KEY_DOWN), 0, 1.4F);
        if (IsKeyPressed(KEY_F5)) {
            save(&game);
        } else if (IsKeyPressed(KEY_F9)) {
            load(&game);
        }
        const Input input = read_input(yaw);
        game_update(&game, &input, seconds);
        BeginDrawing();
        draw_game(&game, input.look, pitch);
        EndDrawing();
    }
    game_destroy(&game);
    CloseWindow();
    return 0;
}
