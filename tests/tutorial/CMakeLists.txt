# The starter's project as the tutorial leaves it: with the tutorial's program and its line for assets. It brings the
# starter's own tests, as tutorial.plays and tutorial.replays.
set(page ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
set(starter ${PROJECT_SOURCE_DIR}/games/starter/CMakeLists.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${starter})

file(READ ${page} text)
foreach(language cpp cmake)
  string(REGEX MATCH "```${language}\n(.*)" block "${text}")
  string(FIND "${CMAKE_MATCH_1}" "```" end)
  string(SUBSTRING "${CMAKE_MATCH_1}" 0 ${end} ${language}_block)
endforeach()
file(READ ${starter} lists)
string(REPLACE starter tutorial lists "${lists}")

set(copy ${CMAKE_CURRENT_BINARY_DIR}/mygame)
file(CONFIGURE OUTPUT ${copy}/tutorial.cpp CONTENT "@cpp_block@" @ONLY)
file(CONFIGURE OUTPUT ${copy}/CMakeLists.txt CONTENT "@lists@@cmake_block@" @ONLY)
file(MAKE_DIRECTORY ${copy}/assets)
add_subdirectory(${copy} ${copy}/build)
set_target_properties(tutorial PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${copy}/build EXPORT_COMPILE_COMMANDS OFF)

salvo_test(tutorial)
add_dependencies(test-tutorial tutorial)
target_compile_definitions(test-tutorial PRIVATE TUTORIAL_PROGRAM="$<TARGET_FILE:tutorial>")
