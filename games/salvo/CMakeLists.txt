add_library(salvo_games STATIC games.cpp)
salvo_strict(salvo_games)
target_include_directories(salvo_games PUBLIC ..)
target_link_libraries(salvo_games PUBLIC shooter_game horde_game flappy_game snake_game)

add_executable(salvo main.cpp)
salvo_strict(salvo)
target_link_libraries(salvo PRIVATE salvo_games launcher salvo::salvo salvo_internals $<TARGET_NAME_IF_EXISTS:salvo_viewer>
  $<TARGET_NAME_IF_EXISTS:salvo_workbench>)
