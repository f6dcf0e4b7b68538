# Defines opref::<name> from all sources in the given folders of the calling directory.
function(opref_library name)
  add_library(opref_${name} STATIC)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(opref_${name} PRIVATE ${sources})
  endforeach()
  add_library(opref::${name} ALIAS opref_${name})
  set_target_properties(opref_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(opref_${name} PUBLIC cxx_std_20)
  target_include_directories(opref_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
