# What plugins compile against, in this tree and once installed: evaclab::api_real and
# evaclab::api_simulated. They link nothing, since the program that loads a plugin has the code.
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/package/add_plugin.cmake)

set(EVACLAB_STAGED_HEADERS ${PROJECT_BINARY_DIR}/plugin_api/headers)
set(EVACLAB_DIGEST_HEADER ${PROJECT_BINARY_DIR}/plugin_api/digest/evaclab_header_digest.hpp)

# Where a loop happens to fall in a cache line changes its speed by a few percent. With this, a
# workload's loops fall alike in the program and in a plugin.
set(EVACLAB_WORKLOAD_OPTIONS -falign-functions=64)

block()
  set(script ${CMAKE_CURRENT_LIST_DIR}/package/stage_headers.cmake)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS heap/*.hpp mutators/*.hpp policies/*.hpp)
  add_custom_command(OUTPUT ${EVACLAB_DIGEST_HEADER}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DSTAGE=${EVACLAB_STAGED_HEADERS}
            -DDIGEST_HEADER=${EVACLAB_DIGEST_HEADER} -DVERSION=${PROJECT_VERSION} -P ${script}
    DEPENDS ${headers} ${script}
    COMMENT "Digesting the plugin headers"
    VERBATIM)
  add_custom_target(evaclab_plugin_headers DEPENDS ${EVACLAB_DIGEST_HEADER})

  cmake_path(GET EVACLAB_DIGEST_HEADER PARENT_PATH digest_folder)
  foreach(platform IN LISTS EVACLAB_PLATFORMS)
    set(api evaclab_api_${platform})
    add_library(${api} INTERFACE)
    add_library(evaclab::api_${platform} ALIAS ${api})
    add_dependencies(${api} evaclab_plugin_headers)
    set_target_properties(${api} PROPERTIES EXPORT_NAME api_${platform})
    target_compile_features(${api} INTERFACE cxx_std_20)
    target_include_directories(${api} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${digest_folder}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/evaclab>)
    target_compile_options(${api} INTERFACE ${EVACLAB_WORKLOAD_OPTIONS})
    if(platform STREQUAL simulated)
      target_compile_definitions(${api} INTERFACE EVACLAB_SIMULATED)
    endif()
    if(EVACLAB_CHECKED)
      target_compile_definitions(${api} INTERFACE EVACLAB_CHECKED)
    endif()
  endforeach()
endblock()
