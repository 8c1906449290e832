use std::str::FromStr;

use super::{
    Choice, Line, Mention, NameKey, Names, Parameter, ParameterKind, Refusal, Request, fold,
    nearest, one_of, quoted,
};

/// A request's options, ready to be read as the kinds that its command declares.
///
/// Each reader refuses only its own option, so that the first option with a fault is the one named.
#[derive(Debug, Clone)]
pub(crate) struct Input<'a> {
    request: &'a Request,
    names: &'a Names,
    lines: Vec<Line<'a>>,
    longest_line: usize,
}

impl<'a> Input<'a> {
    /// The most characters in a line that a player types.
    pub const LONGEST_TYPED_LINE: usize = 500;

    pub fn new(
        request: &'a Request,
        parameters: &[&'static Parameter],
        names: &'a Names,
        longest_line: usize,
    ) -> Self {
        let mut input = Self { request, names, lines: Vec::new(), longest_line };
        let textual = parameters
            .iter()
            .filter(|known| matches!(known.kind, ParameterKind::Line | ParameterKind::Text));
        let lines = textual.filter_map(|parameter| {
            Some(Line::new(parameter, input.text(parameter).ok()??, names))
        });
        input.lines = lines.collect();
        input
    }

    pub fn names(&self) -> &'a Names {
        self.names
    }

    /// Whether the option was given, rather than left to its default.
    pub fn is_given(&self, parameter: &Parameter) -> bool {
        self.request.get(parameter.name).is_some()
    }

    /// The option's text, unread.
    pub fn typed(&self, parameter: &Parameter) -> Option<&'a str> {
        self.request.get(parameter.name)
    }

    /// Every line within the length limit, in the command's order.
    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().filter(|line| line.parameter().is_line())
    }

    /// A fresh copy, with `line` in place of the one for its option.
    pub fn with_line(&self, line: Line<'a>) -> Self {
        let lines = self.lines.iter().map(|old| {
            let kept = if old.parameter() == line.parameter() { &line } else { old };
            kept.with_tokens(kept.tokens().to_vec())
        });
        Self { lines: lines.collect(), ..*self }
    }

    /// The same text, read with other names.
    pub fn with_names(&self, names: &'a Names) -> Self {
        let lines = self.lines.iter().map(|line| line.with_names(names));
        Self { names, lines: lines.collect(), ..*self }
    }

    /// The names that parsers have found so far.
    pub fn mentions(&self) -> Vec<Mention> {
        self.lines.iter().flat_map(Line::mentions).collect()
    }

    fn text(&self, parameter: &Parameter) -> Result<Option<&'a str>, Refusal> {
        let text = self.request.get(parameter.name).or(parameter.default);
        match text.map_or(0, |text| text.chars().count()) {
            length if length > self.longest_line => {
                let limit = self.longest_line;
                Err(Refusal::new(format!(
                    "This is {length} characters long, and the limit is {limit}."
                ))
                .about(parameter))
            }
            _ => Ok(text),
        }
    }

    /// A line or text that is required or has a default. It holds at least one token.
    pub fn line(&self, parameter: &Parameter) -> Result<&Line<'a>, Refusal> {
        self.optional_line(parameter)?.ok_or_else(|| missing(parameter))
    }

    pub fn optional_line(&self, parameter: &Parameter) -> Result<Option<&Line<'a>>, Refusal> {
        self.text(parameter)?;
        match self.lines.iter().find(|line| line.parameter().name == parameter.name) {
            Some(line) if line.tokens().is_empty() => Err(missing(parameter)),
            line => Ok(line),
        }
    }

    /// A choice that is required or has a default.
    pub fn choice<Value: FromStr>(&self, parameter: &Parameter) -> Result<Value, Refusal> {
        self.optional_choice(parameter)?.ok_or_else(|| missing(parameter))
    }

    pub fn optional_choice<Value: FromStr>(
        &self,
        parameter: &Parameter,
    ) -> Result<Option<Value>, Refusal> {
        let (Some(text), ParameterKind::Choice(choices)) = (self.text(parameter)?, parameter.kind)
        else {
            return Ok(None);
        };
        Choice::find(choices, text)
            .and_then(|choice| choice.value.parse().ok())
            .map(Some)
            .ok_or_else(|| {
                let values = || choices.iter().map(|choice| choice.value);
                let refusal = not(parameter, text, &one_of(values().map(quoted)));
                let typed = NameKey::new(text);
                let within =
                    || values().find(|value| typed.as_str().contains(NameKey::new(value).as_str()));
                // `1943` is not a misspelling of `1942`.
                let near = nearest(text, values()).filter(|_| text.contains(char::is_alphabetic));
                refusal.suggest(near.or_else(within), format!("{}.", parameter.summary))
            })
    }

    /// A whole number within the parameter's limits.
    pub fn whole<Whole: TryFrom<i64>>(
        &self,
        parameter: &Parameter,
    ) -> Result<Option<Whole>, Refusal> {
        let (Some(text), ParameterKind::Whole { least, most }) =
            (self.text(parameter)?, parameter.kind)
        else {
            return Ok(None);
        };
        let number =
            plain_number(text).parse().ok().filter(|number| (least..=most).contains(number));
        let whole = number.and_then(|number| Whole::try_from(number).ok());
        whole
            .map(Some)
            .ok_or_else(|| not(parameter, text, &format!("a whole number from {least} to {most}")))
    }

    /// A percentage over 0 and up to 100, with or without its sign.
    pub fn percent(&self, parameter: &Parameter) -> Result<Option<f64>, Refusal> {
        let Some(text) = self.text(parameter)? else { return Ok(None) };
        let number = plain_number(text).trim_end_matches('%').trim().parse().ok();
        let percent = number.filter(|percent| *percent > 0.0 && *percent <= 100.0);
        percent.map(Some).ok_or_else(|| not(parameter, text, "a percentage over 0 and up to 100"))
    }

    pub fn flag(&self, parameter: &Parameter) -> Result<bool, Refusal> {
        let Some(text) = self.text(parameter)? else { return Ok(false) };
        match fold(text.trim()).as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err(not(parameter, text, "`true` or `false`")),
        }
    }
}

fn plain_number(text: &str) -> String {
    let is_superscript_or_fraction =
        |character: char| character.is_numeric() && !matches!(character, '0'..='9' | '０'..='９');
    if text.contains(is_superscript_or_fraction) {
        return String::new();
    }
    fold(text.trim()).replace(['−', '–', '—'], "-")
}

fn not(parameter: &Parameter, typed: &str, what: &str) -> Refusal {
    Refusal::new(format!("{} is not {what}.", quoted(typed))).about(parameter)
}

fn missing(parameter: &Parameter) -> Refusal {
    Refusal::new(format!("Nothing is given for `{}`.", parameter.name))
        .about(parameter)
        .fix(format!("{}.", parameter.summary))
}
