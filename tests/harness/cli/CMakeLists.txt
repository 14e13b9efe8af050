if(EVACLAB_SANITIZER)
  return()
endif()

evaclab_add_plugin(throwing plugin/throwing.cpp)
target_compile_options(throwing_settings INTERFACE -O0)
evaclab_test(cli_tests USES evaclab_test_support fmt::fmt)
target_compile_definitions(cli_tests PRIVATE THROWING_PLUGIN="$<TARGET_FILE:throwing>"
                                             PROBE_PLUGIN="$<TARGET_FILE:probe>")
add_dependencies(cli_tests throwing probe)
