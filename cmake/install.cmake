include(CMakePackageConfigHelpers)

# evaclab looks for the simulator beside itself.
install(TARGETS evaclab)
if(TARGET evaclab-sim)
  install(TARGETS evaclab-sim)
endif()

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY mutators/example DESTINATION ${CMAKE_INSTALL_DATADIR}/evaclab)

install(DIRECTORY ${EVACLAB_STAGED_HEADERS}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/evaclab)
install(FILES ${EVACLAB_DIGEST_HEADER} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/evaclab)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/evaclab)
foreach(platform IN LISTS EVACLAB_PLATFORMS)
  install(TARGETS evaclab_api_${platform} EXPORT evaclab-targets)
endforeach()
install(EXPORT evaclab-targets NAMESPACE evaclab:: DESTINATION ${package_folder})
# For unit tests of policies. Only these need fmt, so a plugin alone builds without it.
set_target_properties(evaclab_policies PROPERTIES EXPORT_NAME policies)
set_target_properties(evaclab_contract PROPERTIES EXPORT_NAME contract)
install(TARGETS evaclab_policies evaclab_contract EXPORT evaclab-policy-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/evaclab
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/evaclab)
install(EXPORT evaclab-policy-targets NAMESPACE evaclab:: DESTINATION ${package_folder})
write_basic_package_version_file(evaclab-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/package/evaclab-config.cmake cmake/package/add_plugin.cmake
              ${PROJECT_BINARY_DIR}/evaclab-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The evaclab project")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs workloads in a region heap under a collector in the manner of
Generational Shenandoah, for stress runs, soak tests and A/B comparisons.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For building plugins, unit tests of their policies, and the JVM engine.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake (>= 3.25), g++ (>= 4:12), make, libfmt-dev, java17-runtime-headless")
include(CPack)
