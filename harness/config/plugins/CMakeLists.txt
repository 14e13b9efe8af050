foreach(platform IN LISTS EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_plugins_${platform} FOLDERS .
                USES evaclab_api_${platform} evaclab_heap_${platform} evaclab_policies
                     ${CMAKE_DL_LIBS})
  # A plugin finds the heap's slow paths in the program that loads it.
  target_link_options(evaclab_plugins_${platform} INTERFACE LINKER:--export-dynamic)
endforeach()
