//! SIMD kernels and small numerical tools, written once for every target.
