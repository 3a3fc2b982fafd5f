# conda-forge keeps the helpers of lit apart from LLVM's other programs.
find_path(TEXMOD_LIT_HELPERS FileCheck HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm
          NO_DEFAULT_PATH REQUIRED)
# conda-forge's compiler does not look in /usr/include, so nvcc is asked.
execute_process(COMMAND ${TEXMOD_NVCC} -E -x cu -include GL/gl.h /dev/null RESULT_VARIABLE lacks_opengl
                OUTPUT_QUIET ERROR_QUIET)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu *.test)
foreach(test IN LISTS tests)
  add_test(NAME lit.${test} COMMAND ${Python3_EXECUTABLE} ${TEXMOD_LIT} -v --param build=${PROJECT_BINARY_DIR}
           --param llvm=${LLVM_TOOLS_BINARY_DIR} --param nvcc=${TEXMOD_NVCC} --param include=${TEXMOD_CUDA_INCLUDE}
           --param helpers=${TEXMOD_LIT_HELPERS} --param lacks_opengl=${lacks_opengl}
           --param cuda=${TEXMOD_CUDA_MAJOR} --param preload=${sanitizer_runtime} ${CMAKE_CURRENT_SOURCE_DIR}/${test})
  set_tests_properties(lit.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "UNSUPPORTED: ")

  file(STRINGS ${test} migrations REGEX "RUN:.*%migrate")
  if(migrations)
    add_test(NAME input.${test} COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/test/support/valid_input.py
             ${CMAKE_CURRENT_SOURCE_DIR}/${test} ${CMAKE_CURRENT_BINARY_DIR}/inputs/${test} --nvcc11=${TEXMOD_NVCC11})
    set_tests_properties(input.${test} PROPERTIES SKIP_RETURN_CODE ${skipped} LABELS cuda11)
  endif()
endforeach()
