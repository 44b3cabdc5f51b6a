salvo_test(released salvo::salvo nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_property(TARGET test-released PROPERTY SOURCES stored_files_test.cpp) # and not the programs in the folders below
add_dependencies(test-released salvo)
target_compile_definitions(test-released PRIVATE
  SALVO_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}" SALVO_PROGRAM="$<TARGET_FILE:salvo>")
if(TARGET salvo_bench)
  target_link_libraries(test-released PRIVATE salvo_bench)
  target_compile_definitions(test-released PRIVATE SALVO_HAS_BENCHMARKS)
endif()

# The programs are built as a user's are, without our warning flags.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */programs/*.cpp)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "/programs/(.*)\\.cpp" "-\\1" name ${source})
  set(program released-${name})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE salvo::salvo)
  target_compile_options(${program} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME released.${name}.plays COMMAND ${program} --headless --seed 1 --ticks 600 --check-state
           --record ${name}.jsonl --screenshot ${name}.png)
  add_test(NAME released.${name}.replays COMMAND ${program} replay ${name}.jsonl --verify)
  set_tests_properties(released.${name}.plays PROPERTIES FIXTURES_SETUP ${program})
  set_tests_properties(released.${name}.replays PROPERTIES FIXTURES_REQUIRED ${program})
endforeach()
