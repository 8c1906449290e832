//! Keeps a spreadsheet from running a cell, by the apostrophe that marks text.
//!
//! Where lists are written with semicolons, a spreadsheet starts a new cell at each one. So each
//! part of a cell is guarded.

const STARTS: [char; 10] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r'];

/// Apostrophes that were there before are passed over, so that guarding can be undone exactly.
fn is_live(part: &str) -> bool {
    part.trim_start_matches('\'').starts_with(STARTS)
}

pub(in crate::saved) fn disarm(cell: &str) -> String {
    let guard = |part| [if is_live(part) { "'" } else { "" }, part];
    cell.split_inclusive(';').flat_map(guard).collect()
}

pub(super) fn restore(cell: &str) -> String {
    let parts = cell.split_inclusive(';');
    parts.map(|part| part.strip_prefix('\'').filter(|rest| is_live(rest)).unwrap_or(part)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_run_is_guarded_and_it_comes_back() {
        for (cell, guarded) in [
            ("=1+1", "'=1+1"),
            ("+1 defense", "'+1 defense"),
            ("a;@SUM(1);b", "a;'@SUM(1);b"),
            ("'-1", "''-1"),
            ("'Tis F4; F5 + F6", "'Tis F4; F5 + F6"),
        ] {
            assert_eq!(disarm(cell), guarded);
            assert_eq!(restore(guarded), cell);
        }
    }
}
