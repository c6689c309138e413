# wend_add_library(NAME STATIC_AS name SHARED_AS name SOURCES file...): the static library NAME and, with
# WEND_BUILD_SHARED, the shared library NAME_shared. Games know them as wend::<STATIC_AS> and wend::<SHARED_AS>.
function(wend_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "STATIC_AS;SHARED_AS" "SOURCES")
    add_library(${name} STATIC ${arg_SOURCES})
    wend_library_target(${name} ${arg_STATIC_AS})
    if(WEND_BUILD_SHARED OR BUILD_SHARED_LIBS)
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # So that position-independent code still inlines public functions.
        target_compile_options(${name} PRIVATE -fno-semantic-interposition)
    endif()
    if(WEND_BUILD_SHARED)
        wend_add_shared_twin(${name} ${arg_SHARED_AS})
    endif()
endfunction()

function(wend_library_target target public_name)
    add_library(wend::${public_name} ALIAS ${target})
    wend_source_target(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${public_name} C_VISIBILITY_PRESET hidden
                                               ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                               LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE .)
endfunction()

function(wend_add_shared_twin name public_name)
    set(target ${name}_shared)
    if(WIN32)
        # A DLL's exports are marked in its objects, and a game that linked those statically would export them too.
        get_target_property(sources ${name} SOURCES)
        add_library(${target} SHARED ${sources})
        target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>)
    else()
        add_library(${target} SHARED $<TARGET_OBJECTS:${name}>)
        add_dependencies(${target} ${name})
    endif()
    wend_library_target(${target} ${public_name})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C DEFINE_SYMBOL WEND_BUILD_SHARED
                                               VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(MSVC)
        # The import library would have the static one's name.
        set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${target})
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # The library's calls to its own API go direct, as they do in the static one.
        target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions,-z,relro)
    endif()
endfunction()
