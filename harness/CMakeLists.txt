include(embed.cmake)

# Everything but the driver and the plugin loader is compiled once, for both platforms.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER folders EXCLUDE REGEX "\\.|^(driver|plugins)$")
evaclab_layer(evaclab_harness FOLDERS ${folders}
              USES evaclab_contract evaclab_policies nlohmann_json::nlohmann_json cxxopts::cxxopts
                   PkgConfig::tomlplusplus pugixml::pugixml ZLIB::ZLIB Boost::headers
                   Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(evaclab_harness PRIVATE EVACLAB_VERSION="${PROJECT_VERSION}")
# None of this is on a measured path, and more optimisation doubles the time to compile it.
target_compile_options(evaclab_harness PRIVATE -O1)
if(NOT EVACLAB_SANITIZER)
  target_link_libraries(evaclab_harness PUBLIC PkgConfig::jemalloc)
endif()

file(GLOB embeddings CONFIGURE_DEPENDS */embed.cmake)
foreach(embedding IN LISTS embeddings)
  include(${embedding})
endforeach()
