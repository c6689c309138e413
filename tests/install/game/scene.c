// Plays the first second of a scene file through the io library, and prints where its first NPC is.
#include <stdio.h>
#include <wend/io.h>
#include <wend/wend.h>

int main(int argc, char** argv) {
    wend_scene_def def = wend_scene_def_default();
    def.path = argc == 2 ? argv[1] : NULL;
    wend_scene* scene = NULL;
    wend_error error;
    const bool failed = wend_scene_read(&def, &scene, &error) || wend_scene_build_level(scene, &error) ||
                        wend_scene_bake_used(scene, &error) || wend_scene_build_world(scene, &error) ||
                        wend_scene_step_to(scene, WEND_TICKS_PER_SECOND, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    } else {
        const wend_vec3 feet = wend_entity_get_position(wend_scene_get_world(scene), wend_scene_get_entity(scene, 0));
        printf("%.4f,%.4f,%.4f\n", feet.x, feet.y, feet.z);
    }
    wend_scene_destroy(scene);
    return failed;
}
