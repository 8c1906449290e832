//! Why a workbook is refused as a whole.

use crate::notation::Refusal;
use crate::saved::roster::kind;

const TRIM_IT: &str = "Copy the roster into a new workbook, or save it as CSV (UTF-8).";

/// The cause is dropped: a library's words would mean nothing to a player, and may quote the file.
pub(super) fn damaged<Cause>(_: Cause) -> Refusal {
    kind::not_read("a workbook or a zip archive that is damaged or cut short")
}

/// `excess` follows "The workbook".
pub(super) fn too_big(excess: &str) -> Refusal {
    Refusal::new(format!("The workbook {excess}.")).fix(TRIM_IT)
}
