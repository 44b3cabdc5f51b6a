salvo_test(patterns)
target_compile_definitions(test-patterns PRIVATE SALVO_MANUAL="${PROJECT_SOURCE_DIR}/docs/patterns.md"
  SALVO_PATTERN_FILES="${CMAKE_CURRENT_SOURCE_DIR}")
