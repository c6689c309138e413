add_library(wend-fuzz-targets STATIC targets.c looks.c stir.c stored.c sectors.c roster.c files.c text.c flags.c)
wend_target(wend-fuzz-targets)
target_link_libraries(wend-fuzz-targets PUBLIC wend-test-files wend_apps)

wend_add_test(fuzz SOURCES replay.c LIBRARIES wend-fuzz-targets)
target_compile_definitions(test-fuzz PRIVATE WEND_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# Any compiler checks the fuzzer's source. Only a build that scripts/fuzz.sh configures links it.
add_library(wend-fuzz-main OBJECT fuzzer.c mutate.c)
wend_target(wend-fuzz-main)
target_link_libraries(wend-fuzz-main PUBLIC wend-fuzz-targets)
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    target_compile_definitions(wend_io PRIVATE WEND_FUZZING)
    add_executable(wend-fuzz)
    wend_target(wend-fuzz)
    target_link_libraries(wend-fuzz PRIVATE wend-fuzz-main)
    target_link_options(wend-fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=fopen LINKER:--wrap=stat)
endif()
