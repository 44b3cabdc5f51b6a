salvo_test(input salvo::game SDL2::SDL2)
