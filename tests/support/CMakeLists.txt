evaclab_layer(evaclab_test_support FOLDERS . USES evaclab_contract nlohmann_json::nlohmann_json)
target_compile_options(evaclab_test_support PRIVATE -O0)
target_compile_definitions(evaclab_test_support PRIVATE EVACLAB_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                                                        EVACLAB_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
if(TARGET evaclab)
  add_dependencies(evaclab_test_support evaclab)
endif()
