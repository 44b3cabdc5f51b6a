add_library(shooter_rules STATIC autoplay.cpp boss.cpp enemies.cpp hero.cpp presets.cpp rules.cpp settings.cpp)
target_include_directories(shooter_rules PUBLIC ..)
target_link_libraries(shooter_rules PUBLIC salvo::sim)
salvo_strict(shooter_rules)

add_library(shooter_game STATIC picture.cpp)
target_link_libraries(shooter_game PUBLIC shooter_rules salvo::salvo)
salvo_strict(shooter_game)
salvo_assets(shooter assets)
