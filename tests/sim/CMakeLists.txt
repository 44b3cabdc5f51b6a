salvo_test(sim)
