use crate::notation::{Choice, Parameter, ParameterKind};

/// The option that all of the game's commands share.
pub const EDITION: Parameter = Parameter::optional(
    "edition",
    ParameterKind::Choice(Edition::CHOICES),
    "Which rules to use (default 2024)",
)
.or("2024");

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
pub enum Edition {
    #[strum(serialize = "2024")]
    Of2024,
    #[strum(serialize = "2018")]
    Of2018,
}

impl Edition {
    const CHOICES: &[Choice] = &[
        Choice::new("2024", "2024 rules").also(&["2024 edition", "new edition"]),
        Choice::new("2018", "2018 rules").also(&["2018 edition", "old edition"]),
    ];

    pub fn heroic_strike_die(self) -> u8 {
        match self {
            Self::Of2024 => 3,
            Self::Of2018 => 6,
        }
    }
}
