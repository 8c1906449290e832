//! Options that are plain values: numbers, flags and choices.

use super::input::missing;
use super::{
    Choice, Input, NameKey, Parameter, ParameterKind, Refusal, Value, fold, nearest, one_of, quoted,
};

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
