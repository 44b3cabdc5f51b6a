add_subdirectory(peers)
add_subdirectory(stress)
add_subdirectory(micro)
add_subdirectory(web)
