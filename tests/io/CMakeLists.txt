add_library(wend-test-files STATIC files.c scenes.c)
wend_target(wend-test-files)
target_compile_definitions(wend-test-files PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(wend-test-files PUBLIC wend-test-support wend::io)

foreach(subject text queries obj gltf moving_ai quake png markers units scene_read scene_build scene_day scene_play
                scene_doors scene_obstacles scene_ways scene_behaviours scene_ground scene_close scene_platforms
                faces authored formats)
    wend_add_test(io-${subject} SOURCES ${subject}.c LIBRARIES wend-test-files)
endforeach()
