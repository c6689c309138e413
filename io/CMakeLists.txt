# The second library: level files, scenes and query lists.
if(PKG_CONFIG_FOUND)
    pkg_check_modules(ASSIMP QUIET IMPORTED_TARGET GLOBAL assimp)
    pkg_check_modules(FYAML QUIET IMPORTED_TARGET GLOBAL libfyaml)
    pkg_check_modules(STB_IMAGE QUIET IMPORTED_TARGET GLOBAL stb)
endif()
if(NOT ASSIMP_FOUND OR NOT FYAML_FOUND OR NOT STB_IMAGE_FOUND)
    message(STATUS "wend: not building the io library or the programs, which need pkg-config, assimp, libfyaml "
                   "and stb (scripts/deps.sh installs them)")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(wend_io ${sources})
add_library(wend::io ALIAS wend_io)
wend_source_target(wend_io)
set_target_properties(wend_io PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL WEND_BUILD_SHARED
                                         ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(wend_io PRIVATE .)
# libfyaml's header uses POSIX types.
target_compile_definitions(wend_io PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(wend_io PUBLIC wend::wend PRIVATE PkgConfig::ASSIMP PkgConfig::FYAML PkgConfig::STB_IMAGE)
