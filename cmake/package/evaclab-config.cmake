include(${CMAKE_CURRENT_LIST_DIR}/evaclab-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_plugin.cmake)

find_package(fmt QUIET)
if(fmt_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/evaclab-policy-targets.cmake)
endif()
