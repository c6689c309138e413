add_library(wend-test-program STATIC program.c)
wend_target(wend-test-program)
target_compile_definitions(wend-test-program PUBLIC WEND_PROGRAM="$<TARGET_FILE:wend-cli>"
                                                    WEND_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(wend-test-program PUBLIC wend-test-files)
add_dependencies(wend-test-program wend-cli)

foreach(subject usage check path bake run patrols day saves changes keep house buildings names)
    wend_add_test(apps-${subject} SOURCES ${subject}.c LIBRARIES wend-test-program)
endforeach()
wend_add_test(apps-threads SOURCES threads.c LIBRARIES wend-test-support wend_apps)
