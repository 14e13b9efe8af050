evaclab_layer(evaclab_contract FOLDERS base contract USES fmt::fmt)
target_include_directories(evaclab_contract PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

add_subdirectory(platform)

set(mechanism object space threads phases verify cycle api)
foreach(platform IN LISTS EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_heap_${platform} FOLDERS ${mechanism} USES evaclab_platform_${platform})
endforeach()

if(EVACLAB_TESTS AND simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_heap_sabotaged FOLDERS ${mechanism} USES evaclab_platform_simulated)
  target_compile_definitions(evaclab_heap_sabotaged PRIVATE EVACLAB_SABOTAGE)
endif()
