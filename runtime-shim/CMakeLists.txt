add_library(texmod-shim INTERFACE)
add_library(texmod::shim ALIAS texmod-shim)
set_target_properties(texmod-shim PROPERTIES EXPORT_NAME shim)
target_include_directories(texmod-shim INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
