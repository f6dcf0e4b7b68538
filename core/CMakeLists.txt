include(../cmake/catalog.cmake)
opref_generate_catalog(${CMAKE_CURRENT_BINARY_DIR}/catalog_entries.cpp)

opref_library(ops src/types src/ops)
target_sources(opref_ops PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catalog_entries.cpp)
target_link_libraries(opref_ops PUBLIC opref::reference)

include(../cmake/judge_rules.cmake)
opref_generate_rule_tables(${CMAKE_CURRENT_BINARY_DIR}/rule_tables.cpp)

opref_library(core src/graph src/ir src/runtime src/judge src/judge/rules src/codegen)
target_sources(opref_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rule_tables.cpp)
find_package(pugixml REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
target_link_libraries(opref_core PUBLIC opref::ops
  PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# This code is bookkeeping, where -O3 buys nothing but build time.
foreach(target opref_ops opref_core)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
