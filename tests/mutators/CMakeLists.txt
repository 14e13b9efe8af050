evaclab_test(mutators_test FOLDERS in_process USES evaclab_mutators_real evaclab_policies
             LABEL concurrent)
if(NOT EVACLAB_SANITIZER)
  evaclab_test(workloads_test FOLDERS program USES evaclab_test_support)
endif()
