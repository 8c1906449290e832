//! The parts of a report.

use super::{Chart, Table, Unused};
use crate::notation::Request;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Report {
    /// The answer itself.
    pub headline: String,
    /// How the input was read.
    pub reading: Vec<String>,
    /// The few figures that come next in weight.
    pub lines: Vec<String>,
    pub sections: Vec<Section>,
    pub unused: Vec<Unused>,
    pub chart: Option<Chart>,
    /// The edition, and each assumption that moved the number.
    pub assumptions: Vec<String>,
    /// The question in its canonical form.
    pub question: Option<Request>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Section {
    pub title: String,
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Body {
    Lines(Vec<String>),
    /// Short lines that may stand beside the next section's.
    Column(Vec<String>),
    Table(Table),
    Examples(Vec<Example>),
}

/// A command to copy. A test runs every one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Example {
    pub purpose: &'static str,
    /// As a slash command: `/activate rolls:6+ 7+ 8+`.
    pub command: &'static str,
}

impl Report {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    /// The report's chart or, failing that, a heat map of a table that is too wide for a phone.
    pub fn picture(&self) -> Option<Chart> {
        self.chart.clone().or_else(|| {
            self.sections.iter().find_map(|section| match &section.body {
                Body::Table(table) if table.is_heat_map() => {
                    Some(Chart::heat_map(&section.title, table))
                }
                _ => None,
            })
        })
    }
}

impl Section {
    pub fn lines(
        title: impl Into<String>,
        lines: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self { title: title.into(), body: Body::Lines(lines.into_iter().map(Into::into).collect()) }
    }

    pub fn column(
        title: impl Into<String>,
        lines: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            title: title.into(),
            body: Body::Column(lines.into_iter().map(Into::into).collect()),
        }
    }

    pub fn table(title: impl Into<String>, table: Table) -> Self {
        Self { title: title.into(), body: Body::Table(table) }
    }

    pub fn examples(examples: &[Example]) -> Self {
        Self { title: "Examples".to_owned(), body: Body::Examples(examples.to_vec()) }
    }
}
