# The tests' own code takes longer to optimise fully than to run.
string(REPLACE "-O3" "-O1" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/portable/scenario.c")
    # Plain C, so that it also runs where cmocka does not.
    add_executable(test-portable portable/scenario.c portable/yard.c)
    wend_target(test-portable)
    target_link_libraries(test-portable PRIVATE wend)
    set_target_properties(test-portable PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_test(NAME portable COMMAND test-portable)
endif()

# scripts/races.sh builds and runs this. It is here so that the lint knows its flags.
add_library(test-races OBJECT EXCLUDE_FROM_ALL threads/races.c)
wend_target(test-races)
target_include_directories(test-races PRIVATE . ../apps)
target_link_libraries(test-races PRIVATE wend)

if(PKG_CONFIG_FOUND)
    pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND)
    message(STATUS "wend: skipping the tests, which need cmocka and pkg-config")
    return()
endif()

get_filename_component(default_data "${PROJECT_SOURCE_DIR}/../shared/data" ABSOLUTE)
set(WEND_DATA "${default_data}" CACHE PATH "The folder of sample levels that some tests read")
if(DEFINED ENV{WEND_DATA})
    get_filename_component(WEND_DATA "$ENV{WEND_DATA}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
endif()

if(TARGET wend-bench)
    # No time is judged: the program fails if any contender's results are wrong.
    add_test(NAME bench COMMAND wend-bench --quick)
    # With assertions, every path of the benchmark's thousands of routes would be audited.
    set_tests_properties(bench PROPERTIES ENVIRONMENT "WEND_DATA=${WEND_DATA}" LABELS once)
    add_test(NAME bench-publish COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bench/publish.sh")
    get_target_property(has_recast wend-bench WEND_HAS_RECAST)
    if(has_recast)
        add_test(NAME bench-connectivity COMMAND wend-bench --connectivity --quick)
        
        set_tests_properties(bench-connectivity PROPERTIES ENVIRONMENT "WEND_DATA=${WEND_DATA}" LABELS once
                                                           SKIP_REGULAR_EXPRESSION "no level was checked")
    endif()
endif()

# wend_add_test(NAME SOURCES file... [LIBRARIES target...]): the cmocka program tests/test-NAME, as the test NAME.
# It has WEND_DATA as a macro, and in its environment.
function(wend_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${arg_SOURCES})
    wend_target(test-${name})
    target_include_directories(test-${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_compile_definitions(test-${name} PRIVATE WEND_DATA="${WEND_DATA}")
    target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} wend PkgConfig::CMOCKA)
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "WEND_DATA=${WEND_DATA}" TIMEOUT 300)
endfunction()

find_package(Threads REQUIRED)
add_library(wend-test-support STATIC support/check.c support/hooks.c support/lattice.c support/npcs.c
                                    support/hamlet.c support/routines.c support/scene.c support/shapes.c
                                    support/castle.c support/deeds.c support/layouts.c support/play.c support/props.c
                                    support/stage.c support/random_level.c support/runner.c support/jostle.c
                                    support/stance.c support/streamed.c)
wend_target(wend-test-support)
target_include_directories(wend-test-support PUBLIC .)
target_link_libraries(wend-test-support PUBLIC wend PkgConfig::CMOCKA Threads::Threads)

# The folders mirror src/, and each file in them is a test: level/queries.c is level-queries.
foreach(part base level audit nav explain route world change behaviour close platform stream debug)
    file(GLOB sources CONFIGURE_DEPENDS ${part}/*.c)
    foreach(source ${sources})
        get_filename_component(subject ${source} NAME_WE)
        wend_add_test(${part}-${subject} SOURCES ${source} LIBRARIES wend-test-support)
    endforeach()
endforeach()

if(TARGET wend_io AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/io/CMakeLists.txt")
    add_subdirectory(io)
    add_subdirectory(fuzz)
    wend_add_test(levels SOURCES levels/main.c levels/promise.c levels/queries.c levels/runners.c levels/samples.c
                  levels/patches.c
                  LIBRARIES wend-test-files)
endif()
if(TARGET wend-bench)
    wend_add_test(bench-probe SOURCES bench/probe.c ../bench/connect/probe.c ../bench/common.c LIBRARIES wend_apps)
    target_include_directories(test-bench-probe PRIVATE ../bench)
    wend_add_test(bench-referee SOURCES bench/referee.c ../bench/avoid/referee.c ../bench/common.c LIBRARIES wend_apps)
    target_include_directories(test-bench-referee PRIVATE ../bench)
endif()
if(TARGET wend-cli AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/apps/CMakeLists.txt")
    add_subdirectory(apps)
    add_subdirectory(view)
    add_subdirectory(docs)
    add_subdirectory(compat)
    add_subdirectory(robust)
    add_subdirectory(soak)
    # tests/bindings/run.sh compares the bindings with this.
    add_executable(test-bindings-inn bindings/inn.c)
    wend_target(test-bindings-inn)
    target_link_libraries(test-bindings-inn PRIVATE wend_io)
    set_target_properties(test-bindings-inn PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_test(NAME editors-blender COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/editors/village.sh" $<TARGET_FILE:wend-cli>)
    set_tests_properties(editors-blender PROPERTIES SKIP_RETURN_CODE 77 LABELS once)
endif()
