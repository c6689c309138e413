# What release 1.0 accepted, which every later release must accept as it is.
add_executable(test-compat-game game.c)
wend_target(test-compat-game)
set_target_properties(test-compat-game PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(test-compat-game PRIVATE wend::io)
add_test(NAME compat-game COMMAND test-compat-game "${CMAKE_CURRENT_SOURCE_DIR}")

# write.sh made the stored files that these read. It must never be run after release 1.0.
add_compile_definitions(KEPT="${CMAKE_CURRENT_SOURCE_DIR}/")
foreach(subject scenes snapshot commands)
    wend_add_test(compat-${subject} SOURCES ${subject}.c LIBRARIES wend-test-program)
endforeach()
wend_add_test(compat-states SOURCES states.c describe.c LIBRARIES wend-test-files)

# This wrote the files of states/. It is here so that the lint knows its flags.
add_library(test-write-states OBJECT EXCLUDE_FROM_ALL write_states.c)
wend_target(test-write-states)
target_link_libraries(test-write-states PRIVATE wend)

if(TARGET wend-test-viewer)
    wend_add_test(compat-viewer SOURCES viewer.c LIBRARIES wend-test-viewer)
    set_property(TEST compat-viewer APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # Mesa leaks at exit.
endif()

# The same for release 1.1. 1.1/write.sh made its stored files.
add_executable(test-compat-quay 1.1/quay.c)
wend_target(test-compat-quay)
set_target_properties(test-compat-quay PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(test-compat-quay PRIVATE wend::io)
add_test(NAME compat-quay COMMAND test-compat-quay "${CMAKE_CURRENT_SOURCE_DIR}/1.1")
wend_add_test(compat-fair SOURCES 1.1/commands.c LIBRARIES wend-test-program)
