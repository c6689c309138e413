// Draws the village and its people with raylib's plain shapes.
#include "game.h"

#include <math.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

static const Color COLORS[] = {
    [STUFF_GRASS] = {116, 152, 88, 255},  [STUFF_EARTH] = {176, 152, 112, 255}, [STUFF_PLASTER] = {226, 212, 184, 255},
    [STUFF_STONE] = {146, 148, 156, 255}, [STUFF_WOOD] = {140, 98, 60, 255},    [STUFF_BED] = {170, 60, 70, 255},
};

static Vector3 vector(wend_vec3 v) {
    return (Vector3){v.x, v.y, v.z};
}

// raylib has no light of its own, so each triangle of the level is shaded by the way that it faces.
static void draw_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        const Vector3 a = vector(triangles[i].a);
        const Vector3 b = vector(triangles[i].b);
        const Vector3 c = vector(triangles[i].c);
        const Vector3 normal = Vector3Normalize(Vector3CrossProduct(Vector3Subtract(b, a), Vector3Subtract(c, a)));
        const float light = Vector3DotProduct(normal, (Vector3){-0.05F, 0.2F, 0.11F}) - 0.2F;
        DrawTriangle3D(a, b, c, ColorBrightness(COLORS[triangles[i].id], light));
    }
}

// Until rlPopMatrix, what is drawn is turned about the vertical and moved.
static void place(Vector3 at, float degrees) {
    rlPushMatrix();
    rlTranslatef(at.x, at.y, at.z);
    rlRotatef(degrees, 0, 1, 0);
}

static void draw_door(const Game* game, wend_door door) {
    wend_door_info info;
    must(wend_door_get_info(game->world, door, &info, &error));
    const Vector3 size = Vector3Subtract(vector(info.bounds.max), vector(info.bounds.min));
    place(vector(info.bounds.min), 95 * (float)info.swing);
    DrawCubeV(Vector3Scale(size, 0.5F), size, COLORS[STUFF_WOOD]);
    rlPopMatrix();
}

// The legs swing by the distance walked, so the feet do not slide.
static void draw_person(const Game* game, wend_entity person, Color coat) {
    const wend_entity_state state = state_of(game, person);
    const bool sits = state.activity == WEND_ACTIVITY_SEATED;
    const float head = sits ? 1.25F : state.body.height - 0.17F;
    const float hips = sits ? 0.5F : head / 2;
    const float pace = fminf(1, hypotf(state.velocity.x, state.velocity.z));
    const float stride = 0.3F * pace * sinf(4 * (float)fmod(wend_entity_get_distance(game->world, person), PI / 2));
    place(vector(state.position), RAD2DEG * atan2f(state.facing.x, state.facing.z));
    for (int side = -1; side <= 1; side += 2) {
        const Vector3 foot = {0.1F * (float)side, 0.07F, sits ? 0.45F : stride * (float)side};
        DrawCapsule((Vector3){foot.x, hips, 0}, foot, 0.08F, 6, 2, DARKBROWN);
    }
    DrawCylinder((Vector3){0, hips - 0.05F, 0}, 0.17F, 0.26F, head - hips - 0.1F, 10, coat);
    DrawSphereEx((Vector3){0, head, 0}, 0.16F, 6, 10, (Color){240, 200, 160, 255});
    DrawCube((Vector3){0, head + 0.03F, 0.14F}, 0.2F, 0.04F, 0.05F, BLACK);
    if (state.activity == WEND_ACTIVITY_CHASING || state.activity == WEND_ACTIVITY_INVESTIGATING) {
        DrawSphere((Vector3){0, head + 0.5F, 0}, 0.12F, state.activity == WEND_ACTIVITY_CHASING ? RED : YELLOW);
    }
    rlPopMatrix();
}

// A ball is cast back from the player's head, so the camera never looks through a wall.
static Camera camera_behind(const Game* game, wend_vec3 look, float pitch) {
    const wend_entity_state player = state_of(game, game->player);
    const wend_vec3 head = {player.position.x, player.smooth_y + player.body.height - 0.3F, player.position.z};
    const wend_vec3 back = {-6 * cosf(pitch) * look.x, 6 * sinf(pitch), -6 * cosf(pitch) * look.z};
    wend_hit hit = {.fraction = 1};
    wend_level_cast_capsule(wend_world_get_level(game->world), (wend_capsule){head, head, 0.15F}, back, &hit);
    const Vector3 eye = Vector3Add(vector(head), Vector3Scale(vector(back), fmaxf(hit.fraction, 0.02F)));
    return (Camera){.position = eye, .target = vector(head), .up = {0, 1, 0}, .fovy = 55};
}

static void draw_text(const Game* game, double hour) {
    const int bottom = GetScreenHeight();
    DrawRectangle(0, 0, GetScreenWidth(), 36, Fade(BLACK, 0.5F));
    DrawText(TextFormat("%02d:%02d", (int)hour, (int)(hour * 60) % 60), 12, 8, 20, GOLD);
    DrawText("WASD walk   Space jump   C crouch   E talk, sleep, open   F5 save   F9 load", 90, 8, 20, WHITE);
    if (game->message_seconds > 0) {
        DrawRectangle(0, bottom - 56, GetScreenWidth(), 56, Fade(BLACK, 0.6F));
        DrawText(game->message, (GetScreenWidth() - MeasureText(game->message, 20)) / 2, bottom - 38, 20, WHITE);
    }
}

void draw_game(const Game* game, wend_vec3 look, float pitch) {
    ClearBackground((Color){150, 190, 228, 255});
    BeginMode3D(camera_behind(game, look, pitch));
    wend_debug_draw level = wend_debug_draw_default();
    level.layers = WEND_DEBUG_SHAPE_FACES;
    level.triangles = draw_triangles;
    wend_debug_draw_level(&level, game->level);
    for (int i = 0; i < DOOR_COUNT; i++) {
        draw_door(game, game->doors[i]);
    }
    for (int i = 0; i < VILLAGER_COUNT; i++) {
        draw_person(game, game->villagers[i], ColorFromHSV(30 + 14 * (float)i, 0.55F, 0.75F));
    }
    for (int i = 0; i < GUARD_COUNT; i++) {
        draw_person(game, game->guards[i], MAROON);
    }
    draw_person(game, game->player, BLUE);
    EndMode3D();

    const double hour = wend_world_get_day_time(game->world).hour;
    const float night = Clamp(0.7F * cosf((float)(hour - 1) * PI / 12), 0, 0.6F);
    DrawRectangle(0, 0, GetScreenWidth(), GetScreenHeight(), Fade((Color){10, 14, 50, 255}, night));
    draw_text(game, hour);
}
