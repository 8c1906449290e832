//! One option of a command. Both front ends build their commands, forms and completions from these.

use std::ops::RangeInclusive;

use super::NameKey;

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    /// At most 100 characters, which is Discord's limit.
    pub summary: &'static str,
    pub kind: ParameterKind,
    pub required: bool,
    /// The text to read when nothing is typed.
    pub default: Option<&'static str>,
    /// Other names for it, when it is typed inside a line.
    pub aliases: &'static [&'static str],
    /// For text that is a count: a word that may follow the number, as in `2 moves`.
    pub unit: Option<&'static str>,
    /// The words to offer while a line is being typed.
    pub keywords: fn() -> Vec<&'static str>,
    /// The option that it trades places with when sides are swapped.
    pub opposite: Option<&'static str>,
    pub(super) written: Written,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ParameterKind {
    /// Text in a game's notation, which may hold names, a `?` or alternatives.
    Line,
    /// Other short text, such as `2d6`.
    Text,
    Choice(&'static [Choice]),
    Whole {
        least: i64,
        most: i64,
    },
    Percent,
    Flag,
    /// A path in a terminal and an attachment in Discord. The front end reads it.
    File,
}

/// Where an option that has a value stands in the canonical form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Written {
    InOrder,
    UnlessDefault,
    Last,
}

pub(crate) const fn line(summary: &'static str, keywords: fn() -> Vec<&'static str>) -> Parameter {
    Parameter { keywords, ..Parameter::new(ParameterKind::Line, summary) }
}

pub(crate) const fn text(summary: &'static str) -> Parameter {
    Parameter::new(ParameterKind::Text, summary)
}

pub(crate) const fn choice(choices: &'static [Choice], summary: &'static str) -> Parameter {
    Parameter::new(ParameterKind::Choice(choices), summary)
}

pub(crate) const fn whole(range: RangeInclusive<i64>, summary: &'static str) -> Parameter {
    Parameter::new(ParameterKind::Whole { least: *range.start(), most: *range.end() }, summary)
}

pub(crate) const fn flag(summary: &'static str) -> Parameter {
    Parameter::new(ParameterKind::Flag, summary)
}

impl Parameter {
    /// It has no name until it is given one, as `options!` does.
    pub const fn new(kind: ParameterKind, summary: &'static str) -> Self {
        Self {
            name: "",
            summary,
            kind,
            required: false,
            default: None,
            aliases: &[],
            unit: None,
            keywords: Vec::new,
            opposite: None,
            written: Written::InOrder,
        }
    }

    /// The first name that it is given stands.
    pub const fn named(self, name: &'static str) -> Self {
        if self.name.is_empty() { Self { name, ..self } } else { self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// A default that no server can change, so the canonical form need not hold it.
    pub const fn or_unwritten(self, default: &'static str) -> Self {
        Self { written: Written::UnlessDefault, ..self.or(default) }
    }

    pub const fn written_last(self) -> Self {
        Self { written: Written::Last, ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn counting(self, unit: &'static str) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub const fn opposite(self, name: &'static str) -> Self {
        Self { opposite: Some(name), ..self }
    }

    pub fn is_line(&self) -> bool {
        self.kind == ParameterKind::Line
    }
}

/// No command has two options of one name.
impl PartialEq for Parameter {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// One value that an option can take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    /// Canonical forms and the store hold this, so it can never change.
    pub value: &'static str,
    /// What a menu shows.
    pub title: &'static str,
    /// What else players call it.
    pub aliases: &'static [&'static str],
}

impl Choice {
    pub const fn new(value: &'static str, title: &'static str) -> Self {
        Self { value, title, aliases: &[] }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.value, self.title].into_iter().chain(self.aliases.iter().copied())
    }

    /// The one of `choices` that `typed` spells.
    pub fn find(choices: &'static [Self], typed: &str) -> Option<&'static Self> {
        let key = NameKey::new(typed);
        let is_spelled =
            |choice: &&Self| choice.spellings().any(|known| NameKey::new(known).is_same_as(&key));
        choices
            .iter()
            .find(|choice| choice.value == typed)
            .or_else(|| choices.iter().find(is_spelled))
    }
}
