evaclab_add_plugin(sessions ${PROJECT_SOURCE_DIR}/mutators/example/sessions.cpp)
evaclab_add_plugin(cache_copy plugins/cache_copy.cpp ${PROJECT_SOURCE_DIR}/mutators/micro/cache.cpp)
evaclab_add_plugin(faulty plugins/faulty.cpp)
target_compile_options(faulty_settings INTERFACE -O0)
evaclab_add_plugin(stale plugins/stale.cpp)

evaclab_test(packaging_tests USES evaclab_test_support)
add_dependencies(packaging_tests sessions cache_copy faulty stale)
target_compile_definitions(packaging_tests PRIVATE PLUGIN_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME Plugins.TheAbiFollowsTheHeaders
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/header_digest_test.sh)
