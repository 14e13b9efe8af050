find_package(Python3 REQUIRED COMPONENTS Interpreter)

# These check that the comparison is a fair one, and time nothing.
add_test(NAME benchmarks.comparison
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/comparison_test.py)
add_test(NAME benchmarks.control
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/control_test.py
                 ${PROJECT_BINARY_DIR})
evaclab_add_plugin(rewind controls/rewind.cpp)

if(EVACLAB_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_executable(microbenchmarks)
  evaclab_add_folders(microbenchmarks micro)
  target_link_libraries(microbenchmarks PRIVATE evaclab_mutators_real evaclab_policies
                        benchmark::benchmark_main PkgConfig::jemalloc)
  # The linker would drop jemalloc, and the collector's queues would run on another allocator.
  target_link_options(microbenchmarks PRIVATE LINKER:--no-as-needed)
  set_target_properties(microbenchmarks PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  add_custom_target(benchmarks)
  add_dependencies(benchmarks evaclab microbenchmarks rewind)
endif()
