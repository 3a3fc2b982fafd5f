file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu *.test)
foreach(test IN LISTS tests)
  add_test(NAME lit.${test} COMMAND ${Python3_EXECUTABLE} ${TEXMOD_LIT} -v --param build=${PROJECT_BINARY_DIR}
           --param llvm=${LLVM_TOOLS_BINARY_DIR} --param nvcc=${TEXMOD_NVCC}
           --param preload=${sanitizer_runtime} ${CMAKE_CURRENT_SOURCE_DIR}/${test})
  set_tests_properties(lit.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "UNSUPPORTED: ")
endforeach()
