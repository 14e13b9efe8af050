evaclab_test(harness_tests FOLDERS support model config engines/in_process
             USES evaclab_program evaclab_test_support)
evaclab_test(gc_log_tests FOLDERS engines/gc_log USES evaclab_program evaclab_test_support)
foreach(folder statistics reports engines experiments cli)
  add_subdirectory(${folder})
endforeach()
