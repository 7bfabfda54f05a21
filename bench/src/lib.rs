//! Benchmarks and their baselines
