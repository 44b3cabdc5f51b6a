salvo_test(runtime)
