//! A help topic, read from its page in `help/`.
//!
//! A page has a `#` title, a summary and `##` sections of list items. Under `## Examples`, each
//! item is a purpose and a command in a code span. `{{name}}` stands for text from a table.

use crate::report::{Body, Example, Facts, Rank, Section};

/// The topics with these names.
macro_rules! topics {
    ($($name:literal),*) => {
        &[$($crate::question::HelpTopic {
            name: $name,
            page: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/help/", $name, ".md")),
        }),*]
    };
}

pub(crate) use topics;

#[derive(Debug)]
pub(crate) struct HelpTopic {
    pub name: &'static str,
    pub page: &'static str,
}

impl HelpTopic {
    pub fn title(&self) -> &'static str {
        self.page.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// `list` gives the items that a marker stands for.
    pub fn read(&self, list: impl Fn(&str) -> Vec<String>) -> Facts {
        let mut pieces = self.page.split("{{");
        let start = pieces.next().unwrap_or_default().to_owned();
        let page = pieces.filter_map(|piece| piece.split_once("}}")).fold(start, |page, marked| {
            let (marker, rest) = marked;
            page + &list(marker).join("\n- ") + rest
        });
        let mut parts = page.split("\n## ");
        let summary = parts.next().unwrap_or_default().lines().skip(1).filter(|it| !it.is_empty());
        Facts::new(self.title()).findings(Rank::High, summary).sections(parts.map(section))
    }

    pub fn examples(&self) -> impl Iterator<Item = Example> {
        let examples = self.page.split_once("\n## Examples").unwrap_or_default().1;
        items(examples).filter_map(example)
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix("- "))
}

fn section(text: &str) -> Section {
    match text.lines().next().unwrap_or_default() {
        title @ "Examples" => Section {
            title: title.to_owned(),
            body: Body::Examples(items(text).filter_map(example).collect()),
        },
        title => Section::lines(title, items(text)),
    }
}

fn example(item: &str) -> Option<Example> {
    let (purpose, command) = item.strip_suffix('`')?.rsplit_once(" `")?;
    Some(Example { purpose: purpose.trim_end_matches(':').to_owned(), command: command.to_owned() })
}
