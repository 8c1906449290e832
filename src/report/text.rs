//! A report as plain text.

use super::{Body, Report, Section, Unused};
use crate::notation::Request;

impl Report {
    /// `command` spells a request the way that the reader would type it.
    pub fn to_text(&self, command: impl Fn(&Request) -> String) -> String {
        let opening = [&self.headline].into_iter().chain(&self.reading).chain(&self.lines);
        let mut blocks = vec![opening.cloned().collect::<Vec<_>>()];
        blocks.extend(self.sections.iter().map(|section| section.to_lines(&command)));
        let closing = [self.unused_line(), self.footer(), self.question.as_ref().map(&command)];
        blocks.push(closing.into_iter().flatten().collect());
        let blocks = blocks.iter().filter(|block| !block.is_empty());
        blocks.map(|block| block.join("\n")).collect::<Vec<_>>().join("\n\n")
    }

    pub fn unused_line(&self) -> Option<String> {
        (!self.unused.is_empty()).then(|| format!("Unused: {}", Unused::listed(&self.unused)))
    }

    pub fn footer(&self) -> Option<String> {
        (!self.assumptions.is_empty()).then(|| self.assumptions.join(" · "))
    }
}

impl Section {
    fn to_lines(&self, command: impl Fn(&Request) -> String) -> Vec<String> {
        let body = match &self.body {
            Body::Lines(lines) | Body::Column(lines) => lines.clone(),
            Body::Table(table) => table.lines(),
            Body::Examples(examples) => examples
                .iter()
                .flat_map(|example| {
                    let typed = example
                        .command
                        .parse()
                        .map_or(example.command.to_owned(), |request| command(&request));
                    let colon = if example.purpose.ends_with('?') { "" } else { ":" };
                    [format!("{}{colon}", example.purpose), format!("  {typed}")]
                })
                .collect(),
        };
        [self.title.clone()]
            .into_iter()
            .chain(body.iter().map(|line| format!("  {line}")))
            .collect()
    }
}
