"""What lies beyond the device libraries, for tests and benchmarks. Not part of the package."""
