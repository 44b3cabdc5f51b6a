salvo_test(lasers)
