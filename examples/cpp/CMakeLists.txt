cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

find_package(opref REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE opref::core)

add_executable(stateless stateless.cpp)
target_link_libraries(stateless PRIVATE opref::ops)

find_package(GTest REQUIRED)
add_executable(backend_test backend_test.cpp)
target_link_libraries(backend_test PRIVATE opref::core GTest::gtest)
