add_executable(salvo-prepare EXCLUDE_FROM_ALL prepare.cpp)
salvo_strict(salvo-prepare)
target_link_libraries(salvo-prepare PRIVATE salvo::game salvo_internals)

if(NOT SALVO_SHIP_PREFIX)
  return()
endif()

# Each stock game as a program of its own, for `./run ship`.
foreach(game shooter horde flappy snake)
  file(CONFIGURE OUTPUT ${game}.cpp CONTENT [[
#include <salvo/host/run.hpp>

#include "${game}/picture.hpp"

int main(int argc, char** argv) { return salvo::run(argc, argv, [] { return ${game}::playable(); }); }
]])
  add_executable(${game} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${game}.cpp)
  target_link_libraries(${game} PRIVATE ${game}_game salvo::salvo)
endforeach()
