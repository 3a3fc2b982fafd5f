add_library(texmod-shim INTERFACE)
add_library(texmod::shim ALIAS texmod-shim)
set_target_properties(texmod-shim PROPERTIES EXPORT_NAME shim)
target_include_directories(texmod-shim INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/texmod)
write_basic_package_version_file(texmodConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY texmod TYPE INCLUDE)
install(TARGETS texmod-shim EXPORT texmod)
install(EXPORT texmod FILE texmodConfig.cmake NAMESPACE texmod:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/texmodConfigVersion.cmake DESTINATION ${package_folder})
