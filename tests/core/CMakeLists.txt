salvo_test(core)
target_compile_definitions(test-core PRIVATE SALVO_SOURCE="${PROJECT_SOURCE_DIR}")
