add_executable(salvo-to-vorbis main.cpp)
salvo_strict(salvo-to-vorbis)
target_link_libraries(salvo-to-vorbis PRIVATE vorbisenc vorbis ogg salvo::game salvo_internals)
