find_package(benchmark REQUIRED)
include(${PROJECT_SOURCE_DIR}/third_party/peers.cmake)

salvo_sources(sources .)
add_executable(salvo-microbench ${sources})
salvo_strict(salvo-microbench)
target_include_directories(salvo-microbench PRIVATE ..)
target_compile_options(salvo-microbench PRIVATE -fno-math-errno)  # as the framework has, for the baselines
target_link_libraries(salvo-microbench PRIVATE salvo::salvo salvo_bench benchmark::benchmark)

# The loading benchmark writes its files as the tests do.
target_sources(salvo-microbench PRIVATE
  ${PROJECT_SOURCE_DIR}/tests/assets/fixtures.cpp ${PROJECT_SOURCE_DIR}/tests/assets/aseprite_fixtures.cpp)
target_include_directories(salvo-microbench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(salvo-microbench PRIVATE GIF::GIF PkgConfig::images)

if(TARGET EnTT::EnTT)
  target_sources(salvo-microbench PRIVATE ../peers/entt_tick.cpp)
  target_link_libraries(salvo-microbench PRIVATE EnTT::EnTT)
  target_compile_definitions(salvo-microbench PRIVATE SALVO_HAS_ENTT)
endif()
