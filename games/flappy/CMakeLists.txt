add_library(flappy_rules STATIC rules.cpp)
target_include_directories(flappy_rules PUBLIC ..)
target_link_libraries(flappy_rules PUBLIC salvo::sim)
salvo_strict(flappy_rules)

add_library(flappy_game STATIC picture.cpp)
target_link_libraries(flappy_game PUBLIC flappy_rules salvo::salvo)
salvo_strict(flappy_game)
salvo_assets(flappy assets)
