use std::fmt;
use std::sync::Arc;

use crate::notation::quoted;

/// Where a row is. It is written to follow the word "row": "4", or "4 of `Orcs`".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::saved) struct Place {
    /// The sheet's name, in a workbook.
    pub tab: Option<Arc<str>>,
    /// As a spreadsheet numbers it: empty rows count, and a cell of several lines does not.
    pub number: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.number)?;
        self.tab.as_ref().map_or(Ok(()), |tab| write!(formatter, " of {}", quoted(tab)))
    }
}
