evaclab_layer(evaclab_policies FOLDERS . evacuation jdk tenuring trigger USES evaclab_contract)
