# wend_target(NAME): the language level and the arithmetic that every target of the project is built with.
function(wend_target name)
    set_target_properties(${name} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${name} PRIVATE /fp:precise)
    else()
        # A fused multiply-add rounds differently, and results must be the same bits everywhere. These come
        # after a game's own flags, and so overrule them.
        target_compile_options(${name} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra)
        if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i[3-6]86|x86|X86|x86_64|AMD64)$")
            # The x87 unit keeps more bits than a float has.
            target_compile_options(${name} PRIVATE -msse2 -mfpmath=sse)
        endif()
    endif()
    if(WEND_SANITIZE)
        target_compile_options(${name} PRIVATE -fsanitize=${WEND_SANITIZE} -fno-sanitize-recover=all
                                               -fno-omit-frame-pointer)
        target_link_options(${name} PUBLIC -fsanitize=${WEND_SANITIZE})
    endif()
    if(WEND_SANITIZE OR WEND_ASSERTIONS)
        target_compile_definitions(${name} PRIVATE WEND_ASSERTIONS)
    endif()
endfunction()

# wend_source_target(NAME): the same, and with WEND_STRICT the type check. For everything but tests.
function(wend_source_target name)
    wend_target(${name})
    if(WEND_STRICT)
        target_compile_options(${name} PRIVATE -Wconversion -Wshadow -Werror)
    endif()
endfunction()
