salvo_test(text salvo::salvo)
