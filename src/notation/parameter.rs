use super::Choice;

/// One option of a command. Both front ends build their commands from these.
#[derive(Debug, PartialEq)]
pub(crate) struct Parameter {
    pub name: &'static str,
    /// At most 100 characters, which is Discord's limit.
    pub summary: &'static str,
    pub kind: ParameterKind,
    pub required: bool,
    /// What stands in when nothing is typed.
    pub default: Option<&'static str>,
    /// What else it may be called when it is typed inside a line.
    pub aliases: &'static [&'static str],
    /// For text that is a count: a word that may follow the number, as in `2 moves`.
    pub unit: Option<&'static str>,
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
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    File,
}

impl Parameter {
    pub const fn optional(name: &'static str, kind: ParameterKind, summary: &'static str) -> Self {
        Self { name, summary, kind, required: false, default: None, aliases: &[], unit: None }
    }

    pub const fn required(name: &'static str, kind: ParameterKind, summary: &'static str) -> Self {
        Self { required: true, ..Self::optional(name, kind, summary) }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn counting(self, unit: &'static str) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub fn is_line(&self) -> bool {
        self.kind == ParameterKind::Line
    }
}
