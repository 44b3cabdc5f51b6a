salvo_game(horde)
