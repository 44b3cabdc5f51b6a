salvo_stock_game(shooter)
