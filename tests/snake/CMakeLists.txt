salvo_test(snake snake_game)
