opref_library(reference)
opref_add_kernels(opref_reference ${CMAKE_CURRENT_SOURCE_DIR})
