find_package(GTest REQUIRED)
include(GoogleTest)

# evaclab_test(NAME [FOLDERS folder...] USES target... [LABEL label])
# Tests labelled `concurrent` also run under the sanitizers.
function(evaclab_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL" "FOLDERS;USES")
  if(NOT test_FOLDERS)
    set(test_FOLDERS .)
  endif()
  if(NOT test_LABEL)
    set(test_LABEL plain)
  endif()
  add_executable(${name})
  evaclab_add_folders(${name} ${test_FOLDERS})
  target_link_libraries(${name} PRIVATE ${test_USES} GTest::gmock GTest::gtest_main)
  # Optimising assertions takes longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${test_LABEL} TIMEOUT 300)
  if(test_LABEL STREQUAL concurrent)
    add_dependencies(concurrent_tests ${name})
  endif()
endfunction()

add_custom_target(concurrent_tests)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
