# The benchmark needs a POSIX thread clock. It is built with the core's flags, so that the plain loop has them too.
if(NOT UNIX OR NOT TARGET wend_apps)
    message(STATUS "wend: skipping wend-bench, which needs POSIX and the io library")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
function(wend_add_bench name)
    add_executable(${name} ${ARGN} ${sources})
    wend_source_target(${name})
    target_compile_definitions(${name} PRIVATE
                               WEND_BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} $<CONFIG>")
    target_include_directories(${name} PRIVATE .)
endfunction()

wend_add_bench(wend-bench)
target_link_libraries(wend-bench PRIVATE wend_apps)

# The same benchmark on the headers and libraries of an earlier commit, which scripts/against.sh has built. It takes
# that commit's io library too, since today's may call functions that the old core lacks.
set(WEND_BENCH_OLD "" CACHE PATH "An earlier commit for wend-bench-old; scripts/against.sh sets it")
if(WEND_BENCH_OLD)
    wend_add_bench(wend-bench-old EXCLUDE_FROM_ALL)
    # Editors and clang-tidy should see each file once, with today's headers.
    set_target_properties(wend-bench-old PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(wend-bench-old PRIVATE WEND_BENCH_OLD
                                                      $<TARGET_PROPERTY:wend_apps,INTERFACE_COMPILE_DEFINITIONS>)
    target_compile_options(wend-bench-old PRIVATE "SHELL:-include \"${WEND_BENCH_OLD}/lacks.h\"")
    target_include_directories(wend-bench-old PRIVATE "${WEND_BENCH_OLD}/include" ../apps)
    # Naming the file of wend_apps, and not its target, keeps today's libraries out of the link.
    add_dependencies(wend-bench-old wend_apps)
    find_package(Iconv REQUIRED)
    find_package(Threads REQUIRED)
    target_link_libraries(wend-bench-old PRIVATE $<TARGET_FILE:wend_apps> "${WEND_BENCH_OLD}/build/libwend_io.a"
                          "${WEND_BENCH_OLD}/build/libwend.a" PkgConfig::WEND_IO_NEEDS ${WEND_IO_PLAIN_NEEDS}
                          ${Iconv_LIBRARIES} Threads::Threads m)
endif()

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
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache)
if(RECAST_HEADERS AND RECAST_LIBRARY AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY AND DETOUR_TILE_CACHE_LIBRARY)
    file(GLOB sources CONFIGURE_DEPENDS peers/recast/*.cpp)
    target_sources(wend-bench PRIVATE ${sources})
    target_compile_definitions(wend-bench PRIVATE WEND_BENCH_RECAST)
    set_target_properties(wend-bench PROPERTIES WEND_HAS_RECAST ON)
    target_include_directories(wend-bench SYSTEM PRIVATE ${RECAST_HEADERS})
    target_link_libraries(wend-bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_TILE_CACHE_LIBRARY} ${DETOUR_LIBRARY}
                                             ${RECAST_LIBRARY})
else()
    message(STATUS "wend: building wend-bench without Recast (scripts/deps.sh bench installs it)")
endif()

pkg_check_modules(BULLET QUIET IMPORTED_TARGET bullet)
if(BULLET_FOUND)
    target_sources(wend-bench PRIVATE peers/bullet/character.cpp)
    target_compile_definitions(wend-bench PRIVATE WEND_BENCH_BULLET)
    target_link_libraries(wend-bench PRIVATE PkgConfig::BULLET)
else()
    message(STATUS "wend: building wend-bench without Bullet (scripts/deps.sh bench installs it)")
endif()
