# The benchmark needs a POSIX thread clock. It is built with the core's flags, so that the plain loop has them too.
if(NOT UNIX)
    message(STATUS "wend: skipping wend-bench, which needs POSIX")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c contenders/*.c)
add_executable(wend-bench ${sources})
wend_source_target(wend-bench)
target_compile_definitions(wend-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(wend-bench PRIVATE .)
target_link_libraries(wend-bench PRIVATE wend)
