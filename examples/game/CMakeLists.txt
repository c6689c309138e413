# For a copy of this folder. With wend's tree inside it, add_subdirectory(wend) can replace the first find_package.
cmake_minimum_required(VERSION 3.16)
project(village C)
find_package(wend 1.1 REQUIRED)
find_package(raylib REQUIRED)
add_executable(village main.c draw.c game.c guards.c player.c village.c villagers.c)
target_link_libraries(village PRIVATE wend::wend raylib)
