add_library(horde_rules STATIC autoplay.cpp enemies.cpp levels.cpp presets.cpp rules.cpp spells.cpp)
target_include_directories(horde_rules PUBLIC ..)
target_link_libraries(horde_rules PUBLIC salvo::sim)
salvo_strict(horde_rules)

add_library(horde_game STATIC picture.cpp)
target_link_libraries(horde_game PUBLIC horde_rules salvo::salvo)
salvo_strict(horde_game)
salvo_assets(horde assets)
