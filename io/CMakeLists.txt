# The second library: level files, scenes and query lists.
# stb comes before Draco, whose library exports an older copy of it.
set(WEND_IO_MODULES assimp stb draco jansson libfyaml CACHE INTERNAL "What the io library needs, as pkg-config names it")
if(PKG_CONFIG_FOUND)
    pkg_check_modules(WEND_IO_NEEDS QUIET IMPORTED_TARGET GLOBAL ${WEND_IO_MODULES})
endif()
find_path(WEND_MESHOPTIMIZER_INCLUDE meshoptimizer.h)
find_library(WEND_MESHOPTIMIZER meshoptimizer)
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER OR NOT WEND_IO_NEEDS_FOUND OR NOT WEND_MESHOPTIMIZER OR NOT WEND_MESHOPTIMIZER_INCLUDE)
    set(needs "a C++ compiler, pkg-config, assimp, Draco, Jansson, libfyaml, meshoptimizer and stb (scripts/deps.sh installs them)")
    if(WEND_BUILD_IO)
        message(FATAL_ERROR "wend: WEND_BUILD_IO needs ${needs}")
    endif()
    message(STATUS "wend: not building the io library or the programs, which need ${needs}")
    return()
endif()

# iconv is part of the C library on Linux, where this list is empty, and a library of its own on macOS.
find_package(Iconv REQUIRED)

# The one C++ file joins the library as a plain object, so that a game's project can link it with only C enabled.
enable_language(CXX)
add_library(wend_io_draco OBJECT level_file/gltf/draco.cpp)
wend_source_target(wend_io_draco)
set_target_properties(wend_io_draco PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(wend_io_draco PRIVATE . ../include)
target_link_libraries(wend_io_draco PRIVATE PkgConfig::WEND_IO_NEEDS)
if(WEND_SANITIZE)
    # Programs are linked as C, and so without the part of the sanitizer that this check needs.
    target_compile_options(wend_io_draco PRIVATE -fno-sanitize=vptr)
endif()
set(draco_object "${CMAKE_CURRENT_BINARY_DIR}/draco${CMAKE_C_OUTPUT_EXTENSION}")
add_custom_command(OUTPUT "${draco_object}" COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:wend_io_draco> "${draco_object}"
                   DEPENDS wend_io_draco $<TARGET_OBJECTS:wend_io_draco> VERBATIM)
add_custom_target(wend_io_draco_object DEPENDS "${draco_object}")
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(std)?c\\+\\+$")

# What has no pkg-config file. The resolver library decodes base64.
set(WEND_IO_PLAIN_NEEDS ${WEND_MESHOPTIMIZER} -l${cxx_runtime} -lresolv -pthread CACHE INTERNAL "What else the io library links")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
wend_add_library(wend_io STATIC_AS io SHARED_AS io_shared SOURCES ${sources} "${draco_object}")
add_dependencies(wend_io wend_io_draco_object)
# For uselocale and strerror_r, and the POSIX and BSD types in the headers of libfyaml and the resolver.
target_compile_definitions(wend_io PRIVATE _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_include_directories(wend_io SYSTEM PRIVATE ${WEND_MESHOPTIMIZER_INCLUDE})
target_link_libraries(wend_io PUBLIC wend::wend PRIVATE PkgConfig::WEND_IO_NEEDS ${WEND_IO_PLAIN_NEEDS} ${Iconv_LIBRARIES})
if(TARGET wend_io_shared)
    add_dependencies(wend_io_shared wend_io_draco_object)
    target_sources(wend_io_shared PRIVATE "${draco_object}")
    target_link_libraries(wend_io_shared PUBLIC wend::shared PRIVATE PkgConfig::WEND_IO_NEEDS ${WEND_IO_PLAIN_NEEDS} ${Iconv_LIBRARIES})
    # It finds the core beside itself, in any prefix.
    set_target_properties(wend_io_shared PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
endif()
