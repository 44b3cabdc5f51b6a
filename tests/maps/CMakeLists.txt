salvo_test(maps)
