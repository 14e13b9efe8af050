# The example is a project of its own, built against the installed headers.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders example)

foreach(platform IN LISTS EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_mutators_${platform} FOLDERS . ${folders} USES evaclab_heap_${platform})
endforeach()
