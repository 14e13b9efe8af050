evaclab_test(mutators_test FOLDERS in_process USES evaclab_mutators_real evaclab_policies
             LABEL concurrent)
