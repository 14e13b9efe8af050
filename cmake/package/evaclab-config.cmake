include(${CMAKE_CURRENT_LIST_DIR}/evaclab-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_plugin.cmake)
