//! The parts of a report.

use super::{Chart, Table, Unused};
use crate::notation::Request;

/// It has two tiers. The answer must fit one phone screen, and the details hold the rest.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Report {
    /// What the player most likely meant to ask. It has no bold.
    pub headline: String,
    /// The two or three figures that come next in weight.
    pub lines: Vec<String>,
    /// What changes the meaning of the figures, such as a power that was not counted.
    pub warnings: Vec<String>,
    pub unused: Vec<Unused>,
    /// The body of a reply that is a list or a table. A question's answer has none.
    pub sections: Vec<Section>,
    pub chart: Option<Chart>,
    /// The edition and the chief assumptions, in a few words each.
    pub footer: Vec<String>,
    /// The question in its canonical form, which is how the answer shows its reading.
    pub question: Option<Request>,
    /// The title shows that a better way to play is worth asking about.
    pub offers_best_play: bool,

    /// The second tier: the other figures.
    pub details: Vec<Section>,
    /// The second tier: each assumption that moved the number and is not in the footer.
    pub assumptions: Vec<String>,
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

    /// All that stands between the headline and the sections.
    pub fn opening(&self) -> Vec<String> {
        let unused = Unused::line(&self.unused);
        let warnings =
            self.warnings.iter().cloned().chain(unused).map(|warning| format!("⚠ {warning}"));
        self.lines.iter().cloned().chain(warnings).collect()
    }

    pub fn footer_line(&self) -> Option<String> {
        (!self.footer.is_empty()).then(|| self.footer.join(" · "))
    }

    /// All of the second tier.
    pub fn detail_sections(&self) -> Vec<Section> {
        let assumed =
            (!self.assumptions.is_empty()).then(|| Section::lines("Assumed", &self.assumptions));
        self.details.iter().cloned().chain(assumed).collect()
    }

    /// The report's chart or, failing that, a heat map of a table that is too wide for a phone.
    #[cfg(feature = "terminal")]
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
