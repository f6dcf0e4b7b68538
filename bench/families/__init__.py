"""The benchmark's rows. Each module has a function `benchmarks(random)` for a family of ops."""
