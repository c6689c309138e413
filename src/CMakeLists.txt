# The core: C17 on libc and libm alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(wend ${sources})
add_library(wend::wend ALIAS wend)
wend_source_target(wend)
set_target_properties(wend PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL WEND_BUILD_SHARED
                                      ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(wend PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE .)
if(NOT MSVC)
    target_link_libraries(wend PUBLIC m)
endif()
