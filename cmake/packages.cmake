# What `cpack` makes: a tarball and, where Debian's tools are, a .deb.
set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The wend authors")
set(CPACK_PACKAGE_CONTACT "The wend authors <maintainers@wend.example>" CACHE STRING "Who answers for the packages")
set(CPACK_PACKAGE_FILE_NAME "wend-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PACKAGE_DESCRIPTION [[
wend proves a route walkable once, and then walks it with no collision test.
This package has the C libraries with their headers, the command-line tool,
the viewer and the demo scenes.]])
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.cache)/")

find_program(WEND_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WEND_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# CPack calls ldconfig only for libraries directly in /usr/lib. The trigger serves every folder.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/cmake/debian/triggers")
if(TARGET wend-view)
    # What the viewer loads as it runs, which no linker records.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core")
endif()
if(TARGET wend_io)
    # To link the static io library.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS 
        "pkg-config, libassimp-dev, libdraco-dev, libfyaml-dev,  libjansson-dev, \
libmeshoptimizer-dev, libstb-dev")
endif()
set(CPACK_WEND_DOCDIR "${CMAKE_INSTALL_DOCDIR}")
set(CPACK_WEND_MANDIR "${CMAKE_INSTALL_MANDIR}")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/debian/prepare.cmake")
include(CPack)
