salvo_test(shooter shooter_game)
