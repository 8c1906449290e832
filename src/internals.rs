//! Ways in for this package's own benchmarks and fuzz targets. They may change in any release.

/// Reads a file as `saved import` does, as far as the lines that it would check.
#[cfg(feature = "terminal")]
pub fn read_roster(bytes: &[u8]) {
    drop(crate::saved::Roster::read(bytes));
}

/// Draws an answer's picture as a PNG, if it has one that can be drawn.
#[cfg(feature = "terminal")]
pub fn draw(answer: &crate::Answer) -> Option<Vec<u8>> {
    crate::chart::draw(&answer.report.picture()?).ok()
}
