salvo_test(core)
