# What release 1.0 accepted, which every later release must accept as it is.
add_executable(test-compat-game game.c)
wend_target(test-compat-game)
set_target_properties(test-compat-game PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(test-compat-game PRIVATE wend::io)
add_test(NAME compat-game COMMAND test-compat-game "${CMAKE_CURRENT_SOURCE_DIR}")
