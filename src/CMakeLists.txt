# The core: C17 on libc and libm alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
wend_add_library(wend STATIC_AS wend SHARED_AS shared SOURCES ${sources})

if(WEND_SANITIZE)
    # Instrumented, the inline functions of the headers take most of the time to compile.
    set_target_properties(wend PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endif()
if(NOT MSVC)
    target_link_libraries(wend PUBLIC m)
    if(TARGET wend_shared)
        target_link_libraries(wend_shared PUBLIC m)
    endif()
endif()
