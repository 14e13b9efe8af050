# The heap, the workloads and the driver are compiled once for each platform. Sanitizers cannot
# follow fibers, so their builds leave the simulator out.
set(EVACLAB_PLATFORMS real)
if(NOT EVACLAB_SANITIZER AND EXISTS ${PROJECT_SOURCE_DIR}/heap/platform/simulated)
  list(APPEND EVACLAB_PLATFORMS simulated)
endif()

# Adds the sources of each folder to a target as one translation unit, so that library headers are
# parsed once a folder. File-local names must therefore differ within a folder.
function(evaclab_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    file(REAL_PATH ${folder} path)
    file(RELATIVE_PATH group ${PROJECT_SOURCE_DIR} ${path})
    string(MAKE_C_IDENTIFIER ${group} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# evaclab_layer(NAME FOLDERS folder... USES target...)
function(evaclab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;USES")
  add_library(${name} STATIC)
  evaclab_add_folders(${name} ${layer_FOLDERS})
  target_link_libraries(${name} PUBLIC ${layer_USES})
endfunction()
