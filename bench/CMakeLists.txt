add_subdirectory(peers)
add_subdirectory(stress)
if(NOT SALVO_SHIP_PREFIX) # Its baselines use target_clones, which Windows lacks.
  add_subdirectory(micro)
endif()
add_subdirectory(web)
