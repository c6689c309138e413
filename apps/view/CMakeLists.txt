if(PKG_CONFIG_FOUND)
    pkg_check_modules(VIEW QUIET IMPORTED_TARGET sdl2 epoxy cglm stb)
endif()
if(NOT VIEW_FOUND)
    message(STATUS "wend: skipping wend-view, which needs SDL2, libepoxy, cglm and stb")
    return()
endif()

# The shaders go into the program as a table of bytes, so that it runs from anywhere.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(shader_rows "")
foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME_WE)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND shader_rows "    {\"${name}\", (const char[]){${bytes}0}},\n")
endforeach()
configure_file(render/shaders.c.in shaders.c @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(wend-view ${sources} ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
wend_source_target(wend-view)
# For strcasestr.
target_compile_definitions(wend-view PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE)
# As system headers, whose inline code the warnings and the lint leave alone.
target_include_directories(wend-view SYSTEM PRIVATE ${VIEW_INCLUDE_DIRS})
target_link_libraries(wend-view PRIVATE wend_apps PkgConfig::VIEW)
