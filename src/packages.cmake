# `cpack` makes a .deb and a .tar.gz of the tool, which students get, and a .deb of the library.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cbf maintainers")
set(CPACK_PACKAGE_FILE_NAME cbf-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

install(FILES ${PROJECT_BINARY_DIR}/src/NOTICES.txt COMPONENT tool
  DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/cbf RENAME copyright)
install(FILES LICENSE COMPONENT library
  DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libcbf-dev RENAME copyright)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_TOOL_PACKAGE_NAME cbf)
set(CPACK_DEBIAN_TOOL_DESCRIPTION "The interpreter, the exercise and the autograder.")
set(CPACK_DEBIAN_TOOL_PACKAGE_RECOMMENDS "g++, bubblewrap, python3, libarchive-tools")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libcbf-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The counting Bloom filter library for C++20.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libxxhash-dev, liblzma-dev")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)

# CPack reads this once for each generator.
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/tool-only-archive.cmake)
file(WRITE ${CPACK_PROJECT_CONFIG_FILE} [[
if(CPACK_GENERATOR STREQUAL TGZ)
  string(REPLACE ";ALL;" ";tool;" CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_INSTALL_CMAKE_PROJECTS}")
endif()
]])
if(missing_notice)
  file(APPEND ${CPACK_PROJECT_CONFIG_FILE}
    "message(FATAL_ERROR \"a package must carry ${missing_notice}, which is missing\")")
endif()
include(CPack)
