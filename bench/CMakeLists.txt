# The benchmark needs a POSIX thread clock. It is built with the core's flags, so that the plain loop has them too.
if(NOT UNIX OR NOT TARGET wend_apps)
    message(STATUS "wend: skipping wend-bench, which needs POSIX and the io library")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(wend-bench ${sources})
wend_source_target(wend-bench)
target_compile_definitions(wend-bench PRIVATE
                           WEND_BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} $<CONFIG>")
target_include_directories(wend-bench PRIVATE .)
target_link_libraries(wend-bench PRIVATE wend_apps)

# The peers are C++, and each is optional.
option(WEND_BENCH_PEERS "Build wend-bench with Recast and Bullet, where they are found" ON)
include(CheckLanguage)
check_language(CXX)
if(NOT WEND_BENCH_PEERS OR NOT CMAKE_CXX_COMPILER)
    message(STATUS "wend: building wend-bench without its peers")
    return()
endif()
enable_language(CXX)
set_target_properties(wend-bench PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)

# Debian's Recast has no pkg-config file.
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(RECAST_HEADERS AND RECAST_LIBRARY AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
    file(GLOB sources CONFIGURE_DEPENDS peers/recast/*.cpp)
    target_sources(wend-bench PRIVATE ${sources})
    target_compile_definitions(wend-bench PRIVATE WEND_BENCH_RECAST)
    target_include_directories(wend-bench SYSTEM PRIVATE ${RECAST_HEADERS})
    target_link_libraries(wend-bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
else()
    message(STATUS "wend: building wend-bench without Recast (scripts/deps.sh bench installs it)")
endif()
