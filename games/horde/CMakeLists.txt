salvo_stock_game(horde)
