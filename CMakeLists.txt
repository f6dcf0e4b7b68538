cmake_minimum_required(VERSION 3.22)
project(opref VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "The OpenVINO operation set as a specification that runs")

option(OPREF_PYTHON "Build the Python extension" OFF)
option(OPREF_TESTS "Build the C++ tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A fused multiply-add that the source does not ask for would break the error-free sums. Tensors
# are moved as integers of their size and read as floats, so types must be free to alias.
add_compile_options(-ffp-contract=off -fno-strict-aliasing -fno-math-errno
                    -fno-semantic-interposition -Wall -Wextra -Wno-missing-field-initializers)

include(GNUInstallDirs)
include(cmake/library.cmake)
include(cmake/dependencies.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)

add_subdirectory(reference)
add_subdirectory(core)
if(OPREF_PYTHON)
  add_subdirectory(python)
endif()
if(OPREF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()
