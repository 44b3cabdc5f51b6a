salvo_test(host salvo_games salvo::salvo)
add_dependencies(test-host salvo toy)
target_compile_definitions(test-host PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}"
  SALVO_PROGRAM="$<TARGET_FILE:salvo>" TOY_PROGRAM="$<TARGET_FILE:toy>")

add_dependencies(test-host toy-for-players)
target_compile_definitions(test-host PRIVATE PLAYERS_TOY_PROGRAM="$<TARGET_FILE:toy-for-players>")

add_dependencies(test-host market)
target_compile_definitions(test-host PRIVATE MARKET_PROGRAM="$<TARGET_FILE:market>")
