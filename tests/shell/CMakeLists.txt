salvo_test(shell salvo::salvo glfw)
target_compile_definitions(test-shell PRIVATE SALVO_GAMES="${PROJECT_SOURCE_DIR}/games")
# The tests stand in for the disk, the sound device, the keyboard's layout and the gamepads.
foreach(function fwrite fflush fsync fclose rename alcOpenDevice glfwGetKeyName glfwGetGamepadState)
  target_link_options(test-shell PRIVATE LINKER:--wrap=${function})
endforeach()
