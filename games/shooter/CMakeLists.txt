salvo_game(shooter)
