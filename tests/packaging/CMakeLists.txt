set(example ${PROJECT_SOURCE_DIR}/mutators/example)
evaclab_add_plugin(backlog ${example}/backlog.cpp)
evaclab_add_plugin(sessions ${example}/sessions.cpp ${example}/policies.cpp)
evaclab_add_plugin(cache_copy plugins/cache_copy.cpp ${PROJECT_SOURCE_DIR}/mutators/micro/cache.cpp)
evaclab_add_plugin(faulty plugins/faulty.cpp)
target_compile_options(faulty_settings INTERFACE -O0)
evaclab_add_plugin(stale plugins/stale.cpp)
foreach(policies erratic wayward)
  evaclab_add_plugin(${policies} plugins/${policies}.cpp)
  target_compile_options(${policies}_settings INTERFACE -O0)
endforeach()

evaclab_test(packaging_tests USES evaclab_test_support evaclab_contract)
add_dependencies(packaging_tests backlog sessions cache_copy faulty stale erratic wayward)
target_compile_definitions(packaging_tests PRIVATE PLUGIN_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME Plugins.TheAbiFollowsTheHeaders
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/header_digest_test.sh)

add_executable(example_policies_test ${example}/policies_test.cpp ${example}/policies.cpp)
target_link_libraries(example_policies_test PRIVATE evaclab_policies evaclab::api_real)
add_test(NAME PolicyPlugins.TheExamplesOwnTestPasses COMMAND example_policies_test)
