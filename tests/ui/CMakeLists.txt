salvo_test(ui salvo::sim)
