salvo_add_subdirectories()
salvo_strict(starter)
