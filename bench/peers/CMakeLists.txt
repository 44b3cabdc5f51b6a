include(${PROJECT_SOURCE_DIR}/third_party/peers.cmake)

add_custom_target(salvo-peers)

# Makes the module that salvo-bench loads for the renderer `name`, if all the libraries after `source` were found.
function(salvo_peer name source)
  foreach(library IN LISTS ARGN)
    if(SALVO_SHIP_PREFIX OR NOT TARGET ${library})
      return()
    endif()
  endforeach()
  add_library(peer-${name} MODULE ${source})
  salvo_strict(peer-${name})
  set_target_properties(peer-${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/salvo CXX_VISIBILITY_PRESET hidden)
  target_compile_features(peer-${name} PRIVATE cxx_std_20)
  target_compile_options(peer-${name} PRIVATE -fno-math-errno -ffp-contract=off)
  target_include_directories(peer-${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/framework/include ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/bench/stress)
  target_link_libraries(peer-${name} PRIVATE glm::glm ${ARGN})
  add_dependencies(salvo-peers peer-${name})
endfunction()

salvo_peer(sdl2 sdl2.cpp SDL2::SDL2)
salvo_peer(sdl3 sdl3.cpp SDL3::SDL3)
salvo_peer(sfml sfml.cpp sfml-graphics)
salvo_peer(entt-sfml entt_battle.cpp EnTT::EnTT sfml-graphics)

if(TARGET BulletML::BulletML)
  add_executable(salvo-bulletml-bench bulletml/main.cpp bulletml/libbulletml.cpp)
  salvo_strict(salvo-bulletml-bench)
  target_compile_definitions(salvo-bulletml-bench PRIVATE SALVO_OWN_PATTERNS="${CMAKE_CURRENT_SOURCE_DIR}/bulletml")
  target_link_libraries(salvo-bulletml-bench PRIVATE salvo::game salvo_internals BulletML::BulletML)
  add_dependencies(salvo-peers salvo-bulletml-bench)
endif()
