salvo_test(draw salvo::salvo)
