# evaclab_add_plugin(NAME SOURCE...)
#
# Builds NAME.so for real runs and NAME.sim.so for simulated ones; `--plugin NAME.so` serves both.
# Building the target NAME builds the two. Libraries and definitions that they need go on the
# interface target NAME_settings.
function(evaclab_add_plugin name)
  add_library(${name}_settings INTERFACE)
  _evaclab_add_plugin_build(${name} ${name} real .so ${ARGN})
  if(TARGET evaclab::api_simulated)
    _evaclab_add_plugin_build(${name} ${name}_simulated simulated .sim.so ${ARGN})
    add_dependencies(${name} ${name}_simulated)
  endif()
endfunction()

function(_evaclab_add_plugin_build name target platform suffix)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE evaclab::api_${platform} ${name}_settings)
  # Hidden symbols are called directly, and the program's own never replace them.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX ${suffix}
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # CMake's default is no optimisation, under which every measurement would mislead.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
endfunction()
