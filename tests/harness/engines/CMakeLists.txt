# Many of these runs are simulated, or end in a signal that sanitizers take for themselves.
if(EVACLAB_SANITIZER)
  return()
endif()

evaclab_add_plugin(probe plugin/probe.cpp)
target_compile_options(probe_settings INTERFACE -O1)
evaclab_add_plugin(unruly plugin/unruly.cpp)
target_compile_options(unruly_settings INTERFACE -O1)

evaclab_test(engine_tests USES evaclab_test_support fmt::fmt)
target_compile_definitions(engine_tests PRIVATE PROBE_PLUGIN="$<TARGET_FILE:probe>"
                                             UNRULY_PLUGIN="$<TARGET_FILE:unruly>")
add_dependencies(engine_tests probe unruly)

add_subdirectory(jvm)
