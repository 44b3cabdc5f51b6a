salvo_add_subdirectories()
