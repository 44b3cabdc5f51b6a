salvo_test(flappy flappy_game)
