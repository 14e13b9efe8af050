find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(suite IN ITEMS checks package_lists)
  add_test(NAME ci.${suite} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
endforeach()
