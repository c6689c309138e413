wend_add_test(docs-examples SOURCES examples.c LIBRARIES wend-test-program)
foreach(name first routine gate tavern replicate stream scene)
    string(TOUPPER ${name} macro)
    target_compile_definitions(test-docs-examples PRIVATE EXAMPLE_${macro}="$<TARGET_FILE:example-${name}>")
    add_dependencies(test-docs-examples example-${name})
endforeach()

wend_add_test(docs-game SOURCES game.c LIBRARIES example-game-rules wend-test-support)

add_test(NAME docs-samples COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/samples.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(docs-samples PROPERTIES TIMEOUT 600 LABELS once)
