evaclab_test(shadow_thread_tests FOLDERS threads USES evaclab_test_support LABEL concurrent)

if(simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_test(simulated_platform_tests FOLDERS platform USES evaclab_platform_simulated)
  evaclab_test(simulation_tests FOLDERS program USES evaclab_test_support)
  add_dependencies(simulation_tests evaclab-sabotaged)
endif()
