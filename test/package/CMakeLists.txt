foreach(way archive deb git fetch)
  add_test(NAME package.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install-and-use ${way} ${PROJECT_SOURCE_DIR}
                                       ${PROJECT_BINARY_DIR} ${TEXMOD_NVCC} ${LLVM_VERSION_MAJOR})
  set_tests_properties(package.${way} PROPERTIES SKIP_RETURN_CODE ${skipped} RESOURCE_LOCK cpack)
endforeach()
set_tests_properties(package.git PROPERTIES PROCESSORS 2 TIMEOUT 3000)
