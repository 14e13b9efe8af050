file(GLOB scenarios CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/scenarios/*.toml)
evaclab_embed(built_in_scenario_files ${scenarios})

file(GLOB cost_tables CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/costs/*.toml)
evaclab_embed(built_in_cost_files ${cost_tables})
