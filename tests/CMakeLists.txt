find_package(GTest REQUIRED)

add_library(oracles STATIC exhaustive/checker.cpp exhaustive/oracles.cpp)
target_link_libraries(oracles PUBLIC opref::core PkgConfig::OPREF_MPFR)
target_include_directories(oracles PUBLIC .)

add_executable(exhaustive_tests exhaustive/main.cpp)
target_link_libraries(exhaustive_tests PRIVATE oracles)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE oracles GTest::gtest_main)
target_include_directories(unit_tests PRIVATE ${PROJECT_SOURCE_DIR}/reference)

add_executable(conformance_tests conformance/vectors_test.cpp)
target_link_libraries(conformance_tests PRIVATE opref::core GTest::gtest)

set(levels baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND levels x86-64-v3 x86-64-v4)
endif()

foreach(program unit conformance)
  target_compile_options(${program}_tests PRIVATE -O1)
  foreach(level IN LISTS levels)
    add_test(NAME ${program}-${level} COMMAND ${program}_tests --gtest_brief=1)
    set_tests_properties(${program}-${level} PROPERTIES
      ENVIRONMENT "OPREF_ISA=${level};OPREF_VECTORS=${PROJECT_SOURCE_DIR}/build/vectors"
      SKIP_REGULAR_EXPRESSION "OPREF_ISA is \"${level}\", but this CPU runs")
  endforeach()
endforeach()

# Built here so that they are linted; a Python test builds them against the installed package.
add_executable(cpp_example ../examples/cpp/main.cpp)
target_link_libraries(cpp_example PRIVATE opref::core)
add_executable(stateless_example ../examples/cpp/stateless.cpp)
target_link_libraries(stateless_example PRIVATE opref::ops)
add_executable(gtest_example ../examples/cpp/backend_test.cpp)
target_link_libraries(gtest_example PRIVATE opref::core GTest::gtest)
