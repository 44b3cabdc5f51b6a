salvo_stock_game(snake)
