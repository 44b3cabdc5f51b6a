cmake_minimum_required(VERSION 3.25)
project(starter CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Uses the installed Salvo, or with -DSALVO_GIT=URL builds it from there.
if(SALVO_GIT)
  include(FetchContent)
  FetchContent_Declare(salvo GIT_REPOSITORY ${SALVO_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(salvo)
elseif(NOT TARGET salvo::salvo)
  find_package(salvo REQUIRED)
endif()

add_executable(starter starter.cpp)
target_link_libraries(starter PRIVATE salvo::salvo)

# Plays half a minute with no window, checks that `fields` lists the whole state, and that the replay plays alike.
enable_testing()
add_test(NAME starter.plays COMMAND starter --headless --autoplay --seed 1 --ticks 1800 --check-state --record test.replay)
add_test(NAME starter.replays COMMAND starter replay test.replay --verify)
set_tests_properties(starter.plays PROPERTIES FIXTURES_SETUP starter)
set_tests_properties(starter.replays PROPERTIES FIXTURES_REQUIRED starter)
