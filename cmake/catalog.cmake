# Writes the C++ catalog from the front matter of docs/ops/<category>/<Name>_<version>.md. CMake
# does this itself, so that the C++ libraries build without Python.
function(opref_generate_catalog output)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/ops/*/*.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
  foreach(page IN LISTS pages)
    file(READ ${page} text LIMIT 400)
    if(NOT text MATCHES "class: (v[0-9]+)::([A-Za-z0-9]+)\nir_type: ([A-Za-z0-9]+)\nopsets: ([-0-9, ]+)\n")
      message(FATAL_ERROR "${page} does not begin with class, ir_type and opsets")
    endif()
    set(version ${CMAKE_MATCH_1})
    set(struct ${CMAKE_MATCH_2})
    set(ir_type ${CMAKE_MATCH_3})
    string(REGEX MATCHALL "[-0-9]+" ranges ${CMAKE_MATCH_4})
    set(opsets "")
    foreach(range IN LISTS ranges)
      string(REPLACE "-" ";" ends ${range})
      list(GET ends 0 first)
      list(GET ends -1 last)
      foreach(opset RANGE ${first} ${last})
        string(APPEND opsets "${opset}, ")
      endforeach()
    endforeach()
    string(REGEX MATCH "([^/]+)/([^/]+)_([0-9]+)\\.md$" _ ${page})
    string(APPEND declarations "namespace ${version} { struct ${struct}; }\n")
    string(APPEND entries "      {\"${CMAKE_MATCH_2}-${CMAKE_MATCH_3}\", \"${CMAKE_MATCH_1}\", "
           "\"${version}::${struct}\", \"${ir_type}\", {${opsets}}, op_class<${version}::${struct}>},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
// Generated from docs/ops by cmake/catalog.cmake.
#include "opref/ops/catalog.h"

namespace opref {

@declarations@
std::span<const CatalogEntry> catalog() {
  static const std::vector<CatalogEntry> entries{
@entries@  };
  return entries;
}

}  // namespace opref
]])
endfunction()
