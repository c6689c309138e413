file(GLOB sources CONFIGURE_DEPENDS *.c ops/*.c judges/*.c)
add_executable(test-soak ${sources} ../levels/samples.c)
wend_target(test-soak)
target_compile_definitions(test-soak PRIVATE WEND_DATA="${WEND_DATA}" _DEFAULT_SOURCE)
target_link_libraries(test-soak PRIVATE wend-test-support wend_apps)
set_target_properties(test-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

function(add_soak name)
    add_test(NAME soak-${name} COMMAND test-soak ${ARGN})
    set_tests_properties(soak-${name} PROPERTIES ENVIRONMENT "WEND_DATA=${WEND_DATA}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

add_soak(generated --levels castle,village,ditch --seeds 1-6)
add_soak(samples --levels nav_test,dungeon,old-start --seeds 1-12)

# Each script once showed a fault.
file(GLOB scripts CONFIGURE_DEPENDS scripts/*.ops)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_soak(${name} --replay ${script})
endforeach()
