salvo_test(world)
