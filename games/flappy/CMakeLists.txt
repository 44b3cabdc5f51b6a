salvo_stock_game(flappy)
