include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/opref)
install(TARGETS opref_reference opref_ops opref_core EXPORT opref)
install(DIRECTORY reference/include/ core/include/ TYPE INCLUDE)
install(EXPORT opref NAMESPACE opref:: FILE targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(opref-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/opref-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/opref-config-version.cmake
        DESTINATION ${package_dir})
