if(NOT SALVO_BUILD_PROGRAMS)
  return()
endif()

salvo_test(viewer salvo_viewer GIF::GIF PkgConfig::images)
target_sources(test-viewer PRIVATE ../assets/fixtures.cpp)
add_dependencies(test-viewer salvo)
target_compile_definitions(test-viewer PRIVATE SALVO_PROGRAM="$<TARGET_FILE:salvo>")
