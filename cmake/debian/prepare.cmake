# Run by CPack on the files of a package: Debian wants a changelog, and that and the manual pages compressed.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()
set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(changelog "${prefix}/${CPACK_WEND_DOCDIR}/changelog")
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${changelog}" "wend (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                          "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(CHMOD "${changelog}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages "${prefix}/${CPACK_WEND_MANDIR}/man1/*.1")
execute_process(COMMAND gzip -9 --no-name "${changelog}" ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/overrides" DESTINATION "${prefix}/share/lintian" NO_SOURCE_PERMISSIONS)
