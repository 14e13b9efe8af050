cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(evaclab REQUIRED)
evaclab_add_plugin(backlog backlog.cpp)
evaclab_add_plugin(sessions sessions.cpp policies.cpp)

# This library is there if fmt's development package is.
if(TARGET evaclab::policies)
  add_executable(policies_test policies_test.cpp policies.cpp)
  target_link_libraries(policies_test PRIVATE evaclab::policies evaclab::api_real)
endif()
