cmake_minimum_required(VERSION 3.25)
project(sim_only CXX)

find_package(salvo REQUIRED COMPONENTS sim)
add_executable(sim_only main.cpp)
target_link_libraries(sim_only PRIVATE salvo::sim)
