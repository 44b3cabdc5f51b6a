# Makes FOLDER the asset folder of the game ID: a link in the build tree, so that edits show at once, and a copy when
# installed. Both are share/salvo/ID, which the game finds from its own program's place.
function(salvo_assets id folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/salvo)
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/salvo/${id} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION share/salvo/${id})
endfunction()
