# What `cmake --install` puts in a prefix. No installed file names the prefix, so that it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/wend")

install(DIRECTORY include/wend TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

# Each library is a component of find_package, with a file of its own.
foreach(target wend wend_shared wend_io wend_io_shared)
    if(TARGET ${target})
        get_target_property(component ${target} EXPORT_NAME)
        install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
        install(EXPORT ${target} NAMESPACE wend:: FILE ${component}.targets.cmake DESTINATION "${config_folder}")
    endif()
endforeach()
configure_file(cmake/wend-config.cmake.in package/wend-config.cmake @ONLY)
write_basic_package_version_file(package/wend-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/wend-config.cmake"
              "${PROJECT_BINARY_DIR}/package/wend-config-version.cmake" DESTINATION "${config_folder}")

function(wend_install_pkg_config name)
    file(RELATIVE_PATH libdir_to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    list(JOIN WEND_IO_NEEDS_LDFLAGS " " io_needs)
    # Where there is no shared library, every link is a static one.
    set(libs_of_static "\nLibs.private:")
    if(NOT WEND_BUILD_SHARED)
        set(libs_of_static "")
    endif()
    configure_file(cmake/${name}.pc.in package/${name}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

wend_install_pkg_config(wend)
if(TARGET wend_io)
    wend_install_pkg_config(wend-io)
endif()

if(TARGET wend-cli)
    install(TARGETS wend-cli)
    install(FILES docs/man/wend.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/wend" PATTERN CMakeLists.txt EXCLUDE)
    install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN man EXCLUDE)
endif()
if(TARGET wend-view)
    install(TARGETS wend-view)
    install(FILES docs/man/wend-view.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
