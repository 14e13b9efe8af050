evaclab_layer(evaclab_policies FOLDERS . evacuation tenuring trigger USES evaclab_contract)
