if(NOT TARGET wend-view)
    return()
endif()
pkg_check_modules(STB REQUIRED QUIET IMPORTED_TARGET stb)

add_library(wend-test-viewer STATIC viewer.c desktop.c)
wend_target(wend-test-viewer)
target_compile_definitions(wend-test-viewer PUBLIC WEND_VIEWER="$<TARGET_FILE:wend-view>")
target_link_libraries(wend-test-viewer PUBLIC wend-test-program PkgConfig::STB)
add_dependencies(wend-test-viewer wend-view)

wend_add_test(view-screenshot SOURCES screenshot.c LIBRARIES wend-test-viewer)
wend_add_test(view-window SOURCES window.c LIBRARIES wend-test-viewer)
wend_add_test(view-changes SOURCES changes.c LIBRARIES wend-test-viewer)
set_tests_properties(view-screenshot view-window view-changes PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
# Mesa leaks at exit, from code that is unloaded by then and so cannot be named in a suppression.
set_property(TEST view-screenshot view-window view-changes APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
