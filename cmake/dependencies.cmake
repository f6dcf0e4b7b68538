# What the kernels link. The installed package includes this file too.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OPREF_MPFR REQUIRED QUIET IMPORTED_TARGET mpfr)
pkg_check_modules(OPREF_SLEEF REQUIRED QUIET IMPORTED_TARGET sleef)
