salvo_test(map_pictures salvo_viewer)
add_dependencies(test-map_pictures salvo)
target_compile_definitions(test-map_pictures PRIVATE SALVO_PROGRAM="$<TARGET_FILE:salvo>")
