salvo_test(saves salvo_games salvo::salvo)
add_dependencies(test-saves salvo toy live-toy-1 live-toy-2)
target_compile_definitions(test-saves PRIVATE SALVO_SAVES="${CMAKE_CURRENT_SOURCE_DIR}" SALVO_PROGRAM="$<TARGET_FILE:salvo>"
  TOY_PROGRAM="$<TARGET_FILE:toy>" FIRST_BUILD="$<TARGET_FILE:live-toy-1>" SECOND_BUILD="$<TARGET_FILE:live-toy-2>")
