cmake_minimum_required(VERSION 3.25)
project(evaclab VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Stress harness for a concurrent generational collector")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(EVACLAB_TESTS "Build the tests" OFF)
option(EVACLAB_BENCHMARKS "Build the benchmarks" OFF)
option(EVACLAB_CHECKED "Catch every use of a Ptr that lived across a poll" OFF)
set(EVACLAB_SANITIZER "" CACHE STRING "Value for -fsanitize=")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

add_subdirectory(heap)
add_subdirectory(policies)
add_subdirectory(mutators)
add_subdirectory(harness)
if(EVACLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
