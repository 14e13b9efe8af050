# Most of these tests are simulated, so that they give the same answer on a busy machine.
if(NOT simulated IN_LIST EVACLAB_PLATFORMS)
  return()
endif()

evaclab_add_plugin(scripted plugin/scripted.cpp)
evaclab_test(experiments_test USES evaclab_test_support fmt::fmt evaclab_program)
target_compile_definitions(experiments_test PRIVATE SCRIPTED_PLUGIN="$<TARGET_FILE:scripted>")
add_dependencies(experiments_test scripted evaclab-sabotaged)
