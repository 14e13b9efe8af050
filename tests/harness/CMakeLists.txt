evaclab_test(harness_tests FOLDERS support model config engines/in_process
             USES evaclab_program evaclab_test_support)
foreach(folder statistics reports engines experiments cli)
  add_subdirectory(${folder})
endforeach()
