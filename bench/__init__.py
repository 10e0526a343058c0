"""The benchmarks. See docs/measurements.md."""
