"""The benchmarks. See docs/contributing/measurements.md."""
