if(simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_test(simulated_platform_tests FOLDERS platform USES evaclab_platform_simulated)
endif()
