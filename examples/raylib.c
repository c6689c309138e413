// wend with raylib: bakes a raylib mesh, patrols it, and shows the debug drawing through raylib's own calls.
//
//     example-raylib [PICTURE.png]
//
// With a file name it saves one frame and ends.
#include <math.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <stdio.h>
#include <wend/wend.h>

enum {
    GUARD_COUNT = 12,
    MAP_SIZE = 41, // Pixels, a metre apart.
};

typedef struct Patrol {
    wend_level* level;
    wend_navgrid* navgrid;
    wend_world* world;
} Patrol;

static Vector3 vector(wend_vec3 v) {
    return (Vector3){v.x, v.y, v.z};
}

static Color color(wend_color c) {
    return (Color){c.r, c.g, c.b, c.a};
}

static void draw_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        DrawLine3D(vector(lines[i].a), vector(lines[i].b), color(lines[i].color));
    }
}

static void draw_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        DrawSphereEx(vector(spheres[i].center), spheres[i].radius, 4, 8, color(spheres[i].color));
    }
}

static void draw_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        const wend_debug_triangle* triangle = &triangles[i];
        DrawTriangle3D(vector(triangle->a), vector(triangle->b), vector(triangle->c), color(triangle->color));
    }
}

// Gentle hills round a crag that is too steep to climb, coloured by height since raylib's default shader has no light.
static Model make_terrain(void) {
    Image heights = GenImageColor(MAP_SIZE, MAP_SIZE, BLACK);
    Image shades = GenImageColor(MAP_SIZE, MAP_SIZE, BLACK);
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            const float x = (float)column - 20;
            const float z = (float)row - 20;
            const float crag = expf(-(x * x + z * z) / 20);
            const unsigned char grey = (unsigned char)(30 + 25 * sinf(x / 4) * cosf(z / 5) + 195 * crag);
            ImageDrawPixel(&heights, column, row, (Color){grey, grey, grey, 255});
            ImageDrawPixel(&shades, column, row, ColorFromHSV(95 - 70 * crag, 0.4F, 0.45F + (float)grey / 500));
        }
    }
    Model model = LoadModelFromMesh(GenMeshHeightmap(heights, (Vector3){MAP_SIZE - 1, 9, MAP_SIZE - 1}));
    model.transform = MatrixTranslate(-20, 0, -20);
    model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture = LoadTextureFromImage(shades);
    SetTextureFilter(model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture, TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture, TEXTURE_WRAP_CLAMP);
    UnloadImage(heights);
    UnloadImage(shades);
    return model;
}

// raylib's arrays go in as they are.
static bool bake(Patrol* patrol, const Model* model, wend_error* error) {
    const float16 transform = MatrixToFloatV(model->transform);
    wend_status status = wend_level_create(NULL, &patrol->level, error);
    for (int i = 0; i < model->meshCount && status == WEND_OK; i++) {
        const Mesh* source = &model->meshes[i];
        const wend_mesh mesh = {
            .vertices = source->vertices,
            .vertex_count = (uint32_t)source->vertexCount,
            .indices16 = source->indices,
            .index_count = source->indices != NULL ? 3 * (uint32_t)source->triangleCount : 0,
            .transform = transform.v,
        };
        status = wend_level_add_mesh(patrol->level, &mesh, error);
    }
    return status == WEND_OK && wend_level_build(patrol->level, error) == WEND_OK &&
           wend_navgrid_bake(patrol->level, NULL, &patrol->navgrid, error) == WEND_OK;
}

static wend_stop stop_at(const Patrol* patrol, float x, float z) {
    wend_place place = {.position = {x, 0, z}};
    wend_navgrid_ground(patrol->navgrid, place.position, 10, &place);
    return (wend_stop){.position = place.position, .wait = 1};
}

static bool post_guards(Patrol* patrol, wend_error* error) {
    wend_world_def world = wend_world_def_default();
    world.navgrid = patrol->navgrid;
    const wend_stop stops[] = {stop_at(patrol, -15, -2), stop_at(patrol, 15, -3), stop_at(patrol, 3, 15)};
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = 3;
    wend_entity_def guard = wend_entity_def_default();
    bool ok = wend_world_create(&world, &patrol->world, error) == WEND_OK &&
              wend_route_create(patrol->world, &route, &guard.route, error) == WEND_OK;
    for (int i = 0; i < GUARD_COUNT && ok; i++) {
        guard.start_distance = 6.5 * i;
        ok = wend_entity_create(patrol->world, &guard, NULL, error) == WEND_OK;
    }
    return ok;
}

static void draw(const Patrol* patrol, Model terrain, Camera camera) {
    wend_debug_draw debug = wend_debug_draw_default();
    debug.lines = draw_lines;
    debug.spheres = draw_spheres;
    debug.triangles = draw_triangles;
    debug.lift = 0.1F;
    wend_vec3 feet[GUARD_COUNT];
    const uint32_t count = wend_world_read_positions(patrol->world, 0, GUARD_COUNT, feet);

    ClearBackground((Color){38, 46, 62, 255});
    BeginMode3D(camera);
    DrawModel(terrain, Vector3Zero(), 1, WHITE);
    for (uint32_t i = 0; i < count; i++) {
        DrawCylinder(vector(feet[i]), 0.1F, 0.25F, 1.6F, 8, MAROON);
    }
    // A game with a large level would draw these two once, into a mesh.
    wend_debug_draw_navgrid(&debug, patrol->navgrid);
    debug.lift = 0.2F;
    wend_debug_draw_routes(&debug, patrol->world);
    wend_debug_draw_entities(&debug, patrol->world);
    EndMode3D();
}

static bool save_frame(const char* path) {
    rlDrawRenderBatchActive();
    const Image frame = LoadImageFromScreen();
    const bool saved = ExportImage(frame, path);
    UnloadImage(frame);
    return saved;
}

int main(int argc, char** argv) {
    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(1024, 640, "wend with raylib");
    if (!IsWindowReady()) {
        return 1;
    }
    const Model terrain = make_terrain();
    Camera camera = {.position = {14, 26, 36}, .target = {0, 0, 3}, .up = {0, 1, 0}, .fovy = 42};
    Patrol patrol = {0};
    wend_error error = {.message = "cannot save the picture"};
    bool ok = bake(&patrol, &terrain, &error) && post_guards(&patrol, &error);
    for (bool done = false; ok && !done; done = argc > 1 || WindowShouldClose()) {
        UpdateCamera(&camera, CAMERA_ORBITAL);
        BeginDrawing();
        draw(&patrol, terrain, camera);
        ok = argc > 1 ? save_frame(argv[1]) : wend_world_step(patrol.world, GetFrameTime(), &error) == WEND_OK;
        EndDrawing();
    }
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    wend_world_destroy(patrol.world);
    wend_navgrid_destroy(patrol.navgrid);
    wend_level_destroy(patrol.level);
    UnloadTexture(terrain.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture);
    UnloadModel(terrain);
    CloseWindow();
    return ok ? 0 : 1;
}
