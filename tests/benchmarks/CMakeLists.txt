find_package(Java 17 REQUIRED COMPONENTS Development)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(UseJava)

set(CMAKE_JAVA_COMPILE_FLAGS -Xlint:all -Werror)
file(GLOB twins CONFIGURE_DEPENDS java/*.java)
add_jar(twins SOURCES ${twins} ENTRY_POINT Twin)

# These check that the comparison is a fair one, and time nothing.
add_test(NAME benchmarks.comparison
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/comparison_test.py)
add_test(NAME benchmarks.twins
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/twins_test.py
                 ${PROJECT_BINARY_DIR} ${Java_JAVA_EXECUTABLE})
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
  add_dependencies(benchmarks evaclab microbenchmarks rewind twins)
endif()
