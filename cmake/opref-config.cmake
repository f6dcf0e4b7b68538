include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
find_package(pugixml REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
