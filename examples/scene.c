// Plays the first minute of a scene file: example-scene town.yaml
#include <stdio.h>
#include <wend/io.h>

int main(int count, char** arguments) {
    wend_scene_def def = wend_scene_def_default();
    def.path = count > 1 ? arguments[1] : "town.yaml";
    wend_scene* scene = NULL;
    wend_error error;
    const bool failed = wend_scene_read(&def, &scene, &error) || wend_scene_build_world(scene, &error) ||
                        wend_scene_step_to(scene, wend_ticks_from_seconds(60), &error);
    if (failed) {
        puts(error.message);
    } else {
        printf("%u entities\n", wend_world_get_info(wend_scene_get_world(scene)).entity_count);
    }
    wend_scene_destroy(scene);
    return failed;
}
