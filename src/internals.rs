//! Ways in for this package's own benchmarks and fuzz targets. They may change in any release.
