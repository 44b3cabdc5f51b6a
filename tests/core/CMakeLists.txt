salvo_test(core)
target_compile_definitions(test-core PRIVATE SALVO_SOURCE="${PROJECT_SOURCE_DIR}")

# Each public header compiles when it is the only one included.
if(NOT CMAKE_CROSSCOMPILING)
  set(include_folder ${PROJECT_SOURCE_DIR}/framework/include)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_folder} ${include_folder}/*.hpp)
  list(REMOVE_ITEM headers salvo/overlay/imgui.hpp)  # it needs salvo::salvo; the toy includes it first
  add_library(headers-alone OBJECT EXCLUDE_FROM_ALL)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(headers-alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
  endforeach()
  set_target_properties(headers-alone PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_link_libraries(headers-alone PRIVATE salvo::sim)
  add_test(NAME core.EachPublicHeaderCompilesAlone
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target headers-alone)
  set_tests_properties(core.EachPublicHeaderCompilesAlone PROPERTIES RESOURCE_LOCK build_folder)
endif()
