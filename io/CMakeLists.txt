# The second library: level files, scenes and query lists.
set(WEND_IO_MODULES assimp libfyaml stb CACHE INTERNAL "What the io library needs, as pkg-config names it")
if(PKG_CONFIG_FOUND)
    pkg_check_modules(WEND_IO_NEEDS QUIET IMPORTED_TARGET GLOBAL ${WEND_IO_MODULES})
endif()
if(NOT WEND_IO_NEEDS_FOUND)
    set(needs "pkg-config, assimp, libfyaml and stb (scripts/deps.sh installs them)")
    if(WEND_BUILD_IO)
        message(FATAL_ERROR "wend: WEND_BUILD_IO needs ${needs}")
    endif()
    message(STATUS "wend: not building the io library or the programs, which need ${needs}")
    return()
endif()

# iconv is part of the C library on Linux, where this list is empty, and a library of its own on macOS.
find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
wend_add_library(wend_io STATIC_AS io SHARED_AS io_shared SOURCES ${sources})
# For uselocale and strerror_r, and the POSIX types in libfyaml's header.
target_compile_definitions(wend_io PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(wend_io PUBLIC wend::wend PRIVATE PkgConfig::WEND_IO_NEEDS ${Iconv_LIBRARIES})
if(TARGET wend_io_shared)
    target_link_libraries(wend_io_shared PUBLIC wend::shared PRIVATE PkgConfig::WEND_IO_NEEDS ${Iconv_LIBRARIES})
    # It finds the core beside itself, in any prefix.
    set_target_properties(wend_io_shared PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
endif()
