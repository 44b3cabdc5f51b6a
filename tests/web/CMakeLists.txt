# The desktop's build of the project that the browser's checks compare with it.
add_subdirectory(project)
salvo_strict(sampler)
set_target_properties(sampler PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/project)
