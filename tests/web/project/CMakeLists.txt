# An outside project with what a browser does differently: see sampler.cpp.
cmake_minimum_required(VERSION 3.25)
project(sampler CXX)
if(NOT TARGET salvo::salvo)
  find_package(salvo REQUIRED)
endif()
add_executable(sampler sampler.cpp)
target_link_libraries(sampler PRIVATE salvo::salvo)
salvo_assets(sampler assets)
