find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
# pybind11 comes from the Python environment: releases before 3 corrupt NumPy 2 arrays.
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_DIR
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(pybind11 3 CONFIG REQUIRED)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${bindings})
target_link_libraries(_core PRIVATE opref::core)
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-O1>)
# Other extensions in the process bring their own Eigen, pugixml and so on.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

# A developer's package is completed in place; a wheel's in a copy.
# It holds the pages, and the sources that generated code takes along.
set(sources LICENSE cmake core reference)
if(SKBUILD)
  set(root ${CMAKE_CURRENT_BINARY_DIR})
  file(COPY opref DESTINATION ${root} FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN *.jinja
       PATTERN *.css PATTERN *.cmake PATTERN sources EXCLUDE
       PATTERN pages EXCLUDE PATTERN _functions.py EXCLUDE)
  file(COPY ${PROJECT_SOURCE_DIR}/docs/ops/ DESTINATION ${root}/opref/pages)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  file(COPY ${sources} DESTINATION ${root}/opref/sources)
  install(DIRECTORY ${root}/opref DESTINATION . PATTERN __pycache__ EXCLUDE)
else()
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  file(CREATE_LINK ../../docs/ops ${root}/opref/pages SYMBOLIC)
  file(MAKE_DIRECTORY ${root}/opref/sources)
  foreach(source IN LISTS sources)
    file(CREATE_LINK ../../../${source} ${root}/opref/sources/${source} SYMBOLIC)
  endforeach()
endif()
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${root}/opref)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/ops/*/*.md)
add_custom_command(
  OUTPUT ${root}/opref/_functions.py
  COMMAND ${Python_EXECUTABLE} -m opref.spec.api
  COMMAND ${Python_EXECUTABLE} -m pybind11_stubgen opref._core -o . --exit-code
  DEPENDS _core ${pages} opref/spec/api.py
  WORKING_DIRECTORY ${root}
  COMMENT "Writing the op functions and type stubs")
add_custom_target(opref_python ALL DEPENDS ${root}/opref/_functions.py)
