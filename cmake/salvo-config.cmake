# find_package(salvo) gives salvo::salvo, salvo::game, salvo::sim and salvo_assets().
# find_package(salvo COMPONENTS sim) gives only salvo::sim, and needs no display, OpenGL or sound libraries.
set(SALVO_SIM_ONLY OFF)
if(salvo_FIND_COMPONENTS STREQUAL sim)
  set(SALVO_SIM_ONLY ON)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/sim.cmake)
if(NOT SALVO_SIM_ONLY)
  include(${CMAKE_CURRENT_LIST_DIR}/salvo.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/salvo_assets.cmake)
endif()
