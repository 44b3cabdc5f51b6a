find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

salvo_sources(support_sources support)
add_library(salvo_test_support STATIC ${support_sources})
salvo_strict(salvo_test_support)
target_include_directories(salvo_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(salvo_test_support PUBLIC salvo::sim salvo_kernels GTest::gmock rapidcheck)
target_link_options(salvo_test_support PUBLIC LINKER:--wrap=_Znwm,--wrap=_ZnwmSt11align_val_t,--undefined=__wrap__Znwm)

# Makes the program test-NAME from the sources in the calling folder. The other arguments are libraries to link.
function(salvo_test name)
  salvo_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  add_executable(test-${name} ${sources})
  salvo_strict(test-${name})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Tests take longer to compile than to run.
  target_compile_options(test-${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(test-${name} PRIVATE ${ARGN} salvo_test_support GTest::gmock_main)
  gtest_discover_tests(test-${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

salvo_add_subdirectories()
