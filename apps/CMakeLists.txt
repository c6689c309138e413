# The programs, and what they share.
if(NOT TARGET wend_io)
    return()
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS common/*.c)
add_library(wend_apps STATIC ${sources})
wend_source_target(wend_apps)
target_include_directories(wend_apps PUBLIC .)
target_compile_definitions(wend_apps PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(wend_apps PUBLIC wend::io Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS wend/*.c)
add_executable(wend-cli ${sources})
wend_source_target(wend-cli)
set_target_properties(wend-cli PROPERTIES OUTPUT_NAME wend)
target_link_libraries(wend-cli PRIVATE wend_apps)

add_subdirectory(view)
