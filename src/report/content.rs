//! The parts of a report.

#[cfg(feature = "terminal")]
use super::Plot;
use super::fact::texts;
use super::{Chart, Fact, Table, Unused};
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
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Example {
    pub purpose: String,
    /// As a slash command: `/activate rolls:6+ 7+ 8+`.
    pub command: String,
}

impl Report {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    pub fn footer_line(&self) -> Option<String> {
        (!self.footer.is_empty()).then(|| self.footer.join(" · "))
    }

    /// The report's chart or, failing that, a heat map of a table that is too wide for a phone.
    #[cfg(feature = "terminal")]
    pub fn picture(&self) -> Option<Chart> {
        self.chart.clone().or_else(|| {
            self.sections.iter().find_map(|section| match &section.body {
                Body::Table(table) if table.is_heat_map() => {
                    Some(Chart::new(section.title.clone(), vec![Plot::HeatMap(table.clone())]))
                }
                _ => None,
            })
        })
    }
}

impl Section {
    pub fn lines(title: impl Into<String>, all: impl IntoIterator<Item = impl Into<Fact>>) -> Self {
        Self { title: title.into(), body: Body::Lines(texts(all).collect()) }
    }

    pub fn column(
        title: impl Into<String>,
        all: impl IntoIterator<Item = impl Into<Fact>>,
    ) -> Self {
        Self { title: title.into(), body: Body::Column(texts(all).collect()) }
    }

    pub fn table(title: impl Into<String>, table: Table) -> Self {
        Self { title: title.into(), body: Body::Table(table) }
    }
}
