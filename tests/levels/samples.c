#include "levels/samples.h"

const Sample sample_levels[SAMPLE_LEVELS] = {
    {.file = "levels/nav_test.obj", .quick = true},
    {.file = "levels/dungeon.obj", .quick = true},
    {.file = "levels/undulating.obj", .quick = true},
    {.file = "levels/tower-big.glb",
     .flags = "--scale 10 --exclude navmesh",
     .options = {.scale = 10, .exclude = (const char*[]){"navmesh"}, .exclude_count = 1},
     .quick = true},
    {.file = "levels/dive_level.glb", .quick = true},
    {.file = "levels/zdm2.glb"},
    {.file = "levels/truck_town/town_model.gltf", .focus = 100},
    {.file = "levels/cloverleaf.obj", .flags = "--scale 0.0254 --up z", .options = {.scale = 0.0254, .up = WEND_UP_Z}},
    {.file = "quake/lq_e0m1.map"},
    {.file = "quake/lq_e0m2.map"},
    {.file = "quake/old-start.map", .quick = true},
    {.file = "images/raylib_cubicmap.png", .flags = "--size 3,3,3", .options = {.size = {3, 3, 3}}, .quick = true},
    {.file = "images/raylib_heightmap.png", .flags = "--size 128,16,128", .options = {.size = {128, 16, 128}}},
    {.file = "images/winding_valley_heightmap.png",
     .flags = "--size 1000,25,1000",
     .options = {.size = {1000, 25, 1000}}},
};
