file(GLOB sources CONFIGURE_DEPENDS sweep/*.c)
wend_add_test(robust-sweep SOURCES ${sources} LIBRARIES wend-test-files)
target_compile_definitions(test-robust-sweep PRIVATE WEND_HEADERS="${PROJECT_SOURCE_DIR}/include/wend")
