# How the kernels are built, here and in the folder of a generated model.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A fused multiply-add that the source does not ask for would break the error-free sums. Tensors
# are moved as integers of their size and read as floats, so types must be free to alias.
add_compile_options(-ffp-contract=off -fno-strict-aliasing -fno-math-errno
                    -fno-semantic-interposition -Wall -Wextra -Wno-missing-field-initializers)

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)

# Builds simd/ for one instruction set. Eigen picks its instructions at compile time, so each level
# gets a copy under a name of its own. Inlining must happen, so it is optimised in every build type.
function(opref_add_simd_level library folder level)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/simd/*.cpp)
  set(target ${library}_${level})
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PRIVATE ${folder}/include ${folder})
  target_link_libraries(${target} PRIVATE Eigen3::Eigen hwy::hwy fmt::fmt PkgConfig::OPREF_SLEEF)
  target_compile_definitions(${target} PRIVATE
    OPREF_LEVEL=${level} Eigen=Eigen_${level} NDEBUG HWY_DISABLE_PCLMUL_AES)
  target_compile_options(${target} PRIVATE -O3 -fno-trapping-math ${ARGN}
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized -Wno-ignored-attributes>)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# Adds the kernels in `folder`, which is laid out like reference/, to a library.
function(opref_add_kernels library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/src/*.cpp)
  target_sources(${library} PRIVATE ${sources})
  target_include_directories(${library} PRIVATE ${folder})
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_link_libraries(${library}
    PUBLIC fmt::fmt
    PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> PkgConfig::OPREF_MPFR PkgConfig::OPREF_SLEEF
            Threads::Threads)

  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # Highway 1.0 declares all of its NEON functions for this extension. The loops use none of its
    # instructions, so they run on CPUs without it.
    set(baseline_options -march=armv8-a+crypto)
  endif()
  opref_add_simd_level(${library} ${folder} baseline ${baseline_options})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    opref_add_simd_level(${library} ${folder} x86_64_v3
      -march=x86-64-v3 -DOPREF_HWY_TARGET=HWY_AVX2)
    opref_add_simd_level(${library} ${folder} x86_64_v4
      -march=x86-64-v4 -mprefer-vector-width=512 -DOPREF_HWY_TARGET=HWY_AVX3)
  endif()
endfunction()
