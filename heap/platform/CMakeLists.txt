evaclab_layer(evaclab_platform_real FOLDERS . real USES evaclab_contract TBB::tbb Threads::Threads)

if(simulated IN_LIST EVACLAB_PLATFORMS)
  evaclab_layer(evaclab_platform_simulated FOLDERS . simulated USES evaclab_contract Boost::context)
  target_compile_definitions(evaclab_platform_simulated PUBLIC EVACLAB_SIMULATED)
endif()
