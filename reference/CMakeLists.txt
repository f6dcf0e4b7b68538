opref_library(reference src)
target_link_libraries(opref_reference
  PUBLIC fmt::fmt
  PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> PkgConfig::OPREF_MPFR PkgConfig::OPREF_SLEEF
          Threads::Threads)

file(GLOB simd_sources CONFIGURE_DEPENDS simd/*.cpp simd/formulas/*.cpp)

# Builds simd/ for one instruction set. Eigen picks its instructions at compile time, so each level
# gets a copy under a name of its own. Inlining must happen, so it is optimised in every build type.
function(opref_simd_level level)
  set(target opref_simd_${level})
  add_library(${target} OBJECT ${simd_sources})
  target_include_directories(${target} PRIVATE include .)
  target_link_libraries(${target} PRIVATE Eigen3::Eigen hwy::hwy PkgConfig::OPREF_SLEEF)
  target_compile_definitions(${target} PRIVATE
    OPREF_LEVEL=${level} Eigen=Eigen_${level} NDEBUG HWY_DISABLE_PCLMUL_AES)
  target_compile_options(${target} PRIVATE -O3 -fno-trapping-math ${ARGN}
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized -Wno-ignored-attributes>)
  target_sources(opref_reference PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

opref_simd_level(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  opref_simd_level(x86_64_v3 -march=x86-64-v3 -DOPREF_HWY_TARGET=HWY_AVX2)
  opref_simd_level(x86_64_v4 -march=x86-64-v4 -mprefer-vector-width=512 -DOPREF_HWY_TARGET=HWY_AVX3)
endif()
