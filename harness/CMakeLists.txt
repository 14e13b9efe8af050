include(embed.cmake)

# Everything but the driver and the plugin loader is compiled once, for both platforms.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(TRANSFORM folders REPLACE "/?[^/]+$" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders "" engines/driver config/plugins)
evaclab_layer(evaclab_harness FOLDERS ${folders}
              USES evaclab_contract evaclab_policies nlohmann_json::nlohmann_json cxxopts::cxxopts
                   PkgConfig::tomlplusplus pugixml::pugixml ZLIB::ZLIB Boost::headers Eigen3::Eigen
                   PkgConfig::xxhash Threads::Threads ${CMAKE_DL_LIBS})
file(RELATIVE_PATH twins_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/evaclab)
target_compile_definitions(evaclab_harness PRIVATE EVACLAB_VERSION="${PROJECT_VERSION}"
                                                   EVACLAB_TWINS_FROM_PROGRAM="${twins_folder}")
# None of this is on a measured path, and more optimisation doubles the time to compile it.
target_compile_options(evaclab_harness PRIVATE -O1)
# A GC log can be gigabytes, though.
set_source_files_properties(
  ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/evaclab_harness.dir/Unity/unity_harness_engines_gc_log_cxx.cxx
  PROPERTIES COMPILE_OPTIONS -O2)
if(NOT EVACLAB_SANITIZER)
  target_link_libraries(evaclab_harness PUBLIC PkgConfig::jemalloc)
endif()

include(config/embed.cmake)
include(reports/html/embed.cmake)

foreach(platform IN LISTS EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_driver_${platform} FOLDERS engines/driver USES evaclab_heap_${platform})
endforeach()

# All that a program needs beside its `main`. The objects are listed, rather than their archives,
# because the harness and the driver call each other, and plugins may call what nothing here does.
function(evaclab_add_program name platform heap)
  add_library(${name} INTERFACE)
  foreach(part evaclab_driver_${platform} evaclab_mutators_${platform} ${heap}
               evaclab_platform_${platform} evaclab_policies evaclab_contract)
    target_sources(${name} INTERFACE $<TARGET_OBJECTS:${part}>)
    add_dependencies(${name} ${part})
  endforeach()
  target_link_libraries(${name} INTERFACE evaclab_harness evaclab_plugins_${platform})
endfunction()

function(evaclab_add_executable name program)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${program})
endfunction()

evaclab_add_program(evaclab_program real evaclab_heap_real)
evaclab_add_executable(evaclab evaclab_program)

if(simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_add_program(evaclab_program_simulated simulated evaclab_heap_simulated)
  evaclab_add_executable(evaclab-sim evaclab_program_simulated)
  add_dependencies(evaclab evaclab-sim)
endif()

if(TARGET evaclab_heap_sabotaged)
  evaclab_add_program(evaclab_program_sabotaged simulated evaclab_heap_sabotaged)
  evaclab_add_executable(evaclab-sabotaged evaclab_program_sabotaged)
endif()
