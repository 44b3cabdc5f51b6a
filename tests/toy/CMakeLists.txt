# Programs made with salvo::run, for the tests that need one.
add_executable(toy main.cpp)
add_executable(market market.cpp)
foreach(program toy market)
  salvo_strict(${program})
  target_include_directories(${program} PRIVATE ..)
  target_link_libraries(${program} PRIVATE salvo::salvo)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()

add_test(NAME toy.FastMathIsRefused
  COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -E -ffast-math -o fast-math.ii
          "-I$<JOIN:$<TARGET_PROPERTY:toy,INCLUDE_DIRECTORIES>,;-I>" ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp
  COMMAND_EXPAND_LISTS)
set_tests_properties(toy.FastMathIsRefused PROPERTIES PASS_REGULAR_EXPRESSION "build a Salvo game without -ffast-math")

add_executable(toy-for-players for_players.cpp)
salvo_strict(toy-for-players)
target_include_directories(toy-for-players PRIVATE ..)
target_link_libraries(toy-for-players PRIVATE salvo::game)
set_target_properties(toy-for-players PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_test(NAME toy.AWrongTickGivesOneReadableError
  COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DWRONG_TICK
          "-I$<JOIN:$<TARGET_PROPERTY:toy,INCLUDE_DIRECTORIES>,;-I>" ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp
  COMMAND_EXPAND_LISTS)
set_tests_properties(toy.AWrongTickGivesOneReadableError PROPERTIES
  PASS_REGULAR_EXPRESSION "a game needs `void tick\\(salvo::Tick&, const Settings&\\)`"
  FAIL_REGULAR_EXPRESSION "error: .*error: ")

# One game before and after an edit of its code.
foreach(build 1 2)
  add_executable(live-toy-${build} live.cpp)
  salvo_strict(live-toy-${build})
  target_compile_definitions(live-toy-${build} PRIVATE BUILD=${build})
  target_compile_options(live-toy-${build} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(live-toy-${build} PRIVATE salvo::salvo)
  set_target_properties(live-toy-${build} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
