set(script ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/wrapped.py)
foreach(subjects lit generated)
  add_test(NAME property.${subjects} COMMAND ${script} ${subjects} ${CMAKE_CURRENT_BINARY_DIR}/${subjects} -j 1
                                             --tool $<TARGET_FILE:tex-modernize>)
endforeach()
add_test(NAME property.rules COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/rules_test.py)
