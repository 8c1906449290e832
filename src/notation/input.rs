use super::{Line, Mention, Names, Parameter, ParameterKind, Refusal, Request};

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

    pub(super) fn text(&self, parameter: &Parameter) -> Result<Option<&'a str>, Refusal> {
        let text = self.request.get(parameter.name).or(parameter.default);
        let (length, limit) = (text.map_or(0, |text| text.chars().count()), self.longest_line);
        if length > limit {
            let problem = format!("This is {length} characters long, and the limit is {limit}.");
            return Err(Refusal::new(problem).about(parameter));
        }
        Ok(text)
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

    /// An option's value. As an `Option`, it need not be given.
    pub fn get<T: Value>(&self, parameter: &Parameter) -> Result<T, Refusal> {
        T::read(self, parameter)
    }
}

/// A type that an option's text can be read as.
pub(crate) trait Value: Sized {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal>;

    /// `None` if it is not set.
    fn write(&self) -> Option<String>;

    /// Unsets it, and says whether it was set. A value that cannot be unset stays as it is.
    fn unset(&mut self) -> bool {
        false
    }
}

pub(super) fn missing(parameter: &Parameter) -> Refusal {
    Refusal::new(format!("Nothing is given for `{}`.", parameter.name))
        .about(parameter)
        .fix(format!("{}.", parameter.summary))
}
