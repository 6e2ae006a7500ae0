# The library: headers only, over xxHash's header and liblzma.
include(dependencies.cmake)

add_library(cbf_library INTERFACE)
add_library(cbf::cbf ALIAS cbf_library)
set_target_properties(cbf_library PROPERTIES EXPORT_NAME cbf)
target_compile_features(cbf_library INTERFACE cxx_std_20)
target_include_directories(cbf_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(cbf_library INTERFACE cbf::dependencies)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/cbf)
write_basic_package_version_file(cbf-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cbf COMPONENT library
  FILES_MATCHING PATTERN *.hpp)
install(TARGETS cbf_library EXPORT cbf-targets COMPONENT library)
install(EXPORT cbf-targets NAMESPACE cbf:: DESTINATION ${package_dir} COMPONENT library)
install(FILES cbf-config.cmake dependencies.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/cbf-config-version.cmake
  DESTINATION ${package_dir} COMPONENT library)
