// The viewer's command line of release 1.0 works on the files of that release.
#include "view/viewer.h"

#define VIEW "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER '" WEND_VIEWER "' "

static void screenshots(void** state) {
    (void)state;
    assert_exits(VIEW "'" KEPT "yard.wnav' --size 160x120 --screenshot level.png", 0);
    assert_int_equal(read_shot("level.png")->width, 160);
    assert_exits(VIEW "'" KEPT "play.yaml' --size 160x120 --screenshot play.png --at 10", 0);
    assert_int_equal(read_shot("play.png")->width, 160);
    assert_exits("cmp level.png play.png", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(screenshots)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
