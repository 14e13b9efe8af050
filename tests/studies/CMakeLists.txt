if(simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_test(study_tests USES evaclab_test_support)
endif()
