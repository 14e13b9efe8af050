if(EVACLAB_SANITIZER)
  return()
endif()

evaclab_add_plugin(throwing plugin/throwing.cpp)
target_compile_options(throwing_settings INTERFACE -O0)
evaclab_test(input_tests USES evaclab_test_support)
target_compile_definitions(input_tests PRIVATE THROWING_PLUGIN="$<TARGET_FILE:throwing>")
add_dependencies(input_tests throwing)
