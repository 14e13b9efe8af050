find_package(rapidcheck REQUIRED)

evaclab_test(policy_tests USES evaclab_policies rapidcheck)
