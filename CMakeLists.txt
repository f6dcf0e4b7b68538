cmake_minimum_required(VERSION 3.22)
project(opref VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "The OpenVINO operation set as a specification that runs")

option(OPREF_PYTHON "Build the Python extension" OFF)
option(OPREF_TESTS "Build the C++ tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/library.cmake)
include(cmake/kernels.cmake)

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
