//! Why a workbook is refused as a whole.

use crate::notation::Refusal;
use crate::saved::roster::layout::KINDS_READ;

const TRIM_IT: &str = "Copy the roster into a new workbook, or save it as CSV (UTF-8).";

/// The cause is dropped: a library's words would mean nothing to a player, and may quote the file.
pub(super) fn damaged<Cause>(_: Cause) -> Refusal {
    let problem = "The file is not UTF-8 text, and not an `.xlsx` workbook that opens. It may be in an older encoding or format, or damaged.";
    Refusal::new(problem).fix(KINDS_READ)
}

/// `excess` follows "The workbook".
pub(super) fn too_big(excess: &str) -> Refusal {
    Refusal::new(format!("The workbook {excess}.")).fix(TRIM_IT)
}
