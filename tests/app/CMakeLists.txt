salvo_test(app salvo_games)
target_include_directories(test-app PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
add_dependencies(test-app salvo toy)
target_compile_definitions(test-app PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}"
  SALVO_PROGRAM="$<TARGET_FILE:salvo>" TOY_PROGRAM="$<TARGET_FILE:toy>")
