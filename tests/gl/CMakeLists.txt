salvo_test(gl salvo::salvo salvo_glad)
