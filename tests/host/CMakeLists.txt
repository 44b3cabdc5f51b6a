salvo_test(host salvo_games salvo::salvo)
add_dependencies(test-host salvo toy)
target_compile_definitions(test-host PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}"
  SALVO_PROGRAM="$<TARGET_FILE:salvo>" TOY_PROGRAM="$<TARGET_FILE:toy>")
