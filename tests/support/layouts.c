#include "support/layouts.h"

void add_wall_with_doorways(Scene* scene, wend_vec3 from, wend_vec3 to, const double* gaps, uint32_t count) {
    const bool along_z = from.x == to.x;
    const wend_vec3 half = along_z ? xyz(0, 0, DOORWAY / 2) : xyz(DOORWAY / 2, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 middle = along_z ? xyz(from.x, 0, gaps[i]) : xyz(gaps[i], 0, from.z);
        add_wall(scene, from, minus(middle, half), 0.3);
        from = plus(middle, half);
    }
    add_wall(scene, from, to, 0.3);
}

void add_field(Scene* scene) {
    add_floor(scene, 12, 8);
}

void add_one_doorway(Scene* scene) {
    add_field(scene);
    add_wall_with_doorways(scene, xyz(0, 0, -8), xyz(0, 0, 8), (double[]){0}, 1);
}

void add_two_doorways(Scene* scene) {
    add_field(scene);
    add_wall_with_doorways(scene, xyz(0, 0, -8), xyz(0, 0, 8), (double[]){0, FAR_DOORWAY_Z}, 2);
}

void add_terrace(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(2, 0, -8), xyz(12, TERRACE_HEIGHT, 8));
}

void add_terrace_with_stairs(Scene* scene) {
    add_terrace(scene);
    add_stairs(scene, xyz(-2, 0, 6), 10, 0.4, TERRACE_HEIGHT / 10, 2);
}

void add_ditch(Scene* scene) {
    add_block(scene, xyz(-12, -3, -8), xyz(12, -DITCH_DEPTH, 8));
    add_block(scene, xyz(-12, -DITCH_DEPTH, -8), xyz(-1.5, 0, 8));
    add_block(scene, xyz(1.5, -DITCH_DEPTH, -6), xyz(12, 0, 8));
    add_ramp(scene, xyz(1.5, -DITCH_DEPTH, -7), 4, DITCH_DEPTH, 2);
    add_block(scene, xyz(5.5, -DITCH_DEPTH, -8), xyz(12, 0, -6));
}
