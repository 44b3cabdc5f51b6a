salvo_test(horde horde_game)
