//! Ways in for this package's own benchmarks and fuzz targets. They may change in any release.

/// Reads a file as `saved import` does, as far as the lines that it would check.
#[cfg(feature = "terminal")]
pub fn read_roster(bytes: &[u8]) {
    drop(crate::saved::Roster::read(bytes));
}
