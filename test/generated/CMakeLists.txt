foreach(route auto slot)
  add_test(NAME generated.${route}
           COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/quick.py ${CMAKE_CURRENT_BINARY_DIR}/${route}
                   --tool $<TARGET_FILE:tex-modernize> --nvcc ${TEXMOD_NVCC} --route ${route})
endforeach()
add_test(NAME generated.edits COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/edits_test.py)
