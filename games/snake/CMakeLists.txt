add_library(snake_rules STATIC rules.cpp autoplay.cpp)
target_include_directories(snake_rules PUBLIC ..)
target_link_libraries(snake_rules PUBLIC salvo::sim)
salvo_strict(snake_rules)

add_library(snake_game STATIC picture.cpp)
target_link_libraries(snake_game PUBLIC snake_rules salvo::salvo)
salvo_strict(snake_game)
salvo_assets(snake assets)
