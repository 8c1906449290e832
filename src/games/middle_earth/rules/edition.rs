//! The editions of the rules.

use crate::notation::{Parameter, choice, choices};

/// The option that all of the game's commands share.
pub const EDITION: Parameter =
    choice(Edition::CHOICES, "Which rules to use (default 2024)").named("edition").or("2024");

choices! {
    pub enum Edition {
        Of2024 = "2024", "2024 rules", also ["2024 edition", "new edition"];
        Of2018 = "2018", "2018 rules", also ["2018 edition", "old edition"];
    }
}

impl Edition {
    /// "2024 rules".
    pub fn title(self) -> &'static str {
        Self::CHOICES[self as usize].title
    }

    pub fn heroic_strike_die(self) -> u8 {
        if self == Self::Of2024 { 3 } else { 6 }
    }
}
