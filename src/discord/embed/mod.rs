//! Lays a report out as one embed, within Discord's limits.

mod markdown;

use markdown::escape;
use serenity::all::{CreateEmbed, CreateEmbedFooter, Embed};

use crate::notation::{Request, shorten};
use crate::report::{Body, Report, Section};

const TITLE: usize = 256;
const DESCRIPTION: usize = 4096;
const FIELDS: usize = 25;
const FIELD_VALUE: usize = 1024;
const WHOLE: usize = 6000;
/// Shorter than Discord allows, to leave room for the rest.
const FOOTER: usize = 1024;
/// A section that needs more fields than this is a long list, and reads better as a file.
const FIELDS_FOR_A_SECTION: usize = 3;

/// Discord wants every field to have a name.
const NO_NAME: &str = "\u{200b}";

/// The files that go with the embed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Enclosures {
    /// The report's picture is shown, so a table that it stands for need not be.
    pub has_picture: bool,
    /// What does not fit can be sent as a file.
    pub can_attach: bool,
}

#[derive(Debug)]
pub(super) struct Layout {
    title: String,
    description: Vec<String>,
    fields: Vec<Field>,
    footer: String,
    /// Nothing had to be left out.
    pub is_whole: bool,
}

#[derive(Debug)]
struct Field {
    name: String,
    value: String,
    is_inline: bool,
}

/// Counted as Discord's strictest client would.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text`, escaped, and cut short if that would be over `most` long.
fn escaped_within(text: &str, most: usize) -> String {
    within(text, most, escape)
}

fn within(text: &str, most: usize, render: impl Fn(&str) -> String) -> String {
    let shorter = std::iter::successors(Some(most), |kept| Some(kept * 3 / 4));
    let mut cuts = shorter.map(|kept| render(&shorten(text, kept)));
    cuts.find(|cut| length(cut) <= most).unwrap_or_default()
}

impl Layout {
    pub fn new(report: &Report, enclosures: Enclosures) -> Self {
        let left_out = match enclosures.can_attach {
            true => "The rest is in the attached file.",
            false => "The rest is too long to show, and no file could be attached.",
        };
        let footer = report.footer_line().unwrap_or_default().replace('`', "");
        let mut layout = Self {
            title: escaped_within(&report.headline, TITLE),
            description: Vec::new(),
            fields: Vec::new(),
            footer: within(&footer, FOOTER, str::to_owned),
            is_whole: length(&footer) <= FOOTER,
        };

        // The buttons need the question whole, so its room is set aside first.
        let question = report.question.as_ref().map(|question| format!("`{question}`"));
        let question =
            question.filter(|question| length(question) + length(left_out) + 2 <= DESCRIPTION);
        let reserved = question.as_deref().map_or(0, length) + length(left_out) + 2;
        for line in &report.lines {
            layout.add_line(line, reserved);
        }
        let mut pictured = enclosures.has_picture && report.chart.is_none();
        for section in &report.sections {
            let is_heat_map = matches!(&section.body, Body::Table(table) if table.is_heat_map());
            if !(is_heat_map && std::mem::take(&mut pictured)) {
                layout.add_section(section, reserved);
            }
        }

        if !layout.is_whole {
            layout.description.push(left_out.to_owned());
        }
        layout.description.extend(question);
        layout
    }

    fn description_length(&self) -> usize {
        self.description.iter().map(|line| length(line) + 1).sum()
    }

    fn room(&self, reserved: usize) -> usize {
        let fields: usize = self.fields.iter().map(Field::length).sum();
        let others = length(&self.title) + self.description_length() + length(&self.footer);
        WHOLE.saturating_sub(fields + others + reserved)
    }

    fn add_line(&mut self, line: &str, reserved: usize) {
        let line = escape(line);
        let in_description = DESCRIPTION.saturating_sub(self.description_length() + reserved);
        if length(&line) < self.room(reserved).min(in_description) {
            self.description.push(line);
        } else {
            self.is_whole = false;
        }
    }

    fn add_section(&mut self, section: &Section, reserved: usize) {
        let fits = |fields: &Vec<Field>| {
            fields.len() <= FIELDS_FOR_A_SECTION
                && self.fields.len() + fields.len() <= FIELDS
                && fields.iter().all(|field| length(&field.value) <= FIELD_VALUE)
                && fields.iter().map(Field::length).sum::<usize>() <= self.room(reserved)
        };
        match fields(section).filter(fits) {
            Some(fields) => self.fields.extend(fields),
            None => self.is_whole = false,
        }
    }

    pub fn into_embed(self) -> CreateEmbed {
        let fields =
            self.fields.into_iter().map(|field| (field.name, field.value, field.is_inline));
        let mut embed = CreateEmbed::new().title(self.title).fields(fields);
        if !self.description.is_empty() {
            embed = embed.description(self.description.join("\n"));
        }
        if !self.footer.is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(self.footer));
        }
        embed
    }
}

impl Field {
    fn length(&self) -> usize {
        length(&self.name) + length(&self.value)
    }
}

/// A section as fields, or `None` for a table too wide for a phone.
fn fields(section: &Section) -> Option<Vec<Field>> {
    let (lines, fence): (Vec<String>, _) = match &section.body {
        Body::Lines(lines) | Body::Column(lines) => {
            (lines.iter().map(|line| escape(line)).collect(), "")
        }
        Body::Examples(examples) => {
            let each =
                examples.iter().map(|it| format!("{}\n`{}`", escape(&it.purpose), it.command));
            (each.collect(), "")
        }
        Body::Table(table) if table.fits_a_phone() => {
            (table.lines().iter().map(|line| line.replace('`', "")).collect(), "```")
        }
        Body::Table(_) => return None,
    };
    let room = FIELD_VALUE - 2 * (fence.len() + 1);
    let mut values: Vec<String> = Vec::new();
    for line in lines {
        match values.last_mut() {
            Some(value) if length(value) + length(&line) < room => value.extend(["\n", &line]),
            _ => values.push(line),
        }
    }
    let title =
        Some(escaped_within(&section.title, TITLE)).filter(|title| !title.trim().is_empty());
    let mut names = title.into_iter();
    let fields = values.into_iter().filter(|value| !value.trim().is_empty()).map(|value| Field {
        name: names.next().unwrap_or_else(|| NO_NAME.to_owned()),
        value: if fence.is_empty() { value } else { format!("{fence}\n{value}\n{fence}") },
        is_inline: matches!(section.body, Body::Column(_)),
    });
    Some(fields.collect())
}

/// The question that an embed of ours carries. This is all the state that a button has.
pub(crate) fn question_in(embed: &Embed) -> Option<Request> {
    let span = embed.description.as_deref()?.lines().last()?;
    span.strip_prefix('`')?.strip_suffix('`')?.parse().ok()
}

#[cfg(test)]
mod tests;
