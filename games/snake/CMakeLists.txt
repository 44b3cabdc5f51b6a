salvo_game(snake)
