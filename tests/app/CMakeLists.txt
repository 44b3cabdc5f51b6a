salvo_test(app salvo_games)
add_dependencies(test-app salvo toy)
target_compile_definitions(test-app PRIVATE SALVO_PROGRAM="$<TARGET_FILE:salvo>" TOY_PROGRAM="$<TARGET_FILE:toy>")
