//! A report as plain text.

use super::{BOLD, Body, Report, Section};
use crate::notation::Request;

impl Report {
    /// `command` spells a request the way that the reader would type it.
    pub fn to_text(&self, command: impl Fn(&Request) -> String) -> String {
        let mut blocks = vec![[vec![self.headline.clone()], self.lines.clone()].concat()];
        blocks.extend(self.sections.iter().map(|section| section.to_lines(&command)));
        let closing = [self.footer_line(), self.question.as_ref().map(&command)];
        blocks.push(closing.into_iter().flatten().collect());
        let blocks = blocks.iter().filter(|block| !block.is_empty());
        blocks.map(|block| block.join("\n")).collect::<Vec<_>>().join("\n\n").replace(BOLD, "")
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
                        .map_or(example.command.clone(), |request| command(&request));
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
