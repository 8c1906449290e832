//! A request's options, and how each is read as a number, a flag, a choice or a line.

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

fn missing(parameter: &Parameter) -> Refusal {
    Refusal::new(format!("Nothing is given for `{}`.", parameter.name))
        .about(parameter)
        .fix(format!("{}.", parameter.summary))
}

/// Declares an enum that an option chooses from. The first is the default.
macro_rules! choices {
    (
        $(#[$meta:meta])*
        pub enum $Name:ident {
            $($Variant:ident = $value:literal, $title:literal $(, also $aliases:expr)?;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $Name {
            $(#[serde(rename = $value)] $Variant,)*
        }

        impl $Name {
            pub const ALL: &[Self] = &[$(Self::$Variant),*];
            pub const CHOICES: &[$crate::notation::Choice] =
                &[$($crate::notation::Choice::new($value, $title)$(.also(&$aliases))?),*];
        }

        impl Default for $Name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl std::fmt::Display for $Name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(Self::CHOICES[*self as usize].value)
            }
        }

        impl $crate::notation::Value for $Name {
            fn read(
                input: &$crate::notation::Input,
                option: &$crate::notation::Parameter,
            ) -> Result<Self, $crate::notation::Refusal> {
                let chosen: $crate::notation::Choice = input.get(option)?;
                Ok(Self::ALL[Self::CHOICES.iter().take_while(|it| **it != chosen).count()])
            }

            fn write(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    };
}

pub(crate) use choices;

impl<T: Value> Value for Option<T> {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let has_text = input.is_given(option) || option.default.is_some();
        has_text.then(|| T::read(input, option)).transpose()
    }

    fn write(&self) -> Option<String> {
        self.as_ref()?.write()
    }

    fn unset(&mut self) -> bool {
        self.take().is_some()
    }
}

impl Value for Choice {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let (Some(text), ParameterKind::Choice(choices)) = (input.text(option)?, option.kind)
        else {
            return Err(missing(option));
        };
        Choice::find(choices, text).copied().ok_or_else(|| {
            let values = || choices.iter().map(|choice| choice.value);
            let refusal = not(option, text, &one_of(values().map(quoted)));
            let typed = NameKey::new(text);
            let within =
                || values().find(|value| typed.as_str().contains(NameKey::new(value).as_str()));
            // `1943` is not a misspelling of `1942`.
            let near = nearest(text, values()).filter(|_| text.contains(char::is_alphabetic));
            refusal.suggest(near.or_else(within), format!("{}.", option.summary))
        })
    }

    fn write(&self) -> Option<String> {
        Some(self.value.to_owned())
    }
}

macro_rules! whole_numbers {
    ($($Whole:ty),*) => {$(
        impl Value for $Whole {
            fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
                whole(input, option)
            }

            fn write(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, i16, i64);

fn whole<Whole: TryFrom<i64>>(input: &Input, option: &Parameter) -> Result<Whole, Refusal> {
    let (Some(text), ParameterKind::Whole { least, most }) = (input.text(option)?, option.kind)
    else {
        return Err(missing(option));
    };
    let number = plain_number(text).parse().ok().filter(|number| (least..=most).contains(number));
    let whole = number.and_then(|number| Whole::try_from(number).ok());
    whole.ok_or_else(|| not(option, text, &format!("a whole number from {least} to {most}")))
}

/// A percentage, with or without its sign.
impl Value for f64 {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let text = input.text(option)?.ok_or_else(|| missing(option))?;
        let number = plain_number(text).trim_end_matches('%').trim().parse().ok();
        let percent = number.filter(|percent| *percent > 0.0 && *percent <= 100.0);
        percent.ok_or_else(|| not(option, text, "a percentage over 0 and up to 100"))
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Value for bool {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let text = input.text(option)?.unwrap_or("false");
        match fold(text.trim()).as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err(not(option, text, "`true` or `false`")),
        }
    }

    fn write(&self) -> Option<String> {
        self.then(|| self.to_string())
    }

    fn unset(&mut self) -> bool {
        std::mem::take(self)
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

fn not(option: &Parameter, typed: &str, what: &str) -> Refusal {
    Refusal::new(format!("{} is not {what}.", quoted(typed))).about(option)
}
