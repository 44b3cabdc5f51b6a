salvo_game(flappy)
